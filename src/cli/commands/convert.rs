use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::cli::Context;
use crate::cli::flags::MapFlags;
use crate::cli::output::Output;
use crate::cli::tables::Subject;
use crate::maps::{self, Format};
use crate::{Cell, Grid, render};

pub(super) const MAP_FORMATS: &[&str] = &["txt", "npy", "csv", "map", "png"];

/// Save a map, or the one inside a table, in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight convert level.tmx --layer Walls -o level.npy")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// .npy or .csv (0 floor, 1 wall, 2 bush, 3 window), .txt, .map or .png [default: print as text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let output = Output::optional(&self.output, MAP_FORMATS, &[self.map.input()])?;
        deliver_map(context, output, Subject::load(&self.map)?.grid())
    }
}

/// Saves a map, or prints it as text that reads back the same.
pub(super) fn deliver_map(context: &Context, output: Option<Output>, grid: &Grid) -> Result<()> {
    let (width, height, walls) = (grid.width(), grid.height(), grid.count(Cell::Wall));
    let mut facts = json!({ "width": width, "height": height, "walls": walls });
    let Some(output) = output else {
        let text = grid.to_string();
        if context.json {
            facts["rows"] = text.lines().collect();
        }
        return context.report(facts, text.trim_end());
    };
    match output.format {
        "npy" => output.save(&[height, width], &grid.to_codes().into_raw_vec_and_offset().0),
        "png" => output.write(|out| Ok(render::write_map_png(grid, out)?)),
        "csv" => output.write(|out| Ok(maps::write(grid, Format::Csv, out)?)),
        "map" => output.write(|out| Ok(maps::write(grid, Format::MovingAi, out)?)),
        _ => output.write(|out| Ok(maps::write(grid, Format::Text, out)?)),
    }?;
    context.report(facts, format!("Saved {width}x{height} cells, {walls} of them walls."))
}
