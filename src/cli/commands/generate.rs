use std::path::PathBuf;

use anyhow::Result;

use super::convert::{MAP_FORMATS, deliver_map};
use crate::cli::Context;
use crate::cli::flags::{named, size};
use crate::cli::output::Output;
use crate::maps::{self, Kind};

/// Make a map from a seed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridsight gen city --size 1024x1024 --seed 7 -o city.map")]
pub(in crate::cli) struct Args {
    #[arg(ignore_case = true, value_parser = named(Kind::ALL.map(|kind| (kind.name(), kind))))]
    kind: Kind,
    /// The width and height
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "80x40")]
    size: [usize; 2],
    /// The same seed always gives the same map
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// .txt, .map, .npy, .csv or .png [default: print as text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let output = Output::optional(&self.output, MAP_FORMATS, &[])?;
        deliver_map(context, output, &maps::generate(self.kind, self.size[0], self.size[1], self.seed)?)
    }
}
