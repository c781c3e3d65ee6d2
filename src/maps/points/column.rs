//! The columns of point files, and the values that each accepts.

use super::PointKind;
use Column::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::maps) enum Column {
    X,
    Y,
    X1,
    Y1,
    X2,
    Y2,
    Radius,
    Facing,
    Arc,
    R,
    G,
    B,
}

impl Column {
    pub const COUNT: usize = B as usize + 1;

    pub fn name(self) -> &'static str {
        ["x", "y", "x1", "y1", "x2", "y2", "radius", "facing", "arc", "r", "g", "b"][self as usize]
    }

    pub fn is_whole(self) -> bool {
        !matches!(self, Facing | Arc | R | G | B)
    }

    /// The value if it suits the column, or else what the column needs.
    #[inline]
    pub fn accept(self, value: Option<f64>) -> Result<f64, &'static str> {
        match self {
            Facing | Arc => value.filter(|value| value.is_finite()).ok_or("a finite number of degrees"),
            R | G | B => value.filter(|&value| (value as f32).is_finite()).ok_or("a finite number"),
            Radius => {
                value.filter(|&value| f64::from(value as u32) == value).ok_or("a whole number from 0 to 2^32 - 1")
            }
            _ => value.filter(|&value| f64::from(value as i32) == value).ok_or("a whole number within 2^31 of zero"),
        }
    }
}

impl PointKind {
    pub(super) fn required(self) -> &'static [Column] {
        match self {
            PointKind::Observers => &[X, Y],
            PointKind::Pairs => &[X1, Y1, X2, Y2],
            PointKind::Lights => &[X, Y, Radius],
        }
    }

    /// The column that a heading or a custom property names, if this kind has it.
    pub(super) fn column(self, heading: &str) -> Option<Column> {
        let optional: &[Column] = match self {
            PointKind::Observers => &[Radius, Facing, Arc],
            PointKind::Pairs => &[],
            PointKind::Lights => &[R, G, B, Facing, Arc],
        };
        // NumPy starts its header with "# ", and people add units: "Facing (deg)".
        let name = heading.trim_start_matches('#').split(['(', '[']).next()?.trim().to_ascii_lowercase();
        let name = match name.as_str() {
            "red" | "green" | "blue" => &name[..1],
            name => name,
        };
        self.required().iter().chain(optional).copied().find(|column| column.name() == name)
    }
}
