//! Two workloads that never change, whatever becomes of the kernels. Changing one needs a new version of the results.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::Isa;
use crate::kernel::simd::{Aligned, dispatch};

/// 16 KiB, which fits the first cache. A later one is fast or slow by the luck of each process's pages.
const VECTORS: usize = 256;
/// Too many for the processor to learn their branches.
const WORDS: usize = 1 << 14;

pub(super) struct Yardsticks {
    isa: Isa,
    vectors: Aligned,
}

impl Yardsticks {
    pub fn new(isa: Isa) -> Self {
        let (mut vectors, mut state) = (Aligned::default(), 1u64);
        for word in vectors.take::<u64>(WORDS) {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            *word = state ^ state >> 32;
        }
        Yardsticks { isa, vectors }
    }

    /// The seconds that each takes now.
    pub fn time(&mut self) -> [f64; 2] {
        let start = Instant::now();
        black_box(branches(black_box(self.vectors.get())));
        let halfway = start.elapsed();
        let vectors = self.vectors.take(VECTORS);
        dispatch!(self.isa, simd => (0..512).for_each(#[inline(always)] |_| stir(simd, black_box(&mut *vectors))));
        [halfway, start.elapsed() - halfway].map(|took| took.as_secs_f64())
    }
}

/// Loops of unforeseeable length, with a few independent sums in each.
fn branches(words: &[u64]) -> [u64; 4] {
    let mut sums = [0u64; 4];
    for &word in &words[..WORDS] {
        for step in 0..black_box(word % 8) {
            let bits = black_box(word >> step);
            sums = [
                sums[0] ^ bits,
                sums[1].wrapping_add(bits >> 7),
                sums[2].max(bits),
                sums[3].wrapping_add(bits.trailing_zeros().into()),
            ];
        }
    }
    sums
}

#[inline(always)]
fn stir<S: Simd>(simd: S, vectors: &mut [[u64; 8]]) {
    for pair in vectors.as_chunks_mut::<2>().0 {
        let (a, b) = (u64x8::simd_from(simd, pair[0]), u64x8::simd_from(simd, pair[1]));
        let mixed = a ^ ((b << 5) & (b >> 9)) ^ (b << 17) ^ (b >> 31);
        *pair = [b.into(), mixed.into()];
    }
}
