//! The builder: what to draw, whatever it is drawn on.

use std::io::Write;

use ndarray::{ArrayView2, ArrayView3};

use super::layer::Layer;
use super::{Error, Marker, raster, terminal};
use crate::{Bounds, Cell, Grid, Point};

/// A map, perhaps a result laid over it, and marks on top.
///
/// Arrays are indexed `[y, x]` from the map's top left cell; points are in the map's own coordinates. Marks and lines
/// that are not wholly on the map are left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    pub(super) grid: &'a Grid,
    pub(super) layer: Layer<'a>,
    /// The cells shown. This and every point below count from the map's top left cell.
    pub(super) area: Bounds,
    /// In the order of drawing.
    pub(super) marks: Vec<(Marker, Point)>,
    pub(super) lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub from: Point,
    pub to: Point,
    pub has_head: bool,
}

impl<'a> Picture<'a> {
    /// The map alone.
    pub fn map(grid: &'a Grid) -> Self {
        Self::new(grid, Layer::Map)
    }

    /// The map in the dark, with the cells that are `seen` lit.
    pub fn view(grid: &'a Grid, seen: ArrayView2<'a, bool>) -> Result<Self, Error> {
        check_shape(seen.shape(), &[grid.height(), grid.width()])?;
        Ok(Self::new(grid, Layer::View(seen)))
    }

    /// A heat map of `counts` on the cells that can be stood on, above a legend that is headed `label`.
    pub fn heat(grid: &'a Grid, counts: ArrayView2<'a, u32>, label: &str) -> Result<Self, Error> {
        check_shape(counts.shape(), &[grid.height(), grid.width()])?;
        Ok(Self::new(grid, Layer::heat(grid, counts, label)))
    }

    /// The map under linear `light`, indexed `[y, x, channel]`, where 1 is full. Brighter scenes are exposed to fit.
    pub fn light(grid: &'a Grid, light: ArrayView3<'a, f32>) -> Result<Self, Error> {
        check_shape(light.shape(), &[grid.height(), grid.width(), 3])?;
        Ok(Self::new(grid, Layer::light(light)))
    }

    /// Puts `marker` on each of `points`.
    pub fn mark(mut self, points: impl IntoIterator<Item = impl Into<Point>>, marker: Marker) -> Self {
        let grid = self.grid;
        self.marks.extend(points.into_iter().filter_map(|point| Some((marker, local(grid, point)?))));
        self.marks.sort_by_key(|&(marker, _)| marker);
        self
    }

    /// Joins the centres of two cells.
    pub fn line(self, from: impl Into<Point>, to: impl Into<Point>) -> Self {
        self.join(from.into(), to.into(), false)
    }

    /// Joins the centres of two cells, with an arrowhead at `to`.
    pub fn arrow(self, from: impl Into<Point>, to: impl Into<Point>) -> Self {
        self.join(from.into(), to.into(), true)
    }

    /// Shows only the part of the map that is inside `crop`.
    pub fn crop(mut self, crop: Bounds) -> Result<Self, Error> {
        let map = self.grid.bounds();
        let overlap = |start: i32, len: usize, map_start: i32, map_len: usize| {
            let start = i128::from(start) - i128::from(map_start);
            let (start, end) = (start.max(0), (start + len as i128).min(map_len as i128));
            if start < end { Ok((start as i32, (end - start) as usize)) } else { Err(Error::EmptyCrop { crop, map }) }
        };
        let (x, width) = overlap(crop.origin.x, crop.width, map.origin.x, map.width)?;
        let (y, height) = overlap(crop.origin.y, crop.height, map.origin.y, map.height)?;
        self.area = Bounds { origin: Point::new(x, y), width, height };
        Ok(self)
    }

    /// Writes a PNG of up to about 1,000 pixels a side, or of one pixel a cell if the map is larger than that.
    ///
    /// It is drawn a few rows at a time, so memory does not grow with the map's area.
    pub fn write_png(&self, out: impl Write) -> Result<(), Error> {
        raster::write(self, out)
    }

    /// Lines of text at most `columns` wide: a letter to a cell if that fits, or else a thumbnail.
    ///
    /// With `colour`, the text has 24-bit ANSI escapes.
    pub fn to_terminal(&self, columns: usize, colour: bool) -> String {
        terminal::draw(self, columns.max(1), colour)
    }

    /// The cell at a point of `area`, and its index in the layer's array.
    #[inline]
    pub(super) fn cell(&self, point: Point) -> (Cell, [usize; 2]) {
        let origin = self.grid.bounds().origin;
        let cell = self.grid.get((origin.x + point.x, origin.y + point.y)).unwrap_or(Cell::Wall);
        (cell, [point.y as usize, point.x as usize])
    }

    fn new(grid: &'a Grid, layer: Layer<'a>) -> Self {
        let area = Bounds { origin: Point::default(), ..grid.bounds() };
        Picture { grid, layer, area, marks: Vec::new(), lines: Vec::new() }
    }

    fn join(mut self, from: Point, to: Point, has_head: bool) -> Self {
        if let (Some(from), Some(to)) = (local(self.grid, from), local(self.grid, to))
            && from != to
        {
            self.lines.push(Line { from, to, has_head });
        }
        self
    }
}

/// `point` as counted from the map's top left cell, if it is on the map.
fn local(grid: &Grid, point: impl Into<Point>) -> Option<Point> {
    grid.bounds().index(point).map(|[y, x]| Point::new(x as i32, y as i32))
}

fn check_shape(found: &[usize], expected: &[usize]) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::Shape { found: found.to_vec(), expected: expected.to_vec() }) }
}
