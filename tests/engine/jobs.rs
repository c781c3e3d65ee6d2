//! Every job, kernel, instruction set and rule against the reference.

use std::sync::Mutex;

use gridsight::check::reference;
use gridsight::ndarray::{Array2, Zip};
use gridsight::{
    Algorithm, Bounds, Cell, Diagonals, Engine, Grid, Kernel, Observer, Point, Shot, Tiling, Views, sees, shot,
};

use crate::scenes::{engines, for_seeds, single};

fn standable(grid: &Grid) -> Array2<bool> {
    grid.to_array().mapv(Cell::is_standable)
}

fn count_on_standable(grid: &Grid, views: impl Iterator<Item = Array2<bool>>) -> Array2<u32> {
    let sum = views.fold(Array2::zeros(standable(grid).dim()), |sum, view| sum + view.mapv(u32::from));
    sum * standable(grid).mapv(u32::from)
}

#[test]
fn each_observer_writes_its_own_share() {
    for_seeds(12, |dice| {
        let grid = dice.grid(40);
        let (rules, count) = (dice.rules(&grid), dice.pick(&[0, 1, 40, 1100]));
        let (observers, mut out) = (dice.observers(&grid, &rules, count), vec![0; 2 * count]);
        let write = |index, view: gridsight::View, share: &mut [usize]| share.copy_from_slice(&[index, view.count()]);
        Engine::new().with_threads(2).unwrap().write_views(&grid, &rules, &observers, &mut out, write).unwrap();
        let views = single().views(&grid, &rules, &observers).unwrap();
        assert!(views.iter().enumerate().flat_map(|(index, view)| [index, view.count()]).eq(out));
    });
}

#[test]
fn views_equal_the_reference() {
    let (mut engines, mut views) =
        (engines(&[Kernel::Fan, Kernel::Scan, Kernel::Beams, Kernel::Lanes]), Views::default());
    for_seeds(250, |dice| {
        let grid = dice.grid(130);
        let rules = dice.rules(&grid);
        let observers = dice.observers(&grid, &rules, 9);
        let expected: Vec<_> = observers.iter().map(|&observer| reference::fov(&grid, &rules, observer)).collect();
        for engine in &mut engines {
            engine.views_into(&grid, &rules, &observers, &mut views).unwrap();
            for ((view, expected), observer) in views.iter().zip(&expected).zip(&observers) {
                assert!(view.to_array() == expected, "{engine:?} {rules:?} {observer:?} {grid:?} {view:?}");
                let count = expected.iter().filter(|&&seen| seen).count();
                assert_eq!([view.count(), view.iter().count(), view.bits().count_ones()], [count; 3]);
            }
        }
    });
}

#[test]
fn a_batch_equals_its_observers_one_by_one() {
    let (mut engines, mut alone) = (engines(&[Kernel::Beams, Kernel::Lanes]), single());
    for_seeds(24, |dice| {
        let grid = dice.grid(40);
        let (rules, count) = (dice.rules(&grid), dice.pick(&[0, 1, 63, 64, 65, 511, 512, 513, 1100]));
        let observers = dice.observers(&grid, &rules, count);
        let expected: Vec<_> = observers.iter().map(|&o| alone.fov(&grid, &rules, o).unwrap().to_array()).collect();
        let counts = count_on_standable(&grid, expected.iter().cloned());
        let union = expected.iter().fold(Array2::from_elem(counts.dim(), false), |union, view| union | view);
        for engine in &mut engines {
            let views = engine.views(&grid, &rules, &observers).unwrap();
            assert!(views.iter().map(|view| view.to_array()).eq(expected.iter().cloned()), "{engine:?}");
            assert!(views.get(count).is_none());
            let visited = Mutex::new(vec![0; count]);
            let visit = |index: usize, view: gridsight::View| {
                visited.lock().unwrap()[index] += usize::from(view.to_array() == expected[index]);
            };
            engine.for_each_view(&grid, &rules, &observers, visit).unwrap();
            assert_eq!(visited.into_inner().unwrap(), vec![1; count]);
            assert_eq!(engine.union(&grid, &rules, &observers).unwrap().to_array(), union);
            assert_eq!(engine.exposure_from(&grid, &rules, &observers).unwrap(), counts);
        }
    });
}

