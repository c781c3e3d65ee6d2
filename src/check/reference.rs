//! The rules of sight, written to be plainly right and not fast. They share no code with the kernels.
//!
//! Observers must be on the map, and the rules must make sense.

use ndarray::Array2;

use crate::{Algorithm, Axial, Cell, Diagonals, Grid, Observer, Point, Rules, Shape};

type Offset = (i64, i64);

/// The cells that `observer` sees, walls included, indexed `[y, x]`.
pub fn fov(grid: &Grid, rules: &Rules, observer: impl Into<Observer>) -> Array2<bool> {
    let look = Look::new(grid, rules, observer.into());
    let mut seen = Array2::from_elem((grid.height(), grid.width()), false);
    let mut show = |offset| {
        if let Some(index) = grid.bounds().index(look.point(offset)).filter(|_| look.reaches(offset)) {
            seen[index] = true;
        }
    };
    match rules.algorithm {
        Algorithm::Shadowcast => {
            show((0, 0));
            look.wedges().into_iter().for_each(|wedge| look.shadowcast(wedge, &mut show));
        }
        Algorithm::RayFit => {
            grid.bounds().points().map(|point| look.offset(point)).filter(|&to| look.ray_is_clear(to)).for_each(show);
        }
    }
    seen
}

/// The pair rule: whether either way of rounding the line from `from` to `to` is clear.
pub fn sees(grid: &Grid, rules: &Rules, from: impl Into<Observer>, to: impl Into<Point>) -> bool {
    let look = Look::new(grid, rules, from.into());
    let (x, y) = look.offset(to.into());
    let clear_in = |wedge: Wedge| {
        let Wedge { ahead: u, aside: v } = wedge;
        let turn = u.0 * v.1 - u.1 * v.0;
        let (depth, column) = ((x * v.1 - y * v.0) * turn, (u.0 * y - u.1 * x) * turn);
        let walk_is_clear = |tie: i64| {
            let column_at = |d: i64| if d == 0 { 0 } else { (2 * d * column + depth - tie) / (2 * depth) };
            (1..=depth).all(|d| {
                let c = column_at(d);
                let squeezed = c != column_at(d - 1) && look.is_sealed(wedge, d, c);
                !squeezed && (d == depth || !look.cell(wedge.at(d, c)).blocks_sight())
            })
        };
        (0..=depth).contains(&column) && (walk_is_clear(0) || walk_is_clear(1))
    };
    look.reaches((x, y)) && look.wedges().into_iter().any(clear_in)
}

#[derive(Clone, Copy)]
struct Wedge {
    ahead: Offset,
    aside: Offset,
}

impl Wedge {
    fn at(self, depth: i64, column: i64) -> Offset {
        (self.ahead.0 * depth + self.aside.0 * column, self.ahead.1 * depth + self.aside.1 * column)
    }
}

/// An exact fraction with a positive denominator.
#[derive(Clone, Copy)]
struct Slope(i64, i64);

impl Slope {
    fn is_below(self, other: Slope) -> bool {
        self.0 * other.1 < other.0 * self.1
    }
}

/// The map as one observer finds it. Offsets are axial on hexes.
struct Look<'a> {
    grid: &'a Grid,
    rules: Rules,
    eye: Axial,
}

impl<'a> Look<'a> {
    fn new(grid: &'a Grid, rules: &Rules, observer: Observer) -> Self {
        let rules = rules.with_radius(observer.radius.or(rules.radius)).with_cone(observer.cone.or(rules.cone));
        Look { grid, rules, eye: axial(grid, observer.at) }
    }

