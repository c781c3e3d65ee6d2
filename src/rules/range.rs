//! How far sight reaches.

use crate::grid::{Frame, Step};

/// A way to measure distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Circle,
    Square,
    Diamond,
    Hex,
}

impl Metric {
    /// A radius that reaches all of a map from anywhere on it.
    #[inline]
    pub fn across(self, frame: &Frame) -> i32 {
        let (x, y) = (frame.width - 1, frame.height - 1);
        match self {
            Metric::Circle => x.max(y) + (x.min(y) + 1) / 2,
            Metric::Square => x.max(y),
            Metric::Diamond => x + y,
            Metric::Hex => y.max(x + (y + 1) / 2),
        }
    }
}

/// The cells within a radius. Moving away from the observer along a wedge never leads back into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub metric: Metric,
    pub radius: i32,
}

impl Range {
    #[inline(always)]
    pub fn contains(self, step: Step) -> bool {
        let (x, y, radius) = (i64::from(step.x), i64::from(step.y), i64::from(self.radius));
        match self.metric {
            Metric::Circle => x * x + y * y <= radius * radius + radius,
            Metric::Square => x.abs().max(y.abs()) <= radius,
            Metric::Diamond => x.abs() + y.abs() <= radius,
            Metric::Hex => x.abs().max(y.abs()).max((x + y).abs()) <= radius,
        }
    }

    /// The last `x` in range in each row of a quadrant that a map has room for. Rows of hexes slide back by one each.
    pub fn row_ends(self, frame: &Frame) -> impl ExactSizeIterator<Item = i32> + use<> {
        let (slide, mut x) = (i32::from(self.metric == Metric::Hex), self.radius);
        (0..self.radius.min(frame.height - 1) + 1).map(move |y| {
            while !self.contains(Step { x: x - slide * y, y }) {
                x -= 1;
            }
            x
        })
    }

    /// The smallest radius that reaches `step`, which must be in range.
    pub fn ring(self, step: Step) -> i32 {
        let nearest = step.x.abs().max(step.y.abs());
        (nearest..self.radius).find(|&radius| Range { radius, ..self }.contains(step)).unwrap_or(self.radius)
    }
}
