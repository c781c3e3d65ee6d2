//! Reading, writing and generating maps, and reading the points that go on them.
//!
//! ```
//! use gridsight::{Cell, maps};
//!
//! let grid = maps::parse("..#\n.\"=\n")?;
//! assert_eq!(grid.get((2, 0)), Some(Cell::Wall));
//! # Ok::<(), maps::Error>(())
//! ```

mod error;
mod format;
mod generate;
mod import;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod layers;
mod legend;
mod points;
mod read;
mod rows;
mod source;
mod write;

use std::path::Path;

use serde_json::Value;

pub use error::{Error, Result};
pub use format::Format;
#[cfg(feature = "cli")]
pub(crate) use generate::Dice;
pub use generate::{Kind, generate};
pub use import::{Import, Unknown};
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use layers::{Contents, Layer, LayerKind, Level, contents, read_map_points};
pub use points::{PointKind, Points, read_points};
pub use write::write;

use crate::Grid;
use source::Source;

/// A map and what its file says about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The cells, with the file's origin and tiling.
    pub grid: Grid,
    /// What the file was read as.
    pub format: Format,
    /// Anything else worth showing, such as a ROS map's resolution and pose.
    pub details: serde_json::Map<String, Value>,
}

impl Map {
    fn new(grid: Grid, format: Format) -> Self {
        Map { grid, format, details: serde_json::Map::new() }
    }
}

/// Reads a map in any [`Format`], which is told by the file's first bytes and its extension.
pub fn load(path: impl AsRef<Path>, import: &Import) -> Result<Map> {
    let source = Source::open(path.as_ref())?;
    read::map(&source, import).map_err(|fault| fault.in_file(&source.path))
}

/// Reads a map from text in the default letters: `.` floor, `#` wall, `"` bush and `=` window.
pub fn parse(text: &str) -> Result<Grid> {
    read::text::plain(text, &Import::default()).map_err(|fault| fault.in_file(Path::new("the map text")))
}
