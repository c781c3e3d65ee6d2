//! Instruction sets, and aligned storage for 512-bit vectors.
//!
//! Kernels are written once on `fearless_simd`'s 512-bit types, which narrower machines run in two or four pieces.
//! Every function that touches a vector must be `#[inline(always)]`, or it is compiled without the wide instructions.

use fearless_simd::Level;

/// A set of vector instructions that this machine has. Results are the same on all of them.
#[derive(Clone, Copy, Debug)]
pub struct Isa {
    pub(crate) level: Level,
    name: &'static str,
}

impl Isa {
    /// The fastest.
    pub fn best() -> Self {
        Self::available().next().expect("plain words are always available")
    }

    /// All of them, fastest first. The last is plain 64-bit words.
    pub fn available() -> impl Iterator<Item = Isa> {
        let best = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(Level::WasmSimd128)),
            ("plain", Some(if best.is_fallback() { best } else { Level::fallback() })),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Isa { level: level?, name }))
    }

    /// Such as `avx512`, `avx2`, `neon` or `plain`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Roughly how many times longer a 512-bit operation takes than with AVX-512.
    pub(crate) fn slowdown(&self) -> u64 {
        match self.name {
            "avx512" => 1,
            "avx2" => 2,
            _ => 4,
        }
    }
}

/// A growable buffer that starts on a cache line. It is zero where nothing has been written.
#[derive(Default)]
pub(crate) struct Aligned {
    words: Vec<u64>,
    start: usize,
}

impl Aligned {
    /// The first `len` elements. Growing loses the contents.
    #[inline]
    pub fn take<T: bytemuck::Pod>(&mut self, len: usize) -> &mut [T] {
        let words = (len * size_of::<T>()).div_ceil(8);
        if self.words.len() < words + 8 {
            self.words = vec![0; words + 8];
            self.start = self.words.as_ptr().addr().wrapping_neg() % 64 / 8;
        }
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words[self.start..]);
        bytemuck::cast_slice_mut(&mut bytes[..len * size_of::<T>()])
    }

    /// Everything that has been taken so far, and a little more.
    #[inline(always)]
    pub fn get<T: bytemuck::Pod>(&self) -> &[T] {
        let bytes: &[u8] = bytemuck::cast_slice(&self.words[self.start..]);
        bytemuck::cast_slice(&bytes[..bytes.len() - bytes.len() % size_of::<T>()])
    }
}
