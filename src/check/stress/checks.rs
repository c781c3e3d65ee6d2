//! The checks of one round.

use super::Case;
use crate::check::{crop, reference};
use crate::fog::Fog;
use crate::light::{self, Light, LightMap, Lighting};
use crate::maps::Dice;
use crate::table::{self, Bake};
use crate::{Algorithm, Bounds, Cell, Cone, Engine, Error, Grid, Isa, Kernel, Observer, Point};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Check {
    /// Every pair of the whole map sees both ways, and the sweep counts as many.
    Symmetry,
    /// Every kernel and instruction set gives the same views, on the whole map.
    Kernels,
    /// Views, pairs and exposure equal the plain reference, on a part of the map.
    Reference,
    /// A table of a part of the map equals the live engine.
    Table,
    /// After random edits to a part, a table, a light map and fog equal fresh ones.
    Updates,
}

/// How much a check covered.
#[derive(Default)]
pub(super) struct Tally {
    pub cells: u64,
    pub pairs: u64,
}

pub(super) enum Stop {
    Wrong(String),
    Refused(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Refused(error)
    }
}

impl From<table::Error> for Stop {
    fn from(error: table::Error) -> Self {
        match error {
            table::Error::Engine(error) => Stop::Refused(error),
            other => Stop::Wrong(other.to_string()),
        }
    }
}

type Outcome = Result<Tally, Stop>;

fn require(holds: bool, why: impl FnOnce() -> String) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop::Wrong(why())) }
}

impl Check {
    pub const ALL: [Check; 5] = [Check::Kernels, Check::Reference, Check::Table, Check::Updates, Check::Symmetry];

    pub fn name(self) -> &'static str {
        ["symmetry", "kernels", "reference", "table", "updates"][self as usize]
    }

    pub(super) fn run(self, engine: &mut Engine, case: &Case) -> Outcome {
        let dice = &mut Dice::new(case.seed);
        let outcome = match self {
            Check::Symmetry => symmetry(engine, case),
            _ if case.rules.algorithm == Algorithm::RayFit => Ok(Tally::default()),
            Check::Kernels => kernels(engine, case, dice),
            Check::Reference => against_reference(engine, &part(case, 80, dice), dice),
            Check::Table => table(engine, &part(case, 150, dice), dice),
            Check::Updates => updates(engine, part(case, 100, dice), dice),
        };
        (engine.kernel, engine.isa) = (None, Isa::best());
        outcome
    }
}

fn symmetry(engine: &mut Engine, Case { grid, rules, .. }: &Case) -> Outcome {
    let report = engine.verify(grid, rules)?;
    if let Some((from, to)) = report.examples.first() {
        return Err(Stop::Wrong(format!("{from} sees {to}, which does not see it")));
    }
    let cells = grid.standable_count() as u64;
    if rules.algorithm == Algorithm::Shadowcast {
        let swept = engine.exposure(grid, rules)?.fold(0, |sum, &count| sum + u64::from(count)) - cells;
        require(swept == report.pairs, || format!("the sweep counts {swept} pairs, and views count {}", report.pairs))?;
    }
    Ok(Tally { cells, pairs: report.pairs })
}

fn kernels(engine: &mut Engine, Case { grid, rules, .. }: &Case, dice: &mut Dice) -> Outcome {
    let side = 2 * u64::from(rules.radius.unwrap_or(u32::MAX)) + 1;
    let observers = any_observers(
        dice,
        grid,
        ((1 << 25) / side.saturating_pow(2).min(grid.frame.area() as u64)).clamp(2, 600) as usize,
    );
    engine.kernel = Some(Kernel::Scan);
    let (scanned, mut tally) = (engine.views(grid, rules, &observers)?, Tally::default());
    for (isa, kernel) in Isa::available()
        .flat_map(|isa| [Kernel::Fan, Kernel::Scan, Kernel::Beams, Kernel::Lanes].map(|kernel| (isa, kernel)))
        .skip(1)
    {
        (engine.isa, engine.kernel) = (isa, Some(kernel));
        for ((view, expected), observer) in
            engine.views(grid, rules, &observers)?.iter().zip(scanned.iter()).zip(&observers)
        {
            require(view == expected, || {
                format!("{kernel:?} on {} differs from the scan for {observer:?}", isa.name())
            })?;
            tally = Tally { cells: tally.cells + 1, pairs: tally.pairs + view.count() as u64 };
        }
    }
    Ok(tally)
}

