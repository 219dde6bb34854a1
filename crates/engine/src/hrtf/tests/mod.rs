//! Every figure here is measured on samples that the decoder rendered.

mod built_in;
#[cfg(feature = "sofa")]
mod sofa;

use std::f32::consts::{SQRT_2, TAU};
use std::ops::Range;

use fearless_simd::Level;
use realfft::RealFftPlanner;
use realfft::num_complex::Complex32;
use roomtone_mixer::BLOCK;
use roomtone_mixer::binaural::{BinauralDecoder, HARMONICS, harmonics};

use super::Hrtf;

const OCTAVES: [f32; 7] = [250.0, 500.0, 1e3, 2e3, 4e3, 8e3, 16e3];
const AUDIBLE: Range<f32> = 20.0..20_000.0;
const BIN_HERTZ: u32 = 50;

fn octave(centre: f32) -> Range<f32> {
    centre / SQRT_2..(centre * SQRT_2).min(18_000.0)
}

fn decibels(power: f32) -> f32 {
    10.0 * power.log10()
}

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let values: Vec<_> = values.into_iter().collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

/// Whether the right ear's filters mirror the left's exactly.
#[cfg(feature = "sofa")]
fn is_symmetric(hrtf: &Hrtf) -> bool {
    let filters = hrtf.filters();
    let left = filters.ears()[0].clone();
    roomtone_mixer::binaural::EarFilters::symmetric(super::RATE, left).as_ref() == Ok(&filters)
}

/// The spectra at the left and the right ear of an impulse from one direction.
struct EarSpectra([Vec<Complex32>; 2]);

impl EarSpectra {
    /// At 48 kHz. Azimuth runs leftwards from ahead; both angles are in degrees.
    fn at(hrtf: &Hrtf, azimuth: f32, elevation: f32) -> Self {
        let (left, ahead) = azimuth.to_radians().sin_cos();
        let (up, out) = elevation.to_radians().sin_cos();
        Self::render(hrtf, [ahead * out, left * out, up], 48_000)
    }

    fn render(hrtf: &Hrtf, direction: [f32; 3], rate: u32) -> Self {
        let mut decoder = BinauralDecoder::new(Level::new(), &hrtf.filters(), rate);
        let mut field = [[0.0; BLOCK]; HARMONICS];
        for (channel, gain) in field.iter_mut().zip(harmonics(1.0, direction)) {
            channel[0] = gain;
        }
        let length = (rate / BIN_HERTZ) as usize;
        let mut blocks = vec![[[0.0; BLOCK]; 2]; length.div_ceil(BLOCK)];
        for block in &mut blocks {
            decoder.process(&field, BLOCK, block);
            field = [[0.0; BLOCK]; HARMONICS];
        }
        let transform = RealFftPlanner::new().plan_fft_forward(length);
        Self([0, 1].map(|ear| {
            let mut samples: Vec<_> =
                blocks.iter().flat_map(|block| block[ear]).take(length).collect();
            let mut spectrum = transform.make_output_vec();
            transform.process(&mut samples, &mut spectrum).unwrap();
            spectrum
        }))
    }

    /// The frequency and both ears' responses for each bin in `band`.
    fn bins(&self, band: Range<f32>) -> impl Iterator<Item = (f32, [Complex32; 2])> {
        let hertz = (0..).map(|bin| (bin * BIN_HERTZ) as f32);
        let pairs = self.0[0].iter().zip(&self.0[1]).map(|(&left, &right)| [left, right]);
        hertz.zip(pairs).filter(move |(hertz, _)| band.contains(hertz))
    }

    /// Each ear's gain in power for white noise in `band`.
    fn powers(&self, band: Range<f32>) -> [f32; 2] {
        [0, 1].map(|ear| mean(self.bins(band.clone()).map(|(_, ears)| ears[ear].norm_sqr())))
    }

    /// Decibels by which the left ear is the louder.
    fn ild(&self, band: Range<f32>) -> f32 {
        let [left, right] = self.powers(band);
        decibels(left / right)
    }

    /// Microseconds by which the left ear leads below 1.5 kHz: the peak of the cross-correlation.
    fn itd(&self) -> f32 {
        let cross: Vec<_> = (self.bins(0.0..1500.0))
            .map(|(hertz, [left, right])| (hertz, left * right.conj()))
            .collect();
        let correlation = |lag: f32| {
            let turned = |&(hertz, value): &(f32, Complex32)| {
                (value * Complex32::cis(-TAU * hertz * lag * 1e-6)).re
            };
            (cross.iter().map(turned).sum::<f32>(), lag)
        };
        let peaks = (-1000..=1000).step_by(2).map(|lag| correlation(lag as f32));
        peaks.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    }
}

/// Impulses from directions that are spread evenly over the sphere.
fn all_round(hrtf: &Hrtf) -> Vec<EarSpectra> {
    let elevation = |index: f32| ((index + 0.5) / 50.0 - 1.0).asin().to_degrees();
    (0..100)
        .map(|index| EarSpectra::at(hrtf, 137.508 * index as f32, elevation(index as f32)))
        .collect()
}

/// A diffuse field is flat from 0 Hz up, with both ears together at -2.8 dB.
#[track_caller]
fn assert_uncoloured(hrtf: &Hrtf) {
    let heard = all_round(hrtf);
    for band in [0.0..1.0, 50.0..180.0].into_iter().chain(OCTAVES.map(octave)) {
        let power = mean(heard.iter().map(|heard| heard.powers(band.clone()).iter().sum()));
        assert_near(decibels(power), -2.8, 0.5);
    }
}
