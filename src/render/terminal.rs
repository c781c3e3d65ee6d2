//! Turns a picture into text.

use ndarray::Array2;

use super::colour::{self, Rgb};
use super::layer::{self, HeatScale, RAMP};
use super::picture::Line;
use super::{Picture, layout};
use crate::{Bounds, Point, Tiling};

/// One character on the screen.
#[derive(Clone, Copy)]
struct Glyph {
    letter: char,
    /// The colours of the letter and of what is behind it, unless they are the terminal's own.
    colours: Option<[Rgb; 2]>,
}

impl Glyph {
    const BLANK: Glyph = Glyph::plain(' ');

    const fn plain(letter: char) -> Self {
        Glyph { letter, colours: None }
    }

    /// A letter that can be read on `paper`.
    fn on(paper: Rgb, letter: char) -> Self {
        let is_bright = paper.iter().map(|&channel| u32::from(channel)).sum::<u32>() > 330;
        let ink = colour::mix(paper, if is_bright { [0; 3] } else { [255; 3] }, 0.5);
        Glyph { letter, colours: Some([ink, paper]) }
    }
}

pub(super) fn draw(picture: &Picture<'_>, columns: usize, coloured: bool) -> String {
    let Picture { area, grid, .. } = *picture;
    let fits = if grid.tiling().is_hex() { 2 * area.width <= columns } else { area.width <= columns };
    let screen = if fits { letters(picture, coloured) } else { thumbnail(picture, columns, coloured) };
    let mut text = String::new();
    for row in screen.rows() {
        push_line(&mut text, &row.to_vec(), coloured);
    }
    if let Some(scale) = picture.layer.heat_scale() {
        for line in legend(scale, fits || !coloured).chunks(columns) {
            push_line(&mut text, line, coloured);
        }
    }
    text
}

/// A letter to a cell. Hexagons are two columns apart, so that a line of them can be shifted by half.
fn letters(picture: &Picture<'_>, coloured: bool) -> Array2<Glyph> {
    let (area, tiling) = (picture.area, picture.grid.tiling());
    let place = |point: Point| {
        let (x, y) = ((point.x - area.origin.x) as usize, (point.y - area.origin.y) as usize);
        let shift = |line: i32| usize::from((line % 2 == 1) == matches!(tiling, Tiling::OddR | Tiling::OddQ));
        match tiling {
            Tiling::Square => [y, x],
            Tiling::OddR | Tiling::EvenR => [y, 2 * x + shift(point.y)],
            Tiling::OddQ | Tiling::EvenQ => [2 * y + shift(point.x), 2 * x],
        }
    };
    let size = area.points().map(place).fold([0, 0], |[rows, columns], [y, x]| [rows.max(y + 1), columns.max(x + 1)]);
    let mut screen = Array2::from_elem(size, Glyph::BLANK);
    for point in area.points() {
        let (cell, at) = picture.cell(point);
        screen[place(point)] = Glyph::on(picture.layer.colour(cell, at), picture.layer.letter(cell, at, coloured));
    }
    overlay(picture, &mut screen, place);
    screen
}

/// A character to each block of cells: two coloured squares, one above the other, or else a letter of the ramp.
fn thumbnail(picture: &Picture<'_>, columns: usize, coloured: bool) -> Array2<Glyph> {
    let Picture { area, ref layer, .. } = *picture;
    let side = area.width.div_ceil(columns);
    let block = |left: usize, top: usize, height: usize| {
        let origin = Point::new(area.origin.x + left as i32, area.origin.y + top as i32);
        let block = Bounds { origin, width: side.min(area.width - left), height: height.min(area.height - top) };
        block.points().map(|point| picture.cell(point))
    };
    let square = |left: usize, top: usize| {
        let colours = block(left, top.min(area.height - 1), side).map(|(cell, at)| layer.colour(cell, at));
        mean(colours.map(|rgb| rgb.map(f32::from))).unwrap_or_default().map(|channel| channel.round() as u8)
    };
    let size = [area.height.div_ceil(2 * side), area.width.div_ceil(side)];
    let mut screen = Array2::from_shape_fn(size, |(row, column)| {
        let (left, top) = (column * side, row * 2 * side);
        if coloured {
            return Glyph { letter: '▀', colours: Some([square(left, top), square(left, top + side)]) };
        }
        let levels = block(left, top, 2 * side).filter_map(|(cell, at)| Some([layer.level(cell, at)?]));
        Glyph::plain(mean(levels).map_or(' ', |[level]| layer::ramp(level)))
    });
    let place = |at: Point| [(at.y - area.origin.y) as usize / (2 * side), (at.x - area.origin.x) as usize / side];
    overlay(picture, &mut screen, place);
    screen
}

