//! Views as flat buffers, laid out the same in every binding.

use gridsight::bitvec::field::BitField;
use gridsight::bitvec::prelude::{BitSlice, Lsb0};
use gridsight::{Bounds, Engine, Grid, Observer, Point, Result, Rules, View};

/// The cells of a mask, row by row, and how they are stored.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The radius of a square round the observer, or `None` for the whole map.
    pub window: Option<u32>,
    /// Whether a cell is a bit, lowest first and with no gaps between rows, rather than a byte.
    pub packed: bool,
}

impl Layout {
    /// The cells of the mask of an observer `at` a point.
    pub fn bounds(self, grid: &Grid, at: Point) -> Bounds {
        self.window.map_or_else(|| grid.bounds(), |radius| Bounds::around(at, radius))
    }

    /// The size of one mask.
    pub fn bytes(self, grid: &Grid) -> u128 {
        let Bounds { width, height, .. } = self.bounds(grid, Point::default());
        (width as u128 * height as u128).div_ceil(if self.packed { 8 } else { 1 })
    }

    /// Writes every observer's mask, end to end. `out` must be exactly that long.
    pub fn fill(
        self,
        engine: &mut Engine,
        grid: &Grid,
        rules: &Rules,
        observers: &[Observer],
        out: &mut [u8],
    ) -> Result<()> {
        engine.write_views(grid, rules, observers, out, |index, view, mask| {
            self.write(grid, observers[index].at, &view, mask)
        })
    }

    /// Writes the view of an observer `at` a point. `out` must be [`bytes`](Self::bytes) long.
    #[inline(always)]
    pub fn write(self, grid: &Grid, at: Point, view: &View<'_>, out: &mut [u8]) {
        let bounds = self.bounds(grid, at);
        match (already_packed(grid, view, bounds), self.packed) {
            (Some((body, tail)), true) => {
                out[..body.len()].copy_from_slice(body);
                out.get_mut(body.len()).into_iter().for_each(|last| *last = tail);
            }
            (Some((body, tail)), false) => {
                let (eights, rest) = out.as_chunks_mut();
                eights.iter_mut().zip(body).for_each(|(eight, &byte)| *eight = SPREAD[usize::from(byte)]);
                rest.iter_mut().zip(SPREAD[usize::from(tail)]).for_each(|(cell, seen)| *cell = seen);
            }
            (None, true) => pack(grid, view, bounds, out),
            (None, false) => view.unpack(bounds, out),
        }
    }
}

/// Each byte's bits as bytes.
static SPREAD: [[u8; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8)) as u8 & 1;
        index += 1;
    }
    table
};

/// The whole bytes and the last bits of a view that is laid out as a packed mask, as those of large batches are.
#[inline(always)]
fn already_packed<'a>(grid: &Grid, view: &'a View<'_>, bounds: Bounds) -> Option<(&'a [u8], u8)> {
    let bits = view.bits();
    if grid.tiling().shifts_columns() || view.bounds() != bounds || bits.len() != bounds.width * bounds.height {
        return None;
    }
    let (_, body, tail) = bits.domain().region()?;
    Some((body, tail.map_or(0, |tail| tail.load_value())))
}

fn pack(grid: &Grid, view: &View<'_>, bounds: Bounds, out: &mut [u8]) {
    out.fill(0);
    let mask = BitSlice::<u8, Lsb0>::from_slice_mut(out);
    let place = |point: Point| bounds.index(point).map(|[row, column]| row * bounds.width + column);
    if grid.tiling().shifts_columns() {
        return view.iter().filter_map(place).for_each(|bit| mask.set(bit, true));
    }
    let Bounds { origin, width, height } = [view.bounds(), bounds].into_iter().fold(grid.bounds(), overlap);
    for start in (origin.y..).take(height).map(|y| Point::new(origin.x, y)) {
        let Some((from, to)) = view.index(start).zip(place(start)) else { continue };
        for (offset, cells) in (to..).step_by(64).zip(view.bits()[from..from + width].chunks(64)) {
            let word: u64 = cells.load_le();
            if word != 0 {
                mask[offset..offset + cells.len()].store_le(word);
            }
        }
    }
}

fn overlap(a: Bounds, b: Bounds) -> Bounds {
    let origin = Point::new(a.origin.x.max(b.origin.x), a.origin.y.max(b.origin.y));
    let left = |from: i32, start: i32, len: usize| len.saturating_sub(from.abs_diff(start) as usize);
    let width = left(origin.x, a.origin.x, a.width).min(left(origin.x, b.origin.x, b.width));
    let height = left(origin.y, a.origin.y, a.height).min(left(origin.y, b.origin.y, b.height));
    Bounds { origin, width, height }
}
