//! Batches of every size and range on every kind of map: against the fastest peer, and against the best forced kernel.

use std::hint::black_box;
use std::time::Instant;

use gridsight::maps::{self, Kind};
use gridsight::{Engine, Kernel, Rules, Views};

use crate::peers;
use crate::sites::{Site, engine, label};
use crate::suite::{Suite, geometric_mean};

const KINDS: [Kind; 7] = [Kind::Empty, Kind::Pillars, Kind::City, Kind::Caves, Kind::Rooms, Kind::Noise, Kind::Maze];
const RADII: [Option<u32>; 7] = [Some(3), Some(12), Some(24), Some(48), Some(64), Some(128), None];
const SIZES: [usize; 5] = [1, 8, 50, 500, 100_000];
const KERNELS: [Option<Kernel>; 5] =
    [None, Some(Kernel::Fan), Some(Kernel::Scan), Some(Kernel::Beams), Some(Kernel::Lanes)];
/// A choice of kernel that costs more than this is listed.
const TOLERANCE: f64 = 1.2;

pub fn run(suite: &mut Suite) {
    let sites = KINDS.map(|kind| Site::new(kind.name(), maps::generate(kind, 384, 384, 7).unwrap()));
    let (mut table, mut faults) = (Vec::new(), Vec::new());
    for radius in RADII {
        sites.iter().for_each(|site| peers::time(suite, site, radius));
        let range = label(radius);
        let cells = SIZES.map(|size| {
            let ratios = sites.each_ref().map(|site| {
                let (times, peer) = (race(site, radius, size), suite.fastest(&site.name, &format!("peer/{range}")));
                let (ratio, best) = (peer.expect("no filter hides the peers") / times[0], least(times[1..].to_vec()));
                if times[0] > best * TOLERANCE || ratio < 1.0 {
                    faults.push(format!("{}, {range}, {size} at a time: {ratio:.1}×, {times:.0?}", site.name));
                }
                ratio
            });
            format!("{:.1} ({:.1})", geometric_mean(&ratios), least(ratios))
        });
        table.push(format!("| {range} | {} |", cells.join(" | ")));
    }
    println!("\nTimes faster than the fastest peer, by size of batch: the geometric mean, and the worst map.\n");
    println!("| Range | {} |\n|---{}|", SIZES.map(|size| size.to_string()).join(" | "), "|--:".repeat(SIZES.len()));
    println!(
        "{}\n\nBehind a peer or a forced kernel, with ns for {KERNELS:?}:\n{}",
        table.join("\n"),
        faults.join("\n")
    );
}

/// Nanoseconds for each observer by each of [`KERNELS`]. They take turns, so that noise falls on all alike.
fn race(site: &Site, radius: Option<u32>, size: usize) -> [f64; KERNELS.len()] {
    let rules = Rules::unlimited().with_radius(radius);
    // Small batches go through many observers, so that no branch is learnt by heart.
    let observers: Vec<_> = site.observers.iter().copied().cycle().take(size.max(400)).collect();
    let mut views = Views::default();
    let mut time = |engine: &mut Engine| {
        let start = Instant::now();
        for batch in observers.chunks(size) {
            if size <= site.observers.len() {
                engine.views_into(&site.grid, &rules, batch, &mut views).unwrap();
            } else {
                engine.for_each_view(&site.grid, &rules, batch, |_, view| drop(black_box(view))).unwrap();
            }
        }
        start.elapsed().as_nanos() as f64 / observers.len() as f64
    };
    let mut runners = KERNELS.map(|kernel| (engine(1).with_kernel(kernel), f64::MAX));
    for round in 0..if size > site.observers.len() { 2 } else { 9 } {
        let lead = least(runners.iter().map(|runner| runner.1));
        // One that is far behind after two rounds cannot be the best.
        for (engine, best) in runners.iter_mut().filter(|runner| round < 2 || runner.1 < 3.0 * lead) {
            *best = best.min(time(engine));
        }
    }
    runners.map(|runner| runner.1)
}

fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::MAX, f64::min)
}
