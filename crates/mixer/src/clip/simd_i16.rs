//! Operations on vectors of 16-bit numbers that `fearless_simd` lacks.

use fearless_simd::prelude::*;

/// Four numbers as one, with the first in its low bits.
#[inline(always)]
pub fn packed([a, b, c, d]: [i16; 4]) -> u64 {
    // Whether `array::map` is inlined depends on how the crate is split, and if not it costs a third.
    let bits = |number: i16| u64::from(number as u16);
    bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48
}

/// The same two numbers in each two lanes.
#[inline(always)]
pub fn pair<S: Simd>(simd: S, [low, high]: [i16; 2]) -> S::i16s {
    S::i32s::splat(simd, i32::from(high) << 16 | i32::from(low as u16)).bitcast()
}

/// The same four numbers in each four lanes.
#[inline(always)]
pub fn fours<S: Simd>(simd: S, numbers: [i16; 4]) -> S::i16s {
    S::u64s::splat(simd, packed(numbers)).bitcast()
}

/// Reverses the order of each four lanes.
#[inline(always)]
pub fn reverse_fours<S: Simd>(simd: S, numbers: S::i16s) -> S::i16s {
    numbers.swizzle_dyn_within_blocks(S::u8s::from_fn(simd, |byte| (byte as u8 % 16) ^ 6))
}

/// The top half of each product.
#[inline(always)]
pub fn high_product<S: Simd>(simd: S, left: S::i16s, right: S::i16s) -> S::i16s {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::*;

        use fearless_simd::{i16x8, i16x16, i16x32, kernel};

        // Here it is one instruction, which the compiler does not find by itself.
        macro_rules! with {
            ($token:expr, $level:ident, $vector:ident, $register:ty, $instruction:ident) => {
                kernel!(
                    #[inline(always)]
                    fn $instruction(token: $level, left: $register, right: $register) -> $register {
                        std::arch::x86_64::$instruction(left, right)
                    }
                );
                if let Some(token) = $token {
                    let left = $vector::from_slice(token, left.as_slice()).into();
                    let right = $vector::from_slice(token, right.as_slice()).into();
                    let product: $vector<_> = $instruction(token, left, right).simd_into(token);
                    return S::i16s::from_slice(simd, product.as_slice());
                }
            };
        }
        with!(simd.level().as_avx512(), Avx512, i16x32, __m512i, _mm512_mulhi_epi16);
        with!(simd.level().as_avx2(), Avx2, i16x16, __m256i, _mm256_mulhi_epi16);
        with!(simd.level().as_sse2(), Sse2, i16x8, __m128i, _mm_mulhi_epi16);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = simd;
    let (low, high) = left.widening_mul(right);
    (low >> 16).narrow(high >> 16)
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::Vectors;

    #[test]
    fn each_simd_level_gives_the_top_half_of_each_product() {
        #[inline(always)]
        fn check<S: Simd>(simd: S) {
            let left = S::i16s::from_fn(simd, |lane| (lane as i16).wrapping_mul(25_717) ^ i16::MIN);
            let right = reverse_fours::<S>(simd, left);
            let product = high_product::<S>(simd, left, right);
            for lane in 0..S::i16s::LEN {
                let exact = i32::from(left[lane]) * i32::from(left[lane ^ 3]);
                assert_eq!(i32::from(product[lane]), exact >> 16, "lane {lane}");
            }
        }
        for vectors in [Vectors::Widest, Vectors::Avx2, Vectors::Baseline] {
            dispatch!(vectors.level(), simd => check(simd));
        }
    }
}