fn against_reference(engine: &mut Engine, Case { grid, rules, .. }: &Case, dice: &mut Dice) -> Outcome {
    let (observers, targets) =
        (any_observers(dice, grid, 24), (0..100).map(|_| any_point(dice, grid)).collect::<Vec<_>>());
    let views: Vec<_> = observers.iter().map(|&observer| reference::fov(grid, rules, observer)).collect();
    let pairs =
        ndarray::Array2::from_shape_fn((24, 100), |(i, j)| reference::sees(grid, rules, observers[i], targets[j]));
    let exposure = engine.exposure_from(grid, rules, &grid.standable().collect::<Vec<_>>())?;
    for (isa, kernel) in Isa::available().flat_map(|isa| Kernel::ALL.map(|kernel| (isa, kernel))) {
        (engine.isa, engine.kernel) = (isa, Some(kernel));
        let blame = |what: &str| format!("{what} by {kernel:?} on {}", isa.name());
        if kernel == Kernel::Sweep {
            require(engine.exposure(grid, rules)? == exposure, || blame("exposure differs from the sum of views"))?;
            continue;
        }
        let found = engine.views(grid, rules, &observers)?;
        require(found.iter().zip(&views).all(|(view, expected)| view.to_array() == expected), || {
            blame("a view is wrong")
        })?;
        require(engine.matrix(grid, rules, &observers, &targets)?.to_array() == pairs, || blame("a pair is wrong"))?;
    }
    Ok(Tally { cells: 24, pairs: 24 * (grid.frame.area() as u64 + 100) })
}

fn table(engine: &mut Engine, Case { grid, rules, .. }: &Case, dice: &mut Dice) -> Outcome {
    let table = Bake::new(grid, rules)?.to_table(engine)?;
    table.verify(engine)?;
    let (askers, cells) = (any_observers(dice, grid, 16), grid.bounds().points().collect::<Vec<_>>());
    let live = engine.matrix(grid, rules, &askers, &cells)?;
    for (row, &from) in askers.iter().enumerate() {
        for (column, &to) in cells.iter().enumerate() {
            require(table.sees(from, to)? == live.get(row, column), || {
                format!("the table is wrong from {} to {to}", from.at)
            })?;
        }
    }
    Ok(Tally { cells: grid.standable_count() as u64, pairs: (askers.len() * cells.len()) as u64 })
}

fn updates(engine: &mut Engine, Case { mut grid, rules, .. }: Case, dice: &mut Dice) -> Outcome {
    let (units, lighting) = (any_observers(dice, &grid, 100), Lighting { rules, ..Lighting::default() });
    let torches: Vec<Light> =
        units.iter().map(|unit| Light::new(unit.at, unit.radius.unwrap_or(12)).with_cone(unit.cone)).collect();
    let mut table = Bake::new(&grid, &rules)?.to_table(engine)?;
    let (mut lights, mut fog) =
        (LightMap::new(engine, grid.clone(), &lighting)?, Fog::new(engine, grid.clone(), &rules, 1)?);
    for (&unit, &torch) in units.iter().zip(&torches) {
        fog.add_unit(0, unit).and(lights.add(torch))?;
    }
    for edits in [0, 1, 1, 4] {
        for _ in 0..edits {
            let (at, cell) = (any_point(dice, &grid), pick(dice, &Cell::ALL));
            grid.set(at, cell).and(lights.set_cell(at, cell)).and(fog.set_cell(at, cell))?;
        }
        lights.update(engine);
        require(lights.to_array(engine)? == light::render(engine, &grid, &lighting, &torches)?, || {
            "an updated light map is stale".into()
        })?;
        fog.update(engine);
        let seen = engine.union(&grid, &rules, &units)?.to_array();
        require(fog.team(0)?.texture().mapv(|byte| byte == 2) == seen, || "updated fog is stale".into())?;
        table.update(engine, &grid)?;
    }
    table.verify(engine)?;
    Ok(Tally { cells: grid.standable_count() as u64, pairs: 0 })
}

/// The case on a random part of its map, with sides of at most `side`.
fn part(case: &Case, side: usize, dice: &mut Dice) -> Case {
    let map = case.grid.bounds();
    let (width, height) = (map.width.min(side), map.height.min(side));
    let origin = Point::new(
        map.origin.x + dice.below(map.width - width + 1) as i32,
        map.origin.y + dice.below(map.height - height + 1) as i32,
    );
    Case { grid: crop(&case.grid, Bounds { origin, width, height }), ..*case }
}

pub(super) fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

pub(super) fn any_point(dice: &mut Dice, grid: &Grid) -> Point {
    let map = grid.bounds();
    Point::new(map.origin.x + dice.below(map.width) as i32, map.origin.y + dice.below(map.height) as i32)
}

/// Observers anywhere, walls included, some with a radius or a cone of their own.
fn any_observers(dice: &mut Dice, grid: &Grid, count: usize) -> Vec<Observer> {
    let mut observer = |_| {
        let (at, radius) = (any_point(dice, grid), dice.below(40) as u32);
        let cone = Cone::new(7.5 * dice.below(48) as f64, 7.5 * dice.below(49) as f64).expect("both are finite");
        Observer::at(at).with_radius(dice.one_in(5).then_some(radius)).with_cone(dice.one_in(5).then_some(cone))
    };
    (0..count).map(&mut observer).collect()
}
