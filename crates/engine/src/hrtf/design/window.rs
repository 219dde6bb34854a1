//! Truncates a frequency response to a short FIR filter, with a rectangular window.

use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

use super::{BINS, FFT_SIZE};

/// The filters' length. Decoding time grows in step, and longer filters fit hardly any better.
const TAPS: usize = 96;

/// The taps before the moment at which a sound passes the middle of the head. The nearer ear hears
/// up to 0.4 ms, or 19 taps, before that.
const PRE_DELAY: usize = 32;

pub(super) struct Window {
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
}

impl Window {
    pub fn new() -> Self {
        let mut planner = RealFftPlanner::new();
        Self {
            forward: planner.plan_fft_forward(FFT_SIZE),
            inverse: planner.plan_fft_inverse(FFT_SIZE),
        }
    }

    /// Returns the filter that comes nearest to `spectrum`, and changes `spectrum` to that
    /// filter's.
    pub fn cut(&self, spectrum: &mut [Complex32; BINS]) -> Vec<f32> {
        const VALID: &str = "the lengths are the plan's, and the end bins are real";
        spectrum[0].im = 0.0;
        spectrum[BINS - 1].im = 0.0;
        let mut samples = [0.0; FFT_SIZE];
        self.inverse.process(spectrum, &mut samples).expect(VALID);
        samples = samples.map(|sample| sample / FFT_SIZE as f32);
        samples.rotate_right(PRE_DELAY);
        samples[TAPS..].fill(0.0);
        let taps = samples[..TAPS].to_vec();
        samples.rotate_left(PRE_DELAY);
        self.forward.process(&mut samples, spectrum).expect(VALID);
        taps
    }
}
