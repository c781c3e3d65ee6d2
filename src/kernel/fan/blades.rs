//! Which slivers of a quadrant each cell covers. That is the same for every observer, so it is worked out once.

use crate::grid::Step;
use crate::kernel::shadow::{shadow_end, shadow_start, slope};
use crate::rules::Range;

/// The slivers of a blade that one cell covers, and the one or two of them at its centre.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub covers: u64,
    pub centre: u64,
}

/// The cells of one row that a blade meets.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub y: u8,
    pub x: u8,
    pub len: u8,
}

/// 64 neighbouring slivers, and all that they meet, nearest first.
#[derive(Clone, Default)]
pub(super) struct Blade {
    pub stretches: Vec<Stretch>,
    pub cuts: Vec<Cut>,
}

/// The blades of a quadrant of `range`.
pub(super) fn compile(range: Range) -> Vec<Blade> {
    let square = (0..=range.radius).flat_map(|y| (0..=range.radius).map(move |x| Step { x, y }));
    let cells: Vec<_> = square.skip(1).filter(|&cell| range.contains(cell)).map(|cell| (cell, slopes(cell))).collect();
    let mut edges: Vec<i64> = cells.iter().flat_map(|&(_, [start, _, end])| [start, end]).collect();
    edges.sort_unstable();
    edges.dedup();
    let mut blades = vec![Blade::default(); edges.len().saturating_sub(1).div_ceil(64)];
    // Sliver `i` lies between edges `i` and `i + 1`.
    let below = |slope: i64| edges.partition_point(|&edge| edge < slope);
    let up_to = |slope: i64| edges.partition_point(|&edge| edge <= slope);
    for (cell, [start, centre, end]) in cells {
        let covers = below(start)..below(end);
        let centre = below(centre).saturating_sub(1)..up_to(centre).min(covers.end);
        for (number, blade) in blades[..covers.end.div_ceil(64)].iter_mut().enumerate().skip(covers.start / 64) {
            let before = |sliver: usize| ((1u128 << sliver.saturating_sub(64 * number).min(64)) - 1) as u64;
            let [covers, centre] = [&covers, &centre].map(|slivers| before(slivers.end) & !before(slivers.start));
            blade.push(cell, Cut { covers, centre });
        }
    }
    blades
}

/// Where a cell's shadow starts, its centre, and where its shadow ends, within the quadrant.
fn slopes(Step { x, y }: Step) -> [i64; 3] {
    let start = if x == 0 { 0 } else { shadow_start(x, y) };
    if y == 0 { [start, i64::MAX, i64::MAX] } else { [start, slope(x, y), shadow_end(x, y)] }
}

impl Blade {
    fn push(&mut self, cell: Step, cut: Cut) {
        match self.stretches.last_mut() {
            Some(stretch) if i32::from(stretch.y) == cell.y => stretch.len += 1,
            _ => self.stretches.push(Stretch { y: cell.y as u8, x: cell.x as u8, len: 1 }),
        }
        self.cuts.push(cut);
    }
}
