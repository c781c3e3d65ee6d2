//! Shadowcasting for one observer, along rows, a word at a time.
//!
//! Shadowcasting usually walks half of its octants down columns. Here a whole quadrant goes row by row, so the map
//! needs no transposed copy and the answer comes out as horizontal runs. In a quadrant, measure a direction by its
//! slope x / y. The blocker at (x, y) casts the shadow of a diamond inscribed in it, which is the same shadow that it
//! has in its octant:
//!
//! ```text
//! from  min((2x - 1) / 2y, 2x / (2y + 1))  to  max((2x + 1) / 2y, 2x / (2y - 1))
//! ```
//!
//! A beam is an open interval of slopes that is still lit. In each row:
//!
//! ```text
//! for each blocker that the beam touches, nearest first:
//!     report the cells before it whose centres are in the beam, and the blocker if it is a wall
//!     stack the part of the beam that passes on its near side, for the next row
//!     keep the part that passes on its far side
//! ```
//!
//! On hexes, a quadrant whose rows each slide by half a cell is two sextants. Its mirror image gives the third.

use super::simd::{Isa, dispatch};
use crate::Grid;
use crate::grid::bits::{self, WORD};
use crate::grid::{Pos, Step};
use crate::rules::{Eye, Range, Sector, Sight};

/// Slopes are fixed-point and rounded down. Two different slopes are over 2⁻³³ apart, so they compare exactly.
const FRACTION: u32 = 40;
const ONE: i64 = 1 << FRACTION;
/// Where a slope meets a row, rounding has lost under 2⁻²⁴, and a position that is not whole misses being so by over
/// 2⁻¹⁸. This margin lies between the two, which makes `floor` and `ceil` exact.
const MARGIN: i64 = ONE >> 20;
/// A position far off any map, at which a shallow beam's edge stops so that it cannot overflow.
const BEYOND: i64 = ONE << 21;

/// Receives what an observer sees.
pub(crate) trait Sink {
    /// `len` cells, perhaps none, from `start` rightwards. No cell comes twice.
    fn run(&mut self, start: Pos, len: usize);

    /// The same for walls that are seen because light reaches their edge. These may come twice.
    #[inline(always)]
    fn walls(&mut self, start: Pos, len: usize) {
        self.run(start, len);
    }
}

#[derive(Clone, Copy)]
struct Beam {
    row: i32,
    low: i64,
    high: i64,
}

/// The scan's reusable state.
#[derive(Default)]
pub(crate) struct Scanner {
    /// Beams that wait for their next row.
    stack: Vec<Beam>,
    /// The last `x` in range in each row of a quadrant, for `range`.
    reach: Vec<i32>,
    range: Option<Range>,
}

impl Scanner {
    /// Reports every cell that the eye sees.
    pub fn cast(&mut self, isa: Isa, grid: &Grid, sight: &Sight, eye: &Eye, sink: &mut impl Sink) {
        self.measure(sight.range(eye.radius), grid);
        let sector = sight.sector(eye);
        let plain = grid.is_plain() && sight.shows_walls && !sight.sealed && !grid.tiling().is_hex();
        // No vectors are used, but newer instruction sets also shift and count bits faster.
        if plain && sector.is_none() {
            dispatch!(isa, _ => self.both_sides::<false>(grid, sight, eye.pos, None, sink));
        } else {
            dispatch!(isa, _ => self.both_sides::<true>(grid, sight, eye.pos, sector.as_ref(), sink));
        }
    }

    fn measure(&mut self, range: Range, grid: &Grid) {
        let rows = range.radius.min(grid.frame.height - 1) + 1;
        if self.range == Some(range) && self.reach.len() == rows as usize {
            return;
        }
        let (slide, mut x) = (i32::from(grid.tiling().is_hex()), range.radius);
        self.range = Some(range);
        self.reach.clear();
        self.reach.extend((0..rows).map(|y| {
            while !range.contains(Step { x: x - slide * y, y }) {
                x -= 1;
            }
            x
        }));
    }

    #[inline(always)]
    fn both_sides<const GENERAL: bool>(
        &mut self,
        grid: &Grid,
        sight: &Sight,
        eye: Pos,
        sector: Option<&Sector>,
        sink: &mut impl Sink,
    ) {
        let (reach, stack) = (&self.reach[..], &mut self.stack);
        Side::<false, GENERAL> { grid, sight, eye, sector, reach }.cast(stack, sink);
        Side::<true, GENERAL> { grid, sight, eye, sector, reach }.cast(stack, sink);
    }
}

/// The two quadrants to the observer's right, or to its `LEFT`; in both, `x` counts away from the observer.
/// `GENERAL` is false for the common case of squares, floor and walls with no cone, which then pays for no other.
struct Side<'a, const LEFT: bool, const GENERAL: bool> {
    grid: &'a Grid,
    sight: &'a Sight,
    eye: Pos,
    sector: Option<&'a Sector>,
    reach: &'a [i32],
}

