//! Who might see differently once a cell has changed.
//!
//! That is not the cell's own field of view, since a ray can graze a cell whose centre is hidden. So flood outwards
//! from the cell through each wedge, and let each cell reached carry the slopes of the lines that could join the two.
//! The result holds every observer with a clear ray through any part of the cell, and a few more.
//!
//! If many cells change, a ray is the same up to the first that it meets. So either map will do, the old or the new.

use super::scan::Sink;
use crate::Grid;
use crate::grid::Pos;
use crate::rules::{Sight, Wedge};

/// A cell of a wedge's row that light gets through, and the slopes that it may have.
#[derive(Clone, Copy)]
struct Opening {
    column: i32,
    low: f64,
    high: f64,
}

/// Reports, perhaps more than once, every cell within `radius` whose sight `changed` can affect. Returns how many
/// reports it made.
pub(crate) fn cast(grid: &Grid, sight: &Sight, changed: Pos, radius: i32, sink: &mut impl Sink) -> usize {
    // A seam is sealed against rays that pass through the cell's neighbours.
    let sources = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Pos { x: changed.x + x, y: changed.y + y });
    let (mut row, mut next, mut reports) = (Vec::new(), Vec::<Opening>::new(), 0);
    for &source in sources.iter().take(if sight.sealed { 5 } else { 1 }).filter(|&&pos| grid.frame.contains(pos)) {
        sink.cell(source);
        for wedge in Wedge::all(grid.tiling()) {
            row.clear();
            row.push(Opening { column: 0, low: 0.0, high: 1.0 });
            for depth in 1..=radius {
                next.clear();
                for (before, column) in row.iter().flat_map(|open| [(open, open.column), (open, open.column + 1)]) {
                    // The line is within half a cell of the centres at both ends.
                    let slope = |column: i32| f64::from(column) / f64::from(depth);
                    let (low, high) = (before.low.max(slope(column - 1)), before.high.min(slope(column + 1)));
                    let pos = grid.frame.moved(source, wedge.step(depth, column));
                    match next.last_mut() {
                        _ if low > high || !grid.frame.contains(pos) => {}
                        Some(last) if last.column == column => {
                            (last.low, last.high) = (last.low.min(low), last.high.max(high))
                        }
                        _ => {
                            sink.cell(pos);
                            reports += 1;
                            next.extend((!grid.blocks.get(pos)).then_some(Opening { column, low, high }));
                        }
                    }
                }
                std::mem::swap(&mut row, &mut next);
                if row.is_empty() {
                    break;
                }
            }
        }
    }
    reports
}
