//! Exact, symmetric field of view for thousands of observers at once.

mod batch;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
mod error;
#[cfg(feature = "files")]
mod file;
pub mod fog;
mod grid;
mod kernel;
pub mod light;
#[cfg(feature = "maps")]
pub mod maps;
pub mod polygon;
#[cfg(feature = "render")]
pub mod render;
mod rules;
pub mod table;

pub use batch::{Cover, Engine, Kernel, Matrix, Progress, Shot, Symmetry, Views, sees, shot};
pub use bitvec;
pub use error::{Error, Result};
pub use grid::{Axial, Bounds, Cell, Grid, MAX_SIDE, Point, Tiling, View};
pub use kernel::simd::Isa;
pub use ndarray;
pub use rayon;
pub use rules::{Algorithm, Cone, Diagonals, Observer, Rules, Shape};
