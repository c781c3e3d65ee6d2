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
        self.over(simd, words).read(tile)
    }

    /// Prepares for many reads of one plane.
    #[inline(always)]
    pub fn over<'a, S: Simd>(&self, simd: S, words: &'a [u32]) -> Shifted<'a, S> {
        let part = |offset: isize| (words[(offset & 15) as usize..].as_chunks().0, offset >> 4);
        let bits = [u32x16::splat(simd, self.bits[0]), u32x16::splat(simd, self.bits[1])];
        Shifted { simd, parts: [part(self.offsets[0]), part(self.offsets[1])], bits }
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
