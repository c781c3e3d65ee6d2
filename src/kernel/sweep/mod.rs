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

mod dense;
mod sheet;
mod sparse;
mod tally;
mod tile;
mod tree;

use self::dense::Dense;
use self::sheet::Sheet;
pub(crate) use self::sheet::Tiles;
use self::sparse::Sparse;
pub(crate) use self::tile::{TILE_HEIGHT, TILE_WIDTH};
use self::tree::Tree;
use super::simd::Isa;
use crate::grid::Pos;
use crate::rules::{Eye, Sight, Wedge};
use crate::{Grid, Result};

/// Beyond this radius, enough tiles are empty on most maps that it pays to list the others.
const MAX_DENSE_RADIUS: i32 = 96;

/// One of the equal ranges of slope that each wedge is cut into, so that threads can share a sweep.
#[derive(Clone, Copy)]
pub(crate) struct Slice {
    pub wedge: Wedge,
    pub index: i32,
    pub of: i32,
}

/// The wedges that have to be swept.
pub(crate) fn wedges(grid: &Grid, radius: i32) -> &'static [Wedge] {
    let all = Wedge::all(grid.tiling());
    if radius <= MAX_DENSE_RADIUS { &all[..all.len() / 2] } else { all }
}

/// The kernel's reusable state.
#[derive(Default)]
pub(crate) struct Sweep {
    sheet: Sheet,
    dense: Dense,
    sparse: Sparse,
    is_dense: bool,
}

impl Sweep {
    /// Starts counting for the cells in `block`, from one if each `counts_self`. Returns whether any is standable.
    pub fn start(&mut self, grid: &Grid, radius: i32, block: Tiles, counts_self: bool) -> bool {
        let Sweep { sheet, dense, sparse, is_dense } = self;
        *is_dense = radius <= MAX_DENSE_RADIUS;
        // A listed tile has a walk that ends on the sheet, so a read from it is never more than a tile away.
        sheet.load(grid, block, radius, if *is_dense { radius.max(1) } else { TILE_WIDTH });
        let most = (2 * radius as usize + 1).saturating_pow(2).min(if *is_dense {
            usize::MAX
        } else {
            grid.standable_count()
        });
        let digits = most.max(1).bit_width() as usize;
        if *is_dense {
            dense.start(sheet, digits, counts_self);
        } else {
            sparse.start(sheet, digits, counts_self);
        }
        sheet.block.iter().any(|(column, row)| sheet.has_standable(sheet.number(column, row)))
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
        let (sheet, range, sector) = (&self.sheet, sight.range(eye.radius), sight.sector(eye));
        if self.is_dense {
            Tree { isa, sheet, planes: &mut self.dense, slice, range, sector, poll, work: 0 }.descend(sight.sealed)
        } else {
            Tree { isa, sheet, planes: &mut self.sparse, slice, range, sector, poll, work: 0 }.descend(sight.sealed)
        }
    }

    /// Calls `add(start, counts)` with every piece of a row that has counts, for one row of the block's tiles.
    #[inline(always)]
    pub fn finish_row(&mut self, isa: Isa, grid: &Grid, row: i32, mut add: impl FnMut(Pos, &[u32])) {
        let (frame, sheet, mut counts) = (&grid.frame, &self.sheet, [[0; 32]; 16]);
        for column in sheet.block.columns.clone().filter(|&column| sheet.has_standable(sheet.number(column, row))) {
            if self.is_dense {
                self.dense.finish(isa, sheet, column, row, &mut counts);
            } else {
                self.sparse.tally.finish(isa, sheet, sheet.number(column, row), &mut counts);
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
