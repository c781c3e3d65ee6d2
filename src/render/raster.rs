//! Turns a picture into pixels, one band of rows at a time.

use std::io::Write;

use super::canvas::Canvas;
use super::colour::{self, BACKGROUND, Rgb};
use super::layout::Layout;
use super::picture::Line;
use super::{Error, Picture, encode, legend};
use crate::{Cell, Point};

const BAND_ROWS: usize = 128;
/// Cells with fewer pixels a side than this have no room for outlines and patterns.
const DETAIL_SCALE: usize = 6;

pub(super) fn write(picture: &Picture<'_>, out: impl Write) -> Result<(), Error> {
    let layout = Layout::new(picture.area, picture.grid.tiling());
    let heat = picture.layer.heat_scale();
    let width = if heat.is_some() { layout.width.max(legend::MIN_WIDTH) } else { layout.width };
    let legend = heat.map(|scale| legend::draw(scale, width));
    let height = layout.height + legend.as_ref().map_or(0, |legend| legend.rows.len());

    let painter = Painter { picture, marker_radius: marker_radius(picture, &layout), layout: &layout };
    let bands = (0..layout.height).step_by(BAND_ROWS).map(|top| {
        let mut canvas = Canvas::new(width, top..layout.height.min(top + BAND_ROWS));
        painter.cells(&mut canvas);
        picture.lines.iter().for_each(|line| painter.line(&mut canvas, line));
        painter.marks(&mut canvas);
        canvas
    });
    encode::encode(out, [width, height], png::ColorType::Rgb, |pixels| {
        bands.chain(legend).try_for_each(|band| pixels.write_all(band.pixels.as_flattened()))
    })
}

/// Markers fit their cells, but on a large map they grow until they can be found, unless that would bury it.
fn marker_radius(picture: &Picture<'_>, layout: &Layout) -> f32 {
    let findable = layout.width.max(layout.height) as f32 / 160.0;
    let uncrowded = ((layout.width * layout.height / picture.marks.len().max(1)) as f32).sqrt() / 12.0;
    (layout.scale as f32 * 0.4).max(findable.min(uncrowded)).max(1.0)
}

struct Painter<'a, 'data> {
    picture: &'a Picture<'data>,
    layout: &'a Layout,
    marker_radius: f32,
}

impl Painter<'_, '_> {
    fn cells(&self, canvas: &mut Canvas) {
        let Picture { layer, area, .. } = self.picture;
        for y in canvas.rows.clone() {
            for (x, pixel) in canvas.row(y)[..self.layout.width].iter_mut().enumerate() {
                let (point, offset) = match self.layout.scale {
                    1 => (Point::new(area.origin.x + x as i32, area.origin.y + y as i32), [0.0; 2]),
                    _ => self.layout.locate([x, y]),
                };
                if area.contains(point) {
                    let (cell, at) = self.picture.cell(point);
                    *pixel = self.textured(layer.colour(cell, at), cell, offset);
                }
            }
        }
    }

    /// Adds a cell's outline, and the leaves or glints that tell its kind whatever its colour.
    fn textured(&self, base: Rgb, cell: Cell, [x, y]: [f32; 2]) -> Rgb {
        let scale = self.layout.scale as f32;
        if self.layout.scale < DETAIL_SCALE {
            let hidden_bush = cell == Cell::Bush && self.picture.layer.heat_scale().is_some();
            return if hidden_bush { colour::mix(base, colour::PLAIN[cell as usize], 0.35) } else { base };
        }
        let inside = |distance: f32| (0.5 - distance * scale).clamp(0.0, 1.0);
        let patterned = match cell {
            Cell::Floor | Cell::Wall => base,
            Cell::Bush => {
                let leaves = (x.abs() - 0.17).hypot(y - 0.12).min(x.hypot(y + 0.16)) - 0.14;
                colour::mix(base, [20, 104, 56], 0.7 * inside(leaves))
            }
            Cell::Window => {
                let glints = (((x + y).abs() - 0.16).abs() - 0.05).max((x - y).abs() - 0.45);
                colour::mix(base, [255; 3], 0.4 * inside(glints))
            }
        };
        let (thickness, strength) = if self.layout.tiling.is_hex() { (1.3, 0.4) } else { (1.0, 0.16) };
        let outline = (thickness + scale / 100.0 - self.layout.inset([x, y])).clamp(0.0, 1.0);
        colour::mix(patterned, BACKGROUND, strength * outline)
    }

    fn line(&self, canvas: &mut Canvas, line: &Line) {
        let (from, to) = (self.layout.centre(line.from), self.layout.centre(line.to));
        let radius = (self.marker_radius / 7.0).max(0.8);
        if !line.has_head {
            return canvas.stroke(from, to, radius, colour::LINE);
        }
        let backwards = (from[1] - to[1]).atan2(from[0] - to[0]);
        let behind = |[x, y]: [f32; 2], turn: f32, length: f32| {
            [x + (backwards + turn).cos() * length, y + (backwards + turn).sin() * length]
        };
        // The tip stops short, so that a marker on the last cell does not cover it.
        let tip = behind(to, 0.0, self.marker_radius * 1.15);
        let barb = (self.marker_radius * 1.1).max(8.0);
        for end in [from, behind(tip, 0.45, barb), behind(tip, -0.45, barb)] {
            canvas.stroke(end, tip, radius, colour::LINE);
        }
    }

    fn marks(&self, canvas: &mut Canvas) {
        let radius = self.marker_radius;
        let rim = if radius < 3.0 { 0.0 } else { (radius / 9.0).max(1.0) };
        // All the rims of one kind go first, so that crowded markers merge instead of hiding each other.
        for alike in self.picture.marks.chunk_by(|a, b| a.0 == b.0) {
            let marker = alike[0].0;
            for (colour, margin) in [(BACKGROUND, rim), (marker.colour(), 0.0)] {
                for &(_, point) in alike.iter().filter(|&&(_, point)| self.picture.area.contains(point)) {
                    let distance = |x, y| marker.distance(x / radius, y / radius) * radius - margin;
                    canvas.shape(self.layout.centre(point), radius + 2.0 * margin, colour, distance);
                }
            }
        }
    }
}
