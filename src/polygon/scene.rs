//! The obstacles, prepared once for any number of eyes.

use std::cell::RefCell;

use rayon::prelude::*;

use super::cells::{self, Surroundings};
use super::geometry::{self, Edge, Rect};
use super::search::Search;
use super::tree::Tree;
use super::{Coord, Error, Eye, Polygon};
use crate::{Bounds, Grid};

/// This many edges take 2.5 GiB.
const MAX_EDGES: usize = 1 << 26;

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

/// Everything that blocks sight, inside a rectangle whose border is wall.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) bounds: Rect,
    pub(super) tree: Tree,
    /// The map that the edges came from, if any. Its edges block from the front only; segments block from both sides.
    pub(crate) grid: Option<Grid>,
}

impl Scene {
    /// The walls and bushes of a map of square cells, merged into long edges, in the map's own coordinates.
    ///
    /// An eye on a blocker's border sees the open side; on a seam where two blockers touch at a corner, the side with
    /// the greater y. An eye inside a blocker sees as if that one cell were floor.
    pub fn from_grid(grid: &Grid) -> Result<Self, Error> {
        if grid.tiling().is_hex() {
            return Err(Error::Hexagons);
        }
        let Bounds { origin, width, height } = grid.bounds();
        let min = [f64::from(origin.x), f64::from(origin.y)];
        let bounds = Rect { min, max: [min[0] + width as f64, min[1] + height as f64] };
        Self::new(bounds, cells::edges(grid, MAX_EDGES), Some(grid))
    }

    /// Thin walls within `bounds`, which is the least corner and then the greatest.
    ///
    /// Segments may touch, overlap, cross and reach out of bounds. One that has no length, or whose line passes through
    /// the eye, hides nothing.
    ///
    /// ```
    /// use gridsight::polygon::Scene;
    ///
    /// let cross = [[[0.0, 0.0], [4.0, 4.0]], [[0.0, 4.0], [4.0, 0.0]]];
    /// let scene = Scene::from_segments(cross, [[0.0, 0.0], [4.0, 4.0]])?;
    /// assert_eq!(scene.polygon([2.0, 1.0])?.area(), 4.0);
    /// # Ok::<(), gridsight::polygon::Error>(())
    /// ```
    pub fn from_segments(segments: impl IntoIterator<Item = [Coord; 2]>, bounds: [Coord; 2]) -> Result<Self, Error> {
        let bounds = match bounds.map(geometry::admit) {
            [Some(min), Some(max)] if min[0] < max[0] && min[1] < max[1] => Rect { min, max },
            _ => return Err(Error::Bounds(bounds)),
        };
        let mut edges = bounds.sides().to_vec();
        for (index, segment) in segments.into_iter().enumerate().take(MAX_EDGES) {
            let [Some(start), Some(end)] = segment.map(geometry::admit) else {
                return Err(Error::Segment { index, segment });
            };
            edges.push(Edge { start, end });
        }
        Self::new(bounds, edges, None)
    }

    /// The least and the greatest corner.
    pub fn bounds(&self) -> [Coord; 2] {
        [self.bounds.min, self.bounds.max]
    }

    /// The ends of every edge, the border's included, in no particular order.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = [Coord; 2]> {
        self.tree.edges(self.tree.root()).iter().map(|edge| [edge.start, edge.end])
    }

    /// The region that `eye` sees. It must be within the bounds, or on them.
    pub fn polygon(&self, eye: impl Into<Eye>) -> Result<Polygon, Error> {
        Ok(self.search(eye.into().checked(&self.bounds)?))
    }

    /// The region that each eye sees, found in parallel on the current rayon pool.
    pub fn polygons(&self, eyes: impl IntoIterator<Item = impl Into<Eye>>) -> Result<Vec<Polygon>, Error> {
        let checked = eyes.into_iter().enumerate().map(|(index, eye)| {
            eye.into().checked(&self.bounds).map_err(|cause| Error::InBatch { index, cause: Box::new(cause) })
        });
        Ok(checked.collect::<Result<Vec<_>, _>>()?.into_par_iter().map(|eye| self.search(eye)).collect())
    }

    pub(super) fn surroundings(&self, eye: Coord) -> Surroundings {
        match &self.grid {
            Some(grid) => Surroundings::on_map(grid, eye),
            None => Surroundings::in_bounds(&self.bounds, eye),
        }
    }

    fn new(bounds: Rect, edges: Vec<Edge>, grid: Option<&Grid>) -> Result<Self, Error> {
        if edges.len() > MAX_EDGES {
            return Err(Error::TooManyEdges { limit: MAX_EDGES });
        }
        Ok(Scene { bounds, tree: Tree::new(edges), grid: grid.cloned() })
    }

    fn search(&self, eye: Eye) -> Polygon {
        SEARCH.with_borrow_mut(|search| search.polygon(self, eye))
    }
}
