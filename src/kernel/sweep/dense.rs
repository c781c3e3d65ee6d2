//! Planes that are computed in every tile. At short range few tiles are empty, and lists cost more than they save.
//!
//! A walk is the same from both ends, so only half of the wedges are swept, and each plane is counted twice: as it is
//! for the cells where its walks start, and shifted for those where they end.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::sheet::Sheet;
use super::tile::{Counts, Shift, Shifted, Tile, add, any, spell_out};
use super::tree::{Planes, Walks};
use crate::grid::Step;
use crate::kernel::simd::{Aligned, Isa, dispatch};

#[derive(Default)]
pub(super) struct Plane {
    words: Aligned,
    /// The tiles that it was computed in, or 0 if all came out empty.
    weight: usize,
}

#[derive(Default)]
pub(super) struct Dense {
    /// For reuse. Their margins are empty.
    #[allow(clippy::vec_box, reason = "planes are passed about far more often than they are made")]
    spare: Vec<Box<Plane>>,
    /// The counts of the block's tiles, a binary digit to a plane.
    digits: Vec<Aligned>,
    /// For each digit, a carry into it that waits for another, so that an adder always has two to add.
    waiting: Vec<Aligned>,
    /// A bit for each digit that has one waiting.
    waits: u64,
    carry: Aligned,
}

impl Planes for Dense {
    type Plane = Box<Plane>;

    fn weight(plane: &Self::Plane) -> usize {
        plane.weight
    }

    fn single_steps(&mut self, isa: Isa, sheet: &Sheet, step: Step, seam: Option<[Step; 2]>) -> Self::Plane {
        self.compute(sheet, |out| {
            dispatch!(isa, simd => for (out, tile) in out.iter_mut().zip(sheet.margin..) {
                *out = sheet.single_steps(simd, tile, step, seam).into();
            });
            true
        })
    }

    fn join(&mut self, isa: Isa, sheet: &Sheet, first: &Self::Plane, step: Step, second: &Self::Plane) -> Self::Plane {
        let (shift, first, second) = (Shift::new(step, sheet.rows), first.words.get::<Tile>(), second.words.get());
        self.compute(sheet, |out| {
            dispatch!(isa, simd => {
                let (mut all, rest) = (u32x16::splat(simd, 0), shift.along(simd, second, sheet.body()));
                let (out, first) = (&mut out[..sheet.body().len()], &first[sheet.margin..][..sheet.body().len()]);
                for tile in 0..out.len() {
                    let walks = u32x16::simd_from(simd, first[tile]) & rest.read(tile);
                    (out[tile], all) = (walks.into(), all | walks);
                }
                if !sheet.plain {
                    keep(simd, out, shift.along(simd, sheet.clear.get(), sheet.body()));
                }
                any(simd, all)
            })
        })
    }

    fn count(&mut self, isa: Isa, sheet: &Sheet, step: Step, walks: &Walks<Self::Plane>, ends: [bool; 2]) {
        let merged = (walks.up.is_some() || !sheet.plain).then(|| self.merge(isa, sheet, step, walks));
        let seen = &merged.as_ref().unwrap_or(&walks.down).words;
        dispatch!(isa, simd => {
            self.add_ends(simd, sheet, step, seen, ends);
            // This is a binary counter: each digit that has a carry waiting passes one on.
            let level = (self.waits >> 1).trailing_ones() as usize + 1;
            for digit in 1..level {
                self.add_carries(simd, sheet, digit);
            }
            std::mem::swap(&mut self.waiting[level], &mut self.carry);
        });
        self.waits += 2;
        self.spare.extend(merged);
    }

    fn recycle(&mut self, _: Isa, _: &Sheet, plane: Self::Plane) {
        self.spare.push(plane);
    }
}

impl Dense {
    pub fn start(&mut self, sheet: &Sheet, digits: usize, from_one: bool) {
        self.spare.iter_mut().for_each(|plane| plane.words.take::<Tile>(sheet.len).fill([0; 16]));
        self.digits.resize_with(digits, Aligned::default);
        self.waiting.resize_with(digits + 1, Aligned::default);
        for (digit, plane) in self.digits.iter_mut().enumerate() {
            plane.take::<Tile>(sheet.block.len()).fill([if from_one && digit == 0 { !0 } else { 0 }; 16]);
        }
        self.waits = 0;
    }

