//! Each of EFX's effects, as a chain of the engine's.
//!
//! EFX leaves most of their sound open, so the levels and tones are those measured of OpenAL Soft.

use std::f32::consts::{FRAC_PI_2, LN_2};

use roomtone::effects::{
    self, AutoWah, Chorus, Compressor, Distortion, EaxReverb, Echo, FourBandEqualiser,
    FrequencyShifter, Pass, PitchShifter, ResonantFilter, RingModulator, Sideband, SpeakerFeed,
    VocalMorpher, Vowel, Waveform,
};
use roomtone::{Decibels, Layout, Speaker};

use super::Effect;
use super::comb::Comb;
use crate::tokens::*;

pub struct Design {
    /// Two designs that agree in this differ only in their stages' parameters.
    pub structure: (i32, [i32; 3]),
    pub stages: Vec<Box<dyn effects::Effect>>,
    /// A linear gain after them.
    pub gain: f32,
}

impl Design {
    fn then(mut self, stage: impl effects::Effect) -> Self {
        self.stages.push(Box::new(stage));
        self
    }

    fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }
}

impl Effect {
    /// How much of a source's direction is kept on the way through. See [`roomtone::AuxSend::focus`].
    pub fn focus(&self) -> f32 {
        match self.kind {
            AL_EFFECT_CHORUS | AL_EFFECT_FLANGER | AL_EFFECT_DISTORTION => 0.5,
            AL_EFFECT_FREQUENCY_SHIFTER => 0.9,
            AL_EFFECT_AUTOWAH
            | AL_EFFECT_COMPRESSOR
            | AL_EFFECT_EQUALIZER
            | AL_EFFECT_PITCH_SHIFTER
            | AL_EFFECT_RING_MODULATOR
            | AL_EFFECT_VOCAL_MORPHER => 1.0,
            _ => 0.0,
        }
    }

    /// For an output's rate and layout.
    pub fn design(&self, (rate, layout): (u32, Layout)) -> Design {
        let feed =
            |speaker| self.chain([]).then(SpeakerFeed(speaker)).gain(self.value(AL_DEDICATED_GAIN));
        match self.kind {
            AL_EFFECT_CHORUS | AL_EFFECT_FLANGER => self.chorus(rate as f32, layout),
            AL_EFFECT_DISTORTION => self.distortion(layout),
            AL_EFFECT_ECHO => self.echo(),
            AL_EFFECT_FREQUENCY_SHIFTER => self.frequency_shifter(),
            AL_EFFECT_VOCAL_MORPHER => self.vocal_morpher(),
            AL_EFFECT_PITCH_SHIFTER => self.pitch_shifter(),
            AL_EFFECT_RING_MODULATOR => self.ring_modulator(rate as f32),
            AL_EFFECT_AUTOWAH => self.auto_wah(),
            AL_EFFECT_COMPRESSOR => self.compressor(),
            AL_EFFECT_EQUALIZER => self.equaliser(),
            AL_EFFECT_DEDICATED_DIALOGUE => feed(Speaker::FrontCentre),
            AL_EFFECT_DEDICATED_LOW_FREQUENCY_EFFECT => feed(Speaker::LowFrequency),
            _ => Self { kind: AL_EFFECT_EAXREVERB, ..*self }
                .chain([])
                .then(EaxReverb::new(self.reverb)),
        }
    }

    /// One with no stages yet. `choices` are the keys of the properties that no parameter stands for.
    fn chain<const N: usize>(&self, choices: [i32; N]) -> Design {
        let choices = std::array::from_fn(|at| choices.get(at).map_or(0, |&key| self.choice(key)));
        Design { structure: (self.kind, choices), stages: Vec::new(), gain: 1.0 }
    }

