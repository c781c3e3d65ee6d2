//! Light maps, in one go or kept up to date.

use std::sync::Arc;

use gridsight::Observer;
use gridsight::light::{self as lights, Colour, Falloff, Light, LightId, Lighting};
use numpy::{IntoPyArray, PyArray3};
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::engine;
use crate::error::{Result, invalid};
use crate::grid::Map;
use crate::options::{self, At, Keywords, Options, named};

const WHITE: Colour = [1.0; 3];

/// The light on every cell from [n, 2] lights, as float32 [h, w, 3] where 1 is full. It needs a radius.
///
/// `colour` is one (r, g, b) or [n, 3], and white by default. `falloff` is "none", "linear" or "quadratic".
#[pyfunction]
#[pyo3(signature = (grid, lights, *, colour=None, falloff="linear", ambient=None, **options))]
pub fn light<'py>(
    grid: Map,
    lights: &Any<'py>,
    colour: Option<&Any<'py>>,
    falloff: &str,
    ambient: Option<Colour>,
    options: Option<&Keywords>,
) -> Result<Bound<'py, PyArray3<f32>>> {
    let (py, options) = (lights.py(), grid.options(options)?);
    let sources = options.observers_at(lights, "lights")?.into_iter().map(|source| lit(source, None));
    let mut sources = sources.collect::<Result<Vec<_>>>()?;
    if let Some(colour) = colour {
        let levels = arrays::each(&arrays::numbers(colour, "colour")?, "colour", &[sources.len(), 3])?;
        for (source, colour) in sources.iter_mut().zip(levels.as_chunks::<3>().0) {
            source.colour = colour.map(|level| level as f32);
        }
    }
    let lighting = lighting(options.rules, falloff, ambient)?;
    let levels = engine::run(py, options.threads, |engine| lights::render(engine, &grid.cells, &lighting, &sources))?;
    Ok(levels.into_pyarray(py))
}

/// Lights and cells that change. Changes show after `update`, which redoes only the lights that they affect.
#[pyclass(module = "gridsight")]
pub struct LightMap {
    map: lights::LightMap,
    lighting: Lighting,
    threads: Option<usize>,
}

#[pymethods]
impl LightMap {
    #[new]
    #[pyo3(signature = (grid, *, falloff="linear", ambient=None, **options))]
    fn new(
        py: Python<'_>,
        grid: Map,
        falloff: &str,
        ambient: Option<Colour>,
        options: Option<&Keywords>,
    ) -> Result<Self> {
        let options = grid.options(options)?;
        let (lighting, threads) = (lighting(*options.shared()?, falloff, ambient)?, options.threads);
        let cells = Arc::unwrap_or_clone(grid.cells);
        let map = engine::run(py, threads, |engine| lights::LightMap::new(engine, cells, &lighting))?;
        Ok(LightMap { map, lighting, threads })
    }

    /// Adds a light at (x, y), and returns its handle. It needs a radius, unless the map was given one.
    #[pyo3(signature = (at, *, colour=None, **options))]
    fn add(&mut self, at: At, colour: Option<Colour>, options: Option<&Keywords>) -> Result<u64> {
        Ok(self.map.add(self.source(at, colour, options)?)?.0)
    }

    /// Replaces a light.
    #[pyo3(signature = (light, at, *, colour=None, **options))]
    fn set(&mut self, light: u64, at: At, colour: Option<Colour>, options: Option<&Keywords>) -> Result<()> {
        Ok(self.map.set(LightId(light), self.source(at, colour, options)?)?)
    }

    /// Moves a light.
    #[pyo3(name = "move")]
    fn move_to(&mut self, light: u64, to: At) -> Result<()> {
        Ok(self.map.move_to(LightId(light), to.0)?)
    }

    /// Removes a light.
    fn remove(&mut self, light: u64) -> Result<()> {
        Ok(self.map.remove(LightId(light)).map(drop)?)
    }

    /// Changes a cell, as when a door opens.
    fn set_cell(&mut self, at: At, cell: i64) -> Result<()> {
        Ok(self.map.set_cell(at.0, options::cell(cell)?)?)
    }

    /// Changes the ambient light at once.
    fn set_ambient(&mut self, ambient: Colour) -> Result<()> {
        Ok(self.map.set_ambient(ambient)?)
    }

    /// Applies the changes so far, and returns how many lights were redone.
    fn update(&mut self, py: Python<'_>) -> Result<usize> {
        engine::run(py, self.threads, |engine| PyResult::Ok(self.map.update(engine)))
    }

    /// The (r, g, b) on one cell.
    fn level(&self, at: At) -> Result<(f32, f32, f32)> {
        Ok(self.map.level(at.0)?.into())
    }

    /// The light on every cell, as float32 [h, w, 3].
    fn to_numpy<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray3<f32>>> {
        Ok(engine::run(py, self.threads, |engine| self.map.to_array(engine))?.into_pyarray(py))
    }

    /// The same for a viewer at (x, y): 0 where it does not see, and a wall lit only from the side that it sees.
    #[pyo3(signature = (at, **options))]
    fn seen_by<'py>(&self, py: Python<'py>, at: At, options: Option<&Keywords>) -> Result<Any<'py>> {
        let (viewer, bounds) = (Options::own(options)?.observer(at)?, self.map.grid().bounds());
        arrays::filled::<f32>(py, &[bounds.height, bounds.width, 3], |out| {
            let seen = engine::run(py, Some(1), |engine| self.map.seen_by(engine, viewer))?;
            for ([y, x], colour) in seen.into_iter().filter_map(|(at, colour)| Some((bounds.index(at)?, colour))) {
                out.as_chunks_mut().0[y * bounds.width + x] = colour;
            }
            Ok(())
        })
    }
}

impl LightMap {
    fn source(&self, at: At, colour: Option<Colour>, options: Option<&Keywords>) -> Result<Light> {
        let source = Options::own(options)?.observer(at)?;
        lit(source.with_radius(source.radius.or(self.lighting.rules.radius)), colour)
    }
}

fn lit(source: Observer, colour: Option<Colour>) -> Result<Light> {
    let radius = source.radius.ok_or_else(|| invalid("a light needs a radius"))?;
    Ok(Light::new(source.at, radius).with_cone(source.cone).with_colour(colour.unwrap_or(WHITE)))
}

fn lighting(rules: gridsight::Rules, falloff: &str, ambient: Option<Colour>) -> Result<Lighting> {
    let falloff = named("falloff", falloff, &Falloff::ALL, Falloff::name)?;
    Ok(Lighting { rules, falloff, ambient: ambient.unwrap_or_default() })
}
