//! Thread pools, progress and cancelling.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex};

use gridsight::rayon::ThreadPoolBuilder;
use gridsight::{Engine, Error, Grid, Rules};

use crate::scenes::{for_seeds, single};

type Job = fn(&mut Engine, &Grid, &Rules) -> Result<String, Error>;

const JOBS: [Job; 6] = [
    |engine, grid, rules| Ok(format!("{:?}", engine.views(grid, rules, &[(3, 4); 1500])?.get(1499))),
    |engine, grid, rules| Ok(engine.union(grid, rules, &[(3, 4); 1500])?.count().to_string()),
    |engine, grid, rules| Ok(engine.matrix(grid, rules, &[(3, 4); 1500], &[(4, 4); 9])?.count().to_string()),
    |engine, grid, rules| Ok(engine.exposure_from(grid, rules, &[(3, 4); 1500])?.sum().to_string()),
    |engine, grid, rules| Ok(engine.exposure(grid, rules)?.sum().to_string()),
    |engine, grid, rules| Ok(engine.verify(grid, rules)?.pairs.to_string()),
];

#[test]
fn progress_reaches_the_total_and_a_cancelled_engine_works_again() {
    let (cancel, left) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU64::new(0)));
    let (asked, least_left) = (cancel.clone(), left.clone());
    let mut engine = Engine::new().with_threads(3).unwrap().with_progress(move |progress| {
        least_left.fetch_min(progress.total - progress.done, Relaxed);
        if asked.load(Relaxed) && progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    for_seeds(4, |dice| {
        let grid = dice.walls(70, 50);
        for (job, rules) in JOBS.iter().flat_map(|job| [(job, Rules::within(6)), (job, Rules::unlimited())]) {
            cancel.store(true, Relaxed);
            assert_eq!(job(&mut engine, &grid, &rules), Err(Error::Cancelled));
            cancel.store(false, Relaxed);
            left.store(u64::MAX, Relaxed);
            assert_eq!(job(&mut engine, &grid, &rules), job(&mut single(), &grid, &rules));
            assert_eq!(left.load(Relaxed), 0);
        }
    });
}

#[test]
fn work_runs_on_the_callers_pool() {
    let pool = ThreadPoolBuilder::new().num_threads(2).thread_name(|_| "mine".into()).build().unwrap();
    let (both, names) = (Barrier::new(2), Mutex::new(Vec::new()));
    let visit = |index: usize, _: gridsight::View| {
        if index.is_multiple_of(512) {
            both.wait();
            names.lock().unwrap().push(std::thread::current().name() == Some("mine"));
        }
    };
    let mut engine = Engine::new().with_pool(Arc::new(pool));
    engine.for_each_view(&Grid::new(9, 9).unwrap(), &Rules::within(2), &[(4, 4); 1024], visit).unwrap();
    assert_eq!(names.into_inner().unwrap().iter().filter(|&&in_pool| in_pool).count(), 1);
}
