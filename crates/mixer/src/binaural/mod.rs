//! Third-order ambisonics to two ears.
//!
//! Each voice is spread over one shared field by the [`harmonics`] of its direction, and one
//! [`BinauralDecoder`] filters that field to the ears, so an HRTF costs the same for any number of
//! voices.

mod decoder;
mod filters;
mod fir;
mod rate;
#[cfg(test)]
mod tests;

pub use decoder::BinauralDecoder;
pub use filters::{EarFilters, EarFiltersError};
pub use roomtone_dsp::harmonics::{HARMONICS, MIRROR_SIGNS, harmonics};
