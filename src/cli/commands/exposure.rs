use std::path::PathBuf;

use anyhow::Result;
use ndarray::Array2;
use serde_json::json;

use crate::Grid;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags};
use crate::cli::observers::Observers;
use crate::cli::output::Output;
use crate::cli::tables::Subject;
use crate::render::Picture;

/// Count how many observers see each standable cell. MAP may be a table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsight exposure town.map --radius 32 -o exposure.png
  gridsight exposure town.map --observers snipers.csv -o danger.npy")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// A CSV file, or map:NAME for a Tiled or LDtk map's own objects, with x,y and optionally radius, facing and arc [default: every standable cell]
    #[arg(long, value_name = "FILE")]
    observers: Option<PathBuf>,
    /// .npy, .csv or .png [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let inputs = [self.map.input(), self.observers.as_deref()];
        let output = Output::optional(&self.output, &["npy", "csv", "png"], &inputs)?;
        let subject = Subject::load(&self.map)?;
        let rules = subject.round_rules(&self.map, &self.sight)?;
        let (grid, engine) = (subject.grid(), &mut context.engine);
        if self.observers.is_none() {
            let counts = engine.exposure(grid, &rules.with_cone(self.sight.cone(None, None)?))?;
            return deliver(context, grid, &counts, grid.standable_count(), output);
        }
        let observers = Observers::read(&[], self.observers.as_deref(), &self.map, grid, &self.sight)?;
        let rules = observers.rules(rules);
        let counts = match &observers.detailed {
            Some(detailed) => engine.exposure_from(grid, &rules, detailed)?,
            None => engine.exposure_from(grid, &rules, &observers.points)?,
        };
        deliver(context, grid, &counts, observers.len(), output)
    }
}

fn deliver(
    context: &Context,
    grid: &Grid,
    counts: &Array2<u32>,
    observers: usize,
    output: Option<Output>,
) -> Result<()> {
    let (total, most) = counts.fold((0u64, 0), |(total, most), &count| (total + u64::from(count), count.max(most)));
    let mean = total as f64 / grid.standable_count().max(1) as f64;
    let mut facts = json!({ "observers": observers, "total": total, "mean": mean, "max": most });
    let picture = || Ok(Picture::heat(grid, counts.view(), "observers that see the cell")?);
    context.deliver(output, counts, picture, (&mut facts, "counts"))?;
    let text = format!(
        "Of {}, {mean:.1} see a standable cell on average, and at most {most}.",
        counted(observers, "observer")
    );
    context.report(facts, text)
}
