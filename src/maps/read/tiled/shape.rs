//! Objects as shapes, and the cells whose centres they cover.

use std::ops::Range;

use super::assets::Tilesets;
use super::lattice::Lattice;
use super::model::{Layer, Object, Vertex};
use super::tiles::blank;
use crate::maps::error::{Parsed, bail};
use crate::maps::layers::stack::both;
use crate::{Bounds, Cell};

/// The most tests of a cell against an outline's edge in one layer: a few seconds' worth.
const MAX_TESTS_LOG2: u32 = 30;

pub struct Shape<'a> {
    object: &'a Object,
    /// The pixel that the object turns about, and that `corners` are measured from.
    anchor: [f64; 2],
    sin_cos: (f64, f64),
    corners: [[f64; 2]; 2],
}

impl<'a> Shape<'a> {
    pub fn new(object: &'a Object, layer: &Layer, lattice: &Lattice, tilesets: &Tilesets) -> Self {
        let [right, down] = lattice.unproject([layer.offsetx, layer.offsety]);
        let corners = match (&object.polygon, object.gid) {
            (Some(polygon), _) => extent(polygon.iter().map(|vertex| [vertex.x, vertex.y])),
            (None, Some(gid)) => tile_corners(object, tilesets.alignment(gid), lattice),
            (None, None) => [[0.0; 2], object.size()],
        };
        // Quarter turns must be exact, or an edge through a row of centres would fray.
        let exact = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value };
        let (sin, cos) = object.rotation.unwrap_or_default().to_radians().sin_cos();
        Shape { object, anchor: [object.x + right, object.y + down], sin_cos: (exact(sin), exact(cos)), corners }
    }

    pub fn centre(&self) -> [f64; 2] {
        self.to_map([0, 1].map(|axis| self.corners[0][axis].midpoint(self.corners[1][axis])))
    }

    fn to_map(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sin, cos) = self.sin_cos;
        [self.anchor[0] + x * cos - y * sin, self.anchor[1] + x * sin + y * cos]
    }

    fn contains(&self, pixel: [f64; 2]) -> bool {
        let ((sin, cos), [right, down]) = (self.sin_cos, [0, 1].map(|axis| pixel[axis] - self.anchor[axis]));
        let (x, y) = (right * cos + down * sin, down * cos - right * sin);
        let [[left, top], [right, bottom]] = self.corners;
        let (half_width, half_height) = ((right - left) / 2.0, (bottom - top) / 2.0);
        let (across, along) = ((x - left - half_width).abs(), (y - top - half_height).abs());
        match self.object {
            _ if !((left..right).contains(&x) && (top..bottom).contains(&y)) => false,
            Object { polygon: Some(polygon), .. } => encloses(polygon, x, y),
            Object { ellipse: true, .. } => (across / half_width).powi(2) + (along / half_height).powi(2) <= 1.0,
            Object { capsule: true, .. } => {
                let radius = half_width.min(half_height);
                (across - half_width + radius).max(0.0).hypot((along - half_height + radius).max(0.0)) <= radius
            }
            _ => self.object.polyline.is_none(),
        }
    }

    /// The columns and rows of `bounds` that the shape may touch.
    fn reach(&self, lattice: &Lattice, bounds: Bounds) -> [Range<usize>; 2] {
        let [[left, top], [right, bottom]] = self.corners;
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        let [first, last] = extent(corners.into_iter().map(|corner| lattice.cell(self.to_map(corner))));
        [(0, bounds.origin.x, bounds.width), (1, bounds.origin.y, bounds.height)].map(|(axis, start, len)| {
            let index = |cell: f64| ((cell - f64::from(start)) as usize).min(len);
            index(first[axis] - 1.0)..index(last[axis] + 2.0)
        })
    }
}

/// A layer of cell codes over `bounds`, from shapes and the code of each.
pub fn codes(shapes: &[(Shape, u8)], lattice: &Lattice, bounds: Bounds) -> Parsed<Vec<u8>> {
    let tests = shapes.iter().map(|(shape, _)| {
        let [columns, rows] = shape.reach(lattice, bounds);
        (columns.len() * rows.len()) as u128 * shape.object.polygon.as_ref().map_or(1, Vec::len) as u128
    });
    if tests.sum::<u128>() > 1 << MAX_TESTS_LOG2 {
        bail!("the objects are too many and too large: cells times edges is over the limit of 2^{MAX_TESTS_LOG2}");
    }
    let mut codes = blank(bounds, Cell::Floor as u8)?;
    for (shape, code) in shapes {
        let [columns, rows] = shape.reach(lattice, bounds);
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let cell = [f64::from(bounds.origin.x) + x as f64, f64::from(bounds.origin.y) + y as f64];
            if shape.contains(lattice.centre(cell)) {
                codes[y * bounds.width + x] = both(codes[y * bounds.width + x], *code);
            }
        }
    }
    Ok(codes)
}

/// A tile hangs from the corner or edge that its tileset names.
fn tile_corners(object: &Object, alignment: &str, lattice: &Lattice) -> [[f64; 2]; 2] {
    let size = [0, 1].map(|axis| Some(object.size()[axis]).filter(|&side| side > 0.0).unwrap_or(lattice.tile()[axis]));
    let alignment = match alignment {
        "" | "unspecified" if lattice.is_isometric => "bottom",
        "" | "unspecified" => "bottomleft",
        named => named,
    };
    let share = |start, end| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    let [left, top] = [-size[0] * share("left", "right"), -size[1] * share("top", "bottom")];
    if !lattice.is_isometric {
        return [[left, top], [left + size[0], top + size[1]]];
    }
    // The picture is upright, and stands on the diamond that has its width and its lowest point.
    let foot = lattice.unproject([left + size[0] / 2.0, top + size[1]]);
    [foot.map(|at| at - lattice.unproject([size[0], 0.0])[0]), foot]
}

/// The least and the greatest along each axis.
fn extent(points: impl Iterator<Item = [f64; 2]>) -> [[f64; 2]; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[least, most], [x, y]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    })
}

/// The even-odd rule, by which Tiled fills polygons.
fn encloses(polygon: &[Vertex], x: f64, y: f64) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| (a.y > y) != (b.y > y) && x < a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y));
    crossed.count() % 2 == 1
}
