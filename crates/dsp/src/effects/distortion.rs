//! A soft clipper, x / √(1 + x²), with first-order antiderivative anti-aliasing (ADAA).
//!
//! The mean of that curve between two samples is (x₀ + x₁) / (√(1 + x₀²) + √(1 + x₁²)). All the
//! channels take the loudest's denominator, as clipping each apart would move a sound.

use fearless_simd::{dispatch, prelude::*};

use super::block::map;
use super::parameter::parameters;
use super::{Block, Effect, MAX_CHANNELS, Parameter};
use crate::BLOCK;

/// Overdrive: a soft clipper that adds odd harmonics, and never passes full scale times `level`.
#[derive(Default)]
pub struct Distortion {
    initial: Initial,
    /// Each channel's last sample.
    last: [f32; MAX_CHANNELS],
    /// The square root for that frame.
    last_root: f32,
}

parameters! { Distortion:
    /// The gain into the clipper, in decibels.
    DRIVE drive: linear(-20.0..=80.0, 18.0);
    /// The gain after it, in decibels.
    LEVEL level: linear(-60.0..=12.0, -9.0);
    /// The share of the output that is distorted.
    MIX mix: linear(0.0..=1.0, 1.0);
}

impl Effect for Distortion {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        (self.last, self.last_root) = ([0.0; _], 1.0);
    }

    fn process(&mut self, block: &mut Block) {
        let frames = block.frames.clamp(1, BLOCK);
        let [drive, wet, dry] = block.ramps_of(|values| {
            let [drive, level] = [DRIVE, LEVEL].map(|it| 10_f32.powf(values[it] / 20.0));
            [drive, drive * level * values[MIX], 1.0 - values[MIX]]
        });
        dispatch!(block.level, simd => {
            let mut roots = block.magnitudes(block.metered | block.sends);
            drive.apply(&mut roots[..frames]);
            map(simd, &mut roots, frames, #[inline(always)] |x| x.mul_add(x, 1.0).sqrt());
            let mut gains = neighbours_summed(&roots[..frames], &mut self.last_root);
            map(simd, &mut gains, frames, #[inline(always)] |sum| sum.max(2.0).recip());
            wet.apply(&mut gains[..frames]);
            for (channel, samples) in block.channels() {
                let sums = neighbours_summed(samples, &mut self.last[channel]);
                dry.apply(samples);
                for ((sample, sum), gain) in samples.iter_mut().zip(&sums).zip(&gains) {
                    *sample += sum * gain;
                }
            }
        });
    }
}

/// Each of `samples` plus the one before it. The first takes `last`, which is then replaced.
#[inline(always)]
fn neighbours_summed(samples: &[f32], last: &mut f32) -> [f32; BLOCK] {
    let mut sums = [0.0; BLOCK];
    sums[0] = samples[0] + std::mem::replace(last, samples[samples.len() - 1]);
    for ((sum, before), sample) in sums[1..].iter_mut().zip(samples).zip(&samples[1..]) {
        *sum = before + sample;
    }
    sums
}
