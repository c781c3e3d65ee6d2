//! Cones of vision, and the cells of each row that a cone keeps.

use std::ops::RangeInclusive;

use crate::grid::Step;
use crate::{Error, Point, Result, Tiling};

/// Edges count as inside to within this many degrees, and a triangle's far side to within this many cells.
const SLACK: f64 = 1e-9;
/// Farther than any two cells are apart.
const FAR: i32 = 1 << 20;

/// The directions in which an observer looks. It keeps the cells whose centre is within half the arc of the facing,
/// edges included, and the observer's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    facing: f64,
    arc: f64,
}

impl Default for Cone {
    fn default() -> Self {
        Cone::ALL_ROUND
    }
}

impl Cone {
    /// Every direction.
    pub const ALL_ROUND: Cone = Cone { facing: 0.0, arc: 360.0 };

    /// A cone `arc` degrees wide. A `facing` of 0 degrees is +x and 90 is +y, which is down the screen.
    pub fn new(facing: f64, arc: f64) -> Result<Self> {
        if !facing.is_finite() {
            return Err(Error::Rules(format!("a facing of {facing} is no direction: give a finite number of degrees")));
        }
        if !(arc.is_finite() && arc >= 0.0) {
            return Err(Error::Rules(format!("an arc of {arc} is no width: give 0 to 360 degrees")));
        }
        Ok(Cone { facing: facing.rem_euclid(360.0), arc: arc.min(360.0) })
    }

    /// The middle direction, from 0 to 360 degrees.
    pub fn facing(self) -> f64 {
        self.facing
    }

    /// The full width, from 0 to 360 degrees.
    pub fn arc(self) -> f64 {
        self.arc
    }

    #[inline(always)]
    pub(crate) fn is_all_round(self) -> bool {
        self.arc / 2.0 + SLACK >= 180.0
    }
}

/// The steps on one side of a line: `x ≥ slope · y + offset`, or `≤` when it bounds them from the right.
#[derive(Clone, Copy, Debug)]
struct HalfPlane {
    slope: f64,
    offset: f64,
    bounds_left: bool,
}

impl HalfPlane {
    /// The cells whose centre `p` has `normal · p + distance ≥ 0`.
    fn new(tiling: Tiling, normal: [f64; 2], distance: f64) -> Self {
        let along = |x, y| {
            let axis = Point::new(x, y).swapped_if(tiling.shifts_columns());
            let [x, y] = tiling.centre(tiling.to_point(crate::Axial { q: axis.x, r: axis.y }));
            normal[0] * x + normal[1] * y
        };
        let (per_x, per_y) = (along(1, 0), along(0, 1));
        // A line that lies exactly along the rows is given a tilt too slight to reach another cell.
        let scale = -1.0 / if per_x == 0.0 { 1e-30 } else { per_x };
        HalfPlane { slope: per_y * scale, offset: distance * scale, bounds_left: scale < 0.0 }
    }

    #[inline(always)]
    fn narrow(&self, y: i32, (left, right): (f64, f64)) -> (f64, f64) {
        let x = self.slope * f64::from(y) + self.offset;
        if self.bounds_left {
            (if x > left { x } else { left }, right)
        } else {
            (left, if x < right { x } else { right })
        }
    }
}

/// A cone laid over a tiling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    edges: [HalfPlane; 2],
    /// A triangle's far side.
    cut: Option<HalfPlane>,
    /// A cone of half a turn or more is not convex, so `edges` enclose what it leaves out.
    inverted: bool,
}

impl Sector {
    /// The cone, made a triangle if `cut_radius` is given. The cone must not be all round.
    pub fn new(cone: Cone, tiling: Tiling, cut_radius: Option<u32>) -> Self {
        let half = cone.arc / 2.0 + SLACK;
        let inverted = half >= 90.0;
        let (sin, cos) = cone.facing.to_radians().sin_cos();
        let (half_sin, half_cos) = half.to_radians().sin_cos();
        let sign = if inverted { -1.0 } else { 1.0 };
        // Each normal is the facing turned by a right angle less the half arc.
        let edge = |turn: f64| {
            let normal = [cos * half_sin - turn * sin * half_cos, sin * half_sin + turn * cos * half_cos];
            HalfPlane::new(tiling, normal.map(|n| sign * n), 0.0)
        };
        let cut = cut_radius.map(|radius| {
            let depth = (f64::from(radius) + 0.5) * (cone.arc / 2.0).to_radians().cos();
            HalfPlane::new(tiling, [-cos, -sin], depth + SLACK)
        });
        Sector { edges: [edge(1.0), edge(-1.0)], cut, inverted }
    }

    /// The steps `x` that are kept in row `y`, as two disjoint spans. Either may be empty.
    #[inline(always)]
    pub fn row(&self, y: i32) -> [RangeInclusive<i32>; 2] {
        let far = f64::from(FAR);
        let mut span = self.edges[1].narrow(y, self.edges[0].narrow(y, (-far, far)));
        if let Some(cut) = &self.cut {
            span = cut.narrow(y, span);
        }
        let (left, right) = (span.0.min(far).ceil() as i32, span.1.max(-far).floor() as i32);
        if !self.inverted {
            return [left..=right, FAR..=-FAR];
        }
        // The gap starts at the observer, whose own cell stays.
        let own = |end: i32| i32::from(y == 0 && end == 0);
        let (left, right) = (left + own(left), right - own(right));
        [-FAR..=left - 1, left.max(right + 1)..=FAR]
    }

    /// How many of a row's spans can hold anything.
    #[inline(always)]
    pub fn spans(&self) -> usize {
        1 + usize::from(self.inverted)
    }

    #[inline]
    pub fn contains(&self, step: Step) -> bool {
        self.row(step.y).iter().any(|span| span.contains(&step.x))
    }
}
