//! Pictures of maps and results: PNG files, text for a terminal, and SVG for visibility polygons.
//!
//! ```
//! use gridsight::render::{Marker, Picture};
//! use gridsight::{Grid, ndarray::array};
//!
//! let grid = Grid::from_codes(array![[0, 0, 1, 0], [0, 2, 0, 0]].view())?;
//! let seen = array![[true, true, true, false], [true, true, true, false]];
//! let picture = Picture::view(&grid, seen.view())?.mark([(0, 0)], Marker::Observer);
//! assert_eq!(picture.to_terminal(80, false), "@.#\n.\".\n");
//!
//! let mut png = Vec::new();
//! picture.write_png(&mut png)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod colour;
mod encode;
mod layer;
mod layout;
mod legend;
mod marker;
mod picture;
mod raster;
mod svg;
mod terminal;

pub use encode::{write_map_png, write_mask_png};
pub use marker::Marker;
pub use picture::Picture;
pub use svg::write_svg;

use crate::Bounds;

/// Why a picture could not be made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("the array to draw has shape {found:?}, but this map needs {expected:?}")]
    Shape { found: Vec<usize>, expected: Vec<usize> },
    #[error("the crop {crop} holds no cell of the map, which spans {map}")]
    EmptyCrop { crop: Bounds, map: Bounds },
    #[error("a PNG cannot be {width}x{height} pixels: each side must be 1 to {}", i32::MAX)]
    Size { width: usize, height: usize },
    #[error("a black and white image cannot hold this map's bushes and windows ({count} cells)")]
    NotBlackAndWhite { count: usize },
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
