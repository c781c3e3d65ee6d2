//! Maps: from arrays, text, files and generators.

use std::path::PathBuf;
use std::sync::Arc;

use gridsight::maps::{self, Format, Import, Kind, Unknown};
use gridsight::{Diagonals, Error, Grid, Point, Tiling, table};
use numpy::ndarray::Ix2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{self, Any};
use crate::error::{Result, in_file, invalid};
use crate::options::{self, ALL, At, Keywords, Options, named};

/// A bit-packed map, from an array indexed [y, x] of bools (true is a wall) or of the codes FLOOR, WALL, BUSH, WINDOW.
///
/// `tiling` is "square", or the hex layout "odd-r", "even-r", "odd-q" or "even-q". `origin` is the (x, y) of the top
/// left cell. `diagonals` is what calls on this map use when they name none.
#[pyclass(name = "Grid", module = "gridsight", eq)]
#[derive(Clone, PartialEq)]
pub struct Map {
    /// Shared with running jobs, so that a change from another thread makes a copy.
    pub cells: Arc<Grid>,
    pub diagonals: Diagonals,
}

impl Map {
    pub fn of(cells: Grid, diagonals: Diagonals) -> Self {
        Map { cells: Arc::new(cells), diagonals }
    }

    pub fn options(&self, keywords: Option<&Keywords>) -> Result<Options> {
        Options::read(keywords, ALL, self.diagonals)
    }
}

/// Wherever a `Grid` is taken, so is an array.
impl FromPyObject<'_, '_> for Map {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.cast::<Map>() {
            Ok(map) => Ok(map.try_borrow()?.clone()),
            Err(_) => Ok(Map::of(pack(&value)?, Diagonals::Open)),
        }
    }
}

#[pymethods]
impl Map {
    #[new]
    #[pyo3(signature = (cells, tiling="square", origin=None, diagonals="open"))]
    fn new(cells: Map, tiling: &str, origin: Option<At>, diagonals: &str) -> Result<Self> {
        let tiling = named("tiling", tiling, &Tiling::ALL, Tiling::name)?;
        let origin = origin.map_or(cells.cells.bounds().origin, |at| at.0);
        let grid = Arc::unwrap_or_clone(cells.cells).with_tiling(tiling).with_origin(origin)?;
        Ok(Map::of(grid, named("diagonals", diagonals, &Diagonals::ALL, Diagonals::name)?))
    }

    /// Reads a map from text: `.` floor, `#` wall, `"` bush and `=` window.
    #[staticmethod]
    fn parse(text: &str) -> Result<Self> {
        Ok(Map::of(maps::parse(text)?, Diagonals::Open))
    }

    /// (height, width).
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.cells.height(), self.cells.width())
    }

    /// The (x, y) of the top left cell.
    #[getter]
    fn origin(&self) -> (i32, i32) {
        let Point { x, y } = self.cells.bounds().origin;
        (x, y)
    }

    /// "square", or the hex layout.
    #[getter]
    fn tiling(&self) -> &'static str {
        self.cells.tiling().name()
    }

    /// "open" or "sealed": the default for calls on this map.
    #[getter]
    fn diagonals(&self) -> &'static str {
        self.diagonals.name()
    }

    /// The code of the cell at (x, y).
    fn cell(&self, at: At) -> Result<u8> {
        Ok(self.cells.get(at.0).ok_or(Error::OffMap { point: at.0, bounds: self.cells.bounds() })? as u8)
    }

    /// Changes the cell at (x, y).
    fn set_cell(&mut self, at: At, cell: i64) -> Result<()> {
        Ok(Arc::make_mut(&mut self.cells).set(at.0, options::cell(cell)?).map(drop)?)
    }

    /// The cell codes, as uint8 [h, w].
    fn to_numpy<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<u8>> {
        py.detach(|| self.cells.to_codes()).into_pyarray(py)
    }

    /// Writes the cells as .txt, .csv or a Moving AI .map, none of which keeps the origin or tiling.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        let format @ (Format::Text | Format::Csv | Format::MovingAi) = Format::from_path(&path).unwrap_or(Format::Npy)
        else {
            return Err(invalid(format!("{}: a map is saved as .txt, .csv or .map", path.display())));
        };
        py.detach(|| table::save(&path, |out| Ok(maps::write(&self.cells, format, out)?))).map_err(in_file(&path))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.to_numpy(py), self.tiling(), self.origin(), self.diagonals()).into_pyobject(py)
    }

    fn __str__(&self) -> String {
        self.cells.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<gridsight.Grid {}, {}>", self.cells.bounds(), self.tiling())
    }
}

/// Reads a text, Moving AI, NumPy, CSV, PNG, PGM, ROS, Tiled or LDtk map.
///
/// The keywords are the command line's flags of the same names: `walls="#X"` for letters, `walls="1,5-9"` for values.
/// Images and ROS maps come with sealed diagonals.
#[pyfunction]
#[pyo3(signature = (
    path, *, walls=None, floors=None, bushes=None, windows=None, invert=false, threshold=None, unknown=None,
    layers=None, property=None, level=None,
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords")]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    walls: Option<String>,
    floors: Option<String>,
    bushes: Option<String>,
    windows: Option<String>,
    invert: bool,
    threshold: Option<u8>,
    unknown: Option<&str>,
    layers: Option<Vec<String>>,
    property: Option<String>,
    level: Option<String>,
) -> Result<Map> {
    let name = |unknown| if unknown == Unknown::Wall { "wall" } else { "floor" };
    let unknown = unknown.map(|given| named("unknown", given, &[Unknown::Wall, Unknown::Floor], name)).transpose()?;
    let layers = layers.unwrap_or_default();
    let import = Import { walls, floors, bushes, windows, invert, threshold, unknown, layers, property, level };
    let map = py.detach(|| maps::load(path, &import))?;
    Ok(Map::of(map.grid, if map.format.seals_diagonals() { Diagonals::Sealed } else { Diagonals::Open }))
}

/// A generated map, such as "noise", "caves", "rooms", "maze" or "city". A seed gives the same map on any machine.
#[pyfunction]
#[pyo3(signature = (kind, width, height, seed=0))]
pub fn generate(py: Python<'_>, kind: &str, width: usize, height: usize, seed: u64) -> Result<Map> {
    let kind = named("kind", kind, &Kind::ALL, Kind::name)?;
    Ok(Map::of(py.detach(|| maps::generate(kind, width, height, seed))?, Diagonals::Open))
}

fn pack(cells: &Any<'_>) -> Result<Grid> {
    let codes = arrays::codes(cells, 2)?;
    let codes = codes.as_array().into_dimensionality::<Ix2>().expect("the axes were counted");
    Ok(cells.py().detach(|| Grid::from_codes(codes))?)
}
