//! The state-variable filter (SVF), by the topology-preserving transform, that filters and
//! equalisers are made of. It stays stable however fast its coefficients move.

use std::f32::consts::PI;

use fearless_simd::{dispatch, f32x4, prelude::*};

use super::block::map;
use super::{Block, MAX_CHANNELS, flushed};
use crate::math::sine;
use crate::{BLOCK, Gain, Plane};

/// A second-order section, as its analogue prototype.
#[derive(Clone, Copy)]
pub struct Section {
    /// In hertz.
    pub frequency: f32,
    /// Multiplies that, after prewarping. A shelf's poles lie to one side of its middle.
    pub detune: f32,
    /// One over Q.
    pub damping: f32,
    /// The output's shares of the input, of the band-pass and of the low-pass.
    pub mix: [f32; 3],
}

impl Section {
    pub fn low_pass(frequency: f32, q: f32) -> Self {
        Self { frequency, detune: 1.0, damping: q.recip(), mix: [0.0, 0.0, 1.0] }
    }

    /// The prototype's gain at some frequency.
    pub fn gain_at(&self, hertz: f32) -> f32 {
        let (w, [input, band, low]) = (hertz / (self.frequency * self.detune), self.mix);
        let (real, imaginary) = (1.0 - w * w, self.damping * w);
        (input * real + low).hypot(input * imaginary + band * w) / real.hypot(imaginary)
    }

    #[inline]
    pub fn coefficients(&self, rate: u32) -> [f32; 6] {
        let g = (PI * (self.frequency / rate as f32).min(0.49)).tan() * self.detune;
        let twice = 2.0 / (1.0 + g * (g + self.damping));
        let [input, band, low] = self.mix;
        [twice - 1.0, twice * g, twice * g * g, input, band / 2.0, low / 2.0]
    }
}

/// The two integrators of each channel, in each of `N` sections in series.
pub struct Svf<const N: usize = 1>([[[[f32; 4]; 2]; N]; MAX_CHANNELS / 4]);

impl<const N: usize> Default for Svf<N> {
    fn default() -> Self {
        Self([[[[0.0; _]; _]; _]; _])
    }
}

impl<const N: usize> Svf<N> {
    /// Filters a block through the sections that `design` makes of its parameters. Each frame waits on
    /// the last, so further sections cost little.
    pub fn process(&mut self, block: &mut Block, design: impl Fn(&[f32]) -> [Section; N]) {
        let (rate, is_steady) = (block.rate, block.is_steady());
        let to = design(block.parameters[1]).map(|it| it.coefficients(rate));
        let from = if is_steady {
            to
        } else {
            design(block.parameters[0]).map(|it| it.coefficients(rate))
        };
        let ramps: [_; N] = std::array::from_fn(|it| block.ramps_between(from[it], to[it]));
        dispatch!(block.level, simd => block.in_lanes(simd, #[inline(always)] |group, signal| {
            let mut states = [[f32x4::splat(simd, 0.0); 2]; N];
            for (state, kept) in states.as_flattened_mut().iter_mut().zip(self.0[group].as_flattened()) {
                *state = f32x4::load_array(simd, kept.map(flushed));
            }
            if is_steady {
                for sample in signal {
                    for section in 0..N {
                        *sample = tick(to[section], &mut states[section], *sample);
                    }
                }
            } else {
                for (frame, sample) in signal.iter_mut().enumerate() {
                    for section in 0..N {
                        *sample = tick(ramps[section].map(|it| it.at(frame)), &mut states[section], *sample);
                    }
                }
            }
            for (kept, state) in self.0[group].as_flattened_mut().iter_mut().zip(states.as_flattened()) {
                *kept = state.to_array();
            }
        }));
    }
}

impl Svf {
    /// Filters a block through a bell that has a frequency for each frame, in cycles a frame. `boost` is
    /// the share of the band-pass that is added to the input.
    #[inline(always)]
    pub fn sweep_bell<S: Simd>(
        &mut self,
        simd: S,
        block: &mut Block,
        mut frequencies: Plane,
        damping: Gain,
        boost: Gain,
    ) {
        let frames = block.frames.min(BLOCK);
        map(
            simd,
            &mut frequencies,
            frames,
            #[inline(always)]
            |it| {
                let turns = it.min(0.46) * 0.5;
                sine(turns) / sine(turns + 0.25)
            },
        );
        let (tangents, mut twices, mut boosts) = (frequencies, frequencies, [0.0; BLOCK]);
        damping.offset(&mut twices[..frames]);
        boost.offset(&mut boosts[..frames]);
        twices[..frames]
            .iter_mut()
            .zip(&tangents)
            .for_each(|(sum, g)| *sum = 2.0 / (1.0 + g * *sum));
        block.in_lanes(
            simd,
            #[inline(always)]
            |group, signal| {
                let mut state = self.0[group][0].map(|it| f32x4::load_array(simd, it.map(flushed)));
                for (sample, ((&g, &twice), &boost)) in
                    signal.iter_mut().zip(tangents.iter().zip(&twices).zip(&boosts))
                {
                    *sample = tick(
                        [twice - 1.0, twice * g, twice * g * g, 1.0, boost / 2.0, 0.0],
                        &mut state,
                        *sample,
                    );
                }
                self.0[group][0] = state.map(|it| it.to_array());
            },
        );
    }
}

#[inline(always)]
fn tick<S: Simd>(coefficients: [f32; 6], state: &mut [f32x4<S>; 2], input: f32x4<S>) -> f32x4<S> {
    let ([keep, cross, pull, dry, band_share, low_share], [band, low]) = (coefficients, *state);
    let error = input - low;
    *state = [error.mul_add(cross, band * keep), error.mul_add(pull, band.mul_add(cross, low))];
    (band + state[0]).mul_add(band_share, (low + state[1]).mul_add(low_share, input * dry))
}
