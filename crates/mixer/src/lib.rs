//! Roomtone's real-time mixer.

pub mod binaural;
mod layout;
pub mod reverb;

use std::ops::RangeInclusive;

pub use layout::{Layout, Speaker};

/// The most frames that any stage processes in one call.
pub const BLOCK: usize = 128;

/// The sample rates that a clip may have, in Hz.
pub const CLIP_RATES: RangeInclusive<u32> = 1_000..=192_000;

/// The sample rates that the output may have, in Hz.
pub const OUTPUT_RATES: RangeInclusive<u32> = 8_000..=192_000;
