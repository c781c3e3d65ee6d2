//! Visibility polygons over their scene, as SVG.

use std::io::{self, BufWriter, Write};

use super::colour::{BACKGROUND, Rgb, SEEN, UNSEEN};
use super::{Error, Marker};
use crate::polygon::{Coord, Polygon, Scene};
use crate::{Cell, Grid};

/// The longer side of the image, in pixels.
const SIDE: f64 = 900.0;
const SEGMENT: Rgb = [150, 160, 190];

/// Draws a scene with each of `polygons` lit and its eye marked. `title` is plain text, for tooltips and screen readers.
///
/// The drawing keeps the scene's units, with its least corner moved to 0,0.
pub fn write_svg(scene: &Scene, polygons: &[Polygon], title: &str, out: impl Write) -> Result<(), Error> {
    let [min, max] = scene.bounds();
    let (width, height) = (max[0] - min[0], max[1] - min[1]);
    let pixel = width.max(height) / SIDE;
    // Viewers compute in single precision, which a far origin would use up.
    let local = |[x, y]: Coord| [(x - min[0]) as f32, (y - min[1]) as f32];
    let pair = |point: Coord| local(point).map(|value| value.to_string()).join(",");

    let mut out = BufWriter::new(out);
    let [across, down] = [width, height].map(|side| (side / pixel).round().max(1.0));
    let size = format!(r#"width="{across}" height="{down}" viewBox="0 0 {width} {height}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>"#)?;
    writeln!(out, "<title>{}</title>", escaped(title))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, css(UNSEEN[Cell::Floor as usize]))?;

    // Several polygons are fainter, so that their overlaps show.
    let opacity = if polygons.len() > 1 { 0.45 } else { 1.0 };
    for polygon in polygons {
        let points = polygon.vertices().iter().map(|&vertex| pair(vertex)).collect::<Vec<_>>().join(" ");
        let fill = css(SEEN[Cell::Floor as usize]);
        writeln!(out, r#"<polygon fill="{fill}" fill-opacity="{opacity}" points="{points}"/>"#)?;
    }

    if let Some(grid) = &scene.grid {
        write_cells(grid, &mut out)?;
    } else {
        let (stroke, thickness) = (css(SEGMENT), (3.0 * pixel) as f32);
        write!(out, r#"<path fill="none" stroke="{stroke}" stroke-width="{thickness}" stroke-linecap="round" d=""#)?;
        scene.segments().try_for_each(|[start, end]| write!(out, "M{}L{}", pair(start), pair(end)))?;
        writeln!(out, r#""/>"#)?;
    }

    let (fill, rim) = (css(Marker::Observer.colour()), css(BACKGROUND));
    let [radius, thickness] = [7.0, 1.5].map(|pixels| (pixels * pixel) as f32);
    for [x, y] in polygons.iter().map(|polygon| local(polygon.eye())) {
        let paint = format!(r#"fill="{fill}" stroke="{rim}" stroke-width="{thickness}""#);
        writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)?;
    }
    writeln!(out, "</svg>")?;
    Ok(out.flush()?)
}

/// One path for each kind of cell, with a rectangle for each run along a row.
fn write_cells(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    // An eye can see into a window, or stand in a bush, so the light shows through those.
    for (kind, opacity) in [(Cell::Wall, 1.0), (Cell::Bush, 0.75), (Cell::Window, 0.6)] {
        if grid.count(kind) == 0 {
            continue;
        }
        let fill = css(if kind == Cell::Wall { UNSEEN[kind as usize] } else { SEEN[kind as usize] });
        write!(out, r#"<path fill="{fill}" fill-opacity="{opacity}" d=""#)?;
        let mut matches = grid.bounds().points().map(|point| grid.get(point) == Some(kind));
        for y in 0..grid.height() {
            let mut x = 0;
            for run in matches.by_ref().take(grid.width()).collect::<Vec<_>>().chunk_by(PartialEq::eq) {
                if run[0] {
                    write!(out, "M{x},{y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    Ok(())
}

fn css([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text that XML will not read as markup, without the characters that it forbids.
fn escaped(text: &str) -> String {
    let allowed = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
