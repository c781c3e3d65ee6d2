//! Blocks from runs of cells, for any range.
//!
//! Each observer of a tile has one bit of a word. A run flips that bit at its two ends, and carrying the flips along
//! each row gives, for every target, the observers that see it.

use fearless_simd::Simd;

use super::Bake;
use crate::Result;
use crate::batch::Worker;
use crate::grid::{Pos, Window, bits};
use crate::kernel::runs::{Extent, Run};
use crate::kernel::simd::{Aligned, dispatch};
use crate::rules::Sight;
use crate::table::format::{Block, Tile, Tiles};

/// Both arrays are clear between tiles.
#[derive(Default)]
pub(super) struct ByRuns {
    flips: Aligned,
    /// Whether each block has any flips.
    touched: Vec<bool>,
}

impl ByRuns {
    /// The columns and rows of blocks. There is a spare column for where runs end.
    fn size(bake: &Bake) -> (usize, usize) {
        let (tiles, reach) = (Tiles::of(&bake.grid.frame), (bake.eye.radius + 7) / 8);
        (tiles.columns.min(2 * reach + 1) as usize + 1, tiles.rows.min(reach + 1) as usize)
    }

    pub fn bytes(bake: &Bake) -> u128 {
        let (columns, rows) = Self::size(bake);
        (columns * rows) as u128 * size_of::<Block>() as u128
    }

    /// Calls `take(away, block)` in order with every block of `home` that is not empty.
    pub fn cast(
        &mut self,
        worker: &mut Worker,
        bake: &Bake,
        home: Tile,
        take: &mut impl FnMut(Tile, &Block),
    ) -> Result<()> {
        let ((columns, rows), top) = (Self::size(bake), home.pos(0).y);
        let corner = Tile { column: (home.column - (bake.eye.radius + 7) / 8).max(0), ..home };
        self.touched.resize(columns * rows, false);
        let (words, touched) = (self.flips.take::<u64>(columns * rows * 64), &mut self.touched[..]);
        let (mut eyes, mut observers, mut count) = ([bake.eye; Run::GROUP], [0; Run::GROUP], 0);
        for cell in bits::ones(home.standable(bake.grid)) {
            (eyes[count].pos, observers[count]) = (home.pos(cell), 1 << cell);
            count += 1;
        }
        let (isa, mut extent) = (worker.isa, Extent::default());
        worker.cast_runs(bake.grid, &Sight { top, ..bake.sight }, &eyes[..count], &mut |runs| {
            dispatch!(isa, simd => extent = flip(simd, runs, &observers, (corner.pos(0), columns), words, touched, extent));
        })?;

        let (blocks, last_column) = (words.as_chunks_mut::<64>().0, Tiles::of(&bake.grid.frame).columns - 1);
        let Window { corner: start, width, height, .. } = extent.window();
        let [left, right, bottom] = [start.x, start.x + width, start.y + height - 1].map(|cell| cell >> 3);
        for row in home.row..=bottom {
            let mut carry = [0; 8];
            for column in left..=right {
                let place = (row - home.row) as usize * columns + (column - corner.column) as usize;
                let is_touched = std::mem::take(&mut touched[place]);
                if !is_touched && carry.iter().fold(0, |any, word| any | word) == 0 {
                    continue;
                }
                let mut block = [carry; 8];
                if is_touched {
                    for (seen, flipped) in block.iter_mut().zip(blocks[place].as_chunks_mut::<8>().0) {
                        carry.iter_mut().zip(std::mem::take(flipped)).for_each(|(word, flips)| *word ^= flips);
                        *seen = carry;
                    }
                }
                if (row > home.row || column >= home.column) && column <= last_column {
                    take(Tile { row, column }, bytemuck::cast_ref(&block));
                }
            }
        }
        Ok(())
    }
}

/// Flips the ends of each run, in blocks that start at `corner` and have so many `columns`. Returns the new extent.
#[inline(always)]
fn flip<S: Simd>(
    simd: S,
    runs: &[Run],
    observers: &[u64; Run::GROUP],
    (corner, columns): (Pos, usize),
    words: &mut [u64],
    touched: &mut [bool],
    mut extent: Extent,
) -> Extent {
    let (blocks, before) =
        (&mut words.as_chunks_mut::<64>().0[..touched.len()], corner.y as usize / 8 * columns + corner.x as usize / 8);
    for &run in runs {
        let (row, observer) = ((run.row() / 8 * columns).wrapping_sub(before), observers[run.eye()]);
        for x in [run.left(), run.end()] {
            blocks[row.wrapping_add(x / 8)][x % 8 * 8 + run.row() % 8] ^= observer;
            touched[row.wrapping_add(x / 8)] = true;
        }
        extent.add(simd, run);
    }
    extent
}
