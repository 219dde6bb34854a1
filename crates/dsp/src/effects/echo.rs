//! A ping-pong delay, as EFX's echo is.

use std::f32::consts::TAU;

use fearless_simd::dispatch;

use super::delay_line::{DelayLine, FadingTap};
use super::parameter::parameters;
use super::{Block, Effect, Parameter, flushed};
use crate::{BLOCK, Layout};

/// Where `damping` is measured, in hertz.
const TREBLE: f32 = 5_000.0;

/// Replaces a bus's sound with echoes that pass from side to side, for a bus that others send to.
#[derive(Default)]
#[doc(alias = "ping-pong")]
pub struct Echo {
    initial: Initial,
    line: DelayLine,
    taps: [FadingTap; 2],
    /// The state of the damping shelf.
    low: f32,
    now: usize,
}

parameters! { Echo:
    /// From the sound to its first echo, in seconds.
    DELAY delay: linear(0.0..=1.0, 0.1);
    /// From that to the second, which is on the other side and is fed back.
    GAP gap: linear(0.0..=1.0, 0.1);
    /// The gain from one pair of echoes to the next.
    FEEDBACK feedback: linear(0.0..=1.0, 0.5);
    /// The share that each pair loses at 5 kHz.
    DAMPING damping: linear(0.0..=0.94, 0.5);
    /// At 1 the first echo is on the left, at -1 on the right, and at 0 both are ahead.
    SPREAD spread: linear(-1.0..=1.0, 1.0);
}

impl Effect for Echo {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, rate: u32, _: usize) {
        let line = DelayLine::new((self.longest_delay() * rate as f32) as usize);
        *self = Self { initial: std::mem::take(&mut self.initial), line, ..Self::default() };
    }

    fn longest_delay(&self) -> f32 {
        self.initial.0[DELAY].range.end() + self.initial.0[GAP].range.end()
    }

    fn process(&mut self, block: &mut Block) {
        let Self { line, taps: [first, second], low, now, .. } = self;
        first.follow(block, block.parameter(DELAY));
        second.follow(block, block.parameter(DELAY) + block.parameter(GAP));
        // A first-order shelf has half of its loss in decibels at the middle of its slope.
        let kept = 1.0 - block.parameter(DAMPING);
        let pole = (-TAU * TREBLE * kept / block.rate as f32).exp();
        let [mut bass, mut treble] = block.ramps_of(|values| {
            let shelf = (1.0 - values[DAMPING]).powi(2);
            [1.0 - shelf, shelf].map(|share| share * values[FEEDBACK])
        });
        let (frames, run) = (block.frames, second.longest_run());
        let [mut early, mut late, mut spare] = [[0.0; BLOCK]; 3];
        dispatch!(block.level, _simd => {
            let (mut input, start) = (block.take_omni(), *now);
            for (input, late) in input[..frames].chunks_mut(run).zip(late[..frames].chunks_mut(run)) {
                let lows = &mut spare[..input.len()];
                second.read(line, *now, late, lows);
                *low = flushed(one_pole(pole, *low, late, lows));
                bass.add(lows, input);
                treble.add(late, input);
                input.iter_mut().for_each(|it| *it = flushed(*it));
                line.write(*now, input);
                *now = now.wrapping_add(input.len());
                second.elapse(input.len());
                bass.elapse(input.len());
                treble.elapse(input.len());
            }
            first.read(line, start, &mut early[..frames], &mut spare[..frames]);
            first.elapse(frames);
            // Stereo panning would widen the azimuth by half.
            let scale = if block.layout == Layout::Stereo { 2.0 / 3.0 } else { 1.0 };
            for (echo, side) in [(&early, scale), (&late, -scale)] {
                block.add_from(&echo[..frames], |values| side * values[SPREAD].asin().to_degrees());
            }
        });
    }
}

/// A one-pole low-pass whose last output was `state`. Gives its new state.
///
/// Each four frames are first filtered as if from rest, so that only one step in four waits on another.
#[inline(always)]
fn one_pole(pole: f32, mut state: f32, input: &[f32], out: &mut [f32]) -> f32 {
    let (gain, powers) = (1.0 - pole, [1, 2, 3, 4].map(|it| pole.powi(it)));
    let ((fours, rest), (out_fours, out_rest)) = (input.as_chunks::<4>(), out.as_chunks_mut::<4>());
    for (out, four) in out_fours.iter_mut().zip(fours) {
        let mut from_rest = four.map(|it| it * gain);
        (1..4).for_each(|at| from_rest[at] += pole * from_rest[at - 1]);
        *out = [0, 1, 2, 3].map(|at| from_rest[at] + powers[at] * state);
        state = out[3];
    }
    for (out, sample) in out_rest.iter_mut().zip(rest) {
        state = state * pole + sample * gain;
        *out = state;
    }
    state
}
