//! The real-time decode.

use fearless_simd::{Level, Simd, dispatch};

use super::fir::Fir;
use super::rate::RateConverter;
use super::{EarFilters, HARMONICS};
use crate::{BLOCK, OUTPUT_RATES};

/// Turns a third-order ambisonic field into the signals at two ears.
pub struct BinauralDecoder {
    level: Level,
    channels: [Channel; HARMONICS],
}

/// One harmonic's path to the ears.
struct Channel {
    /// The filters to the mid (half the ears' sum) and the side (half their difference). On a
    /// symmetric head every harmonic reaches only one of the two, which halves the work.
    filters: [Option<Fir>; 2],
    /// The frames that the filters still remember, then room for a block.
    input: Box<[f32]>,
    /// Frames until the last input other than zero has left the filters.
    ringing: usize,
}

impl BinauralDecoder {
    /// Prepares `filters` for output at `rate` hertz, which is clamped to 8 to 192 kHz. Allocates.
    pub fn new(level: Level, filters: &EarFilters, rate: u32) -> Self {
        let [left, right] = filters.ears();
        let rate = rate.clamp(*OUTPUT_RATES.start(), *OUTPUT_RATES.end());
        let converter = RateConverter::new(left[0].len(), filters.rate(), rate);
        let channels = std::array::from_fn(|harmonic| {
            Channel::new([1.0, -1.0].map(|sign| {
                let pairs = left[harmonic].iter().zip(&right[harmonic]);
                let taps: Vec<f32> =
                    pairs.map(|(left, right)| 0.5 * (left + sign * right)).collect();
                let is_heard = taps.iter().any(|&tap| tap != 0.0);
                is_heard
                    .then(|| dispatch!(level, simd => Fir::new(simd, &converter.convert(&taps))))
            }))
        });
        Self { level, channels }
    }

    /// Decodes the first `frames` frames of `field`, at most [`BLOCK`], and adds them to `ears`
    /// (left, right).
    ///
    /// Real-time safe. The output does not depend on how the frames are split between calls, and
    /// a harmonic that has been zero for the filters' length is skipped.
    pub fn process(
        &mut self,
        field: &[[f32; BLOCK]; HARMONICS],
        frames: usize,
        ears: &mut [[f32; BLOCK]; 2],
    ) {
        let frames = frames.min(BLOCK);
        let mut mid_and_side = [[0.0; BLOCK]; 2];
        dispatch!(self.level, simd => {
            for (channel, input) in self.channels.iter_mut().zip(field) {
                channel.process(simd, &input[..frames], &mut mid_and_side);
            }
        });
        let ([mid, side], [left, right]) = (&mid_and_side, ears);
        for frame in 0..frames {
            left[frame] += mid[frame] + side[frame];
            right[frame] += mid[frame] - side[frame];
        }
    }
}

impl Channel {
    fn new(filters: [Option<Fir>; 2]) -> Self {
        let memory = filters.iter().flatten().next().map_or(0, Fir::memory);
        Self { filters, input: vec![0.0; memory + BLOCK].into(), ringing: 0 }
    }

    #[inline(always)]
    fn process<S: Simd>(&mut self, simd: S, input: &[f32], outputs: &mut [[f32; BLOCK]; 2]) {
        let frames = input.len();
        let memory = self.input.len() - BLOCK;
        // Unlike `any`, a fold has no early exit, so it vectorises.
        if input.iter().fold(false, |sounds, &sample| sounds | (sample != 0.0)) {
            self.ringing = frames + memory;
        }
        if self.ringing == 0 {
            return;
        }
        self.ringing = self.ringing.saturating_sub(frames);
        self.input[memory..][..frames].copy_from_slice(input);
        for (filter, output) in self.filters.iter().zip(outputs) {
            if let Some(filter) = filter {
                filter.add_to(simd, &self.input, frames, output);
            }
        }
        self.input.copy_within(frames..frames + memory, 0);
    }
}
