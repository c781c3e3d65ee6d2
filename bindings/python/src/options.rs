//! The keyword arguments that say how observers see.

use gridsight::{Algorithm, Cell, Cone, Diagonals, Observer, Point, Rules, Shape};
use numpy::ndarray::ArrayD;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt};

use crate::arrays::{self, Any};
use crate::error::{Result, invalid};

pub type Keywords<'py> = Bound<'py, PyDict>;

/// Which keywords a call takes.
pub type Allowed = &'static [&'static str];
pub const ALL: Allowed = &["radius", "facing", "arc", "shape", "diagonals", "algorithm", "threads"];
/// What an observer can have of its own.
pub const OWN: Allowed = &["radius", "facing", "arc"];

/// One cell, from any pair of whole numbers.
#[derive(Clone, Copy)]
pub struct At(pub Point);

impl FromPyObject<'_, '_> for At {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract::<(i32, i32)>() {
            Ok(pair) => Ok(At(pair.into())),
            Err(_) => Ok(At(value.extract::<[i32; 2]>()?.into())),
        }
    }
}

/// The kind of cell with a code.
pub fn cell(code: i64) -> Result<Cell> {
    let found = Cell::ALL.into_iter().find(|&cell| cell as i64 == code);
    found.ok_or_else(|| invalid(format!("{code} is not a cell code: use 0 floor, 1 wall, 2 bush or 3 window")))
}

/// The one of `all` that has this name.
pub fn named<T: Copy>(what: &str, given: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T> {
    all.iter().copied().find(|&choice| name(choice) == given).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&choice| name(choice)).collect();
        invalid(format!("{what} cannot be {given:?}: choose from {}", names.join(", ")))
    })
}

/// A radius, where infinity is none.
pub fn radius(number: f64) -> Result<Option<u32>> {
    match number {
        f64::INFINITY => Ok(None),
        0.0.. if number.fract() == 0.0 => Ok(Some(number as u32)),
        _ => Err(invalid(format!("a radius of {number} is not allowed: give a whole number from 0, or None"))),
    }
}

/// A number for all observers, or one for each.
enum Setting {
    Shared(f64),
    Each(ArrayD<f64>),
}

impl Setting {
    fn read(value: &Any<'_>, name: &str) -> Result<Self> {
        if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
            return Ok(Setting::Shared(value.extract()?));
        }
        let numbers = arrays::numbers(value, name)?;
        Ok(if numbers.ndim() == 0 { Setting::Shared(numbers.sum()) } else { Setting::Each(numbers) })
    }

    fn each(&self, name: &str, count: usize) -> Result<Vec<f64>> {
        match self {
            Setting::Shared(number) => Ok(vec![*number; count]),
            Setting::Each(numbers) => arrays::each(numbers, name, &[count]),
        }
    }
}

pub struct Options {
    /// With the radius and cone, if all observers share them.
    pub rules: Rules,
    pub threads: Option<usize>,
    radii: Option<Setting>,
    cones: Option<[Setting; 2]>,
}

impl Options {
    /// `diagonals` is the map's default.
    pub fn read(keywords: Option<&Keywords>, allowed: Allowed, diagonals: Diagonals) -> Result<Self> {
        let (mut rules, mut threads) = (Rules::unlimited(), None);
        let (mut radii, mut facing, mut arc, mut seams) = (None, None, None, None);
        for (key, value) in keywords.into_iter().flatten() {
            match key.extract::<&str>()? {
                key if !allowed.contains(&key) => {
                    let message = format!("unexpected keyword {key:?}: the options here are {}", allowed.join(", "));
                    return Err(PyTypeError::new_err(message).into());
                }
                _ if value.is_none() => {}
                key @ "radius" => radii = Some(Setting::read(&value, key)?),
                key @ "facing" => facing = Some(Setting::read(&value, key)?),
                key @ "arc" => arc = Some(Setting::read(&value, key)?),
                key @ "shape" => rules.shape = named(key, value.extract()?, &Shape::ALL, Shape::name)?,
                key @ "diagonals" => seams = Some(named(key, value.extract()?, &Diagonals::ALL, Diagonals::name)?),
                key @ "algorithm" => rules.algorithm = named(key, value.extract()?, &Algorithm::ALL, Algorithm::name)?,
                _ => threads = Some(value.extract()?),
            }
        }
        rules.diagonals =
            seams.unwrap_or(if rules.algorithm == Algorithm::RayFit { Diagonals::Open } else { diagonals });
        if let Some(Setting::Shared(number)) = radii {
            (rules.radius, radii) = (radius(number)?, None);
        }
        let mut cones = None;
        match (facing, arc) {
            (None, None) => {}
            (Some(Setting::Shared(facing)), Some(Setting::Shared(arc))) => rules.cone = Some(Cone::new(facing, arc)?),
            (Some(facing), Some(arc)) => cones = Some([facing, arc]),
            _ => return Err(invalid("a cone needs both facing and arc")),
        }
        Ok(Options { rules, threads, radii, cones })
    }

    /// For observers under rules that were set earlier.
    pub fn own(keywords: Option<&Keywords>) -> Result<Self> {
        Self::read(keywords, OWN, Diagonals::Open)
    }

    /// The rules, for a call that has no list of observers.
    pub fn shared(&self) -> Result<&Rules> {
        if self.radii.is_some() || self.cones.is_some() {
            return Err(invalid("radius, facing and arc must be single numbers here"));
        }
        Ok(&self.rules)
    }

    /// One observer that carries its radius and cone.
    pub fn observer(&self, at: At) -> Result<Observer> {
        self.shared().map(|rules| Observer::at(at.0).with_radius(rules.radius).with_cone(rules.cone))
    }

    /// Observers that each carry their radius and cone.
    pub fn observers(&self, points: impl IntoIterator<Item = Point>) -> Result<Vec<Observer>> {
        let observer = |at| Observer::at(at).with_radius(self.rules.radius).with_cone(self.rules.cone);
        let mut observers: Vec<_> = points.into_iter().map(observer).collect();
        let count = observers.len();
        if let Some(radii) = &self.radii {
            for (observer, number) in observers.iter_mut().zip(radii.each("radius", count)?) {
                observer.radius = radius(number)?;
            }
        }
        if let Some([facings, arcs]) = &self.cones {
            let cones = facings.each("facing", count)?.into_iter().zip(arcs.each("arc", count)?);
            for (observer, (facing, arc)) in observers.iter_mut().zip(cones) {
                observer.cone = Some(Cone::new(facing, arc)?);
            }
        }
        Ok(observers)
    }

    /// The same from an `[n, 2]` array.
    pub fn observers_at(&self, points: &Any<'_>, name: &str) -> Result<Vec<Observer>> {
        self.observers(arrays::points(points, name)?)
    }

    /// Observers and their targets, from an `[n, 4]` array of `x1, y1, x2, y2`.
    pub fn pairs(&self, pairs: &Any<'_>) -> Result<Vec<(Observer, Point)>> {
        let rows = arrays::whole_rows::<4>(pairs, "pairs")?;
        let observers = self.observers(rows.iter().map(|&[x, y, ..]| Point::new(x, y)))?;
        Ok(observers.into_iter().zip(rows.iter().map(|&[.., x, y]| Point::new(x, y))).collect())
    }

    /// The largest radius, or `None` if any is unlimited.
    pub fn reach(&self, observers: &[Observer]) -> Option<u32> {
        match self.radii {
            Some(_) => observers.iter().try_fold(0, |most, observer| Some(observer.radius?.max(most))),
            None => self.rules.radius,
        }
    }
}
