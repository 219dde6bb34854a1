//! Room-acoustic measures of rendered samples.

use realfft::RealFftPlanner;
use realfft::num_complex::Complex32;

use crate::rig::RATE;

pub const CENTRES: [f32; 3] = [250.0, 1_000.0, 4_000.0];

pub fn decibels(power: f32) -> f32 {
    10.0 * power.log10()
}

pub fn dot(first: &[f32], second: &[f32]) -> f32 {
    first.iter().zip(second).map(|(a, b)| f64::from(a * b)).sum::<f64>() as f32
}

pub fn energy(samples: &[f32]) -> f32 {
    dot(samples, samples)
}

pub fn distance(first: [f32; 3], second: [f32; 3]) -> f32 {
    first.iter().zip(second).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

/// The median and the 90th percentile of the errors' sizes.
pub fn percentiles(errors: &[f32]) -> [f32; 2] {
    let mut sizes: Vec<f32> = errors.iter().map(|error| error.abs()).collect();
    sizes.sort_by(f32::total_cmp);
    [sizes[sizes.len() / 2], sizes[sizes.len() * 9 / 10]]
}

pub fn spectrum(samples: &[f32], size: usize) -> Vec<Complex32> {
    let forward = RealFftPlanner::new().plan_fft_forward(size);
    let (mut padded, mut spectrum) = (samples.to_vec(), forward.make_output_vec());
    padded.resize(size, 0.0);
    forward.process(&mut padded, &mut spectrum).unwrap();
    spectrum
}

/// A zero-phase octave filter, Gaussian in log frequency, that passes a click's energy as 1.
pub fn octave(samples: &[f32], centre: f32, rate: u32) -> Vec<f32> {
    let size = (samples.len() + rate as usize / 10).next_power_of_two();
    let (mut spectrum, mut power) = (spectrum(samples, size), 0.0);
    for (bin, value) in spectrum.iter_mut().enumerate() {
        let octaves = ((bin as f32 * rate as f32 / size as f32 + 1.0) / centre).log2();
        let weight = if octaves.abs() < 3.0 { (-2.0 * octaves * octaves).exp() } else { 0.0 };
        *value *= weight;
        power += weight * weight;
    }
    let mut out = vec![0.0; size];
    RealFftPlanner::new().plan_fft_inverse(size).process(&mut spectrum, &mut out).unwrap();
    let scale = (2.0 * size as f32 * power).sqrt();
    out[..samples.len()].iter().map(|sample| sample / scale).collect()
}

/// The level of a response in each band, in dB.
pub fn levels(samples: &[f32], rate: u32) -> [f32; 3] {
    CENTRES.map(|centre| decibels(energy(&octave(samples, centre, rate))))
}

/// Of one band of a response, whose onset is where 1% of its energy has come.
#[derive(Debug)]
pub struct Measures {
    pub level: f32,
    /// C50.
    pub clarity: f32,
    /// T20, from 20 ms after the onset.
    pub decay_time: f32,
}

impl Measures {
    pub fn of(samples: &[f32], centre: f32, rate: u32) -> Self {
        let band = octave(samples, centre, rate);
        let step = (rate as usize + 500) / 1_000;
        let mut left: Vec<f64> = band.chunks(step).map(|it| energy(it).into()).collect();
        for index in (1..left.len()).rev() {
            left[index - 1] += left[index];
        }
        let total = left[0];
        let left = &left[left.iter().rposition(|&it| it > 0.99 * total).unwrap()..];
        let falls = left[20..].iter().map(|it| 10.0 * (it / left[20]).log10());
        let span: Vec<f64> = falls.filter(|fall| (-25.0..=-5.0).contains(fall)).collect();
        let count = span.len() as f64;
        let moment = span.iter().enumerate().map(|(at, it)| (at as f64 - (count - 1.0) / 2.0) * it);
        let slope = moment.sum::<f64>() * 12.0 / (count * (count * count - 1.0));
        Self {
            level: decibels(total as f32),
            clarity: decibels(((left[0] - left[50]) / left[50]) as f32),
            decay_time: (-60.0 / slope) as f32 * step as f32 / rate as f32,
        }
    }
}

/// The mean intensity vector at 1 kHz of AmbiX channels: ahead, left and up.
pub fn direction(channels: &[Vec<f32>], rate: u32) -> [f32; 3] {
    let pressure = octave(&channels[0], 1_000.0, rate);
    [3, 1, 2].map(|it| dot(&pressure, &octave(&channels[it], 1_000.0, rate)) / energy(&pressure))
}

/// The power spectrum under a Hann window, with each bin's frequency.
pub fn powers(samples: &[f32]) -> Vec<(f32, f32)> {
    let length = samples.len() as f32;
    let window = |at: usize| (std::f32::consts::PI * at as f32 / length).sin().powi(2);
    let windowed: Vec<f32> = samples.iter().enumerate().map(|(at, it)| it * window(at)).collect();
    let bins = spectrum(&windowed, samples.len()).into_iter().enumerate();
    bins.map(|(bin, value)| (bin as f32 * RATE as f32 / length, value.norm_sqr())).collect()
}

/// The share of the energy that is further than `width` from `hertz`, in dB.
pub fn splatter(samples: &[f32], hertz: f32, width: f32) -> f32 {
    let powers = powers(samples);
    let far = powers.iter().filter(|bin| (bin.0 - hertz).abs() > width).map(|bin| bin.1);
    decibels(far.sum::<f32>() / powers.iter().map(|bin| bin.1).sum::<f32>())
}
