//! The pair rule, one pair at a time.
//!
//! Walk from one cell to the other along the longer axis, and round the other coordinate to the nearest cell: once
//! with ties rounded down, once with ties rounded up. They see each other if either walk meets no blocker between.

use crate::Grid;
use crate::grid::{Pos, bits};
use crate::rules::Wedge;

/// Columns are fixed-point. Over 65,536 steps the slope's rounding loses under 2⁻²⁴, and a column that is not a tie
/// misses being one by at least 2⁻¹⁷, so a nudge between the two decides ties and nothing else.
const FRACTION: u32 = 40;
const NUDGE: i64 = 1 << (FRACTION - 20);
const HALF: i64 = 1 << (FRACTION - 1);

/// Which way a walk rounds a tie.
#[derive(Clone, Copy)]
pub(crate) enum Tie {
    Down,
    Up,
}

/// The two walks between a pair of cells.
pub(crate) struct Line<'a> {
    grid: &'a Grid,
    sealed: bool,
    from: Pos,
    wedge: Wedge,
    /// The number of steps in either walk.
    pub length: i32,
    slope: i64,
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, sealed: bool, from: Pos, to: Pos) -> Self {
        let (wedge, length, column) = Wedge::holding(grid.frame.tiling, grid.frame.step(from, to));
        let slope = ((column as u64) << FRACTION) / length.max(1) as u64;
        Line { grid, sealed, from, wedge, length, slope: slope as i64 }
    }

    #[inline(always)]
    pub fn is_clear(&self) -> bool {
        let Some(depth) = self.stop(Tie::Down) else { return true };
        let walks_share_the_cause = !self.sealed && self.column(Tie::Down, depth) == self.column(Tie::Up, depth);
        !walks_share_the_cause && self.stop(Tie::Up).is_none()
    }

    /// The first step that the walk cannot take, because the cell blocks or the way into it is sealed.
    #[inline(always)]
    pub fn stop(&self, tie: Tie) -> Option<i32> {
        if self.sealed || self.grid.frame.tiling.is_hex() {
            return (1..=self.length).find(|&depth| {
                let column = self.column(tie, depth);
                (depth < self.length && self.blocks(depth, column)) || self.seam(tie, depth).is_some()
            });
        }
        let plane = &self.grid.blocks;
        let [ahead, aside] =
            [self.wedge.depth, self.wedge.column].map(|s| s.x as isize + s.y as isize * plane.row_pitch());
        let (mut axis, mut column) = (plane.row_bit(self.from) as isize, Self::start(tie));
        (1..self.length).find(|_| {
            (axis, column) = (axis + ahead, column + self.slope);
            bits::get(&plane.rows, (axis + (column >> FRACTION) as isize * aside) as usize)
        })
    }

    /// The cell that the walk reaches after `depth` steps. On hexes it can be just off the map.
    pub fn cell(&self, tie: Tie, depth: i32) -> Pos {
        self.pos(depth, self.column(tie, depth))
    }

    /// One of the two blockers that seal the step to `depth`, if they do.
    #[inline(always)]
    pub fn seam(&self, tie: Tie, depth: i32) -> Option<Pos> {
        let column = self.column(tie, depth);
        let diagonal = self.sealed && column != self.column(tie, depth - 1);
        (diagonal && self.blocks(depth - 1, column) && self.blocks(depth, column - 1))
            .then(|| self.pos(depth, column - 1))
    }

    #[inline(always)]
    fn start(tie: Tie) -> i64 {
        match tie {
            Tie::Down => HALF - NUDGE,
            Tie::Up => HALF + NUDGE,
        }
    }

    #[inline(always)]
    fn column(&self, tie: Tie, depth: i32) -> i32 {
        ((Self::start(tie) + self.slope * i64::from(depth)) >> FRACTION) as i32
    }

    #[inline(always)]
    fn pos(&self, depth: i32, column: i32) -> Pos {
        self.grid.frame.moved(self.from, self.wedge.step(depth, column))
    }

    #[inline(always)]
    fn blocks(&self, depth: i32, column: i32) -> bool {
        self.grid.blocks.get(self.pos(depth, column))
    }
}
