//! Turns runs into a packed view.

use super::scan::Sink;
use crate::View;
use crate::grid::{Frame, Pos, Window, bits};
use crate::rules::Eye;

/// A reusable bit image. Only the part that was drawn on is wiped, so a short view on a huge map stays cheap.
#[derive(Default)]
pub(crate) struct Canvas {
    bytes: Vec<u8>,
    /// The last view: its first byte, and its layout.
    drawn: (usize, Window),
}

/// A canvas while one view is drawn on it.
pub(crate) struct Brush<'a> {
    bytes: &'a mut [u8],
    /// The number that the bit of cell 0,0 would have.
    zero: isize,
    stride: isize,
    /// The corners of what has been drawn.
    first: Pos,
    last: Pos,
}

impl Sink for Brush<'_> {
    #[inline(always)]
    fn run(&mut self, start: Pos, len: usize) {
        bits::fill(self.bytes, self.bit(start), len);
    }

    #[inline(always)]
    fn spread(&mut self, Pos { x, y }: Pos) {
        self.first = Pos { x: self.first.x.min(x), y: self.first.y.min(y) };
        self.last = Pos { x: self.last.x.max(x), y: self.last.y.max(y) };
    }
}

impl Brush<'_> {
    #[inline(always)]
    fn bit(&self, pos: Pos) -> usize {
        (self.zero + pos.y as isize * self.stride + pos.x as isize) as usize
    }
}

impl Canvas {
    /// Lets `paint` draw the eye's view, and returns it cropped to what was drawn.
    #[inline(always)]
    pub fn draw(&mut self, frame: &Frame, eye: &Eye, paint: impl FnOnce(&mut Brush)) -> View<'_> {
        self.wipe();
        let (Pos { x, y }, radius) = (eye.pos, eye.radius);
        let corner = Pos { x: (x - radius).max(0), y: (y - radius).max(0) };
        let width = ((x + radius + 1).min(frame.width) - corner.x) as usize;
        let height = ((y + radius + 1).min(frame.height) - corner.y) as usize;
        // A spare word keeps a store to one row from overlapping the load from the next, which would stall it.
        let row_bytes = width / 8 + 9;
        if self.bytes.len() < row_bytes * height + 8 {
            self.bytes = vec![0; row_bytes * height + 8];
        }
        let stride = row_bytes as isize * 8;
        let zero = -(corner.y as isize * stride + corner.x as isize);
        let mut brush = Brush { bytes: &mut self.bytes, zero, stride, first: eye.pos, last: eye.pos };
        paint(&mut brush);
        let corner = Pos { x: corner.x + (brush.first.x - corner.x) / 8 * 8, y: brush.first.y };
        let (width, height) = (brush.last.x + 1 - corner.x, brush.last.y + 1 - corner.y);
        self.drawn = (brush.bit(corner) / 8, Window { corner, width, height, stride: brush.stride as u32 });
        View::new(*frame, self.drawn.1, &self.bytes[self.drawn.0..])
    }

    fn wipe(&mut self) {
        let (start, window) = self.drawn;
        let (row_bytes, used) = (window.stride as usize / 8, (window.width as usize).div_ceil(8));
        let drawn = &mut self.bytes[start..][..window.bit_len().div_ceil(8)];
        if row_bytes <= used + 128 {
            drawn.fill(0);
        } else {
            drawn.chunks_mut(row_bytes).for_each(|row| row[..used].fill(0));
        }
    }
}
