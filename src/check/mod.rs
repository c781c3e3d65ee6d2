//! Ways to check the engine: a plain reference, a stress test and a benchmark that gates on speed.

#[cfg(feature = "cli")]
pub(crate) mod bench;
pub mod reference;
#[cfg(feature = "cli")]
pub(crate) mod stress;

/// The part of `grid` inside `part`, which must lie within it.
#[cfg(feature = "cli")]
fn crop(grid: &crate::Grid, part: crate::Bounds) -> crate::Grid {
    let cell = |at: crate::Point| grid.get((part.origin.x + at.x, part.origin.y + at.y)).unwrap_or_default();
    let cropped =
        crate::Grid::from_fn(part.width, part.height, cell).expect("a part of a map has a size that is allowed");
    cropped.with_tiling(grid.tiling())
}
