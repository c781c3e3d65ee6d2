//! Exact, symmetric field of view for thousands of observers at once.

mod error;
mod grid;
#[cfg(feature = "maps")]
pub mod maps;
pub mod polygon;
#[cfg(feature = "render")]
pub mod render;

pub use bitvec;
pub use error::{Error, Result};
pub use grid::{Axial, Bounds, Cell, Grid, MAX_SIDE, Point, Tiling};
pub use ndarray;
