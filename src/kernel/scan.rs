//! Shadowcasting for one observer, along rows, a word at a time.
//!
//! Shadowcasting usually walks half of its octants down columns. Here a whole quadrant goes row by row, so the map
//! needs no transposed copy and the answer comes out as horizontal runs.
//!
//! A beam is an open interval of [slopes](super::shadow) that is still lit. In each row:
//!
//! ```text
//! for each blocker that the beam touches, nearest first:
//!     report the cells before it whose centres are in the beam, and the blocker if it is a wall
//!     keep the part of the beam that passes it; if some passes on each side, stack the near part for the next row
//! ```
//!
//! On hexes, a quadrant whose rows each slide by half a cell is two sextants. Its mirror image gives the third.

use super::shadow::{ONE, ceil, floor, shadow_end, shadow_start};
use super::simd::{Isa, dispatch};
use crate::Grid;
use crate::grid::bits::{self, WORD};
use crate::grid::{Pos, Step};
use crate::rules::{Eye, Range, Sector, Sight};

/// A position far off any map, at which a shallow beam's edge stops so that it cannot overflow.
const BEYOND: i64 = ONE << 21;

/// Receives what an observer sees.
pub(crate) trait Sink {
    /// Whether it wants the walls that are seen because light reaches their edge. They may come twice. If not, they
    /// may be left out.
    const TAKES_WALLS: bool = true;

    /// `len` cells, perhaps none, from `start` rightwards. Walls aside, no cell comes twice.
    fn run(&mut self, start: Pos, len: usize);

    /// All runs lie within the rectangle round the observer and the cells given here.
    #[inline(always)]
    fn spread(&mut self, _: Pos) {}

    #[inline(always)]
    fn cell(&mut self, pos: Pos) {
        self.run(pos, 1);
        self.spread(pos);
    }
}

/// One side of a beam, in one row.
#[derive(Clone, Copy)]
struct Edge {
    slope: i64,
    x: i64,
    /// How far along the row a cell's centre can be from the edge, and the cell still be touched by it.
    overhang: i64,
}

impl Edge {
    #[inline(always)]
    fn new(slope: i64, row: i32) -> Self {
        Edge { slope, x: slope * i64::from(row), overhang: slope.max(ONE) / 2 }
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
        let ends = range.row_ends(&grid.frame);
        if self.range != Some(range) || self.reach.len() != ends.len() {
            self.range = Some(range);
            self.reach.clear();
            self.reach.extend(ends);
        }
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
        Side::<false, GENERAL>::new(grid, sight, eye, sector, &self.reach).cast(&mut self.stack, sink);
        Side::<true, GENERAL>::new(grid, sight, eye, sector, &self.reach).cast(&mut self.stack, sink);
    }
}

/// The two quadrants to the observer's right, or to its `LEFT`; in both, `x` counts away from the observer.
/// `GENERAL` is false for the common case of squares, floor and walls with no cone, which then pays for no other.
#[derive(Clone, Copy)]
struct Side<'a, const LEFT: bool, const GENERAL: bool> {
    grid: &'a Grid,
    sight: &'a Sight,
    eye: Pos,
    sector: Option<&'a Sector>,
    reach: &'a [i32],
    /// Copies from the grid, which the compiler would otherwise load again after every run.
    blocks: &'a [u8],
    eye_bit: usize,
    pitch: isize,
    edge: i32,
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

impl<'a, const LEFT: bool, const GENERAL: bool> Side<'a, LEFT, GENERAL> {
    #[inline(always)]
    fn new(grid: &'a Grid, sight: &'a Sight, eye: Pos, sector: Option<&'a Sector>, reach: &'a [i32]) -> Self {
        let (plane, edge) = (&grid.blocks, if LEFT { eye.x } else { grid.frame.width - 1 - eye.x });
        Side {
            grid,
            sight,
            eye,
            sector,
            reach,
            blocks: &plane.rows,
            eye_bit: plane.row_bit(eye),
            pitch: plane.row_pitch(),
            edge,
        }
    }

