//! A hint to the processor's caches.

/// The floats in a cache line.
const LINE: usize = 16;

/// Starts to load `samples` into the nearest cache. Stable Rust can do so only on x86.
#[inline(always)]
pub fn prefetch(samples: &[f32]) {
    for line in 0..=samples.len().div_ceil(LINE) {
        // The last line is one further on if the samples do not start on a line.
        let _address = samples.as_ptr().wrapping_add((line * LINE).min(samples.len()));
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_address.cast());
        }
    }
}