fn mean<const N: usize>(values: impl Iterator<Item = [f32; N]>) -> Option<[f32; N]> {
    let add = |sums: [f64; N], value: [f32; N]| std::array::from_fn(|i| sums[i] + f64::from(value[i]));
    let (sums, count) = values.fold(([0.0; N], 0u32), |(sums, count), value| (add(sums, value), count + 1));
    (count > 0).then(|| sums.map(|sum| (sum / f64::from(count)) as f32))
}

/// Draws the lines and the markers. `place` gives a cell's row and column on the screen.
fn overlay(picture: &Picture<'_>, screen: &mut Array2<Glyph>, place: impl Fn(Point) -> [usize; 2]) {
    let lines = picture.lines.iter().flat_map(|line| line_letters(line, picture.grid.tiling()));
    let lines = lines.map(|(point, letter)| (point, letter, colour::LINE));
    let marks = picture.marks.iter().map(|&(marker, point)| (point, marker.letter(), marker.colour()));
    for (point, letter, ink) in lines.chain(marks).filter(|&(point, ..)| picture.area.contains(point)) {
        screen[place(point)] = Glyph { letter, colours: Some([ink, colour::BACKGROUND]) };
    }
}

/// The cells strictly between a line's ends, each with a letter that leans the same way.
fn line_letters(line: &Line, tiling: Tiling) -> impl Iterator<Item = (Point, char)> {
    let (from, to) = (tiling.centre(line.from), tiling.centre(line.to));
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let heading = |sectors: i32| (dy.atan2(dx) / std::f64::consts::TAU * f64::from(sectors)).round() as i32;
    let shaft = ['-', '\\', '|', '/'][heading(8).rem_euclid(4) as usize];
    let head = if line.has_head { ['>', 'v', '<', '^'][heading(4).rem_euclid(4) as usize] } else { shaft };

    let (a, b) = (tiling.to_axial(line.from), tiling.to_axial(line.to));
    let (q, r) = (b.q - a.q, b.r - a.r);
    let steps = q.abs().max(r.abs()).max(if tiling.is_hex() { (q + r).abs() } else { 0 });
    (1..steps).map(move |step| {
        let along = f64::from(step) / f64::from(steps);
        let point = layout::nearest_cell(tiling, [from[0] + dx * along, from[1] + dy * along]);
        (point, if step == steps - 1 { head } else { shaft })
    })
}

fn legend(scale: &HeatScale, with_letters: bool) -> Vec<Glyph> {
    let bar = RAMP.chars().enumerate().map(|(step, letter)| {
        Glyph::on(scale.colour(step as f32 / (RAMP.len() - 1) as f32), if with_letters { letter } else { ' ' })
    });
    let (before, after) = (format!("{}: 0 ", scale.label), format!(" {}", scale.most));
    before.chars().map(Glyph::plain).chain(bar).chain(after.chars().map(Glyph::plain)).collect()
}

fn push_line(text: &mut String, glyphs: &[Glyph], coloured: bool) {
    const RESET: &str = "\x1b[0m";
    let mut current = None;
    for glyph in glyphs {
        if coloured && glyph.colours != current {
            current = glyph.colours;
            match current {
                Some([[r, g, b], [r2, g2, b2]]) => *text += &format!("\x1b[38;2;{r};{g};{b};48;2;{r2};{g2};{b2}m"),
                None => *text += RESET,
            }
        }
        text.push(glyph.letter);
    }
    match current {
        Some(_) => *text += RESET,
        None => text.truncate(text.trim_end_matches(' ').len()),
    }
    text.push('\n');
}
