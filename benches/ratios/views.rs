//! The core jobs against one call of a peer for each observer.

use std::hint::black_box;

use gridsight::{Rules, Views};

use crate::peers;
use crate::sites::{Site, engine, label};
use crate::suite::{Row, Suite};

const RADII: [Option<u32>; 4] = [Some(8), Some(16), Some(32), None];

pub fn time(suite: &mut Suite, site: &Site) {
    let Site { name, grid, observers } = site;
    let (mut one, mut two, mut views) = (engine(1), engine(2), Views::default());
    let (cells, many) = (grid.standable().count(), observers.repeat(8));
    for radius in RADII {
        let (rules, job) = (Rules::unlimited().with_radius(radius), |job: &str| format!("{job}/{}", label(radius)));
        peers::time(suite, site, radius);
        suite.time(&job("batch"), name, observers.len(), || {
            one.views_into(grid, &rules, observers, &mut views).unwrap()
        });
        suite.time(&job("single"), name, observers.len(), || {
            observers.iter().for_each(|&at| drop(black_box(one.fov(grid, &rules, at).unwrap())));
        });
        if radius != Some(8) {
            suite.time(&job("exposure"), name, cells, || one.exposure(grid, &rules).unwrap());
        }
        if radius == Some(32) {
            suite.time(&job("verify"), name, cells, || one.verify(grid, &rules).unwrap());
            for (threads, engine) in [("one-thread", &mut one), ("two-threads", &mut two)] {
                suite.time(threads, name, many.len(), || engine.views_into(grid, &rules, &many, &mut views).unwrap());
            }
        }
    }
}

pub fn rows() -> Vec<Row> {
    let row = |title: &str, job: &str, rival: &str, radius, floor| {
        let range = label(radius);
        Row::new(format!("{title}, {range}"), format!("{job}/{range}"), format!("{rival}/{range}"), floor)
    };
    let mut rows = Vec::new();
    rows.extend(RADII[..3].iter().map(|&radius| row("Batch FOV", "batch", "peer", radius, 60.0).wide()));
    rows.push(row("Batch FOV", "batch", "peer", None, 4.0));
    rows.extend(RADII.map(|radius| row("Batch FOV against the plain port", "batch", "port", radius, 0.0)));
    rows.extend(RADII.map(|radius| row("One observer", "single", "peer", radius, 2.0)));
    rows.extend(RADII[1..3].iter().map(|&radius| row("Exposure", "exposure", "peer", radius, 80.0).wide()));
    rows.push(row("Exposure", "exposure", "peer", None, 20.0));
    rows.push(row("Verify", "verify", "peer", Some(32), 20.0).wide());
    // A shared machine may not give a second core at all, so this has no floor.
    rows.push(Row::new("Two threads against one, R=32", "two-threads", "one-thread", 0.0));
    rows
}
