//! What limits sight: range, cone and diagonals. Each is defined here once, for every kernel.

mod cone;
mod range;
mod sight;
mod wedge;

pub use cone::Cone;
pub(crate) use cone::{Sector, Sectors};
pub(crate) use range::{Metric, Range};
pub(crate) use sight::{Eye, Sight};
pub(crate) use wedge::Wedge;

use crate::Point;

/// The outline of a limited range. Hex maps measure hex distance, and take only `Circle` or `Triangle`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    /// dx² + dy² ≤ R² + R, which leaves no lone cell sticking out on each axis.
    #[default]
    Circle,
    /// max(|dx|, |dy|) ≤ R.
    Square,
    /// |dx| + |dy| ≤ R.
    Diamond,
    /// The cone, cut off straight at (R + ½)·cos(arc / 2) ahead. Needs a radius, and an arc below 180.
    Triangle,
}

impl Shape {
    /// Every choice.
    pub const ALL: [Shape; 4] = [Shape::Circle, Shape::Square, Shape::Diamond, Shape::Triangle];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        ["circle", "square", "diamond", "triangle"][self as usize]
    }
}

/// Whether sight passes between two blockers that touch at a corner. Hexagons never touch that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonals {
    /// It passes.
    #[default]
    Open,
    /// It stops. A wall behind the seam is still shown, so rooms keep their corners.
    Sealed,
}

impl Diagonals {
    /// Every choice.
    pub const ALL: [Diagonals; 2] = [Diagonals::Open, Diagonals::Sealed];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        ["open", "sealed"][self as usize]
    }
}

/// How shadows fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// Symmetric shadowcasting with exact slopes.
    #[default]
    Shadowcast,
    /// One ray per cell, rounded towards the observer. It is slow and not symmetric, and is here for comparison:
    /// it gives views and can be verified, on square grids.
    RayFit,
}

impl Algorithm {
    /// Every choice.
    pub const ALL: [Algorithm; 2] = [Algorithm::Shadowcast, Algorithm::RayFit];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        ["shadowcast", "ray-fit"][self as usize]
    }
}

/// How observers see. Range and cone only filter a view: they never change where shadows fall.
///
/// ```
/// use gridsight::{Cone, Diagonals, Rules};
///
/// let guard = Rules::within(12).with_cone(Cone::new(90.0, 120.0)?).with_diagonals(Diagonals::Sealed);
/// assert_eq!(guard.radius, Some(12));
/// # Ok::<(), gridsight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The range of observers that have none of their own. 0 is the observer's cell alone; `None` is unlimited.
    pub radius: Option<u32>,
    /// The outline of the range.
    pub shape: Shape,
    /// The cone of observers that have none of their own.
    pub cone: Option<Cone>,
    /// Whether sight slips through corner seams.
    pub diagonals: Diagonals,
    /// How shadows fall.
    pub algorithm: Algorithm,
}

impl Rules {
    /// Sight in every direction, to any distance.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Sight in every direction, within a circle.
    pub fn within(radius: u32) -> Self {
        Self::default().with_radius(Some(radius))
    }

    /// Sets [`radius`](Self::radius).
    pub fn with_radius(self, radius: Option<u32>) -> Self {
        Rules { radius, ..self }
    }

    /// Sets [`shape`](Self::shape).
    pub fn with_shape(self, shape: Shape) -> Self {
        Rules { shape, ..self }
    }

    /// Sets [`cone`](Self::cone).
    pub fn with_cone(self, cone: impl Into<Option<Cone>>) -> Self {
        Rules { cone: cone.into(), ..self }
    }

    /// Sets [`diagonals`](Self::diagonals).
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Rules { diagonals, ..self }
    }

    /// Sets [`algorithm`](Self::algorithm).
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Rules { algorithm, ..self }
    }
}

/// Someone who looks. A plain point is an observer that follows the [`Rules`] in everything.
///
/// An observer's own cell never blocks its sight, so it may stand in a wall or a bush.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observer {
    /// Where it stands.
    pub at: Point,
    /// Overrides [`Rules::radius`].
    pub radius: Option<u32>,
    /// Overrides [`Rules::cone`].
    pub cone: Option<Cone>,
}

impl Observer {
    /// An observer with no range or cone of its own.
    #[inline]
    pub fn at(point: impl Into<Point>) -> Self {
        Observer { at: point.into(), radius: None, cone: None }
    }

    /// Gives it its own range.
    #[inline]
    pub fn with_radius(self, radius: impl Into<Option<u32>>) -> Self {
        Observer { radius: radius.into(), ..self }
    }

    /// Gives it its own cone.
    #[inline]
    pub fn with_cone(self, cone: impl Into<Option<Cone>>) -> Self {
        Observer { cone: cone.into(), ..self }
    }
}

impl<P: Into<Point>> From<P> for Observer {
    #[inline]
    fn from(point: P) -> Self {
        Observer::at(point)
    }
}