/// One row of a quadrant.
#[derive(Clone, Copy)]
struct Row {
    /// The cell at `x = 0`.
    start: Pos,
    /// That cell's bit number in a plane.
    bit: usize,
    /// The first `x` that is this quadrant's to report.
    own: i32,
    /// The last `x` worth looking at.
    end: i32,
}

impl<const LEFT: bool, const GENERAL: bool> Side<'_, LEFT, GENERAL> {
    #[inline(always)]
    fn cast(&self, stack: &mut Vec<Beam>, sink: &mut impl Sink) {
        let row = self.row(0, 0);
        let blocker = self.find::<BLOCKER>(row, 1, row.end, 0).min(row.end + 1);
        self.report::<false>(row, 0, blocker.min(row.end), sink);
        let beam =
            Beam { row: 1, low: if LEFT && self.is_hex() { ONE } else { 0 }, high: 2 * i64::from(blocker) * ONE };
        for (down, rows) in [(1, self.grid.frame.height - 1 - self.eye.y), (-1, self.eye.y - self.sight.top)] {
            let rows = rows.min(self.reach.len() as i32 - 1);
            let mut next = Some(beam);
            while let Some(beam) = next {
                self.follow(beam, down, rows, stack, sink);
                next = stack.pop();
            }
        }
    }

    /// Follows the far part of a beam until nothing is left of it, and stacks the parts that split off.
    #[inline(always)]
    fn follow(&self, beam: Beam, down: i32, rows: i32, stack: &mut Vec<Beam>, sink: &mut impl Sink) {
        let Beam { row: mut y, mut low, high } = beam;
        let (mut low_x, mut high_x) = (low * i64::from(y), high.saturating_mul(i64::from(y)).min(BEYOND));
        let (mut low_overhang, high_overhang) = (overhang(low), overhang(high));
        while y <= rows {
            let row = self.row(y, down);
            let mut x = floor(low_x - low_overhang) + 1;
            let last = (ceil(high_x + high_overhang) - 1).min(row.end);
            let last_centre = floor(high_x).min(last);
            if x > last {
                return;
            }
            loop {
                let first = self.find::<BLOCKER>(row, x, last, down);
                if first > last {
                    self.report::<false>(row, ceil(low_x), last_centre, sink);
                    break;
                }
                let end = if GENERAL && !self.is_at::<WALL>(row, first, down) {
                    let hidden = self.is_at::<SEALED>(row, first, down);
                    self.report::<false>(row, ceil(low_x), last_centre.min(first - i32::from(hidden)), sink);
                    first
                } else {
                    // A wall is dark once the one before it has taken all of the beam.
                    let last_lit = ceil(high_x - high_overhang).min(last);
                    let end = (self.find::<NOT_WALL>(row, first, last_lit, down) - 1).min(last_lit).max(first);
                    self.report::<false>(row, ceil(low_x), last_centre.min(first - 1), sink);
                    self.report::<true>(row, first, end, sink);
                    end
                };
                let near = Beam { row: y + 1, low, high: shadow_start(first, y) };
                stack.push(near);
                stack.truncate(stack.len() - usize::from(near.high <= low));
                low = shadow_end(end, y);
                if low >= high {
                    return;
                }
                (x, low_x, low_overhang) = (end + 1, low * i64::from(y), overhang(low));
            }
            (y, low_x, high_x) = (y + 1, low_x + low, (high_x + high).min(BEYOND));
        }
    }

    #[inline(always)]
    fn is_hex(&self) -> bool {
        GENERAL && self.grid.tiling().is_hex()
    }

    #[inline(always)]
    fn row(&self, y: i32, down: i32) -> Row {
        let (frame, dy) = (&self.grid.frame, y * down);
        let (start, own, past_edge) = if self.is_hex() {
            // The ragged edge of a hex map casts shadows, so the scan has to meet the wall beyond it.
            let x = if LEFT { (-dy).max(0) } else { -dy.max(0) };
            (frame.moved(self.eye, Step { x, y: dy }), if LEFT { y + 1 } else { 0 }, 2)
        } else {
            (Pos { x: self.eye.x, y: self.eye.y + dy }, i32::from(LEFT), 0)
        };
        let edge = if LEFT { start.x } else { frame.width - 1 - start.x };
        Row { start, bit: self.grid.blocks.row_bit(start), own, end: self.reach[y as usize].min(edge + past_edge) }
    }

    /// The cells of one kind from `x` outwards: from the lowest bit up, or on the left from the highest bit down.
    #[inline(always)]
    fn cells<const KIND: u8>(&self, row: Row, x: i32, down: i32) -> u64 {
        let blocks = Self::outwards(&self.grid.blocks.rows, row.bit, x);
        let (mut walls, mut sealed) = (blocks, 0);
        if GENERAL {
            walls &= if self.sight.shows_walls { Self::outwards(&self.grid.solid.rows, row.bit, x) } else { 0 };
        }
        if GENERAL && self.sight.sealed && down != 0 {
            let previous_row = row.bit.wrapping_add_signed(-(down as isize) * self.grid.blocks.row_pitch());
            let on_axis = u64::from(x == 0) << if LEFT { 63 } else { 0 };
            sealed = Self::outwards(&self.grid.blocks.rows, previous_row, x)
                & Self::outwards(&self.grid.blocks.rows, row.bit, x - 1)
                & !on_axis;
        }
        match KIND {
            BLOCKER => blocks | sealed,
            WALL => walls,
            NOT_WALL => !walls,
            _ => sealed,
        }
    }

    #[inline(always)]
    fn outwards(rows: &[u8], start: usize, x: i32) -> u64 {
        if LEFT {
            let bit = start.wrapping_add_signed(-x as isize);
            bits::load(rows, bit / 8 - 7) << (7 - bit % 8)
        } else {
            bits::read(rows, start.wrapping_add_signed(x as isize))
        }
    }

    #[inline(always)]
    fn distance(cells: u64) -> i32 {
        (if LEFT { cells.leading_zeros() } else { cells.trailing_zeros() }) as i32
    }

    #[inline(always)]
    fn is_at<const KIND: u8>(&self, row: Row, x: i32, down: i32) -> bool {
        Self::distance(self.cells::<KIND>(row, x, down)) == 0
    }

    /// The first cell of one kind in `x..=last`, or else something beyond `last`.
    #[inline(always)]
    fn find<const KIND: u8>(&self, row: Row, mut x: i32, last: i32, down: i32) -> i32 {
        loop {
            let distance = Self::distance(self.cells::<KIND>(row, x, down));
            if x + WORD as i32 > last || distance < WORD as i32 {
                return x + distance;
            }
            x += WORD as i32;
        }
    }

    /// Passes on the cells `first..=last`, which may be none.
    #[inline(always)]
    fn report<const WALLS: bool>(&self, row: Row, first: i32, last: i32, sink: &mut impl Sink) {
        let first = first.max(row.own).min(last + 1);
        let Pos { x, y } = row.start;
        let (left, end) = if LEFT { (x - last, x - first + 1) } else { (x + first, x + last + 1) };
        if !GENERAL {
            return Self::emit::<WALLS>(y, left, end, sink);
        }
        let (left, end) = (left.max(0), end.min(self.grid.frame.width));
        let Some(sector) = self.sector else {
            if left < end {
                Self::emit::<WALLS>(y, left, end, sink);
            }
            return;
        };
        let ahead = self.grid.frame.moved(self.eye, Step { x: 0, y: y - self.eye.y }).x;
        for span in sector.row(y - self.eye.y) {
            let (left, end) = (left.max(ahead + span.start()), end.min(ahead + span.end() + 1));
            if left < end {
                Self::emit::<WALLS>(y, left, end, sink);
            }
        }
    }

    #[inline(always)]
    fn emit<const WALLS: bool>(y: i32, left: i32, end: i32, sink: &mut impl Sink) {
        let (start, len) = (Pos { x: left, y }, (end - left) as usize);
        if WALLS { sink.walls(start, len) } else { sink.run(start, len) }
    }
}

