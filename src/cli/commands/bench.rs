use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use serde_json::json;

use crate::check::bench::{self, Results, Timing};
use crate::cli::Verdict;
use crate::cli::context::Context;
use crate::cli::flags::MapFlags;
use crate::cli::output::Output;
use crate::maps::{self, Kind};
use crate::{Diagonals, Engine, Isa, Rules};

/// Time the main jobs, on one thread unless --threads says more. Exits with 1 if they are slower than a baseline, or
/// answer differently
#[derive(clap::Args)]
#[command(
    mut_arg("path", MapFlags::optional("A map [default: a generated city]")),
    after_help = "\
Examples:
  gridsight bench town.map --save speed.json
  gridsight bench town.map --baseline speed.json --markdown"
)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// Keep the results in this .json file, as a baseline
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Compare with saved results
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How many per cent slower a job may be
    #[arg(long, value_name = "PCT", default_value_t = 15.0, requires = "baseline")]
    #[arg(value_parser = |text: &str| text.trim_end_matches('%').parse::<f64>().ok().filter(|&pct| pct >= 0.0).ok_or("give 0 or more per cent"))]
    tolerance: f64,
    /// Print a Markdown table, for a CI summary
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<Verdict> {
        let output = Output::optional(&self.save, &["json"], &[self.map.input()])?;
        let (grid, diagonals) = match self.map.load_if_given()? {
            Some(map) => (map.grid, if map.format.seals_diagonals() { Diagonals::Sealed } else { Diagonals::Open }),
            None => (
                maps::generate(Kind::City, 512, 512, 1)?.with_tiling(self.map.hex.unwrap_or_default()),
                Diagonals::Open,
            ),
        };
        let rules = Rules::unlimited().with_diagonals(diagonals);
        let mut engine =
            Engine::new().with_threads(context.threads.unwrap_or(1))?.with_memory_limit(context.engine.memory_limit());
        let read = |path: &PathBuf| {
            read_baseline(path, bench::setting(&grid, &rules), &engine).with_context(|| path.display().to_string())
        };
        let baseline = self.baseline.as_ref().map(read).transpose()?;
        engine = engine.with_isa(baseline.as_ref().map_or(Isa::best(), |baseline| baseline.1));
        let baseline = baseline.as_ref().map(|baseline| &baseline.0);

        let results =
            bench::run(&mut engine, &grid, &rules, baseline.map(|before| (before, self.tolerance)), output.is_some())?;
        let verdicts: Vec<_> = results.jobs.iter().map(|job| self.judge(job, baseline)).collect();
        let passed = verdicts.iter().all(|(_, verdict)| matches!(*verdict, "" | "ok" | "new"));
        // A run that failed must not become the baseline that it failed against.
        let replaces_baseline = self.baseline.as_ref().is_some_and(|path| {
            path.canonicalize().ok() == self.save.as_ref().and_then(|path| path.canonicalize().ok())
        });
        if let Some(output) = output.filter(|_| passed || !replaces_baseline) {
            output.write(|out| Ok(serde_json::to_writer_pretty(out, &results)?))?;
        }
        let mut facts = json!(results);
        for (index, (change, verdict)) in verdicts.iter().enumerate().filter(|_| baseline.is_some()) {
            (facts["jobs"][index]["change"], facts["jobs"][index]["verdict"]) = (json!(change), json!(verdict));
        }
        facts["passed"] = passed.into();
        context.report(facts, self.table(&results, &verdicts))?;
        Ok(if passed { Verdict::Done } else { Verdict::Fault })
    }

    /// The change in per cent, and a word on it.
    fn judge(&self, job: &Timing, baseline: Option<&Results>) -> (Option<f64>, &'static str) {
        let Some(baseline) = baseline else { return (None, "") };
        let Some(before) = baseline.job(&job.name) else { return (None, "new") };
        let change = job.change_from(before);
        let slowness = if change > self.tolerance { "SLOWER" } else { "ok" };
        (Some(change), if job.answer == before.answer { slowness } else { "ANSWER CHANGED" })
    }

    fn table(&self, results: &Results, verdicts: &[(Option<f64>, &str)]) -> String {
        let line = |[name, time, change, verdict]: [&str; 4]| match (self.markdown, self.baseline.is_some()) {
            (true, true) => format!("| {name} | {time} | {change} | {verdict} |\n"),
            (true, false) => format!("| {name} | {time} |\n"),
            (false, true) => format!("{name:<22}{time:>10}{change:>9}  {verdict}\n"),
            (false, false) => format!("{name:<22}{time:>10}\n"),
        };
        let mut text = line(["Job", "ns each", "Change", "Verdict"]);
        text.extend(self.markdown.then(|| line(["---", "--:", "--:", "---"])));
        for (job, (change, verdict)) in results.jobs.iter().zip(verdicts) {
            let change = change.map_or(String::new(), |change| format!("{change:+.0}%"));
            text += &line([&job.name, &format!("{:.1}", job.nanoseconds), &change, verdict]);
        }
        format!("{text}\nThreads: {}. Instructions: {}.", results.threads, results.isa)
    }
}

/// A baseline that this run can be compared with, and the instructions that it used.
fn read_baseline(path: &Path, setting: u32, engine: &Engine) -> Result<(Results, Isa)> {
    let bytes = std::fs::read(path)?;
    let baseline: Results =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).context("this is not what bench --save writes")?;
    let is_sound = |job: &Timing| job.ratios.iter().all(|&ratio| ratio > 0.0);
    if baseline.version != Results::VERSION || baseline.jobs.is_empty() || !baseline.jobs.iter().all(is_sound) {
        bail!("it is from another version of bench, or has been edited: save a new baseline");
    }
    if baseline.setting != setting {
        bail!("it is for another map: save a new baseline");
    }
    if baseline.threads != engine.threads() {
        bail!("it was timed with --threads {}: give the same", baseline.threads);
    }
    let isa = Isa::available().find(|isa| isa.name() == baseline.isa);
    let isa = isa.with_context(|| {
        format!("it was timed with {:?}, which this machine lacks: save a baseline here", baseline.isa)
    })?;
    Ok((baseline, isa))
}
