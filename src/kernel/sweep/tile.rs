//! How a bit plane is laid out, shifted and summed.
//!
//! A plane is stored as strips 32 cells wide, a `u32` to a row. So a 32×16 tile is one vector, and the same tile
//! moved by any step is two unaligned loads.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::grid::Step;

pub(crate) const TILE_WIDTH: i32 = 32;
pub(crate) const TILE_HEIGHT: i32 = 16;

/// One bit for each cell of a tile.
pub(super) type Tile = [u32; 16];
/// A number for each cell of a tile, row by row.
pub(super) type Counts = [[u32; 32]; 16];

/// Reads a plane at a fixed step from each tile.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// From a tile's first word to the first words of its left and right parts.
    offsets: [isize; 2],
    bits: [u32; 2],
}

impl Shift {
    /// For strips of `rows` words.
    #[inline(always)]
    pub fn new(step: Step, rows: usize) -> Self {
        let (left, bit) = ((step.x >> 5) as isize * rows as isize + step.y as isize, (step.x & 31) as u32);
        // On a strip's edge there is no right part, and reading the left one twice avoids a shift by 32.
        Shift { offsets: [left, if bit == 0 { left } else { left + rows as isize }], bits: [bit, (32 - bit) % 32] }
    }

    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, words: &[u32], tile: usize) -> u32x16<S> {
        self.over(simd, words).read(tile)
    }

    /// Prepares for many reads of one plane.
    #[inline(always)]
    pub fn over<'a, S: Simd>(&self, simd: S, words: &'a [u32]) -> Shifted<'a, S> {
        let part = |offset: isize| (words[(offset & 15) as usize..].as_chunks().0, offset >> 4);
        let bits = [u32x16::splat(simd, self.bits[0]), u32x16::splat(simd, self.bits[1])];
        Shifted { simd, parts: [part(self.offsets[0]), part(self.offsets[1])], bits }
    }

    /// The same for some tiles, which are then numbered from 0. A loop over them needs no bounds checks.
    #[inline(always)]
    pub fn along<'a, S: Simd>(&self, simd: S, words: &'a [u32], tiles: Range<usize>) -> Shifted<'a, S> {
        let first = |offset: isize| (tiles.start * 16).wrapping_add_signed(offset);
        let part = |offset: isize| (&words[first(offset)..].as_chunks().0[..tiles.len()], 0);
        Shifted { parts: [part(self.offsets[0]), part(self.offsets[1])], ..self.over(simd, words) }
    }

    /// The differences in number between a tile and the four that reading at it can touch.
    #[inline(always)]
    pub fn touched(&self) -> [isize; 4] {
        let [left, right] = self.offsets;
        [left >> 4, (left + 15) >> 4, right >> 4, (right + 15) >> 4]
    }
}

pub(super) struct Shifted<'a, S: Simd> {
    simd: S,
    /// The plane cut into tiles from some word on, and the difference in tile number.
    parts: [(&'a [Tile], isize); 2],
    bits: [u32x16<S>; 2],
}

impl<S: Simd> Shifted<'_, S> {
    #[inline(always)]
    pub fn read(&self, tile: usize) -> u32x16<S> {
        let [(left, to_left), (right, to_right)] = self.parts;
        (u32x16::simd_from(self.simd, left[tile.wrapping_add_signed(to_left)]) >> self.bits[0])
            | (u32x16::simd_from(self.simd, right[tile.wrapping_add_signed(to_right)]) << self.bits[1])
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(simd: S, tile: u32x16<S>) -> bool {
    tile.simd_ne(u32x16::splat(simd, 0)).any_true()
}

/// Adds `a` and `b` to one binary digit of each cell's count, and returns the carry.
#[inline(always)]
pub(super) fn add<S: Simd>(digit: &mut u32x16<S>, a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
    let carry = (a & b) | (*digit & (a ^ b));
    *digit ^= a ^ b;
    carry
}

/// Turns binary digits into one number for each cell.
#[inline(always)]
pub(super) fn spell_out<S: Simd>(simd: S, digits: &[Tile], standable: &Tile, counts: &mut Counts) {
    let left = u32x16::simd_from(simd, std::array::from_fn::<u32, 16, _>(|x| 1 << x));
    let (columns, zero) = ([left, left << 16], u32x16::splat(simd, 0));
    for (row, counts) in counts.iter_mut().enumerate() {
        let (mut sums, mut weight) = ([zero; 2], u32x16::splat(simd, 1));
        for digit in digits {
            let bits = u32x16::splat(simd, digit[row] & standable[row]);
            for (sum, column) in sums.iter_mut().zip(columns) {
                *sum = (bits & column).simd_eq(zero).select(*sum, *sum | weight);
            }
            weight += weight;
        }
        for (sum, half) in sums.into_iter().zip(counts.as_chunks_mut::<16>().0) {
            *half = sum.into();
        }
    }
}