    /// The counts of one tile of the block, with zero for cells that are not standable.
    pub fn finish(&mut self, isa: Isa, sheet: &Sheet, column: i32, row: i32, counts: &mut Counts) {
        let (block, standable) = (&sheet.block, &sheet.standable.get()[sheet.number(column, row)]);
        let tile = (column - block.columns.start) as usize * block.rows.len() + (row - block.rows.start) as usize;
        let mut digits = [[0; 16]; 32];
        dispatch!(isa, simd => {
            let mut carry = u32x16::splat(simd, 0);
            for (level, (out, plane)) in digits.iter_mut().zip(&self.digits).enumerate() {
                let waiting = if self.waits >> level & 1 != 0 { self.waiting[level].get()[tile] } else { [0; 16] };
                let mut digit = u32x16::simd_from(simd, plane.get::<Tile>()[tile]);
                carry = add(&mut digit, u32x16::simd_from(simd, waiting), carry);
                *out = digit.into();
            }
            spell_out(simd, &digits[..self.digits.len()], standable, counts);
        });
    }

    /// A plane whose tiles between the margins `fill` writes. That returns false only if all are empty.
    #[inline(always)]
    fn compute(&mut self, sheet: &Sheet, fill: impl FnOnce(&mut [Tile]) -> bool) -> Box<Plane> {
        let mut plane = self.spare.pop().unwrap_or_default();
        let body = &mut plane.words.take(sheet.len)[sheet.body()];
        plane.weight = if fill(body) { body.len() } else { 0 };
        plane
    }

    /// The walks that are clear with ties rounded either way, and have both ends standable.
    fn merge(&mut self, isa: Isa, sheet: &Sheet, step: Step, walks: &Walks<Box<Plane>>) -> Box<Plane> {
        let [down, up] = [&walks.down, walks.up()].map(|plane| &plane.words.get::<Tile>()[sheet.margin..]);
        self.compute(sheet, |out| {
            dispatch!(isa, simd => {
                for ((out, &down), &up) in out.iter_mut().zip(down).zip(up) {
                    *out = (u32x16::simd_from(simd, down) | u32x16::simd_from(simd, up)).into();
                }
                if !sheet.plain {
                    for end in [Step::default(), step] {
                        keep(simd, out, Shift::new(end, sheet.rows).along(simd, sheet.standable.get(), sheet.body()));
                    }
                }
            });
            true
        })
    }

    /// Adds the starts and ends of the walks in `seen` to the lowest digit.
    #[inline(always)]
    fn add_ends<S: Simd>(&mut self, simd: S, sheet: &Sheet, step: Step, seen: &Aligned, ends: [bool; 2]) {
        let (block, back) = (&sheet.block, Shift::new(step * -1, sheet.rows));
        let [at_start, at_end] = ends.map(|is_seen| if is_seen { !0 } else { 0 });
        let (digits, carries) = (self.digits[0].take::<Tile>(block.len()), self.carry.take::<Tile>(block.len()));
        let (rows, words) = (block.rows.len(), seen.get::<u32>());
        for (strip, column) in block.columns.clone().enumerate() {
            let first = sheet.number(column, block.rows.start);
            let (starts, ends) = (&words.as_chunks().0[first..][..rows], back.along(simd, words, first..first + rows));
            let (digits, carries) = (&mut digits[strip * rows..][..rows], &mut carries[strip * rows..][..rows]);
            for row in 0..rows {
                let (mut sum, start) = (u32x16::simd_from(simd, digits[row]), u32x16::simd_from(simd, starts[row]));
                carries[row] = add(&mut sum, start & at_start, ends.read(row) & at_end).into();
                digits[row] = sum.into();
            }
        }
    }

    #[inline(always)]
    fn add_carries<S: Simd>(&mut self, simd: S, sheet: &Sheet, level: usize) {
        let (len, waiting) = (sheet.block.len(), self.waiting[level].get::<Tile>());
        let sums = self.digits[level].take::<Tile>(len).iter_mut().zip(self.carry.take::<Tile>(len));
        for ((digit, carry), &waiting) in sums.zip(waiting) {
            let mut sum = u32x16::simd_from(simd, *digit);
            *carry = add(&mut sum, u32x16::simd_from(simd, waiting), u32x16::simd_from(simd, *carry)).into();
            *digit = sum.into();
        }
    }
}

#[inline(always)]
fn keep<S: Simd>(simd: S, tiles: &mut [Tile], mask: Shifted<S>) {
    for (number, tile) in tiles.iter_mut().enumerate() {
        *tile = (u32x16::simd_from(simd, *tile) & mask.read(number)).into();
    }
}
