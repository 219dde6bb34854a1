//! A time-domain pitch shifter, whose splices are chosen by cross-correlation.
//!
//! One tap slides along a delay line. Before it runs off an end, it cross-fades to the place where
//! the waveform is most alike, so a pitched sound keeps its phase. All channels splice together.

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::delay_line::DelayLine;
use super::parameter::parameters;
use super::svf::{Section, Svf};
use super::swept_line::{SweptLine, Tap};
use super::{Block, Effect, Parameter};
use crate::{BLOCK, Gain, bits};

/// The shortest and the longest splice, in seconds. Between them lies a period of 67 Hz.
const JUMPS: [f32; 2] = [0.01, 0.025];
/// So many seconds of the waveform are compared.
const COMPARED: f32 = 0.008;

/// The Q of each section of a fourth-order Butterworth filter.
const BUTTERWORTH: [f32; 2] = [0.541_196_1, 1.306_563];

/// Changes pitch, and leaves time as it is. The output is up to 35 ms late.
#[derive(Default)]
pub struct PitchShifter {
    initial: Initial,
    anti_aliasing: Svf<2>,
    lines: Vec<SweptLine>,
    /// The sum of the channels, in which splices are looked for.
    sum: DelayLine,
    now: usize,
    /// In frames: the tap's delay, and that of the tap that is fading out.
    delays: [f64; 2],
    /// The share that the latter still has.
    fade: f32,
    jumps: [usize; 2],
    /// Room for the stretch that is searched.
    searched: Vec<f32>,
}

parameters! { PitchShifter:
    /// 12 is an octave up.
    SEMITONES semitones: linear(-24.0..=24.0, 0.0);
}

fn ratio(values: &[f32]) -> f32 {
    (values[SEMITONES] / 12.0).exp2()
}

impl PitchShifter {
    /// Moves the taps on by a frame, and gives them as they are at frame `now`.
    #[inline(always)]
    fn slide<S: Simd>(&mut self, simd: S, now: usize, ratio: f32) -> [Tap; 2] {
        let ([least, most], shortest) = (self.jumps.map(|it| it as f64), f64::from(Tap::SHORTEST));
        let slope = 1.0 - ratio;
        self.delays = self.delays.map(|it| (it + f64::from(slope)).clamp(shortest, 2.0 * most));
        let delay = self.delays[0];
        let is_due = if slope < 0.0 {
            delay < least + shortest
        } else {
            slope > 0.0 && delay > most + shortest
        };
        if is_due && self.fade == 0.0 {
            let jump = self.best_jump(simd, now.wrapping_sub(delay as usize), slope < 0.0);
            (self.delays, self.fade) = ([delay + jump, delay], 1.0);
        }
        // A fade ends well before the taps have slid by the shortest jump. So each splice gains room,
        // and a tap that starts at the end of the line gets clear of it.
        self.fade = (self.fade - slope.abs().max(0.5) / (0.75 * least as f32)).max(0.0);
        let old = self.fade * self.fade * (3.0 - 2.0 * self.fade);
        [
            Tap::catmull_rom(self.delays[0] as f32, 1.0 - old),
            Tap::catmull_rom(self.delays[1] as f32, old),
        ]
    }

    /// The change of delay, `back` or forward, that leads to the sound most like that before `frame`.
    #[inline(always)]
    fn best_jump<S: Simd>(&mut self, simd: S, frame: usize, back: bool) -> f64 {
        let ([least, most], sum) = (self.jumps, &self.sum);
        let compared = self.searched.len() - most;
        sum.read(frame.wrapping_sub(compared + if back { most } else { 0 }), &mut self.searched);
        let stretch = |start: usize| self.searched[start..][..compared].as_chunks::<16>().0;
        let (here, mut best) = (stretch(if back { most } else { 0 }), (f32::MIN, least));
        for jump in least..=most {
            let [mut product, mut energy] = [f32x16::splat(simd, 0.0); 2];
            for (here, there) in here.iter().zip(stretch(if back { most - jump } else { jump })) {
                let there = f32x16::from_slice(simd, there);
                product = there.mul_add(f32x16::from_slice(simd, here), product);
                energy = there.mul_add(there, energy);
            }
            let likeness = product.reduce_sum() / (energy.reduce_sum() + 1e-20).sqrt();
            if likeness > best.0 {
                best = (likeness, jump);
            }
        }
        if back { best.1 as f64 } else { -(best.1 as f64) }
    }
}

impl Effect for PitchShifter {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, rate: u32, channels: usize) {
        let frames = |seconds: f32| (seconds * rate as f32) as usize;
        *self = Self {
            lines: SweptLine::for_channels(channels, frames(self.longest_delay())),
            sum: DelayLine::new(frames(self.longest_delay())),
            jumps: JUMPS.map(frames),
            searched: vec![0.0; frames(JUMPS[1]) + frames(COMPARED).next_multiple_of(16)],
            initial: std::mem::take(&mut self.initial),
            ..Self::default()
        };
    }

    fn longest_delay(&self) -> f32 {
        2.0 * (JUMPS[1] + COMPARED)
    }

    fn process(&mut self, block: &mut Block) {
        let (frames, rate, ratios) = (block.frames, block.rate as f32, block.ramp_of(ratio));
        self.anti_aliasing.process(block, |values| {
            BUTTERWORTH.map(|q| Section::low_pass(0.42 * rate / ratio(values), q))
        });
        let mut sum = [0.0; BLOCK];
        dispatch!(block.level, simd => {
            for channel in bits(block.active & block.metered) {
                Gain::steady(1.0).add(&block.planes[channel][..frames], &mut sum);
            }
            self.sum.write(self.now, &sum[..frames]);
            let mut taps = [[Tap::default(); 2]; BLOCK];
            for (frame, taps) in taps.iter_mut().enumerate().take(frames) {
                *taps = self.slide(simd, self.now.wrapping_add(frame), ratios.at(frame));
            }
            block.in_lanes(simd, #[inline(always)] |group, signal| {
                let line = &mut self.lines[group];
                for (frame, (sample, [new, old])) in signal.iter_mut().zip(&taps).enumerate() {
                    let now = self.now.wrapping_add(frame);
                    line.set(now, *sample);
                    *sample = line.tap(simd, now, new) + line.tap(simd, now, old);
                }
            });
        });
        self.now = self.now.wrapping_add(frames);
    }
}
