//! Smooth shapes and text on a band of a picture's rows.

use std::ops::Range;

use font8x8::legacy::BASIC_LEGACY;

use super::colour::{self, Rgb};

/// The side of a letter at size 1, in pixels.
pub(super) const GLYPH: usize = 8;

/// Some rows of pixels. Whatever is drawn outside them is dropped.
pub(super) struct Canvas {
    width: usize,
    pub rows: Range<usize>,
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, rows: Range<usize>) -> Self {
        Canvas { width, pixels: vec![colour::BACKGROUND; width * rows.len()], rows }
    }

    pub fn row(&mut self, y: usize) -> &mut [Rgb] {
        &mut self.pixels[(y - self.rows.start) * self.width..][..self.width]
    }

    pub fn rectangle(&mut self, columns: Range<usize>, rows: Range<usize>, colour: Rgb) {
        let columns = columns.start.min(self.width)..columns.end.min(self.width);
        for y in rows.start.max(self.rows.start)..rows.end.min(self.rows.end) {
            self.row(y)[columns.clone()].fill(colour);
        }
    }

    /// Fills where `distance`, given the offset from `centre`, is negative. That must be within `reach` of `centre`.
    pub fn shape(&mut self, centre: [f32; 2], reach: f32, colour: Rgb, distance: impl Fn(f32, f32) -> f32) {
        let [x, y] = centre;
        for row in covered(y - reach, y + reach, &self.rows) {
            self.blend(row, [x - reach, x + reach], colour, |px, py| distance(px - x, py - y));
        }
    }

    /// A line with round ends, `radius` thick on either side.
    pub fn stroke(&mut self, [x0, y0]: [f32; 2], [x1, y1]: [f32; 2], radius: f32, colour: Rgb) {
        let (dx, dy) = (x1 - x0, y1 - y0);
        for row in covered(y0.min(y1) - radius, y0.max(y1) + radius, &self.rows) {
            // Only the stretch of the line that is near this row can touch it.
            let [a, b] = [-radius - 1.0, radius + 2.0].map(|margin| {
                let along = if dy == 0.0 { margin.signum() } else { (row as f32 + margin - y0) / dy };
                x0 + dx * along.clamp(0.0, 1.0)
            });
            self.blend(row, [a.min(b) - radius, a.max(b) + radius], colour, |x, y| {
                let along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                (x - x0 - along * dx).hypot(y - y0 - along * dy) - radius
            });
        }
    }

    /// Writes from this top left corner, `size` pixels to each dot of the font. Letters outside ASCII become `?`.
    pub fn text(&mut self, [left, top]: [usize; 2], size: usize, text: &str) {
        for (place, letter) in text.chars().enumerate() {
            let glyph = BASIC_LEGACY.get(letter as usize).unwrap_or(&BASIC_LEGACY[usize::from(b'?')]);
            for dot in (0..GLYPH * GLYPH).filter(|dot| glyph[dot / GLYPH] >> (dot % GLYPH) & 1 != 0) {
                let (x, y) = (left + (place * GLYPH + dot % GLYPH) * size, top + dot / GLYPH * size);
                self.rectangle(x..x + size, y..y + size, colour::TEXT);
            }
        }
    }

    fn blend(&mut self, y: usize, [left, right]: [f32; 2], colour: Rgb, distance: impl Fn(f32, f32) -> f32) {
        for x in covered(left, right, &(0..self.width)) {
            let coverage = (0.5 - distance(x as f32 + 0.5, y as f32 + 0.5)).clamp(0.0, 1.0);
            let pixel = &mut self.row(y)[x];
            *pixel = colour::mix(*pixel, colour, coverage);
        }
    }
}

/// The pixels of `limits` that the soft edge of a span can reach.
fn covered(from: f32, to: f32, limits: &Range<usize>) -> Range<usize> {
    ((from - 1.0) as usize).max(limits.start)..((to + 2.0) as usize).min(limits.end)
}
