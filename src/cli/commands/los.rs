use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags, point};
use crate::cli::observers::on_map;
use crate::cli::output::Output;
use crate::maps::{self, PointKind};
use crate::render::{Marker, Picture};
use crate::{Bounds, Grid, Point, Rules, Shot, shot};

/// Line of sight: the path of a shot, or what blocks it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridsight los keep.txt --from 3,4 --to 20,9
  gridsight los keep.txt --pairs shots.csv -o clear.csv")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// Where the shot starts
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    #[arg(requires = "to", required_unless_present = "pairs")]
    from: Option<Point>,
    /// Its target
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "from")]
    to: Option<Point>,
    /// Many at once: a CSV file with the columns x1,y1,x2,y2
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    pairs: Option<PathBuf>,
    /// .png or .txt; with --pairs, .npy or .csv [default: print]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let formats = if self.pairs.is_some() { PAIR_FORMATS } else { &["png", "txt"] };
        let output = Output::optional(&self.output, formats, &[self.map.input(), self.pairs.as_deref()])?;
        let map = self.map.load()?;
        let (grid, rules) = (&map.grid, self.sight.rules(&map)?);
        match (self.from.zip(self.to), &self.pairs) {
            (Some(ends), _) => one(context, grid, &rules, ends, output),
            (None, path) => {
                let pairs = read_pairs(path.as_deref().expect("clap requires one or the other"), grid)?;
                let answers = context.engine.sees_pairs(grid, &rules, &pairs)?;
                deliver_pairs(context, &pairs, &answers, output)
            }
        }
    }
}

fn one(
    context: &Context,
    grid: &Grid,
    rules: &Rules,
    (from, to): (Point, Point),
    output: Option<Output>,
) -> Result<()> {
    let pair = |point: &Point| json!([point.x, point.y]);
    let (facts, text, path, blocker) = match shot(grid, rules, from, to)? {
        Shot::Clear(path) => {
            let text = format!("{from} sees {to}, {} away.", counted(path.len() - 1, "step"));
            (json!({ "visible": true, "path": path.iter().map(pair).collect::<Value>() }), text, path, None)
        }
        Shot::Blocked { path, blocker } => {
            let text = format!("{from} does not see {to}: {blocker} is in the way.");
            (json!({ "visible": false, "blocker": pair(&blocker) }), text, path, Some(blocker))
        }
        Shot::OutOfReach => {
            let text = format!("{from} does not see {to}, which is outside its range or cone.");
            (json!({ "visible": false, "blocker": null }), text, Vec::new(), None)
        }
    };
    let picture = Picture::map(grid).mark(path, Marker::Path).mark(blocker, Marker::Blocker);
    let picture = picture.mark([to], Marker::Target).mark([from], Marker::Observer);
    let origin = Point::new(from.x.min(to.x) - 4, from.y.min(to.y) - 2);
    let near = Bounds { origin, width: from.x.abs_diff(to.x) as usize + 9, height: from.y.abs_diff(to.y) as usize + 5 };
    match output {
        Some(output) => output.draw(&picture)?,
        None => context.show(&picture.crop(near)?)?,
    }
    context.report(facts, text)
}

pub(super) const PAIR_FORMATS: &[&str] = &["npy", "csv"];

pub(super) fn read_pairs(path: &std::path::Path, grid: &Grid) -> Result<Vec<(Point, Point)>> {
    let rows = on_map(maps::read_points(path, PointKind::Pairs)?, grid)?;
    Ok(rows.at().iter().copied().zip(rows.to().iter().copied()).collect())
}

pub(super) fn deliver_pairs(
    context: &Context,
    pairs: &[(Point, Point)],
    answers: &[bool],
    output: Option<Output>,
) -> Result<()> {
    let visible = answers.iter().filter(|&&seen| seen).count();
    let mut facts = json!({ "pairs": pairs.len(), "visible": visible });
    let table = || {
        let lines = pairs.iter().zip(answers).map(|((from, to), &seen)| format!("{from},{to},{}\n", u8::from(seen)));
        std::iter::once("x1,y1,x2,y2,visible\n".to_owned()).chain(lines)
    };
    match output {
        Some(output) if output.format == "npy" => output.save(&[answers.len()], answers)?,
        Some(output) => output.write(|out| Ok(table().try_for_each(|line| out.write_all(line.as_bytes()))?))?,
        None if context.json => facts["answers"] = answers.into(),
        None => return context.print(&table().collect::<String>()),
    }
    context.report(facts, format!("{visible} of {} in sight.", counted(pairs.len(), "pair")))
}
