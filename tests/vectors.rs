//! Keeps `vectors.txt`, which every binding checks itself against, equal to what the engine answers.
//!
//! To write it afresh: `GRIDSIGHT_BLESS=1 cargo test --test vectors`.

use std::fmt::Display;

use gridsight::check::reference;
use gridsight::fog::Fog;
use gridsight::light::{self, Light, Lighting};
use gridsight::{Cell, Cone, Diagonals, Engine, Grid, Observer, Point, Rules, Shape, Tiling};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const HEADER: &str = "\
# Answers that Rust, Python, C and C# must all give. tests/vectors.rs writes this file.
# Each line is a keyword and its values. Cells go row by row, and names are numbered as in the C header.
#   case       width, height, tiling, origin x and y, shape, diagonals, radius R, number of observers
#   cells      a code for each cell
#   observer   x, y, radius (-1 is unlimited), facing, arc (0 is no cone), what it sees, which observers it sees
#   exposure   at radius R
#   light      a light (1, 0.5, 0.25) of radius R, linear, at each observer: the green level x 1024, rounded down
#   fog        after all observers have been units of one team, and the first half have been removed
";
const OBSERVERS: usize = 8;
const RADIUS: u32 = 5;

#[test]
fn the_file_holds_the_engines_answers() {
    use Diagonals::{Open, Sealed};
    use Shape::{Circle, Diamond};
    use Tiling::{EvenQ, EvenR, OddQ, OddR};
    let cases = [
        ([13, 9], Tiling::Square, (0, 0), Circle, Open),
        ([67, 4], Tiling::Square, (-3, 4), Shape::Square, Sealed),
        ([9, 12], Tiling::Square, (100, -50), Diamond, Open),
        ([1, 1], Tiling::Square, (0, 0), Circle, Sealed),
        ([11, 8], OddR, (0, 0), Circle, Open),
        ([11, 8], EvenR, (-5, -3), Circle, Open),
        ([8, 11], OddQ, (1, 1), Circle, Open),
        ([8, 11], EvenQ, (0, 0), Circle, Open),
    ];
    let (mut dice, mut text) = (Pcg64::seed_from_u64(1), HEADER.to_owned());
    for ([width, height], tiling, origin, shape, diagonals) in cases {
        let mut cell = |_| Cell::ALL.get(dice.next_u32() as usize % 16).copied().unwrap_or_default();
        let grid = Grid::from_fn(width, height, &mut cell).unwrap().with_tiling(tiling).with_origin(origin).unwrap();
        let rules = Rules::unlimited().with_shape(shape).with_diagonals(diagonals);
        text += &case(&grid, &rules, &observers(&grid, &mut dice));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors.txt");
    if std::env::var_os("GRIDSIGHT_BLESS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let kept = std::fs::read_to_string(path).unwrap();
    assert!(kept.lines().eq(text.lines()), "{path} is stale: set GRIDSIGHT_BLESS=1 if the change is meant");
}

fn observers(grid: &Grid, dice: &mut Pcg64) -> Vec<Observer> {
    let cells: Vec<Point> = grid.bounds().points().collect();
    let radii: [_; OBSERVERS] = [None, Some(0), Some(3), Some(RADIUS), Some(RADIUS), Some(9), None, Some(4)];
    let observer = |(index, radius)| {
        let (at, facing) = (cells[dice.next_u32() as usize % cells.len()], f64::from(dice.next_u32() % 24 * 15));
        let cone = (index >= 5).then(|| Cone::new(facing, [90.0, 135.0, 270.0][index % 3]).unwrap());
        Observer::at(at).with_radius(radius).with_cone(cone)
    };
    radii.into_iter().enumerate().map(observer).collect()
}

fn case(grid: &Grid, rules: &Rules, observers: &[Observer]) -> String {
    let (mut engine, Point { x, y }) = (Engine::new(), grid.bounds().origin);
    let (tiling, shape, diagonals) = (grid.tiling() as u8, rules.shape as u8, rules.diagonals as u8);
    let (width, height) = (grid.width(), grid.height());
    let mut text = format!("case {width} {height} {tiling} {x} {y} {shape} {diagonals} {RADIUS} {OBSERVERS}\n");
    text += &format!("cells {}\n", joined(grid.to_codes(), ""));
    for &observer in observers {
        let view = engine.fov(grid, rules, observer).unwrap().to_array();
        assert_eq!(view, reference::fov(grid, rules, observer));
        let sees = |other: &Observer| {
            let seen = gridsight::sees(grid, rules, observer, other.at).unwrap();
            assert_eq!(seen, reference::sees(grid, rules, observer, other.at));
            u8::from(seen)
        };
        let (view, others) = (joined(view.mapv(u8::from), ""), joined(observers.iter().map(sees), ""));
        let (Point { x, y }, radius) = (observer.at, observer.radius.map_or(-1, i64::from));
        let (facing, arc) = observer.cone.map_or((0.0, 0.0), |cone| (cone.facing(), cone.arc()));
        text += &format!("observer {x} {y} {radius} {facing} {arc} {view} {others}\n");
    }
    text += &format!("exposure {}\n", joined(engine.exposure(grid, &rules.with_radius(Some(RADIUS))).unwrap(), " "));

    let torch = |observer: &Observer| Light::new(observer.at, RADIUS).with_colour([1.0, 0.5, 0.25]);
    let torches: Vec<_> = observers.iter().map(torch).collect();
    let levels =
        light::render(&mut engine, grid, &Lighting { rules: *rules, ..Lighting::default() }, &torches).unwrap();
    text += &format!("light {}\n", joined(levels.iter().skip(1).step_by(3).map(|green| (green * 1024.0) as u32), " "));

    let mut fog = Fog::new(&engine, grid.clone(), rules, 1).unwrap();
    let units: Vec<_> = observers.iter().map(|&observer| fog.add_unit(0, observer).unwrap()).collect();
    fog.update(&mut engine);
    units[..OBSERVERS / 2].iter().try_for_each(|&unit| fog.remove_unit(unit).map(drop)).unwrap();
    fog.update(&mut engine);
    text + &format!("fog {}\n", joined(fog.team(0).unwrap().texture(), ""))
}

fn joined(values: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(between)
}
