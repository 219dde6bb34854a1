//! A delay that an LFO sweeps: chorus, flanger and vibrato.

use fearless_simd::{dispatch, f32x4, prelude::*};

use super::oscillator::{Oscillator, Waveform};
use super::parameter::parameters;
use super::swept_line::{SweptLine, Tap};
use super::{Block, Effect, Parameter, flushed_lanes};
use crate::{BLOCK, Gain};

/// The time constant with which the sweep follows its parameters, in seconds. Moving a delay bends
/// the pitch, so it must start and stop gently.
const INERTIA: f32 = 0.05;

/// Mixes a sound with a slightly duller copy whose delay sweeps. With a `mix` of 1, that is vibrato.
#[derive(Default)]
#[doc(alias = "flanger", alias = "vibrato")]
pub struct Chorus {
    initial: Initial,
    waveform: Waveform,
    lines: Vec<SweptLine>,
    lfo: Oscillator,
    now: usize,
    /// The sweep's middle and its swing in frames, and the right side's lead in turns.
    sweep: Option<[Gain; 3]>,
}

parameters! { Chorus:
    /// The middle of the sweep, in seconds.
    DELAY delay: logarithmic(0.000_1..=0.05, 0.016);
    /// How far it sweeps to each side, as a share of the delay.
    DEPTH depth: linear(0.0..=1.0, 0.15);
    /// Sweeps a second.
    RATE rate: linear(0.0..=20.0, 0.9);
    /// How far the sweep on the right leads that on the left, in degrees. Any but 0 widens the sound.
    PHASE phase: linear(-180.0..=180.0, 0.0);
    /// The gain from the copy back into the delay.
    FEEDBACK feedback: linear(-0.95..=0.95, 0.0);
    /// The copy's share of the output.
    MIX mix: linear(0.0..=1.0, 0.5);
}

impl Chorus {
    /// A short, deep and slow sweep with feedback: 2 ms, 0.9, 0.25 Hz and 0.5.
    pub fn flanger() -> Self {
        Self::default().delay(0.002).depth(0.9).rate(0.25).feedback(0.5)
    }

    /// Sets the shape of the sweep, which is a sine by default.
    #[must_use]
    pub fn waveform(self, waveform: Waveform) -> Self {
        Self { waveform, ..self }
    }

    /// The sweep over this block.
    fn follow(&mut self, block: &Block) -> [Gain; 3] {
        let middle = block.parameter(DELAY) * block.rate as f32;
        let wanted = [middle, middle * block.parameter(DEPTH), block.parameter(PHASE) / 360.0];
        let sweep = self.sweep.get_or_insert(wanted.map(Gain::steady));
        if block.elapsed == 0 {
            let kept = 1.0 - block.period as f32 / (INERTIA * block.rate as f32);
            for (ramp, wanted) in sweep.iter_mut().zip(wanted) {
                let lack = (ramp.at(0) - wanted) * kept;
                ramp.aim(
                    if lack.abs() < 1e-4 { wanted } else { wanted + lack },
                    block.period as u32,
                );
            }
        }
        let present = *sweep;
        sweep.iter_mut().for_each(|it| it.elapse(block.frames));
        present
    }
}

impl Effect for Chorus {
    fn parameters(&self) -> Vec<Parameter> {
        self.initial.0.clone()
    }

    fn prepare(&mut self, rate: u32, channels: usize) {
        self.lines =
            SweptLine::for_channels(channels, (self.longest_delay() * rate as f32) as usize);
        (self.lfo, self.sweep) = Default::default();
    }

    fn longest_delay(&self) -> f32 {
        2.0 * self.initial.0[DELAY].range.end()
    }

    fn process(&mut self, block: &mut Block) {
        let (frames, [middle, swing, lead]) = (block.frames, self.follow(block));
        let sides = if lead.at(0) == 0.0 && lead.at(frames) == 0.0 { 1 } else { 2 };
        let ([mut feedbacks, mut mixes], right_shares) =
            ([[0.0; BLOCK]; 2], block.right_shares(0.15));
        dispatch!(block.level, simd => {
            block.ramp(FEEDBACK).offset(&mut feedbacks[..frames]);
            block.ramp(MIX).offset(&mut mixes[..frames]);
            let (mut phases, mut taps) = (self.lfo.phases(simd, block, RATE), [[Tap::default(); BLOCK]; 2]);
            for taps in &mut taps[..sides] {
                let mut delays = self.waveform.shape(simd, block, block.parameter(RATE), phases);
                swing.apply(&mut delays[..frames]);
                middle.offset(&mut delays[..frames]);
                for (tap, delay) in taps.iter_mut().zip(&delays[..frames]) {
                    *tap = Tap::b_spline(delay.max(Tap::SHORTEST));
                }
                lead.offset(&mut phases[..frames]);
            }
            block.in_lanes(simd, #[inline(always)] |group, signal| {
                let (line, right) = (&mut self.lines[group], f32x4::load_array(simd, right_shares[group]));
                for (frame, sample) in signal.iter_mut().enumerate().take(BLOCK) {
                    let now = self.now.wrapping_add(frame);
                    let mut copy = line.tap(simd, now, &taps[0][frame]);
                    if sides == 2 {
                        copy = (line.tap(simd, now, &taps[1][frame]) - copy).mul_add(right, copy);
                    }
                    line.set(now, flushed_lanes(copy.mul_add(feedbacks[frame], *sample)));
                    *sample = (copy - *sample).mul_add(mixes[frame], *sample);
                }
            });
        });
        self.now = self.now.wrapping_add(frames);
    }
}
