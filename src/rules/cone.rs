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
    #[inline(always)]
    pub fn new(cone: Cone, tiling: Tiling, cut_radius: Option<u32>) -> Self {
        let half = cone.arc / 2.0 + SLACK;
        let inverted = half >= 90.0;
        let ((sin, cos), (half_sin, half_cos)) = (sin_cos(cone.facing), sin_cos(half));
        let sign = if inverted { -1.0 } else { 1.0 };
        // Each normal is the facing turned by a right angle less the half arc.
        let left = [sign * (cos * half_sin - sin * half_cos), sign * (sin * half_sin + cos * half_cos)];
        let right = [sign * (cos * half_sin + sin * half_cos), sign * (sin * half_sin - cos * half_cos)];
        let mut sides = [HalfPlane::new(tiling, left, 0.0), HalfPlane::new(tiling, right, 0.0), HalfPlane::EVERYWHERE];
        if let Some(radius) = cut_radius {
            let cos_without_slack = half_cos + half_sin * SLACK.to_radians();
            sides[2] = HalfPlane::new(tiling, [-cos, -sin], (f64::from(radius) + 0.5) * cos_without_slack + SLACK);
        }
        Sector { sides, inverted }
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

/// Up to `N` sectors, stored a field to an array so that loops over them vectorise.
pub(crate) struct Sectors<const N: usize> {
    sides: [[[f64; N]; 3]; 3],
    inverted: [bool; N],
}

impl<const N: usize> Sectors<N> {
    pub const EMPTY: Self = Sectors { sides: [[[0.0; N]; 3]; 3], inverted: [false; N] };

    #[inline(always)]
    pub fn set(&mut self, index: usize, sector: Sector) {
        for ([slope, left, right], side) in self.sides.iter_mut().zip(sector.sides) {
            (slope[index], left[index], right[index]) = (side.slope, side.left, side.right);
        }
        self.inverted[index] = sector.inverted;
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Sector {
        let side = |[slope, left, right]: &[[f64; N]; 3]| HalfPlane {
            slope: slope[index],
            left: left[index],
            right: right[index],
        };
        Sector {
            sides: [side(&self.sides[0]), side(&self.sides[1]), side(&self.sides[2])],
            inverted: self.inverted[index],
        }
    }
}

/// The sine and cosine of 0 to 360 degrees, to within 10⁻¹⁴. Unlike the system's, they vectorise and are the same on
/// every machine.
#[inline(always)]
fn sin_cos(degrees: f64) -> (f64, f64) {
    // Taylor's series for an eighth of the angle, which is then doubled three times.
    let eighth = degrees.to_radians() / 8.0;
    let (mut sin, mut cos) = (1.0, 1.0);
    for even in [16.0, 14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0] {
        sin = 1.0 - sin * (eighth * eighth * (1.0 / (even * (even + 1.0))));
        cos = 1.0 - cos * (eighth * eighth * (1.0 / (even * (even - 1.0))));
    }
    sin *= eighth;
    for _ in 0..3 {
        (sin, cos) = (2.0 * sin * cos, (cos - sin) * (cos + sin));
    }
    (sin, cos)
}
