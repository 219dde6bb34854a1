//! Engines to test, signals to play, and ways to measure what comes out.

mod forms;
mod signals;

pub use forms::Form;
use roomtone::{Bus, ReverbParams, ReverbSend, Room, Sound, SoundData, Tween, Vectors, Voice};
use roomtone::{Config, EndReason, Engine, Event, Filter, Layout, Listener, Offline, Play, Reverb};
pub use roomtone_testkit::measure::*;
pub use roomtone_testkit::{RATE, SECOND};
pub use signals::*;

/// One frame of a game that runs at 60 Hz.
pub const TICK: usize = SECOND / 60;
/// Long enough for any instant change to have finished.
pub const SETTLE: usize = 1_024;
pub const INSTANT: Tween = Tween::INSTANT;
pub const LOOPING: Play = Play::flat().looping(true);
/// In the default axes, at the distance where a sound has its full level.
pub const AHEAD: [f32; 3] = [0.0, 0.0, -1.0];
pub const RIGHT: [f32; 3] = [1.0, 0.0, 0.0];
pub const ROOMS: [Room; 8] = [
    Room::SMALL_ROOM,
    Room::ROOM,
    Room::STONE_ROOM,
    Room::HALLWAY,
    Room::HALL,
    Room::OUTDOORS,
    Room::UNDERWATER,
    Room::CAVE,
];

/// A small engine with no limiter, so that frame *n* of the output is frame *n* of the clock.
pub fn config(layout: Layout) -> Config {
    Config { real_voices: 64, voices: 256, limiter: false, ..Config::default() }.with_layout(layout)
}

pub fn engine(layout: Layout) -> Offline {
    Engine::offline(config(layout))
}

/// In mono, a sound that is flat or 1 m away comes out at its own level.
pub fn mono() -> Offline {
    engine(Layout::Mono)
}

/// A voice on each bus, at levels whose sum shows which are heard.
pub fn one_on_each_bus() -> Offline {
    let mut audio = mono();
    for (bus, level) in Bus::ALL.into_iter().zip([0.01, 0.02, 0.04, 0.08, 0.16]) {
        audio.hold(level, Play::flat().bus(bus));
    }
    audio
}

pub fn for_each_vector_width(layout: Layout) -> [Config; 3] {
    [Vectors::Widest, Vectors::Avx2, Vectors::Baseline]
        .map(|vectors| Config { vectors, ..config(layout) })
}

/// Short ways to play and record.
pub trait Studio {
    /// Adds mono samples at [`RATE`].
    fn add(&mut self, samples: &[f32]) -> Sound;
    /// Adds mono samples at [`RATE`], and plays them.
    fn start(&mut self, samples: &[f32], play: Play) -> Voice;
    /// Renders interleaved frames.
    fn record(&mut self, frames: usize) -> Vec<f32>;
    /// Loops a level, so that the output shows the voice's gain.
    fn hold(&mut self, level: f32, play: Play) -> Voice;
    /// The last sample, once instant changes have finished.
    fn level(&mut self) -> f32;
    /// Renders `ticks` frames of a game, with a call to `act` before each.
    fn run(&mut self, ticks: usize, act: impl FnMut(&mut Self, usize)) -> Vec<f32>;
    /// Takes the events, and gives the voice, frame and reason of each end.
    fn endings(&mut self) -> Vec<(Voice, u64, EndReason)>;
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

    fn hold(&mut self, level: f32, play: Play) -> Voice {
        self.start(&[1.0; 1_000], play.gain(level).looping(true))
    }

    fn level(&mut self) -> f32 {
        self.record(SETTLE).pop().unwrap()
    }

    fn run(&mut self, ticks: usize, mut act: impl FnMut(&mut Self, usize)) -> Vec<f32> {
        let tick = |tick| {
            act(self, tick);
            self.record(TICK)
        };
        (0..ticks).flat_map(tick).collect()
    }

    fn endings(&mut self) -> Vec<(Voice, u64, EndReason)> {
        let ending = |event| match event {
            Event::Ended { voice, at, reason, .. } => Some((voice, at.0, reason)),
            _ => None,
        };
        self.events().filter_map(ending).collect()
    }
}

/// Still, and facing as it does at first in the default axes.
pub fn listener_at(position: [f32; 3]) -> Listener {
    Listener { position, forward: AHEAD, up: [0.0, 1.0, 0.0], velocity: [0.0; 3] }
}

/// `play`, heard only through a new reverb.
pub fn through_reverb(audio: &mut Engine, params: ReverbParams, play: Play) -> (Reverb, Play) {
    let (to, filter) = (audio.add_reverb(params).unwrap(), Filter::OPEN);
    (to, play.direct(Filter::CLOSED).sends(&[ReverbSend { to, filter }]))
}

/// Each channel of what a reverb makes of an impulse.
pub fn reverb_response(
    layout: Layout,
    params: ReverbParams,
    play: Play,
    frames: usize,
) -> Vec<Vec<f32>> {
    let mut audio = engine(layout);
    let (_, play) = through_reverb(&mut audio, params, play);
    audio.start(&impulse(), play);
    channels(&audio.record(frames), layout)
}

/// Each channel of what becomes of an impulse.
pub fn response(config: Config, play: Play) -> Vec<Vec<f32>> {
    let layout = config.output.layout.unwrap();
    channels(&heard(config, clip(&impulse()), play, SECOND / 4), layout)
}

pub fn channels(interleaved: &[f32], layout: Layout) -> Vec<Vec<f32>> {
    let count = layout.channels();
    let channel = |first| interleaved[first..].iter().step_by(count).copied().collect();
    (0..count).map(channel).collect()
}

/// What an engine gives in `frames` frames for one sound.
pub fn heard(config: Config, data: SoundData, play: Play, frames: usize) -> Vec<f32> {
    let mut audio = Engine::offline(config);
    let sound = audio.add_sound(data);
    audio.play(sound, play);
    audio.record(frames)
}
