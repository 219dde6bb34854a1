//! Roomtone's signal processors: the effects, the reverbs, filters, panning, gain ramps and the limiter.
//!
//! Games use the `roomtone` crate. This one knows nothing of voices, buses or OpenAL: samples go in
//! and samples come out. Only constructors and `prepare` allocate, and no output depends on how the frames are
//! divided among calls.
//!
//! Outside the effects, all that runs for each sample is generic or `#[inline]`. So it is compiled
//! in the crate that calls it, at that crate's SIMD level and optimisation level.

pub mod effects;
pub mod fractional_delay;
mod gain;
pub mod harmonics;
mod layout;
mod limiter;
pub mod math;
pub mod panning;
mod prefetch;
pub mod ramp;
pub mod resampler;
pub mod reverb;
pub mod reverb_bank;
pub mod shelf;
pub mod tone_filter;
mod transpose;

pub use gain::Gain;
pub use layout::{Layout, OUTPUT_RATES, Speaker};
pub use limiter::Limiter;
pub use prefetch::prefetch;
pub use transpose::transpose_four;

/// The most frames that any processor takes in one call.
pub const BLOCK: usize = 256;

/// A block of one channel.
pub type Plane = [f32; BLOCK];

/// The numbers of the bits that are set in `mask`, lowest first.
#[inline(always)]
pub fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = std::num::NonZero::new(mask)?.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(bit)
    })
}
