//! A light map that follows changes.

use ndarray::Array3;

use super::sums::Sums;
use super::{Colour, Light, Lighting, as_seen, check_colour, shine};
use crate::batch::{Tracked, Tracker};
use crate::{Cell, Engine, Grid, Observer, Point, Result};

/// Names one light of a [`LightMap`]. Once the light is removed, it names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LightId(pub u64);

impl Tracked for Light {
    const NAMES: [&'static str; 2] = ["light", "lights"];

    fn observer(&self) -> Observer {
        (*self).into()
    }
}

/// Lights and cells that change. Changes show after the next [`update`](Self::update), which redoes only the lights
/// that they affect, and gives exactly what [`render`](super::render) would. A call that fails changes nothing.
///
/// ```
/// use gridsight::light::{Light, LightMap, Lighting};
/// use gridsight::{Cell, Engine, Grid};
///
/// let mut engine = Engine::new();
/// let mut hall = LightMap::new(&engine, Grid::new(9, 1)?, &Lighting::default())?;
/// hall.add(Light::new((0, 0), 7))?;
/// hall.update(&mut engine);
/// assert_eq!(hall.level((4, 0))?, [0.5; 3]);
/// hall.set_cell((2, 0), Cell::Wall)?;
/// hall.update(&mut engine);
/// assert_eq!(hall.level((4, 0))?, [0.0; 3]);
/// # Ok::<(), gridsight::Error>(())
/// ```
pub struct LightMap {
    lights: Tracker<Light>,
    lighting: Lighting,
    sums: Sums,
}

impl LightMap {
    /// A map with no lights, if it fits in the engine's memory limit.
    pub fn new(engine: &Engine, grid: Grid, lighting: &Lighting) -> Result<Self> {
        check_colour(lighting.ambient)?;
        let sums = Sums::new(engine, grid.frame)?;
        Ok(LightMap { lights: Tracker::new(grid, &lighting.rules)?, lighting: *lighting, sums })
    }

    /// The map, as of the last update.
    pub fn grid(&self) -> &Grid {
        &self.lights.grid
    }

    /// Adds a light.
    pub fn add(&mut self, light: Light) -> Result<LightId> {
        check_colour(light.colour)?;
        self.lights.add(light).map(LightId)
    }

    /// A light, with the changes made to it so far.
    pub fn get(&self, id: LightId) -> Result<Light> {
        self.lights.get(id.0)
    }

    /// Replaces a light, to change its radius, colour or cone.
    pub fn set(&mut self, id: LightId, light: Light) -> Result<()> {
        check_colour(light.colour)?;
        self.lights.replace(id.0, Some(light)).map(drop)
    }

    /// Moves a light.
    pub fn move_to(&mut self, id: LightId, to: impl Into<Point>) -> Result<()> {
        self.set(id, Light { at: to.into(), ..self.get(id)? })
    }

    /// Removes a light.
    pub fn remove(&mut self, id: LightId) -> Result<Light> {
        self.lights.replace(id.0, None)
    }

    /// Changes a cell, as when a door opens.
    pub fn set_cell(&mut self, point: impl Into<Point>, cell: Cell) -> Result<()> {
        self.lights.set_cell(point.into(), cell)
    }

    /// Changes the ambient light at once, at no cost.
    pub fn set_ambient(&mut self, ambient: Colour) -> Result<()> {
        check_colour(ambient).map(|()| self.lighting.ambient = ambient)
    }

    /// Applies the changes so far as one batch, and returns how many lights were redone. It cannot be cancelled.
    pub fn update(&mut self, engine: &mut Engine) -> usize {
        self.lights.update(engine, |engine, tracker, lights, adding| {
            let lights: Vec<Light> = lights.iter().map(|&(_, light)| light).collect();
            shine::add(engine, &tracker.grid, &tracker.sight, self.lighting.falloff, &lights, adding, &self.sums)
                .expect("the lights were checked");
        })
    }

    /// The light on one cell.
    pub fn level(&self, point: impl Into<Point>) -> Result<Colour> {
        Ok(self.sums.get(self.grid().frame.locate(point.into())?, self.lighting.ambient))
    }

    /// The light on every cell, indexed `[y, x, channel]`.
    pub fn to_array(&self, engine: &Engine) -> Result<Array3<f32>> {
        self.sums.to_array(engine, self.lighting.ambient)
    }

    /// Each cell that `viewer` sees, with the light on it [as seen](as_seen) from there.
    pub fn seen_by(&self, engine: &mut Engine, viewer: impl Into<Observer>) -> Result<Vec<(Point, Colour)>> {
        let view = engine.fov(self.grid(), &self.lighting.rules, viewer)?;
        Ok(as_seen(self.grid(), &view, |point| self.level(point).unwrap_or_default()))
    }
}

impl std::fmt::Debug for LightMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LightMap").field("bounds", &self.grid().bounds()).field("lighting", &self.lighting).finish()
    }
}
