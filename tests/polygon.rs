//! Visibility polygons against brute-force segment tests, on scenes that are as degenerate as they can be made.

use std::assert_matches;
use std::f64::consts::{PI, TAU};

use gridsight::polygon::{Coord, Error, Eye, Polygon, Scene};
use gridsight::{Cell, Grid, Point, Tiling};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

type Segment = [Coord; 2];

const SIDE: f64 = 12.0;
const ROOM: [Coord; 2] = [[0.0, 0.0], [SIDE, SIDE]];

fn map(rows: &[&str]) -> Grid {
    let letter = |at: Point| char::from(rows[at.y as usize].as_bytes()[at.x as usize]);
    let cell = |at| Cell::ALL.into_iter().find(|cell| cell.letter() == letter(at)).unwrap();
    Grid::from_fn(rows[0].len(), rows.len(), cell).unwrap()
}

fn area(rows: &[&str], eye: impl Into<Eye>) -> f64 {
    Scene::from_grid(&map(rows)).unwrap().polygon(eye).unwrap().area()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

fn turn(a: Coord, b: Coord, c: Coord) -> f64 {
    let coord = |[x, y]: Coord| robust::Coord { x, y };
    robust::orient2d(coord(a), coord(b), coord(c))
}

fn crosses([a, b]: Segment, [c, d]: Segment) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

/// Whether a segment passes through the inside of a cell.
fn enters(cell: Point, [from, to]: Segment) -> bool {
    let (mut first, mut last) = (0.0f64, 1.0f64);
    for (axis, low) in [cell.x, cell.y].map(f64::from).into_iter().enumerate() {
        let [a, b] = [low, low + 1.0].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
        (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
    }
    first < last
}

fn anywhere(rng: &mut Pcg64, [min, max]: [Coord; 2]) -> Coord {
    [0, 1].map(|axis| rng.random_range(min[axis]..max[axis]))
}

/// A point whose coordinates are multiples of `step`, where touching and lining up are the rule.
fn on_lattice(rng: &mut Pcg64, bounds: [Coord; 2], step: f64) -> Coord {
    anywhere(rng, bounds).map(|value| (value / step).round() * step)
}

/// Gives an eye a random range and cone, or not, and holds its polygon to `is_clear` at random points.
fn check(rng: &mut Pcg64, scene: &Scene, at: Coord, is_clear: impl Fn(Coord) -> bool) {
    let range = if rng.random_bool(0.3) { f64::from(rng.random_range(1..24)) / 2.0 } else { f64::INFINITY };
    let (facing, arc) = match rng.random_range(0..6) {
        0 => (rng.random_range(-720.0..720.0), rng.random_range(0.0..360.0)),
        1 => (45.0 * f64::from(rng.random_range(-8..8)), 90.0 * f64::from(rng.random_range(1..4))),
        _ => (0.0, 360.0),
    };
    let eye = Eye::at(at).range(range).cone(facing, arc);
    let polygon = scene.polygon(eye).unwrap();
    let [min, max] = scene.bounds();
    let in_bounds = |point: Coord| (0..2).all(|axis| (min[axis]..=max[axis]).contains(&point[axis]));
    assert!(polygon.vertices().iter().all(|&vertex| in_bounds(vertex)), "{polygon:?} leaves {scene:?}");
    for _ in 0..60 {
        // Half of the points are close to a vertex, where a mistake would show first.
        let vertex = polygon.vertices()[rng.random_range(0..polygon.vertices().len())];
        let near_vertex = [-0.01, 0.01].map(|margin| vertex.map(|value| value + margin));
        let region = if rng.random() { near_vertex } else { [min, max] };
        let point = anywhere(rng, region);
        let (x, y) = (point[0] - at[0], point[1] - at[1]);
        if (0.9996..1.0).contains(&(x.hypot(y) / range)) {
            continue;
        }
        let off_facing = ((y.atan2(x).to_degrees() - facing + 180.0).rem_euclid(360.0) - 180.0).abs();
        let expected = in_bounds(point) && x.hypot(y) < range && off_facing <= arc / 2.0 && is_clear(point);
        assert_eq!(polygon.contains(point), expected, "{point:?} from {eye:?} in {scene:?}");
    }
}

fn check_segments(rng: &mut Pcg64, segments: &[Segment], eyes: &[Coord]) {
    let scene = Scene::from_segments(segments.iter().copied(), ROOM).unwrap();
    for &eye in eyes {
        check(rng, &scene, eye, |point| !segments.iter().any(|&segment| crosses(segment, [eye, point])));
    }
}

#[test]
fn crossing_segments_agree_with_brute_force() {
    for seed in 0..300 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let (count, length) = [(3, 12.0), (20, 12.0), (60, 2.0), (400, 0.4)][seed as usize % 4];
        let segment = |_| {
            let start = anywhere(rng, ROOM);
            [start, start.map(|value| value + rng.random_range(-length..length))]
        };
        let segments: Vec<Segment> = (0..count).map(segment).collect();
        let eyes = [anywhere(rng, ROOM), anywhere(rng, ROOM), segments[0][0]];
        check_segments(rng, &segments, &eyes);
    }
}

#[test]
fn touching_collinear_and_empty_segments_agree_with_brute_force() {
    for seed in 0..900 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        // Multiples of 1.2 are rounded, so what should line up misses by a hair.
        let step = [3.0, 1.0, 1.2][seed as usize % 3];
        let count = rng.random_range(1..30);
        let segments: Vec<Segment> = (0..count).map(|_| [(); 2].map(|()| on_lattice(rng, ROOM, step))).collect();
        let [start, end] = segments[0];
        let on_segment = [0, 1].map(|axis| start[axis].midpoint(end[axis]));
        let eyes = [on_lattice(rng, ROOM, step), on_lattice(rng, ROOM, step / 2.0), start, on_segment];
        check_segments(rng, &segments, &eyes);
    }
}

