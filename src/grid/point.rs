//! Points and rectangles in a map's own coordinates.

use std::fmt;

/// A cell's position: `x` grows to the right and `y` downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The point in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Point { x, y }
    }

    #[inline]
    pub(crate) const fn swapped_if(self, swap: bool) -> Self {
        if swap { Point::new(self.y, self.x) } else { self }
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Point { x, y }
    }
}

impl From<[i32; 2]> for Point {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Point { x, y }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The top left cell.
    pub origin: Point,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Bounds {
    /// The square of side `2 * radius + 1` with `centre` in the middle.
    pub fn around(centre: impl Into<Point>, radius: u32) -> Self {
        let (Point { x, y }, side) = (centre.into(), (radius as usize).saturating_mul(2).saturating_add(1));
        let origin = Point::new(x.saturating_sub_unsigned(radius), y.saturating_sub_unsigned(radius));
        Bounds { origin, width: side, height: side }
    }

    /// The `[row, column]` of `point` in an array that covers the rectangle, or `None` outside it.
    #[inline]
    pub fn index(&self, point: impl Into<Point>) -> Option<[usize; 2]> {
        let point = point.into();
        let along = |at: i32, start: i32, len: usize| {
            let offset = (i64::from(at) - i64::from(start)) as u64;
            (offset < len as u64).then_some(offset as usize)
        };
        Some([along(point.y, self.origin.y, self.height)?, along(point.x, self.origin.x, self.width)?])
    }

    /// Whether `point` is inside.
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        self.index(point).is_some()
    }

    /// Every cell, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let Bounds { origin, width, height } = *self;
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| Point::new(origin.x + x, origin.y + y)))
    }

    #[inline]
    pub(crate) const fn swapped_if(self, swap: bool) -> Self {
        if swap {
            Bounds { origin: self.origin.swapped_if(true), width: self.height, height: self.width }
        } else {
            self
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = |start: i32, len: usize| i128::from(start) + len as i128 - 1;
        write!(f, "{} to {},{}", self.origin, last(self.origin.x, self.width), last(self.origin.y, self.height))
    }
}
