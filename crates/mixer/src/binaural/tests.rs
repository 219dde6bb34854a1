use std::array::from_fn;
use std::f32::consts::TAU;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use realfft::num_complex::Complex32;

use super::*;
use crate::{BLOCK, Vectors};

const RATE: u32 = 48_000;

type Signals = [Vec<f32>; HARMONICS];

/// A different noise in each channel, with an RMS level of about 0.1.
fn noises(seed: u32, length: usize) -> Signals {
    let mut state = seed;
    let mut next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        0.35 * (state as f32 / u32::MAX as f32 - 0.5)
    };
    from_fn(|_| (0..length).map(|_| next()).collect())
}

fn lopsided_head(length: usize) -> EarFilters {
    EarFilters::new(RATE, [noises(1, length), noises(2, length)]).unwrap()
}

fn symmetric_head(length: usize) -> EarFilters {
    EarFilters::symmetric(RATE, noises(1, length)).unwrap()
}

fn levels() -> [Level; 3] {
    [Vectors::Baseline, Vectors::Avx2, Vectors::Widest].map(Vectors::level)
}

/// Decodes `signals` in calls whose sizes cycle through `sizes`, with NaN in all unused frames.
fn render(mut decoder: BinauralDecoder, signals: &Signals, sizes: &[usize]) -> [Vec<f32>; 2] {
    let mut output = [vec![], vec![]];
    let mut sizes = sizes.iter().cycle();
    while output[0].len() < signals[0].len() {
        let start = output[0].len();
        let frames = (signals[0].len() - start).min(*sizes.next().unwrap());
        let mut field = [[f32::NAN; BLOCK]; HARMONICS];
        for (block, signal) in field.iter_mut().zip(signals) {
            block[..frames].copy_from_slice(&signal[start..][..frames]);
        }
        let mut ears = [[0.0; BLOCK]; 2];
        decoder.process(&field, frames, &mut ears);
        for (output, ear) in output.iter_mut().zip(ears) {
            assert!(ear[frames..].iter().all(|&sample| sample == 0.0));
            output.extend(&ear[..frames]);
        }
    }
    output
}

fn decoder(filters: &EarFilters) -> BinauralDecoder {
    BinauralDecoder::new(Level::new(), filters, RATE)
}

#[test]
fn harmonics_obey_the_addition_theorem() {
    let (from, to) = ([0.48, 0.6, -0.64], [-2.0 / 7.0, 3.0 / 7.0, 6.0 / 7.0]);
    let cosine: f32 = (0..3).map(|axis| from[axis] * to[axis]).sum();
    let legendre = [1.0, cosine, 1.5 * cosine.powi(2) - 0.5, 2.5 * cosine.powi(3) - 1.5 * cosine];
    let (from, to) = (harmonics(1.0, from), harmonics(1.0, to));
    for (order, legendre) in legendre.into_iter().enumerate() {
        let sum: f32 = (order.pow(2)..(order + 1).pow(2)).map(|n| from[n] * to[n]).sum();
        assert!((sum - (2 * order + 1) as f32 * legendre).abs() < 1e-5, "order {order}");
    }
}

#[test]
fn harmonics_are_in_acn_order() {
    let (azimuth, elevation) = (0.3_f32, 1.0_f32);
    let at = |azimuth: f32| {
        let (up, out) = elevation.sin_cos();
        harmonics(1.0, [out * azimuth.cos(), out * azimuth.sin(), up])
    };
    let (ahead, turned) = (at(0.0), at(azimuth));
    for order in 1..=3 {
        let centre = order * (order + 1);
        for degree in 0..=order {
            let (sine, cosine) = (degree as f32 * azimuth).sin_cos();
            let size = ahead[centre + degree];
            assert!(size > 0.0);
            assert!((turned[centre + degree] - size * cosine).abs() < 1e-5);
            assert!(degree == 0 || (turned[centre - degree] - size * sine).abs() < 1e-5);
        }
    }
}

#[test]
fn the_zero_vector_has_no_direction() {
    assert_eq!(harmonics(1.0, [0.0; 3]), from_fn(|n| f32::from(n == 0)));
}

