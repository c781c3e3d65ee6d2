//! Tables: baking against the peers, look-ups against Roaring and the live engine, and repair against baking.

use std::cell::LazyCell;

use gridsight::table::{Bake, Table};
use gridsight::{Cell, Cover, Observer, Point, Rules, sees};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use roaring::RoaringBitmap;

use crate::sites::{Site, engine, label};
use crate::suite::{Row, Suite};

const RADII: [Option<u32>; 2] = [Some(32), None];

pub fn time(suite: &mut Suite, site: &Site) {
    let Site { name, grid, observers } = site;
    let (mut engine, cells) = (engine(1), grid.standable().count());
    let number = |at: Point| at.y as u32 * grid.width() as u32 + at.x as u32;
    // Pairs within 32 cells, as a game would ask about: most others are answered by the range alone.
    let mut dice = Pcg64::seed_from_u64(2);
    let nearby =
        |&from: &Point| (from, Point::new(from.x + dice.random_range(-22..=22), from.y + dice.random_range(-22..=22)));
    let pairs = observers.iter().cycle().take(4 * observers.len()).map(nearby);
    let pairs: Vec<_> = pairs.filter(|&(_, to)| grid.get(to) == Some(Cell::Floor)).collect();
    let squad: Vec<Point> = pairs
        .iter()
        .map(|pair| pair.0)
        .filter(|at| at.x.abs_diff(pairs[0].0.x).max(at.y.abs_diff(pairs[0].0.y)) < 40)
        .take(24)
        .collect();
    let threats: Vec<Observer> = squad.iter().skip(1).take(6).map(|&at| at.into()).collect();
    let cover = Cover { threats: &threats, targets: Some(&squad[squad.len() - 1..]) };

    for radius in RADII {
        let (rules, job) = (Rules::unlimited().with_radius(radius), |job: &str| format!("{job}/{}", label(radius)));
        let bake = Bake::new(grid, &rules).unwrap();
        // A map of any size bakes in a moment by shards.
        let shards = if radius.is_some() { 1 } else { cells.div_ceil(4000) as u32 };
        let shard = bake.clone().with_shard(shards / 2 + 1, shards).unwrap();
        suite.time(&job("bake"), name, cells / shards as usize, || shard.write(&mut engine, std::io::sink()).unwrap());

        let table: LazyCell<Table, _> = LazyCell::new(|| bake.to_table(&mut crate::sites::engine(2)).unwrap());
        let bitmaps = LazyCell::new(|| {
            let (mut engine, mut bitmaps) =
                (crate::sites::engine(1), vec![RoaringBitmap::new(); grid.width() * grid.height()]);
            for &from in observers {
                bitmaps[number(from) as usize] = engine.fov(grid, &rules, from).unwrap().iter().map(number).collect();
                bitmaps[number(from) as usize].optimize();
            }
            bitmaps
        });
        suite.time(&job("look-up"), name, pairs.len(), || {
            pairs.iter().filter(|&&(a, b)| table.sees(a, b).unwrap()).count()
        });
        suite.time(&job("roaring"), name, pairs.len(), || {
            pairs.iter().filter(|&&(a, b)| bitmaps[number(a) as usize].contains(number(b))).count()
        });
        suite.time(&job("live-pair"), name, pairs.len(), || {
            pairs.iter().filter(|&&(a, b)| sees(grid, &rules, a, b).unwrap()).count()
        });
        suite.time(&job("table-groups"), name, 1, || table.matrix(&mut engine, &squad, &squad).unwrap());
        suite.time(&job("live-groups"), name, 1, || engine.matrix(grid, &rules, &squad, &squad).unwrap());
        suite.time(&job("table-cover"), name, 1, || table.cover_near(&mut engine, cover, squad[0], 4).unwrap());
        suite.time(&job("live-cover"), name, 1, || engine.cover_near(grid, &rules, cover, squad[0], 4).unwrap());
    }

    let (rules, mut edited, mut table) = (Rules::within(32), grid.clone(), None);
    suite.time("repair/R=32", name, cells, || {
        let table = table.get_or_insert_with(|| Bake::new(grid, &rules).unwrap().to_table(&mut engine).unwrap());
        edited.set(observers[0], Cell::from(edited.get(observers[0]) == Some(Cell::Floor))).unwrap();
        table.update(&mut engine, &edited).unwrap()
    });
}

pub fn rows() -> Vec<Row> {
    let row = |title: &str, ours: &str, rival: &str, radius, floor| {
        let range = label(radius);
        Row::new(format!("{title}, {range}"), format!("{ours}/{range}"), format!("{rival}/{range}"), floor)
    };
    let mut rows = vec![row("Bake", "bake", "peer", Some(32), 20.0).wide(), row("Bake", "bake", "peer", None, 6.0)];
    for radius in RADII {
        rows.push(row("Table look-up against Roaring", "look-up", "roaring", radius, 2.0).reaching(1.0));
        rows.push(row("Table look-up against our line of sight", "look-up", "live-pair", radius, 1.0));
        rows.push(row("Two squads by table against live", "table-groups", "live-groups", radius, 1.0));
        rows.push(row("Nearby cover by table against live", "table-cover", "live-cover", radius, 1.0));
    }
    rows.push(row("Repairing one cell against baking", "repair", "bake", Some(32), 20.0));
    rows
}
