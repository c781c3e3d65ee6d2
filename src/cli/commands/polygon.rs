use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, two};
use crate::cli::output::Output;
use crate::polygon::{Coord, Eye, Scene};
use crate::render;

/// The exact region seen from a real-valued point, where cell X,Y is the square from X,Y to X+1,Y+1
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight polygon keep.txt --at 12.5,7.5 --radius 15 -o seen.svg")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// The eye
    #[arg(long, value_name = "X.X,Y.Y", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| two::<f64>(text, &[',']).ok_or("give two numbers, as in 3.5,4.5"))]
    at: Coord,
    /// How far it sees [default: unlimited]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// The middle of the cone, in degrees: 0 is +x, 90 is +y
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, requires = "arc")]
    facing: Option<f64>,
    /// The width of the cone, in degrees
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, requires = "facing")]
    arc: Option<f64>,
    /// .geojson, .json or .svg [default: print the corners]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let output = Output::optional(&self.output, &["geojson", "json", "svg"], &[self.map.input()])?;
        let scene = Scene::from_grid(&self.map.load()?.grid)?;
        let eye = Eye::at(self.at).range(self.radius.unwrap_or(f64::INFINITY));
        let polygon = scene.polygon(eye.cone(self.facing.unwrap_or(0.0), self.arc.unwrap_or(360.0)))?;
        let (area, corners) = (polygon.area(), polygon.vertices());
        match output {
            Some(output) if output.format == "svg" => {
                let name = self.map.path().file_name().unwrap_or_default().display();
                let title = format!("{name} from {},{}", self.at[0], self.at[1]);
                output.write(|out| Ok(render::write_svg(&scene, std::slice::from_ref(&polygon), &title, out)?))?;
            }
            Some(output) => output.write(|out| Ok(writeln!(out, "{}", polygon.to_geojson().trim_end())?))?,
            None if context.json => {}
            None => context.print(&corners.iter().map(|[x, y]| format!("{x},{y}\n")).collect::<String>())?,
        }
        let text = format!("An area of {area:.3} cells, with {}.", counted(corners.len(), "corner"));
        context.report(json!({ "area": area, "vertices": corners }), text)
    }
}
