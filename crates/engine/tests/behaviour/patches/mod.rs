//! Patches: what they sound like, how they play as voices, and their files.

mod aliasing;
mod controls;
mod files;
mod layers;
mod voices;
mod world;

use roomtone::patch::{Control, Envelope, Layer, Lfo, Param, Patch, Shape};
use roomtone::{Config, Engine, Layout, Offline, Play, SoundData, Voice};

use crate::kit::*;

fn of(layer: Layer) -> Patch {
    Patch::new().layer(layer)
}

/// With one control, `x`.
fn steered(layer: Layer) -> Patch {
    of(layer).control(Control::new("x"))
}

fn data(patch: &Patch) -> SoundData {
    SoundData::from_patch(patch).unwrap()
}

fn start(audio: &mut Engine, patch: &Patch, play: Play) -> Voice {
    let sound = audio.add_patch(patch).unwrap();
    audio.play(sound, play)
}

fn mono_at(rate: u32) -> Offline {
    let mut audio = mono();
    audio.configure(rate, Layout::Mono);
    audio
}

/// Half a second of a layer that is held, once it has settled.
fn steady(config: Config, layer: Layer) -> Vec<f32> {
    heard(config, data(&of(layer)), LOOPING, SECOND * 6 / 10).split_off(SECOND / 10)
}

fn held(layer: Layer) -> Vec<f32> {
    steady(config(Layout::Mono), layer)
}

/// The first second of a patch that does not loop.
fn once(patch: &Patch) -> Vec<f32> {
    heard(config(Layout::Mono), data(patch), Play::flat(), SECOND)
}

fn at(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

/// The peak within 1 ms of a time.
fn level_at(samples: &[f32], seconds: f32) -> f32 {
    peak(&samples[at(seconds - 0.001)..at(seconds + 0.001)])
}

/// The amplitude of a steady partial, if `samples` hold a whole number of its cycles.
fn partial(samples: &[f32], hertz: f32) -> f32 {
    2.0 * gain_at(samples, hertz) / samples.len() as f32
}
