//! A set of cells, as one bit for each cell of a rectangle.

use std::borrow::Cow;
use std::fmt;

use bitvec::prelude::{BitSlice, Lsb0};
use ndarray::Array2;

use super::bits::{self, WORD};
use super::{Bounds, Frame, Point, Pos};
use crate::{Error, Grid, Result};

/// Where a rectangle of bits lies in a frame. It may hang over the map's edge, with clear bits there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Window {
    pub corner: Pos,
    pub width: i32,
    pub height: i32,
    /// Bits from one row to the next. Those between rows are clear.
    pub stride: u32,
}

impl Window {
    /// The whole of a frame, in rows of whole words.
    pub fn covering(frame: &Frame) -> Self {
        Self::with_word_rows(Pos::default(), frame.width, frame.height)
    }

    pub fn with_word_rows(corner: Pos, width: i32, height: i32) -> Self {
        Window { corner, width, height, stride: (width as u32).next_multiple_of(64) }
    }

    #[inline(always)]
    pub fn bit_len(&self) -> usize {
        if self.height == 0 { 0 } else { (self.height - 1) as usize * self.stride as usize + self.width as usize }
    }

    /// The bytes needed to store the window and read a word from any bit of it.
    pub fn byte_len(&self) -> usize {
        (self.height as usize * self.stride as usize).div_ceil(8) + 8
    }

    #[inline(always)]
    pub fn bit(&self, pos: Pos) -> Option<usize> {
        let (x, y) = (pos.x.wrapping_sub(self.corner.x) as u32, pos.y.wrapping_sub(self.corner.y) as u32);
        (x < self.width as u32 && y < self.height as u32).then(|| y as usize * self.stride as usize + x as usize)
    }

    fn end(&self) -> Pos {
        Pos { x: self.corner.x + self.width, y: self.corner.y + self.height }
    }
}

/// A set of cells: what one observer sees, or any combination of such sets.
///
/// A view that borrows from an engine or a batch costs nothing to make; [`into_owned`](Self::into_owned) keeps it.
#[derive(Clone)]
pub struct View<'a> {
    pub(crate) bytes: Cow<'a, [u8]>,
    pub(crate) window: Window,
    pub(crate) frame: Frame,
}

impl<'a> View<'a> {
    /// `bytes` must hold the window and eight bytes more.
    #[inline(always)]
    pub(crate) fn new(frame: Frame, window: Window, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        View { bytes: bytes.into(), window, frame }
    }

