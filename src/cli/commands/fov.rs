use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ArgGroup;
use serde_json::json;

use crate::cli::arrays::MASK_FORMATS;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags, point};
use crate::cli::observers::Observers;
use crate::cli::output::Output;
use crate::render::{Marker, Picture};
use crate::{Bounds, Grid, Point, Rules, Views};

/// How many cells of `--each` are worked out before they are written.
const SLAB_CELLS: usize = 1 << 24;

/// Field of view: all that any observer sees, or with --each, what each one sees
#[derive(clap::Args)]
#[command(group = ArgGroup::new("who").required(true).multiple(true), after_help = "\
Examples:
  gridsight fov keep.txt --at 12,7 --radius 8
  gridsight fov keep.txt --observers guards.csv -o watched.png
  gridsight fov keep.txt --observers guards.csv --radius 8 --each -o views.npy")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// An observer; repeatable
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, group = "who")]
    at: Vec<Point>,
    /// A CSV file, or map:NAME for a Tiled or LDtk map's own objects, with x,y and optionally radius, facing and arc
    #[arg(long, value_name = "FILE", group = "who")]
    observers: Option<PathBuf>,
    /// Keep the views apart: [n, 2R+1, 2R+1] centred on each observer, or [n, h, w] if any is unlimited
    #[arg(long)]
    each: bool,
    /// .npy, .png, .csv or .txt; with --each, .npy [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let formats = if self.each { &["npy"] } else { MASK_FORMATS };
        let output = Output::optional(&self.output, formats, &[self.map.input(), self.observers.as_deref()])?;
        let map = self.map.load()?;
        let observers = Observers::read(&self.at, self.observers.as_deref(), &self.map, &map.grid, &self.sight)?;
        let (grid, rules) = (&map.grid, observers.rules(self.sight.round_rules(&map)));
        match output {
            Some(output) if self.each => save_each(context, grid, &rules, &observers, output),
            None if self.each => show_each(context, grid, &rules, &observers),
            _ => union(context, grid, &rules, &observers, output),
        }
    }
}

fn union(
    context: &mut Context,
    grid: &Grid,
    rules: &Rules,
    observers: &Observers,
    output: Option<Output>,
) -> Result<()> {
    let view = match &observers.detailed {
        Some(detailed) => context.engine.union(grid, rules, detailed)?,
        None => context.engine.union(grid, rules, &observers.points)?,
    };
    let (seen, count) = (view.to_array(), view.count());
    let mut facts = json!({ "observers": observers.len(), "visible": count });
    let picture = || Ok(Picture::view(grid, seen.view())?.mark(observers.marks(grid), Marker::Observer));
    context.deliver(output, &seen, picture, (&mut facts, "cells"))?;
    context.report(facts, format!("{} seen by {}.", counted(count, "cell"), counted(observers.len(), "observer")))
}

fn save_each(context: &mut Context, grid: &Grid, rules: &Rules, observers: &Observers, output: Output) -> Result<()> {
    let radius = observers.radius(rules);
    let bounds = |at| radius.map_or(grid.bounds(), |radius| Bounds::around(at, radius));
    let Bounds { width, height, .. } = bounds(Point::default());
    let bytes = (width as u128 * height as u128).saturating_mul(observers.len().max(1) as u128);
    context.engine.afford("the array of views", bytes)?;
    let (shape, slab) = ([observers.len(), height, width], (SLAB_CELLS / (width * height)).clamp(1, 1 << 14));
    let (mut views, mut cells) = (Views::default(), vec![false; width * height]);
    output.stream::<bool>(&shape, |rows| {
        for start in (0..observers.len()).step_by(slab) {
            let part = observers.part(start..observers.len().min(start + slab));
            context.engine.views_into(grid, rules, &part, &mut views)?;
            for (view, observer) in views.iter().zip(part) {
                view.unpack(bounds(observer.at), &mut cells);
                rows.push(&cells)?;
            }
        }
        Ok(())
    })?;
    let text = format!("Saved {} of {width}x{height} cells.", counted(observers.len(), "view"));
    context.report(json!({ "observers": observers.len(), "shape": shape }), text)
}

fn show_each(context: &mut Context, grid: &Grid, rules: &Rules, observers: &Observers) -> Result<()> {
    const MOST: usize = 1000;
    if observers.len() > MOST {
        bail!("{} are too many to print, as the limit is {MOST}: add -o FILE.npy", counted(observers.len(), "view"));
    }
    let views = context.engine.views(grid, rules, &observers.all())?;
    if context.json {
        context.engine.afford("the JSON", views.iter().map(|view| view.count() as u128 * 128).sum())?;
        let cells: Vec<Vec<_>> = views.iter().map(|view| view.iter().map(|at| [at.x, at.y]).collect()).collect();
        return context.report(json!({ "observers": observers.len(), "views": cells }), "");
    }
    for (view, &at) in views.iter().zip(&observers.points) {
        let seen = view.to_array();
        context.print(&format!("{at} sees {}:\n", counted(view.count(), "cell")))?;
        context.show(&Picture::view(grid, seen.view())?.mark([at], Marker::Observer).crop(view.bounds())?)?;
    }
    Ok(())
}
