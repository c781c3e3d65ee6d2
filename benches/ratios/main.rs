//! Times gridsight beside its peers on the same maps and observers, and prints a table of ratios.
//!
//! `cargo bench --bench ratios [-- FILTER]`. `GRIDSIGHT_MAPS=DIR` uses a folder's Moving AI maps instead of generated
//! ones. `GRIDSIGHT_GATE=0.5` fails the run if any ratio is under that share of its floor.

mod dynamic;
mod peers;
mod rules;
mod sites;
mod suite;
mod tables;
mod views;

fn main() -> std::process::ExitCode {
    let (mut suite, sites) = (suite::Suite::new(), sites::load());
    for site in &sites {
        views::time(&mut suite, site);
        rules::time(&mut suite, site);
        tables::time(&mut suite, site);
        dynamic::time(&mut suite, site);
    }
    dynamic::time_one_move(&mut suite);
    suite.report(&[views::rows(), rules::rows(), tables::rows(), dynamic::rows()].concat())
}
