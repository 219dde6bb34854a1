//! The demo's sounds, made from noise and sine waves. All are dry, and peak at full scale.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use crate::scene::{RATE, time};

/// Stereo: a low, slowly swelling wind.
pub fn air(random: &mut Rng, seconds: f64) -> Vec<f32> {
    let [left, right] = [0.0, 2.0].map(|phase| {
        let (mut low, mut high) = (Band::new(random, 160.0, 0.7), Band::new(random, 520.0, 1.2));
        sample(seconds, |t| low.next() + (0.25 + 0.15 * (0.9 * t + phase).sin()) * high.next())
    });
    left.into_iter().zip(right).flat_map(<[_; 2]>::from).collect()
}

/// Bright, broad bursts: the kind of sound whose direction is easiest to tell.
pub fn shaker(random: &mut Rng, seconds: f64) -> Vec<f32> {
    const BEAT: f32 = 0.1375;
    const ACCENTS: [f32; 4] = [1.0, 0.45, 0.7, 0.45];
    let (mut beads, mut shell) = (Band::new(random, 5_500.0, 1.2), Band::new(random, 1_100.0, 2.5));
    sample(seconds, |t| {
        let accent = ACCENTS[(t / BEAT) as usize % ACCENTS.len()];
        accent * strike(t % BEAT, 0.012, 0.022) * (beads.next() + 1.5 * shell.next())
    })
}

/// A heel and then a toe, on stone. No two are alike.
pub fn step(random: &mut Rng) -> Vec<f32> {
    let (size, toe) = (0.9 + 0.2 * random.f32(), 0.07 + 0.02 * random.f32());
    let mut knock = Band::new(random, 700.0 * size, 2.5);
    let mut grit = Band::new(random, 2_800.0 * size, 1.0);
    sample(0.25, |t| {
        let thud = 0.35 * strike(t, 0.002, 0.022) * (TAU * 105.0 * size * t).sin();
        let taps = strike(t, 0.0005, 0.011) + 0.45 * strike(t - toe, 0.003, 0.016);
        thud + taps * (4.0 * knock.next() + grit.next())
    })
}

/// The fingers land just before the palm.
pub fn clap(random: &mut Rng) -> Vec<f32> {
    let (mut cup, mut skin) = (Band::new(random, 1_150.0, 2.0), Band::new(random, 3_200.0, 0.8));
    sample(0.15, |t| {
        let hits = 0.5 * strike(t, 0.0003, 0.003) + strike(t - 0.007, 0.0003, 0.016);
        hits * (3.0 * cup.next() + skin.next())
    })
}

/// A tuned bell with a minor third. Each partial is a close pair, which beats.
pub fn bell() -> Vec<f32> {
    const PRIME_HERTZ: f32 = 660.0;
    /// The ratio to the prime, the level, and the seconds to fall by a factor of e.
    const PARTIALS: [(f32, f32, f32); 9] = [
        (0.5, 0.35, 0.55),
        (1.0, 0.8, 0.45),
        (1.2, 0.5, 0.38),
        (1.5, 0.2, 0.3),
        (2.0, 1.0, 0.3),
        (3.0, 0.6, 0.2),
        (4.16, 0.5, 0.15),
        (5.43, 0.4, 0.11),
        (8.21, 0.3, 0.07),
    ];
    sample(2.6, |t| {
        let partial = |(ratio, level, decay): (f32, f32, f32)| {
            let tone = |detune: f32| (TAU * ratio * (PRIME_HERTZ + detune) * t).sin();
            level * strike(t, 0.001, decay) * (tone(0.0) + 0.3 * tone(1.7))
        };
        PARTIALS.into_iter().map(partial).sum()
    })
}

pub fn splash(random: &mut Rng) -> Vec<f32> {
    let (mut spray, mut plunge) = (Band::new(random, 2_400.0, 0.6), Band::new(random, 260.0, 1.5));
    sample(1.2, |t| {
        strike(t, 0.02, 0.16) * spray.next() + 5.0 * strike(t - 0.08, 0.05, 0.2) * plunge.next()
    })
}

/// A bubble's note rises as it dies away.
pub fn bubble() -> Vec<f32> {
    sample(0.12, |t| strike(t, 0.002, 0.02) * (TAU * 520.0 * t * (1.0 + 5.0 * t)).sin())
}

/// Samples a function of seconds, and fades its last 20 ms so that it cannot end in a click.
fn sample(seconds: f64, mut signal: impl FnMut(f32) -> f32) -> Vec<f32> {
    let at = |frame| {
        let t = frame as f32 / RATE as f32;
        signal(t) * ((seconds as f32 - t) / 0.02).min(1.0)
    };
    let samples: Vec<f32> = (0..time(seconds)).map(at).collect();
    let peak = samples.iter().map(|it| it.abs()).fold(0.0, f32::max);
    samples.into_iter().map(|sample| sample / peak).collect()
}

/// An envelope that is zero until `t` is, then rises for `attack` and falls by e in each `decay`.
fn strike(t: f32, attack: f32, decay: f32) -> f32 {
    (t / attack).clamp(0.0, 1.0) * (-(t - attack).max(0.0) / decay).exp()
}

/// White noise through a state-variable band-pass filter.
struct Band {
    noise: Rng,
    tuning: f32,
    damping: f32,
    state: [f32; 2],
}

impl Band {
    fn new(random: &mut Rng, hertz: f32, resonance: f32) -> Self {
        Self {
            noise: random.fork(),
            tuning: (PI * hertz / RATE as f32).tan(),
            damping: resonance.recip(),
            state: [0.0; 2],
        }
    }

    fn next(&mut self) -> f32 {
        let (tuning, [first, second]) = (self.tuning, self.state);
        let input = 2.0 * self.noise.f32() - 1.0;
        let band = (first + tuning * (input - second)) / (1.0 + tuning * (tuning + self.damping));
        self.state = [2.0 * band - first, second + 2.0 * tuning * band];
        self.damping * band
    }
}
