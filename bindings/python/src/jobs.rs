//! Jobs under the pair rule: line of sight, matrices, exposure, cover and verification.

use gridsight::{Cover, Point};
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::engine;
use crate::error::Result;
use crate::grid::Map;
use crate::options::{At, Keywords};

type Pair = (i32, i32);

/// What becomes of a shot.
#[pyclass(module = "gridsight", frozen, get_all)]
pub struct Shot {
    /// Whether it arrives.
    visible: bool,
    /// The cells that it passes, from the start. Empty if the target is out of reach.
    path: Vec<Pair>,
    /// The cell that stops it, if one does.
    blocker: Option<Pair>,
}

#[pymethods]
impl Shot {
    fn __bool__(&self) -> bool {
        self.visible
    }

    fn __repr__(&self) -> String {
        let blocker = self.blocker.map_or("None".into(), |at| format!("{at:?}"));
        format!(
            "Shot(visible={}, path={:?}, blocker={blocker})",
            if self.visible { "True" } else { "False" },
            self.path
        )
    }
}

/// The result of checking a whole map.
#[pyclass(module = "gridsight", frozen, get_all)]
pub struct Symmetry {
    /// The ordered pairs of different standable cells where the first sees the second.
    pairs: u64,
    /// Those where the second does not see the first.
    one_way: u64,
    /// Up to 100 of those.
    examples: Vec<(Pair, Pair)>,
}

#[pymethods]
impl Symmetry {
    fn __repr__(&self) -> String {
        format!("Symmetry(pairs={}, one_way={})", self.pairs, self.one_way)
    }
}

/// Whether an observer at (x, y) sees a target. It is the same both ways for any two cells, walls included.
#[pyfunction]
#[pyo3(signature = (grid, at, target, **options))]
pub fn sees(grid: Map, at: At, target: At, options: Option<&Keywords>) -> Result<bool> {
    Ok(gridsight::sees(&grid.cells, grid.options(options)?.shared()?, at.0, target.0)?)
}

/// The path by which an observer sees a target, or else what is in the way.
#[pyfunction]
#[pyo3(signature = (grid, at, target, **options))]
pub fn shot(grid: Map, at: At, target: At, options: Option<&Keywords>) -> Result<Shot> {
    let (visible, path, blocker) = match gridsight::shot(&grid.cells, grid.options(options)?.shared()?, at.0, target.0)?
    {
        gridsight::Shot::Clear(path) => (true, path, None),
        gridsight::Shot::Blocked { path, blocker } => (false, path, Some(pair(blocker))),
        gridsight::Shot::OutOfReach => (false, Vec::new(), None),
    };
    Ok(Shot { visible, path: path.into_iter().map(pair).collect(), blocker })
}

/// For each row x1, y1, x2, y2 of [n, 4] pairs, whether the first cell sees the second, as bool [n].
#[pyfunction]
#[pyo3(signature = (grid, pairs, **options))]
pub fn sees_pairs<'py>(grid: Map, pairs: &Any<'py>, options: Option<&Keywords>) -> Result<Bound<'py, PyArray1<bool>>> {
    let (py, options) = (pairs.py(), grid.options(options)?);
    let pairs = options.pairs(pairs)?;
    let seen = engine::run(py, options.threads, |engine| engine.sees_pairs(&grid.cells, &options.rules, &pairs))?;
    Ok(seen.into_pyarray(py))
}

/// Whether each of [n, 2] observers sees each of [m, 2] targets, as bool [n, m]. The default targets are the observers.
#[pyfunction]
#[pyo3(signature = (grid, observers, targets=None, **options))]
pub fn matrix<'py>(
    grid: Map,
    observers: &Any<'py>,
    targets: Option<&Any<'py>>,
    options: Option<&Keywords>,
) -> Result<Any<'py>> {
    let (py, options) = (observers.py(), grid.options(options)?);
    let (from, to) =
        (options.observers_at(observers, "observers")?, arrays::points(targets.unwrap_or(observers), "targets")?);
    engine::afford("the matrix", from.len() as u128 * to.len() as u128)?;
    let matrix = engine::run(py, options.threads, |engine| engine.matrix(&grid.cells, &options.rules, &from, &to))?;
    arrays::from_matrix(py, &matrix)
}

/// How many observers see each standable cell, as uint32 [h, w]. The default observers are all the standable cells.
#[pyfunction]
#[pyo3(signature = (grid, observers=None, **options))]
pub fn exposure<'py>(
    py: Python<'py>,
    grid: Map,
    observers: Option<&Any<'py>>,
    options: Option<&Keywords>,
) -> Result<Bound<'py, PyArray2<u32>>> {
    let options = grid.options(options)?;
    let observers = observers.map(|points| options.observers_at(points, "observers")).transpose()?;
    let counts = engine::run(py, options.threads, |engine| -> Result<_> {
        Ok(match &observers {
            Some(observers) => engine.exposure_from(&grid.cells, &options.rules, observers)?,
            None => engine.exposure(&grid.cells, options.shared()?)?,
        })
    })?;
    Ok(counts.into_pyarray(py))
}

/// The standable cells that no threat sees and, given targets, that see at least one, as bool [h, w].
///
/// Cones and arrays of radii are the threats' alone.
#[pyfunction]
#[pyo3(signature = (grid, threats, targets=None, **options))]
pub fn cover<'py>(
    grid: Map,
    threats: &Any<'py>,
    targets: Option<&Any<'py>>,
    options: Option<&Keywords>,
) -> Result<Any<'py>> {
    let (py, options) = (threats.py(), grid.options(options)?);
    let threats = options.observers_at(threats, "threats")?;
    let targets = targets.map(|points| arrays::points(points, "targets")).transpose()?;
    let cover = Cover { threats: &threats, targets: targets.as_deref() };
    let view = engine::run(py, options.threads, |engine| engine.cover(&grid.cells, &options.rules, cover))?;
    arrays::from_view(py, &view, grid.cells.bounds())
}

/// Counts the pairs of standable cells that see each other, and those that do so one way only.
#[pyfunction]
#[pyo3(signature = (grid, **options))]
pub fn verify(py: Python<'_>, grid: Map, options: Option<&Keywords>) -> Result<Symmetry> {
    let options = grid.options(options)?;
    let rules = options.shared()?;
    let found = engine::run(py, options.threads, |engine| engine.verify(&grid.cells, rules))?;
    let examples = found.examples.into_iter().map(|(from, to)| (pair(from), pair(to))).collect();
    Ok(Symmetry { pairs: found.pairs, one_way: found.one_way, examples })
}

fn pair(point: Point) -> Pair {
    (point.x, point.y)
}