    /// The flanger has the same keys.
    fn chorus(&self, rate: f32, layout: Layout) -> Design {
        let delay = self.value(AL_CHORUS_DELAY);
        let chorus = Chorus::default()
            .waveform(
                [Waveform::Sine, Waveform::Triangle][self.choice(AL_CHORUS_WAVEFORM) as usize],
            )
            .delay(delay)
            .depth(self.value(AL_CHORUS_DEPTH))
            .rate(self.value(AL_CHORUS_RATE))
            .phase(self.value(AL_CHORUS_PHASE))
            .mix(1.0);
        let comb = Comb::new((delay * rate / 256.0).round(), self.value(AL_CHORUS_FEEDBACK));
        self.chain([AL_CHORUS_WAVEFORM]).then(comb).then(chorus).gain(spread_gain(layout))
    }

    fn distortion(&self, layout: Layout) -> Design {
        // The clipper acts on the loudest channel, which has less of the sound where there are more.
        let ceiling = match layout {
            Layout::Mono | Layout::Ambisonic => 3.9,
            Layout::Stereo => 1.25,
            _ => 2.1,
        };
        let edge = (FRAC_PI_2 * self.value(AL_DISTORTION_EDGE)).sin().min(0.99);
        let slope = ((1.0 + edge) / (1.0 - edge)).powf(2.7);
        let [drive, level] = [slope / ceiling, ceiling].map(|it| Decibels::from_gain(it).0);
        let centre = self.value(AL_DISTORTION_EQCENTER);
        let octaves = self.value(AL_DISTORTION_EQBANDWIDTH) / (0.67 * centre);
        self.chain([])
            .then(
                ResonantFilter::new(Pass::Low, self.value(AL_DISTORTION_LOWPASS_CUTOFF))
                    .resonance(q_of(0.666_667)),
            )
            .then(Distortion::default().drive(drive).level(level))
            .then(ResonantFilter::new(Pass::Band, centre).resonance(q_of(octaves)))
            .gain(self.value(AL_DISTORTION_GAIN) * spread_gain(layout).sqrt())
    }

    fn echo(&self) -> Design {
        self.chain([]).then(
            Echo::default()
                .delay(self.value(AL_ECHO_DELAY))
                .gap(self.value(AL_ECHO_LRDELAY))
                .damping(self.value(AL_ECHO_DAMPING))
                .feedback(self.value(AL_ECHO_FEEDBACK))
                .spread(self.value(AL_ECHO_SPREAD)),
        )
    }

    fn frequency_shifter(&self) -> Design {
        let sides = [AL_FREQUENCY_SHIFTER_LEFT_DIRECTION, AL_FREQUENCY_SHIFTER_RIGHT_DIRECTION];
        let sideband = |key| {
            [Sideband::Lower, Sideband::Upper, Sideband::Unshifted][self.choice(key) as usize]
        };
        let shifter = FrequencyShifter::default().shift(self.value(AL_FREQUENCY_SHIFTER_FREQUENCY));
        self.chain(sides).then(shifter.sidebands(sides.map(sideband))).gain(0.68)
    }

    /// Only the first five phonemes sound.
    fn vocal_morpher(&self) -> Design {
        let [first, second, waveform] =
            [AL_VOCAL_MORPHER_PHONEMEA, AL_VOCAL_MORPHER_PHONEMEB, AL_VOCAL_MORPHER_WAVEFORM];
        let vowel = |key| {
            [Vowel::A, Vowel::E, Vowel::I, Vowel::O, Vowel::U]
                .get(self.choice(key) as usize)
                .copied()
        };
        self.chain([first, second, waveform]).then(
            VocalMorpher::new([first, second].map(vowel))
                .waveform(
                    [Waveform::Sine, Waveform::Triangle, Waveform::Sawtooth]
                        [self.choice(waveform) as usize],
                )
                .first_tuning(self.value(AL_VOCAL_MORPHER_PHONEMEA_COARSE_TUNING))
                .second_tuning(self.value(AL_VOCAL_MORPHER_PHONEMEB_COARSE_TUNING))
                .rate(self.value(AL_VOCAL_MORPHER_RATE)),
        )
    }

