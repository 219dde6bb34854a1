//! Measures a clip's bandwidth, so that a voice which cannot alias pays for no filter.
//!
//! Frequencies are in cycles a frame of the clip.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch, prelude::*};

use super::antialias::{NARROWEST, transition_width};
use super::fir::{self, Fir, Kaiser, MAX_TILE, UNROLL};
use super::images;
use super::prefilter::{MAX_TAPS, USUAL_STOPBAND};

/// The frames at each end of a clip that are not measured, as they depend on what it is joined to.
pub const UNMEASURED: u32 = (MAX_TAPS / 2 + MAX_TILE) as u32;

/// The most power that may alias in any stretch, as a share of the clip's mean power: -61 dB.
const NEGLIGIBLE: f32 = 8e-7;

/// Treble under this share of it (-20 dB) can be cut all at once with no click.
const FAINT: f32 = 0.01;

/// The frames in a stretch: about as long as the ear integrates over.
const STRETCH: usize = 16 * MAX_TILE;

/// The usual prefilter is flat up to here. What lies higher leaves an image, as far above 0.5.
pub const WIDEST: f32 = 1.0 - USUAL_STOPBAND;

/// The bandwidths that are tried, a quarter of an octave apart.
static PROBES: LazyLock<Vec<Probe>> = LazyLock::new(|| {
    let edges = (0..8_u8).map(|index| NARROWEST * (f32::from(index) / 4.0).exp2());
    edges.map(|edge| Probe::new(edge.min(WIDEST))).collect()
});

/// A high-pass filter that passes all that the anti-aliasing filter for `edge` would change. So if
/// it finds nothing, that filter can come and go with no click.
struct Probe {
    edge: f32,
    filter: Fir,
    taps: usize,
    /// The filter's gain in its passband.
    gain: f32,
}

impl Probe {
    fn new(edge: f32) -> Self {
        let width = transition_width(edge.into());
        let (cutoff, half_width) =
            (f64::from(edge) - width / 2.0, Kaiser::SHORT.half_width_for(width));
        let tap = |at: i32| f64::from(at == 0) - Kaiser::SHORT.low_pass(cutoff, half_width, at);
        let taps = Vec::from_iter((-half_width as i32..=half_width as i32).map(tap));
        let (taps, gain) = fir::quantise(&taps, 65_535.0);
        Self { edge, filter: Fir::new(&taps), taps: taps.len(), gain: gain as f32 }
    }

    /// The mean power that it passes, of all the whole tiles that `samples` is long enough for.
    #[inline(always)]
    fn power<S: Simd>(&self, simd: S, samples: &[i16]) -> f32 {
        let tile = UNROLL * S::i16s::LEN;
        let frames = samples.len().saturating_sub(self.taps + 1) / MAX_TILE * MAX_TILE;
        let mut sums = [S::f32s::splat(simd, 0.0); 2];
        for start in (0..frames).step_by(tile) {
            for [even, odd] in self.filter.convolve(simd, &samples[start..]) {
                sums = [even.mul_add(even, sums[0]), odd.mul_add(odd, sums[1])];
            }
        }
        (sums[0] + sums[1]).reduce_sum() / (frames.max(1) as f32 * self.gain * self.gain)
    }
}

/// The frequency above which one channel has nothing audible once it is prefiltered. It is over 0.5
/// for bright sound, whose images count.
pub fn measure(samples: &[i16]) -> f32 {
    let probes = &PROBES[..];
    dispatch!(Level::new(), simd => {
        let mean = mean_power(samples);
        let negligible = NEGLIGIBLE * mean;
        let (mut narrowest, mut treble) = (0, 0.0_f32);
        for start in (0..samples.len()).step_by(STRETCH) {
            loop {
                let probe = &probes[narrowest];
                let end = samples.len().min(start + STRETCH + probe.taps + 1);
                let power = probe.power(simd, &samples[start..end]);
                if power <= negligible {
                    break;
                } else if narrowest + 1 == probes.len() {
                    treble = treble.max(power);
                    break;
                }
                narrowest += 1;
            }
        }
        if treble == 0.0 {
            probes[narrowest].edge
        } else if treble < FAINT * mean {
            images::highest(simd, samples, negligible)
        } else {
            USUAL_STOPBAND
        }
    })
}

#[inline(always)]
fn mean_power(samples: &[i16]) -> f32 {
    let squares = samples.iter().map(|&it| u64::from((i32::from(it) * i32::from(it)) as u32));
    squares.sum::<u64>() as f32 / samples.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sine(frequency: f64, amplitude: f64) -> impl Iterator<Item = i16> {
        let sample = move |frame| (std::f64::consts::TAU * frequency * f64::from(frame)).sin();
        (0..10_000).map(move |frame| (amplitude * sample(frame)).round() as i16)
    }

    #[test]
    fn a_tone_is_within_an_octave_under_its_bandwidth() {
        for frequency in [0.07, 0.1, 0.15, 0.2, 0.25] {
            let bandwidth = f64::from(measure(&Vec::from_iter(sine(frequency, 30_000.0))));
            assert!((frequency..2.0 * frequency).contains(&bandwidth), "{frequency}: {bandwidth}");
        }
    }

    #[test]
    fn only_audible_treble_counts() {
        let with_treble = |amplitude| {
            let both = sine(0.01, 20_000.0).zip(sine(0.47, amplitude));
            measure(&Vec::from_iter(both.map(|(bass, treble)| bass + treble)))
        };
        assert_eq!(with_treble(10.0), NARROWEST);
        assert_eq!(with_treble(40.0), 0.5);
        // Its image is at 0.53.
        assert!((0.53..0.54).contains(&with_treble(1_000.0)));
        assert!(with_treble(10_000.0) > 0.56);
    }
}
