//! Blocks from the lanes kernel, for short ranges.
//!
//! Lanes give a word for each tile and *offset*, and a block needs one for each *target*. A target is the offset plus
//! the observer's place in its tile, so each bit has to slide by that place: by 1, 2 and 4 along each axis, under masks.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::{Bake, GROUP};
use crate::batch::Worker;
use crate::kernel::lanes::{Bits, LANES};
use crate::kernel::simd::{Aligned, dispatch};
use crate::kernel::transpose::{select, transpose_words};
use crate::rules::Eye;
use crate::table::format::{Block, Tile, Tiles};

/// For each bit of a cell's number in its tile, the cells that have it set.
const HAS_BIT: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

#[derive(Default)]
pub(super) struct ByLanes {
    eyes: Vec<Eye>,
    /// The vectors once they have slid along rows.
    halfway: Aligned,
    /// For each tile in reach, row by row, a block for each tile of the group.
    blocks: Aligned,
}

/// How many tiles away a view can reach.
fn reach(radius: i32) -> usize {
    (radius as usize).div_ceil(8)
}

impl ByLanes {
    /// Computes the blocks of up to [`GROUP`] tiles.
    pub fn cast(&mut self, worker: &mut Worker, bake: &Bake, homes: &[Tile]) {
        let (frame, radius) = (&bake.grid.frame, bake.eye.radius);
        self.eyes.resize(LANES, bake.eye);
        for (lane, eye) in self.eyes.iter_mut().enumerate() {
            // Lanes that are off the map or spare stand anywhere, and are masked out later.
            let pos = homes[(lane % GROUP).min(homes.len() - 1)].pos(lane / GROUP);
            (eye.pos.x, eye.pos.y) = (pos.x.min(frame.width - 1), pos.y.min(frame.height - 1));
        }
        let seen = worker.scratch.packer.lanes.cast(worker.isa, &[bake.grid], &bake.sight, radius, &self.eyes);
        let (columns, rows) = (2 * reach(radius) + 1, reach(radius) + 1);
        let halfway = self.halfway.take::<Bits>((8 * columns + 1) * (8 * rows + 7));
        let blocks = self.blocks.take::<Bits>(columns * rows * GROUP * 8).as_chunks_mut().0;
        dispatch!(worker.isa, simd => slide(simd, radius as usize, seen, halfway, blocks));
    }

    /// Calls `take(away, block)` in order with the blocks of the group's tile number `slot`, which is `home`.
    pub fn drain(&self, bake: &Bake, slot: usize, home: Tile, take: &mut impl FnMut(Tile, &Block)) {
        let (tiles, reach) = (Tiles::of(&bake.grid.frame), reach(bake.eye.radius) as i32);
        let blocks = self.blocks.get::<Block>();
        for row in home.row..tiles.rows.min(home.row + reach + 1) {
            let first = if row == home.row { home.column } else { (home.column - reach).max(0) };
            for column in first..tiles.columns.min(home.column + reach + 1) {
                let place = (row - home.row) * (2 * reach + 1) + column - home.column + reach;
                take(Tile { row, column }, &blocks[place as usize * GROUP + slot]);
            }
        }
    }
}

#[inline(always)]
fn slide<S: Simd>(simd: S, radius: usize, seen: &[Bits], halfway: &mut [Bits], blocks: &mut [[Bits; 8]]) {
    let (side, margin, none) = (2 * radius + 1, 8 * reach(radius as i32), u64x8::splat(simd, 0));
    let width = 2 * margin + 8;
    // Rows start seven above the tile, from where its lowest observers look up at its top.
    for (y, out) in halfway.chunks_exact_mut(width + 1).enumerate() {
        let row = (y + radius).checked_sub(7).and_then(|y| seen.get(y * side..(y + 1) * side)).unwrap_or(&[]);
        let mut slider = Slider::new(simd, &HAS_BIT[3..]);
        for (x, out) in out[..width].iter_mut().enumerate() {
            let vector = row.get((x + radius).wrapping_sub(margin)).map_or(none, |&bits| u64x8::simd_from(simd, bits));
            *out = slider.next(vector).into();
        }
    }
    for x in 0..width {
        let mut slider = Slider::new(simd, &HAS_BIT[..3]);
        for y in 0..7 {
            slider.next(u64x8::simd_from(simd, halfway[y * (width + 1) + x]));
        }
        for row in 0..=margin / 8 {
            let mut column = [none; 8];
            for (y, vector) in column.iter_mut().enumerate() {
                *vector = slider.next(u64x8::simd_from(simd, halfway[(7 + 8 * row + y) * (width + 1) + x]));
            }
            let group = &mut blocks[(row * (width / 8) + x / 8) * GROUP..][..GROUP];
            for (block, words) in group.iter_mut().zip(transpose_words(column)) {
                block[x % 8] = words.into();
            }
        }
    }
}

/// Delays each bit of a stream of vectors by up to seven places, as three masks say.
struct Slider<S: Simd> {
    masks: [u64x8<S>; 3],
    one: u64x8<S>,
    two: [u64x8<S>; 2],
    four: [u64x8<S>; 4],
}

impl<S: Simd> Slider<S> {
    #[inline(always)]
    fn new(simd: S, masks: &[u64]) -> Self {
        let none = u64x8::splat(simd, 0);
        let masks = [u64x8::splat(simd, masks[0]), u64x8::splat(simd, masks[1]), u64x8::splat(simd, masks[2])];
        Slider { masks, one: none, two: [none; 2], four: [none; 4] }
    }

    #[inline(always)]
    fn next(&mut self, vector: u64x8<S>) -> u64x8<S> {
        let by_one = select(self.masks[0], self.one, vector);
        let by_two = select(self.masks[1], self.two[0], by_one);
        let by_four = select(self.masks[2], self.four[0], by_two);
        (self.one, self.two, self.four) =
            (vector, [self.two[1], by_one], [self.four[1], self.four[2], self.four[3], by_two]);
        by_four
    }
}
