//! The coordinates that kernels work in.
//!
//! A frame starts at 0,0, and on flat-top hexes it swaps the axes. So a kernel meets only squares, or hexagons in
//! shifted *rows*, and every straight line of cells that it scans lies along a word.

use ndarray::Array2;

use super::{Bounds, Point, Tiling};
use crate::{Error, Result};

/// A cell's position in a [`Frame`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pos {
    pub x: i32,
    pub y: i32,
}

/// The difference between two cells of a frame, axial on hexes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub x: i32,
    pub y: i32,
}

impl std::ops::Add for Step {
    type Output = Step;
    #[inline(always)]
    fn add(self, other: Step) -> Step {
        Step { x: self.x + other.x, y: self.y + other.y }
    }
}

impl std::ops::Mul<i32> for Step {
    type Output = Step;
    #[inline(always)]
    fn mul(self, times: i32) -> Step {
        Step { x: self.x * times, y: self.y * times }
    }
}

/// A map's size and placement, as kernels see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub width: i32,
    pub height: i32,
    /// The map's origin, with its axes in the frame's order.
    pub origin: Point,
    pub tiling: Tiling,
}

impl Frame {
    pub fn new(bounds: Bounds, tiling: Tiling) -> Self {
        let Bounds { origin, width, height } = bounds.swapped_if(tiling.shifts_columns());
        Frame { width: width as i32, height: height as i32, origin, tiling }
    }

    #[inline(always)]
    pub fn transposed(&self) -> bool {
        self.tiling.shifts_columns()
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { origin: self.origin, width: self.width as usize, height: self.height as usize }
            .swapped_if(self.transposed())
    }

    pub fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline(always)]
    pub fn contains(&self, pos: Pos) -> bool {
        (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32
    }

    #[inline(always)]
    pub fn find(&self, point: Point) -> Option<Pos> {
        let Point { x, y } = point.swapped_if(self.transposed());
        // Origins are within 2^30 of zero, so a difference that wraps cannot land on the map.
        let pos = Pos { x: x.wrapping_sub(self.origin.x), y: y.wrapping_sub(self.origin.y) };
        self.contains(pos).then_some(pos)
    }

    #[inline(always)]
    pub fn locate(&self, point: Point) -> Result<Pos> {
        self.find(point).ok_or_else(|| Error::OffMap { point, bounds: self.bounds() })
    }

    #[inline(always)]
    pub fn point(&self, pos: Pos) -> Point {
        Point::new(pos.x + self.origin.x, pos.y + self.origin.y).swapped_if(self.transposed())
    }

    /// The cell's number, counting row by row.
    #[inline(always)]
    pub fn index(&self, pos: Pos) -> usize {
        pos.y as usize * self.width as usize + pos.x as usize
    }

    #[inline(always)]
    pub fn pos(&self, index: usize) -> Pos {
        let (index, width) = (index as u32, self.width as u32);
        Pos { x: (index % width) as i32, y: (index / width) as i32 }
    }

    #[inline(always)]
    pub fn step(&self, from: Pos, to: Pos) -> Step {
        Step { x: to.x - from.x - self.tiling.lean(to.y) + self.tiling.lean(from.y), y: to.y - from.y }
    }

    #[inline(always)]
    pub fn moved(&self, from: Pos, step: Step) -> Pos {
        let y = from.y + step.y;
        Pos { x: from.x + step.x + self.tiling.lean(y) - self.tiling.lean(from.y), y }
    }

    /// The square of a step's length, where neighbours are 1 apart.
    pub fn distance_squared(&self, step: Step) -> i64 {
        let (x, y) = (i64::from(step.x), i64::from(step.y));
        x * x + y * y + if self.tiling.is_hex() { x * y } else { 0 }
    }

    /// Turns one value per cell, in frame order, into an array indexed by the map's `[y, x]`.
    pub fn array<T: Clone>(&self, values: Vec<T>) -> Array2<T> {
        let array = Array2::from_shape_vec((self.height as usize, self.width as usize), values)
            .expect("there is one value per cell");
        if self.transposed() { array.t().as_standard_layout().into_owned() } else { array }
    }
}
