//! The 8×8 tiles that a table is cut into.

use std::hint::select_unpredictable;

use crate::Grid;
use crate::grid::{Frame, Pos};

/// A bit for each pair of cells of two tiles: a word for each cell of one, and a bit of it for each cell of the other.
pub(in crate::table) type Block = [u64; 64];

/// A tile's place. Its cells are numbered down each column in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::table) struct Tile {
    pub row: i32,
    pub column: i32,
}

impl Tile {
    /// The tile that holds `pos`, and the cell's number in it.
    #[inline(always)]
    pub fn holding(pos: Pos) -> (Tile, usize) {
        (Tile { row: pos.y >> 3, column: pos.x >> 3 }, ((pos.x & 7) << 3 | pos.y & 7) as usize)
    }

    /// Two cells, with the one whose tile stores their pair first.
    #[inline(always)]
    pub fn in_order(a: Pos, b: Pos) -> [Pos; 2] {
        let rank = |pos: Pos| (pos.y >> 3) << 16 | pos.x >> 3;
        let is_ordered = rank(a) <= rank(b);
        [select_unpredictable(is_ordered, a, b), select_unpredictable(is_ordered, b, a)]
    }

    #[inline(always)]
    pub fn pos(self, cell: usize) -> Pos {
        Pos { x: self.column * 8 + cell as i32 / 8, y: self.row * 8 + cell as i32 % 8 }
    }

    /// A bit for each standable cell.
    #[inline]
    pub fn standable(self, grid: &Grid) -> u64 {
        let rows = crate::grid::bits::load(&grid.solid.strips, grid.solid.strip_byte(self.pos(0)));
        // Three swaps transpose the 8×8 bits.
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)].into_iter().fold(
            !rows,
            |bits, (by, mask)| {
                let swapped = (bits ^ bits >> by) & mask;
                bits ^ swapped ^ swapped << by
            },
        )
    }
}

/// All the tiles of a map, numbered row by row.
#[derive(Clone, Copy)]
pub(in crate::table) struct Tiles {
    pub columns: i32,
    pub rows: i32,
}

impl Tiles {
    #[inline(always)]
    pub fn of(frame: &Frame) -> Self {
        Tiles { columns: (frame.width + 7) >> 3, rows: (frame.height + 7) >> 3 }
    }

    pub fn len(self) -> usize {
        (self.columns * self.rows) as usize
    }

    #[inline(always)]
    pub fn number(self, tile: Tile) -> usize {
        (tile.row * self.columns + tile.column) as usize
    }

    pub fn tile(self, number: usize) -> Tile {
        Tile { row: number as i32 / self.columns, column: number as i32 % self.columns }
    }
}
