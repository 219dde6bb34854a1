//! Engines to test, signals to play, and ways to measure what comes out.

mod measure;
mod signals;

pub use measure::*;
use roomtone::{Config, Engine, Layout, Offline, Play, Sound, SoundData, Tween, Vectors, Voice};
pub use signals::*;

pub const RATE: u32 = 48_000;
pub const SECOND: usize = RATE as usize;
/// One frame of a game that runs at 60 Hz.
pub const TICK: usize = SECOND / 60;
/// Long enough for any instant change to have finished.
pub const SETTLE: usize = 1_024;
pub const INSTANT: Tween = Tween::INSTANT;

/// A small engine with no limiter, so that frame *n* of the output is frame *n* of the clock.
pub fn config(layout: Layout) -> Config {
    Config {
        real_voices: 64,
        voices: 256,
        limiter: false,
        ..Config::default()
    }
    .with_layout(layout)
}

pub fn engine(layout: Layout) -> Offline {
    Engine::offline(config(layout))
}

/// In mono, a sound that is flat or 1 m away comes out at its own level.
pub fn mono() -> Offline {
    engine(Layout::Mono)
}

pub fn for_each_vector_width(layout: Layout) -> [Config; 3] {
    [Vectors::Widest, Vectors::Avx2, Vectors::Baseline].map(|vectors| Config {
        vectors,
        ..config(layout)
    })
}

/// Short ways to play and record.
pub trait Studio {
    /// Adds mono samples at [`RATE`].
    fn add(&mut self, samples: &[f32]) -> Sound;
    /// Adds mono samples at [`RATE`], and plays them.
    fn start(&mut self, samples: &[f32], play: Play) -> Voice;
    /// Renders interleaved frames.
    fn record(&mut self, frames: usize) -> Vec<f32>;
}

impl Studio for Offline {
    fn add(&mut self, samples: &[f32]) -> Sound {
        self.add_sound(clip(samples))
    }

    fn start(&mut self, samples: &[f32], play: Play) -> Voice {
        let sound = self.add(samples);
        self.play(sound, play)
    }

    fn record(&mut self, frames: usize) -> Vec<f32> {
        let mut out = vec![f32::NAN; frames * self.layout().channels()];
        self.render(&mut out);
        assert!(out.iter().all(|sample| sample.is_finite()));
        out
    }
}

/// What an engine gives in `frames` frames for one sound.
pub fn heard(config: Config, data: SoundData, play: Play, frames: usize) -> Vec<f32> {
    let mut audio = Engine::offline(config);
    let sound = audio.add_sound(data);
    audio.play(sound, play);
    audio.record(frames)
}

#[track_caller]
pub fn assert_below(what: &str, measured: f32, limit: f32) {
    println!("{what}: {measured} (under {limit})");
    assert!(measured < limit, "{what} is {measured}, not under {limit}");
}

#[track_caller]
pub fn assert_near(what: &str, measured: f32, expected: f32, tolerance: f32) {
    println!("{what}: {measured} ({expected} within {tolerance})");
    assert!(
        (measured - expected).abs() <= tolerance,
        "{what} is {measured}, not within {tolerance} of {expected}"
    );
}
