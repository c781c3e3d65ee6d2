//! Plain values. Choices cross as integers, because C can put any number in an enum.

use gridsight::{Cell, Cone, Diagonals, Observer, Point, Rules, Shape};

use crate::status::{Failure, Result};

/// A radius without limit.
pub const GS_UNLIMITED: i32 = -1;

/// Kinds of cell. Walls and bushes block sight; floor and bushes can be stood on.
pub const GS_FLOOR: u8 = 0;
pub const GS_WALL: u8 = 1;
pub const GS_BUSH: u8 = 2;
pub const GS_WINDOW: u8 = 3;

/// Shapes of range. A triangle needs a radius and an arc below 180.
pub const GS_SHAPE_CIRCLE: u32 = 0;
pub const GS_SHAPE_SQUARE: u32 = 1;
pub const GS_SHAPE_DIAMOND: u32 = 2;
pub const GS_SHAPE_TRIANGLE: u32 = 3;

/// Whether sight passes between two blockers that touch at a corner.
pub const GS_DIAGONALS_OPEN: u32 = 0;
pub const GS_DIAGONALS_SEALED: u32 = 1;

/// A cell's position: x grows to the right and y downwards.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GsPoint {
    pub x: i32,
    pub y: i32,
}

/// What all observers share. Zeros, or a null pointer, mean a circle and open diagonals.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct GsRules {
    pub shape: u32,
    pub diagonals: u32,
}

/// Someone who looks.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GsObserver {
    pub at: GsPoint,
    /// In cells, or GS_UNLIMITED. 0 is the observer's cell alone.
    pub radius: i32,
    /// The middle of the cone in degrees: 0 is +x and 90 is +y.
    pub facing: f64,
    /// The width of the cone in degrees. 0 means no cone.
    pub arc: f64,
}

impl From<GsPoint> for Point {
    fn from(GsPoint { x, y }: GsPoint) -> Self {
        Point { x, y }
    }
}

impl From<Point> for GsPoint {
    fn from(Point { x, y }: Point) -> Self {
        GsPoint { x, y }
    }
}

impl GsObserver {
    pub(crate) fn read(&self) -> Result<Observer> {
        let cone = (self.arc != 0.0).then(|| Cone::new(self.facing, self.arc)).transpose()?;
        Ok(Observer::at(self.at).with_radius(radius(self.radius)?).with_cone(cone))
    }

    pub(crate) fn read_all(observers: &[Self]) -> Result<Vec<Observer>> {
        let mut all = Vec::with_capacity(observers.len());
        for (index, observer) in observers.iter().enumerate() {
            all.push(
                observer.read().map_err(|Failure(status, why)| Failure(status, format!("observer {index}: {why}")))?,
            );
        }
        Ok(all)
    }
}

pub(crate) fn radius(radius: i32) -> Result<Option<u32>> {
    match radius {
        GS_UNLIMITED => Ok(None),
        0.. => Ok(Some(radius as u32)),
        _ => Err(Failure::invalid(format!("a radius of {radius} is not allowed: give 0 or more, or -1 for no limit"))),
    }
}

pub(crate) fn read_rules(rules: Option<&GsRules>) -> Result<Rules> {
    let GsRules { shape, diagonals } = rules.copied().unwrap_or_default();
    let shaped = Rules::unlimited().with_shape(choice(&Shape::ALL, shape, "shape")?);
    Ok(shaped.with_diagonals(choice(&Diagonals::ALL, diagonals, "choice of diagonals")?))
}

pub(crate) fn read_cell(code: u8) -> Result<Cell> {
    choice(&Cell::ALL, code.into(), "cell code")
}

pub(crate) fn choice<T: Copy>(all: &[T], number: u32, name: &str) -> Result<T> {
    let unknown = || Failure::invalid(format!("{number} is not a {name}: give 0 to {}", all.len() - 1));
    all.get(number as usize).copied().ok_or_else(unknown)
}