#[test]
fn eyes_a_hair_from_corners_and_crossings_agree_with_brute_force() {
    for seed in 0..600 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let step = [3.0, 1.2][seed as usize % 2];
        let count = rng.random_range(1..20);
        let segments: Vec<Segment> = (0..count).map(|_| [(); 2].map(|()| on_lattice(rng, ROOM, step))).collect();
        let eyes = [1e-15, 1e-14, 1e-12, 1e-9].map(|hair| {
            let nudged = on_lattice(rng, ROOM, step).map(|at| at + hair * f64::from(rng.random_range(-2..=2)));
            nudged.map(|at| at.clamp(0.0, SIDE))
        });
        check_segments(rng, &segments, &eyes);
    }
}

#[test]
fn wildly_mixed_magnitudes_give_a_polygon_within_bounds() {
    const SIZES: [f64; 10] = [0.0, 5e-324, 1e-50, 1e-20, 0.1, 1.0, 3.0, 1e16, 1e30, 1e50];
    let size = |rng: &mut Pcg64| SIZES[rng.random_range(0..SIZES.len())];
    let point = |rng: &mut Pcg64| [(); 2].map(|()| if rng.random() { size(rng) } else { -size(rng) });
    for seed in 0..3000 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let side = size(rng).max(1e-50);
        let segments: Vec<Segment> = (0..seed % 20).map(|_| [point(rng), point(rng)]).collect();
        let scene = Scene::from_segments(segments, [[-side; 2], [side; 2]]).unwrap();
        let eye = Eye::at(point(rng).map(|at| at.clamp(-side, side)));
        for eye in [eye, eye.range(size(rng)), eye.cone(point(rng)[0], size(rng).min(359.0))] {
            let polygon = scene.polygon(eye).unwrap();
            let in_bounds = polygon.vertices().as_flattened().iter().all(|at| at.abs() <= side);
            assert!(in_bounds && polygon.area().is_finite(), "seed {seed}: {eye:?} sees {polygon:?}");
        }
    }
}

#[test]
fn maps_agree_with_brute_force() {
    for seed in 0..400 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let width = [1, 2, 5, 9, 31, 32, 33, 65][seed as usize % 8];
        let (height, density) = (rng.random_range(1..20), [0.03, 0.2, 0.6][seed as usize % 3]);
        let cell = |_| if rng.random_bool(density) { Cell::ALL[rng.random_range(1..4)] } else { Cell::Floor };
        let grid = Grid::from_fn(width, height, cell).unwrap();
        let grid = grid.with_origin((rng.random_range(-40..40), rng.random_range(-40..40))).unwrap();
        let scene = Scene::from_grid(&grid).unwrap();
        let blocks = |cell: Point| grid.get(cell).is_none_or(Cell::blocks_sight);
        for step in [1.0, 1.0, 0.5, 0.5, 1.0 / 1024.0] {
            let eye = on_lattice(rng, scene.bounds(), step);
            let beside = |[x, y]: Coord| Point::new((eye[0] + x).floor() as i32, (eye[1] + y).floor() as i32);
            let touching = [[1e-6, 1e-6], [-1e-6, 1e-6], [-1e-6, -1e-6], [1e-6, -1e-6]].map(beside);
            let mut blockers: Vec<Point> = grid.bounds().points().filter(|&cell| blocks(cell)).collect();
            match touching.map(blocks) {
                [true, true, true, true] => {
                    let own = touching.into_iter().find(|&cell| grid.bounds().contains(cell));
                    blockers.retain(|&cell| Some(cell) != own);
                }
                [a, b, c, d] if a == c && b == d && a != b => blockers.extend(&touching[2..]),
                _ => {}
            }
            check(rng, &scene, eye, |point| !blockers.iter().any(|&cell| enters(cell, [eye, point])));
        }
    }
}

