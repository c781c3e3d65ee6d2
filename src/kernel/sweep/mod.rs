//! The pair rule for every cell at once, on shifted bit planes.
//!
//! For each step `w` there is a plane: "the walk from here by `w` is clear". A long walk is two shorter ones joined.
//! If `a` and `b` are neighbours in the Stern–Brocot tree of slopes, `a` the lower, then with ties rounded each way
//!
//! ```text
//! down(a + b) = up(a)   & shift(clear & up(b),   a)
//! up(a + b)   = down(b) & shift(clear & down(a), b)        seen = down | up
//! ```
//!
//! The two are equal at odd depth. Every step between `a` and `b` contains the walk `a + b`, so an empty plane ends
//! its whole subtree.

mod sheet;
mod sparse;
mod tally;

use self::sheet::Sheet;
pub(crate) use self::sheet::Tiles;
use self::sparse::Sparse;
pub(crate) use self::sparse::{TILE_HEIGHT, TILE_WIDTH};
use self::tally::Tally;
use super::simd::Isa;
use crate::grid::{Pos, Step};
use crate::rules::{Eye, Range, Sector, Sight, Wedge};
use crate::{Grid, Result};

/// One of the equal ranges of slope that each wedge is cut into, so that threads can share a sweep.
#[derive(Clone, Copy)]
pub(crate) struct Slice {
    pub wedge: Wedge,
    pub index: i32,
    pub of: i32,
}

/// The kernel's reusable state.
#[derive(Default)]
pub(crate) struct Sweep {
    sheet: Sheet,
    tally: Tally,
    block: Tiles,
}

impl Sweep {
    /// Starts counting for the cells in `block`, from one if each `counts_self`. Returns whether any is standable.
    pub fn start(&mut self, grid: &Grid, radius: i32, block: Tiles, counts_self: bool) -> bool {
        let near = (radius + TILE_HEIGHT - 1) / TILE_HEIGHT;
        let limit = Tiles::of_rows(grid, block.rows.start - near..block.rows.end + near);
        self.sheet.load(grid, block.grown(radius, &[Step { x: -1, y: -1 }, Step { x: 1, y: 1 }], &limit));
        self.block = block;
        let most = (2 * radius as usize + 1).saturating_pow(2).min(grid.standable_count()).max(1);
        self.tally.start(&self.sheet, &self.block, most, counts_self)
    }

    /// Counts the standable cells in one slice from which an observer like `eye` sees each cell. Calls `poll` often.
    pub fn count(
        &mut self,
        isa: Isa,
        sight: &Sight,
        eye: &Eye,
        slice: Slice,
        poll: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        let Sweep { sheet, tally, block } = self;
        let wedge = slice.wedge;
        let (straight, slanted) = (wedge.step(1, 0), wedge.step(1, 1));
        let starts = block.grown(eye.radius, &[straight, slanted], &sheet.tiles);
        let seam = sight.sealed.then_some([wedge.depth, wedge.column]);
        let axis = Walks { depth: 1, column: 0, down: sheet.single_steps(isa, &starts, straight, None), up: None };
        let diagonal = Walks { depth: 1, column: 1, down: sheet.single_steps(isa, &starts, slanted, seam), up: None };
        let (range, sector) = (sight.range(eye.radius), sight.sector(eye));
        let mut tree = Tree { isa, sheet, tally, slice, range, sector, poll, work: 0 };
        if slice.index == 0 {
            tree.multiples(if wedge.owns_axis() { &axis } else { &diagonal })?;
        }
        tree.between(&axis, &diagonal)?;
        [axis, diagonal].into_iter().for_each(|walks| tree.recycle(walks));
        Ok(())
    }

    /// Calls `add(start, counts)` with every piece of a row that has counts, for one row of the block's tiles.
    pub fn finish_row(&mut self, isa: Isa, grid: &Grid, row: i32, mut add: impl FnMut(Pos, &[u32])) {
        let (frame, mut counts) = (&grid.frame, [[0; 32]; 16]);
        for column in self.block.columns.clone() {
            if !self.tally.finish(isa, &self.sheet, self.sheet.number(column, row), &mut counts) {
                continue;
            }
            for (counts, y) in counts.iter().zip(row * TILE_HEIGHT..frame.height) {
                let x = column * TILE_WIDTH + frame.tiling.lean(y);
                let (left, end) = (x.max(0), (x + TILE_WIDTH).min(frame.width));
                if left < end {
                    add(Pos { x: left, y }, &counts[(left - x) as usize..(end - x) as usize]);
                }
            }
        }
    }
}

/// The clear walks of one step, from every cell.
struct Walks {
    depth: i32,
    column: i32,
    down: Sparse,
    /// With ties rounded up, if the step has any.
    up: Option<Sparse>,
}

