//! Shadowcasting for one observer at short range, with no branch on any one cell.
//!
//! The edges of all the [shadows](super::shadow) in range cut a quadrant into slivers, and each has a bit that says
//! whether it is still lit. A blade is 64 of them, in a vector with a word for each quadrant. For each cell that a
//! blade meets, row by row:
//!
//! ```text
//! centre |= any sliver at its centre is lit
//! touch  |= any sliver that it covers is lit
//! if it blocks, those that it covers go dark
//! ```
//!
//! As in lanes, `seen = centre | (touch & wall)`.

mod blades;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use self::blades::Blade;
use super::simd::{Isa, dispatch};
use crate::grid::bits::{self, WORD};
use crate::grid::{Plane, Pos, Window};
use crate::rules::{Eye, Sight};
use crate::{Grid, View};

/// The largest radius. A row of a quadrant is one load.
pub(crate) const MAX_RADIUS: i32 = WORD as i32 - 1;
const ROWS: usize = 64;
/// The bytes of one row of a view.
const ROW_BYTES: usize = 16;

/// A word for each quadrant: right and left below the observer, then right and left above. On the right the observer's
/// column is bit 0, and on the left it is bit `radius`.
type Quadrants = [u64; 4];

/// The kernel's reusable state.
#[derive(Default)]
pub(crate) struct Fan {
    /// By radius and metric, for those met so far.
    compiled: Vec<[Vec<Blade>; 3]>,
    rows: Box<Rows>,
}

#[repr(align(64))]
struct Rows {
    /// For each `x`, its bit.
    columns: [Quadrants; ROWS],
    /// For each `y`: the cells that stop light, those of them that are sealed, and what the blades have found.
    stops: [Quadrants; ROWS],
    sealed: [Quadrants; ROWS],
    centres: [Quadrants; ROWS],
    touches: [Quadrants; ROWS],
    view: [[u8; ROW_BYTES]; 2 * ROWS],
}

impl Default for Rows {
    fn default() -> Self {
        let [columns, stops, sealed, centres, touches] = [[[0; 4]; _]; _];
        Rows { columns, stops, sealed, centres, touches, view: [[0; _]; _] }
    }
}

impl Fan {
    /// What the eye sees. The cells must be squares, and its radius at most [`MAX_RADIUS`].
    pub fn view(&mut self, isa: Isa, grid: &Grid, sight: &Sight, eye: &Eye) -> View<'_> {
        let (radius, Pos { x, y }) = (eye.radius, eye.pos);
        if self.compiled.len() <= radius as usize {
            self.compiled.resize_with(radius as usize + 1, Default::default);
        }
        let (blades, rows) = (&mut self.compiled[radius as usize][sight.metric as usize], &mut *self.rows);
        if blades.is_empty() {
            *blades = blades::compile(sight.range(radius));
        }
        dispatch!(isa, simd => {
            rows.load(simd, grid, sight, eye);
            for blade in blades.iter() {
                rows.follow(simd, blade);
            }
            rows.draw(simd, grid, sight, eye);
        });
        let (top, end) = ((y - radius).max(0), (y + radius + 1).min(grid.frame.height));
        let view = &mut rows.view[(ROWS as i32 + top - y) as usize..];
        if let Some(sector) = sight.sector(eye) {
            for (row, y) in view.iter_mut().zip(top..end) {
                let (mut kept, before) = (0, |column: i32| (1u128 << (column + radius - x)) - 1);
                let columns = x - radius..x + radius + 1;
                sector.cut(&grid.frame, eye.pos, y, columns, |part| kept |= before(part.end) & !before(part.start));
                *row = (u128::from_le_bytes(*row) & kept).to_le_bytes();
            }
        }
        let (corner, stride) = (Pos { x: x - radius, y: top }, 8 * ROW_BYTES as u32);
        View::new(grid.frame, Window { corner, width: 2 * radius + 1, height: end - top, stride }, view.as_flattened())
    }
}

