//! Renders the cockpit in mono at unity gain, with no limiter to hide an overload.

use roomtone::{Bus, Config, Engine, Layout, Offline, Patch, Play};
use roomtone_cockpit::{Cockpit, PATCHES};
use roomtone_testkit::SECOND;
use roomtone_testkit::measure::{decibels, rms};

use super::*;

/// The game's frames a second. A snapshot may come on each.
pub const TICKS: usize = 20;

pub fn engine() -> Offline {
    Engine::offline(Config { limiter: false, ..Config::default() }.with_layout(Layout::Mono))
}

pub fn record(audio: &mut Offline, frames: usize) -> Vec<f32> {
    let mut samples = vec![0.0; frames];
    audio.render(&mut samples);
    samples
}

pub fn level(samples: &[f32]) -> f32 {
    decibels(rms(samples))
}

pub fn patch(name: &str) -> Patch {
    Patch::parse(name, PATCHES.iter().find(|it| it.0 == name).unwrap().1).unwrap()
}

/// A cue alone, from its start to its end.
pub fn alone(cue: Cue, play: Play) -> Vec<f32> {
    let mut audio = engine();
    let sound = audio.add_patch(&patch(cue.name())).unwrap();
    audio.play(sound, play);
    let frames = audio.sound_info(sound).unwrap().frames;
    record(&mut audio, frames as usize)
}

/// Plays a cockpit for `seconds`. `network` gives what comes at each time, if anything does.
pub fn fly(
    audio: &mut Offline,
    seconds: usize,
    network: impl Fn(f64) -> Option<Snapshot>,
) -> Vec<f32> {
    let mut cockpit = Cockpit::new(audio);
    let tick = |tick| {
        let now = tick as f64 / TICKS as f64;
        if let Some(snapshot) = network(now) {
            cockpit.receive(audio, &snapshot);
        }
        cockpit.update(audio, now);
        record(audio, SECOND / TICKS)
    };
    (0..seconds * TICKS).flat_map(tick).collect()
}

/// As [`fly`], with no cues.
pub fn layers(seconds: usize, network: impl Fn(f64) -> Option<Snapshot>) -> Vec<f32> {
    let mut audio = engine();
    audio.set_bus_muted(Bus::Effects, true);
    fly(&mut audio, seconds, network)
}

/// Four seconds of the layers of a state, once they have settled.
pub fn steady(state: State) -> Vec<f32> {
    layers(5, |now| Some(at(now, state.clone()))).split_off(SECOND)
}

pub fn thrust(acceleration: f64) -> State {
    state!(acceleration, max_acceleration: 1.0)
}

/// Full thrust, with many miners.
pub fn hard_at_work() -> State {
    State { mining: 3, drones: 5, drones_mining: 5, ..thrust(1.0) }
}
