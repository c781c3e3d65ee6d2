//! Square cells, and the four ways to lay hexagons out in rows and columns.

use super::Point;

/// The shape of a map's cells.
///
/// Hex layouts count rows and columns from the map's first, whatever its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tiling {
    /// Square cells.
    #[default]
    Square,
    /// Pointy-top hexagons, with the odd rows shifted right.
    OddR,
    /// Pointy-top hexagons, with the even rows shifted right.
    EvenR,
    /// Flat-top hexagons, with the odd columns shifted down.
    OddQ,
    /// Flat-top hexagons, with the even columns shifted down.
    EvenQ,
}

/// A hexagon's position along two of its three axes, so that every step in one direction is the same difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Axial {
    /// Grows with `x`.
    pub q: i32,
    /// Grows with `y`.
    pub r: i32,
}

impl Tiling {
    /// Every tiling.
    pub const ALL: [Tiling; 5] = [Tiling::Square, Tiling::OddR, Tiling::EvenR, Tiling::OddQ, Tiling::EvenQ];

    /// The usual name: `square`, `odd-r`, `even-r`, `odd-q` or `even-q`.
    pub const fn name(self) -> &'static str {
        ["square", "odd-r", "even-r", "odd-q", "even-q"][self as usize]
    }

    /// Whether the cells are hexagons.
    #[inline]
    pub const fn is_hex(self) -> bool {
        !matches!(self, Tiling::Square)
    }

    /// Whether it is the columns that are shifted, as with flat-top hexagons.
    #[inline]
    pub const fn shifts_columns(self) -> bool {
        matches!(self, Tiling::OddQ | Tiling::EvenQ)
    }

    /// Converts a column and row to axial coordinates. On squares they are the same.
    pub const fn to_axial(self, point: Point) -> Axial {
        let Point { x, y } = self.sheared(point, -1);
        Axial { q: x, r: y }
    }

    /// Converts axial coordinates to a column and row.
    pub const fn to_point(self, axial: Axial) -> Point {
        self.sheared(Point::new(axial.q, axial.r), 1)
    }

    /// The centre of a cell in the plane, where neighbours are 1 apart and cell 0,0 is at the origin.
    pub fn centre(self, point: Point) -> [f64; 2] {
        let Axial { q, r } = self.to_axial(point);
        let (q, r) = (f64::from(q), f64::from(r));
        match self {
            Tiling::Square => [q, r],
            Tiling::OddR | Tiling::EvenR => [q + r / 2.0, r * HEX_LINE_PITCH],
            Tiling::OddQ | Tiling::EvenQ => [q * HEX_LINE_PITCH, r + q / 2.0],
        }
    }

    /// Where a step along a frame's x, and one along its y, lead in the plane.
    #[inline(always)]
    pub(crate) const fn frame_axes(self) -> [[f64; 2]; 2] {
        match self {
            Tiling::Square => [[1.0, 0.0], [0.0, 1.0]],
            Tiling::OddR | Tiling::EvenR => [[1.0, 0.0], [0.5, HEX_LINE_PITCH]],
            Tiling::OddQ | Tiling::EvenQ => [[0.0, 1.0], [HEX_LINE_PITCH, 0.5]],
        }
    }

    /// How far the axial grid has slid along row (or column) number `line`.
    #[inline(always)]
    pub(crate) const fn lean(self, line: i32) -> i32 {
        match self {
            Tiling::Square => 0,
            Tiling::OddR | Tiling::OddQ => line >> 1,
            Tiling::EvenR | Tiling::EvenQ => line - (line >> 1),
        }
    }

    const fn sheared(self, point: Point, sign: i32) -> Point {
        let Point { x, y } = point.swapped_if(self.shifts_columns());
        Point::new(x.saturating_add(sign * self.lean(y)), y).swapped_if(self.shifts_columns())
    }
}

/// The distance between neighbouring lines of hexagons: √3 / 2.
const HEX_LINE_PITCH: f64 = 0.866_025_403_784_438_6;
