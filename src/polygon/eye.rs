//! Where sight starts, and what limits it.

use super::geometry::{self, Rect};
use super::{Coord, Error};

/// A viewpoint, with an optional range and cone. A bare `[x, y]` converts to one that has neither.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Eye {
    pub(super) at: Coord,
    pub(super) range: f64,
    pub(super) facing: f64,
    pub(super) arc: f64,
}

impl Eye {
    /// An eye that sees all round, however far.
    pub const fn at(at: Coord) -> Self {
        Eye { at, range: f64::INFINITY, facing: 0.0, arc: 360.0 }
    }

    /// Limits sight to a circle, which is drawn as 128 chords that stray inside it by at most 0.031% of `range`.
    pub const fn range(self, range: f64) -> Self {
        Eye { range, ..self }
    }

    /// Limits sight to `arc / 2` degrees on either side of `facing`, where 0 is +x and 90 is +y.
    pub const fn cone(self, facing: f64, arc: f64) -> Self {
        Eye { facing, arc, ..self }
    }

    /// The eye as the sweep needs it, if it makes sense within `bounds`.
    pub(super) fn checked(self, bounds: &Rect) -> Result<Self, Error> {
        let Some(at) = geometry::admit(self.at).filter(|&at| bounds.contains(at)) else {
            return Err(Error::Outside { at: self.at, min: bounds.min, max: bounds.max });
        };
        if self.range.is_nan() || self.range < 0.0 {
            return Err(Error::Range(self.range));
        }
        if !self.facing.is_finite() {
            return Err(Error::Facing(self.facing));
        }
        if !(0.0..=360.0).contains(&self.arc) {
            return Err(Error::Arc(self.arc));
        }
        Ok(Eye { at, facing: self.facing % 360.0, ..self })
    }
}

impl From<Coord> for Eye {
    fn from(at: Coord) -> Self {
        Eye::at(at)
    }
}
