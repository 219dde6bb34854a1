//! Sound that is made as it plays, from oscillators, noise, filters and envelopes.
//!
//! ```text
//! oscillator or noise -> filter -> envelope, level and tremolo -> sum of layers -> a voice's lane
//! ```
//!
//! A voice is made a *chunk* at a time, on a grid of its own, so the size of a callback cannot
//! change it. Whatever moves is worked out at eight *points* of the chunk, which are one vector,
//! and goes in a straight line from each to the next. Oscillators are vectorised along time.
//! Filters cannot be, so those of many voices are run side by side.
//!
//! These types trust their numbers. Games describe a patch with those of the `roomtone` crate.

mod chunk;
mod control;
mod curve;
mod envelope;
mod filters;
mod layer;
mod lfo;
mod oscillator;
mod phase;
mod synth;
mod wavetable;
mod wavetable_cache;

use std::ops::Range;

use crate::{Format, Speaker};
pub use control::Control;
pub use curve::{Curve, Input, Scale};
pub use envelope::{Envelope, Repeat};
use filters::Filters;

pub use filters::{LayerFilter, Pass};
pub use layer::Layer;
pub use lfo::{Lfo, MAX_LFO_RATE, Shape};
pub use oscillator::{Modulator, Tone, Wave};
pub use synth::Synth;
pub(crate) use synth::{Cue, Workshop};
pub use wavetable::Wavetable;
pub use wavetable_cache::WavetablesFull;

/// The frames a second in which a patch's length and playhead are counted, at any output rate.
pub const RATE: u32 = 48_000;

/// The most layers that a patch may have.
pub const MAX_LAYERS: usize = 16;

/// The most controls that a patch may have.
pub const MAX_CONTROLS: usize = 8;

/// A patch sustains no sooner than this, in seconds. A release begins where the sound that is already
/// made ends, so the playhead needs that much room before the sustain loop.
const EARLIEST_SUSTAIN: f32 = 0.05;

/// A patch that is ready to play. It is mono.
#[derive(Debug, PartialEq)]
pub struct Patch {
    format: Format,
    layers: Box<[Layer]>,
    controls: Box<[Control]>,
    frames: u32,
    /// The frame on which the release begins, if any layer is sustained.
    release: Option<u32>,
    /// How many of the layers have a filter.
    filters: usize,
}

impl Patch {
    /// A patch that takes at least `seconds` to reach its release or, with none, its end.
    ///
    /// # Panics
    ///
    /// Past [`MAX_LAYERS`] or [`MAX_CONTROLS`].
    pub fn new(mut layers: Vec<Layer>, controls: Vec<Control>, seconds: f32) -> Self {
        assert!(layers.len() <= MAX_LAYERS && controls.len() <= MAX_CONTROLS);
        for layer in &mut layers {
            layer.envelope = layer.envelope.playable();
        }
        let frames = |seconds: f32| (f64::from(seconds) * f64::from(RATE)).round() as u32;
        let settled = layers.iter().map(Layer::settles_at).fold(seconds, f32::max);
        let sustained = layers.iter().map(|layer| layer.envelope).filter(Envelope::is_sustained);
        let longest_release = sustained.map(|envelope| envelope.release).reduce(f32::max);
        let release = longest_release.map(|_| frames(settled.max(EARLIEST_SUSTAIN)) + 1);
        // An early release must not cut off the layers that would have died away by themselves.
        for layer in layers.iter_mut().filter(|layer| !layer.envelope.is_sustained()) {
            layer.envelope.release = longest_release.unwrap_or(1.0);
        }
        Self {
            format: Format::new(RATE, &[Speaker::FrontCentre]).expect("mono at a usual rate"),
            frames: release.unwrap_or(frames(settled)) + longest_release.map_or(0, frames),
            release,
            filters: layers.iter().filter(|layer| layer.filter.is_some()).count(),
            layers: layers.into(),
            controls: controls.into(),
        }
    }

    /// Mono, at [`RATE`].
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Its length when it does not loop.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// If it has sustained layers, the loop that sustains them: the last frame before the release.
    pub fn sustain_loop(&self) -> Option<Range<u32>> {
        self.release.map(|release| release - 1..release)
    }

    /// Its controls, by their numbers.
    pub fn controls(&self) -> &[Control] {
        &self.controls
    }
}
