//! Fields of view, as masks.

use gridsight::{Bounds, Diagonals, Engine, Error, Grid, Observer, Point, Rules};
use gridsight_masks::Layout;
use numpy::ndarray::{ArrayView2, Ix2, Ix3, Zip, s};
use numpy::prelude::*;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::engine;
use crate::error::{Result, invalid};
use crate::grid::Map;
use crate::options::{ALL, At, Keywords, Options};

/// The value of `tcod.constants.FOV_SYMMETRIC_SHADOWCAST`.
const SYMMETRIC_SHADOWCAST: i64 = 13;
/// The agents whose maps are packed at a time: one pass of lanes.
const SLAB: usize = 512;

/// What an observer at (x, y) sees, walls included, as bool [h, w].
#[pyfunction]
#[pyo3(signature = (grid, at, **options))]
pub fn fov<'py>(py: Python<'py>, grid: Map, at: At, options: Option<&Keywords>) -> Result<Any<'py>> {
    one_mask(py, &grid.cells, grid.options(options)?.shared()?, at.0, grid.cells.bounds())
}

/// The same as bool [2R+1, 2R+1] centred on the observer, which costs the same on any size of map. Needs a radius.
#[pyfunction]
#[pyo3(signature = (grid, at, **options))]
pub fn fov_window<'py>(py: Python<'py>, grid: Map, at: At, options: Option<&Keywords>) -> Result<Any<'py>> {
    let rules = *grid.options(options)?.shared()?;
    let radius = rules.radius.ok_or_else(|| invalid("a window needs a radius"))?;
    one_mask(py, &grid.cells, &rules, at.0, Bounds::around(at.0, radius))
}

/// What each of [n, 2] observers sees, as bool [n, 2R+1, 2R+1] centred on each, or [n, h, w] if any is unlimited.
///
/// R is the largest radius. With `packed`, each mask is one row of uint8, as from
/// `numpy.packbits(mask.ravel(), bitorder="little")`.
#[pyfunction]
#[pyo3(signature = (grid, observers, *, packed=false, **options))]
pub fn fov_batch<'py>(grid: Map, observers: &Any<'py>, packed: bool, options: Option<&Keywords>) -> Result<Any<'py>> {
    let (py, options) = (observers.py(), grid.options(options)?);
    let observers = options.observers_at(observers, "observers")?;
    let layout = Layout { window: options.reach(&observers), packed };
    masks(py, observers.len(), layout.bounds(&grid.cells, Point::default()), packed, |out| {
        engine::run(py, options.threads, |engine| layout.fill(engine, &grid.cells, &options.rules, &observers, out))
    })
}

/// All that any of [n, 2] observers sees, as bool [h, w].
#[pyfunction]
#[pyo3(signature = (grid, observers, **options))]
pub fn fov_union<'py>(grid: Map, observers: &Any<'py>, options: Option<&Keywords>) -> Result<Any<'py>> {
    let (py, options) = (observers.py(), grid.options(options)?);
    let observers = options.observers_at(observers, "observers")?;
    let view = engine::run(py, options.threads, |engine| engine.union(&grid.cells, &options.rules, &observers))?;
    arrays::from_view(py, &view, grid.cells.bounds())
}

/// What each agent sees on a map of its own: [n, h, w] cells and [n, 2] positions give bool [n, 2R+1, 2R+1].
///
/// It needs a radius, and the cells are squares. `packed` is as for `fov_batch`.
#[pyfunction]
#[pyo3(signature = (maps, positions, *, packed=false, **options))]
pub fn fov_per_map<'py>(
    maps: &Any<'py>,
    positions: &Any<'py>,
    packed: bool,
    options: Option<&Keywords>,
) -> Result<Any<'py>> {
    let (py, options) = (maps.py(), Options::read(options, ALL, Diagonals::Open)?);
    let (maps, mut agents) = (arrays::codes(maps, 3)?, options.observers_at(positions, "positions")?);
    let maps = maps.as_array().into_dimensionality::<Ix3>().expect("the axes were counted");
    if maps.dim().0 != agents.len() {
        return Err(Error::MapCount { maps: maps.dim().0, observers: agents.len() }.into());
    }
    let radius = options.reach(&agents).ok_or_else(|| invalid("masks round each agent need a radius"))?;
    let layout = Layout { window: Some(radius), packed };
    masks(py, agents.len(), Bounds::around((0, 0), radius), packed, |mut out| {
        engine::run(py, options.threads, |engine| {
            for (first, agents) in (0..).step_by(SLAB).zip(agents.chunks_mut(SLAB)) {
                let grids = (first..).zip(&mut *agents).map(|(index, agent)| {
                    surroundings(maps.slice(s![index, .., ..]), agent, radius).map_err(|cause| Error::InList {
                        list: "agent",
                        index,
                        cause: Box::new(cause),
                    })
                });
                let grids = grids.collect::<gridsight::Result<Vec<_>>>()?;
                let views = engine.views_on_each(&grids.iter().collect::<Vec<_>>(), &options.rules, agents)?;
                for ((view, grid), agent) in views.iter().zip(&grids).zip(agents) {
                    let mask = out.split_off_mut(..layout.bytes(grid) as usize).expect("each agent has a mask");
                    layout.write(grid, agent.at, &view, mask);
                }
            }
            Ok::<_, Error>(())
        })
    })
}

