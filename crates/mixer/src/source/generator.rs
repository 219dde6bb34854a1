//! Sound that the audio thread pulls from the game's own code.

use std::fmt;

use fearless_simd::Simd;
use roomtone_dsp::Plane;
use roomtone_dsp::resampler::Resampler;

use super::{Playhead, fixed};
use crate::{Format, MAX_CHANNELS};

/// The frames that a generator is asked for at a time, so that it cannot tell how callbacks fall.
const PULL: usize = 64;

/// A playhead's frames are counted in spans of this many, as it has only 32 bits for them.
const SPAN: u32 = 1 << 30;

/// Samples are clamped to this (+60 dB).
const LOUDEST: f32 = 1_000.0;

/// A source of sound that the audio thread pulls from: a synthesiser, a tracker or an emulator.
///
/// A closure that fills a slice is one, and never ends.
pub trait Generator: Send + 'static {
    /// Fills `out`, which holds zeros, with interleaved frames where full scale is 1. Returns how
    /// many samples it wrote: fewer than `out` holds ends the voice.
    ///
    /// It must not allocate, lock, block or panic. NaN and infinity become silence.
    fn generate(&mut self, out: &mut [f32]) -> usize;

    /// A factor on the speed that it is played at, for following another clock.
    fn speed(&self) -> f32 {
        1.0
    }
}

impl<F: FnMut(&mut [f32]) + Send + 'static> Generator for F {
    fn generate(&mut self, out: &mut [f32]) -> usize {
        self(out);
        out.len()
    }
}

/// A [`Generator`], resampled to the output. Make it away from the audio thread.
pub struct Generated {
    generator: Box<dyn Generator>,
    format: Format,
    resampler: Resampler,
    /// Its [speed](Generator::speed), as of the last pull.
    speed: f64,
    /// Once it has ended, the frames of silence that have been pushed after it.
    padding: Option<usize>,
    /// Each channel of the frames that are being mixed.
    out: Box<[Plane]>,
}

impl Generated {
    /// `format` is that of the frames that it generates.
    pub fn new(generator: Box<dyn Generator>, format: Format) -> Box<Self> {
        let (resampler, out) =
            (Resampler::new(format.channels()), vec![[0.0; _]; format.channels()].into());
        Box::new(Self { generator, format, resampler, speed: 1.0, padding: None, out })
    }

    /// The format of the frames that it generates.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Makes `frames` of the part that is being mixed, at a playhead's `step`.
    #[inline(never)]
    pub(crate) fn render<S: Simd>(&mut self, simd: S, step: u64, frames: std::ops::Range<usize>) {
        let step = step as f64 / fixed(1) as f64;
        simd.vectorize(
            #[inline(always)]
            || {
                for frame in frames {
                    while !self
                        .resampler
                        .next(simd, step * self.speed, |channel, it| self.out[channel][frame] = it)
                    {
                        self.pull();
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn pull(&mut self) {
        let (mut samples, channels) = ([0.0; PULL * MAX_CHANNELS], self.format.channels());
        let samples = &mut samples[..PULL * channels];
        if let Some(padding) = &mut self.padding {
            *padding += PULL;
        } else {
            let frames = (self.generator.generate(samples) / channels).min(PULL);
            self.padding = (frames < PULL).then_some(PULL - frames);
            samples[frames * channels..].fill(0.0);
            for sample in &mut *samples {
                *sample = if sample.is_normal() { sample.clamp(-LOUDEST, LOUDEST) } else { 0.0 };
            }
            let speed = self.generator.speed();
            self.speed = if speed.is_finite() { speed.clamp(0.25, 4.0).into() } else { 1.0 };
        }
        self.resampler.push(samples);
    }

    pub(super) fn channel(&self, channel: usize) -> &Plane {
        &self.out[channel]
    }

    /// Wraps a playhead that has moved on, and says whether the sound is over. The playhead only
    /// counts time: a generator is not pulled while its voice is virtual or paused.
    pub(super) fn has_ended(&self, head: &mut Playhead) -> bool {
        head.span += u64::from(head.frame() / SPAN);
        head.position %= fixed(SPAN);
        self.padding.is_some_and(|padding| padding >= self.resampler.ahead())
    }

    pub(super) fn position(head: Playhead) -> u64 {
        head.span * u64::from(SPAN) + u64::from(head.frame())
    }
}

impl fmt::Debug for Generated {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Generated").field("format", &self.format).finish_non_exhaustive()
    }
}
