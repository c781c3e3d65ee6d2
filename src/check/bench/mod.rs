//! Times the main jobs in a way that can be compared between runs on a noisy machine.
//!
//! Each job takes turns with two fixed workloads, one of branches and one of vectors, and is recorded as a multiple of
//! each. A busy neighbour or another processor slows at least one of them as much as the job, so a job counts as slower
//! only by as much as it has lost against both.

mod jobs;
mod yardsticks;

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use self::jobs::Job;
use self::yardsticks::Yardsticks;
use crate::{Engine, Grid, Rules, table};

/// How long each job and its yardsticks take turns.
const SITTING: Duration = Duration::from_millis(250);
/// A job that seems slower is timed again up to this many times, and its best counts.
const RETRIES: usize = 6;
/// A run that is to be a baseline takes the middle one of this many sittings.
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
        let [a, b] = [0, 1].map(|yardstick| 100.0 * (self.ratios[yardstick] / before.ratios[yardstick] - 1.0));
        0f64.clamp(a.min(b), a.max(b))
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
    let mut sittings = vec![Vec::new(); jobs.len()];
    // Jobs take turns here too, so that one slow spell does not take all of a job's sittings.
    for _ in 0..if is_baseline { BASELINE_SITTINGS } else { 1 } {
        for (job, sittings) in jobs.iter_mut().zip(&mut sittings) {
            sittings.push(sit(engine, job, &mut yardsticks)?);
        }
    }
    let middle = |mut sittings: Vec<Timing>| {
        sittings.sort_by(|a, b| (a.ratios[0] * a.ratios[1]).total_cmp(&(b.ratios[0] * b.ratios[1])));
        sittings.swap_remove(sittings.len() / 2)
    };
    let mut timings: Vec<Timing> = sittings.into_iter().map(middle).collect();
    for (baseline, tolerance) in gate.into_iter().cycle().take(RETRIES) {
        for (job, timing) in jobs.iter_mut().zip(&mut timings) {
            if let Some(before) = baseline.job(job.name).filter(|before| timing.change_from(before) > tolerance) {
                let again = sit(engine, job, &mut yardsticks)?;
                if again.change_from(before) < timing.change_from(before) {
                    *timing = again;
                }
            }
        }
    }
    let (isa, threads) = (engine.isa.name().into(), engine.threads());
    Ok(Results { version: Results::VERSION, isa, threads, setting: setting(grid, rules), jobs: timings })
}

fn sit(engine: &mut Engine, job: &mut Job, yardsticks: &mut Yardsticks) -> table::Result<Timing> {
    let (answer, start, mut turns) = ((job.run)(engine, true)?, Instant::now(), Vec::new());
    while turns.len() < 5 || start.elapsed() < SITTING {
        let (lengths, began) = (yardsticks.time(), Instant::now());
        (job.run)(engine, false)?;
        turns.push((began.elapsed().as_secs_f64(), lengths));
    }
    let median = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    let ratios =
        [0, 1].map(|yardstick| median(turns.iter().map(|(took, lengths)| took / lengths[yardstick]).collect()));
    let nanoseconds = median(turns.iter().map(|turn| turn.0).collect()) * 1e9 / job.units.max(1) as f64;
    Ok(Timing { name: job.name.into(), nanoseconds, ratios, answer })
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
