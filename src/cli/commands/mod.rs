//! One file for each subcommand.

mod bake;
mod bench;
mod completions;
mod convert;
mod cover;
mod export;
mod exposure;
mod fov;
mod generate;
mod info;
mod light;
mod los;
mod matrix;
mod merge;
mod polygon;
mod query;
mod stress;
mod update;
mod verify;

use anyhow::Result;

use super::{Context, Verdict};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Fov(fov::Args),
    Exposure(exposure::Args),
    Matrix(matrix::Args),
    Los(los::Args),
    Polygon(polygon::Args),
    Verify(verify::Args),
    Light(light::Args),
    Cover(cover::Args),
    Bake(bake::Args),
    Query(query::Args),
    Update(update::Args),
    Merge(merge::Args),
    Export(export::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Info(info::Args),
    Convert(convert::Args),
    Gen(generate::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<Verdict> {
        match self {
            Command::Verify(args) => return args.run(context),
            Command::Stress(args) => return args.run(context),
            Command::Bench(args) => return args.run(context),
            Command::Fov(args) => args.run(context),
            Command::Exposure(args) => args.run(context),
            Command::Matrix(args) => args.run(context),
            Command::Los(args) => args.run(context),
            Command::Polygon(args) => args.run(context),
            Command::Light(args) => args.run(context),
            Command::Cover(args) => args.run(context),
            Command::Bake(args) => args.run(context),
            Command::Query(args) => args.run(context),
            Command::Update(args) => args.run(context),
            Command::Merge(args) => args.run(context),
            Command::Export(args) => args.run(context),
            Command::Info(args) => args.run(context),
            Command::Convert(args) => args.run(context),
            Command::Gen(args) => args.run(context),
            Command::Completions(args) => args.run(context),
        }?;
        Ok(Verdict::Done)
    }
}
