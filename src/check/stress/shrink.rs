//! Cuts a failing map down to one that a person can read.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::checks::Stop;
use super::{Case, Failure};
use crate::check::crop;
use crate::{Bounds, Cell, Engine, Grid, Point};

const PATIENCE: Duration = Duration::from_secs(30);

/// Trims the map's sides and clears its cells for as long as the same check keeps failing.
pub(super) fn shrink(engine: &mut Engine, mut failure: Failure) -> Failure {
    let start = Instant::now();
    *engine = std::mem::take(engine).with_progress(move |_| {
        if start.elapsed() < PATIENCE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    // A check draws its observers from its seed, so a smaller map may need another to show the same fault.
    let mut try_on = |failure: &mut Failure, grid: Grid| {
        let mut case = Case { grid, ..failure.case };
        for _ in 0..4 {
            match failure.check.run(engine, &case) {
                Err(Stop::Wrong(why)) => {
                    (failure.case, failure.why) = (case, why);
                    return true;
                }
                Err(Stop::Refused(_)) => break,
                Ok(_) => case.seed = case.seed.wrapping_add(1),
            }
        }
        false
    };
    while start.elapsed() < PATIENCE {
        let grid = failure.case.grid.clone();
        let mut smaller = trimmed(grid.bounds()).map(|part| crop(&grid, part)).chain(cleared(&grid));
        if !smaller.by_ref().take_while(|_| start.elapsed() < PATIENCE).any(|grid| try_on(&mut failure, grid)) {
            break;
        }
    }
    failure
}

/// `map` with a strip cut off one side, widest first.
fn trimmed(map: Bounds) -> impl Iterator<Item = Bounds> {
    let widest = map.width.max(map.height) / 2;
    let cuts = std::iter::successors(Some(widest), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    cuts.flat_map(|cut| [(cut, 0), (0, cut)]).filter(move |&(x, y)| x < map.width && y < map.height).flat_map(
        move |(x, y)| {
            let near = Bounds { width: map.width - x, height: map.height - y, ..map };
            [near, Bounds { origin: Point::new(map.origin.x + x as i32, map.origin.y + y as i32), ..near }]
        },
    )
}

/// `grid` with one more cell made floor.
fn cleared(grid: &Grid) -> impl Iterator<Item = Grid> {
    grid.bounds().points().filter(|&at| grid.get(at) != Some(Cell::Floor)).map(|at| {
        let mut simpler = grid.clone();
        simpler.set(at, Cell::Floor).expect("the cell is on the map");
        simpler
    })
}
