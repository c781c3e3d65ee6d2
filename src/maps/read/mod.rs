//! One reader per format.

mod csv;
#[cfg(feature = "ldtk")]
pub(super) mod ldtk;
#[cfg(feature = "npy")]
mod npy;
#[cfg(feature = "images")]
mod picture;
#[cfg(feature = "ros")]
mod ros;
pub(super) mod text;
#[cfg(feature = "tiled")]
pub(super) mod tiled;

use ndarray::ArrayView2;

use super::error::{Fault, Parsed, fault};
use super::{Format, Import, Map, Source};
use crate::Grid;

pub(super) fn map(source: &Source, import: &Import) -> Parsed<Map> {
    let format = Format::detect(&source.path, &source.bytes);
    import.check(format)?;
    let grid = match format {
        Format::Text => text::plain(&source.text(), import)?,
        Format::MovingAi => text::moving_ai(&source.text(), import)?,
        Format::Csv => csv::read(&source.text(), import)?,
        #[cfg(feature = "npy")]
        Format::Npy => npy::read(&source.bytes, import)?,
        #[cfg(feature = "images")]
        Format::Image => picture::read(&source.bytes, import)?,
        #[cfg(feature = "ros")]
        Format::Ros => return ros::read(source, import),
        #[cfg(feature = "tiled")]
        Format::Tiled => return tiled::read(source, import),
        #[cfg(feature = "ldtk")]
        Format::Ldtk => return ldtk::read(source, import),
        #[allow(unreachable_patterns, reason = "a build may have every reader")]
        _ => return Err(left_out(format)),
    };
    Ok(Map::new(grid, format))
}

pub(super) fn left_out(format: Format) -> Fault {
    fault!("this build of gridsight has no reader for {} maps: turn on the all-formats feature", format.name())
}

/// Refuses a small file that would unpack to more memory than any real map needs.
#[cfg(any(feature = "images", feature = "tiled"))]
fn check_unpacked(cells: u64, bytes_each: u64) -> Parsed<()> {
    const LIMIT: u64 = 1 << 30;
    let bytes = u128::from(cells) * u128::from(bytes_each);
    if bytes > LIMIT.into() {
        return Err(crate::Error::TooLarge { what: "once unpacked, the map", bytes, limit: LIMIT }.into());
    }
    Ok(())
}

/// A grid from cell codes, row by row.
pub(super) fn grid(width: usize, height: usize, codes: &[u8]) -> Parsed<Grid> {
    Ok(Grid::from_codes(ArrayView2::from_shape((height, width), codes)?)?)
}
