//! The tree of buses.
//!
//! ```text
//! voices, children and sends -> inserts -> fader -+- parent
//!                                                 +- sends, side-chains and duckers
//! ```

mod ducker;
mod fader;
mod graph;
mod insert;
mod strip;
mod transport;

pub use ducker::{Duck, Ducking};
pub(crate) use graph::{Graph, Sources};
pub use insert::{Insert, Processor};
pub use strip::Strip;
pub(crate) use transport::{Pace, Paces};

use crate::Tween;

/// How many buses there can be, with the five that are built in.
pub const MAX_BUSES: usize = 128;

/// How many effects there can be, on all the buses together.
pub const MAX_EFFECTS: usize = 512;

/// How many buses one can send to, and how many can duck it.
pub const MAX_BUS_LINKS: usize = 8;

/// A group of voices with a common gain, pause, speed and effects.
///
/// [`Master`](Self::Master) lies over effects, ambience, music and the reverbs. Speech stands
/// beside it, so that game sound can be turned down under a voice. The game's own buses go under any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// Things that happen.
    #[default]
    Effects,
    /// Beds and background.
    Ambience,
    /// Music.
    Music,
    /// Narration and dialogue.
    Speech,
    /// All game sound. A voice played straight on it has no other bus's gain.
    Master,
    /// One that the game has added. Once that is removed the handle is stale, and calls with it do
    /// nothing.
    Custom(BusId),
}

/// Tells one [`Bus::Custom`] from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BusId {
    pub(crate) index: u8,
    pub(crate) generation: u16,
}

impl Bus {
    /// Every bus that is built in, in the order of their [indices](Self::index).
    pub const ALL: [Self; 5] =
        [Self::Effects, Self::Ambience, Self::Music, Self::Speech, Self::Master];

    /// A number below [`MAX_BUSES`], which no other bus has while this one exists.
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Effects => 0,
            Self::Ambience => 1,
            Self::Music => 2,
            Self::Speech => 3,
            Self::Master => 4,
            Self::Custom(id) => id.index as usize % MAX_BUSES,
        }
    }

    /// The parent of a bus that is built in.
    pub const fn built_in_parent(self) -> Option<Self> {
        match self {
            Self::Effects | Self::Ambience | Self::Music => Some(Self::Master),
            _ => None,
        }
    }
}

/// A change to a bus. None may make a cycle of parents, sends and side-chains.
#[derive(Debug)]
pub enum BusChange {
    /// Moves its linear gain.
    Gain(f32, Tween),
    /// Sets a second factor on its gain, at once: for mutes and the player's level.
    Trim(f32),
    /// Moves the speed of its voices and its tempo clock, and of those of the buses under it.
    Speed(f32, Tween),
    /// Pauses or resumes its own tempo clock and [`Tap`](crate::Tap)s, as its voices are paused by
    /// their own [`Change`](crate::Change)s.
    Paused(bool, Tween),
    /// Sets its tempo clock's beats a second.
    Tempo(f64),
    /// Sets that clock so that beat 0 is on a frame, or at once if that is past. It counts one more in
    /// [`BusReading::restarts`](crate::BusReading).
    RestartClock(u64),
    /// Puts it under another bus.
    Parent(Bus),
    /// Moves the linear gain of its post-fader send to another bus.
    Send(Bus, f32, Tween),
    /// Has another bus duck it, or with `None` no longer.
    Duck(Bus, Option<Duck>),
    /// Fades an effect in, after those that it has.
    Insert(Box<Insert>),
    /// Moves a parameter of the effect of some number, to a point on its scale.
    Parameter {
        /// The effect.
        insert: u32,
        /// Its parameter.
        index: usize,
        /// See [`Parameter::to_scale`](roomtone_dsp::effects::Parameter::to_scale).
        point: f32,
        /// It takes 20 ms at the least.
        tween: Tween,
    },
    /// Gives an effect the output of a bus as its side-chain.
    SideChain(u32, Option<Bus>),
    /// Fades an effect out of the signal, or in again.
    Bypass(u32, bool),
    /// Fades an effect out, and gives it back.
    RemoveInsert(u32),
    /// Returns an effect's processor, which was handed back to be prepared for another output.
    Prepared(u32, Box<Processor>),
    /// Gives the bus back after some time, by which it must be silent, and once its voices have gone.
    Remove(std::time::Duration),
}

/// What the audio thread has finished with.
#[expect(dead_code, reason = "some are only to be dropped")]
pub(crate) enum Retired {
    Strip(Box<Strip>),
    Insert(Box<Insert>),
    /// One whose effect has gone.
    Processor(Box<Processor>),
    /// One that was prepared for another rate or layout, while the output was changing.
    Unprepared(Bus, u32, Box<Processor>),
}