    /// Whether `point` is in the set.
    #[inline]
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        self.index(point).is_some_and(|bit| bits::get(&self.bytes, bit))
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        let mut count = 0;
        self.for_each_word(|_, word| count += word.count_ones() as usize);
        count
    }

    /// The cells of the set, row by row, or column by column on flat-top hexes.
    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        let Window { corner, width, height, .. } = self.window;
        let starts = (0..height).flat_map(move |y| (0..width).step_by(WORD).map(move |x| (x, y)));
        starts.flat_map(move |(x, y)| {
            let point = move |bit| self.frame.point(Pos { x: corner.x + x + bit as i32, y: corner.y + y });
            bits::ones(self.word(x, y)).map(point)
        })
    }

    /// A rectangle that holds the whole set. It need not be tight, and may hang over the edge of the map.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let Window { corner, width, height, .. } = self.window;
        let size = Bounds { origin: Point::default(), width: width as usize, height: height as usize };
        Bounds { origin: self.frame.point(corner), ..size.swapped_if(self.frame.transposed()) }
    }

    /// The set as bits. [`index`](Self::index) tells which bit is which cell; any others are clear.
    #[inline]
    pub fn bits(&self) -> &BitSlice<u8, Lsb0> {
        &BitSlice::from_slice(&self.bytes[..self.window.bit_len().div_ceil(8)])[..self.window.bit_len()]
    }

    /// The position in [`bits`](Self::bits) of a cell that is on the map and within [`bounds`](Self::bounds).
    #[inline]
    pub fn index(&self, point: impl Into<Point>) -> Option<usize> {
        self.window.bit(self.frame.find(point.into())?)
    }

    /// The set over the whole map, indexed `[y, x]`.
    pub fn to_array(&self) -> Array2<bool> {
        let map = self.frame.bounds();
        let mut cells = Array2::from_elem((map.height, map.width), false);
        self.unpack(map, cells.as_slice_mut().expect("a new array is contiguous"));
        cells
    }

    /// Writes one value for each cell of `bounds`, row by row, such as `bool`s or the bytes of a texture.
    ///
    /// # Panics
    /// If `out` is not `bounds.width * bounds.height` long.
    pub fn unpack<T: Copy + From<bool>>(&self, bounds: Bounds, out: &mut [T]) {
        assert_eq!(Some(out.len()), bounds.width.checked_mul(bounds.height), "one value is needed for each cell");
        out.fill(T::from(false));
        let mut spread = [T::from(false); 64];
        self.for_each_word(|start, word| {
            let len = word.bit_width() as usize;
            if !self.frame.transposed()
                && let Some([y, x]) = bounds.index(self.frame.point(start))
                && x + len <= bounds.width
            {
                for (eight, byte) in spread.as_chunks_mut().0[..len.div_ceil(8)].iter_mut().zip(word.to_le_bytes()) {
                    *eight = [1, 2, 4, 8, 16, 32, 64, 128].map(|bit| T::from(byte & bit != 0));
                }
                return out[y * bounds.width + x..][..len].copy_from_slice(&spread[..len]);
            }
            for bit in bits::ones(word) {
                if let Some([y, x]) = bounds.index(self.frame.point(Pos { x: start.x + bit as i32, ..start })) {
                    out[y * bounds.width + x] = T::from(true);
                }
            }
        });
    }

    /// The same set without the cells of `grid` that cannot be stood on.
    pub(crate) fn standable(&self, grid: &Grid) -> View<'static> {
        self.laid_out(self.window.corner, self.window.end(), |start| {
            !bits::read(&grid.solid.rows, grid.solid.row_bit(start))
        })
    }

    /// The cells in either set. Both must be of the same map.
    pub fn union(&self, other: &View<'_>) -> Result<View<'static>> {
        self.combine(other, |a, b| a | b)
    }

    /// The cells in both sets. Both must be of the same map.
    pub fn intersection(&self, other: &View<'_>) -> Result<View<'static>> {
        self.combine(other, |a, b| a & b)
    }

    /// The cells in this set but not in `other`. Both must be of the same map.
    pub fn difference(&self, other: &View<'_>) -> Result<View<'static>> {
        self.combine(other, |a, b| a & !b)
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> View<'static> {
        match self.bytes {
            Cow::Owned(bytes) => View::new(self.frame, self.window, bytes),
            Cow::Borrowed(_) => self.laid_out(self.window.corner, self.window.end(), |_| !0),
        }
    }

    #[inline(always)]
    pub(crate) fn has(&self, pos: Pos) -> bool {
        self.window.bit(pos).is_some_and(|bit| bits::get(&self.bytes, bit))
    }

    /// Calls `visit(start, word)` with up to [`WORD`] cells at a time, from `start` rightwards. `start` is on the map.
    #[inline(always)]
    pub(crate) fn for_each_word(&self, visit: impl FnMut(Pos, u64)) {
        self.for_each_word_in(0..self.frame.height, visit);
    }

    /// The same for some rows of the map.
    #[inline(always)]
    pub(crate) fn for_each_word_in(&self, rows: std::ops::Range<i32>, mut visit: impl FnMut(Pos, u64)) {
        let (corner, end) = (self.window.corner, self.window.end());
        for y in corner.y.max(rows.start)..end.y.min(rows.end) {
            let mut x = corner.x.max(0);
            while x < end.x.min(self.frame.width) {
                visit(Pos { x, y }, self.word(x - corner.x, y - corner.y));
                x += WORD as i32;
            }
        }
    }

    /// The rows of the map that the window meets.
    #[inline(always)]
    pub(crate) fn rows(&self) -> std::ops::Range<i32> {
        self.window.corner.y.max(0)..self.window.end().y.min(self.frame.height)
    }

    /// For each of `rows`, at least 48 cells from `x`, which may be up to 31 left of the window but not right of it.
    #[inline(always)]
    pub(crate) fn column(&self, x: i32, rows: std::ops::Range<i32>) -> impl Iterator<Item = u64> {
        let (Window { corner, width, stride, .. }, bytes) = (self.window, &self.bytes[..]);
        let (inside, outside) = ((x - corner.x).max(0), (corner.x - x).max(0));
        let first = (rows.start - corner.y) as usize * stride as usize + inside as usize;
        let mask = bits::low(WORD.min((width - inside) as usize));
        (0..rows.len()).map(move |row| (bits::read(bytes, first + row * stride as usize) & mask) << outside)
    }

    /// The columns of the map that the window meets.
    #[inline(always)]
    pub(crate) fn columns(&self) -> std::ops::Range<i32> {
        self.window.corner.x.max(0)..self.window.end().x.min(self.frame.width)
    }

    /// Up to [`WORD`] cells from a place in the window.
    #[inline(always)]
    fn word(&self, x: i32, y: i32) -> u64 {
        let bit = y as usize * self.window.stride as usize + x as usize;
        bits::read(&self.bytes, bit) & bits::low(WORD.min((self.window.width - x) as usize))
    }

    /// A copy in a window from `corner` to `end`, which must hold this one, of the cells in each word that are to `keep`.
    fn laid_out(&self, corner: Pos, end: Pos, keep: impl Fn(Pos) -> u64) -> View<'static> {
        let window = Window::with_word_rows(corner, end.x - corner.x, end.y - corner.y);
        let mut bytes = vec![0; window.byte_len()];
        self.for_each_word(|start, word| {
            bits::merge(&mut bytes, window.bit(start).expect("the window fits"), word & keep(start))
        });
        View::new(self.frame, window, bytes)
    }

    fn combine(&self, other: &View<'_>, operation: impl Fn(u8, u8) -> u8) -> Result<View<'static>> {
        if self.frame != other.frame {
            return Err(Error::DifferentMaps);
        }
        let (a, b) = (self.window, other.window);
        let corner = Pos { x: a.corner.x.min(b.corner.x), y: a.corner.y.min(b.corner.y) };
        let end = Pos { x: a.end().x.max(b.end().x), y: a.end().y.max(b.end().y) };
        let (mut result, other) = (self.laid_out(corner, end, |_| !0), other.laid_out(corner, end, |_| !0));
        result.bytes.to_mut().iter_mut().zip(&*other.bytes).for_each(|(a, &b)| *a = operation(*a, b));
        Ok(result)
    }
}

/// Two views are equal when they hold the same cells, however they are laid out.
impl PartialEq<View<'_>> for View<'_> {
    fn eq(&self, other: &View<'_>) -> bool {
        self.count() == other.count() && self.iter().all(|point| other.contains(point))
    }
}

impl Eq for View<'_> {}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|point| (point.x, point.y))).finish()
    }
}
