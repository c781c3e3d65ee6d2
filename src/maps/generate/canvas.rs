//! A map being drawn, and rectangles to draw on it.

use ndarray::ArrayView2;

use super::Dice;
use crate::{Cell, Grid, Result};

pub(super) const FLOOR: u8 = Cell::Floor as u8;
pub(super) const WALL: u8 = Cell::Wall as u8;

pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub cells: Vec<u8>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, code: u8) -> Self {
        Canvas { width, height, cells: vec![code; width * height] }
    }

    /// Paints the part of `rect` that is on the canvas.
    pub fn fill(&mut self, rect: Rect, code: u8) {
        let columns = rect.x.min(self.width)..(rect.x + rect.width).min(self.width);
        for row in self.cells.chunks_exact_mut(self.width).skip(rect.y).take(rect.height) {
            row[columns.clone()].fill(code);
        }
    }

    pub fn into_grid(self) -> Result<Grid> {
        Grid::from_codes(ArrayView2::from_shape((self.height, self.width), &self.cells).expect("one code per cell"))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub fn longer_side(self) -> usize {
        self.width.max(self.height)
    }

    /// Cuts across the longer side, leaving `gap` cells between two parts that have at least `least` each.
    pub fn split(self, least: usize, gap: usize, dice: &mut Dice) -> [Rect; 2] {
        let first = dice.within(least..=self.longer_side() - least - gap);
        let skip = first + gap;
        if self.width >= self.height {
            [Rect { width: first, ..self }, Rect { x: self.x + skip, width: self.width - skip, ..self }]
        } else {
            [Rect { height: first, ..self }, Rect { y: self.y + skip, height: self.height - skip, ..self }]
        }
    }
}
