//! Tables answer as the live engine does, however they were made.

use gridsight::check::reference;
use gridsight::table::{Bake, Shard, Table, merge};
use gridsight::{Cell, Cone, Cover, Engine, Grid, Kernel, Observer, Point, Rules, sees};

use crate::scenes::{engines, for_seeds, single};

pub fn bytes_of(bake: &Bake, engine: &mut Engine) -> Vec<u8> {
    let mut bytes = Vec::new();
    bake.write(engine, &mut bytes).unwrap();
    bytes
}

pub fn baked(grid: &Grid, rules: &Rules) -> Vec<u8> {
    bytes_of(&Bake::new(grid, rules).unwrap().with_notes("notes"), &mut single())
}

#[test]
fn every_pair_equals_the_live_engine() {
    let mut engine = single();
    for_seeds(60, |dice| {
        let grid = dice.grid(90);
        let rules = dice.round_rules(&grid);
        let table = Table::from_bytes(baked(&grid, &rules)).unwrap();
        assert!(table.matches(&grid) && table.grid() == &grid);
        assert_eq!((table.rules(), table.notes()), (&rules, "notes"));
        let (askers, cells) = (dice.observers(&grid, &rules, 30), grid.bounds().points().collect::<Vec<_>>());
        let live = engine.matrix(&grid, &rules, &askers, &cells).unwrap();
        let pairs: Vec<_> = askers.iter().flat_map(|&from| cells.iter().map(move |&to| (from, to))).collect();
        assert!(table.sees_pairs(&mut engine, &pairs).unwrap().iter().eq(&live.to_array()), "{rules:?} {grid:?}");
        for targets in [&cells[..cells.len().min(9)], &cells] {
            assert_eq!(
                table.matrix(&mut engine, &askers, targets).unwrap(),
                engine.matrix(&grid, &rules, &askers, targets).unwrap()
            );
        }
        let view = table.view(&mut engine, askers[0]).unwrap();
        assert!(view.iter().all(|to| grid.get(to).is_some_and(Cell::is_standable)));
        assert!(grid.standable().all(|to| view.contains(to) == table.sees(askers[0], to).unwrap()));
        table.verify(&mut engine).unwrap();
    });
}

#[test]
fn the_bytes_are_the_same_for_any_kernel_threads_or_shards() {
    let mut engines = engines(&[Kernel::Scan, Kernel::Beams, Kernel::Lanes]);
    for_seeds(30, |dice| {
        let grid = dice.grid(70);
        let (bake, count) = (Bake::new(&grid, &dice.round_rules(&grid)).unwrap(), dice.pick(&[1, 2, 7, 100]));
        let whole = bytes_of(&bake, &mut single());
        engines.iter_mut().for_each(|engine| assert!(bytes_of(&bake, engine) == whole, "{engine:?}"));

        let shard = |number| bytes_of(&bake.clone().with_shard(number, count).unwrap(), &mut engines[0]);
        let shards: Vec<_> = (1..=count).rev().map(shard).map(|bytes| Shard::from_bytes(bytes).unwrap()).collect();
        let mut merged = Vec::new();
        merge(&shards, &mut merged).unwrap();
        assert!(merged == whole);
        assert_eq!(bake.estimate(&mut single()).unwrap().bytes, whole.len() as u64, "a small map is sampled whole");
    });
}

#[test]
fn updates_give_the_bytes_of_a_fresh_bake() {
    let mut engine = single();
    for_seeds(80, |dice| {
        let mut grid = dice.grid(66);
        let rules = dice.round_rules(&grid);
        let mut table = Table::from_bytes(baked(&grid, &rules)).unwrap();
        for edits in [1, 1, 0, 1, dice.pick(&[3, 3, 200])] {
            for _ in 0..edits {
                grid.set(dice.point(&grid), dice.pick(&Cell::ALL)).unwrap();
            }
            let (fresh, mut streamed, mut in_memory) = (baked(&grid, &rules), Vec::new(), Vec::new());
            let was_current = table.matches(&grid);
            table.write_updated(&mut engine, &grid, &mut streamed).unwrap();
            assert!(table.update(&mut engine, &grid).unwrap() == 0 || !was_current);
            table.write(&mut in_memory).unwrap();
            assert!(streamed == fresh && in_memory == fresh && table.matches(&grid), "{rules:?} {grid:?}");
        }
        table.verify(&mut engine).unwrap();
        let other = dice.walls(9, 70);
        assert!(!table.matches(&other));
        table.update(&mut engine, &other).unwrap();
        assert!(table.matches(&other) && table.verify(&mut engine).is_ok());
    });
}

