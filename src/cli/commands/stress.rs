use std::fmt::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use indicatif::{HumanBytes, HumanCount};
use serde_json::{Value, json};

use crate::check::stress::{Check, Failure, Plan, Report};
use crate::cli::Verdict;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags, named, size};
use crate::cli::output::Output;
use crate::maps::{self, Format};

/// Check symmetry, kernels, tables and updates against each other, under random rules. Exits with 1 on a fault
#[derive(clap::Args)]
#[command(
    mut_arg("path", MapFlags::optional("A map [default: generated ones of every kind]")),
    after_help = "\
A rule that is given stays fixed, and the others change from round to round.

Examples:
  gridsight stress --seconds 60
  gridsight stress town.map --radius 32"
)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// The size of generated maps
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "256x192", conflicts_with = "path")]
    size: [usize; 2],
    /// The same seed gives the same rounds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to go on; 0 is one whole round
    #[arg(long, value_name = "S", default_value = "10", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| text.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok()).ok_or("give 0 or more seconds"))]
    seconds: Duration,
    /// Run only this check; repeatable
    #[arg(long, value_name = "CHECK", value_parser = named(Check::ALL.map(|check| (check.name(), check))))]
    only: Vec<Check>,
    /// Where a failing map is saved, as .txt [default: a new stress-failure-N.txt]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<Verdict> {
        Output::optional(&self.output, &["txt"], &[self.map.input()])?;
        if self.sight.facing.or(self.sight.arc).is_some() {
            bail!("stress draws its own cones: leave out --facing and --arc");
        }
        let map = self.map.load_if_given()?;
        let plan = Plan {
            grid: map.as_ref().map(|map| &map.grid),
            size: self.size,
            tiling: self.map.hex,
            radius: self.sight.radius,
            shape: self.sight.shape,
            diagonals: self.sight.diagonals,
            algorithm: self.sight.algorithm.unwrap_or_default(),
            checks: if self.only.is_empty() { &Check::ALL } else { &self.only },
            seed: self.seed,
            time: self.seconds,
            threads: context.engine.threads(),
            memory_limit: context.engine.memory_limit(),
        };
        let start = Instant::now();
        let report =
            plan.run(|| context.show_progress(start.elapsed().as_millis() as u64, self.seconds.as_millis() as u64))?;
        if report.cells == 0 && report.failure.is_none() && !self.seconds.is_zero() && report.rounds == 1 {
            bail!("no check finished in time: give more --seconds, or 0 for one whole round");
        }
        let (mut facts, mut text) = summary(&report, start.elapsed());
        if let Some(failure) = &report.failure {
            let (command, grid) = (self.save(failure)?, &failure.case.grid);
            facts["failure"] = json!({ "check": failure.check.name(), "why": failure.why, "command": command });
            write!(text, "\nThe {} check FAILED: {}.\n", failure.check.name(), failure.why)?;
            if grid.width() <= 80 && grid.height() <= 40 {
                write!(text, "{grid}")?;
            }
            write!(text, "To repeat it: {command}")?;
        }
        context.report(facts, text)?;
        Ok(if report.failure.is_some() { Verdict::Fault } else { Verdict::Done })
    }

    /// Saves the map, and returns the command that fails on it.
    fn save(&self, Failure { check, case, .. }: &Failure) -> Result<String> {
        let unused =
            (1..).map(|number| PathBuf::from(format!("stress-failure-{number}.txt"))).find(|path| !path.exists());
        let path = self.output.clone().or(unused).unwrap_or_default();
        Output::open(&path, &["txt"], &[])?.write(|out| Ok(maps::write(&case.grid, Format::Text, out)?))?;
        let (rules, tiling) = (&case.rules, case.grid.tiling());
        Ok(format!(
            "gridsight stress {} --only {} --seconds 0 --seed {} --radius {} --shape {} --diagonals {} --algorithm {}{}",
            shlex::try_quote(&path.to_string_lossy())?,
            check.name(),
            case.seed,
            rules.radius.unwrap_or(u32::MAX),
            rules.shape.name(),
            rules.diagonals.name(),
            rules.algorithm.name(),
            if tiling.is_hex() { format!(" --hex {}", tiling.name()) } else { String::new() },
        ))
    }
}

fn summary(report: &Report, took: Duration) -> (Value, String) {
    let (seconds, peak) = (took.as_secs_f64(), peak_memory());
    let costliest =
        report.costliest.iter().map(|one| json!({ "map": one.map, "at": [one.at.x, one.at.y], "runs": one.runs }));
    let facts = json!({
        "rounds": report.rounds,
        "cells": report.cells,
        "pairs": report.pairs,
        "seconds": seconds,
        "pairs_per_second": report.pairs as f64 / seconds,
        "peak_memory": peak,
        "costliest": costliest.collect::<Value>(),
        "failure": null,
    });
    let mut text = format!(
        "Checked {} and {} in {} and {seconds:.1} s: {} pairs a second.",
        counted(report.cells, "cell"),
        counted(report.pairs, "pair"),
        counted(report.rounds, "round"),
        HumanCount((report.pairs as f64 / seconds) as u64),
    );
    text.extend(peak.map(|bytes| format!("\nPeak memory: {}.", HumanBytes(bytes))));
    text.extend(report.costliest.first().map(|_| "\nThe costliest observers sampled, at unlimited range:"));
    text.extend(
        report.costliest.iter().map(|one| format!("\n  {} on {}: {}", one.at, one.map, counted(one.runs, "run"))),
    );
    (facts, text)
}

/// Only Linux says.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
