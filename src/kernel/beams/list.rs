//! Lists of beams, stored a field to an array.

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8, u64x8};

use super::slopes::real;
use crate::grid::Pos;
use crate::kernel::runs::Run;

/// Farther than any two cells are apart.
pub(super) const FAR: f64 = (1 << 16) as f64;
pub(super) const LEFT: u64 = 1 << 56;
pub(super) const UP: u64 = 1 << 57;

/// What a beam keeps of its observer: its place, where its row ends start, and its number, placed as in a [`Run`].
pub(super) fn source(pos: Pos, row_ends: usize, number: usize) -> u64 {
    pos.x as u64 | (pos.y as u64) << 16 | (row_ends as u64) << 32 | (number as u64) << Run::EYE_SHIFT
}

/// The fields are the low and high slopes, the row plus the least `x` to look at over [`FAR`], and the [`source`] with
/// its quadrant.
#[derive(Default)]
pub(super) struct List {
    fields: [Vec<u64>; 4],
    pub len: usize,
}

impl List {
    /// Empties the list and leaves room for `len` beams, and for a vector to be stored after the last.
    pub fn clear(&mut self, len: usize) {
        self.len = 0;
        if self.fields[0].len() < len + 8 {
            self.fields.iter_mut().for_each(|field| field.resize(len + 8, 0));
        }
    }

    /// Adds a beam that starts next to its observer and takes in every slope above `low`.
    pub fn start(&mut self, low: f64, source: u64) {
        let beam = [low.to_bits(), (2.0 * FAR).to_bits(), (1.0 / FAR).to_bits(), source];
        self.fields.iter_mut().zip(beam).for_each(|(field, value)| field[self.len] = value);
        self.len += 1;
    }

    /// The beams, with the last vector filled up by ones that are already off the map.
    #[inline(always)]
    pub fn vectors(&mut self) -> [&[[u64; 8]]; 4] {
        for (field, lost) in self.fields.iter_mut().zip([FAR.to_bits(), FAR.to_bits(), 1f64.to_bits(), LEFT]) {
            field[self.len..][..8].fill(lost);
        }
        let ([low, high, at, source], len) = (&self.fields, self.len.div_ceil(8));
        [&low.as_chunks().0[..len], &high.as_chunks().0[..len], &at.as_chunks().0[..len], &source.as_chunks().0[..len]]
    }

    #[inline(always)]
    pub fn writer(&mut self) -> Writer<'_, 4> {
        let [low, high, at, source] = &mut self.fields;
        let room = low.len();
        Writer { fields: [low, &mut high[..room], &mut at[..room], &mut source[..room]], len: self.len }
    }
}

/// Appends chosen lanes to arrays that have room for them and a vector more.
pub(super) struct Writer<'a, const N: usize> {
    pub fields: [&'a mut [u64]; N],
    pub len: usize,
}

impl<const N: usize> Writer<'_, N> {
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, lanes: mask64x8<S>, values: [u64x8<S>; N]) {
        for (field, value) in self.fields.iter_mut().zip(&values) {
            value.compress(lanes).store_slice(&mut field[self.len..self.len + 8]);
        }
        self.len += lanes.to_bitmask().count_ones() as usize;
    }
}

/// Eight beams. In each one's quadrant, `x` and `y` count away from the observer.
#[derive(Clone, Copy)]
pub(super) struct Beam<S: Simd> {
    pub low: f64x8<S>,
    pub high: f64x8<S>,
    pub least_x: f64x8<S>,
    pub y: f64x8<S>,
    pub source: u64x8<S>,
    pub is_left: mask64x8<S>,
    pub is_up: mask64x8<S>,
}

impl<S: Simd> Beam<S> {
    #[inline(always)]
    pub fn load(simd: S, [low, high, at, source]: &[&[[u64; 8]]; 4], index: usize) -> Self {
        let at: f64x8<S> = u64x8::simd_from(simd, at[index]).bitcast();
        let (source, none) = (u64x8::simd_from(simd, source[index]), u64x8::splat(simd, 0));
        Beam {
            low: u64x8::simd_from(simd, low[index]).bitcast(),
            high: u64x8::simd_from(simd, high[index]).bitcast(),
            least_x: (at - at.floor()) * FAR,
            y: at.floor(),
            source,
            is_left: (source & LEFT).simd_ne(none),
            is_up: (source & UP).simd_ne(none),
        }
    }

    /// The observer's column and row on the map.
    #[inline(always)]
    pub fn eye(&self) -> [f64x8<S>; 2] {
        [real(self.source & 0xffff), real(self.source >> 16 & 0xffff)]
    }

    #[inline(always)]
    pub fn row_ends(&self) -> u64x8<S> {
        self.source >> 32 & 0xff_ffff
    }

    /// Lists some of the beams.
    #[inline(always)]
    pub fn push(self, list: &mut Writer<4>, lanes: mask64x8<S>) {
        let at = self.y + self.least_x * (1.0 / FAR);
        list.push(lanes, [self.low.bitcast(), self.high.bitcast(), at.bitcast(), self.source]);
    }
}
