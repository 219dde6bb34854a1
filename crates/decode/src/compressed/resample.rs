//! Windowed-sinc upsampling, for a link whose rate is below that of another in its file.

use std::f64::consts::PI;
use std::ops::Range;
use std::sync::LazyLock;

use super::index::Link;
use crate::DecodeError;

/// The kernel reaches this many of the link's frames to each side.
const REACH: usize = 32;
/// The table's entries for each frame. Linear interpolation between them errs by under -90 dB.
const PHASES: usize = 256;

/// One side of a sinc under a Blackman window.
static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let weight = |entry: usize| {
        let x = PI * entry as f64 / PHASES as f64;
        let angle = x / REACH as f64;
        let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        if entry == 0 { 1.0 } else { (window * x.sin() / x) as f32 }
    };
    (0..=REACH * PHASES + 1).map(weight).collect()
});

/// Each frame that it gives depends on its position alone, so seeks stay exact.
#[derive(Default)]
pub(super) struct Upsampler {
    /// The link's frames that were last needed, kept so that it is read straight on.
    kept: Range<u64>,
    samples: Vec<f32>,
}

impl Upsampler {
    /// The link's `frames` at `rate`, given a way to `read` it at its own.
    pub fn read(
        &mut self,
        link: &Link,
        rate: u32,
        frames: Range<u64>,
        read: impl FnOnce(Range<u64>) -> Result<Vec<f32>, DecodeError>,
    ) -> Result<Vec<f32>, DecodeError> {
        let (channels, from, to) = (link.info.speakers.len(), link.info.rate, u64::from(rate));
        let scaled = |frame: u64| frame * u64::from(from);
        let taps = |frame: u64| {
            let next = scaled(frame) / to + 1;
            next.saturating_sub(REACH as u64)..link.frames().min(next + REACH as u64)
        };
        let needed = taps(frames.start).start..taps(frames.end - 1).end;
        if !self.kept.contains(&needed.start) || needed.end < self.kept.end {
            self.kept = needed.start..needed.start;
            self.samples.clear();
        }
        self.samples.extend(read(self.kept.end..needed.end)?);
        self.samples.drain(..(needed.start - self.kept.start) as usize * channels);
        self.kept = needed;

        let (kernel, mut out) = (&*KERNEL, vec![0.0; frames.clone().count() * channels]);
        for (frame, sums) in frames.zip(out.chunks_exact_mut(channels)) {
            for tap in taps(frame) {
                let entry = (tap * to).abs_diff(scaled(frame)) as f32 * (PHASES as f32 / to as f32);
                let (below, above) = (kernel[entry as usize], kernel[entry as usize + 1]);
                let weight = below + (above - below) * entry.fract();
                let samples = &self.samples[(tap - self.kept.start) as usize * channels..];
                sums.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += weight * sample);
            }
        }
        Ok(out)
    }
}
