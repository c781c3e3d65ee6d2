//! Cones of vision, and the cells of each row that a cone keeps.

use std::hint::select_unpredictable;
use std::ops::{Range, RangeInclusive};

use crate::grid::{Frame, Pos, Step};
use crate::{Error, Result, Tiling};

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
    #[inline]
    pub fn arc(self) -> f64 {
        self.arc
    }

    #[inline(always)]
    pub(crate) fn is_all_round(self) -> bool {
        self.arc >= 360.0 - 2.0 * SLACK
    }
}

/// The steps on one side of a line. In row `y` they run from `slope · y + left` to `slope · y + right`, and one of the
/// two is infinite.
#[derive(Clone, Copy, Debug)]
struct HalfPlane {
    slope: f64,
    left: f64,
    right: f64,
}

impl HalfPlane {
    const EVERYWHERE: HalfPlane = HalfPlane { slope: 0.0, left: f64::NEG_INFINITY, right: f64::INFINITY };

    /// The cells whose centre `p` has `normal · p + distance ≥ 0`.
    #[inline(always)]
    fn new(tiling: Tiling, normal: [f64; 2], distance: f64) -> Self {
        let [per_x, per_y] = tiling.frame_axes().map(|[x, y]| normal[0] * x + normal[1] * y);
        // A line that lies exactly along the rows is given a tilt too slight to reach another cell.
        let scale = -1.0 / if per_x.abs() < 1e-30 { 1e-30 } else { per_x };
        let [left, right] =
            select_unpredictable(scale < 0.0, [distance * scale, f64::INFINITY], [f64::NEG_INFINITY, distance * scale]);
        HalfPlane { slope: per_y * scale, left, right }
    }
}

/// A cone laid over a tiling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    /// The two edges, and a triangle's far side.
    sides: [HalfPlane; 3],
    /// A cone of half a turn or more is not convex, so the sides enclose what it leaves out.
    pub inverted: bool,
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
        let cut = cut_radius.map_or(HalfPlane::EVERYWHERE, |radius| {
            let depth = (f64::from(radius) + 0.5) * (cone.arc / 2.0).to_radians().cos();
            HalfPlane::new(tiling, [-cos, -sin], depth + SLACK)
        });
        Sector { sides: [edge(1.0), edge(-1.0), cut], inverted }
    }

    /// The first and last step `x` that the sides enclose in row `y`. It has no branch, so loops over it vectorise.
    #[inline(always)]
    pub fn enclosed(&self, y: i32) -> (i32, i32) {
        let (far, greater, lesser) =
            (f64::from(FAR), |a, b| if a > b { a } else { b }, |a, b| if a < b { a } else { b });
        let (mut left, mut right) = (-far, far);
        for side in &self.sides {
            let x = side.slope * f64::from(y);
            (left, right) = (greater(x + side.left, left), lesser(x + side.right, right));
        }
        // Adding 1.5 · 2⁵² leaves a whole number in the low bits.
        let whole = |x: f64| (x + 6_755_399_441_055_744.0).to_bits() as i32;
        (whole(lesser(left, far).ceil()), whole(greater(right, -far).floor()))
    }

    /// The steps `x` that are kept in row `y`, as two disjoint spans. Either may be empty.
    #[inline(always)]
    fn row(&self, y: i32) -> [RangeInclusive<i32>; 2] {
        let (left, right) = self.enclosed(y);
        if !self.inverted {
            return [left..=right, RangeInclusive::new(FAR, -FAR)];
        }
        // The gap starts at the observer, whose own cell stays.
        let own = |end: i32| i32::from(y == 0 && end == 0);
        let (left, right) = (left + own(left), right - own(right));
        [-FAR..=left - 1, left.max(right + 1)..=FAR]
    }

    /// Calls `keep` with each part of some `columns` of the map's row `y` that an observer at `eye` keeps.
    #[inline(always)]
    pub fn cut(&self, frame: &Frame, eye: Pos, y: i32, columns: Range<i32>, mut keep: impl FnMut(Range<i32>)) {
        let ahead = frame.moved(eye, Step { x: 0, y: y - eye.y }).x;
        for span in self.row(y - eye.y) {
            let part = columns.start.max(ahead + span.start())..columns.end.min(ahead + span.end() + 1);
            if !part.is_empty() {
                keep(part);
            }
        }
    }

    #[inline]
    pub fn contains(&self, step: Step) -> bool {
        self.row(step.y).iter().any(|span| span.contains(&step.x))
    }
}
