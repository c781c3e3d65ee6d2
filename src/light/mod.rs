//! Light maps. A light adds its colour, times a weight, to every cell in its field of view.
//!
//! Sums are kept in fixed point, so they are the same for any order, thread count or history of changes.
//!
//! ```
//! use gridsight::light::{self, Falloff, Light, Lighting};
//! use gridsight::{Engine, Grid};
//!
//! let torch = Light::new((1, 0), 3).with_colour([1.0, 0.5, 0.0]);
//! let lighting = Lighting { falloff: Falloff::Linear, ..Lighting::default() };
//! let levels = light::render(&mut Engine::new(), &Grid::new(6, 1)?, &lighting, &[torch])?;
//! assert_eq!([levels[[0, 1, 0]], levels[[0, 3, 0]], levels[[0, 3, 1]], levels[[0, 5, 0]]], [1.0, 0.5, 0.25, 0.0]);
//! # Ok::<(), gridsight::Error>(())
//! ```

mod glow;
mod live;
mod shine;
mod sums;

use ndarray::Array3;

pub use self::live::{LightId, LightMap};
use self::sums::Sums;
use crate::grid::Step;
use crate::rules::Sight;
use crate::{Cell, Cone, Engine, Error, Grid, Observer, Point, Result, Rules, View};

/// The most that one channel of a light, or of the ambient light, may be. 1.0 is full.
pub const MAX_LEVEL: f32 = 1000.0;

/// Red, green and blue, in linear light.
pub type Colour = [f32; 3];

/// A source of light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Its cell.
    pub at: Point,
    /// How far it reaches.
    pub radius: u32,
    /// What it adds to its own cell.
    pub colour: Colour,
    /// Overrides the rules' cone.
    pub cone: Option<Cone>,
}

impl Light {
    /// A white light.
    pub fn new(at: impl Into<Point>, radius: u32) -> Self {
        Light { at: at.into(), radius, colour: [1.0; 3], cone: None }
    }

    /// Sets [`colour`](Self::colour).
    pub fn with_colour(self, colour: Colour) -> Self {
        Light { colour, ..self }
    }

    /// Sets [`cone`](Self::cone).
    pub fn with_cone(self, cone: impl Into<Option<Cone>>) -> Self {
        Light { cone: cone.into(), ..self }
    }
}

impl From<Light> for Observer {
    #[inline]
    fn from(light: Light) -> Self {
        Observer::at(light.at).with_radius(light.radius).with_cone(light.cone)
    }
}

/// How a light's weight falls with `d`, the distance between the centres of cells, and `R`, its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Falloff {
    /// 1.
    None,
    /// max(0, 1 − d / (R + 1)).
    #[default]
    Linear,
    /// The square of that.
    Quadratic,
}

impl Falloff {
    /// Every choice.
    pub const ALL: [Falloff; 3] = [Falloff::None, Falloff::Linear, Falloff::Quadratic];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        ["none", "linear", "quadratic"][self as usize]
    }
}

/// What all the lights of a map share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// How light travels. Each light has its own radius, so [`Rules::radius`] is only for viewers.
    pub rules: Rules,
    /// How it fades.
    pub falloff: Falloff,
    /// Added to every cell.
    pub ambient: Colour,
}

/// The light on every cell, indexed `[y, x, channel]`. Each light is within 0.001 of its exact value.
pub fn render(engine: &mut Engine, grid: &Grid, lighting: &Lighting, lights: &[Light]) -> Result<Array3<f32>> {
    let sight = Sight { shows_walls: true, ..Sight::for_pairs(grid.frame, &lighting.rules)? };
    check_colour(lighting.ambient)?;
    for (index, &light) in lights.iter().enumerate() {
        sight
            .eye(light.into())
            .and_then(|_| check_colour(light.colour))
            .map_err(|cause| cause.in_list("light", index))?;
    }
    let sums = Sums::new(engine, grid.frame)?;
    shine::add(engine, grid, &sight, lighting.falloff, lights, true, &sums)?;
    sums.to_array(engine, lighting.ambient)
}

/// What a viewer makes out: each cell of its `view`, with the light that `level` gives for it.
///
/// A wall is lit only on the side that the light reaches, so it takes the brightest light among its neighbours that do
/// not block sight and are in view.
pub fn as_seen(grid: &Grid, view: &View<'_>, level: impl Fn(Point) -> Colour) -> Vec<(Point, Colour)> {
    let frame = &grid.frame;
    let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| Step { x, y }));
    let around: Vec<Step> = around.filter(|&step| (1..=2).contains(&frame.distance_squared(step))).collect();
    let seen = |point: Point| {
        let Some(wall) = frame.find(point).filter(|&pos| grid.cell(pos) == Cell::Wall) else { return level(point) };
        let neighbours = around.iter().map(|&step| frame.moved(wall, step));
        let open = neighbours.filter(|&pos| frame.contains(pos) && view.has(pos) && !grid.blocks.get(pos));
        let brightness = |colour: &Colour| colour.iter().sum::<f32>();
        open.map(|pos| level(frame.point(pos)))
            .max_by(|a, b| brightness(a).total_cmp(&brightness(b)))
            .unwrap_or_default()
    };
    view.iter().map(|point| (point, seen(point))).collect()
}

fn check_colour(colour: Colour) -> Result<()> {
    colour.into_iter().find(|level| !(0.0..=MAX_LEVEL).contains(level)).map_or(Ok(()), |level| Err(Error::Level(level)))
}
