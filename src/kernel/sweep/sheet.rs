//! The part of a map that one sweep covers.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::tile::{Shift, TILE_HEIGHT, TILE_WIDTH, Tile};
use crate::Grid;
use crate::grid::{Plane, Pos, Step};
use crate::kernel::simd::Aligned;

/// A rectangle of tiles. On hexes they are in axial coordinates, so that a step is the same shift everywhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Tiles {
    /// The tiles that hold the map's cells in these rows of tiles.
    pub fn of_rows(grid: &Grid, rows: Range<i32>) -> Self {
        let frame = &grid.frame;
        let rows = rows.start.max(0)..rows.end.min((frame.height - 1) / TILE_HEIGHT + 1);
        let left = -frame.tiling.lean((rows.end * TILE_HEIGHT).min(frame.height) - 1);
        let right = frame.width - 1 - frame.tiling.lean(rows.start * TILE_HEIGHT);
        Tiles { columns: left.div_euclid(TILE_WIDTH)..right.div_euclid(TILE_WIDTH) + 1, rows }
    }

    /// These tiles and all of the map's within `radius` of them.
    fn grown(&self, grid: &Grid, radius: i32) -> Self {
        let [across, down] = [TILE_WIDTH, TILE_HEIGHT].map(|size| (radius + size - 1) / size);
        let Tiles { columns, rows } = Tiles::of_rows(grid, self.rows.start - down..self.rows.end + down);
        let (left, right) = (self.columns.start - across, self.columns.end + across);
        Tiles { columns: left.max(columns.start)..right.min(columns.end), rows }
    }

    pub fn len(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let rows = self.rows.clone();
        self.columns.clone().flat_map(move |column| rows.clone().map(move |row| (column, row)))
    }
}

/// A block of cells to count and all within range of it, in tiles, with an empty tile below each strip.
#[derive(Default)]
pub(super) struct Sheet {
    pub block: Tiles,
    pub tiles: Tiles,
    /// Words in one strip.
    pub rows: usize,
    /// The empty tiles before the first strip and after the last, which shifted reads may reach.
    pub margin: usize,
    /// The tiles in a plane, margins included.
    pub len: usize,
    /// Whether every cell is floor or wall. Then all that is not wall is both clear and standable.
    pub plain: bool,
    pub clear: Aligned,
    pub standable: Aligned,
    open: Aligned,
}

impl Sheet {
    /// No read may land more than `overreach` cells from the sheet.
    pub fn load(&mut self, grid: &Grid, block: Tiles, radius: i32, overreach: i32) {
        let (frame, tiles) = (&grid.frame, block.grown(grid, radius));
        let strip = tiles.rows.len() + 1;
        self.margin = (overreach / TILE_WIDTH + 1) as usize * strip + (overreach / TILE_HEIGHT + 1) as usize;
        (self.rows, self.len) = (strip * 16, tiles.columns.len() * strip + 2 * self.margin);
        (self.block, self.tiles, self.plain) = (block, tiles, grid.is_plain());
        for plane in [&mut self.clear, &mut self.standable, &mut self.open] {
            plane.take::<Tile>(self.len).fill([0; 16]);
        }
        for (column, row) in self.tiles.iter() {
            let (tile, top) = (self.number(column, row), row * TILE_HEIGHT);
            let read = |plane: &Plane| -> Tile {
                let start = |y| Pos { x: column * TILE_WIDTH + frame.tiling.lean(y), y };
                std::array::from_fn(|line| !plane.word32(start(top + line as i32), frame.width, frame.height))
            };
            let clear = read(&grid.blocks);
            let standable = if self.plain { clear } else { read(&grid.solid) };
            self.clear.take(self.len)[tile] = clear;
            self.standable.take(self.len)[tile] = standable;
            self.open.take::<Tile>(self.len)[tile] = std::array::from_fn(|line| clear[line] | standable[line]);
        }
    }

    #[inline(always)]
    pub fn number(&self, column: i32, row: i32) -> usize {
        let (column, row) = ((column - self.tiles.columns.start) as usize, (row - self.tiles.rows.start) as usize);
        self.margin + column * (self.rows / 16) + row
    }

    /// The tiles between the margins.
    #[inline(always)]
    pub fn body(&self) -> Range<usize> {
        self.margin..self.len - self.margin
    }

    pub fn has_standable(&self, tile: usize) -> bool {
        self.standable.get::<Tile>()[tile] != [0; 16]
    }

    /// The walks of one step that start in a tile and have no wall at either end. A step that has a `seam` passes
    /// between the cells at those two steps, and needs one of them clear.
    #[inline(always)]
    pub fn single_steps<S: Simd>(&self, simd: S, tile: usize, step: Step, seam: Option<[Step; 2]>) -> u32x16<S> {
        let (open, clear, shift) = (self.open.get(), self.clear.get(), |step| Shift::new(step, self.rows));
        let walks = shift(Step::default()).read(simd, open, tile) & shift(step).read(simd, open, tile);
        let Some([one, other]) = seam else { return walks };
        walks & (shift(one).read(simd, clear, tile) | shift(other).read(simd, clear, tile))
    }
}
