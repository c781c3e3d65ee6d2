//! The fastest field-of-view crates, each used in the way that suits it best, and a plain port of Ford's algorithm.

use std::hint::black_box;

use coord_2d::{ICoord, UCoord};
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, FovRestrictive, MapData};
use gridsight::{Cell, Point};

use crate::sites::{Site, label};
use crate::suite::Suite;

/// A byte for each cell, and the window round the current observer. Only that window is cleared and written.
struct Field {
    width: i32,
    height: i32,
    opaque: Vec<bool>,
    radius: i32,
    corner: Point,
    end: Point,
}

impl Field {
    fn look_from(&mut self, at: Point, seen: &mut Vec<bool>) {
        self.corner = Point::new((at.x - self.radius).max(0), (at.y - self.radius).max(0));
        self.end = Point::new((at.x + self.radius + 1).min(self.width), (at.y + self.radius + 1).min(self.height));
        seen.clear();
        seen.resize(((self.end.x - self.corner.x) * (self.end.y - self.corner.y)) as usize, false);
    }

    fn blocks(&self, x: i32, y: i32) -> bool {
        x < 0 || y < 0 || x >= self.width || y >= self.height || self.opaque[(y * self.width + x) as usize]
    }

    fn mark(&self, seen: &mut [bool], x: i32, y: i32) {
        if (self.corner.x..self.end.x).contains(&x) && (self.corner.y..self.end.y).contains(&y) {
            seen[((y - self.corner.y) * (self.end.x - self.corner.x) + x - self.corner.x) as usize] = true;
        }
    }
}

/// Shows `shadowcast` only the window, since it scans past its radius.
struct Windowed;

impl shadowcast::InputGrid for Windowed {
    type Grid = Field;
    type Opacity = u8;

    fn size(&self, field: &Field) -> UCoord {
        UCoord::new((field.end.x - field.corner.x) as u32, (field.end.y - field.corner.y) as u32)
    }

    fn get_opacity(&self, field: &Field, at: ICoord) -> u8 {
        field.opaque[((at.y + field.corner.y) * field.width + at.x + field.corner.x) as usize].into()
    }
}

/// Times the peers as `peer/RADIUS/NAME`, and the plain port as `port/RADIUS`.
pub fn time(suite: &mut Suite, site: &Site, radius: Option<u32>) {
    let (width, height) = (site.grid.width(), site.grid.height());
    let opaque: Vec<bool> = site.grid.to_array().into_iter().map(Cell::blocks_sight).collect();
    let (reach, corner) = (radius.unwrap_or((width + height) as u32), Point::default());
    let observers = &site.observers[..if radius.is_some() { 1024 } else { 256 }];
    let mut field =
        Field { width: width as i32, height: height as i32, opaque, radius: reach as i32, corner, end: corner };
    let job = |name: &str| format!("peer/{}/{name}", label(radius));

    let mut data = MapData::new(width, height);
    data.transparent = field.opaque.iter().map(|opaque| !opaque).collect();
    let doryens: [(_, &mut dyn FovAlgorithm); 2] = [
        ("doryen-recursive", &mut FovRecursiveShadowCasting::new()),
        ("doryen-restrictive", &mut FovRestrictive::new()),
    ];
    for (name, algorithm) in doryens {
        suite.time(&job(name), &site.name, observers.len(), || {
            for at in observers {
                let (x, y, reach) = (at.x as usize, at.y as usize, reach as usize);
                for row in y.saturating_sub(reach)..height.min(y + reach + 1) {
                    data.fov[row * width..][x.saturating_sub(reach)..width.min(x + reach + 1)].fill(false);
                }
                algorithm.compute_fov(&mut data, x, y, radius.unwrap_or(0) as usize, true);
            }
        });
    }

    let mut seen = Vec::new();
    let mut each = |job: String, fov: &mut dyn FnMut(&Field, Point, &mut [bool])| {
        suite.time(&job, &site.name, observers.len(), || {
            for &at in observers {
                field.look_from(at, &mut seen);
                fov(&field, at, black_box(&mut seen));
            }
        });
    };
    let mut context = shadowcast::Context::<u8>::default();
    each(job("shadowcast"), &mut |field, at, seen| {
        let (Point { x, y }, range) = (field.corner, shadowcast::vision_distance::Circle::new(reach));
        let mark = |cell: ICoord, _, _| field.mark(seen, x + cell.x, y + cell.y);
        context.for_each_visible(ICoord::new(at.x - x, at.y - y), &Windowed, field, range, 1, mark);
    });
    each(job("adam_fov_rs"), &mut |field, at, seen| {
        let size = [width as u32, height as u32];
        adam_fov_rs::compute_fov(
            [at.x, at.y],
            reach as usize,
            size,
            |p| field.blocks(p.x, p.y),
            |p| field.mark(seen, p.x, p.y),
        );
    });
    each(format!("port/{}", label(radius)), &mut |field, at, seen| {
        field.mark(seen, at.x, at.y);
        for turn in [[1, 0, 0, 1], [1, 0, 0, -1], [0, 1, 1, 0], [0, -1, 1, 0]] {
            Quadrant { field, at, turn }.row(seen, 1, (-1, 1), (1, 1));
        }
    });
}

/// Symmetric shadowcasting as it is usually written: recursive, a cell at a time, with slopes as fractions.
struct Quadrant<'a> {
    field: &'a Field,
    at: Point,
    turn: [i32; 4],
}

impl Quadrant<'_> {
    fn row(&self, seen: &mut [bool], depth: i32, mut low: (i32, i32), high: (i32, i32)) {
        let (radius, [xx, xy, yx, yy]) = (self.field.radius, self.turn);
        if depth > radius {
            return;
        }
        let first = (2 * depth * low.0 + low.1).div_euclid(2 * low.1);
        let last = -(high.1 - 2 * depth * high.0).div_euclid(2 * high.1);
        let mut was_wall = None;
        for column in first..=last {
            let (x, y) = (self.at.x + xx * column + xy * depth, self.at.y + yx * column + yy * depth);
            let (is_wall, edge) = (self.field.blocks(x, y), (2 * column - 1, 2 * depth));
            let centred = column * low.1 >= depth * low.0 && column * high.1 <= depth * high.0;
            if (is_wall || centred) && depth * depth + column * column <= radius * radius + radius {
                self.field.mark(seen, x, y);
            }
            match was_wall.replace(is_wall) {
                Some(true) if !is_wall => low = edge,
                Some(false) if is_wall => self.row(seen, depth + 1, low, edge),
                _ => {}
            }
        }
        if was_wall == Some(false) {
            self.row(seen, depth + 1, low, high);
        }
    }
}
