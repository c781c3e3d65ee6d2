//! Verification passes what is symmetric and catches what is not.

use gridsight::check::reference;
use gridsight::{Algorithm, Cell, Diagonals, Engine, Grid, Kernel, Point, Rules, Symmetry, Tiling};

use crate::scenes::{engines, for_seeds, single};

#[test]
fn shadowcasting_is_symmetric_under_every_round_rule() {
    let mut engines = engines(&[Kernel::Scan, Kernel::Beams, Kernel::Lanes]);
    for_seeds(40, |dice| {
        let grid = dice.grid(60);
        let rules = dice.round_rules(&grid);
        let seen: u64 = single().exposure(&grid, &rules).unwrap().iter().map(|&count| u64::from(count)).sum();
        for engine in &mut engines {
            let report = engine.verify(&grid, &rules).unwrap();
            let expected = (seen - grid.standable().count() as u64, 0);
            assert_eq!((report.pairs, report.one_way), expected, "{engine:?} {rules:?} {grid:?}");
        }
    });
}

#[test]
fn one_way_pairs_of_cones_and_ray_fit_are_all_counted() {
    let mut engine = Engine::new().with_threads(2).unwrap();
    for_seeds(30, |dice| {
        let grid = dice.grid(20);
        let rules = match dice.round_rules(&grid) {
            rules if grid.tiling() != Tiling::Square || dice.below(2) == 0 => rules.with_cone(dice.cone(360.0)),
            rules => rules.with_diagonals(Diagonals::Open).with_algorithm(Algorithm::RayFit),
        };
        let cells: Vec<Point> = grid.standable().collect();
        let views: Vec<_> = cells.iter().map(|&from| reference::fov(&grid, &rules, from)).collect();
        let sees = |a: usize, b: usize| a != b && views[a][grid.bounds().index(cells[b]).unwrap()];
        let pairs: Vec<_> =
            (0..cells.len()).flat_map(|a| (0..cells.len()).map(move |b| (a, b))).filter(|&(a, b)| sees(a, b)).collect();
        let mut one_way: Vec<_> =
            pairs.iter().filter(|&&(a, b)| !sees(b, a)).map(|&(a, b)| (cells[a], cells[b])).collect();
        one_way.sort();
        let report = engine.verify(&grid, &rules).unwrap();
        assert_eq!((report.pairs, report.one_way), (pairs.len() as u64, one_way.len() as u64));
        assert!(report.examples.iter().eq(one_way.iter().take(Symmetry::MAX_EXAMPLES)));
    });
}

#[test]
fn a_single_wrong_bit_is_caught() {
    for_seeds(20, |dice| {
        let (grid, rules) = (dice.walls(30, 20), Rules::unlimited());
        let cells: Vec<Point> = grid.standable().collect();
        let (from, to) = (cells[dice.below(cells.len() / 2)], cells[cells.len() - 1 - dice.below(cells.len() / 2)]);
        let (from, to) = dice.pick(&[(from, to), (to, from)]);
        let views = single().views(&grid, &rules, &cells).unwrap();
        let view_of = |point| views.get(cells.iter().position(|&cell| cell == point).unwrap()).unwrap();
        let was_seen = view_of(from).contains(to);
        let faulty = |at: Point, mark: &mut dyn FnMut(Point)| {
            view_of(at).iter().filter(|&cell| (at, cell) != (from, to)).for_each(&mut *mark);
            if at == from && !was_seen {
                mark(to);
            }
        };
        let report = Engine::new().verify_with(&grid, faulty).unwrap();
        assert_eq!((report.one_way, report.examples), (1, [if was_seen { (to, from) } else { (from, to) }].into()));
    });
}

/// Ford's algorithm with its slopes in `f32`.
fn float_shadowcast(grid: &Grid, from: Point, mark: &mut dyn FnMut(Point)) {
    for [xx, xy, yx, yy] in [[1, 0, 0, 1], [1, 0, 0, -1], [0, 1, 1, 0], [0, -1, 1, 0]] {
        let mut rows = vec![(1, -1.0f32, 1.0f32)];
        while let Some((depth, mut low, high)) = rows.pop() {
            let (reach, mut was_wall) = (depth as f32, None);
            for column in (reach * low + 0.5).floor() as i32..=(reach * high - 0.5).ceil() as i32 {
                let at = Point::new(from.x + xx * column + xy * depth, from.y + yx * column + yy * depth);
                let (is_wall, edge) = (grid.get(at) != Some(Cell::Floor), (2 * column - 1) as f32 / (2.0 * reach));
                if is_wall || (reach * low..=reach * high).contains(&(column as f32)) {
                    mark(at);
                }
                match was_wall.replace(is_wall) {
                    Some(true) if !is_wall => low = edge,
                    Some(false) if is_wall => rows.push((depth + 1, low, edge)),
                    _ => {}
                }
            }
            if was_wall == Some(false) {
                rows.push((depth + 1, low, high));
            }
        }
    }
}

#[test]
fn a_shadowcaster_with_f32_slopes_is_caught() {
    let mut grid = Grid::new(23, 14).unwrap();
    grid.set((11, 6), Cell::Wall).unwrap();
    let report = single().verify_with(&grid, |from, mark| float_shadowcast(&grid, from, mark)).unwrap();
    let (a, b) = (Point::new(0, 0), Point::new(22, 13));
    assert!(report.examples.contains(&(a, b)) != report.examples.contains(&(b, a)), "{report:?}");
    assert_eq!(single().verify(&grid, &Rules::unlimited()).unwrap().one_way, 0);
}
