use std::path::PathBuf;

use anyhow::Result;
use indicatif::{HumanBytes, HumanDuration};
use serde_json::json;

use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags, two};
use crate::cli::output::Output;
use crate::cli::tables::{Recipe, TABLE_FORMATS};
use crate::table::Bake;

/// Bake who sees whom into a visibility table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsight bake town.map --radius 32 -o town.gsv
  gridsight bake town.map --estimate
  gridsight bake town.map --shard 2/8 -o part2.gsv")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// The table, a .gsv file
    #[arg(short, long, value_name = "FILE", required_unless_present = "estimate")]
    output: Option<PathBuf>,
    /// Bake only part I, from 1, of N; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    #[arg(value_parser = |text: &str| two::<u32>(text, &['/']).ok_or("give a part and a count, as in 2/8"))]
    shard: Option<[u32; 2]>,
    /// Predict the size and time from a sample, and write nothing
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let output = Output::optional(&self.output, TABLE_FORMATS, &[self.map.input()])?;
        let (map, [number, count]) = (self.map.load()?, self.shard.unwrap_or([1, 1]));
        let bake = Bake::new(&map.grid, &self.sight.rules(&map)?)?.with_shard(number, count)?;
        let bake = bake.with_notes(serde_json::to_string(&Recipe::of(&self.map))?);
        let Some(output) = output.filter(|_| !self.estimate) else {
            let estimate = bake.estimate(&mut context.engine)?;
            let time = if estimate.time.as_secs() < 60 {
                format!("{:.1?}", estimate.time)
            } else {
                HumanDuration(estimate.time).to_string()
            };
            let text = format!(
                "About {} in {time} on {}.",
                HumanBytes(estimate.bytes),
                counted(context.engine.threads(), "thread")
            );
            return context.report(json!({ "bytes": estimate.bytes, "seconds": estimate.time.as_secs_f64() }), text);
        };
        let bytes = output.write_counted(|out| Ok(bake.write(&mut context.engine, out)?))?;
        let what = if count > 1 {
            format!("shard {number}/{count}")
        } else {
            counted(map.grid.standable_count(), "standable cell")
        };
        context.report(json!({ "bytes": bytes }), format!("Baked {what} into {}.", HumanBytes(bytes)))
    }
}
