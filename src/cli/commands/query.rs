use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::ArgGroup;
use serde_json::json;

use super::los::{PAIR_FORMATS, deliver_pairs, read_pairs};
use crate::cli::arrays::MASK_FORMATS;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{SightFlags, hex, point};
use crate::cli::output::Output;
use crate::cli::tables;
use crate::render::{Marker, Picture};
use crate::{Observer, Point, Tiling};

/// Ask a table who sees whom
#[derive(clap::Args)]
#[command(group = ArgGroup::new("question").required(true), after_help = "\
Examples:
  gridsight query town.gsv --from 12,7 --to 30,9
  gridsight query town.gsv --from 12,7 --facing 90 --arc 120 -o seen.png
  gridsight query town.gsv --pairs shots.csv -o clear.npy")]
pub(in crate::cli) struct Args {
    /// The table
    table: PathBuf,
    /// The standable cells that this one sees
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, group = "question")]
    from: Option<Point>,
    /// Only whether it sees this one
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "from")]
    #[arg(conflicts_with = "pairs")]
    to: Option<Point>,
    /// A CSV file with the columns x1,y1,x2,y2
    #[arg(long, value_name = "FILE", group = "question")]
    pairs: Option<PathBuf>,
    /// .npy or .csv; for a whole view, .png or .txt too [default: print]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long, hide = true, ignore_case = true, value_parser = hex())]
    hex: Option<Tiling>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let formats = if self.pairs.is_some() || self.to.is_some() { PAIR_FORMATS } else { MASK_FORMATS };
        let output = Output::optional(&self.output, formats, &[self.pairs.as_deref()])?;
        let table = tables::open(&self.table)?;
        let (grid, rules) =
            (table.grid(), tables::rules(&table, &self.sight, self.hex)?.with_cone(self.sight.cone(None, None)?));
        let asker = |at: Point| Observer::at(at).with_radius(rules.radius).with_cone(rules.cone);
        let pairs = match (self.from, self.to, &self.pairs) {
            (Some(from), Some(to), _) => vec![(from, to)],
            (Some(from), None, _) => {
                let view = table.view(&mut context.engine, asker(from))?;
                let (seen, mut facts) = (view.to_array(), json!({ "visible": view.count() }));
                let picture = || Ok(Picture::view(grid, seen.view())?.mark([from], Marker::Observer));
                context.deliver(output, &seen, picture, (&mut facts, "cells"))?;
                return context.report(facts, format!("{from} sees {}.", counted(view.count(), "standable cell")));
            }
            (None, _, path) => read_pairs(path.as_deref().expect("clap requires one or the other"), grid)?,
        };
        let asked: Vec<_> = pairs.iter().map(|&(from, to)| (asker(from), to)).collect();
        let answers =
            table.sees_pairs(&mut context.engine, &asked).with_context(|| self.table.display().to_string())?;
        deliver_pairs(context, &pairs, &answers, output)
    }
}
