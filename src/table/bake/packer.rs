//! Packs each block in as few words as the format allows.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use super::Bake;
use crate::Isa;
use crate::grid::bits;
use crate::kernel::simd::dispatch;
use crate::kernel::transpose::transpose_block;
use crate::table::format::{Block, RecordBuilder, Tile};

#[derive(Default)]
pub(super) struct Packer {
    pub record: RecordBuilder,
    /// By the rows and columns between two tiles, which of their pairs are in range, each way round, unless all are.
    ranges: BTreeMap<(i32, i32), Option<Box<[Block; 2]>>>,
}

const ALL_IN_RANGE: [Block; 2] = [[!0; 64]; 2];

impl Packer {
    /// Adds `block`, which has a row for each cell of `away`, to the record of `home`.
    pub fn push(&mut self, isa: Isa, bake: &Bake, home: Tile, away: Tile, block: &Block) {
        let standable = [away.standable(bake.grid), home.standable(bake.grid)];
        let (down, across) = (away.row - home.row, away.column - home.column);
        let in_range = if bake.eye.radius as u32 == bake.sight.across {
            &ALL_IN_RANGE
        } else {
            let known = self.ranges.entry((down, across)).or_insert_with(|| pairs_in_range(bake, down, across));
            known.as_deref().unwrap_or(&ALL_IN_RANGE)
        };
        dispatch!(isa, simd => pack(simd, &mut self.record, down, away.column, block, standable, in_range));
    }
}

fn pairs_in_range(bake: &Bake, down: i32, across: i32) -> Option<Box<[Block; 2]>> {
    let (home, away, range) = (Tile::default(), Tile { row: down, column: across }, bake.sight.range(bake.eye.radius));
    let reaches = |own: usize, other: usize| range.contains(bake.grid.frame.step(home.pos(own), away.pos(other)));
    // A range is convex, so the outer columns of the two tiles decide.
    if (0..8).all(|own| (0..8).all(|other| reaches(own, 56 + other) && reaches(56 + own, other))) {
        return None;
    }
    let mut blocks = Box::new([[0; 64]; 2]);
    for (own, other) in (0..64).flat_map(|own| (0..64).map(move |other| (own, other))) {
        let bit = u64::from(reaches(own, other));
        blocks[0][other] |= bit << own;
        blocks[1][own] |= bit << other;
    }
    Some(blocks)
}

#[inline(always)]
fn pack<S: Simd>(
    simd: S,
    record: &mut RecordBuilder,
    down: i32,
    column: i32,
    block: &Block,
    [away, home]: [u64; 2],
    in_range: &[Block; 2],
) {
    let upright = Sorted::new(simd, block, away, home, &in_range[0]);
    if upright.mixed == 0 && upright.full == 0 {
        return;
    }
    if upright.mixed == 0 && upright.hidden == 0 {
        return record.push_all_seen(down, column);
    }
    // Shadows cast from near one tile give whole rows, and those from near the other whole columns.
    if upright.words() > 1 {
        let turned = Sorted::new(simd, &transpose_block(simd, &upright.rows), home, away, &in_range[1]);
        if turned.words() < upright.words() {
            return record.push_block(down, column, true, turned.masks(), &turned.rows);
        }
    }
    record.push_block(down, column, false, upright.masks(), &upright.rows);
}

/// A block's rows with only the bits that matter, and a mask for each kind of row. Rows with no such bits are in none.
struct Sorted {
    rows: Block,
    hidden: u64,
    full: u64,
    mixed: u64,
    /// The mixed rows that differ from the one before.
    new: u64,
}

impl Sorted {
    #[inline(always)]
    fn new<S: Simd>(simd: S, block: &Block, rows: u64, columns: u64, in_range: &Block) -> Self {
        let mut sorted = Sorted { rows: [0; 64], hidden: 0, full: 0, mixed: 0, new: 0 };
        let (none, columns) = (u64x8::splat(simd, 0), u64x8::splat(simd, columns));
        let (mut any_matter, mut any_seen, mut any_hidden) = (0, 0, 0);
        for first in (0..64).step_by(8) {
            let in_range = u64x8::from_slice(simd, &in_range[first..first + 8]);
            let matter = mask64x8::from_bitmask(simd, rows >> first).select(in_range & columns, none);
            let seen = u64x8::from_slice(simd, &block[first..first + 8]) & matter;
            seen.store_slice(&mut sorted.rows[first..first + 8]);
            any_matter |= matter.simd_ne(none).to_bitmask() << first;
            any_seen |= seen.simd_ne(none).to_bitmask() << first;
            any_hidden |= seen.simd_ne(matter).to_bitmask() << first;
        }
        (sorted.hidden, sorted.full, sorted.mixed) =
            (any_matter & !any_seen, any_seen & !any_hidden, any_seen & any_hidden);
        let mut last = 0;
        for row in bits::ones(sorted.mixed) {
            sorted.new |= u64::from(sorted.rows[row] != last) << row;
            last = sorted.rows[row];
        }
        sorted
    }

    #[inline(always)]
    fn words(&self) -> u32 {
        self.new.count_ones()
    }

    #[inline(always)]
    fn masks(&self) -> [u64; 2] {
        [self.mixed, self.full | self.new]
    }
}
