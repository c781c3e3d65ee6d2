use std::path::PathBuf;

use anyhow::{Context as _, Result};
use indicatif::HumanBytes;
use serde_json::json;

use crate::cli::context::{Context, counted};
use crate::cli::output::Output;
use crate::cli::tables::TABLE_FORMATS;
use crate::table::{self, Shard};

/// Join the shards of a bake into one table
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight merge part*.gsv -o town.gsv")]
pub(in crate::cli) struct Args {
    /// Every shard, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// The table, a .gsv file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let inputs: Vec<_> = self.parts.iter().map(|part| Some(part.as_path())).collect();
        let output = Output::open(&self.output, TABLE_FORMATS, &inputs)?;
        let open = |path: &PathBuf| Shard::open(path).with_context(|| path.display().to_string());
        let shards = self.parts.iter().map(open).collect::<Result<Vec<_>>>()?;
        let bytes = output.write_counted(|out| Ok(table::merge(&shards, out)?))?;
        let text = format!("Merged {} into {}.", counted(shards.len(), "shard"), HumanBytes(bytes));
        context.report(json!({ "bytes": bytes }), text)
    }
}