// The kinds of cell that a scan looks for. A sealed cell is a blocker; a wall is one that shows when light touches it.
const BLOCKER: u8 = 0;
const WALL: u8 = 1;
const NOT_WALL: u8 = 2;
const SEALED: u8 = 3;

#[inline(always)]
fn floor(position: i64) -> i32 {
    ((position + MARGIN) >> FRACTION) as i32
}

#[inline(always)]
fn ceil(position: i64) -> i32 {
    ((position + ONE - MARGIN) >> FRACTION) as i32
}

/// How far along a row a cell's centre can be from a ray of this slope, and the cell still be touched by it.
#[inline(always)]
fn overhang(slope: i64) -> i64 {
    slope.max(ONE) / 2
}

#[inline(always)]
fn slope(x: i32, y: i32) -> i64 {
    (((x as u64) << FRACTION) / y as u64) as i64
}

#[inline(always)]
fn shadow_start(x: i32, y: i32) -> i64 {
    let shallow = i32::from(x > y);
    slope((2 * x - 1 + shallow).max(0), 2 * y + shallow)
}

#[inline(always)]
fn shadow_end(x: i32, y: i32) -> i64 {
    let shallow = i32::from(x >= y);
    slope(2 * x + 1 - shallow, 2 * y - shallow)
}
