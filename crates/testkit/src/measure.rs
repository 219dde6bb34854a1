//! Measurements of one channel. Spectra take the rate to be [`RATE`].

use std::f64::consts::TAU;
use std::ops::Range;

use realfft::RealFftPlanner;
use realfft::num_complex::Complex;

use crate::RATE;

/// The level of a linear gain.
pub fn decibels(gain: f32) -> f32 {
    20.0 * gain.log10()
}

/// The largest magnitude.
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

/// One recording less another of the same length.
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
    /// Of all of `samples` at once.
    pub fn of(samples: &[f32]) -> Self {
        let window = |index: usize| {
            let angle = TAU * index as f64 / samples.len() as f64;
            let terms = [0.35875, -0.48829, 0.14128, -0.01168].into_iter().zip(0..);
            terms.map(|(weight, order)| weight * (angle * f64::from(order)).cos()).sum::<f64>()
        };
        let input = (samples.iter().enumerate())
            .map(|(index, &sample)| f64::from(sample) * window(index))
            .collect();
        Self {
            powers: transform(input).iter().map(Complex::norm_sqr).collect(),
            bin_hertz: RATE as f32 / samples.len() as f32,
        }
    }

    /// The share of all the power that lies outside `band`, in decibels.
    pub fn outside(&self, band: Range<f32>) -> f32 {
        let all: f64 = self.powers.iter().sum();
        10.0 * (1.0 - self.within(&band) / all).log10() as f32
    }

    /// The mean frequency of the power, in Hz: a measure of brightness.
    pub fn centroid(&self) -> f32 {
        let moment: f64 =
            self.powers.iter().zip(0..).map(|(power, bin)| power * f64::from(bin)).sum();
        (moment / self.powers.iter().sum::<f64>()) as f32 * self.bin_hertz
    }

    /// The power in `band`, on a scale that depends on the number of samples.
    pub fn within(&self, band: &Range<f32>) -> f64 {
        let bins = self.powers.iter().enumerate();
        bins.filter(|&(bin, _)| band.contains(&(bin as f32 * self.bin_hertz)))
            .map(|(_, power)| power)
            .sum()
    }
}

/// The root mean square.
pub fn rms(samples: &[f32]) -> f32 {
    let energy: f64 = samples.iter().map(|&it| f64::from(it).powi(2)).sum();
    (energy / samples.len() as f64).sqrt() as f32
}

/// The frequency of a steady tone, from where it first and last rises through zero.
pub fn frequency(samples: &[f32]) -> f32 {
    let pairs = samples.windows(2).enumerate();
    let rises: Vec<_> = pairs
        .filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0)
        .map(|(frame, pair)| frame as f32 + pair[0] / (pair[0] - pair[1]))
        .collect();
    RATE as f32 * (rises.len() - 1) as f32 / (rises[rises.len() - 1] - rises[0])
}

/// The linear gain of an impulse response at one frequency.
pub fn gain_at(response: &[f32], hertz: f32) -> f32 {
    let turn = Complex::cis(TAU * f64::from(hertz) / f64::from(RATE));
    let add = |sum: Complex<f64>, &sample| sum * turn + f64::from(sample);
    response.iter().fold(Complex::ZERO, add).norm() as f32
}

/// The mean gain in `band` of the channels of an impulse response together, in decibels.
pub fn band_gain(channels: &[Vec<f32>], band: Range<f32>) -> f32 {
    let mean_power = |channel: &Vec<f32>| {
        let bins = transform(channel.iter().map(|&sample| sample.into()).collect());
        let bin = |hertz: f32| (hertz * channel.len() as f32) as usize / RATE as usize;
        let bins = &bins[bin(band.start)..bin(band.end)];
        bins.iter().map(Complex::norm_sqr).sum::<f64>() / bins.len() as f64
    };
    10.0 * channels.iter().map(mean_power).sum::<f64>().log10() as f32
}

/// The seconds in which `band` of a response would fall by 60 dB, from its fall from -5 to -35.
pub fn decay_time(response: &[f32], band: Range<f32>) -> f32 {
    const SLICE: usize = 1_920;
    let power = |slice| Spectrum::of(slice).within(&band);
    let mut left: Vec<_> = response.windows(SLICE).step_by(SLICE / 4).map(power).collect();
    for index in (1..left.len()).rev() {
        left[index - 1] += left[index];
    }
    let seconds_to = |fall: f64| {
        let wanted = left[0] * 10.0_f64.powf(-fall / 10.0);
        left.partition_point(|&energy| energy > wanted) as f32 * (SLICE / 4) as f32 / RATE as f32
    };
    2.0 * (seconds_to(35.0) - seconds_to(5.0))
}

/// The share of the power that lies above 2 kHz, in decibels: the zipper noise on a low tone.
pub fn roughness(samples: &[f32]) -> f32 {
    Spectrum::of(samples).outside(0.0..2_000.0)
}

/// Prints a figure, and fails unless it is under `limit`.
#[track_caller]
pub fn assert_below(what: &str, measured: f32, limit: f32) {
    println!("{what}: {measured} (under {limit})");
    assert!(measured < limit, "{what} is {measured}, not under {limit}");
}

/// Prints a figure, and fails unless it is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near(what: &str, measured: f32, expected: f32, tolerance: f32) {
    println!("{what}: {measured} ({expected} within {tolerance})");
    assert!(
        (measured - expected).abs() <= tolerance,
        "{what} is {measured}, not within {tolerance} of {expected}"
    );
}

fn transform(mut samples: Vec<f64>) -> Vec<Complex<f64>> {
    let plan = RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut bins = plan.make_output_vec();
    plan.process(&mut samples, &mut bins).unwrap();
    bins
}
