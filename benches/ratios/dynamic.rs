//! Light and fog, against the peers' field of view alone.

use gridsight::fog::Fog;
use gridsight::light::{self, Light, Lighting};
use gridsight::maps::{self, Kind};
use gridsight::{Cell, Grid, Point, Rules};

use crate::peers;
use crate::sites::{Site, engine};
use crate::suite::{Row, Suite};

pub fn time(suite: &mut Suite, site: &Site) {
    let (Site { name, grid, observers }, mut engine) = (site, engine(1));
    let torches: Vec<Light> = grid.standable().step_by(4).take(50_000).map(|at| Light::new(at, 32)).collect();
    suite.time("light/R=32", name, torches.len(), || {
        light::render(&mut engine, grid, &Lighting::default(), &torches).unwrap()
    });

    peers::time(suite, site, Some(12));
    let mut fog = Fog::new(&engine, grid.clone(), &Rules::within(12), 2).unwrap();
    let walkers =
        observers.iter().enumerate().filter_map(|(index, &at)| Some((index % 2, [at, step(grid, at, index)?])));
    let units: Vec<_> =
        walkers.take(1000).map(|(team, cells)| (fog.add_unit(team, cells[0]).unwrap(), cells)).collect();
    let mut turn = 0;
    suite.time("fog/R=12", name, units.len(), || {
        turn += 1;
        units.iter().for_each(|(unit, cells)| fog.move_unit(*unit, cells[turn % 2]).unwrap());
        fog.update(&mut engine);
        fog.teams().iter().map(|team| team.revealed().len() + team.hidden().len()).sum::<usize>()
    });
}

/// A floor cell next to `at`.
fn step(grid: &Grid, at: Point, first: usize) -> Option<Point> {
    let around = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().cycle().skip(first / 2 % 4).take(4);
    around.map(|(x, y)| Point::new(at.x + x, at.y + y)).find(|&to| grid.get(to) == Some(Cell::Floor))
}

/// One unit paces among the same pillars, on a small map and a large one.
pub fn time_one_move(suite: &mut Suite) {
    for side in [256, 4096] {
        let (mut engine, grid) = (engine(1), maps::generate(Kind::Pillars, side, side, 1).unwrap());
        let mut fog = Fog::new(&engine, grid, &Rules::within(12), 2).unwrap();
        let (unit, mut turn) = (fog.add_unit(0, (100, 100)).unwrap(), 0);
        suite.time(&format!("one-move-{side}"), "pillars", 1, || {
            turn += 1;
            fog.move_unit(unit, (100 + turn % 2, 100)).map(|()| fog.update(&mut engine)).unwrap()
        });
    }
}

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("Light, R=32", "light/R=32", "peer/R=32", 5.0).wide(),
        Row::new("Fog, 1,000 units all move, R=12", "fog/R=12", "peer/R=12", 8.0).wide(),
        Row::new("Fog, one move on 4096² against 256²", "one-move-4096", "one-move-256", 0.9),
    ]
}
