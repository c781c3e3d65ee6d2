use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::{Cli, Context};

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(gridsight completions bash)")]
pub(in crate::cli) struct Args {
    shell: Shell,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gridsight", &mut script);
        context.print(&String::from_utf8(script)?)
    }
}
