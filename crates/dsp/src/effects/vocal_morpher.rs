//! Two formant filters, and an LFO that cross-fades between them.

use fearless_simd::{dispatch, f32x4, prelude::*};

use super::oscillator::{Oscillator, Waveform};
use super::parameter::parameters;
use super::svf::Section;
use super::{Block, Effect, MAX_CHANNELS, Parameter, flushed};
use crate::bits;

/// Each formant's Q, which is also its gain at its peak.
const Q: f32 = 5.0;

/// What a [`VocalMorpher`] makes a sound say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vowel {
    /// As in "father".
    #[default]
    A,
    /// As in "bed".
    E,
    /// As in "see".
    I,
    /// As in "more".
    O,
    /// As in "too".
    U,
}

impl Vowel {
    /// A soprano's first four formants: their frequencies in hertz, and their gains.
    fn formants(self) -> [[f32; 4]; 2] {
        match self {
            Self::A => [[800.0, 1_150.0, 2_900.0, 3_900.0], [1.0, 0.501, 0.025, 0.1]],
            Self::E => [[350.0, 2_000.0, 2_800.0, 3_600.0], [1.0, 0.1, 0.178, 0.01]],
            Self::I => [[270.0, 2_140.0, 2_950.0, 3_900.0], [1.0, 0.251, 0.05, 0.05]],
            Self::O => [[450.0, 800.0, 2_830.0, 3_800.0], [1.0, 0.282, 0.079, 0.079]],
            Self::U => [[325.0, 700.0, 2_700.0, 3_800.0], [1.0, 0.158, 0.018, 0.01]],
        }
    }
}

/// Gives a sound the formants of one vowel and then of another, in turn.
#[doc(alias = "formant filter")]
pub struct VocalMorpher {
    initial: Initial,
    vowels: [Option<Vowel>; 2],
    waveform: Waveform,
    lfo: Oscillator,
    /// For each channel and vowel, the two integrators of each formant.
    states: [[[[f32; 4]; 2]; 2]; MAX_CHANNELS],
}

parameters! { VocalMorpher:
    /// How far the first vowel's formants are raised, in semitones.
    FIRST_TUNING first_tuning: linear(-24.0..=24.0, 0.0);
    /// The same for the second's.
    SECOND_TUNING second_tuning: linear(-24.0..=24.0, 0.0);
    /// Cycles a second, from one vowel to the other and back. It starts half way.
    RATE rate: linear(0.0..=20.0, 1.4);
}

impl VocalMorpher {
    /// `None` is silence.
    pub fn new(vowels: [Option<Vowel>; 2]) -> Self {
        let (initial, waveform, lfo, states) = Default::default();
        Self { initial, vowels, waveform, lfo, states }
    }

    /// Sets the shape of the LFO, which is a sine by default.
    #[must_use]
    pub fn waveform(self, waveform: Waveform) -> Self {
        Self { waveform, ..self }
    }

    /// For each coefficient of a band-pass, its value in each formant of a vowel.
    fn design(vowel: Option<Vowel>, semitones: f32, rate: u32) -> [[f32; 4]; 4] {
        let [hertz, gains] = vowel.map_or([[1_000.0; 4], [0.0; 4]], Vowel::formants);
        let formants = [0, 1, 2, 3].map(|it| {
            let low_pass = Section::low_pass(hertz[it] * (semitones / 12.0).exp2(), Q);
            Section { mix: [0.0, gains[it], 0.0], ..low_pass }.coefficients(rate)
        });
        [0, 1, 2, 4].map(|coefficient| formants.map(|it| it[coefficient]))
    }
}

impl Effect for VocalMorpher {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, _: u32, _: usize) {
        (self.lfo, self.states) = Default::default();
    }

    fn process(&mut self, block: &mut Block) {
        let designs = [(0, FIRST_TUNING), (1, SECOND_TUNING)].map(|(vowel, tuning)| {
            Self::design(self.vowels[vowel], block.parameter(tuning), block.rate)
        });
        dispatch!(block.level, simd => {
            let lfo = self.lfo.run(simd, block, RATE, self.waveform);
            let designs = designs.map(|it| it.map(|it| f32x4::load_array(simd, it)));
            for channel in bits(block.active) {
                // A formant in each lane.
                let mut states = self.states[channel].map(|it| it.map(|it| f32x4::load_array(simd, it.map(flushed))));
                for (sample, lfo) in block.planes[channel][..block.frames].iter_mut().zip(&lfo) {
                    let (input, mut outputs) = (f32x4::splat(simd, *sample), [f32x4::splat(simd, 0.0); 2]);
                    for vowel in 0..2 {
                        let ([keep, cross, pull, share], [band, low]) = (designs[vowel], states[vowel]);
                        let error = input - low;
                        states[vowel] = [error.mul_add(cross, band * keep), error.mul_add(pull, band.mul_add(cross, low))];
                        outputs[vowel] = (band + states[vowel][0]) * share;
                    }
                    *sample = (outputs[1] - outputs[0]).mul_add(0.5 + 0.5 * lfo, outputs[0]).reduce_sum();
                }
                self.states[channel] = states.map(|it| it.map(|it| it.to_array()));
            }
        });
    }
}