#[test]
fn a_door_is_repaired_from_its_own_rooms() {
    let mut grid = Grid::from_fn(256, 256, |at| Cell::from(at.x % 16 == 0 || at.y % 16 == 0)).unwrap();
    let mut table = Bake::new(&grid, &Rules::unlimited()).unwrap().to_table(&mut single()).unwrap();
    grid.set((128, 136), Cell::Floor).unwrap();
    let redone = table.update(&mut single(), &grid).unwrap();
    assert!(table.sees((120, 136), (135, 136)).unwrap());
    assert!((1..=4 * 225).contains(&redone), "{redone}");
}

#[test]
fn the_estimate_of_a_large_map_is_close() {
    for_seeds(2, |dice| {
        let grid = dice.walls(400, 300);
        let bake = Bake::new(&grid, &Rules::within(10)).unwrap();
        let ratio = bake.estimate(&mut single()).unwrap().bytes as f64 / bytes_of(&bake, &mut single()).len() as f64;
        assert!((0.9..1.1).contains(&ratio), "{ratio}");
    });
}

#[test]
fn cover_is_hidden_from_threats_with_a_shot_at_a_target() {
    let mut engine = single();
    for_seeds(40, |dice| {
        let grid = dice.grid(30);
        let rules = dice.round_rules(&grid);
        let table = Bake::new(&grid, &rules).unwrap().to_table(&mut engine).unwrap();
        let (threats, targets): (Vec<Observer>, _) =
            (dice.observers(&grid, &rules, 2), [dice.point(&grid), dice.point(&grid)]);
        let cover = Cover { threats: &threats, targets: dice.pick(&[None, Some(&targets[..]), Some(&targets[..])]) };
        let is_cover = |&cell: &Point| {
            !threats.iter().any(|&threat| reference::sees(&grid, &rules, threat, cell))
                && cover
                    .targets
                    .is_none_or(|targets| targets.iter().any(|&to| reference::sees(&grid, &rules, cell, to)))
        };
        let mut expected: Vec<Point> = grid.standable().filter(is_cover).collect();
        let mut found: Vec<Point> = table.cover(&mut engine, cover).unwrap().iter().collect();
        [&mut expected, &mut found].into_iter().for_each(|cells| cells.sort());
        assert_eq!(found, expected);

        let (near, reach) = (dice.point(&grid), dice.pick(&[0, 2, 9, u32::MAX]));
        let open = Grid::new(grid.width(), grid.height()).unwrap().with_tiling(grid.tiling());
        let local = |at: Point| Point::new(at.x - grid.bounds().origin.x, at.y - grid.bounds().origin.y);
        let distance = |at: &Point| {
            let ([x, y], [near_x, near_y]) = (grid.tiling().centre(local(*at)), grid.tiling().centre(local(near)));
            ((x - near_x).powi(2) + (y - near_y).powi(2)).round() as i64
        };
        expected.retain(|&cell| sees(&open, &Rules::within(reach), local(near), local(cell)).unwrap());
        expected.sort_by_key(distance);
        assert_eq!(table.cover_near(&mut engine, cover, near, reach).unwrap(), expected);
        assert_eq!(engine.cover_near(&grid, &rules, cover, near, reach).unwrap(), expected);
    });
}

#[test]
fn cones_are_not_baked() {
    let rules = Rules::within(5).with_cone(Cone::new(0.0, 90.0).unwrap());
    assert!(Bake::new(&Grid::new(4, 4).unwrap(), &rules).unwrap_err().to_string().contains("leave the cone out"));
}
