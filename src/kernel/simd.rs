//! Instruction sets, and aligned storage for 512-bit vectors.
//!
//! Kernels are written once on `fearless_simd`'s 512-bit types, which narrower machines run in two or four pieces.
//! Every function that touches a vector must be `#[inline(always)]`, or it is compiled without the wide instructions.

use fearless_simd::{Fallback, Level};

#[cfg(target_endian = "big")]
compile_error!("gridsight reads the same vectors as bytes and as words, which needs a little-endian target");

/// A set of vector instructions that this machine has. Results are the same on all of them.
#[derive(Clone, Copy, Debug)]
pub struct Isa {
    pub(crate) token: Token,
    name: &'static str,
}

/// Proof that the machine has the instructions. Each costs a copy of every kernel, so the older x86 sets have none.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    Plain(Fallback),
}

/// Evaluates `work` with the instructions of `isa`, which it is given as `simd`.
macro_rules! dispatch {
    ($isa:expr, $simd:pat => $work:expr) => {
        match $isa.token {
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::simd::Token::Avx512(token) => dispatch!(@with token, $simd => $work),
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::simd::Token::Avx2(token) => dispatch!(@with token, $simd => $work),
            #[cfg(target_arch = "aarch64")]
            $crate::kernel::simd::Token::Neon(token) => dispatch!(@with token, $simd => $work),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            $crate::kernel::simd::Token::Simd128(token) => dispatch!(@with token, $simd => $work),
            $crate::kernel::simd::Token::Plain(token) => dispatch!(@with token, $simd => $work),
        }
    };
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}
pub(crate) use dispatch;

impl Isa {
    /// The fastest.
    pub fn best() -> Self {
        Self::available().next().expect("plain words are always available")
    }

    /// All of them, fastest first. The last is plain 64-bit words.
    pub fn available() -> impl Iterator<Item = Isa> {
        #[allow(unused_variables, reason = "some targets have only plain words")]
        let level = Level::new();
        let tokens = [
            #[cfg(target_arch = "x86_64")]
            ("avx512", level.as_avx512().map(Token::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", level.as_avx2().map(Token::Avx2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", level.as_neon().map(Token::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", level.as_wasm_simd128().map(Token::Simd128)),
            ("plain", Some(Token::Plain(Fallback::new()))),
        ];
        tokens.into_iter().filter_map(|(name, token)| Some(Isa { token: token?, name }))
    }

    /// `avx512`, `avx2`, `neon`, `simd128` or `plain`.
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
