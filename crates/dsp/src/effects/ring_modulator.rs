//! A ring modulator.

use fearless_simd::dispatch;

use super::oscillator::{Oscillator, Waveform};
use super::parameter::parameters;
use super::{Block, Effect, Parameter};
use crate::BLOCK;

/// Multiplies a sound by a carrier, which turns each of its frequencies into a sum and a difference.
/// With a few hertz and a `mix` of up to a half, that is tremolo.
#[derive(Default)]
#[doc(alias = "tremolo")]
pub struct RingModulator {
    initial: Initial,
    waveform: Waveform,
    carrier: Oscillator,
}

parameters! { RingModulator:
    /// The carrier's, in hertz.
    FREQUENCY frequency: logarithmic(0.1..=8_000.0, 440.0);
    /// The share of the output that is modulated.
    MIX mix: linear(0.0..=1.0, 1.0);
}

impl RingModulator {
    /// Sets the shape of the carrier, which is a sine by default.
    #[must_use]
    pub fn waveform(self, waveform: Waveform) -> Self {
        Self { waveform, ..self }
    }
}

impl Effect for RingModulator {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn process(&mut self, block: &mut Block) {
        dispatch!(block.level, simd => {
            let (carrier, mut gains) = (self.carrier.run(simd, block, FREQUENCY, self.waveform), [1.0; BLOCK]);
            block.ramp(MIX).blend(&carrier, &mut gains[..block.frames]);
            block.multiply(&gains);
        });
    }
}
