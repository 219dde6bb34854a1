//! Reduces a measurement to its localisation cues: each ear's magnitude, and the interaural phase.

use std::array::from_fn;
use std::f32::consts::TAU;
use std::sync::Arc;

use realfft::{RealFftPlanner, RealToComplex};

use super::{BIN_HERTZ, BINS, Measurement, PHASE_BINS};

/// A response starts where either ear first reaches this share of the peak...
const ONSET_LEVEL: f32 = 0.1;
/// ...less this many seconds, to keep its rising edge.
const PRE_ROLL: f32 = 0.000_5;

/// Measurements are not trusted above this frequency, nor above this share of their rate, where
/// loudspeakers and anti-aliasing filters give out.
const HIGHEST_HERTZ: f32 = 18_000.0;
const HIGHEST_SHARE: f32 = 0.42;

/// The cues of one direction, by bin.
///
/// The phase that the ears share is left out. It holds the measuring rig's latency and errors of
/// placement, and without it cues can be averaged with no comb filtering.
pub(super) struct Cues {
    /// The magnitude at the left and the right ear.
    pub gains: [[f32; 2]; BINS],
    /// The interaural phase difference, unwrapped: the radians by which the left ear leads.
    pub ipd: [f32; PHASE_BINS],
}

impl Cues {
    /// The weighted mean of `parts`.
    pub fn blend<'a>(parts: impl Iterator<Item = (f32, &'a Self)> + Clone) -> Self {
        let total: f32 = parts.clone().map(|(weight, _)| weight).sum();
        let mut mean = Self { gains: [[0.0; 2]; BINS], ipd: [0.0; PHASE_BINS] };
        for (weight, part) in parts {
            let add = |sums: &mut [f32], values: &[f32]| {
                for (sum, value) in sums.iter_mut().zip(values) {
                    *sum += value * (weight / total);
                }
            };
            add(mean.gains.as_flattened_mut(), part.gains.as_flattened());
            add(&mut mean.ipd, &part.ipd);
        }
        mean
    }
}

/// Finds the cues in measurements of one sample rate.
pub(super) struct Analyser {
    /// An FFT as long in time as the design's, so that the two have the same bins. That is
    /// 5 ms, which also cuts off most reflections from the measuring room.
    transform: Arc<dyn RealToComplex<f32>>,
    pre_roll: usize,
    highest_bin: usize,
}

impl Analyser {
    pub fn new(rate: f32) -> Self {
        Self {
            transform: RealFftPlanner::new().plan_fft_forward((rate / BIN_HERTZ).round() as usize),
            pre_roll: (PRE_ROLL * rate) as usize,
            highest_bin: (HIGHEST_HERTZ.min(HIGHEST_SHARE * rate) / BIN_HERTZ) as usize,
        }
    }

    pub fn cues(&self, measurement: &Measurement) -> Cues {
        let start = onset(measurement.ears).saturating_sub(self.pre_roll);
        let [left, right] = measurement.ears.map(|ear| {
            let mut samples = self.transform.make_input_vec();
            let length = samples.len();
            for (index, (sample, tap)) in samples.iter_mut().zip(&ear[start..]).enumerate() {
                let fade = 4.0 * (length - index) as f32 / length as f32;
                *sample = tap * fade.min(1.0);
            }
            let mut spectrum = self.transform.make_output_vec();
            (self.transform.process(&mut samples, &mut spectrum))
                .expect("the plan made the buffers");
            spectrum
        });

        let mut ipd = [0.0; PHASE_BINS];
        let mut unwrapped = 0.0;
        for bin in 1..PHASE_BINS {
            let step = left[bin].arg() - right[bin].arg() - unwrapped;
            unwrapped += step - TAU * (step / TAU).round();
            ipd[bin] = unwrapped + TAU * bin as f32 * BIN_HERTZ * measurement.itd;
        }
        // No loudspeaker reaches 0 Hz, so the first bin takes the gains of the second.
        let gains =
            from_fn(|bin| [&left, &right].map(|ear| ear[bin.clamp(1, self.highest_bin)].norm()));
        Cues { gains, ipd }
    }
}

fn onset([left, right]: [&[f32]; 2]) -> usize {
    let mut levels = left.iter().zip(right).map(|(left, right)| left.abs().max(right.abs()));
    let peak = levels.clone().fold(0.0, f32::max);
    levels.position(|level| level >= ONSET_LEVEL * peak).unwrap_or(0)
}
