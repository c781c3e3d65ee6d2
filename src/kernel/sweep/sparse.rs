//! Bit planes that know which of their tiles are not empty.
//!
//! A plane is stored as strips 32 cells wide, a `u32` to a row. So a 32×16 tile is one vector, and the same tile
//! moved by any step is two unaligned loads.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::grid::Step;
use crate::kernel::simd::Aligned;

pub(crate) const TILE_WIDTH: i32 = 32;
pub(crate) const TILE_HEIGHT: i32 = 16;

/// One bit for each cell of a tile.
pub(super) type Tile = [u32; 16];

/// A plane that is zero outside its listed tiles.
#[derive(Default)]
pub(super) struct Sparse {
    pub words: Aligned,
    /// Room for every tile's number. The first `len` are in use.
    pub list: Vec<u32>,
    pub len: usize,
}

impl Sparse {
    #[inline(always)]
    pub fn tiles(&self) -> &[u32] {
        &self.list[..self.len]
    }
}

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
        let [left, right] =
            [(tile * 16).wrapping_add_signed(self.offsets[0]), (tile * 16).wrapping_add_signed(self.offsets[1])];
        (u32x16::from_slice(simd, &words[left..left + 16]) >> self.bits[0])
            | (u32x16::from_slice(simd, &words[right..right + 16]) << self.bits[1])
    }

    /// The differences in number between a tile and the four that reading at it can touch.
    #[inline(always)]
    pub fn touched(&self) -> [isize; 4] {
        let [left, right] = self.offsets;
        [left >> 4, (left + 15) >> 4, right >> 4, (right + 15) >> 4]
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(simd: S, tile: u32x16<S>) -> bool {
    tile.simd_ne(u32x16::splat(simd, 0)).any_true()
}