#[test]
fn areas_are_those_worked_out_by_hand() {
    assert_close(area(&["..#."; 3], [0.5, 1.5]), 6.0);
    assert_close(area(&[".#", "#."], [0.5, 0.5]), 1.0);
    assert_close(area(&[".....", "..#..", "....."], [0.5, 1.5]), 9.0);
    assert_close(area(&[".=.\"."], [0.5, 0.5]), 3.0);
}

#[test]
fn an_eye_on_a_border_sees_the_open_side() {
    assert_close(area(&["..#."], [2.0, 0.5]), 2.0);
    assert_close(area(&["..#."], [3.0, 0.5]), 1.0);
    assert_close(area(&["#.", ".."], [1.0, 1.0]), 3.0);
    assert_close(area(&["..", ".."], [2.0, 2.0]), 4.0);
    assert_close(area(&[".##", "#.."], [1.0, 1.0]), 2.0);
    assert_close(area(&["..#."], [5e-324, 0.5]), 2.0);
}

#[test]
fn an_eye_a_hair_from_a_segments_end_casts_an_accurate_shadow() {
    let scene = Scene::from_segments([[[6.0, 6.0], [SIDE, 6.0]], [[0.0, 8.4], [SIDE, 9.6]]], ROOM).unwrap();
    let seen = scene.polygon([6.0, 6.0f64.next_down()]).unwrap();
    assert_close(seen.area(), SIDE * 6.0 + 6.0 * (2.4 + 3.0) / 2.0);
}

#[test]
fn the_eyes_own_cell_never_blocks() {
    assert_close(area(&["###"; 3], [1.5, 1.5]), 1.0);
    assert_close(area(&[".\"\"."], [1.5, 0.5]), 2.0);
    assert_close(area(&["#"], [1.0, 1.0]), 1.0);
}

#[test]
fn no_ray_slips_between_blockers_that_touch() {
    let grid = Grid::from_fn(9, 9, |at| (at.x + at.y == 7).into()).unwrap();
    let scene = Scene::from_grid(&grid).unwrap();
    for eye in [[0.5, 0.5], [1.0, 2.0], [0.1, 0.1], [1.0 / 3.0, 2.7]] {
        let polygon = scene.polygon(eye).unwrap();
        assert!(polygon.vertices().iter().all(|[x, y]| x + y <= 8.0 + 1e-9), "{polygon:?}");
    }
}

#[test]
fn cells_merge_into_long_edges() {
    let scene = Scene::from_grid(&map(&[".....", ".##\".", ".###.", "....."])).unwrap();
    assert_eq!(scene.segments().len(), 8);
    let room = Scene::from_grid(&Grid::new(100, 70).unwrap()).unwrap().polygon([3.3, 4.4]).unwrap();
    assert_eq!(room.vertices(), [[100.0, 70.0], [0.0, 70.0], [0.0, 0.0], [100.0, 0.0]]);
}

#[test]
fn a_far_origin_only_shifts_the_answer() {
    let far = 1 << 30;
    let grid = map(&[".....", "..#..", "....."]).with_origin((far, -far)).unwrap();
    let eye = [f64::from(far) + 0.5, 1.5 - f64::from(far)];
    let scene = Scene::from_grid(&grid).unwrap();
    assert_close(scene.polygon(eye).unwrap().area(), 9.0);
    assert_close(scene.polygon(Eye::at(eye).cone(180.0, 90.0)).unwrap().area(), 0.25);
}

#[test]
fn range_and_cone_cut_out_a_sector() {
    let scene = Scene::from_segments([], ROOM).unwrap();
    let area = |eye: Eye| scene.polygon(eye).unwrap().area();
    let eye = Eye::at([6.0, 6.0]);
    assert!((area(eye.range(5.0)) / (25.0 * PI) - 1.0).abs() < 5e-4);
    assert!((area(eye.range(5.0).cone(-1e300, 36.0)) / (2.5 * PI) - 1.0).abs() < 5e-4);
    assert_close(area(eye.cone(450.0, 90.0)), 36.0);
    for unlimited in [eye.range(1e40), eye.range(f64::MAX), eye.cone(17.0, 360.0)] {
        assert_close(area(unlimited), SIDE * SIDE);
    }
    for blind in [eye.range(0.0), eye.range(1e-20), eye.cone(30.0, 0.0), Eye::at([0.0, 6.0]).cone(180.0, 90.0)] {
        let polygon = scene.polygon(blind).unwrap();
        assert_eq!((polygon.area(), polygon.vertices()), (0.0, &[polygon.eye()][..]));
    }
}

