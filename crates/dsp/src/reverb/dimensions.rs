//! The room's dimensions, as delays.

use super::ReverbParams;
use super::chunk::CHUNK;

/// Times in frames. Those measured from the direct sound allow for the reverb's own latency.
#[derive(Clone, Copy)]
pub struct Dimensions {
    /// The mean time between reflections, to which all the inner delays are scaled.
    pub size: f32,
    pub early_start: f32,
    pub late_start: f32,
    pub echo_period: f32,
}

impl Dimensions {
    /// Seconds. Sixteen lines of this length have a modal density of one mode a hertz, and longer
    /// ones would build up echo density too slowly.
    const LARGEST: f32 = 0.064;
    /// Seconds. Anything shorter is heard as a pitch.
    const SMALLEST: f32 = 0.007;
    /// Sizes come in steps, so that a slow blend between rooms seldom has to move the delays.
    const STEPS_PER_OCTAVE: f32 = 3.0;

    pub fn new(params: &ReverbParams, rate: f32) -> Self {
        // A short decay needs short lines, or it would fall in audible stairs.
        let dense = (0.032 * params.decay_time.sqrt()).min(Self::LARGEST);
        let seconds = (dense * (0.25 + 0.75 * params.density.cbrt())).max(Self::SMALLEST);
        let steps = ((seconds / Self::LARGEST).log2() * Self::STEPS_PER_OCTAVE).round();
        let size = Self::LARGEST * (steps / Self::STEPS_PER_OCTAVE).exp2() * rate;
        // The tail's input waits one more chunk, between its two filters.
        let latency = CHUNK as f32;
        let late_delay = params.reflections_delay + params.late_delay;
        Self {
            size: size.max(2.0 * CHUNK as f32),
            early_start: (params.reflections_delay * rate - latency).max(0.0),
            late_start: (late_delay * rate - 2.0 * latency).max(0.0),
            echo_period: params.echo_time * rate,
        }
    }

    /// The greatest value of each field.
    pub fn largest(rate: f32) -> Self {
        let largest = ReverbParams {
            density: f32::MAX,
            decay_time: f32::MAX,
            reflections_delay: f32::MAX,
            late_delay: f32::MAX,
            echo_time: f32::MAX,
            ..ReverbParams::default()
        };
        Self::new(&largest.clamped(), rate)
    }

    /// No sound stays longer than this in the delays without being heard or filtered.
    pub fn longest_path(&self) -> usize {
        (self.late_start + 3.0 * self.size) as usize
    }
}
