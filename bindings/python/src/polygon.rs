//! Visibility polygons.

use gridsight::polygon::{self, Coord, Eye};
use gridsight::rayon::ThreadPoolBuilder;
use gridsight::{Error, ndarray::Array2};
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::engine;
use crate::error::{Result, invalid};
use crate::grid::Map;

/// The eyes that each thread takes between two looks for a signal.
const EYES_PER_THREAD: usize = 256;

/// What blocks sight, as geometry: a map's cell (x, y) is the square from (x, y) to (x + 1, y + 1).
#[pyclass(module = "gridsight", frozen)]
pub struct Scene(polygon::Scene);

#[pymethods]
impl Scene {
    #[new]
    fn new(py: Python<'_>, grid: Map) -> Result<Self> {
        Ok(Scene(py.detach(|| polygon::Scene::from_grid(&grid.cells))?))
    }

    /// A scene of [n, 4] segments x1, y1, x2, y2, inside `bounds`: the least and the greatest corner.
    #[staticmethod]
    fn from_segments(py: Python<'_>, segments: &Any<'_>, bounds: [Coord; 2]) -> Result<Self> {
        let segments = arrays::rows(segments, "segments")?.into_iter().map(|[x1, y1, x2, y2]| [[x1, y1], [x2, y2]]);
        Ok(Scene(py.detach(|| polygon::Scene::from_segments(segments, bounds))?))
    }

    /// The exact region seen from a real-valued point.
    #[pyo3(signature = (at, *, radius=None, facing=None, arc=None))]
    fn polygon(
        &self,
        py: Python<'_>,
        at: Coord,
        radius: Option<f64>,
        facing: Option<f64>,
        arc: Option<f64>,
    ) -> Result<Polygon> {
        let eye = eyes(radius, facing, arc)?(at);
        Ok(Polygon(py.detach(|| self.0.polygon(eye))?))
    }

    /// The region seen from each of [n, 2] points.
    #[pyo3(signature = (points, *, radius=None, facing=None, arc=None))]
    fn polygons(
        &self,
        points: &Any<'_>,
        radius: Option<f64>,
        facing: Option<f64>,
        arc: Option<f64>,
    ) -> Result<Vec<Polygon>> {
        let (py, points, eye) = (points.py(), arrays::rows(points, "points")?, eyes(radius, facing, arc)?);
        // Rayon's global pool would hang in a forked child.
        let threads = engine::thread_count(None)?.min(points.len().div_ceil(EYES_PER_THREAD)).max(1);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| Error::Threads(cause.to_string()))?;
        let (mut polygons, mut bytes) = (Vec::new(), 0);
        for points in points.chunks(EYES_PER_THREAD * threads) {
            let found = py.detach(|| pool.install(|| self.0.polygons(points.iter().map(|&at| eye(at)))));
            let found = found.map_err(|error| match error {
                polygon::Error::InBatch { index, cause } => {
                    polygon::Error::InBatch { index: polygons.len() + index, cause }
                }
                other => other,
            })?;
            bytes += found.iter().map(|polygon| size_of_val(polygon.vertices()) as u128).sum::<u128>();
            engine::afford("the polygons", bytes)?;
            polygons.extend(found.into_iter().map(Polygon));
            py.check_signals()?;
        }
        Ok(polygons)
    }
}

/// The region that one eye sees.
#[pyclass(module = "gridsight", frozen)]
pub struct Polygon(polygon::Polygon);

#[pymethods]
impl Polygon {
    /// The corners as float64 [n, 2], turning from +x towards +y. The first is not repeated.
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<f64>> {
        Array2::from(self.0.vertices().to_vec()).into_pyarray(py)
    }

    /// The area, which on a map is in cells.
    #[getter]
    fn area(&self) -> f64 {
        self.0.area()
    }

    /// Whether a point is inside or on the border.
    fn contains(&self, point: Coord) -> bool {
        self.0.contains(point)
    }

    /// A GeoJSON Feature with a Polygon.
    fn to_geojson(&self) -> String {
        self.0.to_geojson()
    }
}

fn eyes(radius: Option<f64>, facing: Option<f64>, arc: Option<f64>) -> Result<impl Fn(Coord) -> Eye + Sync> {
    if facing.is_some() != arc.is_some() {
        return Err(invalid("a cone needs both facing and arc"));
    }
    let range = radius.unwrap_or(f64::INFINITY);
    Ok(move |at| Eye::at(at).range(range).cone(facing.unwrap_or(0.0), arc.unwrap_or(360.0)))
}
