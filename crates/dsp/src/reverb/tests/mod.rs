//! Tests of rendered samples.

mod changes;
mod levels;
mod measure;
mod params;
mod robustness;
mod sound;

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{LINES, Reverb, ReverbOutput, ReverbParams};
use crate::BLOCK;

const RATE: u32 = 48_000;

const PRESETS: [ReverbParams; 9] = [
    ReverbParams::SMALL_ROOM,
    ReverbParams::ROOM,
    ReverbParams::STONE_ROOM,
    ReverbParams::HALLWAY,
    ReverbParams::HALL,
    ReverbParams::OUTDOORS,
    ReverbParams::UNDERWATER,
    ReverbParams::CAVE,
    ReverbParams::EFX_DEFAULT,
];

/// The default room with some fields changed.
macro_rules! room {
    ($($field:ident: $value:expr),* $(,)?) => {
        ReverbParams { $($field: $value,)* ..ReverbParams::default() }
    };
}
use room;

type Lines = [Vec<f32>; LINES];

/// A reverb, and all that it has put out.
struct Recorder {
    reverb: Reverb,
    early: Lines,
    late: Lines,
}

impl Recorder {
    fn new(params: &ReverbParams) -> Self {
        Self::on(Level::new(), RATE, params)
    }

    fn on(level: Level, rate: u32, params: &ReverbParams) -> Self {
        let mut reverb = Reverb::new(level, rate);
        reverb.set(params);
        Self { reverb, early: Lines::default(), late: Lines::default() }
    }

    /// Makes one call, and returns what it did.
    fn call(&mut self, input: &[f32]) -> bool {
        let mut output = ReverbOutput::default();
        let sounding = self.reverb.process(input, &mut output);
        let blocks = output.early.iter().chain(&output.late);
        for (line, block) in self.early.iter_mut().chain(&mut self.late).zip(blocks) {
            line.extend(&block[..input.len()]);
        }
        sounding
    }

    fn play(mut self, input: &[f32]) -> Self {
        for block in input.chunks(BLOCK) {
            self.call(block);
        }
        self
    }

    /// Sets the parameters every `interval` frames, to those for the count of intervals so far.
    fn play_changing(
        mut self,
        input: &[f32],
        interval: usize,
        params: impl Fn(usize) -> ReverbParams,
    ) -> Self {
        for (step, part) in input.chunks(interval).enumerate() {
            self.reverb.set(&params(step));
            self = self.play(part);
        }
        self
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<f32>> {
        self.early.iter().chain(&self.late)
    }

    /// Both parts, as left and right.
    fn stereo(&self) -> [Vec<f32>; 2] {
        let (early, late) = (stereo(&self.early), stereo(&self.late));
        [0, 1].map(|side| sum(&early[side], &late[side], 1.0))
    }
}

fn stereo(lines: &Lines) -> [Vec<f32>; 2] {
    [0, 1].map(|side| sum(&lines[side], &lines[side + 2], FRAC_1_SQRT_2))
}

fn sum(first: &[f32], second: &[f32], gain: f32) -> Vec<f32> {
    first.iter().zip(second).map(|(first, second)| (first + second) * gain).collect()
}

fn frames(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

fn impulse(frames: usize) -> Vec<f32> {
    let mut input = vec![0.0; frames];
    input[0] = 1.0;
    input
}

/// The response to an impulse, until it has fallen by about 45 dB.
fn response(params: &ReverbParams) -> Recorder {
    let longest_ratio = params.decay_hf_ratio.max(params.decay_lf_ratio).max(1.0);
    let seconds = 0.3 + params.reflections_delay + 0.75 * params.decay_time * longest_ratio;
    Recorder::new(params).play(&impulse(frames(seconds)))
}

/// A sine of a whole number of hertz, which fades in over 50 ms.
fn sine(hertz: usize, seconds: f32) -> Vec<f32> {
    let sample = |frame: usize| {
        let phase = (frame * hertz % RATE as usize) as f32 / RATE as f32;
        let fade = (frame as f32 / frames(0.05) as f32).min(1.0);
        (TAU * phase).sin() * fade * fade * (3.0 - 2.0 * fade)
    };
    (0..frames(seconds)).map(sample).collect()
}

/// White, from −1 to 1.
fn noise(frames: usize) -> Vec<f32> {
    let mut state = 1_u32;
    let sample = |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state.cast_signed() as f32 / i32::MAX as f32
    };
    (0..frames).map(sample).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Legal parameters, with half of the fields at one end of their range.
fn any_params() -> impl Strategy<Value = ReverbParams> {
    (prop::array::uniform19(-0.5_f32..1.5), any::<bool>()).prop_map(|(shares, limit)| {
        let mut shares = shares.into_iter();
        let mut within = |least: f32, most: f32| least + (most - least) * shares.next().unwrap();
        room! {
            density: within(0.0, 1.0),
            diffusion: within(0.0, 1.0),
            gain: within(0.0, 1.0),
            gain_hf: within(0.0, 1.0),
            gain_lf: within(0.0, 1.0),
            decay_time: within(0.1, 20.0),
            decay_hf_ratio: within(0.1, 2.0),
            decay_lf_ratio: within(0.1, 2.0),
            reflections_gain: within(0.0, 3.16),
            reflections_delay: within(0.0, 0.3),
            late_gain: within(0.0, 10.0),
            late_delay: within(0.0, 0.1),
            echo_time: within(0.075, 0.25),
            echo_depth: within(0.0, 1.0),
            modulation_time: within(0.04, 4.0),
            modulation_depth: within(0.0, 1.0),
            air_absorption_gain_hf: within(0.892, 1.0),
            hf_reference: within(1000.0, 20000.0),
            lf_reference: within(20.0, 1000.0),
            decay_hf_limit: limit,
        }
        .clamped()
    })
}
