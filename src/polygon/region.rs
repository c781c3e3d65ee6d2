//! The answer: a ring of vertices round an eye.

use super::Coord;
use super::envelope::Envelope;
use super::geometry::{self, Edge, Rect, magnitude};

/// Neighbouring vertices that differ by less than this share of their size are one point, rounded two ways.
const SAME_VERTEX: f64 = 8.0 * f64::EPSILON;

/// The region that one eye sees. It is star-shaped about the eye, which is inside it or on its border.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    eye: Coord,
    vertices: Vec<Coord>,
}

impl Polygon {
    /// Where it is seen from.
    pub fn eye(&self) -> Coord {
        self.eye
    }

    /// The corners, turning from +x towards +y; the first is not repeated. An eye that sees nothing is its only corner.
    pub fn vertices(&self) -> &[Coord] {
        &self.vertices
    }

    /// The area, which on a map is in cells.
    pub fn area(&self) -> f64 {
        // Triangles from the eye are never negative, so nothing cancels however far away the origin is.
        self.sides().map(|side| side.side(self.eye)).sum::<f64>() / 2.0
    }

    /// Whether `point` is inside or on the border. It takes time in proportion to the number of vertices.
    pub fn contains(&self, point: Coord) -> bool {
        let Some(point) = geometry::admit(point) else { return false };
        let mut inside = false;
        for side in self.sides() {
            if side.bounds().contains(point) && side.side(point) == 0.0 {
                return true;
            }
            let ends_beyond = side.end[1] > point[1];
            if (side.start[1] > point[1]) != ends_beyond {
                inside ^= (side.side(point) > 0.0) == ends_beyond;
            }
        }
        inside
    }

    /// One line of GeoJSON: a Feature with a Polygon in the scene's coordinates, and `eye` and `area` as properties.
    pub fn to_geojson(&self) -> String {
        let position = |[x, y]: &Coord| format!("[{x:?},{y:?}]");
        // A ring ends where it began, and has at least four positions.
        let closing = std::iter::repeat_n(&self.vertices[0], 4usize.saturating_sub(self.vertices.len()).max(1));
        let ring = self.vertices.iter().chain(closing).map(position).collect::<Vec<_>>().join(",");
        let properties = format!(r#"{{"eye":{},"area":{:?}}}"#, position(&self.eye), self.area());
        let geometry = format!(r#"{{"type":"Polygon","coordinates":[[{ring}]]}}"#);
        format!(r#"{{"type":"Feature","properties":{properties},"geometry":{geometry}}}"#)
    }

    pub(super) fn empty(eye: Coord) -> Self {
        Polygon { eye, vertices: vec![eye] }
    }

    /// Traces a finished envelope.
    pub(super) fn new(eye: Coord, envelope: &Envelope, bounds: &Rect) -> Self {
        let outline = envelope.outline();
        let mut vertices = Vec::with_capacity(2 * outline.len());
        // Where a segment crosses the border, rounding can leave the vertex outside.
        vertices.extend(outline.flat_map(|(_, ends)| ends.unwrap_or([eye; 2]).map(|end| bounds.nearest(end))));
        if envelope.wraps() {
            vertices.pop();
            vertices.remove(0);
        }
        let same = |a: Coord, b: Coord| magnitude([a[0] - b[0], a[1] - b[1]]) <= SAME_VERTEX * magnitude(a);
        vertices.dedup_by(|a, b| same(*a, *b));
        if matches!(vertices[..], [first, .., last] if same(first, last)) {
            vertices.pop();
        }
        Polygon { eye, vertices }
    }

    fn sides(&self) -> impl Iterator<Item = Edge> {
        self.vertices.iter().zip(self.vertices.iter().cycle().skip(1)).map(|(&start, &end)| Edge { start, end })
    }
}
