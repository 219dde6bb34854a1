//! Decay times, level and clarity in an octave band, after ISO 3382-1.

use std::f64::consts::{SQRT_2, TAU};

use crate::scene::RATE;

const MILLISECOND: usize = RATE as usize / 1000;
/// Milliseconds of silence that the band filter is given to ring in, at each end.
const PADDING: usize = 50;
/// The onset is when this share of the energy has arrived.
const ONSET: f64 = 0.01;
/// T20 is read from so many milliseconds after the onset, so that the direct sound is no part of it.
const DECAY_FROM: usize = 20;
const EARLY: usize = 50;
/// What is this far (60 dB) under all the energy is not heard, and has no decay time or clarity.
const LOST: f64 = 1e-6;

/// A figure is absent where there is no sound, or no reverb, to take it from.
pub struct Band {
    /// RT60 in seconds: from the Schroeder curve's slope between -5 and -25 dB, and over its first 10 dB.
    pub t20: Option<f64>,
    pub early_decay_time: Option<f64>,
    /// Of all the energy, in decibels over that of the reference.
    pub level: Option<f64>,
    /// C50, in decibels.
    pub clarity: Option<f64>,
    /// The Schroeder curve in decibels over the reference, for each millisecond from the onset.
    pub curve: Vec<f64>,
}

impl Band {
    /// `centre` is in hertz.
    pub fn measure(samples: &[f64], reference: &[f64], centre: f64) -> Self {
        let unit: f64 = energies(reference, centre).iter().sum();
        let mut left = energies(samples, centre);
        (1..left.len()).rev().for_each(|at| left[at - 1] += left[at]);
        let whole = left[0];
        let onset = left.partition_point(|&it| it > (1.0 - ONSET) * whole).saturating_sub(1);
        let left = &left[onset..];
        let decibels = |ratio: f64| 10.0 * ratio.log10();
        let curve = Vec::from_iter(left.iter().map(|it| decibels(it / unit)));
        let late = left.get(EARLY).filter(|&&it| it > LOST * whole);
        Self {
            t20: late.and_then(|_| decay_time(&curve[DECAY_FROM..], 5.0, 25.0)),
            early_decay_time: late.and_then(|_| decay_time(&curve, 0.0, 10.0)),
            level: (whole > 0.0).then(|| decibels(whole / unit)),
            clarity: late.map(|late| decibels((left[0] - late) / late)),
            curve,
        }
    }
}

/// A band's energy in each millisecond. A biquad runs forward and then backward, so it adds no delay.
fn energies(samples: &[f64], centre: f64) -> Vec<f64> {
    let (sine, cosine) = (TAU * centre / f64::from(RATE)).sin_cos();
    // Twice this bandwidth is 3 dB down half an octave to each side.
    let alpha = sine / (2.0 * SQRT_2 * (SQRT_2 - 1.0).sqrt());
    let padding = [0.0; PADDING * MILLISECOND];
    let mut band = [&padding, samples, &padding].concat();
    for _ in 0..2 {
        let (mut first, mut second) = (0.0, 0.0);
        for sample in &mut band {
            let state = (*sample + 2.0 * cosine * first - (1.0 - alpha) * second) / (1.0 + alpha);
            (*sample, first, second) = (alpha * (state - second), state, first);
        }
        band.reverse();
    }
    band.chunks(MILLISECOND).map(|chunk| chunk.iter().map(|it| it * it).sum()).collect()
}

/// By least squares, over the part of a curve that is from `top` to `bottom` decibels under its start.
fn decay_time(curve: &[f64], top: f64, bottom: f64) -> Option<f64> {
    let [first, end] = [top, bottom].map(|fall| curve.partition_point(|&it| it > curve[0] - fall));
    let span = curve.get(first..end).filter(|it| it.len() > 2)?;
    let times = (0..span.len()).map(|at| at as f64 - (span.len() - 1) as f64 / 2.0);
    let covariance: f64 = times.clone().zip(span).map(|(time, level)| time * level).sum();
    let slope = covariance / times.map(|time| time * time).sum::<f64>();
    Some(-0.06 / slope).filter(|it| it.is_finite() && *it > 0.0)
}
