//! How a sound fades with distance.

use crate::limits::{self, FACTOR, GAIN};

/// OpenAL's laws of distance. Below, *d* is the distance, and *min*, *max* and *rolloff* are those
/// of the [`Attenuation`]. The clamped laws first clamp *d* between *min* and *max*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DistanceModel {
    /// Distance changes nothing.
    None,
    /// *min* / (*min* + *rolloff* (*d* − *min*)). With a rolloff of 1, this is how real sound
    /// fades.
    Inverse,
    /// The same, clamped.
    #[default]
    InverseClamped,
    /// 1 − *rolloff* (*d* − *min*) / (*max* − *min*), down to silence.
    Linear,
    /// The same, clamped.
    LinearClamped,
    /// (*d* / *min*) to the power of −*rolloff*.
    Exponent,
    /// The same, clamped.
    ExponentClamped,
}

/// How a sound fades with distance. Distances are in metres, whatever the game's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attenuation {
    /// The law. Inverse and clamped by default.
    pub model: DistanceModel,
    /// The distance at which the sound has its full level: OpenAL's reference distance. 1 m by
    /// default; raise it for something large or loud.
    pub min_metres: f32,
    /// Where the clamped laws stop fading, and the linear ones reach their end. [`f32::MAX`] by
    /// default.
    pub max_metres: f32,
    /// How fast the sound fades. 1 by default.
    pub rolloff: f32,
    /// How fast its sends fade by the same law, added to each reverb's own `room_rolloff`. It is 0
    /// by default: sends then fall only as the reverb would decay while the sound travels.
    pub room_rolloff: f32,
    /// The most gain that coming close can give. 1 by default.
    pub max_gain: f32,
    /// How much treble the air takes: 1 is 0.05 dB a metre at 5 kHz, and fog might be 3. It is 0 by
    /// default, and at most 10.
    pub air_absorption: f32,
}

impl Default for Attenuation {
    fn default() -> Self {
        Self {
            model: DistanceModel::default(),
            min_metres: 1.0,
            max_metres: f32::MAX,
            rolloff: 1.0,
            room_rolloff: 0.0,
            max_gain: 1.0,
            air_absorption: 0.0,
        }
    }
}

impl Attenuation {
    /// Full level up to `min_metres`, fading evenly to silence at `max_metres`, reverb and all.
    pub fn linear(min_metres: f32, max_metres: f32) -> Self {
        let model = DistanceModel::LinearClamped;
        Self { model, min_metres, max_metres, room_rolloff: 1.0, ..Self::default() }
    }

    pub(crate) fn clamped(self) -> Option<Self> {
        Some(Self {
            model: self.model,
            min_metres: limits::clamped(self.min_metres, 0.0..=1e18)?,
            // No end to the fading is a fair thing to ask for.
            max_metres: (!self.max_metres.is_nan())
                .then(|| self.max_metres.clamp(0.0, f32::MAX))?,
            rolloff: limits::clamped(self.rolloff, FACTOR)?,
            room_rolloff: limits::clamped(self.room_rolloff, FACTOR)?,
            max_gain: limits::clamped(self.max_gain, GAIN)?,
            air_absorption: limits::clamped(self.air_absorption, 0.0..=10.0)?,
        })
    }

    /// The law's gain at `metres`, with `rolloff` in place of the attenuation's own. Where a law is
    /// undefined, the gain is 1, as in OpenAL.
    #[inline]
    pub(crate) fn gain(&self, metres: f32, rolloff: f32) -> f32 {
        use DistanceModel::*;
        let (min, max) = (self.min_metres, self.max_metres);
        let metres = match self.model {
            InverseClamped | LinearClamped | ExponentClamped => metres.min(max).max(min),
            _ => metres,
        };
        let beyond = rolloff * (metres - min);
        let gain = match self.model {
            Inverse | InverseClamped if min > 0.0 && min + beyond > 0.0 => min / (min + beyond),
            Linear | LinearClamped if max != min => (1.0 - beyond / (max - min)).max(0.0),
            Exponent | ExponentClamped if min > 0.0 && metres > 0.0 => {
                (metres / min).powf(-rolloff)
            }
            _ => 1.0,
        };
        gain.min(self.max_gain)
    }

    /// The metres of air that count against a sound at `metres`.
    #[inline]
    pub(crate) fn travel(&self, metres: f32) -> f32 {
        (metres - self.min_metres).max(0.0) * self.rolloff
    }
}
