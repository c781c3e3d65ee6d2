//! Reading the map for eight beams: vectors find the places, and plain loads fetch a word from each.

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, u64x8};

use super::list::Beam;
use super::slopes::{floor, overhang, whole};
use crate::Grid;
use crate::grid::Pos;
use crate::grid::bits::{self, WORD};
use crate::rules::Sight;

/// Where eight beams meet their rows, and what is there.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Probe {
    /// The map's column and row at `x = 0`.
    pub start: [[f64; 8]; 2],
    /// The first and last `x` worth looking at.
    pub x: [f64; 8],
    pub end: [f64; 8],
    /// Where the range has its own last `x`.
    row_end: [u64; 8],
    /// The bit number, in a plane, of the word that starts one cell before `x`.
    bit: [u64; 8],
    blocks: [u64; 8],
    solid: [u64; 8],
    /// The bit number in the row before, and then what blocks there.
    behind: [u64; 8],
}

/// The cells of each kind from `x` outwards, [`WORD`] of them. A sealed cell is a blocker.
pub(super) struct Cells<S: Simd> {
    pub blockers: u64x8<S>,
    /// Those that show when light touches them.
    pub walls: u64x8<S>,
    pub sealed: u64x8<S>,
}

/// The map and rules of one cast.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub grid: &'a Grid,
    pub sight: &'a Sight,
    /// For each radius in the group, the last `x` in range in each row. Empty if none is limited.
    pub row_ends: &'a [f64],
}

impl Terrain<'_> {
    /// Fills in a probe for each vector of beams.
    #[inline(always)]
    pub fn survey<S: Simd>(self, simd: S, beams: &[&[[u64; 8]]; 4], probes: &mut [Probe]) {
        let (frame, plane) = (self.grid.frame, &self.grid.blocks);
        let (zero, pitch) = (plane.row_bit(Pos::default()) as f64, plane.row_pitch() as f64);
        let (is_hex, lean) = (frame.tiling.is_hex(), f64::from(frame.tiling.lean(1)));
        let last_column = f64x8::splat(simd, f64::from(frame.width - 1));
        for (index, probe) in probes.iter_mut().enumerate() {
            let beam @ Beam { low, y, is_left, is_up, .. } = Beam::load(simd, beams, index);
            let [mut column, eye_row] = beam.eye();
            let row = is_up.select(eye_row - y, eye_row + y);
            if is_hex {
                let slide = (is_left ^ is_up).select(f64x8::splat(simd, 0.0), is_left.select(y, -y));
                column += slide + ((row + lean) * 0.5).floor() - ((eye_row + lean) * 0.5).floor();
            }
            // The ragged edge of a hex map casts shadows, so a beam has to meet the wall beyond it.
            let mut end = is_left.select(column, last_column - column);
            if is_hex {
                end += 2.0;
            }
            let x = (floor(low * y - overhang(low)) + 1.0).max(beam.least_x).min(end + 1.0);
            // To the left, the word that is wanted ends at the cell.
            let first = is_left.select(column - x + (1.0 - WORD as f64), column + x - 1.0);
            (probe.start, probe.x, probe.end) = ([column.into(), row.into()], x.into(), end.into());
            probe.bit = whole(row * pitch + zero + first).into();
            if self.sight.sealed {
                let back = is_up.select(y.min(1.0), -y.min(1.0));
                probe.behind = whole((row + back) * pitch + zero + first).into();
            }
            if !self.row_ends.is_empty() {
                probe.row_end = (beam.row_ends() + whole(y)).into();
            }
        }
        if !self.row_ends.is_empty() {
            for probe in probes.iter_mut() {
                for (end, &row) in probe.end.iter_mut().zip(&probe.row_end) {
                    *end = if self.row_ends[row as usize] < *end { self.row_ends[row as usize] } else { *end };
                }
            }
        }
        probes.iter_mut().for_each(|probe| probe.blocks = gather(&plane.rows, &probe.bit));
        if !self.grid.is_plain() {
            probes.iter_mut().for_each(|probe| probe.solid = gather(&self.grid.solid.rows, &probe.bit));
        }
        if self.sight.sealed {
            probes.iter_mut().for_each(|probe| probe.behind = gather(&plane.rows, &probe.behind));
        }
    }

    #[inline(always)]
    pub fn cells<S: Simd>(self, simd: S, beam: &Beam<S>, probe: &Probe) -> Cells<S> {
        let (bit, none) = (u64x8::simd_from(simd, probe.bit), u64x8::splat(simd, 0));
        let shift = beam.is_left.select(!bit, bit) & 7;
        let before = outwards(simd, beam, probe.blocks, shift);
        let blocks = before >> 1 & bits::low(WORD);
        let mut cells =
            Cells { blockers: blocks, walls: if self.sight.shows_walls { blocks } else { none }, sealed: none };
        if !self.grid.is_plain() {
            cells.walls &= outwards(simd, beam, probe.solid, shift) >> 1;
        }
        if self.sight.sealed {
            // No step to the observer's own row or column is diagonal.
            let on_axis = f64x8::simd_from(simd, probe.x).simd_eq(0.0).select(none + 1, none);
            let sealed = outwards(simd, beam, probe.behind, shift) >> 1 & before & !on_axis & bits::low(WORD);
            cells.sealed = beam.y.simd_eq(0.0).select(none, sealed);
            cells.blockers |= cells.sealed;
        }
        cells
    }
}

#[inline(always)]
fn gather(rows: &[u8], bits: &[u64; 8]) -> [u64; 8] {
    let mut words = [0; 8];
    for (word, bit) in words.iter_mut().zip(bits) {
        *word = bits::load(rows, (bit / 8) as usize);
    }
    words
}

#[inline(always)]
fn outwards<S: Simd>(simd: S, beam: &Beam<S>, words: [u64; 8], shift: u64x8<S>) -> u64x8<S> {
    let words = u64x8::simd_from(simd, words);
    beam.is_left.select(words.reverse_bits(), words) >> shift
}
