//! Between one bit string per observer and one vector per cell.
//!
//! Observer `i` is bit `i / 8` of word `i % 8` of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4, u64x8};

use super::Bits;
use super::program::{BLOCK, Program};
use crate::grid::{Plane, Pos};
use crate::kernel::transpose::{select, transpose_bits, transpose_words};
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
            for (word, view) in transpose_words(vectors).into_iter().enumerate() {
                view.to_bytes().store_slice(&mut out[word * view_bytes..][..64]);
            }
        }
    }
}
