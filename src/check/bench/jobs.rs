//! The jobs that are timed.

use crate::check::crop;
use crate::light::{self, Light, Lighting};
use crate::maps::Dice;
use crate::table::{Bake, Result};
use crate::{Bounds, Cell, Engine, Error, Grid, Point, Rules, Views};

/// Whole-map jobs run on a square of at most this side, so that a run takes seconds on any map.
const SIDE: usize = 192;

/// Does the job once. If asked to, it then takes a checksum of the result.
type Run<'a> = Box<dyn FnMut(&mut Engine, bool) -> Result<u32> + 'a>;

pub(super) struct Job<'a> {
    pub name: &'static str,
    /// How many observers, cells or pairs one run handles.
    pub units: usize,
    pub run: Run<'a>,
}

fn checksum(wanted: bool, words: impl IntoIterator<Item = u32>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    words.into_iter().take(if wanted { usize::MAX } else { 0 }).for_each(|word| hasher.update(&word.to_le_bytes()));
    hasher.finalize()
}

pub(super) fn all<'a>(engine: &mut Engine, grid: &'a Grid, rules: &Rules) -> Result<Vec<Job<'a>>> {
    let observers = scattered(grid, 4096)?;
    let part = crop(grid, around(grid.bounds(), observers[0]));
    let (near, cells, within) = (scattered(&part, 4096)?, part.standable_count(), |radius| rules.with_radius(radius));
    let mut jobs = Vec::new();
    let mut add = |name, units, run: Run<'a>| jobs.push(Job { name, units, run });

    let far = ((1 << 26) / grid.frame.area()).clamp(2, 512);
    for (name, radius, count) in
        [("batch, R=8", Some(8), 4096), ("batch, R=32", Some(32), 4096), ("batch, unlimited", None, far)]
    {
        let (rules, observers, mut views) = (within(radius), observers[..count].to_vec(), Views::default());
        add(
            name,
            count,
            Box::new(move |engine, check| {
                engine.views_into(grid, &rules, &observers, &mut views)?;
                Ok(checksum(
                    check,
                    views.iter().map(|view| checksum(true, view.iter().flat_map(|at| [at.x as u32, at.y as u32]))),
                ))
            }),
        );
    }
    let (rules, few) = (within(Some(16)), observers[..1024].to_vec());
    add(
        "one observer, R=16",
        few.len(),
        Box::new(move |engine, check| {
            few.iter().try_fold(0u32, |sum, &at| {
                Ok(
                    sum.wrapping_add(
                        engine.fov(grid, &rules, at).map(|view| if check { view.count() } else { 0 })? as u32
                    ),
                )
            })
        }),
    );
    let (rules, map) = (within(Some(32)), part.clone());
    add("exposure, R=32", cells, Box::new(move |engine, check| Ok(checksum(check, engine.exposure(&map, &rules)?))));
    let map = part.clone();
    add(
        "verify, R=32",
        cells,
        Box::new(move |engine, check| {
            Ok(engine
                .verify(&map, &rules)
                .map(|report| checksum(check, [report.pairs as u32, report.one_way as u32]))?)
        }),
    );
    let (map, mut bytes) = (part.clone(), Vec::new());
    add(
        "bake, R=32",
        cells,
        Box::new(move |engine, check| {
            bytes.clear();
            Bake::new(&map, &rules)?.write(engine, &mut bytes)?;
            Ok(checksum(check, bytes.iter().map(|&byte| byte.into())))
        }),
    );
    let table = Bake::new(&part, &within(None))?.to_table(engine)?;
    let pairs: Vec<_> =
        (1..9).flat_map(|shift| near.iter().copied().zip(near.iter().copied().cycle().skip(shift))).collect();
    add(
        "table look-up",
        pairs.len(),
        Box::new(move |engine, check| {
            Ok(checksum(check, table.sees_pairs(engine, &pairs)?.into_iter().map(u32::from)))
        }),
    );
    let (torches, lighting) =
        (near.iter().map(|&at| Light::new(at, 16)).collect::<Vec<_>>(), Lighting { rules, ..Lighting::default() });
    add(
        "light, R=16",
        torches.len(),
        Box::new(move |engine, check| {
            Ok(checksum(check, light::render(engine, &part, &lighting, &torches)?.into_iter().map(f32::to_bits)))
        }),
    );
    Ok(jobs)
}

/// Standable cells drawn from a fixed seed.
fn scattered(grid: &Grid, count: usize) -> crate::Result<Vec<Point>> {
    let (mut dice, map) = (Dice::new(1), grid.bounds());
    let draws = (0..count * 1000)
        .map(|_| Point::new(map.origin.x + dice.below(map.width) as i32, map.origin.y + dice.below(map.height) as i32));
    let mut cells: Vec<Point> = draws.filter(|&at| grid.get(at).is_some_and(Cell::is_standable)).take(count).collect();
    if cells.is_empty() {
        cells.extend(grid.standable().take(count));
    }
    if cells.is_empty() {
        return Err(Error::Rules("the map has no cell to stand on, so there is nothing to time".into()));
    }
    Ok(cells.into_iter().cycle().take(count).collect())
}

/// The square of [`SIDE`] round `centre`, moved to lie on the map.
fn around(map: Bounds, centre: Point) -> Bounds {
    let (width, height) = (map.width.min(SIDE), map.height.min(SIDE));
    let start = |centre: i32, first: i32, spare: usize| (centre - SIDE as i32 / 2).clamp(first, first + spare as i32);
    let origin = Point::new(
        start(centre.x, map.origin.x, map.width - width),
        start(centre.y, map.origin.y, map.height - height),
    );
    Bounds { origin, width, height }
}
