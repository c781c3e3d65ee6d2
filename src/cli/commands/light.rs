use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use ndarray::{Array3, aview1, s};
use serde_json::json;

use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags, named, point};
use crate::cli::observers::{observer, read_points};
use crate::cli::output::Output;
use crate::light::{self, Colour, Falloff, Light, Lighting};
use crate::maps::PointKind;
use crate::render::{Marker, Picture};
use crate::{Error, Grid, Point, View};

/// Add up coloured lights
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsight light keep.txt --lights torches.csv -o lit.png
  gridsight light keep.txt --lights torches.csv --ambient 0.05 --viewer 12,7")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// A CSV file, or map:NAME for a Tiled or LDtk map's own objects, with x,y,radius and optionally r,g,b (1.0 is full), facing and arc
    #[arg(long, value_name = "FILE")]
    lights: PathBuf,
    /// How light fades: not at all, to nothing just past the radius, or as the square of that
    #[arg(long, default_value = "linear", ignore_case = true)]
    #[arg(value_parser = named(Falloff::ALL.map(|falloff| (falloff.name(), falloff))))]
    falloff: Falloff,
    /// Light on every cell, as one level or R,G,B
    #[arg(long, value_name = "LEVEL", default_value = "0", value_parser = colour, allow_hyphen_values = true)]
    ambient: Colour,
    /// Keep only what a viewer here makes out, as far as --radius
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    viewer: Option<Point>,
    /// .npy (float32 [h, w, 3]) or .png [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let output = Output::optional(&self.output, &["npy", "png"], &[self.map.input(), Some(&self.lights)])?;
        if self.sight.radius.is_some() && self.viewer.is_none() {
            bail!("each light has its own radius in the file: --radius is only for a --viewer");
        }
        let map = self.map.load()?;
        let (grid, rows) = (&map.grid, read_points(&self.lights, PointKind::Lights, &self.map, &map.grid)?);
        let light = |row| {
            let from = observer(&rows, row, &self.sight)?;
            let white = Light::new(from.at, from.radius.context("a light needs a radius")?).with_cone(from.cone);
            Ok(rows.colour(row).map_or(white, |colour| white.with_colour(colour)))
        };
        let lights = (0..rows.len()).map(light).collect::<Result<Vec<_>>>()?;
        let lighting = Lighting { rules: self.sight.round_rules(&map), falloff: self.falloff, ambient: self.ambient };
        let mut levels = match light::render(&mut context.engine, grid, &lighting, &lights) {
            Err(Error::InList { index, cause, .. }) => return Err(*cause).context(rows.label(index)),
            levels => levels?,
        };
        if let Some(viewer) = self.viewer {
            levels = as_seen(
                grid,
                &context.engine.fov(grid, &lighting.rules.with_cone(self.sight.cone(None, None)?), viewer)?,
                &levels,
            );
        }

        let brightest = levels.fold(0.0f32, |most, &level| if level > most { level } else { most });
        let picture = || Picture::light(grid, levels.view()).map(|picture| picture.mark(self.viewer, Marker::Observer));
        match output {
            Some(output) if output.format == "png" => output.draw(&picture()?)?,
            Some(output) => output.save(levels.shape(), levels.as_slice().expect("results are in row order"))?,
            None => context.show(&picture()?)?,
        }
        let text = format!("{}; the brightest level is {brightest:.3}.", counted(lights.len(), "light"));
        context.report(json!({ "lights": lights.len(), "max": brightest }), text)
    }
}

fn as_seen(grid: &Grid, view: &View, levels: &Array3<f32>) -> Array3<f32> {
    let index = |point| grid.bounds().index(point).expect("a view is on the map");
    let level = |point| [0, 1, 2].map(|channel| levels[[index(point)[0], index(point)[1], channel]]);
    let mut seen = Array3::zeros(levels.dim());
    for (point, colour) in light::as_seen(grid, view, level) {
        seen.slice_mut(s![index(point)[0], index(point)[1], ..]).assign(&aview1(&colour));
    }
    seen
}

fn colour(text: &str) -> Result<Colour, &'static str> {
    match text.split(',').map(|level| level.trim().parse()).collect::<Result<Vec<f32>, _>>().as_deref() {
        Ok(&[grey]) => Ok([grey; 3]),
        Ok(&[red, green, blue]) => Ok([red, green, blue]),
        _ => Err("give one level or three, as in 0.1 or 0.1,0.1,0.2"),
    }
}
