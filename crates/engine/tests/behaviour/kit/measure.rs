//! Measurements of one channel. Spectra take the rate to be [`RATE`].

use std::f64::consts::TAU;
use std::ops::Range;

use realfft::RealFftPlanner;

use super::RATE;

pub fn decibels(gain: f32) -> f32 {
    20.0 * gain.log10()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, it| it.abs().max(peak))
}

/// The largest difference between neighbouring samples.
pub fn step(samples: &[f32]) -> f32 {
    peak(&subtract(&samples[1..], &samples[..samples.len() - 1]))
}

/// The largest difference between two recordings, in decibels of full scale.
pub fn difference(one: &[f32], other: &[f32]) -> f32 {
    decibels(peak(&subtract(one, other)))
}

pub fn subtract(one: &[f32], other: &[f32]) -> Vec<f32> {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| a - b).collect()
}

/// The power in each bin, under a Blackman-Harris window, whose leakage is 92 dB down.
pub struct Spectrum {
    powers: Vec<f64>,
    bin_hertz: f32,
}

impl Spectrum {
    pub fn of(samples: &[f32]) -> Self {
        let window = |index: usize| {
            let angle = TAU * index as f64 / samples.len() as f64;
            let terms = [0.35875, -0.48829, 0.14128, -0.01168].into_iter().zip(0..);
            terms
                .map(|(weight, order)| weight * (angle * f64::from(order)).cos())
                .sum::<f64>()
        };
        let mut input: Vec<_> = (samples.iter().enumerate())
            .map(|(index, &sample)| f64::from(sample) * window(index))
            .collect();
        let transform = RealFftPlanner::new().plan_fft_forward(samples.len());
        let mut bins = transform.make_output_vec();
        transform.process(&mut input, &mut bins).unwrap();
        Self {
            powers: bins.iter().map(|bin| bin.norm_sqr()).collect(),
            bin_hertz: RATE as f32 / samples.len() as f32,
        }
    }

    /// The share of all the power that lies outside `band`, in decibels.
    pub fn outside(&self, band: Range<f32>) -> f32 {
        let bins = self.powers.iter().enumerate();
        let stray = bins.filter(|&(bin, _)| !band.contains(&(bin as f32 * self.bin_hertz)));
        let stray: f64 = stray.map(|(_, power)| power).sum();
        10.0 * (stray / self.powers.iter().sum::<f64>()).log10() as f32
    }
}

pub fn rms(samples: &[f32]) -> f32 {
    let energy: f64 = samples.iter().map(|&it| f64::from(it).powi(2)).sum();
    (energy / samples.len() as f64).sqrt() as f32
}
