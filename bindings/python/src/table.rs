//! Visibility tables: baking, merging, looking up and exporting.

use std::path::PathBuf;

use gridsight::Cover;
use gridsight::table::{self, Bake, Shard};
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{self, Any};
use crate::engine;
use crate::error::{Result, in_file};
use crate::grid::Map;
use crate::options::{At, Keywords, Options};

/// Who sees whom on a whole map, baked once and then looked up. It has its own copy of the map.
///
/// A query follows the baked rules, but may give its observers a `radius`, `facing` and `arc`.
#[pyclass(module = "gridsight")]
pub struct Table(table::Table<'static>);

#[pymethods]
impl Table {
    /// Bakes a table in memory. The function `bake` writes one of any size to a file.
    #[staticmethod]
    #[pyo3(signature = (grid, **options))]
    fn bake(py: Python<'_>, grid: Map, options: Option<&Keywords>) -> Result<Self> {
        let options = grid.options(options)?;
        let bake = Bake::new(&grid.cells, options.shared()?)?;
        engine::run(py, options.threads, |engine| bake.to_table(engine)).map(Table)
    }

    /// Maps a file into memory. While it is open, replace the file only by renaming another over it, as `save` does.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> Result<Self> {
        py.detach(|| table::Table::open(&path)).map(Table).map_err(in_file(&path))
    }

    /// Reads a table from the contents of its file.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> Result<Self> {
        Ok(Table(py.detach(|| table::Table::from_bytes(data.to_vec()))?))
    }

    /// The contents of its file.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyBytes>> {
        let mut bytes = Vec::new();
        py.detach(|| self.0.write(&mut bytes))?;
        Ok(PyBytes::new(py, &bytes))
    }

    /// Writes it to a file, which is replaced only once all is on disk.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        py.detach(|| self.0.save(&path)).map_err(in_file(&path))
    }

    /// A copy of its map.
    #[getter]
    fn grid(&self) -> Map {
        Map::of(self.0.grid().clone(), self.0.rules().diagonals)
    }

    /// The baked radius, or None if it is unlimited.
    #[getter]
    fn radius(&self) -> Option<u32> {
        self.0.rules().radius
    }

    /// Whether an observer at (x, y) sees a target.
    #[pyo3(signature = (at, target, **options))]
    fn sees(&self, at: At, target: At, options: Option<&Keywords>) -> Result<bool> {
        Ok(self.0.sees(Options::own(options)?.observer(at)?, target.0)?)
    }

    /// For each row x1, y1, x2, y2 of [n, 4] pairs, whether the first cell sees the second, as bool [n].
    #[pyo3(signature = (pairs, **options))]
    fn sees_pairs<'py>(&self, pairs: &Any<'py>, options: Option<&Keywords>) -> Result<Bound<'py, PyArray1<bool>>> {
        let (py, pairs) = (pairs.py(), Options::own(options)?.pairs(pairs)?);
        Ok(engine::run(py, None, |engine| self.0.sees_pairs(engine, &pairs))?.into_pyarray(py))
    }

    /// Whether each observer sees each target, as bool [n, m]. The default targets are the observers.
    #[pyo3(signature = (observers, targets=None, **options))]
    fn matrix<'py>(
        &self,
        observers: &Any<'py>,
        targets: Option<&Any<'py>>,
        options: Option<&Keywords>,
    ) -> Result<Any<'py>> {
        let (py, from) = (observers.py(), Options::own(options)?.observers_at(observers, "observers")?);
        let to = arrays::points(targets.unwrap_or(observers), "targets")?;
        engine::afford("the matrix", from.len() as u128 * to.len() as u128)?;
        arrays::from_matrix(py, &engine::run(py, None, |engine| self.0.matrix(engine, &from, &to))?)
    }

    /// The standable cells seen from (x, y), as bool [h, w].
    #[pyo3(signature = (at, **options))]
    fn view<'py>(&self, py: Python<'py>, at: At, options: Option<&Keywords>) -> Result<Any<'py>> {
        let observer = Options::own(options)?.observer(at)?;
        let view = engine::run(py, Some(1), |engine| self.0.view(engine, observer))?;
        arrays::from_view(py, &view, self.0.grid().bounds())
    }

    /// How many standable cells see each one, as uint32 [h, w].
    fn exposure<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray2<u32>>> {
        Ok(engine::run(py, None, |engine| self.0.exposure(engine))?.into_pyarray(py))
    }

    /// The standable cells that no threat sees and, given targets, that see at least one, as bool [h, w].
    #[pyo3(signature = (threats, targets=None, **options))]
    fn cover<'py>(
        &self,
        threats: &Any<'py>,
        targets: Option<&Any<'py>>,
        options: Option<&Keywords>,
    ) -> Result<Any<'py>> {
        let (py, threats) = (threats.py(), Options::own(options)?.observers_at(threats, "threats")?);
        let targets = targets.map(|points| arrays::points(points, "targets")).transpose()?;
        let cover = Cover { threats: &threats, targets: targets.as_deref() };
        arrays::from_view(py, &engine::run(py, None, |engine| self.0.cover(engine, cover))?, self.0.grid().bounds())
    }

    /// Makes this the table of a changed map, and returns how many observers had to be redone.
    fn update(&mut self, py: Python<'_>, grid: Map) -> Result<usize> {
        engine::run(py, None, |engine| self.0.update(engine, &grid.cells))
    }

    /// Checks every byte and every answer, and raises ValueError at the first fault.
    fn verify(&self, py: Python<'_>) -> Result<()> {
        engine::run(py, None, |engine| self.0.verify(engine))
    }

    /// The visibility graph: a symmetric `scipy.sparse.csr_array` with an empty diagonal, and the (x, y) of its rows.
    ///
    /// The nodes are the standable cells, row by row.
    fn to_scipy<'py>(&self, py: Python<'py>) -> Result<(Any<'py>, Any<'py>)> {
        let sparse = py.import("scipy.sparse")?;
        let mut npz = Vec::new();
        engine::run(py, None, |engine| self.0.write_npz(engine, &mut npz))?;
        let bytes = PyBytes::new(py, &npz);
        drop(npz);
        let file = || py.import("io")?.call_method1("BytesIO", (&bytes,));
        let graph = sparse.call_method1("csr_array", (sparse.call_method1("load_npz", (file()?,))?,))?;
        Ok((graph, py.import("numpy")?.call_method1("load", (file()?,))?.get_item("nodes")?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Any<'py>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py)?,)))
    }

    fn __repr__(&self) -> String {
        let radius = self.radius().map_or("unlimited".into(), |radius| format!("radius {radius}"));
        format!("<gridsight.Table {}, {radius}>", self.0.grid().bounds())
    }
}

/// Bakes a table into a file, in bounded memory. With `shard=(i, n)`, it bakes only part i, from 1, of n.
#[pyfunction]
#[pyo3(signature = (grid, path, *, shard=None, **options))]
pub fn bake(
    py: Python<'_>,
    grid: Map,
    path: PathBuf,
    shard: Option<(u32, u32)>,
    options: Option<&Keywords>,
) -> Result<()> {
    let (options, (number, count)) = (grid.options(options)?, shard.unwrap_or((1, 1)));
    let bake = Bake::new(&grid.cells, options.shared()?)?.with_shard(number, count)?;
    engine::run(py, options.threads, |engine| bake.save(engine, &path).map_err(in_file(&path)))
}

/// Joins the files of all the shards of a bake, in any order, into the bytes that one bake gives.
#[pyfunction]
pub fn merge(py: Python<'_>, shards: Vec<PathBuf>, path: PathBuf) -> Result<()> {
    py.detach(|| {
        let shards = shards.iter().map(|path| Shard::open(path).map_err(in_file(path))).collect::<Result<Vec<_>>>()?;
        table::save(&path, |out| table::merge(&shards, out)).map_err(in_file(&path))
    })
}
