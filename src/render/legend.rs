//! The strip under a heat map: a heading, a colour bar and numbers.

use super::canvas::{Canvas, GLYPH};
use super::colour;
use super::layer::HeatScale;

/// Narrower pictures are padded, so that the numbers fit.
pub(super) const MIN_WIDTH: usize = 480;

/// Draws the legend for a picture that is `width` pixels wide.
pub(super) fn draw(scale: &HeatScale, width: usize) -> Canvas {
    let size = (width / 640).clamp(2, 16);
    let unit = GLYPH * size;
    let mut canvas = Canvas::new(width, 0..6 * unit);
    let (left, length) = (unit, width - 2 * unit);

    let heading_size = (length / (GLYPH * scale.label.chars().count().max(1))).clamp(1, size);
    canvas.text([left, unit * 3 / 4], heading_size, &scale.label);

    let bar = unit * 9 / 4..unit * 7 / 2;
    for x in 0..length {
        canvas.rectangle(left + x..left + x + 1, bar.clone(), scale.colour(x as f32 / (length - 1) as f32));
    }

    let widest = (scale.most.to_string().len() + 1) * unit;
    // The numbers at the ends are pushed inwards by half their width, so they need that much more room.
    for count in ticks(scale.most, (length * 2 / (3 * widest)).clamp(1, 8)) {
        let x = left + (f64::from(count) / f64::from(scale.most) * (length - size) as f64) as usize;
        canvas.rectangle(x..x + size, bar.end..bar.end + unit / 2, colour::TEXT);
        let number = count.to_string();
        let span = number.len() * unit;
        canvas.text([x.saturating_sub(span / 2).clamp(left, left + length - span), unit * 17 / 4], size, &number);
    }
    canvas
}

/// Round numbers from 0, and then `most`, with at least `most / gaps` between neighbours.
fn ticks(most: u32, gaps: usize) -> impl Iterator<Item = u32> {
    let least = most.div_ceil(gaps as u32);
    let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = round.find(|&step| step >= least as usize).unwrap_or(usize::MAX);
    (0..=most - least).step_by(step).chain([most])
}
