//! A windowed-sinc resampler for floats, whose ratio may change at any frame.
//!
//! It is for sound that never becomes a clip: generators, microphones and impulse responses.

use std::f64::consts::PI;
use std::sync::LazyLock;

use fearless_simd::{f32x16, prelude::*};

/// With a Blackman window, this is flat to 0.41 of the lower rate, and 74 dB down from 0.59.
const TAPS: usize = 32;
/// The kernel's rows between two frames. Weights are interpolated from one row to the next.
const PHASES: usize = 128;

/// The most frames of input for each frame of output: 192 kHz to 8.
pub const MAX_STEP: f64 = 24.0;
/// Up to this step the kernel is not widened, as what aliases stays above 0.45 of the rate.
const UNWIDENED: f64 = 1.1;

/// The most frames that one [`Resampler::push`] takes.
pub const MAX_PUSH: usize = 512;
/// How far the widest kernel reaches to each side.
const HISTORY: usize = TAPS / 2 * MAX_STEP as usize + 1;
const CAPACITY: usize = 2 * (HISTORY + MAX_PUSH);

type Kernel = [[f32; TAPS]; PHASES + 1];

static KERNEL: LazyLock<Box<Kernel>> = LazyLock::new(|| {
    let weight = |phase: usize, tap: usize| {
        let x = PI * (tap as f64 - (TAPS / 2 - 1) as f64 - phase as f64 / PHASES as f64);
        let window =
            0.42 + 0.5 * (2.0 * x / TAPS as f64).cos() + 0.08 * (4.0 * x / TAPS as f64).cos();
        (if x == 0.0 { 1.0 } else { x.sin() / x } * window) as f32
    };
    Box::new(std::array::from_fn(|phase| std::array::from_fn(|tap| weight(phase, tap))))
});

/// Takes frames in, and gives frames out. The first out is at the time of the first in.
pub struct Resampler {
    kernel: &'static Kernel,
    channels: Box<[[f32; CAPACITY]]>,
    length: usize,
    /// The next frame of output is this far past the input at `frame`.
    frame: usize,
    fraction: f64,
}

impl Resampler {
    /// One that has been given nothing.
    pub fn new(channels: usize) -> Self {
        let channels = vec![[0.0; _]; channels].into();
        Self { kernel: &KERNEL, channels, length: HISTORY, frame: HISTORY, fraction: 0.0 }
    }

    /// How many frames have been pushed that the output has not reached.
    pub fn ahead(&self) -> usize {
        self.length.saturating_sub(self.frame)
    }

    /// Takes up to [`MAX_PUSH`] interleaved frames. Call it only once [`Self::next`] has run out.
    #[inline]
    pub fn push(&mut self, samples: &[f32]) {
        let count = self.channels.len();
        if self.length + samples.len() / count > CAPACITY {
            let spent = self.frame - HISTORY;
            self.channels.iter_mut().for_each(|it| it.copy_within(spent..self.length, 0));
            (self.frame, self.length) = (HISTORY, self.length - spent);
        }
        for (index, channel) in self.channels.iter_mut().enumerate() {
            for (out, frame) in channel[self.length..].iter_mut().zip(samples.chunks_exact(count)) {
                *out = frame[index];
            }
        }
        self.length = (self.length + samples.len() / count).min(CAPACITY);
    }

    /// Gives `take` each channel of one frame, and moves on by `step` frames of input. Returns
    /// false, and does neither, if it needs more input first.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, step: f64, mut take: impl FnMut(usize, f32)) -> bool {
        let step = step.clamp(0.0, MAX_STEP);
        let reach = if step > UNWIDENED { (step * (TAPS / 2) as f64) as usize } else { TAPS / 2 };
        if self.ahead() <= reach {
            return false;
        }
        let around = self.frame + 1 - reach..self.frame + 1 + reach;
        if step == 1.0 && self.fraction == 0.0 {
            self.channels.iter().enumerate().for_each(|(index, it)| take(index, it[self.frame]));
        } else if step > UNWIDENED {
            for (index, channel) in self.channels.iter().enumerate() {
                take(index, self.widened(&channel[around.clone()], step as f32));
            }
        } else {
            let phase = self.fraction * PHASES as f64;
            let row = (phase as usize).min(PHASES - 1);
            let halves =
                |taps: &[f32]| [0, 16].map(|at| f32x16::from_slice(simd, &taps[at..][..16]));
            let (before, after) = (halves(&self.kernel[row]), halves(&self.kernel[row + 1]));
            let share = (phase - row as f64) as f32;
            let early = (after[0] - before[0]).mul_add(share, before[0]);
            let late = (after[1] - before[1]).mul_add(share, before[1]);
            for (index, channel) in self.channels.iter().enumerate() {
                let samples = halves(&channel[around.clone()]);
                take(index, samples[0].mul_add(early, samples[1] * late).reduce_sum());
            }
        }
        let position = self.fraction + step;
        let whole = position as usize;
        (self.frame, self.fraction) = (self.frame + whole, position - whole as f64);
        true
    }

    /// Filters the `samples` round the present frame, with the kernel made `width` times as wide.
    #[inline]
    fn widened(&self, samples: &[f32], width: f32) -> f32 {
        let (centre, scale) =
            ((samples.len() / 2 - 1) as f32 + self.fraction as f32, width.recip());
        let weighted = samples.iter().enumerate().map(|(index, sample)| {
            // The kernel is even, and its first half lies along the rows and then back a tap.
            let phase = (index as f32 - centre).abs() * scale * PHASES as f32;
            let whole = (phase as u32 as usize).min(PHASES * TAPS / 2 - 1);
            let (tap, row) = (TAPS / 2 - 1 - whole / PHASES, whole % PHASES);
            let (before, after) = (self.kernel[row][tap], self.kernel[row + 1][tap]);
            sample * (before + (after - before) * (phase - whole as f32))
        });
        weighted.sum::<f32>() * scale
    }
}
