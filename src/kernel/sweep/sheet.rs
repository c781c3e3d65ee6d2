//! The part of a map that one sweep covers, and the planes computed over it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::sparse::{Shift, Sparse, TILE_HEIGHT, TILE_WIDTH, Tile, any};
use crate::Grid;
use crate::grid::{Pos, Step};
use crate::kernel::simd::{Aligned, Isa, dispatch};

/// A rectangle of tiles. On hexes they are in axial coordinates, so that a step is the same shift everywhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Tiles {
    /// The tiles that hold the map's cells in these rows of tiles.
    pub fn of_rows(grid: &Grid, rows: Range<i32>) -> Self {
        let frame = &grid.frame;
        let rows = rows.start.max(0)..rows.end.min((frame.height - 1) / TILE_HEIGHT + 1);
        let left = -frame.tiling.lean((rows.end * TILE_HEIGHT).min(frame.height) - 1);
        let right = frame.width - 1 - frame.tiling.lean(rows.start * TILE_HEIGHT);
        Tiles { columns: left.div_euclid(TILE_WIDTH)..right.div_euclid(TILE_WIDTH) + 1, rows }
    }

    /// These tiles and all within `radius` of them, on the sides that `towards` points to, as far as `limit`.
    pub(super) fn grown(&self, radius: i32, towards: &[Step], limit: &Tiles) -> Self {
        let grow = |span: &Range<i32>, limit: &Range<i32>, size: i32, axis: fn(&Step) -> i32| {
            let by = |sign| if towards.iter().any(|step| axis(step) == sign) { (radius + size - 1) / size } else { 0 };
            (span.start - by(-1)).max(limit.start)..(span.end + by(1)).min(limit.end)
        };
        Tiles {
            columns: grow(&self.columns, &limit.columns, TILE_WIDTH, |step| step.x),
            rows: grow(&self.rows, &limit.rows, TILE_HEIGHT, |step| step.y),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let rows = self.rows.clone();
        self.columns.clone().flat_map(move |column| rows.clone().map(move |row| (column, row)))
    }
}

/// A map's cells in the layout of [`Sparse`], with an empty tile all round.
#[derive(Default)]
pub(super) struct Sheet {
    pub tiles: Tiles,
    /// Words in one strip.
    pub rows: usize,
    pub len: usize,
    /// Whether every cell is floor or wall. Then all that is not wall is both clear and standable.
    pub plain: bool,
    clear: Aligned,
    pub standable: Aligned,
    open: Aligned,
    /// Empty planes, for reuse.
    spare: Vec<Sparse>,
    candidates: Vec<u32>,
    is_candidate: Vec<bool>,
}

impl Sheet {
    pub fn load(&mut self, grid: &Grid, tiles: Tiles) {
        let frame = &grid.frame;
        self.rows = (tiles.rows.len() + 1) * 16;
        self.len = (tiles.columns.len() + 4) * (tiles.rows.len() + 1) + 2;
        (self.tiles, self.plain) = (tiles, grid.is_plain());
        for plane in [&mut self.clear, &mut self.standable, &mut self.open] {
            plane.take::<Tile>(self.len).fill([0; 16]);
        }
        for (column, row) in self.tiles.iter() {
            let (tile, mut clear, mut standable) = (self.number(column, row), [0; 16], [0; 16]);
            for (line, y) in (row * TILE_HEIGHT..).take(16).enumerate() {
                let start = Pos { x: column * TILE_WIDTH + frame.tiling.lean(y), y };
                clear[line] = !grid.blocks.word32(start, frame.width, frame.height);
                standable[line] = !grid.solid.word32(start, frame.width, frame.height);
            }
            self.clear.take(self.len)[tile] = clear;
            self.standable.take(self.len)[tile] = standable;
            self.open.take::<Tile>(self.len)[tile] = std::array::from_fn(|line| clear[line] | standable[line]);
        }
        self.candidates.resize(self.len + 1, 0);
        self.is_candidate.resize(self.len, false);
    }

    pub fn number(&self, column: i32, row: i32) -> usize {
        (column - self.tiles.columns.start + 2) as usize * (self.rows / 16) + (row - self.tiles.rows.start + 1) as usize
    }

    /// The walks of one step that start in `tiles` and have no wall at either end. A step that has a `seam` passes
    /// between the cells at those two steps, and needs one of them clear.
    pub fn single_steps(&mut self, isa: Isa, tiles: &Tiles, step: Step, seam: Option<[Step; 2]>) -> Sparse {
        let mut plane = self.empty();
        let (words, open, clear) = (plane.words.take::<Tile>(self.len), self.open.get(), self.clear.get());
        let shift = |step| Shift::new(step, self.rows);
        let (start, end, seam) = (shift(Step::default()), shift(step), seam.map(|sides| sides.map(shift)));
        dispatch!(isa, simd => for (column, row) in tiles.iter() {
            let tile = self.number(column, row);
            let mut walks = start.read(simd, open, tile) & end.read(simd, open, tile);
            if let Some([one, other]) = seam {
                walks &= one.read(simd, clear, tile) | other.read(simd, clear, tile);
            }
            if any(simd, walks) {
                (words[tile], plane.list[plane.len]) = (walks.into(), tile as u32);
                plane.len += 1;
            }
        });
        plane
    }

    /// The walks that follow `first`, which goes by `step`, through a clear cell and on by `second`.
    pub fn join(&mut self, isa: Isa, first: &Sparse, step: Step, second: &Sparse) -> Sparse {
        let (mut plane, shift) = (self.empty(), Shift::new(step, self.rows));
        // The result lies within `first`, and also within a tile of `second` moved back. Take the fewer tiles.
        let candidates = if first.len > 4 * second.len {
            let count = self.gather_candidates(shift, second);
            &self.candidates[..count]
        } else {
            first.tiles()
        };
        let (words, clear) = (plane.words.take(self.len), (!self.plain).then(|| self.clear.get()));
        let (first, second, list) = (first.words.get(), second.words.get(), &mut plane.list[..]);
        plane.len = match clear {
            None => dispatch!(isa, simd => product(simd, candidates, first, shift, second, None, words, list)),
            _ => dispatch!(isa, simd => product(simd, candidates, first, shift, second, clear, words, list)),
        };
        plane
    }

    pub fn recycle(&mut self, isa: Isa, mut plane: Sparse) {
        let words = plane.words.take::<Tile>(self.len);
        dispatch!(isa, simd => for &tile in &plane.list[..plane.len] {
            words[tile as usize] = u32x16::splat(simd, 0).into();
        });
        plane.len = 0;
        self.spare.push(plane);
    }

    fn empty(&mut self) -> Sparse {
        let mut plane = self.spare.pop().unwrap_or_default();
        if plane.list.len() < self.len {
            plane.list = vec![0; self.len];
        }
        plane
    }

    fn gather_candidates(&mut self, shift: Shift, second: &Sparse) -> usize {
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
