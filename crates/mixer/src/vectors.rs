//! The choice of SIMD level.

use fearless_simd::Level;

/// The highest SIMD level that the mixer may use. It takes the best that the processor has,
/// up to this. The choices sound the same, but round differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias = "SIMD", alias = "SimdLevel")]
#[non_exhaustive]
pub enum Vectors {
    /// AVX-512, AVX2, SSE or NEON: whatever there is.
    #[default]
    Widest,
    /// On x86, nothing past AVX2.
    Avx2,
    /// Only what every processor of its kind has: SSE2 on x86-64.
    Baseline,
}

impl Vectors {
    pub(crate) fn level(self) -> Level {
        let widest = Level::new();
        match self {
            Self::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => widest.as_avx2().map_or(widest, Level::Avx2),
            _ => widest,
        }
    }
}
