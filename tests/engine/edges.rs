//! The limits of size, and input that makes no sense.

use gridsight::check::reference;
use gridsight::ndarray::array;
use gridsight::{Algorithm, Cell, Cone, Error, Grid, MAX_SIDE, Observer, Point, Rules, Shape, Tiling, sees};

use crate::scenes::{for_seeds, single};

#[test]
fn long_thin_maps_at_the_size_limit_are_exact() {
    let mut engine = single();
    for_seeds(12, |dice| {
        let (short, tall) = (2 + dice.below(4), dice.below(2) == 0);
        let (width, height) = if tall { (short, MAX_SIDE) } else { (MAX_SIDE, short) };
        let mut grid =
            Grid::new(width, height).unwrap().with_tiling(dice.pick(&[Tiling::Square, Tiling::Square, Tiling::EvenR]));
        for _ in 0..4 {
            grid.set(dice.point(&grid), Cell::Wall).unwrap();
        }
        let rules = Rules::unlimited();
        for from in [Point::new(0, 0), Point::new(width as i32 - 1, height as i32 - 2), dice.point(&grid)] {
            let view = engine.fov(&grid, &rules, from).unwrap();
            assert!(view.to_array() == reference::fov(&grid, &rules, from));
            for to in (0..40).map(|_| dice.point(&grid)).filter(|&to| grid.get(to) == Some(Cell::Floor)) {
                assert_eq!(sees(&grid, &rules, from, to), Ok(view.contains(to)));
            }
        }
    });
}

#[test]
fn a_corridor_at_the_size_limit_sees_all_of_itself() {
    let mut grid = Grid::new(MAX_SIDE, 1).unwrap();
    grid.set((1000, 0), Cell::Wall).unwrap();
    let counts = single().exposure(&grid, &Rules::unlimited()).unwrap();
    assert_eq!([counts[[0, 0]], counts[[0, 1000]], counts[[0, MAX_SIDE - 1]]], [1000, 0, MAX_SIDE as u32 - 1001]);
}

#[test]
fn an_edited_grid_equals_one_built_afresh() {
    for_seeds(30, |dice| {
        let mut grid = dice.grid(70);
        let mut cells = grid.to_array();
        for _ in 0..50 {
            let (at, cell) = (dice.point(&grid), dice.pick(&Cell::ALL));
            let old = std::mem::replace(&mut cells[grid.bounds().index(at).unwrap()], cell);
            assert_eq!(grid.set(at, cell), Ok(old));
        }
        let fresh = Grid::from_array(cells.view()).unwrap().with_tiling(grid.tiling());
        assert_eq!(grid, fresh.with_origin(grid.bounds().origin).unwrap());
    });
}

#[test]
fn bad_maps_are_refused() {
    assert_eq!(Grid::new(0, 3), Err(Error::Size { width: 0, height: 3 }));
    assert!(Grid::new(MAX_SIDE + 1, 1).is_err());
    assert_eq!(Grid::from_codes(array![[0, 9]].view()), Err(Error::CellCode { code: 9, at: Point::new(1, 0) }));
    assert!(Grid::new(1, 1).unwrap().with_origin((i32::MIN, 0)).is_err());
}

#[test]
fn the_first_observer_off_the_map_is_named() {
    let (grid, mut engine) = (Grid::new(4, 4).unwrap(), gridsight::Engine::new());
    let mut observers = vec![(1, 1); 3000];
    (observers[700], observers[2900]) = ((4, 0), (i32::MIN, i32::MAX));
    let message = engine.views(&grid, &Rules::within(2), &observers).unwrap_err().to_string();
    assert_eq!(message, "observer 700: the point 4,0 is outside the map, which spans 0,0 to 3,3");
    assert!(engine.for_each_view(&grid, &Rules::within(2), &observers, |_, _| panic!("nothing is visited")).is_err());
    let message = engine.matrix(&grid, &Rules::within(2), &[(0, 0)], &observers).unwrap_err().to_string();
    assert!(message.starts_with("target 700"), "{message}");
}

#[test]
fn rules_that_make_no_sense_say_what_to_change() {
    let (squares, mut engine) = (Grid::new(4, 4).unwrap(), single());
    let (hexes, triangle) = (squares.clone().with_tiling(Tiling::OddQ), Rules::within(3).with_shape(Shape::Triangle));
    let ray_fit = Rules::unlimited().with_algorithm(Algorithm::RayFit);
    for (grid, rules, advice) in [
        (&squares, triangle, "arc below 180"),
        (&squares, triangle.with_cone(Cone::new(0.0, 180.0).unwrap()), "arc below 180"),
        (&squares, triangle.with_cone(Cone::new(0.0, 90.0).unwrap()).with_radius(None), "needs a radius"),
        (&hexes, Rules::within(3).with_shape(Shape::Diamond), "leave the shape out"),
        (&hexes, ray_fit, "use shadowcast"),
    ] {
        let message = engine.fov(grid, &rules, Observer::at((0, 0))).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
    assert!(engine.exposure(&squares, &ray_fit).is_err());
    assert!(Cone::new(f64::NAN, 90.0).is_err() && Cone::new(0.0, -1.0).is_err());
}

#[test]
fn results_over_the_memory_limit_are_refused() {
    let (grid, mut engine) = (Grid::new(600, 600).unwrap(), single().with_memory_limit(1 << 20));
    let (many, rules) = (vec![(5, 5); 5000], Rules::unlimited());
    let refused = |result: Result<(), Error>| matches!(result, Err(Error::TooLarge { limit: 0x10_0000, .. }));
    assert!(refused(engine.views(&grid, &rules, &many).map(drop)));
    assert!(refused(engine.matrix(&grid, &rules, &many, &many).map(drop)));
    assert!(refused(engine.exposure(&grid, &rules).map(drop)));
    assert!(refused(engine.verify(&grid, &rules).map(drop)));
    assert_eq!(engine.views(&grid, &Rules::within(4), &many).unwrap().len(), 5000);
}
