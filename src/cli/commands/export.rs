use std::path::PathBuf;

use anyhow::Result;
use indicatif::HumanBytes;
use serde_json::json;

use crate::cli::context::{Context, counted};
use crate::cli::output::Output;
use crate::cli::tables;

/// Save a table as an undirected graph of its standable cells
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight export town.gsv -o graph.npz")]
pub(in crate::cli) struct Args {
    /// The table
    table: PathBuf,
    /// .npz (a SciPy CSR matrix, with `nodes`) or .csv (an edge list)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let (output, table) = (Output::open(&self.output, &["npz", "csv"], &[])?, tables::open(&self.table)?);
        let bytes = match output.format {
            "npz" => output.write_counted(|out| Ok(table.write_npz(&mut context.engine, out)?))?,
            _ => output.write_counted(|out| Ok(table.write_edges(&mut context.engine, out)?))?,
        };
        let nodes = table.grid().standable_count();
        let text = format!("Saved an undirected graph of {} in {}.", counted(nodes, "node"), HumanBytes(bytes));
        context.report(json!({ "nodes": nodes, "directed": false, "bytes": bytes }), text)
    }
}