    /// A phase vocoder loses a little as it shifts up, and gains a little as it shifts down.
    fn pitch_shifter(&self) -> Design {
        let semitones = self.value(AL_PITCH_SHIFTER_COARSE_TUNE)
            + self.value(AL_PITCH_SHIFTER_FINE_TUNE) / 100.0;
        let trim = Decibels((-0.2 * semitones).clamp(-2.0, 1.0));
        self.chain([]).then(PitchShifter::default().semitones(semitones)).gain(trim.gain())
    }

    fn ring_modulator(&self, rate: f32) -> Design {
        let (frequency, waveform) =
            (self.value(AL_RING_MODULATOR_FREQUENCY), AL_RING_MODULATOR_WAVEFORM);
        let cutoff = self.value(AL_RING_MODULATOR_HIGHPASS_CUTOFF).max(rate / 512.0);
        self.chain([waveform])
            .then(ResonantFilter::new(Pass::High, cutoff).resonance(q_of(0.75)))
            .then(
                RingModulator::default()
                    .waveform(
                        [Waveform::Sine, Waveform::Sawtooth, Waveform::Square]
                            [self.choice(waveform) as usize],
                    )
                    .frequency(frequency)
                    .mix(f32::from(frequency > 0.0)),
            )
    }

    fn auto_wah(&self) -> Design {
        const HIGHEST_PEAK_GAIN: f32 = 31_621.0;
        self.chain([]).then(
            AutoWah::default()
                .attack(self.value(AL_AUTOWAH_ATTACK_TIME))
                .release(self.value(AL_AUTOWAH_RELEASE_TIME))
                .gain(Decibels::from_gain(self.value(AL_AUTOWAH_RESONANCE).log10() * 10.0 / 3.0).0)
                .sensitivity(1.0 - (self.value(AL_AUTOWAH_PEAK_GAIN) / HIGHEST_PEAK_GAIN).log10()),
        )
    }

    /// EFX's is an automatic gain control, which turns quiet sound up and loud sound down.
    fn compressor(&self) -> Design {
        let chain = self.chain([AL_COMPRESSOR_ONOFF]);
        match self.choice(AL_COMPRESSOR_ONOFF) {
            0 => chain,
            _ => chain.then(Compressor::default().threshold(-18.0).ratio(2.0).makeup(6.0)),
        }
    }

    fn equaliser(&self) -> Design {
        const SLOPE: f32 = 0.75;
        let decibels = |key| Decibels::from_gain(self.value(key)).0;
        let shelf_q = |key| {
            let root = self.value(key).sqrt();
            ((root + root.recip()) * (SLOPE.recip() - 1.0) + 2.0).sqrt().recip()
        };
        self.chain([]).then(
            FourBandEqualiser::default()
                .low_frequency(self.value(AL_EQUALIZER_LOW_CUTOFF))
                .low_gain(decibels(AL_EQUALIZER_LOW_GAIN))
                .low_q(shelf_q(AL_EQUALIZER_LOW_GAIN))
                .low_mid_frequency(self.value(AL_EQUALIZER_MID1_CENTER))
                .low_mid_gain(decibels(AL_EQUALIZER_MID1_GAIN))
                .low_mid_q(q_of(self.value(AL_EQUALIZER_MID1_WIDTH)))
                .high_mid_frequency(self.value(AL_EQUALIZER_MID2_CENTER))
                .high_mid_gain(decibels(AL_EQUALIZER_MID2_GAIN))
                .high_mid_q(q_of(self.value(AL_EQUALIZER_MID2_WIDTH)))
                .high_frequency(self.value(AL_EQUALIZER_HIGH_CUTOFF))
                .high_gain(decibels(AL_EQUALIZER_HIGH_GAIN))
                .high_q(shelf_q(AL_EQUALIZER_HIGH_GAIN)),
        )
    }
}

/// What makes up for the half of a source's direction that a chorus loses.
fn spread_gain(layout: Layout) -> f32 {
    match layout {
        Layout::Mono | Layout::Ambisonic => 1.0,
        Layout::Stereo => 1.12,
        _ => 1.38,
    }
}

/// The Q of a bandwidth in octaves.
fn q_of(octaves: f32) -> f32 {
    0.5 / (0.5 * LN_2 * octaves).sinh()
}