/// `tcod.map.compute_fov` in its symmetric mode, which is the default here and the only `algorithm`.
///
/// Non-zero cells are transparent, and `pov` indexes the array. A cell is in range if it is nearer than `radius`, and
/// 0 is unlimited. Without `light_walls`, only transparent cells are returned.
#[pyfunction]
#[pyo3(signature = (transparency, pov, radius=0, light_walls=true, algorithm=13))]
pub fn compute_fov<'py>(
    transparency: &Any<'py>,
    pov: At,
    radius: i32,
    #[pyo3(from_py_with = PyAnyMethods::is_truthy)] light_walls: bool,
    algorithm: i64,
) -> Result<Any<'py>> {
    if algorithm != SYMMETRIC_SHADOWCAST {
        return Err(invalid(format!("algorithm {algorithm} is not offered: use FOV_SYMMETRIC_SHADOWCAST")));
    }
    let (py, array) = (transparency.py(), arrays::as_array(transparency)?);
    let &[height, width] = array.shape() else {
        return Err(
            PyTypeError::new_err(format!("transparency needs 2 axes, not the shape {:?}", array.shape())).into()
        );
    };
    let at = Point::new(pov.0.y, pov.0.x);
    let Some([row, column]) = Bounds { origin: Point::default(), width, height }.index(at) else {
        return Err(invalid(format!("pov ({}) is outside the array of shape ({height}, {width})", pov.0)));
    };
    let reach = if radius > 0 { radius as usize - 1 } else { width.max(height) };
    let span = |middle: usize, len: usize| middle.saturating_sub(reach)..len.min(middle + reach + 1);
    let (rows, columns) = (span(row, height), span(column, width));
    Grid::check_size(columns.len(), rows.len())?;
    arrays::filled::<bool>(py, &[height, width], |out| {
        let is_bool = array.dtype().kind() == b'b';
        let bools = if is_bool { array.into_any() } else { array.call_method1("astype", ("bool",))? };
        let bytes = arrays::as_bytes(&bools)?.try_readonly().map_err(PyErr::from)?;
        let clear = bytes.as_array().into_dimensionality::<Ix2>().expect("the axes were counted");
        let walls = Zip::from(clear.slice(s![rows.clone(), columns.clone()])).map_collect(|&clear| clear == 0);
        let mut seen = vec![false; walls.len()];
        engine::run(py, Some(1), |engine| {
            let grid = Grid::from_array(walls.view())?.with_origin((columns.start as i32, rows.start as i32))?;
            let rules = Rules::unlimited().with_radius((radius > 0).then_some(radius as u32));
            engine.fov(&grid, &rules, at)?.unpack(grid.bounds(), &mut seen);
            if !light_walls {
                seen.iter_mut().zip(&walls).for_each(|(seen, wall)| *seen &= !wall);
            }
            for (y, seen) in rows.zip(seen.chunks(columns.len())) {
                // tcod's circle is dx² + dy² < radius², a little inside the engine's.
                let half = if radius > 0 { ((reach + 1).pow(2) - 1 - y.abs_diff(row).pow(2)).isqrt() } else { reach };
                let kept = column.saturating_sub(half)..width.min(column + half + 1);
                out[y * width..][kept.clone()].copy_from_slice(&seen[kept.start - columns.start..][..kept.len()]);
            }
            Ok::<_, Error>(())
        })
    })
}

fn one_mask<'py>(py: Python<'py>, grid: &Grid, rules: &Rules, at: Point, bounds: Bounds) -> Result<Any<'py>> {
    arrays::filled::<bool>(py, &[bounds.height, bounds.width], |out| {
        let look = |engine: &mut Engine| engine.fov(grid, rules, at).map(|view| view.unpack(bounds, out));
        engine::run(py, Some(1), look)
    })
}

/// `count` masks the size of `bounds`, whose bytes `fill` writes.
fn masks<'py>(
    py: Python<'py>,
    count: usize,
    Bounds { width, height, .. }: Bounds,
    packed: bool,
    fill: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<Any<'py>> {
    if packed {
        return arrays::filled(py, &[count, width.saturating_mul(height).div_ceil(8)], fill);
    }
    arrays::as_bools(&arrays::filled(py, &[count, height, width], fill)?)
}

/// Packs only the part of a map that `agent` can reach, which is one size wherever it stands, and moves it there.
fn surroundings(map: ArrayView2<'_, u8>, agent: &mut Observer, radius: u32) -> gridsight::Result<Grid> {
    let bounds = Bounds { origin: Point::default(), width: map.ncols(), height: map.nrows() };
    let [y, x] = bounds.index(agent.at).ok_or(Error::OffMap { point: agent.at, bounds })?;
    let span = |middle: usize, len: usize| {
        let side = len.min(2 * radius as usize + 1);
        let start = middle.saturating_sub(radius as usize).min(len - side);
        start..start + side
    };
    let (rows, columns) = (span(y, bounds.height), span(x, bounds.width));
    let (left, top) = (columns.start as i32, rows.start as i32);
    agent.at = Point::new(agent.at.x - left, agent.at.y - top);
    Grid::from_codes(map.slice(s![rows, columns])).map_err(|error| match error {
        Error::CellCode { code, at } => Error::CellCode { code, at: Point::new(at.x + left, at.y + top) },
        other => other,
    })
}
