//! Exact, symmetric field of view for thousands of observers at once.
//!
//! Put the map in a [`Grid`], say how observers see with [`Rules`], and give jobs to an [`Engine`]. Points are
//! `(x, y)` with y growing downwards, and arrays are indexed `[y, x]`.
//!
//! ```
//! use gridsight::{Cell, Engine, Grid, Rules, sees};
//!
//! let mut grid = Grid::new(40, 20)?;
//! grid.set((10, 5), Cell::Wall)?;
//! let (mut engine, rules) = (Engine::new(), Rules::within(12));
//!
//! // One pair, one observer, a batch, and every cell at once.
//! assert!(!sees(&grid, &rules, (8, 5), (12, 5))?);
//! assert!(engine.fov(&grid, &rules, (8, 5))?.contains((10, 5)));
//! assert_eq!(engine.views(&grid, &rules, &[(8, 5), (30, 10)])?.len(), 2);
//! assert_eq!(engine.exposure(&grid, &rules)?.dim(), (20, 40));
//! # Ok::<(), gridsight::Error>(())
//! ```
//!
//! A batch of hundreds costs far less for each observer than a loop does. [`table`], [`light`] and [`fog`] are built on
//! batches, and [`polygon`] gives exact regions from real-valued points.
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `cli`, the default | The command line, and all that follow |
//! | `maps` | Text, Moving AI and CSV maps, point files and generators |
//! | `npy`, `images`, `ros`, `tiled`, `ldtk`; `all-formats` | One reader each; all of them |
//! | `files` | Tables opened from and saved to files |
//! | `export` | Tables as graphs |
//! | `render` | Pictures, as PNG, SVG or in a terminal |
//! | `serde` | Serialising points and saved fog |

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

#[cfg(all(doctest, feature = "maps"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/tables.md")]
#[doc = include_str!("../docs/light-and-fog.md")]
struct ExamplesInTheManual;
