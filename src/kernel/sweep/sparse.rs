//! Planes that list their tiles that are not empty. Far from the observer most are, which makes long range cheap.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::sheet::Sheet;
use super::tally::Tally;
use super::tile::{Shift, Tile, any};
use super::tree::{Planes, Walks};
use crate::grid::Step;
use crate::kernel::simd::{Aligned, Isa, dispatch};

/// A plane that is zero outside its listed tiles.
#[derive(Default)]
pub(super) struct Plane {
    pub words: Aligned,
    /// Room for every tile's number. The first `len` are in use.
    list: Vec<u32>,
    len: usize,
}

impl Plane {
    #[inline(always)]
    pub fn tiles(&self) -> &[u32] {
        &self.list[..self.len]
    }
}

#[derive(Default)]
pub(super) struct Sparse {
    pub tally: Tally,
    /// Empty planes, for reuse.
    #[allow(clippy::vec_box, reason = "planes are passed about far more often than they are made")]
    spare: Vec<Box<Plane>>,
    candidates: Vec<u32>,
    is_candidate: Vec<bool>,
}

impl Planes for Sparse {
    type Plane = Box<Plane>;

    fn weight(plane: &Self::Plane) -> usize {
        plane.len
    }

    fn single_steps(&mut self, isa: Isa, sheet: &Sheet, step: Step, seam: Option<[Step; 2]>) -> Self::Plane {
        let mut plane = self.empty(sheet);
        let words = plane.words.take::<Tile>(sheet.len);
        dispatch!(isa, simd => for (column, row) in sheet.tiles.iter() {
            let tile = sheet.number(column, row);
            let walks = sheet.single_steps(simd, tile, step, seam);
            (words[tile], plane.list[plane.len]) = (walks.into(), tile as u32);
            plane.len += usize::from(any(simd, walks));
        });
        plane
    }

    fn join(&mut self, isa: Isa, sheet: &Sheet, first: &Self::Plane, step: Step, second: &Self::Plane) -> Self::Plane {
        let (mut plane, shift) = (self.empty(sheet), Shift::new(step, sheet.rows));
        // The result lies within `first`, and also within a tile of `second` moved back. Take the fewer tiles.
        let candidates = if first.len > 4 * second.len {
            let count = self.gather_candidates(shift, second);
            &self.candidates[..count]
        } else {
            first.tiles()
        };
        let (words, clear) = (plane.words.take(sheet.len), (!sheet.plain).then(|| sheet.clear.get()));
        let (first, second, list) = (first.words.get(), second.words.get(), &mut plane.list[..]);
        plane.len = match clear {
            None => dispatch!(isa, simd => product(simd, candidates, first, shift, second, None, words, list)),
            _ => dispatch!(isa, simd => product(simd, candidates, first, shift, second, clear, words, list)),
        };
        plane
    }

    fn count(&mut self, isa: Isa, sheet: &Sheet, step: Step, walks: &Walks<Self::Plane>, [starts, _]: [bool; 2]) {
        if starts {
            self.tally.add(isa, sheet, step, &walks.down, None);
            walks.up.iter().for_each(|up| self.tally.add(isa, sheet, step, up, Some(&walks.down)));
        }
    }

    fn recycle(&mut self, isa: Isa, sheet: &Sheet, mut plane: Self::Plane) {
        let Plane { words, list, len } = &mut *plane;
        let (words, tiles) = (words.take::<Tile>(sheet.len), &list[..std::mem::take(len)]);
        dispatch!(isa, simd => for &tile in tiles {
            words[tile as usize] = u32x16::splat(simd, 0).into();
        });
        self.spare.push(plane);
    }
}

impl Sparse {
    pub fn start(&mut self, sheet: &Sheet, digits: usize, from_one: bool) {
        self.candidates.resize(sheet.len + 1, 0);
        self.is_candidate.resize(sheet.len, false);
        self.tally.start(sheet, digits, from_one);
    }

    fn empty(&mut self, sheet: &Sheet) -> Box<Plane> {
        let mut plane = self.spare.pop().unwrap_or_default();
        if plane.list.len() < sheet.len {
            plane.list = vec![0; sheet.len];
        }
        plane
    }

    fn gather_candidates(&mut self, shift: Shift, second: &Plane) -> usize {
        let mut count = 0;
        for &tile in second.tiles() {
            for difference in shift.touched() {
                let candidate = (tile as usize).wrapping_add_signed(-difference);
                if let Some(known) = self.is_candidate.get_mut(candidate) {
                    self.candidates[count] = candidate as u32;
                    count += usize::from(!std::mem::replace(known, true));
                }
            }
        }
        self.candidates[..count].iter().for_each(|&tile| self.is_candidate[tile as usize] = false);
        count
    }
}

/// Writes and lists `first & shift(second & clear)` over the candidate tiles, and returns how many are not empty.
#[inline(always)]
#[allow(clippy::too_many_arguments, reason = "separate slices tell the compiler that they do not overlap")]
fn product<S: Simd>(
    simd: S,
    candidates: &[u32],
    first: &[Tile],
    shift: Shift,
    second: &[u32],
    clear: Option<&[u32]>,
    words: &mut [Tile],
    list: &mut [u32],
) -> usize {
    let (mut len, second, clear) = (0, shift.over(simd, second), clear.map(|clear| shift.over(simd, clear)));
    let first = &first[..words.len()];
    for &number in candidates {
        let tile = number as usize;
        let mut walks = u32x16::simd_from(simd, first[tile]) & second.read(tile);
        if let Some(clear) = &clear {
            walks &= clear.read(tile);
        }
        (words[tile], list[len]) = (walks.into(), number);
        len += usize::from(any(simd, walks));
    }
    len
}
