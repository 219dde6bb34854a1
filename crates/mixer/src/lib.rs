//! Roomtone's real-time mixer.

pub mod binaural;

/// The most frames that any stage processes in one call.
pub const BLOCK: usize = 128;

pub mod reverb;
