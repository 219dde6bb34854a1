//! Designs ear filters from measured impulse responses. `docs/hrtf.md` gives the method.

mod cues;
mod fit;
mod least_squares;
mod sphere;
mod window;

use glam::Vec3;
use roomtone_mixer::binaural::{EarFilters, EarFiltersError};

use super::RATE;

/// The length of the FFT on whose bins the filters are fitted.
const FFT_SIZE: usize = 256;
const BINS: usize = FFT_SIZE / 2 + 1;
const BIN_HERTZ: f32 = RATE as f32 / FFT_SIZE as f32;

/// The bins in which the interaural phase difference is kept: up to 1.4 kHz. Hearing makes little
/// use of it any higher, and third order can no longer follow it without dulling the sound.
const PHASE_BINS: usize = 8;

/// The pair of head-related impulse responses (HRIRs) of one direction.
pub(super) struct Measurement<'a> {
    /// A unit vector: x ahead, y left, z up.
    pub direction: Vec3,
    /// How far off the source was, in any unit.
    pub distance: f32,
    /// The left and the right ear's responses: finite, of one length, and not both silent.
    pub ears: [&'a [f32]; 2],
    /// The interaural time difference that `ears` leaves out: the seconds by which the right lags.
    pub itd: f32,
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
