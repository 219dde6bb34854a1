//! A feedback delay.

use fearless_simd::dispatch;

use super::delay_line::{DelayLine, FadingTap};
use super::parameter::parameters;
use super::{Block, Effect, MAX_CHANNELS, Parameter, flushed};
use crate::BLOCK;

/// Echoes. A change of `time` cross-fades, so it bends no pitch.
#[derive(Default)]
pub struct Delay {
    initial: Initial,
    lines: Vec<DelayLine>,
    /// The state of each channel's damping filter.
    lows: [f32; MAX_CHANNELS],
    now: usize,
    tap: FadingTap,
}

parameters! { Delay:
    /// From one echo to the next, in seconds.
    TIME time: linear(0.001..=2.5, 0.25);
    /// The gain from one echo to the next.
    FEEDBACK feedback: linear(0.0..=0.99, 0.35);
    /// How much duller each echo is than the last. At 0.5, they lose what is above about 5 kHz.
    DAMPING damping: linear(0.0..=0.99, 0.0);
    /// The gain of the first echo.
    WET wet: linear(0.0..=4.0, 0.5);
    /// The gain of the sound itself.
    DRY dry: linear(0.0..=4.0, 1.0);
}

impl Effect for Delay {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, rate: u32, channels: usize) {
        let new = |_| DelayLine::new((self.longest_delay() * rate as f32) as usize);
        let lines = (0..channels).map(new).collect();
        *self = Self { initial: std::mem::take(&mut self.initial), lines, ..Self::default() };
    }

    fn longest_delay(&self) -> f32 {
        *self.initial.0[TIME].range.end()
    }

    fn process(&mut self, block: &mut Block) {
        self.tap.follow(block, block.parameter(TIME));
        let (run, frames) = (self.tap.longest_run(), block.frames);
        let pole = block.parameter(DAMPING).powf(48_000.0 / block.rate as f32);
        let ramps = [block.ramp(FEEDBACK), block.ramp(WET), block.ramp(DRY)];

        let mut buffers = [[0.0; BLOCK]; 2];
        dispatch!(block.level, _simd => for (channel, samples) in block.channels() {
            let (line, low) = (&mut self.lines[channel], &mut self.lows[channel]);
            let (mut now, mut tap, mut ramps) = (self.now, self.tap, ramps);
            for samples in samples.chunks_mut(run) {
                let [feedback, wet, dry] = ramps;
                let [echo, other] = buffers.each_mut().map(|it| &mut it[..samples.len()]);
                tap.read(line, now, echo, other);
                feedback.write(echo, other);
                if pole > 0.0 {
                    for sample in &mut *other {
                        *low = *low * pole + *sample * (1.0 - pole);
                        *sample = *low;
                    }
                }
                *low = flushed(other[other.len() - 1]);
                other.iter_mut().zip(&*samples).for_each(|(sum, input)| *sum = flushed(*sum + input));
                line.write(now, other);
                dry.apply(samples);
                wet.add(echo, samples);
                now = now.wrapping_add(samples.len());
                tap.elapse(samples.len());
                ramps.iter_mut().for_each(|it| it.elapse(samples.len()));
            }
        });
        self.now = self.now.wrapping_add(frames);
        self.tap.elapse(frames);
    }
}
