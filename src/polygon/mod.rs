//! Visibility polygons: the exact region seen from a real-valued point.
//!
//! This is geometry, not the tile rule of a field of view. Cell `(x, y)` is the square from `[x, y]` to
//! `[x + 1, y + 1]`, and blockers that touch, even at a corner, leave no gap.
//!
//! ```
//! use gridsight::polygon::{Eye, Scene};
//! use gridsight::{Cell, Grid};
//!
//! let mut grid = Grid::new(5, 3)?;
//! grid.set((2, 1), Cell::Wall)?;
//! let scene = Scene::from_grid(&grid)?;
//!
//! let seen = scene.polygon([0.5, 1.5])?;
//! assert_eq!(seen.area(), 9.0);
//! assert!(seen.contains([2.5, 0.5]) && !seen.contains([3.5, 1.5]));
//!
//! let torch = scene.polygon(Eye::at([0.5, 1.5]).range(1.25).cone(90.0, 60.0))?;
//! assert!(torch.contains([0.5, 2.5]) && !torch.contains([0.5, 0.5]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod envelope;
mod eye;
mod geometry;
mod horizon;
mod ray;
mod region;
mod scene;
mod search;
mod tree;

pub use eye::Eye;
pub use region::Polygon;
pub use scene::Scene;

use geometry::MAX_COORDINATE;

/// A position in the plane, `[x, y]`.
pub type Coord = [f64; 2];

/// Why a scene or an eye was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("visibility polygons need square cells, but this map has hexagons: use a field of view instead")]
    Hexagons,
    #[error("the scene has more than {limit} edges: use a smaller part of it")]
    TooManyEdges { limit: usize },
    #[error("segment {index} is {segment:?}, but coordinates must be numbers within {MAX_COORDINATE:e} of zero")]
    Segment { index: usize, segment: [Coord; 2] },
    #[error("the bounds {0:?} must be a least and a greater corner, both within {MAX_COORDINATE:e} of zero")]
    Bounds([Coord; 2]),
    #[error("the eye at {:?},{:?} is outside the scene, which spans {},{} to {},{}", at[0], at[1], min[0], min[1], max[0], max[1])]
    Outside { at: Coord, min: Coord, max: Coord },
    #[error("a range of {0} is not allowed: it must be 0 or more")]
    Range(f64),
    #[error("a facing of {0} is not allowed: it must be a finite number of degrees")]
    Facing(f64),
    #[error("an arc of {0} is not allowed: it must be 0 to 360 degrees")]
    Arc(f64),
    #[error("eye {index}: {cause}")]
    InBatch { index: usize, cause: Box<Error> },
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/polygons.md")]
struct Guide;
