//! Visibility polygons beside `geo-visibility`, on one thread, with the same edges and eyes.
//!
//! Both sides get their input ready outside the timing. For a map, the peer gets the merged edges, and for each eye
//! only those that face it. `one-shot` also times the building of our scene, for callers whose walls all move.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use geo_types::Line;
use geo_visibility::Visibility;
use gridsight::polygon::{Coord, Eye, Scene};
use gridsight::{Grid, Point};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const EYES: usize = 16;
const RANGE: f64 = 16.0;

/// An eye, and the lines that the peer needs for it.
type View = (Coord, Vec<Line>);

struct Case {
    scene: Scene,
    views: Vec<View>,
}

fn map_case(side: usize, is_wall: impl Fn(&mut Pcg64, Point) -> bool) -> Case {
    let rng = &mut Pcg64::seed_from_u64(1);
    let grid = Grid::from_fn(side, side, |at| is_wall(rng, at).into()).unwrap();
    let (scene, floor) = (Scene::from_grid(&grid).unwrap(), grid.standable().collect::<Vec<_>>());
    let view = |_| {
        let cell = floor[rng.random_range(0..floor.len())];
        let [x, y] = [cell.x, cell.y].map(|at| f64::from(at) + rng.random_range(0.1..0.9));
        let facing = scene.segments().filter(|[a, b]| (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]));
        ([x, y], facing.map(|[start, end]| Line::new(start, end)).collect())
    };
    Case { views: (0..EYES).map(view).collect(), scene }
}

/// One segment in each unit square, since the peer cannot take segments that cross.
fn segments_case(side: u32) -> Case {
    let rng = &mut Pcg64::seed_from_u64(1);
    let mut inside = |square: u32| [square % side, square / side].map(|at| f64::from(at) + rng.random_range(0.0..1.0));
    let segments: Vec<_> = (0..side * side).map(|square| [inside(square), inside(square)]).collect();
    let scene = Scene::from_segments(segments, [[0.0; 2], [side.into(); 2]]).unwrap();
    let lines: Vec<Line> = scene.segments().map(|[start, end]| Line::new(start, end)).collect();
    let views = (0..EYES).map(|_| ([(); 2].map(|()| rng.random_range(0.0..side.into())), lines.clone())).collect();
    Case { scene, views }
}

fn peer_polygon((eye, lines): &View) -> geo_types::Polygon {
    geo_types::Point::from(*eye).visibility(lines.as_slice())
}

fn compare(criterion: &mut Criterion, name: &str, Case { scene, views }: Case) {
    for view in &views {
        let theirs = peer_polygon(view).exterior().lines().map(|line| line.determinant()).sum::<f64>().abs() / 2.0;
        let ours = scene.polygon(view.0).unwrap().area();
        assert!((ours / theirs - 1.0).abs() < 1e-3, "{name}: the areas from {:?} are {ours} and {theirs}", view.0);
    }

    let mut group = criterion.benchmark_group(format!("polygon/{name}/{}-edges", scene.segments().len()));
    group.throughput(Throughput::Elements(EYES as u64)).sampling_mode(SamplingMode::Flat);
    let mut time = |name: &str, job: &dyn Fn(&View) -> usize| {
        group.bench_function(name, |bencher| bencher.iter(|| black_box(&views).iter().map(job).sum::<usize>()));
    };
    let corners = |scene: &Scene, eye: Eye| black_box(scene.polygon(eye).unwrap()).vertices().len();
    time("gridsight", &|&(eye, _)| corners(&scene, Eye::at(eye)));
    time("gridsight-range-16", &|&(eye, _)| corners(&scene, Eye::at(eye).range(RANGE)));
    time("gridsight-one-shot", &|(eye, lines)| {
        let segments = lines.iter().map(|line| [line.start.into(), line.end.into()]);
        corners(&Scene::from_segments(segments, scene.bounds()).unwrap(), Eye::at(*eye))
    });
    time("geo-visibility", &|view| black_box(peer_polygon(view)).exterior().0.len());
}

fn polygons(criterion: &mut Criterion) {
    let is_room_wall =
        |_: &mut Pcg64, at: Point| (at.x % 16 == 0 && at.y % 16 != 5) || (at.y % 16 == 0 && at.x % 16 != 9);
    compare(criterion, "segments", segments_case(1));
    compare(criterion, "segments", segments_case(3));
    compare(criterion, "segments", segments_case(32));
    compare(criterion, "pillars", map_case(32, |rng, _| rng.random_bool(0.02)));
    compare(criterion, "pillars", map_case(256, |rng, _| rng.random_bool(0.005)));
    compare(criterion, "rooms", map_case(256, is_room_wall));
    compare(criterion, "noise", map_case(256, |rng, _| rng.random_bool(0.1)));
}

/// The worst case: tangents to a circle round the eye are all in view, and the long ones all cross.
fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth");
    for count in [1_000, 10_000, 100_000] {
        for (name, reach) in [("apart", 1.0 / f64::from(count)), ("crossing", 1e6)] {
            let tangent = |index: u32| {
                let (sin, cos) = (TAU * f64::from(index) / f64::from(count)).sin_cos();
                [-reach, reach].map(|along| [cos - along * sin, sin + along * cos])
            };
            let scene = Scene::from_segments((0..count).map(tangent), [[-2.0; 2], [2.0; 2]]).unwrap();
            let corners = || scene.polygon(black_box([0.2, 0.1])).unwrap().vertices().len();
            assert!(corners() >= count as usize, "{name}: some of {count} tangents are hidden");
            group.throughput(Throughput::Elements(count.into())).sampling_mode(SamplingMode::Flat);
            group.bench_function(BenchmarkId::new(name, count), |bencher| bencher.iter(corners));
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(500));
    targets = polygons, growth
}
criterion_main!(benches);
