use std::path::Path;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use crate::cli::Context;
use crate::cli::flags::MapFlags;
use crate::cli::tables;
use crate::maps::{self, Contents, Import};
use crate::render::Picture;
use crate::table::Shard;
use crate::{Cell, Grid};

/// Describe a map or a table, with a thumbnail
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight info level.tmx")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        if tables::is_table(self.map.path()) {
            return describe_table(context, self.map.path());
        }
        let path = self.map.path();
        let contents = if path.is_file() { maps::contents(path)? } else { None };
        let map = match (self.map.load(), &contents) {
            // With nothing chosen yet, the list is the answer.
            (Err(cause), Some(contents)) if self.map.import() == Import::default() && has_choice(contents) => {
                let facts = json!({ "contents": contents, "needs": cause.to_string() });
                return context.report(facts, contents.to_string().trim_end());
            }
            (map, _) => map?,
        };
        let mut facts = json!({ "format": map.format.name() });
        describe(&map.grid, &mut facts);
        map.details.into_iter().for_each(|(key, value)| facts[key] = value);
        context.show(&Picture::map(&map.grid))?;
        let mut text = list(&facts);
        if let Some(contents) = contents {
            text = format!("{text}\n\n{}", contents.to_string().trim_end());
            facts["contents"] = json!(contents);
        }
        context.report(facts, text)
    }
}

fn has_choice(contents: &Contents) -> bool {
    let layers = contents.levels.iter().flat_map(|level| &level.layers);
    contents.levels.len() > 1 || layers.filter(|layer| layer.holds_walls).count() > 1
}

fn describe_table(context: &Context, path: &Path) -> Result<()> {
    let shard = Shard::open(path).with_context(|| path.display().to_string())?;
    let (mut facts, rules) = (json!({ "format": "table" }), shard.rules());
    describe(shard.grid(), &mut facts);
    facts["radius"] = rules.radius.into();
    facts["shape"] = rules.shape.name().into();
    facts["diagonals"] = rules.diagonals.name().into();
    facts["shard"] = json!(shard.position());
    facts["bytes"] = path.metadata()?.len().into();
    context.show(&Picture::map(shard.grid()))?;
    let text = list(&facts);
    context.report(facts, text)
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
