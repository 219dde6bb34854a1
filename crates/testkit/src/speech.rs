//! Sound like a narrator's, as a CD holds it, and damage to do to it.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

/// A left and a right sample.
pub type Frame = [i16; 2];

/// A CD's frames in a second.
pub const DISC_SECOND: usize = 44_100;

/// Frames of digital silence.
pub fn silence(frames: usize) -> Vec<Frame> {
    vec![[0; 2]; frames]
}

/// A line as a good rip has it: half a second of silence on each side of about `seconds` of speech.
pub fn line(seed: u64, seconds: f32) -> Vec<Frame> {
    [silence(DISC_SECOND / 2), babble(seed, seconds), silence(DISC_SECOND / 2)].concat()
}

/// Vowels, hisses and plosives with no pause, in one voice, with dither. The seed picks the voice.
pub fn babble(seed: u64, seconds: f32) -> Vec<Frame> {
    let mut random = Rng::with_seed(seed);
    let (pitch, level) = (80.0 + 200.0 * random.f32(), 8_000.0 + 22_000.0 * random.f32());
    let mut samples = Vec::new();
    while samples.len() < (seconds * DISC_SECOND as f32) as usize {
        let (part, gain) = match random.u8(..4) {
            0 => (hiss(&mut random), 0.7),
            1 => (plosive(&mut random), 1.0),
            _ => (vowel(&mut random, pitch), 0.9),
        };
        let scale = gain * level / crate::measure::peak(&part);
        samples.extend(part.iter().map(|sample| sample * scale));
    }
    let mut dithered = |sample: f32| (sample + random.f32() - random.f32()).round() as i16;
    samples.into_iter().map(|sample| [dithered(sample), dithered(sample)]).collect()
}

/// A sample of noise with a bell-shaped spread and a root mean square of 1.
pub fn gaussian(random: &mut Rng) -> f32 {
    (-2.0 * (1.0 - random.f32()).ln()).sqrt() * (TAU * random.f32()).cos()
}

fn vowel(random: &mut Rng, pitch: f32) -> Vec<f32> {
    let period = (DISC_SECOND as f32 / (pitch * (0.8 + 0.4 * random.f32()))) as usize;
    let pulses = (0..random.usize(3_000..9_000)).map(|frame| f32::from(frame % period == 0));
    let mut samples = Vec::from_iter(pulses);
    for (lowest, range) in [(300.0, 500.0), (900.0, 1_400.0), (2_400.0, 900.0)] {
        resonate(&mut samples, lowest + range * random.f32(), 90.0);
    }
    swell(samples)
}

fn hiss(random: &mut Rng) -> Vec<f32> {
    let mut samples = Vec::from_iter((0..random.usize(2_000..7_000)).map(|_| gaussian(random)));
    resonate(&mut samples, 4_000.0 + 8_000.0 * random.f32(), 4_000.0);
    swell(samples)
}

fn plosive(random: &mut Rng) -> Vec<f32> {
    (0..900).map(|frame| gaussian(random) * (frame as f32 / -250.0).exp()).collect()
}

fn resonate(samples: &mut [f32], hertz: f32, width: f32) {
    let radius = (-PI * width / DISC_SECOND as f32).exp();
    let turn = 2.0 * radius * (TAU * hertz / DISC_SECOND as f32).cos();
    let mut last = [0.0; 2];
    for sample in samples {
        *sample += turn * last[0] - radius * radius * last[1];
        last = [*sample, last[0]];
    }
}

fn swell(mut samples: Vec<f32>) -> Vec<f32> {
    let length = samples.len();
    for (frame, sample) in samples.iter_mut().enumerate() {
        *sample *= (frame.min(length - frame) as f32 / 200.0).min(1.0);
    }
    samples
}

/// The content of a `.cdr` file.
pub fn to_bytes(frames: &[Frame]) -> Vec<u8> {
    frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect()
}

/// The whole frames of a `.cdr` file.
pub fn to_frames(bytes: &[u8]) -> Vec<Frame> {
    let frame = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
    bytes.as_chunks().0.iter().map(frame).collect()
}

/// The frames in the other byte order.
pub fn swapped(frames: &[Frame]) -> Vec<Frame> {
    frames.iter().map(|frame| frame.map(i16::swap_bytes)).collect()
}

/// The frames, with random bytes in the place of each burst, given as its start and its length.
pub fn with_bursts(frames: &[Frame], bursts: &[(usize, usize)]) -> Vec<Frame> {
    let mut damaged = frames.to_vec();
    for &(start, length) in bursts {
        let mut random = Rng::with_seed(start as u64);
        damaged[start..start + length].fill_with(|| [random.i16(..), random.i16(..)]);
    }
    damaged
}
