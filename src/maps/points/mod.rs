//! Lists of observers, pairs and lights.

mod column;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) mod marker;
mod sheet;

use std::path::{Path, PathBuf};

use super::error::{Parsed, bail};
use super::{Result, Source};
use crate::Point;
use column::Column;

/// What a list of points is for, which decides its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointKind {
    /// `x,y`, and optionally `radius`, `facing` and `arc`. Targets and threats are the same.
    Observers,
    /// `x1,y1,x2,y2`.
    Pairs,
    /// `x,y,radius`, and optionally `r,g,b`, `facing` and `arc`.
    Lights,
}

/// Reads a CSV file of points, as a spreadsheet or a person would save it.
///
/// Columns may come in any order and letter case, among others that are ignored. The header may have a title above it,
/// and may be left out when the file has just the required columns, or a light's six. An empty field is a value that is
/// not given.
pub fn read_points(path: impl AsRef<Path>, kind: PointKind) -> Result<Points> {
    let source = Source::open(path.as_ref())?;
    sheet::read(&source, kind).map_err(|fault| fault.in_file(&source.path))
}

/// Rows of points, stored by column so that absent columns cost nothing.
#[derive(Clone, Debug)]
pub struct Points {
    file: PathBuf,
    kind: PointKind,
    at: Vec<Point>,
    to: Vec<Point>,
    radii: Sparse<u32>,
    facings: Sparse<f64>,
    arcs: Sparse<f64>,
    colours: Sparse<[f32; 3]>,
    /// What the file calls a row, such as `line`.
    noun: &'static str,
    /// The row and number that start each run of consecutive numbers.
    runs: Vec<(usize, usize)>,
}

/// One row's values, indexed by [`Column`].
type Row = [Option<f64>; Column::COUNT];

impl Points {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.at.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.at.is_empty()
    }

    /// Every row's `x,y`, or `x1,y1` for pairs.
    pub fn at(&self) -> &[Point] {
        &self.at
    }

    /// Every pair's `x2,y2`. Other kinds have none.
    pub fn to(&self) -> &[Point] {
        &self.to
    }

    /// Whether any row has a radius, a facing or an arc of its own.
    pub fn has_overrides(&self) -> bool {
        !(self.radii.0.is_empty() && self.facings.0.is_empty() && self.arcs.0.is_empty())
    }

    /// A row's radius. Every light has one.
    pub fn radius(&self, row: usize) -> Option<u32> {
        self.radii.get(row)
    }

    /// A row's facing in degrees, which is finite.
    pub fn facing(&self, row: usize) -> Option<f64> {
        self.facings.get(row)
    }

    /// A row's arc in degrees, which is finite.
    pub fn arc(&self, row: usize) -> Option<f64> {
        self.arcs.get(row)
    }

    /// A light's red, green and blue, which are finite. 1.0 is full.
    pub fn colour(&self, row: usize) -> Option<[f32; 3]> {
        self.colours.get(row)
    }

    /// Where a row came from, for messages: `guards.csv: line 7` or `keep.tmx: object 12`.
    pub fn label(&self, row: usize) -> String {
        let run = self.runs[..self.runs.partition_point(|&(first, _)| first <= row)].last();
        format!("{}: {} {}", self.file.display(), self.noun, run.map_or(0, |(first, start)| start + (row - first)))
    }

    fn new(file: &Path, kind: PointKind, noun: &'static str) -> Self {
        Points {
            file: file.to_owned(),
            kind,
            at: Vec::new(),
            to: Vec::new(),
            radii: Sparse::default(),
            facings: Sparse::default(),
            arcs: Sparse::default(),
            colours: Sparse::default(),
            noun,
            runs: Vec::new(),
        }
    }

    /// Adds a row whose values their columns have accepted.
    fn push(&mut self, row: &Row) -> Parsed<()> {
        use Column::*;
        let value = |column: Column| row[column as usize];
        if let Some(missing) = self.kind.required().iter().find(|&&column| value(column).is_none()) {
            bail!("{} is missing", missing.name());
        }
        let colour = match [R, G, B].map(value) {
            [Some(r), Some(g), Some(b)] => Some([r as f32, g as f32, b as f32]),
            [None, None, None] => None,
            _ => bail!("give all of r, g and b, or none for white"),
        };
        let point = |x, y| Some(Point::new(value(x)? as i32, value(y)? as i32));
        let index = self.len();
        self.at.extend(point(X, Y).or(point(X1, Y1)));
        self.to.extend(point(X2, Y2));
        self.radii.set(index, value(Radius).map(|radius| radius as u32));
        self.facings.set(index, value(Facing));
        self.arcs.set(index, value(Arc));
        self.colours.set(index, colour);
        Ok(())
    }

    /// Notes that the next row has this number in its file.
    fn number_next(&mut self, number: usize) {
        if self.runs.last().is_none_or(|&(first, start)| start + self.len() - first != number) {
            self.runs.push((self.len(), number));
        }
    }
}

/// A column that is stored only as far as its last value.
#[derive(Clone, Debug, Default)]
struct Sparse<T>(Vec<Option<T>>);

impl<T: Copy> Sparse<T> {
    fn get(&self, row: usize) -> Option<T> {
        *self.0.get(row)?
    }

    #[inline]
    fn set(&mut self, row: usize, value: Option<T>) {
        if value.is_some() {
            self.0.resize(row, None);
            self.0.push(value);
        }
    }
}
