//! Directions from the eye, in exact order.

use std::cmp::Ordering;

use super::Coord;
use super::geometry::{self, Edge, turn};

/// The [`bearing`] of a whole turn.
pub(super) const FULL_TURN: f64 = 4.0;
/// Well above the rounding error of a [`bearing`].
pub(super) const BEARING_ERROR: f64 = 1e-13;

/// A cheap stand-in for the angle from `eye` to `point`: 0 at +x, 1 at +y, and so on round.
#[inline]
pub(super) fn bearing(eye: Coord, point: Coord) -> f64 {
    let (x, y) = (point[0] - eye[0], point[1] - eye[1]);
    let lean = x / (x.abs() + y.abs());
    if y >= 0.0 { 1.0 - lean } else { 3.0 + lean }
}

/// A direction from the eye. It is held as a point, since an angle would be rounded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ray {
    pub through: Coord,
    pub bearing: f64,
}

impl Ray {
    #[inline]
    pub fn new(eye: Coord, through: Coord) -> Ray {
        Ray { through, bearing: bearing(eye, through) }
    }

    /// The ray at `degrees` from +x towards +y. Axes are exact, and so are diagonals from a round position.
    pub fn at_angle(eye: Coord, degrees: f64) -> Ray {
        let degrees = degrees.rem_euclid(360.0);
        let quarter = (degrees / 90.0).round();
        let rest = degrees - 90.0 * quarter;
        let slope = if rest.abs() == 45.0 { rest.signum() } else { rest.to_radians().tan() };
        let [x, y] = [[1.0, slope], [-slope, 1.0], [-1.0, -slope], [slope, -1.0]][quarter as usize % 4];
        // A shorter step would be lost in the rounding of the eye's own coordinates.
        let length = geometry::magnitude(eye).ceil() + 1.0;
        Ray::new(eye, [eye[0] + x * length, eye[1] + y * length])
    }

    /// Which comes first in a turn that starts at +x.
    #[inline]
    pub fn order(&self, other: &Ray, eye: Coord) -> Ordering {
        let mut ahead = self.bearing - other.bearing;
        if ahead.abs() <= BEARING_ERROR {
            ahead = turn(eye, other.through, self.through);
        }
        ahead.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }

    /// Where the ray meets an edge that lies across it.
    #[inline]
    pub fn hit(&self, edge: &Edge, eye: Coord) -> Coord {
        if self.through == edge.start || self.through == edge.end {
            return self.through;
        }
        edge.cut([edge.start, edge.end].map(|end| turn(eye, self.through, end)))
    }
}
