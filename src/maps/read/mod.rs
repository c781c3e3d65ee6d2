//! One reader per format.

pub(super) mod text;

use ndarray::ArrayView2;

use super::error::{Parsed, bail};
use super::{Format, Import, Map, Source};
use crate::Grid;

pub(super) fn map(source: &Source, import: &Import) -> Parsed<Map> {
    let format = Format::detect(source.path, &source.bytes);
    import.check(format)?;
    let grid = match format {
        Format::Text => text::plain(&source.text(), import)?,
        Format::MovingAi => text::moving_ai(&source.text(), import)?,
        _ => bail!("this build of gridsight has no reader for {} maps", format.name()),
    };
    Ok(Map::new(grid, format))
}

/// A grid from cell codes, row by row.
fn grid(width: usize, height: usize, codes: &[u8]) -> Parsed<Grid> {
    Ok(Grid::from_codes(ArrayView2::from_shape((height, width), codes)?)?)
}
