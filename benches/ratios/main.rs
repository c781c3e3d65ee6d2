//! Times gridsight beside its peers on the same maps and observers, and prints a table of ratios.
//!
//! `cargo bench --bench ratios [-- FILTER]`. `GRIDSIGHT_MAPS=DIR` uses a folder's Moving AI maps instead of generated
//! ones. `GRIDSIGHT_GATE=0.5` fails the run if any ratio is under that share of its floor. `GRIDSIGHT_SURVEY=1` times
//! batches of every size instead.

mod dynamic;
mod peers;
mod rules;
mod sites;
mod suite;
mod survey;
mod tables;
mod views;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut suite = suite::Suite::new();
    if std::env::var_os("GRIDSIGHT_SURVEY").is_some() {
        survey::run(&mut suite);
        return ExitCode::SUCCESS;
    }
    for site in &sites::load() {
        views::time(&mut suite, site);
        rules::time(&mut suite, site);
        tables::time(&mut suite, site);
        dynamic::time(&mut suite, site);
    }
    dynamic::time_one_move(&mut suite);
    suite.report(&[views::rows(), rules::rows(), tables::rows(), dynamic::rows()].concat())
}
