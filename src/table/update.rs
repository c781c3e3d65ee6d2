//! Repairing a table after its map has changed, and checking one.

use std::io::Write;

use super::format::{Record, Tile, Tiles};
use super::{Bake, Error, Result, Table};
use crate::grid::Pos;
use crate::kernel::influence;
use crate::kernel::scan::Sink;
use crate::{Engine, Grid, Kernel};

impl Table<'_> {
    /// Makes this the table of `grid`, in memory, redoing only the observers that the differences can affect. Returns
    /// how many were redone. If it fails, nothing changes.
    pub fn update(&mut self, engine: &mut Engine, grid: &Grid) -> Result<usize> {
        let bake = self.bake_of(grid)?;
        let Some(stale) = self.stale_tiles(grid)? else {
            *self = bake.to_table(engine)?;
            return Ok(grid.standable_count());
        };
        let mut fresh = Vec::new();
        bake.records(engine, &stale, |tile, record| {
            fresh.push((tile, record.into()));
            Ok(())
        })?;
        self.patches.resize(self.file.header.tiles.len(), None);
        fresh.into_iter().for_each(|(tile, record)| self.patches[tile] = Some(record));
        self.file.grid.clone_from(grid);
        Ok(observers_in(grid, &stale))
    }

    /// Writes the table of `grid`, as [`update`](Self::update) and [`write`](Self::write) would, in bounded memory.
    pub fn write_updated(&self, engine: &mut Engine, grid: &Grid, out: impl Write + Send) -> Result<usize> {
        let bake = self.bake_of(grid)?;
        let stale = self.stale_tiles(grid)?.unwrap_or_else(|| bake.tiles());
        bake.write_reusing(engine, &stale, |tile| self.record(tile), out)?;
        Ok(observers_in(grid, &stale))
    }

    /// Checks every byte against its checksum, and every answer against one worked out afresh.
    pub fn verify(&self, engine: &mut Engine) -> Result<()> {
        self.file.check_index()?;
        let bake = self.bake_of(self.grid())?;
        // Most tables are baked by the faster kernels, so the scan is a second opinion.
        let kernel = engine.kernel.replace(Kernel::Scan);
        let outcome = bake.records(engine, &bake.tiles(), |tile, record| {
            if self.record(tile)? == record { Ok(()) } else { Err(self.file.damage(tile, "holds wrong answers")) }
        });
        engine.kernel = kernel;
        outcome
    }

    fn bake_of<'g>(&self, grid: &'g Grid) -> Result<Bake<'g>> {
        Ok(Bake::new(grid, self.rules())?.with_notes(self.notes()))
    }

    /// The tiles whose records may differ for `grid`, in order, or `None` if it is another shape of map.
    fn stale_tiles(&self, grid: &Grid) -> Result<Option<Vec<usize>>, Error> {
        let (old, tiles) = (self.grid(), Tiles::of(&grid.frame));
        if grid.frame != old.frame {
            return Ok(None);
        }
        let mut marks = Marks { tiles, stale: vec![false; tiles.len()], last_row: 0 };
        let (mut refloored, mut rows) = (vec![false; tiles.len()], Vec::new());
        // Past this much searching, it is quicker to redo everything.
        let mut patience = 30 * grid.frame.area() + 100_000;
        for pos in grid.differences(old) {
            let tile = Tile::holding(pos).0;
            // A pair is stored with its upper end, and a seam reaches one cell down.
            marks.last_row = (pos.y + 1) >> 3;
            let reports = influence::cast(old, &self.sight, pos, self.radius, &mut marks);
            let Some(left) = patience.checked_sub(reports) else { return Ok(Some((0..tiles.len()).collect())) };
            patience = left;
            if grid.solid.get(pos) != old.solid.get(pos) && !std::mem::replace(&mut refloored[tiles.number(tile)], true)
            {
                rows.push(tile.row);
            }
        }
        // How a block is packed depends on which of its cells can be stood on, even on those that are not seen.
        let reach = (self.radius + 7) / 8;
        for row in (0..tiles.rows)
            .filter(|&row| rows.get(rows.partition_point(|&at| at < row)).is_some_and(|at| at - row <= reach))
        {
            for home in (0..tiles.columns).map(|column| Tile { row, column }) {
                let is_refloored = |tile| refloored.get(tiles.number(tile)) == Some(&true);
                let number = tiles.number(home);
                marks.stale[number] =
                    marks.stale[number] || Record(self.record(number)?).tiles_seen(home).any(is_refloored);
            }
        }
        Ok(Some((0..tiles.len()).filter(|&tile| marks.stale[tile]).collect()))
    }
}

/// Marks the tiles of the cells reported, down to `last_row`.
struct Marks {
    tiles: Tiles,
    stale: Vec<bool>,
    last_row: i32,
}

impl Sink for Marks {
    fn run(&mut self, start: Pos, _: usize) {
        let tile = Tile::holding(start).0;
        self.stale[self.tiles.number(tile)] |= tile.row <= self.last_row;
    }
}

fn observers_in(grid: &Grid, tiles: &[usize]) -> usize {
    tiles.iter().map(|&tile| Tiles::of(&grid.frame).tile(tile).standable(grid).count_ones() as usize).sum()
}