    fn wedges(&self) -> Vec<Wedge> {
        if self.grid.tiling().is_hex() {
            let ring = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)];
            return ring.array_windows().map(|&[a, b]| Wedge { ahead: a, aside: (b.0 - a.0, b.1 - a.1) }).collect();
        }
        let both_sides = |(x, y): Offset| [(y, x), (-y, -x)].map(|aside: Offset| Wedge { ahead: (x, y), aside });
        [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().flat_map(both_sides).collect()
    }

    fn shadowcast(&self, wedge: Wedge, show: &mut impl FnMut(Offset)) {
        let mut beams = vec![(Slope(0, 1), Slope(1, 1))];
        for depth in (1..).take_while(|&depth| self.rules.radius.is_none_or(|radius| depth <= i64::from(radius))) {
            let mut onward: Vec<(Slope, Slope)> = Vec::new();
            for (low, high) in beams {
                for column in depth * low.0 / low.1..=depth * high.0 / high.1 + 1 {
                    let (start, end) = (Slope(2 * column - 1, 2 * depth), Slope(2 * column + 1, 2 * depth));
                    let (cell, centre) = (self.cell(wedge.at(depth, column)), Slope(column, depth));
                    let touched = start.is_below(high) && low.is_below(end);
                    if !touched || (cell != Cell::Wall && self.is_sealed(wedge, depth, column)) {
                        continue;
                    }
                    if cell == Cell::Wall || !(centre.is_below(low) || high.is_below(centre)) {
                        show(wedge.at(depth, column));
                    }
                    let lit =
                        (if start.is_below(low) { low } else { start }, if high.is_below(end) { high } else { end });
                    match onward.last_mut() {
                        _ if cell.blocks_sight() => {}
                        Some(last) if !last.1.is_below(lit.0) => last.1 = lit.1,
                        _ => onward.push(lit),
                    }
                }
            }
            if onward.is_empty() {
                return;
            }
            beams = onward;
        }
    }

    fn ray_is_clear(&self, (x, y): Offset) -> bool {
        let clear = |offset| !self.cell(offset).blocks_sight();
        // Division rounds towards zero, which is towards the observer.
        (1..x.abs()).all(|k| clear((k * x.signum(), k * y / x.abs())))
            && (1..y.abs()).all(|k| clear((k * x / y.abs(), k * y.signum())))
    }

    /// Whether the diagonal step into a cell squeezes between two blockers.
    fn is_sealed(&self, wedge: Wedge, depth: i64, column: i64) -> bool {
        let applies = self.rules.diagonals == Diagonals::Sealed && !self.grid.tiling().is_hex() && column > 0;
        applies
            && [wedge.at(depth - 1, column), wedge.at(depth, column - 1)].iter().all(|&at| self.cell(at).blocks_sight())
    }

    fn reaches(&self, (x, y): Offset) -> bool {
        let in_range =
            self.rules.radius.map(|radius| i64::from(radius.min(1 << 20))).is_none_or(|r| match self.rules.shape {
                _ if self.grid.tiling().is_hex() => x.abs().max(y.abs()).max((x + y).abs()) <= r,
                Shape::Square => x.abs().max(y.abs()) <= r,
                Shape::Diamond => x.abs() + y.abs() <= r,
                Shape::Circle | Shape::Triangle => x * x + y * y <= r * r + r,
            });
        let Some(cone) = self.rules.cone.filter(|_| (x, y) != (0, 0)) else { return in_range };
        let tiling = self.grid.tiling();
        let [x, y] = tiling.centre(tiling.to_point(Axial { q: x as i32, r: y as i32 }));
        let off = ((y.atan2(x).to_degrees() - cone.facing() + 180.0).rem_euclid(360.0) - 180.0).abs();
        let far_side = (f64::from(self.rules.radius.unwrap_or(0)) + 0.5) * (cone.arc() / 2.0).to_radians().cos();
        let cut_off = self.rules.shape == Shape::Triangle && x.hypot(y) * off.to_radians().cos() > far_side + 1e-9;
        in_range && off <= cone.arc() / 2.0 + 1e-9 && !cut_off
    }

    fn cell(&self, offset: Offset) -> Cell {
        self.grid.get(self.point(offset)).unwrap_or(Cell::Wall)
    }

    fn point(&self, (x, y): Offset) -> Point {
        let local = self.grid.tiling().to_point(Axial { q: self.eye.q + x as i32, r: self.eye.r + y as i32 });
        let origin = self.grid.bounds().origin;
        Point::new(origin.x + local.x, origin.y + local.y)
    }

    fn offset(&self, point: Point) -> Offset {
        let to = axial(self.grid, point);
        (i64::from(to.q - self.eye.q), i64::from(to.r - self.eye.r))
    }
}

fn axial(grid: &Grid, point: Point) -> Axial {
    let origin = grid.bounds().origin;
    grid.tiling().to_axial(Point::new(point.x - origin.x, point.y - origin.y))
}
