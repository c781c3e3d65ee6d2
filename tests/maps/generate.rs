//! Generated maps.

use std::collections::HashSet;

use gridsight::maps::{Kind, generate};
use gridsight::{Cell, Grid, Point};

fn floors_beside(grid: &Grid, Point { x, y }: Point) -> impl Iterator<Item = Point> {
    let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(Point::from);
    beside.into_iter().filter(|&point| grid.get(point) == Some(Cell::Floor))
}

#[test]
fn every_kind_comes_in_every_size() {
    for kind in Kind::ALL {
        for (width, height) in [(1, 1), (1, 70), (70, 1), (2, 2), (3, 4), (13, 7), (65, 130)] {
            let grid = generate(kind, width, height, 3).unwrap();
            assert_eq!((grid.width(), grid.height()), (width, height), "{kind:?}");
        }
        assert!(generate(kind, 0, 5, 3).is_err() && generate(kind, 5, 32_769, 3).is_err());
    }
}

#[test]
fn the_seed_decides_the_map() {
    for kind in [Kind::Noise, Kind::Caves, Kind::Rooms, Kind::Maze, Kind::City] {
        let [first, again, other] = [1, 1, 2].map(|seed| generate(kind, 96, 96, seed).unwrap());
        assert!(first == again && first != other, "{kind:?}");
    }
}

#[test]
fn caves_rooms_and_mazes_are_connected() {
    for (kind, seed) in
        [Kind::Caves, Kind::Rooms, Kind::Maze].into_iter().flat_map(|kind| (0..8).map(move |s| (kind, s)))
    {
        let grid = generate(kind, 120, 75, seed).unwrap();
        let (mut reached, mut next) = (HashSet::new(), Vec::from_iter(grid.standable().take(1)));
        while let Some(point) = next.pop() {
            next.extend(floors_beside(&grid, point).filter(|&point| reached.insert(point)));
        }
        assert_eq!(reached.len(), grid.count(Cell::Floor), "{kind:?} {seed}");
    }
}

#[test]
fn a_maze_has_no_loops() {
    let maze = generate(Kind::Maze, 41, 31, 5).unwrap();
    let joins = maze.standable().flat_map(|point| floors_beside(&maze, point)).count() / 2;
    assert_eq!(joins, maze.count(Cell::Floor) - 1);
}
