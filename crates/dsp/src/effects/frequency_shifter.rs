//! Single-sideband modulation, with a Hilbert transformer made of two allpass chains.

use fearless_simd::{dispatch, f32x4, prelude::*};

use super::oscillator::{Oscillator, Waveform};
use super::parameter::parameters;
use super::{Block, Effect, MAX_CHANNELS, Parameter, flushed};

/// The squares of Olli Niemitalo's coefficients. With the second chain a frame late, the first leads
/// it by 90° within 0.7°, from 0.0005 to 0.4995 of the sample rate.
const CHAINS: [[f32; 4]; 2] = [
    [0.161_758_5, 0.733_028_9, 0.945_349_7, 0.990_599_2],
    [0.479_400_9, 0.876_218_5, 0.976_597_6, 0.997_499_3],
];

/// The input of each section of each chain and the chain's output, for four channels.
type Nodes<T> = [[T; 5]; 2];

/// Which way a [`FrequencyShifter`] moves the sound on one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sideband {
    /// Up by its `shift`.
    #[default]
    Upper,
    /// Down by it.
    Lower,
    /// Not at all.
    Unshifted,
}

/// Adds the same number of hertz to every frequency, which makes a voice inharmonic. The other
/// sideband is 44 dB down.
#[derive(Default)]
pub struct FrequencyShifter {
    initial: Initial,
    sidebands: [Sideband; 2],
    carrier: Oscillator,
    /// For each group of channels, the nodes one frame ago and two.
    past: [[Nodes<[f32; 4]>; 2]; MAX_CHANNELS / 4],
}

parameters! { FrequencyShifter:
    /// In hertz.
    SHIFT shift: linear(-24_000.0..=24_000.0, 0.0);
}

impl FrequencyShifter {
    /// Sets the sideband on the left and that on the right. What is between them has both.
    #[must_use]
    pub fn sidebands(self, sidebands: [Sideband; 2]) -> Self {
        Self { sidebands, ..self }
    }
}

impl Effect for FrequencyShifter {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        self.past = Default::default();
    }

    fn process(&mut self, block: &mut Block) {
        dispatch!(block.level, simd => {
            let (phases, right_shares) = (self.carrier.phases(simd, block, SHIFT), block.right_shares(0.0));
            let cosines = Waveform::Sine.shape(simd, block, 0.0, phases.map(|it| it + 0.25));
            let sines = Waveform::Sine.shape(simd, block, 0.0, phases);
            block.in_lanes(simd, #[inline(always)] |group, signal| {
                let share_of = |sideband| {
                    let [left, right] = self.sidebands.map(|it| f32::from(it == sideband));
                    f32x4::load_array(simd, right_shares[group]).mul_add(right - left, left)
                };
                let (upper, lower, unshifted) = (share_of(Sideband::Upper), share_of(Sideband::Lower), share_of(Sideband::Unshifted));
                let load = |nodes: Nodes<[f32; 4]>| nodes.map(|it| it.map(|it| f32x4::load_array(simd, it.map(flushed))));
                let mut past = self.past[group].map(load);
                for ((sample, &cosine), &sine) in signal.iter_mut().zip(&cosines).zip(&sines) {
                    let mut nodes = [[*sample; 5]; 2];
                    for chain in 0..2 {
                        let (nodes, old) = (&mut nodes[chain], &past[1][chain]);
                        for section in 0..4 {
                            let sum = nodes[section] + old[section + 1];
                            nodes[section + 1] = sum.mul_sub(CHAINS[chain][section], old[section]);
                        }
                    }
                    let in_phase = (upper + lower).mul_add(cosine, unshifted);
                    *sample = nodes[0][4].mul_sub(in_phase, past[0][1][4] * ((upper - lower) * sine));
                    past = [nodes, past[0]];
                }
                self.past[group] = past.map(|nodes| nodes.map(|it| it.map(|it| it.to_array())));
            });
        });
    }
}
