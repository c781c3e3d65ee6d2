//! Edges and rectangles, on top of one exact predicate.

use super::Coord;

/// Predicates are exact only while products neither overflow nor underflow. These limits leave ample room.
pub(super) const MAX_COORDINATE: f64 = 1e50;
pub(super) const MIN_COORDINATE: f64 = 1e-50;

/// `point` with its vanishingly small coordinates made zero, unless one is too large or not a number.
pub(super) fn admit(point: Coord) -> Option<Coord> {
    let flushed = point.map(|value| if value.abs() < MIN_COORDINATE { 0.0 } else { value });
    point.iter().all(|value| value.abs() <= MAX_COORDINATE).then_some(flushed)
}

/// Twice the area of a triangle, with an exact sign: positive if it turns the way that +x turns to +y.
#[inline]
pub(super) fn turn(a: Coord, b: Coord, c: Coord) -> f64 {
    // Shared corners are common, and would take the predicate's slow path.
    if c == a || c == b {
        return 0.0;
    }
    let coord = |[x, y]: Coord| robust::Coord { x, y };
    // `orient2d` measures from its last point: with `a` there, the size stays accurate however close `b` is to `a`.
    robust::orient2d(coord(b), coord(c), coord(a))
}

#[inline]
pub(super) fn distance_squared(a: Coord, b: Coord) -> f64 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
}

/// The larger coordinate, ignoring signs, which sets the size of rounding errors near a point.
pub(super) fn magnitude([x, y]: Coord) -> f64 {
    x.abs().max(y.abs())
}

/// A segment with a front: the side from which `start` to `end` is a positive turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub start: Coord,
    pub end: Coord,
}

impl Edge {
    pub fn reversed(self) -> Edge {
        Edge { start: self.end, end: self.start }
    }

    /// Positive in front of the edge's line, negative behind it and zero on it.
    #[inline]
    pub fn side(&self, point: Coord) -> f64 {
        turn(self.start, self.end, point)
    }

    /// Where the edge meets a line, given the [`turn`] from that line to each of its ends.
    #[inline]
    pub fn cut(&self, [to_start, to_end]: [f64; 2]) -> Coord {
        // Measuring from the nearer end makes the ends themselves exact.
        let (near, far, gap) = if to_start.abs() <= to_end.abs() {
            (self.start, self.end, to_start)
        } else {
            (self.end, self.start, to_end)
        };
        if gap == 0.0 {
            return near;
        }
        [0, 1].map(|axis| near[axis] + (far[axis] - near[axis]) * gap.abs() / (to_start.abs() + to_end.abs()))
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::at(self.start).union(Rect::at(self.end))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub min: Coord,
    pub max: Coord,
}

impl Rect {
    pub const EMPTY: Rect = Rect { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };

    #[inline]
    pub fn at(point: Coord) -> Rect {
        Rect { min: point, max: point }
    }

    #[inline]
    pub fn union(self, other: Rect) -> Rect {
        Rect {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// Whether `point` is inside or on the border.
    pub fn contains(&self, point: Coord) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }

    /// The point of the rectangle that is closest to `point`.
    #[inline]
    pub fn nearest(&self, point: Coord) -> Coord {
        [0, 1].map(|axis| point[axis].max(self.min[axis]).min(self.max[axis]))
    }

    /// The first and the last corner that a ray from `eye`, which is outside, meets as it turns.
    #[inline]
    pub fn silhouette(&self, eye: Coord) -> [Coord; 2] {
        let (Rect { min, max }, near) = (self, self.nearest(eye));
        let pick = |axis: usize, before: f64, level: f64, after: f64| match eye[axis] {
            at if at < min[axis] => before,
            at if at > max[axis] => after,
            _ => level,
        };
        [
            [pick(1, max[0], near[0], min[0]), pick(0, min[1], near[1], max[1])],
            [pick(1, min[0], near[0], max[0]), pick(0, max[1], near[1], min[1])],
        ]
    }

    /// The sides, facing inwards: least y, greatest x, greatest y, least x.
    pub fn sides(&self) -> [Edge; 4] {
        let corners = [self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]];
        std::array::from_fn(|side| Edge { start: corners[side], end: corners[(side + 1) % 4] })
    }
}
