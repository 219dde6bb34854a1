//! The mean free path and the sky round a point, from a few rays that bounce diffusely. Zones are
//! baked by this; the simulator has no need of it.

mod scatter;
mod tally;

pub use scatter::Scatter;
pub use tally::{BOUNCES, RayTally};

/// Eyring's formula for a mean absorption of 0.1: ln(10⁶) ÷ (343 m/s × −ln 0.9).
const RT60_PER_METRE: f32 = 0.382_3;

/// The RT60 in seconds of a room with some mean free path in metres, by Eyring's formula, between
/// walls that absorb a tenth of the energy.
#[doc(alias("decay time", "reverberation time"))]
#[inline]
pub fn eyring_rt60(mean_free_path: f32) -> f32 {
    mean_free_path * RT60_PER_METRE
}
