//! What each rule of sight costs, hexes against `hexx`, and line of sight against Bresenham's line.

use bracket_geometry::prelude::Bresenham;
use gridsight::{Cell, Cone, Diagonals, Grid, Observer, Point, Rules, Shape, Tiling, Views, sees};
use hexx::{Hex, HexOrientation, OffsetHexMode};

use crate::sites::{Site, engine};
use crate::suite::{Row, Suite};

const RADII: [u32; 2] = [8, 16];
const SHARED: [&str; 7] = ["square", "diamond", "cone", "triangle", "sealed", "bushes", "hexes"];

pub fn time(suite: &mut Suite, site: &Site) {
    let Site { name, grid, observers } = site;
    let (mut engine, mut views) = (engine(1), Views::default());
    let (hexes, mut bushy) = (grid.clone().with_tiling(Tiling::OddR), grid.clone());
    for (&at, cell) in observers.iter().zip([Cell::Bush, Cell::Window].repeat(50)) {
        bushy.set(at, cell).unwrap();
    }
    let cone = |facing: usize| Cone::new(facing as f64 * 7.3, 100.0).unwrap();
    let guards: Vec<Observer> =
        observers.iter().enumerate().map(|(i, &at)| Observer::at(at).with_cone(cone(i))).collect();
    for radius in RADII {
        let circle = Rules::within(radius);
        let shared: [(&Grid, Rules); 7] = [
            (grid, circle.with_shape(Shape::Square)),
            (grid, circle.with_shape(Shape::Diamond)),
            (grid, circle.with_cone(cone(4))),
            (grid, circle.with_cone(cone(4)).with_shape(Shape::Triangle)),
            (grid, circle.with_diagonals(Diagonals::Sealed)),
            (&bushy, circle),
            (&hexes, circle),
        ];
        for (rule, (grid, rules)) in SHARED.into_iter().zip(shared) {
            let job = format!("{rule}/R={radius}");
            suite.time(&job, name, observers.len(), || engine.views_into(grid, &rules, observers, &mut views).unwrap());
        }
        let job = format!("own-cones/R={radius}");
        suite.time(&job, name, guards.len(), || engine.views_into(grid, &circle, &guards, &mut views).unwrap());
        time_hexx(suite, site, radius);
    }
    time_lines(suite, site);
}

/// Looks cells up in a byte array, as a game without gridsight would.
fn blocks(grid: &Grid) -> impl Fn(i32, i32) -> bool {
    let opaque = grid.to_array().mapv(Cell::blocks_sight);
    move |x, y| opaque.get((y as usize, x as usize)).is_none_or(|&opaque| opaque)
}

fn time_hexx(suite: &mut Suite, site: &Site, radius: u32) {
    let (blocks, mode, pointy) = (blocks(&site.grid), OffsetHexMode::Odd, HexOrientation::Pointy);
    let blocking = |hex: Hex| {
        let [x, y] = hex.to_offset_coordinates(mode, pointy);
        blocks(x, y)
    };
    let fov = |at: &Point| {
        hexx::algorithms::range_fov(Hex::from_offset_coordinates([at.x, at.y], mode, pointy), radius, blocking)
    };
    suite.time(&format!("hexx/R={radius}"), &site.name, 128, || {
        site.observers[..128].iter().map(|at| fov(at).len()).sum::<usize>()
    });
}

fn time_lines(suite: &mut Suite, site: &Site) {
    let Site { name, grid, observers } = site;
    let (blocks, rules) = (blocks(grid), Rules::unlimited());
    let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
    let nearby = |from: Point, to: Point| {
        Point::new((from.x + to.x % 49 - 24).clamp(0, right), (from.y + to.y % 49 - 24).clamp(0, bottom))
    };
    let far: Vec<_> = observers.iter().zip(&observers[1..]).map(|(&from, &to)| (from, to)).collect();
    let near: Vec<_> = far.iter().map(|&(from, to)| (from, nearby(from, to))).collect();
    for (reach, pairs) in [("near", near), ("far", far)] {
        suite.time(&format!("los/{reach}"), name, pairs.len(), || {
            pairs.iter().filter(|&&(from, to)| sees(grid, &rules, from, to).unwrap()).count()
        });
        let line = |from: Point, to: Point| Bresenham::new((from.x, from.y).into(), (to.x, to.y).into());
        suite.time(&format!("bresenham/{reach}"), name, pairs.len(), || {
            pairs.iter().filter(|&&(from, to)| !line(from, to).skip(1).any(|at| blocks(at.x, at.y))).count()
        });
    }
}

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for radius in RADII {
        let row = |title: &str, ours: &str, rival: &str, floor| {
            Row::new(format!("{title}, R={radius}"), format!("{ours}/R={radius}"), format!("{rival}/R={radius}"), floor)
        };
        rows.extend(SHARED.map(|rule| row(&format!("With {rule}, against our plain circle"), rule, "batch", 0.5)));
        rows.push(row("A cone for each observer", "own-cones", "peer", 10.0).wide());
        rows.push(row("Hexes against hexx", "hexes", "hexx", 200.0).wide());
    }
    let los = |reach| {
        Row::new(
            format!("Line of sight against Bresenham, {reach}"),
            format!("los/{reach}"),
            format!("bresenham/{reach}"),
            1.0,
        )
    };
    rows.extend(["near", "far"].map(los));
    rows
}
