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

/// A bar of two seconds, which loops. A tine's overtones are far apart, and reach very high.
pub fn music_box(random: &mut Rng) -> Vec<f32> {
    const BEAT: f32 = 0.25;
    /// Semitones above the first note.
    const TUNE: [f32; 8] = [0.0, 7.0, 12.0, 16.0, 5.0, 9.0, 14.0, 11.0];
    /// The ratio to the note, the level, and the decay's time constant in seconds.
    const PARTIALS: [(f32, f32, f32); 4] =
        [(1.0, 1.0, 0.25), (3.0, 0.4, 0.16), (6.27, 0.7, 0.13), (11.4, 0.5, 0.08)];
    let (bar, mut pin) = (BEAT * TUNE.len() as f32, Band::new(random, 6_000.0, 0.8));
    sample(bar.into(), |t| {
        let note = |(index, semitones): (usize, f32)| -> f32 {
            let age = (t - BEAT * index as f32).rem_euclid(bar);
            let phase = TAU * 392.0 * (semitones / 12.0).exp2() * age;
            let partial = |(ratio, level, decay): (f32, f32, f32)| {
                level * strike(age, 0.001, decay) * (ratio * phase).sin()
            };
            PARTIALS.into_iter().map(partial).sum()
        };
        let notes: f32 = TUNE.into_iter().enumerate().map(note).sum();
        notes + 1.5 * strike(t % BEAT, 0.0005, 0.012) * pin.next()
    })
}

/// A heavy door meets its frame, and then the latch falls.
pub fn door(random: &mut Rng) -> Vec<f32> {
    let (mut slab, mut latch) = (Band::new(random, 170.0, 1.5), Band::new(random, 2_200.0, 4.0));
    sample(0.35, |t| {
        6.0 * strike(t, 0.003, 0.05) * slab.next() + strike(t - 0.06, 0.0005, 0.01) * latch.next()
    })
}

/// A tuned bell with a minor third. Each partial is a close pair, which beats.
pub fn bell() -> Vec<f32> {
    const PRIME_HERTZ: f32 = 660.0;
    /// The ratio to the prime, the level, and the decay's time constant in seconds.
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

/// An envelope that begins at `t` = 0, rises for `attack`, and has the time constant `decay`.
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
