//! Times the main jobs in a way that can be compared between runs on a noisy machine.
//!
//! Each job takes turns with two fixed workloads, one of branches and one of vectors, and is recorded as a multiple of
//! each. A busy neighbour or another processor slows at least one of them as much as the job, so a job counts as slower
//! only by as much as it has lost against both.

mod jobs;
mod yardsticks;

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use self::jobs::Job;
use self::yardsticks::Yardsticks;
use crate::{Engine, Grid, Rules, table};

/// How long each job and its yardsticks take turns.
const SITTING: Duration = Duration::from_millis(250);
const FEWEST_TURNS: usize = 7;
/// A job that seems slower against either yardstick gets up to this many more sittings.
const RETRIES: usize = 6;
/// A run that is to be a baseline gives every job this many.
const BASELINE_SITTINGS: usize = 5;

/// What `--save` writes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Results {
    pub version: u32,
    pub isa: String,
    pub threads: usize,
    /// A checksum of the map and rules.
    pub setting: u32,
    pub jobs: Vec<Timing>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub name: String,
    /// For each observer, cell or pair.
    pub nanoseconds: f64,
    /// The job's time over each yardstick's.
    pub ratios: [f64; 2],
    /// A checksum of the job's result.
    pub answer: u32,
}

impl Results {
    pub const VERSION: u32 = 1;

    pub fn job(&self, name: &str) -> Option<&Timing> {
        self.jobs.iter().find(|job| job.name == name)
    }
}

impl Timing {
    /// How many per cent slower than `before` it is. Where the yardsticks disagree, the smaller change counts.
    pub fn change_from(&self, before: &Timing) -> f64 {
        let [a, b] = self.changes_from(before);
        0f64.clamp(a.min(b), a.max(b))
    }

    fn changes_from(&self, before: &Timing) -> [f64; 2] {
        [0, 1].map(|yardstick| 100.0 * (self.ratios[yardstick] / before.ratios[yardstick] - 1.0))
    }
}

pub(crate) fn setting(grid: &Grid, rules: &Rules) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(
        format!("{} {} {} {}", grid.bounds(), grid.tiling().name(), rules.shape.name(), rules.diagonals.name())
            .as_bytes(),
    );
    (0..grid.frame.height)
        .for_each(|y| [&grid.blocks, &grid.solid].into_iter().for_each(|plane| hasher.update(plane.row(y))));
    hasher.finalize()
}

/// Times every job. Given a baseline and a tolerance, those that are over it get more chances.
pub(crate) fn run(
    engine: &mut Engine,
    grid: &Grid,
    rules: &Rules,
    gate: Option<(&Results, f64)>,
    is_baseline: bool,
) -> table::Result<Results> {
    let (mut yardsticks, mut jobs) = (Yardsticks::new(engine.isa), jobs::all(engine, grid, rules)?);
    let (mut turns, mut used_scratch) = (vec![Vec::new(); jobs.len()], Vec::new());
    let answers = jobs.iter_mut().map(|job| (job.run)(engine, true)).collect::<table::Result<Vec<_>>>()?;
    let sittings = if is_baseline { BASELINE_SITTINGS } else { 1 };
    // Jobs take turns here too, so that one slow spell does not take all of a job's sittings.
    for sitting in 0..sittings + RETRIES {
        // Where memory happens to lie can slow a job by a third, so each sitting has its own heap and stack.
        used_scratch.push(std::mem::replace(&mut engine.scratch, vec![Default::default()]));
        for ((job, turns), &answer) in jobs.iter_mut().zip(&mut turns).zip(&answers) {
            let seems_slower = |(baseline, tolerance): (&Results, f64)| {
                let changes = baseline.job(job.name).map(|before| summary(job, turns, answer).changes_from(before));
                changes.into_iter().flatten().any(|change| change > tolerance)
            };
            if sitting < sittings || gate.is_some_and(seems_slower) {
                deeper(sitting, &mut || sit(engine, job, &mut yardsticks, turns))?;
            }
        }
    }
    let timings = jobs.iter().zip(&turns).zip(answers).map(|((job, turns), answer)| summary(job, turns, answer));
    let (isa, threads) = (engine.isa.name().into(), engine.threads());
    Ok(Results { version: Results::VERSION, isa, threads, setting: setting(grid, rules), jobs: timings.collect() })
}

/// The seconds of one run of a job, and of the yardsticks just before it.
type Turn = (f64, [f64; 2]);

/// Adds to `turns`, and keeps them in order from the fastest.
fn sit(engine: &mut Engine, job: &mut Job, yardsticks: &mut Yardsticks, turns: &mut Vec<Turn>) -> table::Result<()> {
    let (start, fewest) = (Instant::now(), turns.len() + FEWEST_TURNS);
    while turns.len() < fewest || start.elapsed() < SITTING {
        let (lengths, began) = (yardsticks.time(), Instant::now());
        (job.run)(engine, false)?;
        turns.push((began.elapsed().as_secs_f64(), lengths));
    }
    let slowness = |(took, [branches, vectors]): &Turn| took * (branches * vectors).sqrt();
    turns.sort_by(|a, b| slowness(a).total_cmp(&slowness(b)));
    Ok(())
}

/// Calls `work` from some way down the stack.
#[inline(never)]
fn deeper<T>(levels: usize, work: &mut dyn FnMut() -> T) -> T {
    let mut padding = [0u8; 1100];
    black_box(&mut padding);
    let result = if levels == 0 { work() } else { deeper(levels - 1, work) };
    black_box(&padding);
    result
}

/// Noise only ever adds time, so this goes by the fastest tenth of the turns.
fn summary(job: &Job, turns: &[Turn], answer: u32) -> Timing {
    let fastest = &turns[..FEWEST_TURNS.max(turns.len() / 10)];
    let median = |value: &dyn Fn(&Turn) -> f64| {
        let mut values: Vec<f64> = fastest.iter().map(value).collect();
        *values.select_nth_unstable_by(fastest.len() / 2, f64::total_cmp).1
    };
    let ratios = [0, 1].map(|yardstick| median(&|(took, lengths)| took / lengths[yardstick]));
    Timing {
        name: job.name.into(),
        nanoseconds: median(&|turn| turn.0) * 1e9 / job.units.max(1) as f64,
        ratios,
        answer,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_change_against_both_yardsticks_counts() {
        let timing = |ratios| Timing { name: String::new(), nanoseconds: 1.0, ratios, answer: 0 };
        let change = |ratios| timing(ratios).change_from(&timing([2.0, 4.0])).round();
        assert_eq!([change([2.6, 5.6]), change([2.6, 3.9]), change([1.0, 3.0])], [30.0, 0.0, -25.0]);
    }
}