impl Rows {
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, grid: &Grid, sight: &Sight, eye: &Eye) {
        let (none, radius) = (u64x4::splat(simd, 0), eye.radius as usize % ROWS);
        let axis = u64x4::simd_from(simd, [1, 1 << radius, 1, 1 << radius]);
        let (mut column, mut previous, can_seal) = (axis, none, if sight.sealed { !axis } else { none });
        for y in 0..radius + 1 {
            let blocks = read(simd, &grid.blocks, grid, eye, y);
            let sealed = outwards(simd, blocks) & previous & can_seal;
            (self.stops[y], self.sealed[y]) = ((blocks | sealed).into(), sealed.into());
            (self.columns[y], self.centres[y], self.touches[y]) = (column.into(), [0; 4], [0; 4]);
            (column, previous) = (outwards(simd, column), blocks);
        }
        self.centres[0] = axis.into();
    }

    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, blade: &Blade) {
        let none = u64x4::splat(simd, 0);
        let (mut lit, mut cuts) = (!none, &blade.cuts[..]);
        for stretch in &blade.stretches {
            let (y, row_cuts) = (usize::from(stretch.y) % ROWS, &cuts[..stretch.len.into()]);
            let stops = u64x4::simd_from(simd, self.stops[y]);
            let mut centres = u64x4::simd_from(simd, self.centres[y]);
            let mut touches = u64x4::simd_from(simd, self.touches[y]);
            for (cut, x) in row_cuts.iter().zip(usize::from(stretch.x)..) {
                let cell = u64x4::simd_from(simd, self.columns[x % ROWS]);
                centres = (lit & cut.centre).simd_eq(none).select(centres, centres | cell);
                touches = (lit & cut.covers).simd_eq(none).select(touches, touches | cell);
                lit &= !(stops & cell).simd_eq(none).select(none, u64x4::splat(simd, cut.covers));
            }
            (self.centres[y], self.touches[y], cuts) = (centres.into(), touches.into(), &cuts[row_cuts.len()..]);
            if lit.simd_eq(none).all_true() {
                break;
            }
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, grid: &Grid, sight: &Sight, eye: &Eye) {
        let (radius, frame) = (eye.radius as usize % ROWS, &grid.frame);
        let right = bits::low((frame.width - eye.pos.x).min(63) as usize);
        let left = !bits::low((eye.radius - eye.pos.x).max(0) as usize);
        let on_map = u64x4::simd_from(simd, [right, left, right, left]);
        let shows_walls = u64x4::splat(simd, if sight.shows_walls { !0 } else { 0 });
        let is_plain = grid.is_plain() && !sight.sealed;
        for y in 0..radius + 1 {
            let walls = if is_plain {
                u64x4::simd_from(simd, self.stops[y])
            } else {
                read(simd, &grid.blocks, grid, eye, y) & read(simd, &grid.solid, grid, eye, y)
            };
            let centres = u64x4::simd_from(simd, self.centres[y]) & !u64x4::simd_from(simd, self.sealed[y]);
            let touches = u64x4::simd_from(simd, self.touches[y]) & walls & shows_walls;
            let seen: Quadrants = ((centres | touches) & on_map).into();
            let join = |right: u64, left: u64| (u128::from(right) << radius | u128::from(left)).to_le_bytes();
            (self.view[ROWS + y], self.view[ROWS - y]) = (join(seen[0], seen[1]), join(seen[2], seen[3]));
        }
    }
}

/// Row `y` of each quadrant. What it gives beyond the map means nothing, and can shade only what is farther out.
#[inline(always)]
fn read<S: Simd>(simd: S, plane: &Plane, grid: &Grid, eye: &Eye, y: usize) -> u64x4<S> {
    let (below, above) = ((eye.pos.y + y as i32).min(grid.frame.height - 1), (eye.pos.y - y as i32).max(0));
    let (right, left) = (eye.pos.x, eye.pos.x - eye.radius);
    let word = |x, y| bits::load(&plane.rows, plane.row_bit(Pos { x, y }) / 8);
    let words = [word(right, below), word(left, below), word(right, above), word(left, above)];
    let [right, left] = [(right & 7) as u64, (left & 7) as u64];
    u64x4::simd_from(simd, words) >> u64x4::simd_from(simd, [right, left, right, left])
}

/// Moves each cell one column away from the observer.
#[inline(always)]
fn outwards<S: Simd>(simd: S, cells: u64x4<S>) -> u64x4<S> {
    let is_left = u64x4::simd_from(simd, [0, !0, 0, !0]);
    (cells << 1 & !is_left) | (cells >> 1 & is_left)
}
