//! One bit per cell, with set bits all round the map.

use super::{Pos, bits};

/// How far beyond the map [`Plane::strips`] reaches.
pub(crate) const STRIP_MARGIN: usize = 64;
const SIDE_STRIPS: usize = STRIP_MARGIN / 8 + 2;
/// Bytes before the first row and after the last, so that a word can be read in either direction from any cell.
const ROW_SLACK: usize = 16;

/// The same bits twice: along rows for the kernels that follow one observer, and down strips for those that cut out
/// whole windows.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Plane {
    /// Rows, with at least one byte of set bits between each and the next.
    pub rows: Vec<u8>,
    row_bytes: usize,
    /// Strips eight cells wide, a byte to a row, so that any eight bytes are an 8×8 block.
    pub strips: Vec<u8>,
    pub strip_bytes: usize,
}

impl Plane {
    /// A plane with every bit set.
    pub fn full(width: usize, height: usize) -> Self {
        let (row_bytes, strip_bytes) = (width.div_ceil(8) + 1, height + STRIP_MARGIN);
        Plane {
            rows: vec![!0; row_bytes * height + 2 * ROW_SLACK],
            row_bytes,
            strips: vec![!0; strip_bytes * (width.div_ceil(8) + 2 * SIDE_STRIPS) + 3 * STRIP_MARGIN],
            strip_bytes,
        }
    }

    /// A cell's bit number in `rows`. The cell may be up to eight columns off the map.
    #[inline(always)]
    pub fn row_bit(&self, pos: Pos) -> usize {
        ((ROW_SLACK + pos.y as usize * self.row_bytes) * 8).wrapping_add_signed(pos.x as isize)
    }

    /// The difference in bit number between a cell and the one below it.
    #[inline(always)]
    pub fn row_pitch(&self) -> isize {
        self.row_bytes as isize * 8
    }

    /// The byte of `strips` that holds a cell, which may be up to [`STRIP_MARGIN`] off the map.
    #[inline(always)]
    pub fn strip_byte(&self, pos: Pos) -> usize {
        let strip = ((pos.x >> 3) + SIDE_STRIPS as i32) as usize;
        strip * self.strip_bytes + (pos.y + STRIP_MARGIN as i32) as usize
    }

    #[inline(always)]
    pub fn get(&self, pos: Pos) -> bool {
        bits::get(&self.rows, self.row_bit(pos))
    }

    /// The 32 cells from `pos` rightwards, anywhere on or off a map `width` wide and `height` high.
    #[inline]
    pub fn word32(&self, pos: Pos, width: i32, height: i32) -> u32 {
        if pos.y < 0 || pos.y >= height || pos.x <= -32 || pos.x >= width {
            return !0;
        }
        let on_map = bits::low((width - pos.x).min(32) as usize) & !bits::low((-pos.x).max(0) as usize);
        (bits::read(&self.rows, self.row_bit(pos)) | !on_map) as u32
    }

    pub fn set(&mut self, pos: Pos, value: bool) {
        let (in_rows, in_strips) = (self.row_bit(pos), self.strip_byte(pos) * 8 + pos.x as usize % 8);
        bits::put(&mut self.rows, in_rows, value);
        bits::put(&mut self.strips, in_strips, value);
    }

    /// Row `y`, eight cells to a byte.
    pub fn row(&self, y: i32) -> &[u8] {
        &self.rows[self.row_bit(Pos { x: 0, y }) / 8..][..self.row_bytes - 1]
    }

    /// Overwrites row `y` with `bytes`, eight cells each.
    #[inline(always)]
    pub fn set_row(&mut self, y: i32, bytes: impl Iterator<Item = u8>) {
        let start = Pos { x: 0, y };
        let (in_rows, in_strips) = (self.row_bit(start) / 8, self.strip_byte(start));
        let (row, strips) = (&mut self.rows[in_rows..], &mut self.strips[in_strips..]);
        for (strip, byte) in bytes.enumerate() {
            (row[strip], strips[strip * self.strip_bytes]) = (byte, byte);
        }
    }

    /// Whether a cell's bit is clear and the one to its left is set.
    pub fn starts_gap(&self, pos: Pos) -> bool {
        !self.get(pos) && self.get(Pos { x: pos.x - 1, ..pos })
    }

    /// How many cells start a gap.
    pub fn count_gaps(&self) -> usize {
        let pairs = self.words().zip(self.words().skip(1));
        pairs.map(|(before, word)| (!word & (word << 1 | before >> 63)).count_ones() as usize).sum()
    }

    /// How many set cells have clear ones to their right and below, leaving out every eighth column.
    pub fn count_corners(&self) -> usize {
        let below = self.rows[self.row_bytes..].as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
        self.words().zip(below).map(|(word, below)| corners(word, below)).sum()
    }

    /// The part of that count that a change to this cell can alter.
    pub fn corners_near(&self, pos: Pos) -> usize {
        let (own, byte) = (self.row_bit(pos) / 8, |at| u64::from(*self.rows.get(at).unwrap_or(&!0)));
        let above = own.checked_sub(self.row_bytes).map_or(0, |above| corners(byte(above), byte(own)));
        above + corners(byte(own), byte(own + self.row_bytes))
    }

    /// How many bits of `rows` are set once they are combined with `other`'s. Two set bits must give a clear one.
    pub fn count_with(&self, other: &Plane, combine: impl Fn(u64, u64) -> u64) -> usize {
        self.words().zip(other.words()).map(|(a, b)| combine(a, b).count_ones() as usize).sum()
    }

    /// All of `rows` but some of its slack.
    fn words(&self) -> impl Iterator<Item = u64> {
        self.rows.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight))
    }
}

fn corners(cells: u64, below: u64) -> usize {
    (cells & !(cells >> 1) & !below & 0x7f7f_7f7f_7f7f_7f7f).count_ones() as usize
}
