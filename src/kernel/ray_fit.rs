//! The classic ray per cell, kept for comparison.

use super::scan::Sink;
use crate::Grid;
use crate::grid::{Pos, Step};
use crate::rules::{Eye, Sight};

/// Reports every cell that the eye sees.
pub(crate) fn cast(grid: &Grid, sight: &Sight, eye: &Eye, sink: &mut impl Sink) {
    let (Pos { x, y }, radius, sector) = (eye.pos, eye.radius, sight.sector(eye));
    for row in (y - radius).max(0)..=(y + radius).min(grid.frame.height - 1) {
        for column in (x - radius).max(0)..=(x + radius).min(grid.frame.width - 1) {
            let step = Step { x: column - x, y: row - y };
            if sight.reaches(eye, sector.as_ref(), step) && is_clear(grid, eye.pos, step) {
                sink.cell(Pos { x: column, y: row });
            }
        }
    }
}

/// Wherever the ray crosses a whole x or y between its ends, the other coordinate is rounded towards the observer.
fn is_clear(grid: &Grid, from: Pos, step: Step) -> bool {
    let (wide, high) = (step.x.abs(), step.y.abs());
    let clear = |x, y| !grid.blocks.get(Pos { x: from.x + x * step.x.signum(), y: from.y + y * step.y.signum() });
    (1..wide.max(high)).all(|k| (k >= wide || clear(k, k * high / wide)) && (k >= high || clear(k * wide / high, k)))
}