#[test]
fn the_border_is_contained() {
    let polygon = Scene::from_segments([], ROOM).unwrap().polygon([1.0, 1.0]).unwrap();
    assert!([[0.0, 0.0], [SIDE, 3.0], [3.0, SIDE]].into_iter().all(|point| polygon.contains(point)));
    assert!(![[-1e-9, 0.0], [f64::NAN, 1.0], [1.0, f64::INFINITY]].into_iter().any(|point| polygon.contains(point)));
}

/// Splitting these at their 200 million crossings would never finish.
#[test]
fn many_lines_that_all_cross_leave_a_regular_polygon() {
    let count = 20_001;
    let tangent = |index: u32| {
        let (sin, cos) = (TAU * f64::from(index) / f64::from(count)).sin_cos();
        [-1e5, 1e5].map(|along| [6.0 + cos - along * sin, 6.0 + sin + along * cos])
    };
    let polygon = Scene::from_segments((0..count).map(tangent), ROOM).unwrap().polygon([6.2, 6.1]).unwrap();
    assert_close(polygon.area(), f64::from(count) * (PI / f64::from(count)).tan());
}

#[test]
fn a_batch_equals_single_calls() {
    let rng = &mut Pcg64::seed_from_u64(1);
    let scene = Scene::from_grid(&Grid::from_fn(50, 50, |_| rng.random_bool(0.1).into()).unwrap()).unwrap();
    let eyes: Vec<Eye> = (0..200).map(|range| Eye::at(anywhere(rng, scene.bounds())).range(range.into())).collect();
    let singly: Vec<Polygon> = eyes.iter().map(|&eye| scene.polygon(eye).unwrap()).collect();
    assert_eq!(scene.polygons(eyes).unwrap(), singly);
}

#[test]
fn geojson_is_a_feature_with_a_closed_ring() {
    let scene = Scene::from_grid(&map(&["..#."; 3])).unwrap();
    for (eye, area, positions) in [(Eye::at([0.5, 1.5]), 6.0, 5), (Eye::at([1e-7, 1.5]).range(0.0), 0.0, 4)] {
        let feature: serde_json::Value = serde_json::from_str(&scene.polygon(eye).unwrap().to_geojson()).unwrap();
        assert_eq!((&feature["type"], &feature["geometry"]["type"]), (&"Feature".into(), &"Polygon".into()));
        assert_eq!(feature["properties"]["area"], area);
        let ring = feature["geometry"]["coordinates"][0].as_array().unwrap();
        assert_eq!((ring.len(), ring.first()), (positions, ring.last()));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let scene = Scene::from_segments([], ROOM).unwrap();
    let eye = Eye::at([1.0, 1.0]);
    for (eye, cause) in [
        (Eye::at([12.5, 1.0]), "12.5,1.0 is outside the scene, which spans 0,0 to 12,12"),
        (Eye::at([f64::NAN, 1.0]), "NaN,1.0 is outside"),
        (eye.range(-1.0), "range of -1"),
        (eye.range(f64::NAN), "range of NaN"),
        (eye.cone(f64::INFINITY, 90.0), "facing of inf"),
        (eye.cone(0.0, 361.0), "arc of 361"),
        (eye.cone(0.0, f64::NAN), "arc of NaN"),
    ] {
        let message = scene.polygon(eye).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_matches!(scene.polygons([[1.0, 1.0], [-1.0, 1.0]]), Err(Error::InBatch { index: 1, .. }));
    for bad in [f64::NAN, f64::NEG_INFINITY, 1e200] {
        let segments = [ROOM, [[0.0, 0.0], [bad, 1.0]]];
        assert_matches!(Scene::from_segments(segments, ROOM), Err(Error::Segment { index: 1, .. }));
        assert_matches!(Scene::from_segments([], segments[1]), Err(Error::Bounds(_)));
    }
    assert_matches!(Scene::from_segments([], [ROOM[1], ROOM[0]]), Err(Error::Bounds(_)));
    assert_eq!(Scene::from_grid(&map(&["."]).with_tiling(Tiling::OddR)).unwrap_err(), Error::Hexagons);
}
