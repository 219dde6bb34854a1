//! What sound goes through on its way to a disc.

use std::fmt::Debug;

use fastrand::Rng;
use roomtone_disc::{Frame, noise};
use roomtone_testkit::speech::DISC_SECOND;

/// A named change to a frame. It is given triangular dither for each channel.
pub type Change = (&'static str, fn([f32; 2], [f32; 2]) -> [f32; 2]);

pub const QUANTISERS: [Change; 4] = [
    ("8-bit", |frame, _| frame.map(|it| (it / 256.0).floor() * 256.0)),
    ("dithered 8-bit", |frame, dither| {
        [0, 1].map(|at| (frame[at] / 256.0 + dither[at]).round() * 256.0)
    }),
    ("µ-law", |frame, _| frame.map(mu_law)),
    ("12-bit", |frame, _| frame.map(|it| (it / 16.0).round() * 16.0)),
];

pub const MIXES: [Change; 6] = [
    ("as it is", |frame, _| frame),
    ("panned", |[left, right], _| [left, 0.4 * right]),
    ("on the right", |[left, _], _| [0.0, left]),
    ("quiet", |frame, _| frame.map(|it| 0.15 * it)),
    ("three times as loud", |frame, _| frame.map(|it| 3.0 * it)),
    ("dithered", |frame, dither| [0, 1].map(|at| frame[at] + dither[at])),
];

/// G.711: a biased magnitude keeps its five leading bits.
fn mu_law(sample: f32) -> f32 {
    let biased = sample.abs().min(32_635.0) + 132.0;
    let step = (biased.log2().floor() - 4.0).exp2();
    (((biased / step).floor() + 0.5) * step - 132.0).copysign(sample)
}

/// Samples that leave the range are clipped.
pub fn changed(frames: &[Frame], (_, change): Change, random: &mut Rng) -> Vec<Frame> {
    let apply = |frame: &Frame| {
        let dither = [(); 2].map(|()| random.f32() - random.f32());
        change(frame.map(f32::from), dither).map(|it| it.round() as i16)
    };
    frames.iter().map(apply).collect()
}

#[derive(Clone, Copy, Debug)]
pub enum Interpolation {
    SampleAndHold,
    Linear,
}

/// From `rate` to a CD's.
pub fn resampled(frames: &[Frame], rate: usize, interpolation: Interpolation) -> Vec<Frame> {
    let frame = |index: usize| {
        let (whole, part) = (index * rate / DISC_SECOND, index * rate % DISC_SECOND);
        let weight = match interpolation {
            Interpolation::SampleAndHold => 0.0,
            Interpolation::Linear => part as f32 / DISC_SECOND as f32,
        };
        let [this, next] = [frames[whole], frames[whole + 1]].map(|it| it.map(f32::from));
        [0, 1].map(|at| (this[at] + weight * (next[at] - this[at])) as i16)
    };
    (0..frames.len().saturating_sub(1) * DISC_SECOND / rate).map(frame).collect()
}

/// How much of some clean clips is left unsilenced.
#[derive(Default)]
pub struct Kept {
    pub clips: usize,
    /// Clips in which anything was found.
    pub flagged: usize,
    /// Clips that lose over 0.1% of their energy.
    pub harmed: usize,
    /// The sum of the shares of energy that the clips lose.
    lost: f64,
}

impl Kept {
    pub fn add(&mut self, frames: &[Frame], name: impl Debug) {
        let energy = |frames: &[Frame]| -> f64 {
            frames.as_flattened().iter().map(|&it| f64::from(it).powi(2)).sum()
        };
        self.clips += 1;
        let (found, mut muted) = (noise::find(frames), frames.to_vec());
        for burst in &found {
            noise::silence(&mut muted, burst.start as i64..burst.end as i64);
        }
        if !found.is_empty() {
            let lost = 1.0 - energy(&muted) / energy(frames);
            println!("{name:?} loses {:.3}%", 100.0 * lost);
            self.flagged += 1;
            self.harmed += usize::from(lost > 0.001);
            self.lost += lost;
        }
    }

    /// The mean share of a clip's energy.
    pub fn share(&self) -> f64 {
        1.0 - self.lost / self.clips as f64
    }
}