#[test]
fn each_observer_can_have_its_own_map() {
    let mut engines = engines(&[Kernel::Lanes]);
    for_seeds(12, |dice| {
        let (width, height) = (dice.side(30), dice.side(30));
        let mut grids: Vec<Grid> = (0..70).map(|_| dice.walls(width, height)).collect();
        let bush = dice.point(&grids[0]);
        grids[dice.below(70)].set(bush, Cell::Bush).unwrap();
        let rules = dice.rules(&grids[0]);
        let observers = dice.observers(&grids[0], &rules, 70);
        let expected: Vec<_> = grids.iter().zip(&observers).map(|(grid, &o)| reference::fov(grid, &rules, o)).collect();
        for engine in &mut engines {
            let views = engine.views_on_each(&grids.iter().collect::<Vec<_>>(), &rules, &observers).unwrap();
            assert!(views.iter().map(|view| view.to_array()).eq(expected.iter().cloned()), "{engine:?}");
        }
    });
}

#[test]
fn matrices_follow_the_pair_rule() {
    let mut engines = engines(&[Kernel::Line, Kernel::Fan, Kernel::Scan, Kernel::Beams, Kernel::Lanes]);
    for_seeds(150, |dice| {
        let grid = dice.grid(70);
        let (rules, count) = (dice.rules(&grid), dice.pick(&[0, 1, 7, 65, 200]));
        let observers = dice.observers(&grid, &rules, 10);
        let mut targets: Vec<Point> = (0..count).map(|_| dice.point(&grid)).collect();
        if dice.below(3) == 0 {
            targets.retain(|&point| grid.get(point).is_some_and(Cell::is_standable));
        }
        let expected = Array2::from_shape_fn((10, targets.len()), |(i, j)| {
            reference::sees(&grid, &rules, observers[i], targets[j])
        });
        let pairs: Vec<_> = observers.iter().flat_map(|&from| targets.iter().map(move |&to| (from, to))).collect();
        for engine in &mut engines {
            let matrix = engine.matrix(&grid, &rules, &observers, &targets).unwrap();
            assert!(matrix.to_array() == expected, "{engine:?} {rules:?} {observers:?} {targets:?} {grid:?}");
            assert_eq!(matrix.count(), expected.iter().filter(|&&seen| seen).count());
        }
        assert!(engines[0].sees_pairs(&grid, &rules, &pairs).unwrap().iter().eq(&expected));
    });
}

#[test]
fn exposure_equals_the_reference_on_small_maps() {
    let mut engines = engines(&[Kernel::Sweep, Kernel::Beams, Kernel::Lanes]);
    for_seeds(60, |dice| {
        let grid = dice.grid(18);
        let rules = dice.rules(&grid);
        let expected = count_on_standable(&grid, grid.standable().map(|from| reference::fov(&grid, &rules, from)));
        for engine in &mut engines {
            assert_eq!(engine.exposure(&grid, &rules).unwrap(), expected, "{engine:?} {rules:?} {grid:?}");
        }
    });
}

#[test]
fn the_sweep_equals_the_scan_across_tiles_and_blocks() {
    let (mut engines, mut other) = (engines(&[Kernel::Sweep]), single());
    for_seeds(60, |dice| {
        // Planes are dense at short range, and sparse at long.
        let ([width, height], radii) = dice.pick::<(_, &[u32])>(&[
            ([65, 33], &[2, 31, 32, 33, 200]),
            ([17, 130], &[16, 97, 200]),
            ([130, 17], &[64, 97, 200]),
            ([790, 20], &[1, 9, 33]),
            ([20, 530], &[5, 17]),
            ([1200, 3], &[97]),
        ]);
        let grid = dice.grid_of(width, height);
        let rules = dice.rules(&grid).with_radius(Some(dice.pick(radii)));
        let expected = other.exposure_from(&grid, &rules, &grid.standable().collect::<Vec<_>>()).unwrap();
        for engine in &mut engines {
            assert!(engine.exposure(&grid, &rules).unwrap() == expected, "{engine:?} {rules:?} {grid:?}");
        }
    });
}

