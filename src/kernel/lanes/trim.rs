//! What differs between the observers of one pass: their radius, the map's edges and, on hexes, their row's shift.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::program::Program;
use super::{Bits, MAX_RADIUS};
use crate::grid::{Frame, Pos};
use crate::kernel::transpose::select;
use crate::rules::Eye;

const MAX_SIDE: usize = 2 * MAX_RADIUS as usize + 1;

/// For each ring, column and row of a view, the observers that must not see it.
pub(super) struct Trim {
    rings: [Bits; MAX_RADIUS as usize + 1],
    columns: [Bits; MAX_SIDE],
    rows: [Bits; MAX_SIDE],
    /// The observers that stand in a shifted row of hexes.
    shifted: Bits,
    any_short: bool,
    any_near_edge: bool,
}

impl Default for Trim {
    fn default() -> Self {
        let (rings, lines) = ([[0; 8]; _], [[0; 8]; _]);
        Trim { rings, columns: lines, rows: lines, shifted: [0; 8], any_short: false, any_near_edge: false }
    }
}

impl Trim {
    #[inline(always)]
    pub fn measure<'a>(&mut self, program: &Program, eyes: &[Eye], frame_of: impl Fn(usize) -> &'a Frame) {
        let (radius, side, middle) = (program.range.radius, program.side, program.range.radius as usize);
        self.rings[..=middle].fill([0; 8]);
        self.columns[..side].fill([0; 8]);
        self.rows[..side].fill([0; 8]);
        (self.shifted, self.any_short, self.any_near_edge) = ([0; 8], false, false);
        // Mark each observer at the first line that it must not see, then carry the marks outwards.
        for (lane, eye) in eyes.iter().enumerate() {
            let (frame, Pos { x, y }) = (frame_of(lane), eye.pos);
            let mark = |bits: &mut Bits, on: bool| bits[lane % 8] |= u64::from(on) << (lane / 8 % 64);
            if frame.tiling.is_hex() {
                mark(&mut self.shifted, frame.tiling.lean(y + 1) > frame.tiling.lean(y));
            }
            if eye.radius < radius {
                mark(&mut self.rings[eye.radius as usize + 1], true);
                self.any_short = true;
            }
            let (right, below) = (frame.width - 1 - x, frame.height - 1 - y);
            if x.min(y).min(right).min(below) < radius {
                for (lines, before, after) in [(&mut self.columns, x, right), (&mut self.rows, y, below)] {
                    mark(&mut lines[(radius - 1 - before).max(0) as usize], before < radius);
                    mark(&mut lines[(radius + 1 + after).min(2 * radius) as usize], after < radius);
                }
                self.any_near_edge = true;
            }
        }
        carry(self.rings[..=middle].iter_mut());
        for lines in [&mut self.columns, &mut self.rows] {
            carry(lines[..middle].iter_mut().rev());
            carry(lines[middle..side].iter_mut());
        }
    }

    /// The program is for an observer in an unshifted row. For the others, every second row moves one cell left.
    #[inline(always)]
    pub fn unshift_window<S: Simd>(&self, simd: S, program: &Program, window: &mut [Bits]) {
        let shifted = u64x8::simd_from(simd, self.shifted);
        for y in alternate_rows(program) {
            for x in 0..program.side - 1 {
                let [own, next] = [window[program.cell(x, y)], window[program.cell(x + 1, y)]];
                window[program.cell(x, y)] =
                    select(shifted, u64x8::simd_from(simd, next), u64x8::simd_from(simd, own)).into();
            }
        }
    }

    /// Undoes [`unshift_window`](Self::unshift_window) on the result.
    #[inline(always)]
    pub fn shift_view<S: Simd>(&self, simd: S, program: &Program, seen: &mut [Bits]) {
        let (shifted, none) = (u64x8::simd_from(simd, self.shifted), u64x8::splat(simd, 0));
        for y in alternate_rows(program) {
            let (row, mut previous) = (y * program.side..(y + 1) * program.side, none);
            for (cell, ring) in seen[row.clone()].iter_mut().zip(&program.rings[row]) {
                let own = if ring.is_some() { u64x8::simd_from(simd, *cell) } else { none };
                *cell = select(shifted, previous, own).into();
                previous = own;
            }
        }
    }

    #[inline(always)]
    pub fn clip_to_radii<S: Simd>(&self, simd: S, program: &Program, seen: &mut [Bits]) {
        if !self.any_short {
            return;
        }
        for (cell, ring) in seen.iter_mut().zip(&program.rings) {
            if let Some(ring) = ring {
                *cell = (u64x8::simd_from(simd, *cell) & !u64x8::simd_from(simd, self.rings[*ring as usize])).into();
            }
        }
    }

    #[inline(always)]
    pub fn clip_to_map<S: Simd>(&self, simd: S, program: &Program, seen: &mut [Bits]) {
        if !self.any_near_edge {
            return;
        }
        for (cells, &row) in seen.chunks_exact_mut(program.side).zip(&self.rows[..program.side]) {
            for (cell, &column) in cells.iter_mut().zip(&self.columns) {
                let off_map = u64x8::simd_from(simd, row) | u64x8::simd_from(simd, column);
                *cell = (u64x8::simd_from(simd, *cell) & !off_map).into();
            }
        }
    }
}

/// The rows of a window that are an odd distance from the observer's.
#[inline(always)]
fn alternate_rows(program: &Program) -> impl Iterator<Item = usize> + use<> {
    ((program.range.radius as usize + 1) % 2..program.side).step_by(2)
}

#[inline(always)]
fn carry<'a>(lines: impl Iterator<Item = &'a mut Bits>) {
    let mut marked = [0; 8];
    for line in lines {
        (0..8).for_each(|word| marked[word] |= line[word]);
        *line = marked;
    }
}
