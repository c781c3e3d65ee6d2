use std::path::PathBuf;

use anyhow::Result;
use ndarray::Array2;
use serde_json::json;

use crate::cli::arrays::MASK_FORMATS;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags, point};
use crate::cli::observers::{Observers, read_points};
use crate::cli::output::Output;
use crate::cli::tables::Subject;
use crate::maps::PointKind;
use crate::render::{Marker, Picture};
use crate::{Cover, Point};

/// Find standable cells that no threat sees and, given targets, that see at least one. MAP may be a table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsight cover keep.txt --threats guards.csv -o hidden.png
  gridsight cover keep.gsv --threats guards.csv --targets chests.csv --near 12,7 --reach 10")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// A CSV file, or map:NAME for a Tiled or LDtk map's own objects, with x,y and optionally radius, facing and arc
    #[arg(long, value_name = "FILE")]
    threats: PathBuf,
    /// A CSV file, or map:NAME for a Tiled or LDtk map's own objects, with x,y
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,
    /// List the cells nearest to this one first
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    near: Option<Point>,
    /// Keep only the cells this near, as the crow flies
    #[arg(long, value_name = "R", requires = "near")]
    reach: Option<u32>,
    /// .npy, .png, .csv or .txt [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let inputs = [self.map.input(), Some(&self.threats), self.targets.as_deref()];
        let output = Output::optional(&self.output, MASK_FORMATS, &inputs)?;
        let subject = Subject::load(&self.map)?;
        let (grid, rules) = (subject.grid(), subject.round_rules(&self.map, &self.sight)?);
        let threats = Observers::read(&[], Some(&self.threats), &self.map, grid, &self.sight)?;
        let targets =
            self.targets.as_deref().map(|path| read_points(path, PointKind::Observers, &self.map, grid)).transpose()?;
        let cover = Cover { threats: &threats.all(), targets: targets.as_ref().map(|targets| targets.at()) };

        let (mut facts, mut advice) = (json!({}), String::new());
        let cells = match self.near {
            None => context.engine.cover(grid, &rules, cover)?.to_array(),
            Some(near) => {
                let nearest = context.engine.cover_near(grid, &rules, cover, near, self.reach.unwrap_or(u32::MAX))?;
                let mut cells = Array2::from_elem((grid.height(), grid.width()), false);
                nearest.iter().filter_map(|&point| grid.bounds().index(point)).for_each(|index| cells[index] = true);
                facts["nearest"] = nearest.iter().take(1000).map(|point| json!([point.x, point.y])).collect();
                advice = nearest.iter().take(5).map(|point| format!("\n  {point}")).collect();
                cells
            }
        };
        let count = cells.iter().filter(|&&safe| safe).count();
        facts["count"] = count.into();
        let picture = || {
            let picture = Picture::view(grid, cells.view())?.mark(threats.marks(grid), Marker::Threat);
            Ok(picture
                .mark(cover.targets.unwrap_or(&[]).iter().copied(), Marker::Target)
                .mark(self.near, Marker::Observer))
        };
        context.deliver(output, &cells, picture, (&mut facts, "cells"))?;
        context.report(facts, format!("{} of cover.{advice}", counted(count, "cell")))
    }
}
