//! Sounds to play.

use std::f64::consts::TAU;
use std::io::Cursor;

use roomtone::{Load, SoundData};

use super::RATE;

pub fn sine_at(rate: u32, hertz: f32, amplitude: f32, frames: usize) -> Vec<f32> {
    let step = TAU * f64::from(hertz) / f64::from(rate);
    (0..frames).map(|frame| amplitude * (step * frame as f64).sin() as f32).collect()
}

/// A tenth of a second, so a multiple of 10 Hz loops with no seam.
pub fn tone(hertz: f32, amplitude: f32) -> Vec<f32> {
    sine_at(RATE, hertz, amplitude, RATE as usize / 10)
}

/// White, within half of full scale, and the same each time.
pub fn noise(frames: usize) -> Vec<f32> {
    let mut state = 0x2545_f491_u32;
    let next = |_| {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        state as f32 / u32::MAX as f32 - 0.5
    };
    (0..frames).map(next).collect()
}

/// Mono, at [`RATE`].
pub fn clip(samples: &[f32]) -> SoundData {
    SoundData::from_samples(RATE, 1, samples).unwrap()
}

/// A mono float WAV file, at [`RATE`].
pub fn wav(samples: &[f32]) -> Vec<u8> {
    wav_at(RATE, 1, samples)
}

pub fn wav_at(rate: u32, channels: usize, samples: &[f32]) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: channels as u16,
        sample_rate: rate,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format).unwrap();
    for &sample in samples {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// As [`clip`], but decoded as it plays.
pub fn streamed(samples: &[f32]) -> SoundData {
    SoundData::load(Load::bytes("stream.wav", wav(samples)).streamed(true)).unwrap()
}

/// One sample at full scale, with room round it for the resampler to ring.
pub fn impulse() -> Vec<f32> {
    let mut samples = vec![0.0; 200];
    samples[100] = 1.0;
    samples
}

/// A level that rises by 1 in a second, so that a sample shows how far a voice has got.
pub fn ramp(frames: usize) -> Vec<f32> {
    (0..frames).map(|frame| frame as f32 / RATE as f32).collect()
}

/// What follows a sound that breaks off at `last`: a smoothstep to silence, over 5 ms.
pub fn tail(last: f32) -> Vec<f32> {
    let shares = (0..240_u8).rev().map(|left| f32::from(left) / 240.0);
    shares.map(|left| last * left * left * (3.0 - 2.0 * left)).collect()
}
