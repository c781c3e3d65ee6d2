use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;

use crate::cli::Verdict;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags};
use crate::cli::output::Output;
use crate::cli::tables::{self, Subject};
use crate::render::{Marker, Picture};
use crate::table::{self, Table};

/// How many one-way pairs are printed and drawn.
const SHOWN: usize = 10;

/// Check that every cell that is seen can see back, or that a table is right. Exits with 1 if not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsight verify town.map --radius 32
  gridsight verify town.gsv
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
        let map = match Subject::load(&self.map)? {
            Subject::Map(map) => map,
            Subject::Table(table) => return self.verify_table(context, &table),
        };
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

    fn verify_table(&self, context: &mut Context, table: &Table) -> Result<Verdict> {
        let rules = tables::rules(table, &self.sight, self.map.hex)?.with_cone(self.sight.cone(None, None)?);
        if rules != *table.rules() || self.output.is_some() {
            bail!("a table is checked as it was baked: leave out -o, --radius and the cone");
        }
        let (fault, name) = (table.verify(&mut context.engine), self.map.path().display());
        if let Err(fault @ table::Error::Damaged(_)) = fault {
            context.report(json!({ "intact": false, "fault": fault.to_string() }), format!("{name}: {fault}"))?;
            return Ok(Verdict::Fault);
        }
        fault?;
        let seen = table.exposure(&mut context.engine)?.fold(0, |sum, &count| sum + u64::from(count));
        let pairs = seen - table.grid().standable_count() as u64;
        let text = format!("Every byte and every answer is right: {} in sight.", counted(pairs, "pair"));
        context.report(json!({ "intact": true, "pairs": pairs, "one_way": 0 }), text)?;
        Ok(Verdict::Done)
    }
}
