use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::cli::arrays::to_json;
use crate::cli::context::{Context, counted};
use crate::cli::flags::{MapFlags, SightFlags};
use crate::cli::observers::{Observers, read_points};
use crate::cli::output::Output;
use crate::cli::tables::Subject;
use crate::maps::PointKind;
use crate::{Matrix, render};

/// The most rows and columns that are printed.
const SHOWN: usize = 100;

/// Which observers see which targets. MAP may be a table
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridsight matrix keep.txt --observers guards.csv --targets thieves.csv -o seen.csv"
)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    map: MapFlags,
    /// A CSV file, or map:NAME for a Tiled or LDtk map's own objects, with x,y and optionally radius, facing and arc
    #[arg(long, value_name = "FILE")]
    observers: PathBuf,
    /// A CSV file, or map:NAME for a Tiled or LDtk map's own objects, with x,y [default: the observers]
    #[arg(long, value_name = "FILE")]
    targets: Option<PathBuf>,
    /// .npy, .csv or .png, with a row for each observer [default: print]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sight: SightFlags,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let inputs = [self.map.input(), Some(&self.observers), self.targets.as_deref()];
        let output = Output::optional(&self.output, &["npy", "csv", "png"], &inputs)?;
        let subject = Subject::load(&self.map)?;
        let (grid, rules) = (subject.grid(), subject.round_rules(&self.map, &self.sight)?);
        let observers = Observers::read(&[], Some(&self.observers), &self.map, grid, &self.sight)?;
        let targets =
            self.targets.as_deref().map(|path| read_points(path, PointKind::Observers, &self.map, grid)).transpose()?;
        let targets = targets.as_ref().map_or(&observers.points[..], |targets| targets.at());
        if output.is_some() || context.json {
            context.engine.afford("the matrix", observers.len() as u128 * targets.len() as u128)?;
        }
        let matrix = context.engine.matrix(grid, &rules, &observers.all(), targets)?;
        deliver(context, &matrix, output)
    }
}

fn deliver(context: &Context, matrix: &Matrix, output: Option<Output>) -> Result<()> {
    let ([observers, targets], visible) = (matrix.shape(), matrix.count());
    let mut facts = json!({ "observers": observers, "targets": targets, "visible": visible });
    match output {
        Some(output) if output.format == "png" => {
            output.write(|out| Ok(render::write_mask_png(matrix.to_array().view(), out)?))?;
        }
        Some(output) => output.stream::<bool>(&matrix.shape(), |rows| {
            let mut row = vec![false; targets];
            (0..observers).try_for_each(|observer| {
                matrix.unpack_row(observer, &mut row);
                rows.push(&row)
            })
        })?,
        None if context.json => facts["matrix"] = to_json(context, matrix.to_array().view())?,
        None => {
            for observer in 0..observers.min(SHOWN) {
                let row: String =
                    matrix.row(observer).iter().take(SHOWN).map(|seen| if *seen { '#' } else { '.' }).collect();
                context.print(&format!("{observer:>3} {row}\n"))?;
            }
            if observers.max(targets) > SHOWN {
                context.print(&format!("Only the first {SHOWN} rows and columns are shown: -o saves them all.\n"))?;
            }
        }
    }
    let text = format!(
        "{} and {}: {} in sight.",
        counted(observers, "observer"),
        counted(targets, "target"),
        counted(visible, "pair")
    );
    context.report(facts, text)
}
