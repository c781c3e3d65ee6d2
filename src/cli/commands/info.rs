use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::Context;
use crate::cli::flags::MapFlags;
use crate::render::Picture;
use crate::{Cell, Grid};

/// Describe a map, with a thumbnail
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight info level.tmx")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let map = self.map.load()?;
        let mut facts = json!({ "format": map.format.name() });
        describe(&map.grid, &mut facts);
        map.details.into_iter().for_each(|(key, value)| facts[key] = value);
        context.show(&Picture::map(&map.grid))?;
        let text = list(&facts);
        context.report(facts, text)
    }
}

fn describe(grid: &Grid, facts: &mut Value) {
    let origin = grid.bounds().origin;
    facts["width"] = grid.width().into();
    facts["height"] = grid.height().into();
    facts["origin"] = json!([origin.x, origin.y]);
    facts["tiling"] = grid.tiling().name().into();
    for (key, cell) in ["floors", "walls", "bushes", "windows"].into_iter().zip(Cell::ALL) {
        facts[key] = grid.count(cell).into();
    }
}

/// A line for each fact.
fn list(facts: &Value) -> String {
    let line = |(key, value): (&String, &Value)| {
        format!("{:<12}{}", key.replace('_', " "), value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    facts.as_object().into_iter().flatten().map(line).collect::<Vec<_>>().join("\n")
}
