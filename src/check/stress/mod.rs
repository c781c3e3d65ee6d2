//! Rounds of random rules and observers, in which every way of getting an answer has to agree.

mod checks;
mod shrink;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub(crate) use self::checks::Check;
use self::checks::{Stop, Tally};
use crate::grid::Pos;
use crate::kernel::scan::Sink;
use crate::maps::{self, Dice, Kind};
use crate::rules::Sight;
use crate::{Algorithm, Cell, Diagonals, Engine, Grid, Point, Result, Rules, Shape, Tiling};

/// What to run. Rules that are left open are drawn afresh for each round.
pub(crate) struct Plan<'a> {
    /// `None` is a generated map of each kind in turn.
    pub grid: Option<&'a Grid>,
    pub size: [usize; 2],
    pub tiling: Option<Tiling>,
    pub radius: Option<u32>,
    pub shape: Option<Shape>,
    pub diagonals: Option<Diagonals>,
    pub algorithm: Algorithm,
    pub checks: &'a [Check],
    pub seed: u64,
    /// With none, exactly one round runs, to its end.
    pub time: Duration,
    pub threads: usize,
    pub memory_limit: u64,
}

/// All that one check depends on.
#[derive(Clone)]
pub(crate) struct Case {
    pub grid: Grid,
    pub rules: Rules,
    pub seed: u64,
}

pub(crate) struct Failure {
    pub check: Check,
    pub case: Case,
    pub why: String,
}

/// An observer that gave the scan much to do.
pub(crate) struct Costly {
    pub map: String,
    pub at: Point,
    /// The runs of cells in its unlimited view, which the scan's time follows.
    pub runs: usize,
}

#[derive(Default)]
pub(crate) struct Report {
    pub rounds: u64,
    pub cells: u64,
    pub pairs: u64,
    pub costliest: Vec<Costly>,
    pub failure: Option<Failure>,
}

impl Plan<'_> {
    /// Runs until the time is up or a check fails. Calls `tick` after each check.
    pub fn run(&self, tick: impl Fn()) -> Result<Report> {
        let (start, time, mut report) = (Instant::now(), self.time, Report::default());
        let is_late = move || !time.is_zero() && start.elapsed() > time;
        let mut engine = self
            .engine()?
            .with_progress(move |_| if is_late() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
        while report.rounds == 0 || start.elapsed() < time {
            let (map, case) = self.case(report.rounds)?;
            report.rounds += 1;
            for &check in self.checks {
                match check.run(&mut engine, &case) {
                    Ok(Tally { cells, pairs }) => {
                        (report.cells, report.pairs) = (report.cells + cells, report.pairs + pairs)
                    }
                    Err(Stop::Refused(crate::Error::Cancelled)) => return Ok(report),
                    Err(Stop::Refused(error)) => return Err(error),
                    Err(Stop::Wrong(why)) => {
                        report.failure = Some(shrink::shrink(&mut self.engine()?, Failure { check, case, why }));
                        return Ok(report);
                    }
                }
                tick();
            }
            report.costliest.extend(costliest(&mut engine, &case, &map)?);
            report.costliest.sort_by_key(|costly| (std::cmp::Reverse(costly.runs), costly.at));
            report.costliest.dedup_by(|a, b| (a.at, &a.map) == (b.at, &b.map));
            report.costliest.truncate(5);
        }
        Ok(report)
    }

    fn engine(&self) -> Result<Engine> {
        Ok(Engine::new().with_threads(self.threads)?.with_memory_limit(self.memory_limit))
    }

    /// One round's case, and how to get its map.
    fn case(&self, round: u64) -> Result<(String, Case)> {
        let seed = self.seed.wrapping_add(round);
        let (dice, is_ray_fit) = (&mut Dice::new(seed), self.algorithm == Algorithm::RayFit);
        let (name, grid) = match self.grid {
            Some(grid) => ("the map".into(), grid.clone()),
            None => {
                let (kind, [width, height]) = (Kind::ALL[(seed % Kind::ALL.len() as u64) as usize], self.size);
                let mut grid = maps::generate(kind, width, height, seed)?;
                for _ in 0..if dice.one_in(3) { width * height / 50 } else { 0 } {
                    grid.set(checks::any_point(dice, &grid), checks::pick(dice, &[Cell::Bush, Cell::Window]))?;
                }
                let is_square =
                    is_ray_fit || matches!(self.shape, Some(Shape::Square | Shape::Diamond)) || !dice.one_in(4);
                let tiling = self.tiling.unwrap_or(if is_square {
                    Tiling::Square
                } else {
                    checks::pick(dice, &Tiling::ALL[1..])
                });
                (format!("{} with seed {seed}", kind.name()), grid.with_tiling(tiling))
            }
        };
        // Short ranges come first and most often, so that even a huge map gets through some rounds.
        let ranges = [16, 3, 32, 8, u32::MAX, 1 + dice.below(24) as u32, 48, 1 + dice.below(100) as u32];
        let shapes = if grid.tiling().is_hex() {
            &[Shape::Circle][..]
        } else {
            &[Shape::Circle, Shape::Circle, Shape::Square, Shape::Diamond]
        };
        let diagonals = if !is_ray_fit && dice.one_in(3) { Diagonals::Sealed } else { Diagonals::Open };
        let rules = Rules::within(self.radius.unwrap_or(ranges[(round % 8 + round / 40) as usize % 8]))
            .with_shape(self.shape.unwrap_or(checks::pick(dice, shapes)))
            .with_diagonals(self.diagonals.unwrap_or(diagonals))
            .with_algorithm(self.algorithm);
        Ok((name, Case { grid, rules, seed }))
    }
}

struct Runs(usize);

impl Sink for Runs {
    fn run(&mut self, _: Pos, len: usize) {
        self.0 += usize::from(len > 0);
    }
}

fn costliest(engine: &mut Engine, case: &Case, map: &str) -> Result<Option<Costly>> {
    let (grid, dice) = (&case.grid, &mut Dice::new(case.seed));
    let (sight, mut most) = (Sight::for_views(grid.frame, &Rules::unlimited())?, None::<Costly>);
    for at in (0..64).map(|_| checks::any_point(dice, grid)).filter(|&at| grid.get(at).is_some_and(Cell::is_standable))
    {
        let mut runs = Runs(0);
        engine.scratch[0].solo.cast(engine.isa, grid, &sight, &sight.eye(at.into())?, &mut runs);
        if most.as_ref().is_none_or(|most| runs.0 > most.runs) {
            most = Some(Costly { map: map.into(), at, runs: runs.0 });
        }
    }
    Ok(most)
}