impl Walks {
    fn up(&self) -> &Sparse {
        self.up.as_ref().unwrap_or(&self.down)
    }

    fn is_empty(&self) -> bool {
        self.down.len + self.up().len == 0
    }
}

/// A descent through one slice of the tree.
struct Tree<'a> {
    isa: Isa,
    sheet: &'a mut Sheet,
    tally: &'a mut Tally,
    slice: Slice,
    range: Range,
    sector: Option<Sector>,
    poll: &'a dyn Fn() -> Result<()>,
    /// Tiles counted since the last poll.
    work: usize,
}

impl Tree<'_> {
    /// Counts every step whose slope is strictly between those of `low` and `high`.
    fn between(&mut self, low: &Walks, high: &Walks) -> Result<()> {
        // Each turn recurses on the side of the longer step, whose subtree is shallow, and loops on the other.
        let (mut new_low, mut new_high): (Option<Walks>, Option<Walks>) = (None, None);
        loop {
            let (low, high) = (new_low.as_ref().unwrap_or(low), new_high.as_ref().unwrap_or(high));
            let Some(middle) = self.mediant(low, high) else { break };
            if self.slice_of(&middle) == self.slice.index {
                self.multiples(&middle)?;
            }
            let replaced = if low.depth >= high.depth {
                self.between(low, &middle)?;
                new_low.replace(middle)
            } else {
                self.between(&middle, high)?;
                new_high.replace(middle)
            };
            replaced.into_iter().for_each(|walks| self.recycle(walks));
        }
        new_low.into_iter().chain(new_high).for_each(|walks| self.recycle(walks));
        Ok(())
    }

    /// The walks of `a + b`, unless there is nothing to count between the two.
    fn mediant(&mut self, a: &Walks, b: &Walks) -> Option<Walks> {
        let (depth, column) = (a.depth + b.depth, a.column + b.column);
        let in_slice = self.slice_of(a) <= self.slice.index && self.slice.index <= self.slice_of(b);
        if !in_slice || !self.range.contains(self.slice.wedge.step(depth, column)) {
            return None;
        }
        let (a_first, b_first) = ((a, a.up(), b.up()), (b, &b.down, &a.down));
        let mut join = |(first, start, rest): (&Walks, _, _)| self.join(first, start, rest);
        let (down, up) = if depth % 2 == 0 {
            (join(a_first), Some(join(b_first)))
        } else {
            (join(if a.up().len <= b.down.len { a_first } else { b_first }), None)
        };
        self.unless_empty(Walks { depth, column, down, up })
    }

    /// Counts `unit` and its whole multiples.
    fn multiples(&mut self, unit: &Walks) -> Result<()> {
        let mut longer = None;
        if !self.range.contains(self.step(unit)) {
            return Ok(());
        }
        loop {
            let last = longer.as_ref().unwrap_or(unit);
            self.count(last)?;
            let (depth, column) = (last.depth + unit.depth, last.column + unit.column);
            let next = self.range.contains(self.slice.wedge.step(depth, column)).then(|| {
                let down = self.join(last, &last.down, &unit.down);
                Walks { depth, column, down, up: unit.up.as_ref().map(|up| self.join(last, last.up(), up)) }
            });
            longer.into_iter().for_each(|walks| self.recycle(walks));
            longer = next.and_then(|walks| self.unless_empty(walks));
            if longer.is_none() {
                return Ok(());
            }
        }
    }

    fn count(&mut self, walks: &Walks) -> Result<()> {
        let step = self.step(walks);
        // A plane is anchored at the cell that is seen, so the observer looks back along the step.
        if self.sector.as_ref().is_none_or(|sector| sector.contains(step * -1)) {
            self.tally.add(self.isa, self.sheet, step, &walks.down, None);
            if let Some(up) = &walks.up {
                self.tally.add(self.isa, self.sheet, step, up, Some(&walks.down));
            }
        }
        self.work += walks.down.len + 16;
        if self.work > 1 << 20 {
            self.work = 0;
            (self.poll)()?;
        }
        Ok(())
    }

    fn join(&mut self, first: &Walks, start: &Sparse, rest: &Sparse) -> Sparse {
        self.sheet.join(self.isa, start, self.step(first), rest)
    }

    fn unless_empty(&mut self, walks: Walks) -> Option<Walks> {
        if walks.is_empty() {
            self.recycle(walks);
            return None;
        }
        Some(walks)
    }

    fn recycle(&mut self, walks: Walks) {
        std::iter::once(walks.down).chain(walks.up).for_each(|plane| self.sheet.recycle(self.isa, plane));
    }

    fn step(&self, walks: &Walks) -> Step {
        self.slice.wedge.step(walks.depth, walks.column)
    }

    fn slice_of(&self, walks: &Walks) -> i32 {
        walks.column * self.slice.of / walks.depth
    }
}
