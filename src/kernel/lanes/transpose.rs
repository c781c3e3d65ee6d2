//! Between one bit string per observer and one vector per cell.
//!
//! Observer `i` is bit `i / 8` of word `i % 8` of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4, u64x8};

use super::program::{BLOCK, Program};
use super::{Bits, select};
use crate::grid::{Plane, Pos};
use crate::rules::Eye;

/// Copies the window round each eye out of `plane`, as one vector per cell.
#[inline(always)]
pub(super) fn load_windows<'a, S: Simd>(
    simd: S,
    program: &Program,
    eyes: &[Eye],
    plane_of: &impl Fn(usize) -> &'a Plane,
    window: &mut [Bits],
) {
    let (radius, blocks) = (program.range.radius, program.blocks);
    let strips = (program.side + 7).div_ceil(8);
    for group in 0..eyes.len().div_ceil(8) {
        let (mut sources, mut shifts): ([(&[u8], usize); 8], Bits) = ([(&[], 0); 8], [0; 8]);
        for word in 0..8 {
            let lane = (group * 8 + word).min(eyes.len() - 1);
            let (plane, corner) = (plane_of(lane), Pos { x: eyes[lane].pos.x - radius, y: eyes[lane].pos.y - radius });
            sources[word] = (&plane.strips[plane.strip_byte(corner)..], plane.strip_bytes);
            shifts[word] = (corner.x & 7) as u64;
        }
        // A window does not start on a strip's edge, so each of its bytes is the end of one and the start of the next.
        let down = u64x8::simd_from(simd, shifts);
        let up = u64x8::splat(simd, 8) - down;
        let every_byte = u64x8::splat(simd, 0x0101_0101_0101_0101);
        let from_first = (every_byte << up) - every_byte;
        for top in (0..blocks).step_by(4) {
            let mut first = load_blocks(simd, &sources, 0, top);
            for strip in 0..blocks {
                let second = if strip + 1 < strips { load_blocks(simd, &sources, strip + 1, top) } else { first };
                for below in 0..4 {
                    if top + below < blocks {
                        let block = select(from_first, first[below] >> down, second[below] << up);
                        window[(strip * blocks + top + below) * BLOCK + group] = block.into();
                    }
                }
                first = second;
            }
        }
    }
    for (block, &needed) in window.as_chunks_mut::<BLOCK>().0.iter_mut().zip(&program.needed) {
        if needed {
            transpose_bits(simd, None, block.first_chunk_mut().expect("a block has 64 vectors"));
        }
    }
}

/// Four 8×8 blocks down one strip, each as a vector with a word for each of eight observers.
#[inline(always)]
fn load_blocks<S: Simd>(simd: S, sources: &[(&[u8], usize); 8], strip: usize, top: usize) -> [u64x8<S>; 4] {
    let mut halves = [u64x4::splat(simd, 0); 8];
    for (half, &(bytes, strip_bytes)) in halves.iter_mut().zip(sources) {
        let start = strip * strip_bytes + top * 8;
        *half = u8x32::from_slice(simd, &bytes[start..start + 32]).bitcast();
    }
    let (a, b) = halves[0].combine(halves[1]).deinterleave(halves[2].combine(halves[3]));
    let (c, d) = halves[4].combine(halves[5]).deinterleave(halves[6].combine(halves[7]));
    let ((first, third), (second, fourth)) = (a.deinterleave(c), b.deinterleave(d));
    [first, second, third, fourth]
}

/// Writes `count` views end to end, from 64 vectors for each word of a view.
#[inline(always)]
pub(super) fn store_views<S: Simd>(
    simd: S,
    seen: &[[Bits; 64]],
    spare: &mut [[Bits; BLOCK]; 8],
    count: usize,
    out: &mut [u8],
) {
    let view_bytes = seen.len() * 8;
    // Every store is 64 bytes. Going from the views' ends to their starts overwrites what spills into the next view.
    for (piece, words) in seen.chunks(8).enumerate().rev() {
        for (word, block) in words.iter().zip(spare.iter_mut()) {
            transpose_bits(simd, Some(word), block.first_chunk_mut().expect("a block has 64 vectors"));
        }
        for group in 0..count.div_ceil(8).min(64) {
            let mut vectors = [u64x8::splat(simd, 0); 8];
            for (vector, block) in vectors.iter_mut().zip(spare.iter()) {
                *vector = u64x8::simd_from(simd, block[group]);
            }
            let out = &mut out[group * 8 * view_bytes + piece * 64..];
            for (word, view) in shuffle(shuffle(shuffle(vectors))).into_iter().enumerate() {
                view.to_bytes().store_slice(&mut out[word * view_bytes..][..64]);
            }
        }
    }
}

/// A perfect shuffle of 64 words. Three of them transpose an 8×8 matrix.
#[inline(always)]
fn shuffle<S: Simd>(v: [u64x8<S>; 8]) -> [u64x8<S>; 8] {
    let (a, b, c, d) = (v[0].interleave(v[4]), v[1].interleave(v[5]), v[2].interleave(v[6]), v[3].interleave(v[7]));
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}

/// Transposes the 64×64 bit matrix in each word of 64 vectors, in place unless they come `from` elsewhere.
#[inline(always)]
fn transpose_bits<S: Simd>(simd: S, from: Option<&[Bits; 64]>, rows: &mut [Bits; 64]) {
    let mut v = [u64x8::splat(simd, 0); 8];
    for first in 0..8 {
        for i in 0..8 {
            v[i] = u64x8::simd_from(simd, from.unwrap_or(rows)[first + 8 * i]);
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
