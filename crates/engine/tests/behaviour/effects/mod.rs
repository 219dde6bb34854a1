//! Effects on buses: what each does, and how all are hosted.

mod hosting;
mod responses;

use roomtone::effects::*;
use roomtone::{Bus, Engine, Generator, Layout, Play, ReverbParams, Speaker, Voice};

use crate::kit::*;

/// Plays floats exactly, where a clip would hold 16 bits, and then ends.
struct Samples(std::vec::IntoIter<f32>);

impl Generator for Samples {
    fn generate(&mut self, out: &mut [f32]) -> usize {
        out.iter_mut().zip(&mut self.0).map(|(out, sample)| *out = sample).count()
    }
}

fn play_exactly(audio: &mut Engine, samples: &[f32], play: Play) -> Voice {
    audio.play_generator(RATE, 1, Samples(Vec::from(samples).into_iter()), play).unwrap()
}

/// So many frames of what an effect makes of `samples`, in mono.
fn through(effect: impl Effect, samples: &[f32], frames: usize) -> Vec<f32> {
    let mut audio = mono();
    audio.add_effect(Bus::Effects, effect).unwrap();
    play_exactly(&mut audio, samples, Play::flat());
    audio.record(frames)
}

/// The second half of what it makes of a second of a sine.
fn of_sine(effect: impl Effect, hertz: f32, amplitude: f32) -> Vec<f32> {
    through(effect, &sine_at(RATE, hertz, amplitude, SECOND), SECOND).split_off(SECOND / 2)
}

/// Noise that decays by 60 dB.
fn hall(frames: usize) -> Vec<f32> {
    let decayed = |(frame, sample)| sample * 0.001_f32.powf(frame as f32 / frames as f32);
    noise(frames).into_iter().enumerate().map(decayed).collect()
}

/// One of each, set so that it does something.
pub fn every_effect() -> Vec<Box<dyn Effect>> {
    let mut effects = in_place_effects();
    effects.push(Box::new(Echo::default().delay(0.004).gap(0.003)));
    effects.push(Box::new(EaxReverb::new(ReverbParams { decay_time: 0.2, ..Default::default() })));
    effects.push(Box::new(SpeakerFeed(Speaker::FrontCentre)));
    effects
}

/// Those that treat every channel alike.
fn in_place_effects() -> Vec<Box<dyn Effect>> {
    vec![
        Box::new(ResonantFilter::new(Pass::Low, 900.0).resonance(3.0)),
        Box::new(Equaliser::new(BandShape::Bell, 400.0, 9.0)),
        Box::new(FourBandEqualiser::default().low_gain(-6.0).high_mid_gain(6.0)),
        Box::new(AutoWah::default().gain(6.0)),
        Box::new(VocalMorpher::new([Some(Vowel::A), Some(Vowel::U)])),
        Box::new(Compressor::default().threshold(-30.0)),
        Box::new(Distortion::default()),
        Box::new(Delay::default().time(0.003).damping(0.4)),
        Box::new(Chorus::default()),
        Box::new(Chorus::flanger()),
        Box::new(RingModulator::default().frequency(30.0)),
        Box::new(FrequencyShifter::default().shift(70.0)),
        Box::new(PitchShifter::default().semitones(5.0)),
        Box::new(Convolution::new(ImpulseResponse::new(RATE, 1, &hall(9_000)).unwrap())),
    ]
}

const LAYOUTS: [Layout; 7] = {
    use Layout::*;
    [Mono, Stereo, Binaural, Quad, Surround51, Surround71, Ambisonic]
};
