//! Maps.

use gridsight::ndarray::ArrayView2;
use gridsight::{Error, Grid, Tiling};

use crate::boundary::{given, input, put, put_handle};
use crate::status::{GsStatus, guard};
use crate::types::{GsPoint, choice, read_cell};

/// Square cells, or hexagons whose named rows (R) shift right or columns (Q) down, counting from the map's first.
pub const GS_TILING_SQUARE: u32 = 0;
pub const GS_TILING_ODD_R: u32 = 1;
pub const GS_TILING_EVEN_R: u32 = 2;
pub const GS_TILING_ODD_Q: u32 = 3;
pub const GS_TILING_EVEN_Q: u32 = 4;

/// A map. Everything outside it is wall.
pub struct GsGrid(pub(crate) Grid);

/// The cells that a map covers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GsBounds {
    /// The top left cell.
    pub origin: GsPoint,
    /// From 1 to 32768.
    pub width: u32,
    pub height: u32,
}

impl GsBounds {
    pub(crate) fn of(grid: &Grid) -> Self {
        GsBounds { origin: grid.bounds().origin.into(), width: grid.width() as u32, height: grid.height() as u32 }
    }
}

/// Copies width * height cell codes, row by row. If `cells` is null, the map is all floor.
#[unsafe(no_mangle)]
pub extern "C" fn gs_grid_new(
    bounds: Option<&GsBounds>,
    tiling: u32,
    cells: *const u8,
    out: *mut *mut GsGrid,
) -> GsStatus {
    guard(|| {
        put_handle(out, || {
            let (bounds, tiling) = (given(bounds, "bounds")?, choice(&Tiling::ALL, tiling, "tiling")?);
            let (width, height) = (bounds.width as usize, bounds.height as usize);
            Grid::check_size(width, height)?;
            let grid = if cells.is_null() {
                Grid::new(width, height)?
            } else {
                let codes = ArrayView2::from_shape((height, width), input(cells, width * height, "cells")?);
                Grid::from_codes(codes.expect("the length is the area"))?
            };
            Ok(GsGrid(grid.with_tiling(tiling).with_origin(bounds.origin)?))
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_grid_free(grid: Option<Box<GsGrid>>) {
    drop(grid);
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_grid_bounds(grid: Option<&GsGrid>, out: *mut GsBounds) -> GsStatus {
    guard(|| put(out, || Ok(GsBounds::of(&given(grid, "grid")?.0))))
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_grid_cell(grid: Option<&GsGrid>, at: GsPoint, out: *mut u8) -> GsStatus {
    guard(|| {
        let grid = &given(grid, "grid")?.0;
        put(out, || Ok(grid.get(at).ok_or(Error::OffMap { point: at.into(), bounds: grid.bounds() })? as u8))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_grid_set_cell(grid: Option<&mut GsGrid>, at: GsPoint, cell: u8) -> GsStatus {
    guard(|| Ok(given(grid, "grid")?.0.set(at, read_cell(cell)?).map(drop)?))
}
