//! Makes the folder of an old game: headerless samples, a narrator's CD tracks, and two text files.

use std::f32::consts::{PI, TAU};
use std::path::Path;
use std::{fs, io};

use fastrand::Rng;

const RATE: f32 = 22_050.0;
const CD_RATE: f32 = 44_100.0;

/// The first two resonances of some vowels, in hertz.
const VOWELS: [[f32; 2]; 5] =
    [[730.0, 1_090.0], [530.0, 1_840.0], [270.0, 2_290.0], [570.0, 840.0], [300.0, 870.0]];

pub fn write(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("cd/speech"))?;
    let write = |name: &str, bytes: Vec<u8>| fs::write(folder.join(name), bytes);
    write("config.ini", include_bytes!("config.ini").into())?;
    write("sounds.toml", include_bytes!("sounds.toml").into())?;

    let random = &mut Rng::with_seed(1);
    for (number, hertz) in [(1, 290.0), (2, 340.0), (3, 400.0)] {
        let bleat = cry(0.7, VOWELS[1], |time| hertz * (1.0 + 0.07 * (TAU * 9.0 * time).sin()));
        write(&format!("goat{number}.snd"), eight_bit(&bleat))?;
    }
    write("bee.snd", eight_bit(&cry(1.2, [900.0, 2_600.0], |time| 220.0 + 15.0 * time)))?;
    let roar = cry(2.0, VOWELS[0], |time| 75.0 - 15.0 * time + 60.0 * (random.f32() - 0.5));
    write("dragon.snd", eight_bit(&roar))?;
    let fireball = rush(random, 1.2, |time| (-3.0 * time).exp() * (40.0 * time).min(1.0));
    write("fireball.snd", eight_bit(&fireball))?;
    write("crickets.snd", eight_bit(&crickets()))?;

    write("market.raw", stereo([crowd(random), crowd(random)]))?;
    let swell = |time: f32| 0.6 - 0.4 * (TAU * time / 4.0).cos();
    write("sea.raw", stereo([rush(random, 4.0, swell), rush(random, 4.0, swell)]))?;
    write("drips.raw", stereo([drips(random), drips(random)]))?;
    for track in 2..=4 {
        let line = babble(random, CD_RATE, 105.0, 4.0);
        write(&format!("cd/speech/track{track:02}.cdr"), stereo([line.clone(), line]))?;
    }
    Ok(())
}

/// Samples of a function of time, scaled so that the largest is 0.8.
fn sampled(rate: f32, seconds: f32, mut signal: impl FnMut(f32) -> f32) -> Vec<f32> {
    let samples = Vec::from_iter((0..(seconds * rate) as u32).map(|it| signal(it as f32 / rate)));
    let peak = samples.iter().fold(1e-9, |peak, sample| sample.abs().max(peak));
    Vec::from_iter(samples.iter().map(|sample| 0.8 * sample / peak))
}

/// A throat: each cycle of its pitch sets two resonances ringing.
#[derive(Default)]
struct Throat {
    phase: f32,
}

impl Throat {
    fn sample(&mut self, rate: f32, hertz: f32, vowel: [f32; 2]) -> f32 {
        self.phase = (self.phase + hertz / rate).fract();
        let ring = |resonance: f32| (TAU * resonance * self.phase / hertz.max(40.0)).sin();
        (ring(vowel[0]) + 0.5 * ring(vowel[1])) * (1.0 - self.phase).powi(3)
    }
}

fn cry(seconds: f32, vowel: [f32; 2], mut hertz: impl FnMut(f32) -> f32) -> Vec<f32> {
    let mut throat = Throat::default();
    sampled(RATE, seconds, |time| {
        throat.sample(RATE, hertz(time), vowel) * (PI * time / seconds).sin()
    })
}

/// Five syllables a second, with pauses, and silence at each end.
fn babble(random: &mut Rng, rate: f32, hertz: f32, seconds: f32) -> Vec<f32> {
    let count = (5.0 * seconds) as usize;
    let syllables = Vec::from_iter((0..=count).map(|index| {
        let vowel = VOWELS.get(random.usize(..=VOWELS.len()));
        vowel.filter(|_| (1..count - 1).contains(&index)).map(|&it| (it, 0.9 + 0.3 * random.f32()))
    }));
    let mut throat = Throat::default();
    sampled(rate, seconds, |time| {
        let level = (PI * (5.0 * time).fract()).sin();
        let syllable = syllables[(5.0 * time) as usize];
        syllable.map_or(0.0, |(vowel, pitch)| level * throat.sample(rate, hertz * pitch, vowel))
    })
}

/// Many talkers, each begun at another place in the loop.
fn crowd(random: &mut Rng) -> Vec<f32> {
    let talkers = Vec::from_iter((0..12).map(|talker| {
        let mut talk = babble(random, RATE, 95.0 + 13.0 * talker as f32, 4.0);
        talk.rotate_left(random.usize(..4 * RATE as usize));
        talk
    }));
    let mut frames = 0..;
    sampled(RATE, 4.0, |_| frames.next().map_or(0.0, |at| talkers.iter().map(|it| it[at]).sum()))
}

/// Dull noise, whose level is a function of time.
fn rush(random: &mut Rng, seconds: f32, level: impl Fn(f32) -> f32) -> Vec<f32> {
    let mut smoothed = 0.0;
    sampled(RATE, seconds, |time| {
        smoothed += 0.15 * (random.f32() - 0.5 - smoothed);
        smoothed * level(time)
    })
}

fn crickets() -> Vec<f32> {
    let pulse = |hertz: f32, time: f32| (TAU * hertz * time).sin().max(0.0);
    sampled(RATE, 1.0, |time| (TAU * 4_400.0 * time).sin() * pulse(30.0, time) * pulse(3.0, time))
}

fn drips(random: &mut Rng) -> Vec<f32> {
    let drips = [(); 7].map(|()| (3.7 * random.f32(), 900.0 + 900.0 * random.f32()));
    sampled(RATE, 4.0, |time| {
        let ring = |&(start, hertz): &(f32, f32)| {
            let age = (time - start).clamp(0.0, 0.3);
            (TAU * hertz * age * (1.0 + 4.0 * age)).sin() * (-45.0 * age).exp()
        };
        drips.iter().map(ring).sum()
    })
}

fn eight_bit(samples: &[f32]) -> Vec<u8> {
    Vec::from_iter(samples.iter().map(|sample| (128.5 + 127.0 * sample) as u8))
}

/// Interleaved, in 16 bits.
fn stereo([left, right]: [Vec<f32>; 2]) -> Vec<u8> {
    let samples = left.into_iter().zip(right).flat_map(<[f32; 2]>::from);
    Vec::from_iter(samples.flat_map(|sample| ((32_767.0 * sample) as i16).to_le_bytes()))
}
