//! Counts, for every cell, the sparse planes that have its bit set.
//!
//! Each tile collects sixteen planes and then adds them with carry-save adders to counters that are stored a binary
//! digit to a vector, so a plane costs about two operations for 512 cells.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::sheet::Sheet;
use super::sparse::Plane;
use super::tile::{Counts, Shift, Tile, add, spell_out};
use crate::grid::Step;
use crate::kernel::simd::{Aligned, Isa, dispatch};

const BATCH: usize = 16;
/// The start of a tile that is not counted.
const UNCOUNTED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Tally {
    /// For each counted tile, its waiting planes and then its digits.
    vectors: Aligned,
    len: usize,
    digits: usize,
    /// For each tile of the sheet, where its vectors start and how many planes wait.
    slots: Vec<(u32, u32)>,
}

impl Tally {
    /// Starts counts that fit in `digits` for the standable cells of the sheet's block.
    pub fn start(&mut self, sheet: &Sheet, digits: usize, from_one: bool) {
        self.digits = digits.max(4);
        self.slots.clear();
        self.slots.resize(sheet.len, (UNCOUNTED, 0));
        self.len = 0;
        for tile in sheet.block.iter().map(|(column, row)| sheet.number(column, row)) {
            if sheet.has_standable(tile) {
                self.slots[tile].0 = self.len as u32;
                // An odd size spreads the tiles over all cache sets.
                self.len += (BATCH + self.digits) | 1;
            }
        }
        let vectors = self.vectors.take::<Tile>(self.len);
        for slot in vectors.chunks_mut((BATCH + self.digits) | 1) {
            slot[BATCH..].fill([0; 16]);
            slot[BATCH] = [if from_one { !0 } else { 0 }; 16];
        }
    }

    /// Counts the walks of `plane` that are not in `except` and end, by `step`, on a standable cell.
    pub fn add(&mut self, isa: Isa, sheet: &Sheet, step: Step, plane: &Plane, except: Option<&Plane>) {
        let ends = (!sheet.plain).then(|| (Shift::new(step, sheet.rows), sheet.standable.get()));
        let except = except.map(|plane| plane.words.get());
        match (except, ends) {
            (None, None) => dispatch!(isa, simd => self.collect(simd, plane, None, None)),
            (Some(except), None) => dispatch!(isa, simd => self.collect(simd, plane, Some(except), None)),
            _ => dispatch!(isa, simd => self.collect(simd, plane, except, ends)),
        }
    }

    /// The counts of one tile, row by row, with zero for cells that are not standable.
    pub fn finish(&mut self, isa: Isa, sheet: &Sheet, tile: usize, counts: &mut Counts) {
        let (start, waiting) = self.slots[tile];
        let vectors = &mut self.vectors.take::<Tile>(self.len)[start as usize..][..BATCH + self.digits];
        vectors[waiting as usize..BATCH].fill([0; 16]);
        let standable = &sheet.standable.get::<Tile>()[tile];
        dispatch!(isa, simd => {
            add_batch(simd, vectors);
            spell_out(simd, &vectors[BATCH..], standable, counts);
        });
    }

    #[inline(always)]
    fn collect<S: Simd>(&mut self, simd: S, plane: &Plane, except: Option<&[Tile]>, ends: Option<(Shift, &[u32])>) {
        let (vectors, words) = (self.vectors.take::<Tile>(self.len), plane.words.get::<Tile>());
        let (slots, size) = (&mut self.slots[..], BATCH + self.digits);
        for &tile in plane.tiles() {
            let tile = tile as usize;
            let (start, waiting) = slots[tile];
            if start == UNCOUNTED {
                continue;
            }
            let mut walks = u32x16::simd_from(simd, words[tile]);
            if let Some(except) = except {
                walks &= !u32x16::simd_from(simd, except[tile]);
            }
            if let Some((shift, standable)) = ends {
                walks &= shift.read(simd, standable, tile);
            }
            vectors[(start + waiting) as usize] = walks.into();
            slots[tile].1 = (waiting + 1) % BATCH as u32;
            if waiting as usize == BATCH - 1 {
                add_batch(simd, &mut vectors[start as usize..][..size]);
            }
        }
    }
}

/// Adds the first sixteen vectors to the digits that follow them.
#[inline(always)]
fn add_batch<S: Simd>(simd: S, vectors: &mut [Tile]) {
    let (batch, digits) = vectors.split_first_chunk_mut::<BATCH>().expect("a slot starts with a batch");
    let (low, high) = digits.split_first_chunk_mut::<4>().expect("there are at least four digits");
    let mut carries = [u32x16::splat(simd, 0); BATCH];
    for (carry, plane) in carries.iter_mut().zip(batch) {
        *carry = u32x16::simd_from(simd, *plane);
    }
    add_pairs::<S, 8>(simd, &mut carries, &mut low[0]);
    add_pairs::<S, 4>(simd, &mut carries, &mut low[1]);
    add_pairs::<S, 2>(simd, &mut carries, &mut low[2]);
    add_pairs::<S, 1>(simd, &mut carries, &mut low[3]);
    let mut carry = carries[0];
    for digit in high {
        let old = u32x16::simd_from(simd, *digit);
        *digit = (old ^ carry).into();
        carry &= old;
    }
}

/// Adds `PAIRS` pairs of vectors to one digit, and leaves each pair's carry in their place.
#[inline(always)]
fn add_pairs<S: Simd, const PAIRS: usize>(simd: S, vectors: &mut [u32x16<S>; BATCH], digit: &mut Tile) {
    let mut sum = u32x16::simd_from(simd, *digit);
    for pair in 0..PAIRS {
        vectors[pair] = add(&mut sum, vectors[2 * pair], vectors[2 * pair + 1]);
    }
    *digit = sum.into();
}
