//! Designs ear filters from measured impulse responses. `docs/hrtf.md` gives the method.

mod cues;
mod fit;
mod least_squares;
mod sphere;
mod window;

use glam::Vec3;
use roomtone_mixer::binaural::{EarFilters, EarFiltersError};

use super::RATE;

/// The length of the transform on whose bins the filters are fitted.
const TRANSFORM: usize = 256;
const BINS: usize = TRANSFORM / 2 + 1;
const BIN_HERTZ: f32 = RATE as f32 / TRANSFORM as f32;

/// The bins in which the phase between the ears is kept: up to 1.4 kHz. Hearing makes little use of
/// it any higher, and third order can no longer follow it without dulling the sound.
const PHASE_BINS: usize = 8;

/// What two ears picked up of an impulse from one direction.
pub(super) struct Measurement<'a> {
    /// A unit vector: x ahead, y left, z up.
    pub direction: Vec3,
    /// How far off the source was, in any unit.
    pub distance: f32,
    /// The left and the right ear's responses: finite, of one length, and not both silent.
    pub ears: [&'a [f32]; 2],
    /// How many seconds later the right ear hears than the left, beyond what `ears` shows.
    pub right_lag: f32,
}

/// The filters that best reproduce `measurements`, of which there is at least one, sampled at
/// `rate` hertz.
pub(super) fn design(
    measurements: &[Measurement],
    rate: f32,
) -> Result<EarFilters, EarFiltersError> {
    let sphere = sphere::Sphere::new(measurements, rate);
    EarFilters::new(RATE, fit::fit(&sphere))
}
