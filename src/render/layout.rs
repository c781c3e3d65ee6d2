//! Where cells fall among the pixels.

use crate::{Axial, Bounds, Point, Tiling};

/// The longest side that small pictures are enlarged towards.
const TARGET_SIDE: usize = 1024;
const MAX_SCALE: usize = 200;
/// From a hexagon's centre to its corners, when neighbours are 1 apart: 1 / √3.
const HEX_RADIUS: f64 = 0.577_350_269_189_625_8;

/// How many pixels a cell gets when the picture is `side` cells across.
pub(super) fn scale_for(side: usize) -> usize {
    (TARGET_SIDE / side.max(1)).clamp(1, MAX_SCALE)
}

pub(super) struct Layout {
    pub tiling: Tiling,
    /// Pixels between the centres of neighbours.
    pub scale: usize,
    pub width: usize,
    pub height: usize,
    /// The picture's top left corner, in the plane of [`Tiling::centre`].
    corner: [f64; 2],
}

impl Layout {
    pub fn new(area: Bounds, tiling: Tiling) -> Self {
        let scale = scale_for(area.width.max(area.height));
        // A single pixel has no shape.
        let tiling = if scale == 1 { Tiling::Square } else { tiling };
        let reach = match tiling {
            Tiling::Square => [0.5, 0.5],
            Tiling::OddR | Tiling::EvenR => [0.5, HEX_RADIUS],
            Tiling::OddQ | Tiling::EvenQ => [HEX_RADIUS, 0.5],
        };
        let (mut least, mut most) = ([f64::MAX; 2], [f64::MIN; 2]);
        // Lines of hexagons alternate, so the extremes are among the two by two cells at either end.
        let last = Point::new(area.origin.x + area.width as i32 - 1, area.origin.y + area.height as i32 - 1);
        let ends = [area.origin, last].into_iter().flat_map(|end| Bounds::around(end, 1).points());
        for centre in ends.filter(|&point| area.contains(point)).map(|point| tiling.centre(point)) {
            for axis in 0..2 {
                least[axis] = least[axis].min(centre[axis] - reach[axis]);
                most[axis] = most[axis].max(centre[axis] + reach[axis]);
            }
        }
        let [width, height] = [0, 1].map(|axis| ((most[axis] - least[axis]) * scale as f64).ceil() as usize);
        Layout { tiling, scale, width, height, corner: least }
    }

    /// A cell's centre, in pixels.
    pub fn centre(&self, point: Point) -> [f32; 2] {
        let centre = self.tiling.centre(point);
        [0, 1].map(|axis| ((centre[axis] - self.corner[axis]) * self.scale as f64) as f32)
    }

    /// The cell under a pixel, and the way from its centre to the pixel's, in cells.
    pub fn locate(&self, pixel: [usize; 2]) -> (Point, [f32; 2]) {
        let at = [0, 1].map(|axis| self.corner[axis] + (pixel[axis] as f64 + 0.5) / self.scale as f64);
        let point = nearest_cell(self.tiling, at);
        let centre = self.tiling.centre(point);
        (point, [0, 1].map(|axis| (at[axis] - centre[axis]) as f32))
    }

    /// How many pixels inside its cell's outline a point is, given its offset from the centre.
    pub fn inset(&self, [x, y]: [f32; 2]) -> f32 {
        let (x, y) = if self.tiling.shifts_columns() { (y.abs(), x.abs()) } else { (x.abs(), y.abs()) };
        let outward = if self.tiling.is_hex() { x.max(0.5 * x + 0.866_025_4 * y) } else { x.max(y) };
        (0.5 - outward) * self.scale as f32
    }
}

/// The cell that covers a point in the plane of [`Tiling::centre`].
pub(super) fn nearest_cell(tiling: Tiling, [x, y]: [f64; 2]) -> Point {
    let line = |across: f64| across / (1.5 * HEX_RADIUS);
    let (q, r) = match tiling {
        Tiling::Square => return Point::new(x.round() as i32, y.round() as i32),
        Tiling::OddR | Tiling::EvenR => (x - line(y) / 2.0, line(y)),
        Tiling::OddQ | Tiling::EvenQ => (line(x), y - line(x) / 2.0),
    };
    // The three cube coordinates sum to zero, so the one that rounds worst is rebuilt from the others.
    let cube = [q, r, -q - r];
    let [q, r, s] = cube.map(|along| along.round() as i32);
    let [q_error, r_error, s_error] = cube.map(|along| (along - along.round()).abs());
    tiling.to_point(if q_error > r_error.max(s_error) {
        Axial { q: -r - s, r }
    } else if r_error > s_error {
        Axial { q, r: -q - s }
    } else {
        Axial { q, r }
    })
}
