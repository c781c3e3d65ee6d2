//! Rules and observers, checked against a map and put in the form that kernels take.

use super::{Algorithm, Cone, Diagonals, Metric, Observer, Range, Rules, Sector, Shape};
use crate::grid::{Frame, Pos, Step};
use crate::{Error, Point, Result, Tiling};

/// An observer on a map, with the rules' defaults filled in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Eye {
    pub pos: Pos,
    /// The radius, cut down to what the map has room for.
    pub radius: i32,
    /// The radius as given, which places a triangle's far side.
    pub nominal_radius: u32,
    pub cone: Cone,
}

/// Rules that make sense on one map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub frame: Frame,
    pub rules: Rules,
    pub metric: Metric,
    pub sealed: bool,
    /// Whether a wall is seen when any light reaches it. If not, every cell goes by its centre: the pair rule.
    pub shows_walls: bool,
    /// The scan may leave out the rows above this one.
    pub top: i32,
    /// A radius that reaches the whole map.
    pub across: u32,
}

impl Sight {
    /// For fields of view.
    #[inline(always)]
    pub fn for_views(frame: Frame, rules: &Rules) -> Result<Self> {
        let hex = frame.tiling.is_hex();
        let metric = match rules.shape {
            Shape::Square | Shape::Diamond if hex => {
                return refuse("hexes have no square or diamond range: leave the shape out to use hex distance");
            }
            _ if hex => Metric::Hex,
            Shape::Circle | Shape::Triangle => Metric::Circle,
            Shape::Square => Metric::Square,
            Shape::Diamond => Metric::Diamond,
        };
        let sealed = rules.diagonals == Diagonals::Sealed && !hex;
        match rules.algorithm {
            Algorithm::RayFit if hex => refuse("ray-fit needs square cells: use shadowcast on hexes"),
            Algorithm::RayFit if sealed => refuse("ray-fit cannot seal diagonals: leave them open, or use shadowcast"),
            _ => {
                let across = metric.across(&frame) as u32;
                Ok(Sight { frame, rules: *rules, metric, sealed, shows_walls: true, top: 0, across })
            }
        }
    }

    /// For jobs that mean the pair rule.
    #[inline(always)]
    pub fn for_pairs(frame: Frame, rules: &Rules) -> Result<Self> {
        if rules.algorithm == Algorithm::RayFit {
            return refuse("ray-fit only gives fields of view and verification: use shadowcast for this job");
        }
        Ok(Sight { shows_walls: false, ..Self::for_views(frame, rules)? })
    }

    #[inline(always)]
    pub fn eye(&self, observer: Observer) -> Result<Eye> {
        self.eye_if_sound(observer).ok_or_else(|| self.objection(observer.at))
    }

    /// The same without the error, which is slow to carry through a tight loop.
    #[inline(always)]
    pub fn eye_if_sound(&self, observer: Observer) -> Option<Eye> {
        let radius = observer.radius.or(self.rules.radius);
        let cone = observer.cone.or(self.rules.cone).unwrap_or(Cone::ALL_ROUND);
        if self.rules.shape == Shape::Triangle && (radius.is_none() || cone.arc() >= 180.0) {
            return None;
        }
        let (pos, nominal_radius) = (self.frame.find(observer.at)?, radius.unwrap_or(u32::MAX));
        Some(Eye { pos, radius: nominal_radius.min(self.across) as i32, nominal_radius, cone })
    }

    /// Why an observer there is not sound.
    #[inline(always)]
    pub fn objection(&self, at: Point) -> Error {
        #[cold]
        fn why(frame: Frame, at: Point) -> Error {
            let triangle = || Error::Rules("a triangle needs a radius, a facing and an arc below 180 degrees".into());
            frame.locate(at).err().unwrap_or_else(triangle)
        }
        why(self.frame, at)
    }

    /// An observer in the first cell with nothing of its own, for jobs that put one in every cell.
    pub fn typical_eye(&self) -> Result<Eye> {
        self.eye(Observer::at(self.frame.point(Pos::default())))
    }

    #[inline(always)]
    pub fn range(&self, radius: i32) -> Range {
        Range { metric: self.metric, radius }
    }

    /// What the eye's cone keeps, unless that is everything.
    #[inline(always)]
    pub fn sector(&self, eye: &Eye) -> Option<Sector> {
        // Out of line, so that callers with no cone stay small.
        #[inline(never)]
        fn lay(cone: Cone, tiling: Tiling, cut_radius: Option<u32>) -> Sector {
            Sector::new(cone, tiling, cut_radius)
        }
        (!eye.cone.is_all_round()).then(|| lay(eye.cone, self.frame.tiling, self.cut_radius(eye)))
    }

    /// The radius that places the far side of the eye's triangle, if it has one.
    #[inline(always)]
    pub fn cut_radius(&self, eye: &Eye) -> Option<u32> {
        (self.rules.shape == Shape::Triangle).then_some(eye.nominal_radius)
    }

    /// Whether `step` is inside the eye's range and `sector`, which is its own.
    #[inline(always)]
    pub fn reaches(&self, eye: &Eye, sector: Option<&Sector>, step: Step) -> bool {
        self.range(eye.radius).contains(step) && sector.is_none_or(|sector| sector.contains(step))
    }
}

#[inline(always)]
fn refuse<T>(why: &str) -> Result<T> {
    std::hint::cold_path();
    Err(Error::Rules(why.into()))
}
