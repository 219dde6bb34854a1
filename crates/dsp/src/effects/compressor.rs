//! A feed-forward compressor, with a soft knee and a decoupled peak detector.

use fearless_simd::{dispatch, prelude::*};

use super::block::map;
use super::parameter::parameters;
use super::{Block, Effect, Parameter, flushed};
use crate::math::{DECIBELS_PER_OCTAVE, exp2, log2};

/// Turns a bus down while it is loud, or while its side-chain is. All its channels are linked.
#[derive(Default)]
pub struct Compressor {
    initial: Initial,
    /// The gain reduction in decibels, after the release stage and after the attack stage.
    reduction: [f32; 2],
    /// The frame that follows the last block.
    next: u64,
}

parameters! { Compressor:
    /// The peak level at which it begins to act, in decibels from full scale.
    THRESHOLD threshold: linear(-80.0..=24.0, -18.0);
    /// So many decibels over the threshold come out as one.
    RATIO ratio: logarithmic(1.0..=100.0, 4.0);
    /// The width of the bend round the threshold, in decibels.
    KNEE knee: linear(0.0..=24.0, 6.0);
    /// The time constant with which it turns down, in seconds.
    ATTACK attack: logarithmic(0.000_1..=1.0, 0.005);
    /// That with which it turns up again.
    RELEASE release: logarithmic(0.001..=10.0, 0.15);
    /// A gain after it, in decibels.
    MAKEUP makeup: linear(-24.0..=48.0, 0.0);
}

impl Effect for Compressor {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        self.reduction = [0.0; 2];
    }

    fn process(&mut self, block: &mut Block) {
        let frames = block.frames;
        let kept =
            |seconds, frames: f32| (-frames / (block.parameter(seconds) * block.rate as f32)).exp();
        let (attack, release) = (kept(ATTACK, 1.0), kept(RELEASE, 1.0));
        // It goes on releasing while it is not called.
        let rested =
            block.now.saturating_sub(std::mem::replace(&mut self.next, block.now + frames as u64));
        let [mut held, mut smooth] =
            self.reduction.map(|it| flushed(it * kept(RELEASE, rested as f32)));
        let (knee, slope) = (block.parameter(KNEE).max(1e-3), 1.0 - block.parameter(RATIO).recip());
        let foot = block.parameter(THRESHOLD) - knee / 2.0;

        dispatch!(block.level, simd => {
            let mut gains = block.key.copied().unwrap_or_else(|| block.magnitudes(block.metered));
            map(simd, &mut gains, frames, #[inline(always)] |peak| {
                let over = (log2(peak.max(1e-9)) * DECIBELS_PER_OCTAVE - foot).max(0.0);
                let bent = over.min(knee);
                (bent * bent * (0.5 / knee) + (over - bent)) * slope
            });
            for gain in &mut gains[..frames] {
                let released = held * release + *gain * (1.0 - release);
                held = if *gain > released { *gain } else { released };
                smooth = smooth * attack + held * (1.0 - attack);
                *gain = -smooth;
            }
            block.ramp(MAKEUP).offset(&mut gains[..frames]);
            map(simd, &mut gains, frames, #[inline(always)] |it| exp2(it.max(-300.0) * DECIBELS_PER_OCTAVE.recip()));
            block.multiply(&gains);
        });
        self.reduction = [held, smooth];
    }
}
