use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::cli::Verdict;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags};
use crate::cli::output::Output;
use crate::render::{Marker, Picture};

/// How many one-way pairs are printed and drawn.
const SHOWN: usize = 10;

/// Check that every cell that is seen can see back. Exits with 1 if not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsight verify town.map --radius 32
  gridsight verify keep.txt --algorithm ray-fit -o one-way.png")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// A .png or .txt picture of some one-way pairs
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<Verdict> {
        let output = Output::optional(&self.output, &["png", "txt"], &[self.map.input()])?;
        let map = self.map.load()?;
        let report = context.engine.verify(&map.grid, &self.sight.rules(&map)?)?;
        let mut text = format!("{} in sight, {} one way only.", counted(report.pairs, "pair"), report.one_way);
        let mut picture = Picture::map(&map.grid);
        for &(from, to) in report.examples.iter().step_by(report.examples.len().div_ceil(SHOWN).max(1)) {
            write!(text, "\n  {from} sees {to}, which does not see it")?;
            picture = picture.arrow(from, to).mark([from], Marker::Observer).mark([to], Marker::Target);
        }
        output.map(|output| output.draw(&picture)).transpose()?;
        let examples: Vec<_> = report.examples.iter().map(|(from, to)| [[from.x, from.y], [to.x, to.y]]).collect();
        context.report(json!({ "pairs": report.pairs, "one_way": report.one_way, "examples": examples }), text)?;
        Ok(if report.one_way == 0 { Verdict::Done } else { Verdict::Fault })
    }
}