#[test]
fn decoding_is_convolution_at_every_simd_level() {
    let signals = noises(3, 400);
    for filters in [lopsided_head(1), symmetric_head(96), lopsided_head(151)] {
        for level in levels() {
            let output = render(BinauralDecoder::new(level, &filters, RATE), &signals, &[BLOCK]);
            for (output, ear) in output.iter().zip(filters.ears()) {
                for (frame, sample) in output.iter().enumerate() {
                    let pairs = (ear.iter().zip(&signals))
                        .flat_map(|(taps, signal)| taps.iter().zip(signal[..=frame].iter().rev()));
                    let expected: f32 = pairs.map(|(tap, input)| tap * input).sum();
                    assert!((sample - expected).abs() < 1e-5, "{level:?}, frame {frame}");
                }
            }
        }
    }
}

#[test]
fn output_is_added_to_what_the_ears_hold() {
    let field = [[0.5; BLOCK]; HARMONICS];
    let (mut alone, mut added) = ([[0.0; BLOCK]; 2], [[1.0; BLOCK]; 2]);
    decoder(&lopsided_head(8)).process(&field, BLOCK, &mut alone);
    decoder(&lopsided_head(8)).process(&field, BLOCK, &mut added);
    assert_eq!(added, alone.map(|ear| ear.map(|sample| sample + 1.0)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn splitting_the_frames_changes_no_sample(
        mut sizes in prop::collection::vec(0..=BLOCK, 1..8),
        gap in 0..400_usize,
    ) {
        sizes.push(1);
        let mut signals = noises(3, 800);
        for (harmonic, signal) in signals.iter_mut().enumerate() {
            signal[10 * harmonic..][..gap].fill(0.0);
        }
        let filters = lopsided_head(96);
        let whole = render(decoder(&filters), &signals, &[BLOCK]);
        prop_assert!(render(decoder(&filters), &signals, &sizes) == whole);
    }
}

#[test]
fn a_symmetric_head_hears_mirrored_sounds_mirrored() {
    let from = |direction| {
        let signals = harmonics(1.0, direction).map(|gain| vec![gain; 50]);
        render(decoder(&symmetric_head(40)), &signals, &[BLOCK])
    };
    let [left, right] = from([0.48, 0.6, 0.64]);
    assert_ne!(left, right);
    assert_eq!(from([0.48, -0.6, 0.64]), [right, left]);
}

#[test]
fn the_response_is_the_same_at_any_rate() {
    let filters = lopsided_head(96);
    let response = |rate: u32, hertz: f32| {
        let mut impulse: Signals = from_fn(|_| vec![0.0; 600]);
        impulse[5][0] = 1.0;
        let decoder = BinauralDecoder::new(Level::new(), &filters, rate);
        render(decoder, &impulse, &[BLOCK]).map(|ear| {
            let turn = |frame: usize| Complex32::cis(-TAU * hertz * frame as f32 / rate as f32);
            let terms = ear.iter().enumerate().map(|(frame, sample)| sample * turn(frame));
            terms.sum::<Complex32>()
        })
    };
    for rate in [8_000, 22_050, 44_100, 96_000, 192_000] {
        for fraction in [0.0, 0.01, 0.1, 0.25, 0.38] {
            let hertz = fraction * rate.min(RATE) as f32;
            let ([left, right], [true_left, true_right]) =
                (response(rate, hertz), response(RATE, hertz));
            // The product keeps the phase between the ears and drops the delay that they share.
            let error = left * right.conj() - true_left * true_right.conj();
            assert!(error.norm() < 0.03, "{hertz} Hz at {rate} Hz: {error}");
            assert!((left.norm() - true_left.norm()).abs() < 0.02, "{hertz} Hz at {rate} Hz");
        }
    }
}

#[test]
fn unusable_filters_are_refused() {
    use EarFiltersError::*;
    let refusal = |rate, left| EarFilters::symmetric(rate, left).unwrap_err();
    assert_eq!(refusal(0, noises(1, 4)), Rate(0));
    assert_eq!(refusal(RATE, noises(1, 0)), Length(0));
    assert_eq!(refusal(RATE, noises(1, 1025)), Length(1025));
    assert_eq!(refusal(RATE, from_fn(|n| vec![0.0; n + 1])), Uneven);
    assert_eq!(refusal(RATE, from_fn(|_| vec![f32::NAN])), NotFinite);
}
