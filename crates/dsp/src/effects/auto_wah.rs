//! An envelope filter.

use fearless_simd::{dispatch, prelude::*};

use super::block::map;
use super::parameter::parameters;
use super::svf::Svf;
use super::{Block, Effect, Parameter, flushed};

/// The peak's frequency in silence, and how far it rises for an envelope of 1, in hertz.
const LOWEST: f32 = 20.0;
const SWEEP: f32 = 2_480.0;
const Q: f32 = 5.0;

/// A resonant peak that rises with the sound's level: from 20 Hz, to 2.5 kHz at full scale.
#[derive(Default)]
#[doc(alias = "envelope filter")]
pub struct AutoWah {
    initial: Initial,
    envelope: f32,
    /// The frame that follows the last block.
    next: u64,
    svf: Svf,
}

parameters! { AutoWah:
    /// The time constant with which the envelope rises, in seconds.
    ATTACK attack: logarithmic(0.000_1..=1.0, 0.02);
    /// That with which it falls.
    RELEASE release: logarithmic(0.000_1..=1.0, 0.1);
    /// A linear gain on the envelope.
    SENSITIVITY sensitivity: linear(0.0..=100.0, 4.0);
    /// The height of the peak, in decibels.
    GAIN gain: linear(0.0..=30.0, 18.0);
}

impl Effect for AutoWah {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        (self.envelope, self.svf) = Default::default();
    }

    fn process(&mut self, block: &mut Block) {
        let (frames, rate) = (block.frames, block.rate as f32);
        let kept = |seconds, frames: f32| (-frames / (block.parameter(seconds) * rate)).exp();
        let (attack, release) = (kept(ATTACK, 1.0), kept(RELEASE, 1.0));
        // It goes on falling while it is not called.
        let rested =
            block.now.saturating_sub(std::mem::replace(&mut self.next, block.now + frames as u64));
        let mut envelope = flushed(self.envelope * kept(RELEASE, rested as f32));
        let [damping, boost] = block.ramps_of(|values| {
            let root = 10_f32.powf(values[GAIN] / 40.0);
            [1.0, root * root - 1.0].map(|it| it / (Q * root))
        });
        dispatch!(block.level, simd => {
            let mut frequencies = block.omni();
            for sample in &mut frequencies[..frames] {
                // Both are worked out, so that the choice is not on the recursion's critical path.
                let level = sample.abs();
                let [rising, falling] = [attack, release].map(|kept| envelope * kept + level * (1.0 - kept));
                envelope = if level > envelope { rising } else { falling };
                *sample = envelope;
            }
            block.ramp(SENSITIVITY).apply(&mut frequencies[..frames]);
            map(simd, &mut frequencies, frames, #[inline(always)] |it| it.mul_add(SWEEP / rate, LOWEST / rate));
            self.svf.sweep_bell(simd, block, frequencies, damping, boost);
        });
        self.envelope = envelope;
    }
}
