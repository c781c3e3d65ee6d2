//! Transposing matrices of bits and words.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::lanes::Bits;

/// `a` where `mask` is set, and `b` elsewhere.
#[inline(always)]
pub(crate) fn select<S: Simd>(mask: u64x8<S>, a: u64x8<S>, b: u64x8<S>) -> u64x8<S> {
    (a & mask) | (b & !mask)
}

/// Transposes one 64×64 bit matrix.
#[inline(always)]
pub(crate) fn transpose_block<S: Simd>(simd: S, rows: &[u64; 64]) -> [u64; 64] {
    let mut v = [u64x8::splat(simd, 0); 8];
    for (vector, eight) in v.iter_mut().zip(rows.as_chunks::<8>().0) {
        *vector = u64x8::simd_from(simd, *eight);
    }
    transpose_eight::<S, 8>(simd, &mut v);
    v = transpose_words(v);
    transpose_eight::<S, 1>(simd, &mut v);
    let mut columns = [0; 64];
    for (vector, eight) in transpose_words(v).into_iter().zip(columns.as_chunks_mut::<8>().0) {
        *eight = vector.into();
    }
    columns
}

/// Transposes an 8×8 matrix of words.
#[inline(always)]
pub(crate) fn transpose_words<S: Simd>(v: [u64x8<S>; 8]) -> [u64x8<S>; 8] {
    shuffle(shuffle(shuffle(v)))
}

/// A perfect shuffle of 64 words.
#[inline(always)]
fn shuffle<S: Simd>(v: [u64x8<S>; 8]) -> [u64x8<S>; 8] {
    let (a, b, c, d) = (v[0].interleave(v[4]), v[1].interleave(v[5]), v[2].interleave(v[6]), v[3].interleave(v[7]));
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}

/// Transposes the 64×64 bit matrix in each word of 64 vectors, in place unless they come `from` elsewhere.
#[inline(always)]
pub(crate) fn transpose_bits<S: Simd>(simd: S, from: Option<&[Bits; 64]>, rows: &mut [Bits; 64]) {
    let mut v = [u64x8::splat(simd, 0); 8];
    for first in 0..8 {
        for (i, vector) in v.iter_mut().enumerate() {
            *vector = u64x8::simd_from(simd, from.unwrap_or(rows)[first + 8 * i]);
        }
        transpose_eight::<S, 8>(simd, &mut v);
        for i in 0..8 {
            rows[first + 8 * i] = v[i].into();
        }
    }
    for eight in rows.as_chunks_mut::<8>().0 {
        for i in 0..8 {
            v[i] = u64x8::simd_from(simd, eight[i]);
        }
        transpose_eight::<S, 1>(simd, &mut v);
        for i in 0..8 {
            eight[i] = v[i].into();
        }
    }
}

/// Transposes 8×8 matrices whose elements are `BITS` wide.
#[inline(always)]
fn transpose_eight<S: Simd, const BITS: u32>(simd: S, v: &mut [u64x8<S>; 8]) {
    swap_corners(simd, v, 4, [0, 1, 2, 3], 4 * BITS);
    swap_corners(simd, v, 2, [0, 1, 4, 5], 2 * BITS);
    swap_corners(simd, v, 1, [0, 2, 4, 6], BITS);
}

#[inline(always)]
fn swap_corners<S: Simd>(simd: S, v: &mut [u64x8<S>; 8], apart: usize, firsts: [usize; 4], shift: u32) {
    let low_halves = u64x8::splat(simd, u64::MAX / ((1 << shift) + 1));
    for i in firsts {
        let (a, b) = (v[i], v[i + apart]);
        v[i] = select(low_halves, a, b << shift);
        v[i + apart] = select(low_halves, a >> shift, b);
    }
}
