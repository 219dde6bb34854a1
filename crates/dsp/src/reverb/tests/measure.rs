//! Acoustic measurements.

use std::f32::consts::PI;
use std::ops::Range;

use realfft::{RealFftPlanner, num_complex::Complex32};

use super::{RATE, frames};

pub fn decibels(power: f32) -> f32 {
    10.0 * power.log10()
}

pub fn energy(signal: &[f32]) -> f32 {
    signal.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() as f32
}

pub fn hann(signal: &[f32]) -> Vec<f32> {
    let weight = |frame: usize| (PI * frame as f32 / signal.len() as f32).sin().powi(2);
    signal.iter().enumerate().map(|(frame, sample)| sample * weight(frame)).collect()
}

pub struct Spectrum {
    bins: Vec<Complex32>,
    hertz_per_bin: f32,
}

impl Spectrum {
    pub fn new(signal: &[f32], rate: u32) -> Self {
        let mut padded = signal.to_vec();
        padded.resize(signal.len().next_power_of_two(), 0.0);
        let transform = RealFftPlanner::new().plan_fft_forward(padded.len());
        let mut bins = transform.make_output_vec();
        transform.process(&mut padded, &mut bins).unwrap();
        Self { bins, hertz_per_bin: rate as f32 / padded.len() as f32 }
    }

    /// Each bin's frequency and power.
    pub fn powers(&self, band: Range<f32>) -> impl Iterator<Item = (f32, f32)> {
        let bins = self.bins.iter().enumerate();
        bins.map(|(index, bin)| (index as f32 * self.hertz_per_bin, bin.norm_sqr()))
            .filter(move |(hertz, _)| band.contains(hertz))
    }

    pub fn total(&self, band: Range<f32>) -> f32 {
        self.powers(band).map(|(_, power)| power).sum()
    }

    pub fn mean(&self, band: Range<f32>) -> f32 {
        self.total(band.clone()) / self.powers(band).count() as f32
    }

    /// The power's mean frequency, and its standard deviation about that.
    pub fn centre_and_spread(&self, band: Range<f32>) -> (f32, f32) {
        let mean = |value: &dyn Fn(f32) -> f32| {
            let weighted = self.powers(band.clone()).map(|(hertz, power)| value(hertz) * power);
            weighted.sum::<f32>() / self.total(band.clone())
        };
        let centre = mean(&|hertz| hertz);
        (centre, mean(&|hertz| (hertz - centre).powi(2)).sqrt())
    }

    /// The signal within a smooth band, `octaves` wide at half amplitude.
    fn band(mut self, centre: f32, octaves: f32) -> Vec<f32> {
        for (index, bin) in self.bins.iter_mut().enumerate() {
            let offset = (index as f32 * self.hertz_per_bin / centre).log2() / octaves;
            *bin *= if offset.abs() < 1.0 { 0.5 + 0.5 * (PI * offset).cos() } else { 0.0 };
        }
        let transform = RealFftPlanner::new().plan_fft_inverse(2 * self.bins.len() - 2);
        let mut signal = transform.make_output_vec();
        transform.process(&mut self.bins, &mut signal).unwrap();
        signal
    }
}

/// The level of an impulse response in a band: its channels' gains in power, summed, in decibels.
pub fn band_level(channels: &[Vec<f32>], rate: u32, band: Range<f32>) -> f32 {
    let powers = channels.iter().map(|channel| Spectrum::new(channel, rate).mean(band.clone()));
    decibels(powers.sum())
}

/// Seconds to fall by 60 dB, from the time that the remaining energy takes from −5 to −35 dB.
pub fn decay_time(channels: &[Vec<f32>], centre: f32, octaves: f32) -> f32 {
    // The band filter rings before a sound as well as after it.
    let lead_in = vec![0.0; frames(0.1)];
    let mut remaining = vec![0.0; lead_in.len() + channels[0].len()];
    for channel in channels {
        let band = Spectrum::new(&[&lead_in[..], channel].concat(), RATE).band(centre, octaves);
        let mut total = 0.0;
        for (remaining, &sample) in remaining.iter_mut().zip(&band).rev() {
            total += f64::from(sample).powi(2);
            *remaining += total;
        }
    }
    let passing = |level: f64| {
        remaining.partition_point(|&energy| energy > remaining[0] * 10_f64.powf(level / 10.0))
    };
    2.0 * (passing(-35.0) - passing(-5.0)) as f32 / RATE as f32
}

/// The share of samples beyond one standard deviation, relative to that of Gaussian noise.
pub fn echo_density(window: &[f32]) -> f32 {
    let deviation = (energy(window) / window.len() as f32).sqrt();
    let outliers = window.iter().filter(|sample| sample.abs() > deviation).count();
    outliers as f32 / window.len() as f32 / 0.3173
}

/// The greatest normalised cross-correlation within a millisecond either way.
pub fn correlation(first: &[f32], second: &[f32]) -> f32 {
    let product = |first: &[f32], second: &[f32]| {
        first.iter().zip(second).map(|(first, second)| first * second).sum::<f32>().abs()
    };
    let products = (0..=frames(0.001))
        .map(|lag| product(&first[lag..], second).max(product(first, &second[lag..])));
    products.fold(0.0, f32::max) / (energy(first) * energy(second)).sqrt()
}

/// The level of each stretch of `seconds`, with the channels summed, in decibels.
pub fn envelope(channels: &[Vec<f32>], seconds: f32) -> Vec<f32> {
    let length = frames(seconds);
    let level = |index: usize| {
        let energies = channels.iter().map(|channel| energy(&channel[index * length..][..length]));
        decibels(energies.sum::<f32>() / length as f32)
    };
    (0..channels[0].len() / length).map(level).collect()
}

/// The distance from the least value to the greatest.
pub fn range(values: impl IntoIterator<Item = f32>) -> f32 {
    let widen = |(least, most): (f32, f32), value: f32| (least.min(value), most.max(value));
    let (least, most) = values.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen);
    most - least
}