#[test]
fn ray_fit_equals_the_reference() {
    let mut engine = single();
    for_seeds(40, |dice| {
        let grid = dice.grid(40).with_tiling(Tiling::Square);
        let rules = dice.rules(&grid).with_diagonals(Diagonals::Open).with_algorithm(Algorithm::RayFit);
        let observers = dice.observers(&grid, &rules, 3);
        for (view, &observer) in engine.views(&grid, &rules, &observers).unwrap().iter().zip(&observers) {
            assert_eq!(view.to_array(), reference::fov(&grid, &rules, observer));
        }
    });
}

#[test]
fn a_shot_agrees_with_the_view_and_avoids_walls() {
    let mut engine = single();
    for_seeds(150, |dice| {
        let grid = dice.grid(24);
        let (rules, from) = (dice.rules(&grid), dice.point(&grid));
        let view = engine.fov(&grid, &rules, from).unwrap();
        let blocks = |point| grid.get(point).is_none_or(Cell::blocks_sight);
        let origin = grid.bounds().origin;
        let centre = |point: Point| grid.tiling().centre(Point::new(point.x - origin.x, point.y - origin.y));
        let touch = |a, b| (centre(a)[0] - centre(b)[0]).hypot(centre(a)[1] - centre(b)[1]) < 1.5;
        for to in grid.bounds().points() {
            let seen = sees(&grid, &rules, from, to).unwrap();
            assert!(grid.get(to) == Some(Cell::Wall) || seen == view.contains(to));
            let (path, arrives) = match shot(&grid, &rules, from, to).unwrap() {
                Shot::Clear(path) => (path, true),
                Shot::Blocked { path, blocker } => {
                    assert!(blocks(blocker) && touch(path[path.len() - 1], blocker));
                    (path, false)
                }
                Shot::OutOfReach => (vec![from], false),
            };
            assert_eq!((arrives, path[0], path[path.len() - 1] == to), (seen, from, seen));
            assert!(path.array_windows().all(|&[from, to]| touch(from, to)));
            assert!(!path.iter().any(|&point| point != from && point != to && blocks(point)));
        }
    });
}

#[test]
fn views_combine_and_unpack_like_arrays() {
    let mut engine = single();
    for_seeds(60, |dice| {
        let grid = dice.grid(90);
        let rules = dice.rules(&grid);
        let observers: Vec<Observer> = dice.observers(&grid, &rules, 40);
        let views = engine.views(&grid, &rules, &observers).unwrap();
        let (a, b) = (views.get(0).unwrap(), engine.fov(&grid, &rules, observers[1]).unwrap().into_owned());
        assert_eq!(b, views.get(1).unwrap());
        let (left, right) = (a.to_array(), b.to_array());
        assert_eq!(a.union(&b).unwrap().to_array(), &left | &right);
        assert_eq!(a.intersection(&b).unwrap().to_array(), &left & &right);
        assert_eq!(a.difference(&b).unwrap().to_array(), Zip::from(&left).and(&right).map_collect(|a, b| a & !b));
        assert!(a.iter().all(|point| a.bits()[a.index(point).unwrap()] && a.bounds().contains(point)));

        let around = Bounds::around(observers[0].at, dice.below(70) as u32);
        let mut cells = vec![7u8; around.width * around.height];
        a.unpack(around, &mut cells);
        assert!(around.points().map(|point| u8::from(a.contains(point))).eq(cells));
    });
}
