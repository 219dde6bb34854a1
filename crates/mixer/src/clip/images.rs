//! Measures the images that oversampling leaves of a clip's highest treble.
//!
//! What lies just under half the clip's rate is mirrored just over it, where the usual prefilter has
//! not yet shut. These images are the first thing to alias as the pitch rises. Games often raise it
//! by a tenth or so, so it pays to know closely how far they reach.
//!
//! Frequencies are in cycles a frame of the clip.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use fearless_simd::prelude::*;

use super::antialias::transition_width;
use super::bandwidth::WIDEST;
use super::fir::Kaiser;
use super::prefilter::USUAL_STOPBAND;

/// The length of the short-time Fourier transform. Its sine windows overlap by half, and so weigh
/// all frames alike.
const LENGTH: usize = 256;

/// The height of the window, at which no lane's sum can overflow.
const HEIGHT: f64 = 1_000.0;

/// The bins that leave images, rising.
static BINS: LazyLock<Vec<Bin>> =
    LazyLock::new(|| ((WIDEST * LENGTH as f32) as usize..=LENGTH / 2).map(Bin::new).collect());

struct Bin {
    frequency: f32,
    /// The windowed cosine and sine.
    basis: [[i16; LENGTH]; 2],
    /// From the sum of its squares to the energy of its image.
    weight: f32,
}

impl Bin {
    fn new(index: usize) -> Self {
        let frequency = index as f64 / LENGTH as f64;
        let basis = [f64::cos, f64::sin].map(|wave| {
            std::array::from_fn(|frame| {
                let window = (PI * (frame as f64 + 0.5) / LENGTH as f64).sin();
                (HEIGHT * window * wave(TAU * frequency * frame as f64)).round() as i16
            })
        });
        let half_width =
            2.0 * Kaiser::SHORT.half_width_for(transition_width(USUAL_STOPBAND.into()));
        let term = |at: i32| {
            let turn = PI * (1.0 - frequency) * f64::from(at);
            Kaiser::SHORT.low_pass(0.25, half_width, at) * turn.cos()
        };
        let gain: f64 = (-half_width as i32..=half_width as i32).map(term).sum();
        let weight = 2.0 * (gain / HEIGHT).powi(2) / LENGTH as f64;
        Self { frequency: frequency as f32, basis, weight: weight as f32 }
    }

    /// The mean power of its image.
    #[inline(always)]
    fn image_power<S: Simd>(&self, simd: S, samples: &[i16]) -> f32 {
        let (width, mut squares) = (S::i16s::LEN, 0.0);
        let windows = samples.windows(LENGTH).step_by(LENGTH / 2);
        let frames = windows.len() * LENGTH / 2;
        for window in windows {
            for basis in &self.basis {
                let mut sums = S::i32s::splat(simd, 0);
                for start in (0..LENGTH).step_by(width) {
                    sums += S::i16s::from_slice(simd, &window[start..][..width])
                        .pairwise_dot_product(S::i16s::from_slice(simd, &basis[start..][..width]));
                }
                squares += sums.to_float::<S::f32s>().reduce_sum().powi(2);
            }
        }
        squares * self.weight / frames as f32
    }
}

/// The frequency above which the images of `samples` have a mean power under `negligible`.
#[inline(always)]
pub fn highest<S: Simd>(simd: S, samples: &[i16], negligible: f32) -> f32 {
    let mut power = 0.0;
    for bin in &*BINS {
        power += bin.image_power(simd, samples);
        if power > negligible {
            // The bin also hears what lies a little below it.
            return 1.0 - bin.frequency + 0.75 / LENGTH as f32;
        }
    }
    0.5
}
