//! Runs criterion, keeps each benchmark's best time, and compares them.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

/// One line of the table: how many times faster `ours` is than the fastest job whose name starts with `rivals`.
#[derive(Clone)]
pub struct Row {
    pub title: String,
    pub ours: String,
    pub rivals: String,
    /// The least that the ratio may be. 0 is a row that is only shown.
    pub floor: f64,
    /// Whether the floor is halved on a machine without AVX-512.
    pub needs_wide_vectors: bool,
    /// For a row that is known to miss its floor, the ratio that it does reach, which the gate then goes by.
    pub reached: Option<f64>,
}

impl Row {
    pub fn new(title: impl Into<String>, ours: impl Into<String>, rivals: impl Into<String>, floor: f64) -> Self {
        Row {
            title: title.into(),
            ours: ours.into(),
            rivals: rivals.into(),
            floor,
            needs_wide_vectors: false,
            reached: None,
        }
    }

    pub fn wide(self) -> Self {
        Row { needs_wide_vectors: true, ..self }
    }

    pub fn reaching(self, ratio: f64) -> Self {
        Row { reached: Some(ratio), ..self }
    }
}

pub struct Suite {
    criterion: Criterion,
    /// Nanoseconds for each unit, by map and job. A shared machine only ever adds time, so the least is kept.
    best: BTreeMap<String, BTreeMap<String, f64>>,
}

impl Suite {
    pub fn new() -> Self {
        let brief =
            Criterion::default().warm_up_time(Duration::from_millis(10)).measurement_time(Duration::from_millis(80));
        Suite { criterion: brief.sample_size(10).nresamples(1001).configure_from_args(), best: BTreeMap::new() }
    }

    /// Times `run`, which handles `units` observers or queries.
    pub fn time<T>(&mut self, job: &str, map: &str, units: usize, mut run: impl FnMut() -> T) {
        let mut group = self.criterion.benchmark_group(job);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(units as u64));
        group.bench_function(map, |bencher| {
            bencher.iter_custom(|rounds| {
                let start = Instant::now();
                (0..rounds).for_each(|_| drop(black_box(run())));
                let took = start.elapsed();
                let best = self.best.entry(map.into()).or_default().entry(job.into()).or_insert(f64::MAX);
                *best = best.min(took.as_nanos() as f64 / (rounds as f64 * units as f64));
                took
            });
        });
    }

    /// The least time on a map of the job with this name, or of those named `name/…`.
    pub fn fastest(&self, map: &str, name: &str) -> Option<f64> {
        let is_named = |job: &str| job.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.best.get(map)?.iter().filter(|(job, _)| is_named(job)).map(|(_, &time)| time).reduce(f64::min)
    }

    pub fn report(&self, rows: &[Row]) -> ExitCode {
        let gate: f64 =
            std::env::var("GRIDSIGHT_GATE").map_or(0.0, |share| share.parse().expect("the gate is a number"));
        let (isa, mut short) = (crate::sites::isa().name(), Vec::new());
        println!("\nGeometric means over the maps, on {isa}.\n");
        println!("| Job | ns, ours | ns, rival | Ratio | Worst map | Floor |\n|---|--:|--:|--:|--:|--:|");
        for row in rows {
            let contest = |map: &String| self.fastest(map, &row.ours).zip(self.fastest(map, &row.rivals));
            let (ours, rivals): (Vec<f64>, Vec<f64>) = self.best.keys().filter_map(contest).unzip();
            let Some(worst) = ours.iter().zip(&rivals).map(|(ours, rival)| rival / ours).reduce(f64::min) else {
                continue;
            };
            let (ours, rival) = (geometric_mean(&ours), geometric_mean(&rivals));
            let floor = if row.needs_wide_vectors && isa != "avx512" { row.floor / 2.0 } else { row.floor };
            let shown = if floor > 0.0 { format!("{floor}×") } else { String::new() };
            println!("| {} | {ours:.1} | {rival:.1} | {:.2}× | {worst:.2}× | {shown} |", row.title, rival / ours);
            if rival / ours < row.reached.unwrap_or(floor) * gate {
                short.push(row.title.as_str());
            }
        }
        if short.is_empty() {
            return ExitCode::SUCCESS;
        }
        eprintln!("\nUnder {gate} of the floor: {}", short.join("; "));
        ExitCode::FAILURE
    }
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
