//! Blocks from the scan, for any range.
//!
//! Each observer of a tile has one bit of a word. A run flips that bit at its two ends, and carrying the flips along
//! each row gives, for every target, the observers that see it.

use super::Bake;
use crate::batch::{Meter, Solo};
use crate::grid::{Pos, bits};
use crate::kernel::scan::Sink;
use crate::kernel::simd::Aligned;
use crate::rules::{Eye, Sight};
use crate::table::format::{Block, Tile, Tiles};
use crate::{Isa, Result};

/// Both arrays are clear between tiles.
#[derive(Default)]
pub(super) struct ByScan {
    flips: Aligned,
    /// Whether each block has any flips.
    touched: Vec<bool>,
}

/// The flips of one tile's observers, in blocks that cover all that they might see.
struct Flips<'a> {
    words: &'a mut [u64],
    touched: &'a mut [bool],
    corner: Pos,
    columns: usize,
    observer: u64,
    /// The extent of the runs so far.
    left: i32,
    end: Pos,
}

impl Sink for Flips<'_> {
    const TAKES_WALLS: bool = false;

    #[inline(always)]
    fn run(&mut self, start: Pos, len: usize) {
        let (x, y) = ((start.x - self.corner.x) as usize, (start.y - self.corner.y) as usize);
        let place = y / 8 * self.columns * 8 + x;
        for place in [place, place + len] {
            self.words[place * 8 + y % 8] ^= self.observer;
            self.touched[place / 8] = true;
        }
    }

    /// A run's last flip is one past its last cell.
    #[inline(always)]
    fn spread(&mut self, pos: Pos) {
        self.left = self.left.min(pos.x);
        self.end = Pos { x: self.end.x.max(pos.x + 1), y: self.end.y.max(pos.y) };
    }
}

impl ByScan {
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
        isa: Isa,
        meter: &Meter,
        solo: &mut Solo,
        bake: &Bake,
        home: Tile,
        take: &mut impl FnMut(Tile, &Block),
    ) -> Result<()> {
        let ((columns, rows), top_left) = (Self::size(bake), home.pos(0));
        let corner = Tile { column: (home.column - (bake.eye.radius + 7) / 8).max(0), ..home };
        self.touched.resize(columns * rows, false);
        let (words, touched) = (self.flips.take(columns * rows * 64), &mut self.touched[..]);
        let mut flips =
            Flips { words, touched, corner: corner.pos(0), columns, observer: 0, left: top_left.x, end: top_left };
        let sight = Sight { top: top_left.y, ..bake.sight };
        for cell in bits::ones(home.standable(bake.grid)) {
            flips.observer = 1 << cell;
            solo.cast(isa, bake.grid, &sight, &Eye { pos: home.pos(cell), ..bake.eye }, &mut flips);
            meter.pause_for(&sight, &bake.eye)?;
        }

        let (blocks, last_column) = (flips.words.as_chunks_mut::<64>().0, Tiles::of(&bake.grid.frame).columns - 1);
        for row in home.row..=flips.end.y >> 3 {
            let mut carry = [0; 8];
            for column in flips.left >> 3..=flips.end.x >> 3 {
                let place = (row - home.row) as usize * columns + (column - corner.column) as usize;
                let is_touched = std::mem::take(&mut flips.touched[place]);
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