    #[inline(always)]
    fn cast(&self, stack: &mut Vec<Beam>, sink: &mut impl Sink) {
        let row = self.row(0, 0);
        let blocker = self.find::<BLOCKER>(row, 1, row.end, 0).min(row.end + 1);
        self.report(row, 0, blocker.min(row.end), sink);
        self.spread(blocker.min(row.end), 0, sink);
        let low = if LEFT && self.is_hex() { ONE } else { 0 };
        for (down, rows) in [(1, self.grid.frame.height - 1 - self.eye.y), (-1, self.eye.y - self.sight.top)] {
            let reach = &self.reach[..self.reach.len().min(rows as usize + 1)];
            let (mut next, mut far, mut deep) = (Some(Beam { row: 1, low, high: 2 * i64::from(blocker) * ONE }), 0, 0);
            while let Some(beam) = next {
                let end = Side { reach, ..*self }.follow(beam, down, stack, sink);
                (next, far, deep) = (stack.pop(), far.max(end.x), deep.max(end.y));
            }
            self.spread(far, deep * down, sink);
        }
    }

    /// Follows a beam until nothing is left of it, and stacks the parts that split off. Returns how far it got.
    #[inline(always)]
    fn follow(&self, beam: Beam, down: i32, stack: &mut Vec<Beam>, sink: &mut impl Sink) -> Step {
        let (mut y, mut low, mut high, mut far) =
            (beam.row, Edge::new(beam.low, beam.row), Edge::new(beam.high, beam.row), 0);
        while (y as usize) < self.reach.len() {
            let row = self.row(y, down);
            let mut x = floor(low.x - low.overhang) + 1;
            let last = (ceil(high.x + high.overhang) - 1).min(row.end);
            if x > last {
                break;
            }
            let last_centre = floor(high.x).min(last);
            loop {
                let first = self.find::<BLOCKER>(row, x, last, down);
                if first > last {
                    self.report(row, ceil(low.x), last_centre, sink);
                    far = far.max(last_centre);
                    break;
                }
                // A blocker here or beyond takes all that is left of the beam.
                let closing = ceil(high.x - high.overhang);
                let end =
                    self.report_up_to_blocker(row, down, [ceil(low.x), last_centre], [first, closing.min(last)], sink);
                far = far.max(end);
                match (first > floor(low.x + low.overhang), end < closing) {
                    (false, false) => return Step { x: far, y },
                    (true, false) => {
                        high = Edge::new(shadow_start(first, y), y);
                        break;
                    }
                    (true, true) => stack.push(Beam { row: y + 1, low: low.slope, high: shadow_start(first, y) }),
                    (false, true) => {}
                }
                (x, low) = (end + 1, Edge::new(shadow_end(end, y), y));
            }
            (y, low.x, high.x) = (y + 1, low.x + low.slope, (high.x + high.slope).min(BEYOND));
        }
        Step { x: far, y: y - 1 }
    }

    /// Reports the lit centres before the blocker at `first`, and what shows of it and of the walls after it, which
    /// are dark past `last_lit`. Returns the last of those blockers.
    #[inline(always)]
    fn report_up_to_blocker<S: Sink>(
        &self,
        row: Row,
        down: i32,
        [first_centre, last_centre]: [i32; 2],
        [first, last_lit]: [i32; 2],
        sink: &mut S,
    ) -> i32 {
        if GENERAL && !self.is_at::<WALL>(row, first, down) {
            let hidden = self.is_at::<SEALED>(row, first, down);
            self.report(row, first_centre, last_centre.min(first - i32::from(hidden)), sink);
            return first;
        }
        let end = (self.find::<NOT_WALL>(row, first, last_lit, down) - 1).min(last_lit).max(first);
        if !S::TAKES_WALLS || last_centre + 1 < first {
            self.report(row, first_centre, last_centre.min(first - 1), sink);
        }
        if S::TAKES_WALLS {
            self.report(row, if last_centre + 1 < first { first } else { first_centre.min(first) }, end, sink);
        }
        end
    }

    /// Tells the sink that runs reach `x` in the rows up to `dy` from the observer's.
    #[inline(always)]
    fn spread(&self, x: i32, dy: i32, sink: &mut impl Sink) {
        // Rows of hexes slide towards the other side, but never farther than the range.
        let slide = if self.is_hex() { (dy.abs() + 1) / 2 } else { 0 };
        for x in [x.min(self.reach[0]), -slide] {
            let x = if LEFT { self.eye.x - x } else { self.eye.x + x };
            sink.spread(Pos { x: x.clamp(0, self.grid.frame.width - 1), y: self.eye.y + dy });
        }
    }

