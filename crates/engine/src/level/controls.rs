//! The sound designer's hold on the simulation.

use crate::Decibels;
use crate::limits;

/// How much of a level's simulated acoustics is heard. See
/// [`Engine::set_acoustics`](crate::Engine::set_acoustics).
///
/// ```
/// use roomtone::{AcousticControls, Decibels};
///
/// let dialogue = AcousticControls { wetness: Decibels(-14.0), ..AcousticControls::default() };
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AcousticControls {
    /// Added to all reflected sound, from -120 dB, which is none, to +20. 0 is physical, which is
    /// wetter than most games want. -6 by default.
    pub wetness: Decibels,
    /// Reflections are turned down where they would make a voice louder than its own full level by
    /// more than this, from 0 to 60 dB. A tiled closet is physically +13 dB. 6 by default.
    pub max_boost: Decibels,
    /// Multiplies each decay time, and leaves the level of the reverb as it is. From 0.1 to 10, and
    /// 1 by default.
    pub decay: f32,
    /// Multiplies the losses of transmission and diffraction, in decibels. From 0 to 4, and 1 by
    /// default, which is physical: little is heard through a stone wall.
    pub occlusion: f32,
    /// Whether a voice starts and stops as much later as sound takes to travel its path. This alone
    /// needs no level. False by default.
    pub travel_time: bool,
}

impl Default for AcousticControls {
    fn default() -> Self {
        Self { wetness: Decibels(-6.0), max_boost: Decibels(6.0), ..Self::PHYSICAL }
    }
}

impl AcousticControls {
    /// Reflected sound as physics says, however loud. Travel time is still off.
    pub const PHYSICAL: Self = Self {
        wetness: Decibels(0.0),
        max_boost: Decibels(60.0),
        decay: 1.0,
        occlusion: 1.0,
        travel_time: false,
    };

    pub(crate) fn clamped(self) -> Option<Tuning> {
        // No reflected sound at all is a fair thing to ask for.
        let wetness = (!self.wetness.0.is_nan()).then(|| self.wetness.0.min(20.0))?;
        Some(Tuning {
            wetness: if wetness > -120.0 { Decibels(wetness).gain().powi(2) } else { 0.0 },
            max_boost: Decibels(limits::clamped(self.max_boost.0, 0.0..=60.0)?).gain().powi(2),
            decay: limits::clamped(self.decay, 0.1..=10.0)?,
            occlusion: limits::clamped(self.occlusion, 0.0..=4.0)?,
            travel_time: self.travel_time,
        })
    }
}

/// [`AcousticControls`] within their ranges, with their levels as ratios of energy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub wetness: f32,
    pub max_boost: f32,
    pub decay: f32,
    pub occlusion: f32,
    pub travel_time: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        AcousticControls::default().clamped().expect("the defaults are finite")
    }
}
