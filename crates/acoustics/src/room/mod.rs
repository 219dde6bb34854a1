//! Estimates of the room round a point, from rays that bounce diffusely.

mod cache;
mod estimator;
mod scatter;
mod tally;

pub(crate) use cache::RoomCache;
pub(crate) use estimator::Estimator;
pub use scatter::Scatter;
pub use tally::{BOUNCES, RayTally};

use crate::Material;

/// Eyring's formula for a mean absorption of 0.1: ln(10⁶) ÷ (343 m/s × −ln 0.9).
const RT60_PER_METRE: f32 = 0.382_3;

/// The RT60 in seconds of a room with some mean free path in metres, by Eyring's formula, between
/// walls that absorb a tenth of the energy.
#[doc(alias("decay time", "reverberation time"))]
#[inline]
pub fn eyring_rt60(mean_free_path: f32) -> f32 {
    mean_free_path * RT60_PER_METRE
}

/// What rays have found round a point in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomEstimate {
    /// The share of upward directions that reach the sky.
    pub sky: f32,
    /// The standard error of that share.
    pub sky_error: f32,
    /// In metres.
    pub mean_free_path: f32,
    /// The standard error of the mean free path, as a fraction of it.
    pub mean_free_path_error: f32,
    /// What most of the walls in sight are made of.
    pub material: Material,
}

/// What is round a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Surroundings {
    /// It is no part of the scene, as the outside of a sealed level is not.
    #[default]
    Void,
    /// It is under water.
    Liquid,
    /// It is in the air, indoors or out.
    Air(RoomEstimate),
}
