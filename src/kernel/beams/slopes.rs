//! Exact arithmetic on slopes and positions, in floating point.

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, u64x8};

/// A position that is not whole misses being so by over 2⁻¹⁸, and rounding loses under 2⁻³⁰ of one that is on the map.
const MARGIN: f64 = 1.0 / (1 << 20) as f64;
/// A whole number added to 2⁵² is the low bits of the sum. Older instruction sets have no other way to convert.
const WHOLE: f64 = (1u64 << 52) as f64;

#[inline(always)]
pub(super) fn whole<S: Simd>(value: f64x8<S>) -> u64x8<S> {
    (value + WHOLE).bitcast::<u64x8<S>>() ^ WHOLE.to_bits()
}

#[inline(always)]
pub(super) fn real<S: Simd>(value: u64x8<S>) -> f64x8<S> {
    (value | WHOLE.to_bits()).bitcast::<f64x8<S>>() - WHOLE
}

#[inline(always)]
pub(super) fn trailing_zeros<S: Simd>(word: u64x8<S>) -> f64x8<S> {
    real((!word & (word - 1)).count_ones())
}

#[inline(always)]
pub(super) fn floor<S: Simd>(position: f64x8<S>) -> f64x8<S> {
    (position + MARGIN).floor()
}

#[inline(always)]
pub(super) fn ceil<S: Simd>(position: f64x8<S>) -> f64x8<S> {
    (position - MARGIN).ceil()
}

/// How far along the row a cell's centre can be from an edge with this slope, and the cell still be touched by it.
#[inline(always)]
pub(super) fn overhang<S: Simd>(slope: f64x8<S>) -> f64x8<S> {
    slope.max(1.0) * 0.5
}

#[inline(always)]
pub(super) fn shadow_start<S: Simd>(x: f64x8<S>, y: f64x8<S>) -> f64x8<S> {
    let is_shallow = x.simd_gt(y);
    is_shallow.select(x, x - 0.5) / is_shallow.select(y + 0.5, y)
}

#[inline(always)]
pub(super) fn shadow_end<S: Simd>(x: f64x8<S>, y: f64x8<S>) -> f64x8<S> {
    let is_shallow = x.simd_ge(y);
    is_shallow.select(x, x + 0.5) / is_shallow.select(y - 0.5, y)
}
