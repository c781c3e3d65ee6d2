//! How slopes split within one range. That is the same for every observer, so it is worked out once.

use crate::Tiling;
use crate::grid::Step;
use crate::rules::{Metric, Range, Wedge};

/// Vectors from one 8×8 block of a window to the next. One is spare, or all blocks would share a few cache sets.
pub(super) const BLOCK: usize = 65;

/// What one cell of a wedge does to the intervals of slope, which lie in order in one array.
///
/// Each row has more intervals than the last and starts earlier in the array, so that it can be written in place.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The first of the previous row's intervals that the cell covers, and how many it covers.
    pub read: u16,
    pub len: u16,
    /// Where they go for the next row.
    pub write: u16,
    /// The interval that holds the cell's centre, twice, or the two that meet there.
    pub centre: [u16; 2],
}

/// Where one cell of one wedge is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// In the window of the map.
    pub cell: u16,
    /// The two cells that seal it when both block. Where none can, both are the observer's, which is kept clear.
    pub seam: [u16; 2],
    /// In the view.
    pub seen: u16,
}

/// The steps that compute every view of one range.
pub(super) struct Program {
    pub range: Range,
    /// Cells along each side of a window or view.
    pub side: usize,
    /// 8×8 blocks along each side of a window.
    pub blocks: usize,
    /// The blocks that hold a cell in range.
    pub needed: Vec<bool>,
    pub intervals: usize,
    pub cuts: Vec<Cut>,
    /// For each pair of wedges, the places of each cut.
    pub places: Vec<Vec<[Place; 2]>>,
    /// For each cell of a view, the least radius that reaches it, or `None` beyond the range.
    pub rings: Vec<Option<u8>>,
}

impl Program {
    pub fn new(range: Range) -> Self {
        let tiling = if range.metric == Metric::Hex { Tiling::OddR } else { Tiling::Square };
        let wedges = Wedge::all(tiling);
        let cells: Vec<(i32, i32)> = (1..=range.radius)
            .flat_map(|depth| (0..=depth).map(move |column| (depth, column)))
            .filter(|&(depth, column)| range.contains(wedges[0].step(depth, column)))
            .collect();
        let (cuts, intervals) = cut_slopes(&cells);
        let side = 2 * range.radius as usize + 1;
        let blocks = side.div_ceil(8);
        let (needed, rings) = (vec![false; blocks * blocks], vec![None; side * side]);
        let mut program = Program { range, side, blocks, needed, intervals, cuts, places: Vec::new(), rings };
        program.rings[side * side / 2] = Some(0);
        for pair in wedges.as_chunks::<2>().0 {
            let places = cells.iter().map(|&cell| pair.map(|wedge| program.place(tiling, wedge, cell))).collect();
            program.places.push(places);
        }
        program
    }

    /// The vector of a window that holds the cell in column `x` of row `y`.
    #[inline(always)]
    pub fn cell(&self, x: usize, y: usize) -> usize {
        (x / 8 * self.blocks + y / 8) * BLOCK + y % 8 * 8 + x % 8
    }

    /// The bytes of one packed view.
    pub fn view_bytes(&self) -> usize {
        super::view_bytes(self.range.radius)
    }

    fn place(&mut self, tiling: Tiling, wedge: Wedge, (depth, column): (i32, i32)) -> Place {
        let radius = self.range.radius;
        let spot = |step: Step| ((radius + step.x + tiling.lean(step.y)) as usize, (radius + step.y) as usize);
        let step = wedge.step(depth, column);
        let (x, y) = spot(step);
        self.rings[y * self.side + x] = Some(self.range.ring(step) as u8);
        // On hexes, observers in shifted rows find the cell one column further on.
        for x in x..=(x + usize::from(tiling.is_hex())).min(self.side - 1) {
            let block = self.cell(x, y) / BLOCK;
            self.needed[block] = true;
        }
        let seam = [(depth - 1, column), (depth, column - 1)].map(|(depth_at, column_at)| {
            let can_seal = column > 0 && !tiling.is_hex();
            let (x, y) = spot(if can_seal { wedge.step(depth_at, column_at) } else { Step::default() });
            self.cell(x, y) as u16
        });
        Place { cell: self.cell(x, y) as u16, seam, seen: (y * self.side + x) as u16 }
    }
}

/// A slope as numerator and denominator.
type Slope = (i32, i32);

fn is_below(a: Slope, b: Slope) -> bool {
    a.0 * b.1 < b.0 * a.1
}

/// The cut for each `(depth, column)`, given in order, and the length of the array of intervals.
fn cut_slopes(cells: &[(i32, i32)]) -> (Vec<Cut>, usize) {
    // Positions count down from the top of `u16` as rows grow, and are moved to start at zero once all are known.
    let mut start = usize::from(u16::MAX) - 1;
    let mut ends: Vec<Slope> = vec![(1, 1)];
    let mut cuts = Vec::with_capacity(cells.len());
    for row in cells.chunk_by(|a, b| a.0 == b.0) {
        let (mut next_ends, mut first, row_start) = (Vec::new(), 0, cuts.len());
        for &(depth, column) in row {
            let end = if column == depth { (1, 1) } else { (2 * column + 1, 2 * depth) };
            let holding = |slope: Slope| ends.partition_point(|&end| is_below(end, slope));
            let (last, centre) = (holding(end), holding((column, depth)));
            let on_edge = column < depth && !is_below((column, depth), ends[centre]);
            cuts.push(Cut {
                read: (start + first) as u16,
                len: (last + 1 - first) as u16,
                write: next_ends.len() as u16,
                centre: [centre, centre + usize::from(on_edge)].map(|interval| (start + interval) as u16),
            });
            next_ends.extend(&ends[first..last]);
            next_ends.push(end);
            first = last + usize::from(!is_below(end, ends[last]));
        }
        // An interval that a cell's edge splits is read twice, so the row grows by that many.
        start -= next_ends.len() - first;
        cuts[row_start..].iter_mut().for_each(|cut| cut.write += start as u16);
        ends = next_ends;
    }
    for cut in &mut cuts {
        let [first, second] = &mut cut.centre;
        [&mut cut.read, &mut cut.write, first, second].into_iter().for_each(|position| *position -= start as u16);
    }
    (cuts, usize::from(u16::MAX) - start)
}