    #[inline(always)]
    fn is_hex(&self) -> bool {
        GENERAL && self.grid.tiling().is_hex()
    }

    #[inline(always)]
    fn row(&self, y: i32, down: i32) -> Row {
        let (frame, dy, reach) = (&self.grid.frame, y * down, self.reach[y as usize]);
        if !self.is_hex() {
            let (start, bit) =
                (Pos { x: self.eye.x, y: self.eye.y + dy }, self.eye_bit.wrapping_add_signed(dy as isize * self.pitch));
            return Row { start, bit, own: i32::from(LEFT), end: reach.min(self.edge) };
        }
        let start = frame.moved(self.eye, Step { x: if LEFT { (-dy).max(0) } else { -dy.max(0) }, y: dy });
        // The ragged edge of a hex map casts shadows, so the scan has to meet the wall beyond it.
        let past_edge = 2 + if LEFT { start.x } else { frame.width - 1 - start.x };
        Row {
            start,
            bit: self.grid.blocks.row_bit(start),
            own: if LEFT { y + 1 } else { 0 },
            end: reach.min(past_edge),
        }
    }

    /// The cells of one kind from `x` outwards: from the lowest bit up, or on the left from the highest bit down.
    #[inline(always)]
    fn cells<const KIND: u8>(&self, row: Row, x: i32, down: i32) -> u64 {
        let blocks = Self::outwards(self.blocks, row.bit, x);
        let (mut walls, mut sealed) = (blocks, 0);
        if GENERAL {
            walls &= if self.sight.shows_walls { Self::outwards(&self.grid.solid.rows, row.bit, x) } else { 0 };
        }
        if GENERAL && self.sight.sealed && down != 0 {
            let previous_row = row.bit.wrapping_add_signed(-(down as isize) * self.pitch);
            let on_axis = u64::from(x == 0) << if LEFT { 63 } else { 0 };
            sealed =
                Self::outwards(self.blocks, previous_row, x) & Self::outwards(self.blocks, row.bit, x - 1) & !on_axis;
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
            bits::load(rows, bit.wrapping_sub(56) / 8) << (!bit % 8)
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
        let mut distance = Self::distance(self.cells::<KIND>(row, x, down));
        if distance.min(last - x) >= WORD as i32 {
            (x, distance) = self.find_far::<KIND>(row, x, last, down);
        }
        x + distance
    }

    #[inline(always)]
    fn find_far<const KIND: u8>(&self, row: Row, mut x: i32, last: i32, down: i32) -> (i32, i32) {
        std::hint::cold_path();
        loop {
            x += WORD as i32;
            let distance = Self::distance(self.cells::<KIND>(row, x, down));
            if distance.min(last - x) < WORD as i32 {
                return (x, distance);
            }
        }
    }

    /// Passes on the cells `first..=last`, which may be none.
    #[inline(always)]
    fn report(&self, row: Row, first: i32, last: i32, sink: &mut impl Sink) {
        let first = if LEFT || GENERAL { first.max(row.own) } else { first }.min(last + 1);
        let Pos { x, y } = row.start;
        let (left, end) = if LEFT { (x - last, x - first + 1) } else { (x + first, x + last + 1) };
        if !GENERAL {
            return sink.run(Pos { x: left, y }, (end - left) as u32 as usize);
        }
        let (columns, frame) = (left.max(0)..end.min(self.grid.frame.width), &self.grid.frame);
        match self.sector {
            Some(sector) => {
                sector.cut(frame, self.eye, y, columns, |part| sink.run(Pos { x: part.start, y }, part.len()))
            }
            None if columns.is_empty() => {}
            None => sink.run(Pos { x: columns.start, y }, columns.len()),
        }
    }
}

// The kinds of cell that a scan looks for. A sealed cell is a blocker; a wall is one that shows when light touches it.
const BLOCKER: u8 = 0;
const WALL: u8 = 1;
const NOT_WALL: u8 = 2;
const SEALED: u8 = 3;
