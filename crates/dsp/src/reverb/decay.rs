//! Turns decay times (RT60) into the absorption filter that a feedback loop applies on each pass.

use super::ReverbParams;
use super::tone::{ShelfShape, Tone, prewarp};

/// Metres a second.
const SPEED_OF_SOUND: f32 = 343.3;

/// The gain that a loss of so many decibels leaves.
pub fn gain_after(decibels: f32) -> f32 {
    (decibels * (-std::f32::consts::LN_10 / 20.0)).exp()
}

/// The RT60 at the low reference, the middle and the high reference, in seconds.
pub fn decay_times(params: &ReverbParams) -> [f32; 3] {
    let mut high = params.decay_time * params.decay_hf_ratio;
    if params.decay_hf_limit && params.air_absorption_gain_hf < 1.0 {
        let loss_per_metre = -20.0 * params.air_absorption_gain_hf.log10();
        high = high.min(60.0 / (loss_per_metre * SPEED_OF_SOUND));
    }
    let low = params.decay_time * params.decay_lf_ratio;
    [low, params.decay_time, high]
}

/// How fast each band dies away.
pub struct Decay {
    /// Decibels lost each second.
    middle: f32,
    low: Edge,
    high: Edge,
}

/// How one end of the spectrum differs from the middle.
struct Edge {
    /// The prewarped frequency of the shelf's centre.
    centre: f32,
    /// Further decibels lost each second at the centre. Twice as many are lost far beyond it.
    excess: f32,
}

impl Decay {
    /// Decibels on one pass at a shelf's centre. With more, the gain of a loop could pass 1 while
    /// it glides between two settings.
    const GREATEST_BOOST: f32 = 4.0;

    /// For loops that last about `seconds`.
    pub fn new(params: &ReverbParams, seconds: f32, rate: f32) -> Self {
        let [low, middle, high] = decay_times(params).map(|time| 60.0 / time);
        // A deep shelf spreads. This one adds a twentieth to the loss at a fifth of its frequency.
        let greatest_cut = 10.0 * (1.0 + 7.0 * middle * seconds).log10() / seconds;
        let edge = |loss: f32, reference: f32, inward: f32| {
            if loss >= middle {
                let excess = (loss - middle).min(greatest_cut);
                let centre = prewarp(reference, rate);
                Edge { centre, excess }
            } else {
                // Twice the excess could leave no loss at all, so a longer decay levels out at
                // the reference, on a shelf centred further in.
                let excess = (0.53 * (loss - middle)).max(-Self::GREATEST_BOOST / seconds);
                let centre = prewarp(inward, rate);
                Edge { centre, excess }
            }
        };
        let (bass, treble) = (params.lf_reference, params.hf_reference);
        // Two boosts must not overlap.
        let between = (bass * treble).sqrt();
        Self {
            middle,
            low: edge(low, bass, (bass * 2.0).min(between)),
            high: edge(high, treble, (treble / 2.0).max(between)),
        }
    }

    /// The filter for a loop that lasts `seconds`.
    pub fn tone(&self, seconds: f32) -> Tone {
        let gain = |loss: f32| gain_after(loss * seconds);
        Tone([
            ShelfShape::low(self.low.centre, gain(self.low.excess)),
            ShelfShape::high(self.high.centre, gain(self.high.excess)).amplified(gain(self.middle)),
        ])
    }
}
