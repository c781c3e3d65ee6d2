//! A warm engine allocates nothing for each observer.

use gridsight::{Cell, Cone, Engine, Grid, Observer, Rules, Views};

fn allocations(job: impl FnOnce()) -> u64 {
    allocation_counter::measure(job).count_total
}

#[test]
fn views_cost_no_allocation_once_the_engine_is_warm() {
    let grid = Grid::from_fn(150, 150, |at| Cell::from((at.x * 7 + at.y * 13) % 23 == 0)).unwrap();
    let plain: Vec<Observer> = grid.standable().step_by(7).map(Observer::at).collect();
    let varied = |(index, observer): (u32, &Observer)| {
        observer.with_radius(index % 90).with_cone(Cone::new(index.into(), 100.0).unwrap())
    };
    let mixed: Vec<Observer> = (0..).zip(&plain).map(varied).collect();
    let (mut engine, mut views) = (Engine::new().with_threads(1).unwrap(), Views::default());
    for (rules, observers) in [(Rules::within(8), &plain), (Rules::unlimited(), &plain), (Rules::within(8), &mixed)] {
        let mut job = || {
            engine.views_into(&grid, &rules, observers, &mut views).unwrap();
            engine.for_each_view(&grid, &rules, observers, |_, view| assert!(view.count() > 0)).unwrap();
            assert!(observers.iter().all(|&observer| engine.fov(&grid, &rules, observer).is_ok()));
        };
        assert!(allocations(&mut job) > 0, "the first run grows the buffers");
        assert_eq!(allocations(&mut job), 0);
    }
}
