//! Moves impulse responses to another sample rate, keeping their frequency response.

use std::f64::consts::PI;

/// How far the interpolating kernel reaches to each side, in samples of the lower rate. The
/// response holds to about 80% of that rate's Nyquist frequency. More would reach higher, but the
/// filters grow by twice this many samples and are late by this many.
const REACH: f64 = 8.0;

/// Converts filters of one length from one rate to another.
pub(super) struct RateConverter {
    /// For each new tap, the first old tap that it draws on, and the weights from there on.
    rows: Vec<(usize, Vec<f32>)>,
}

impl RateConverter {
    pub fn new(length: usize, from: u32, to: u32) -> Self {
        if from == to {
            let rows = (0..length).map(|tap| (tap, vec![1.0])).collect();
            return Self { rows };
        }
        // Times and distances are in old samples.
        let step = f64::from(from) / f64::from(to);
        let width = step.max(1.0);
        let reach = REACH * width;
        let taps = (((length - 1) as f64 + 2.0 * reach) / step).ceil() as usize;
        let row = |tap: usize| {
            let time = tap as f64 * step - reach;
            let first = (time - reach).ceil().max(0.0) as usize;
            let end = ((time + reach) as usize + 1).min(length);
            let weight = |old: usize| kernel((old as f64 - time) / width) * step / width;
            (first, (first..end).map(|old| weight(old) as f32).collect())
        };
        let rows = (1..taps).map(row).collect();
        Self { rows }
    }

    pub fn convert(&self, taps: &[f32]) -> Vec<f32> {
        let tap = |(first, weights): &(usize, Vec<f32>)| {
            let pairs = taps.iter().skip(*first).zip(weights);
            pairs.map(|(tap, weight)| tap * weight).sum()
        };
        self.rows.iter().map(tap).collect()
    }
}

/// A sinc under a Hann window.
fn kernel(distance: f64) -> f64 {
    let angle = PI * distance;
    let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
    sinc * (0.5 + 0.5 * (angle / REACH).cos())
}
