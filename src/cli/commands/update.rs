use std::path::PathBuf;

use anyhow::{Context as _, Result};
use serde_json::json;

use crate::cli::context::{Context, counted};
use crate::cli::output::Output;
use crate::cli::tables::{self, Recipe, TABLE_FORMATS};

/// Repair a table after its map has changed, with the same rules and import flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight update town.gsv town.map -o town.gsv")]
pub(in crate::cli) struct Args {
    /// The old table
    table: PathBuf,
    /// The map as it now is
    #[arg(value_name = "NEW_MAP")]
    map: PathBuf,
    /// The new table, which may be the old one
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let output = Output::open(&self.output, TABLE_FORMATS, &[Some(&self.map)])?;
        let (table, mut redone) = (tables::open(&self.table)?, 0);
        let grid = Recipe::kept_in(&table).load(&self.map)?.grid;
        let bytes = output.write_counted(|out| {
            redone = table
                .write_updated(&mut context.engine, &grid, out)
                .with_context(|| self.table.display().to_string())?;
            // Some systems cannot replace a file while it is mapped.
            drop(table);
            Ok(())
        })?;
        let text = format!("Redid {redone} of {}.", counted(grid.standable_count(), "observer"));
        context.report(json!({ "bytes": bytes, "redone": redone, "observers": grid.standable_count() }), text)
    }
}
