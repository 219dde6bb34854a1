//! Roomtone's real-time mixer: all that runs on the audio thread.
//!
//! Games use the `roomtone` crate, which is built on this one. The mixer knows no file, device, map
//! or game. A [`Remote`] sends it batches of [`Command`]s and [`Placement`]s, and
//! [`Mixer::render`] turns them into samples:
//!
//! ```text
//! clip -> resample -> level -+- shelves -> pan --> buses -> master -> decode -> limiter -> out
//!                            +- shelves -> send -> buses -> reverb ---^
//! ```
//!
//! Whatever the audio thread has finished with travels back to be freed elsewhere.

pub mod binaural;
mod bus;
mod channels;
mod clip;
mod clock;
mod command;
mod filter;
mod lanes;
mod meter;
mod mixer;
mod output;
pub mod patch;
mod readings;
mod reflections;
mod remote;
mod source;
mod tween;
mod vectors;
mod voice;

use std::ops::RangeInclusive;

pub use bus::{
    Bus, BusChange, BusId, Duck, Ducking, Insert, MAX_BUS_LINKS, MAX_BUSES, MAX_EFFECTS, Processor,
    Strip,
};
pub use clip::{Clip, ClipError, Format, MAX_CHANNELS, MAX_CLIP_SAMPLES};
pub use command::{
    AuxMix, AuxMixes, BFormat, Change, Command, Finished, MAX_AUX_SENDS, MAX_REVERBS, Mix, Panning,
    Placement, SENDS, Slot, Start,
};
pub use filter::Filter;
pub use meter::Meter;
pub use mixer::{Mixer, MixerConfig};
pub use readings::{BusReading, Readings};
pub use reflections::{MAX_TAP_DELAY, MAX_TAPPED_VOICES, MAX_TAPS, Reverberation, Tap, Tone};
pub use remote::Remote;
pub use roomtone_dsp::reverb::ReverbParams;
pub use roomtone_dsp::{BLOCK, Layout, OUTPUT_RATES, Speaker, effects};
pub use source::{
    Feed, Feeder, Generated, Generator, JitterBuffer, Laps, LiveInput, LiveStatus, Role,
    VoiceSource,
};
pub use tween::{Easing, Tween};
use tween::{Glide, retime};
pub use vectors::Vectors;
pub use voice::{Fade, Performance, Score};

/// The sample rates that a clip may have, in Hz.
pub const CLIP_RATES: RangeInclusive<u32> = 1_000..=192_000;

/// Sends `value` off the audio thread. Each ring is made large enough for all that can be sent on
/// it; were one full all the same, a leak would do less harm than freeing here.
fn hand_back<T>(ring: &mut rtrb::Producer<T>, value: T) {
    std::mem::forget(ring.push(value));
}
