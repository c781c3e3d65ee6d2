//! The command line: arguments and printing, and no sight of its own.

mod arrays;
mod commands;
mod context;
mod flags;
mod observers;
mod output;
mod tables;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Parser;

use self::commands::Command;
use self::context::{Context, Settings};
use crate::{Error, table};

/// Exact, symmetric field of view for thousands of observers at once.
#[derive(Parser)]
#[command(name = "gridsight", bin_name = "gridsight", version, max_term_width = 110)]
#[command(after_help = "\
Examples:
  gridsight gen caves --size 200x120 -o caves.txt
  gridsight exposure caves.txt --radius 24 -o exposure.png
  gridsight verify caves.txt

Points are X,Y with 0,0 at the top left. Exit status: 0 done, 1 a check found a fault, 2 bad input or a failed write.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
}

/// How a command that ran to its end came out. The value is the exit status.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Done = 0,
    Fault = 1,
}

/// Runs the `gridsight` command with `args`, of which the first is its name, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            usage.print().ok();
            return usage.exit_code() as u8;
        }
    };
    match Context::new(cli.settings).and_then(|mut context| cli.command.run(&mut context)) {
        Ok(verdict) => verdict as u8,
        Err(error) => {
            let over_limit = matches!(error.downcast_ref(), Some(Error::TooLarge { .. }))
                || matches!(error.downcast_ref(), Some(table::Error::Engine(Error::TooLarge { .. })));
            let advice = if over_limit { ": ask for less, or raise --memory-limit" } else { "" };
            writeln!(io::stderr(), "error: {error:#}{advice}").ok();
            2
        }
    }
}
