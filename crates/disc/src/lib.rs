//! CD audio as players have it: folders of `trackNN.cdr`, and disc images with their cue sheets.
//!
//! ```no_run
//! use roomtone_disc::{Muted, Rip};
//!
//! let track = Rip::open("game.ins")?.track(2)?;
//! let mut first_second = vec![[0; 2]; 44_100];
//! Muted::new(track).read(0, &mut first_second)?;
//! # Ok::<(), roomtone_disc::Error>(())
//! ```
//!
//! [`extract`] splits an image into tracks. With the default `repair` feature, `check` finds their
//! flaws, and `repair` mends them. Tracks are read a piece at a time, so memory does not grow with
//! their length.

mod byte_order;
#[cfg(feature = "repair")]
mod check;
mod error;
mod names;
pub mod noise;
#[cfg(feature = "repair")]
mod repair;
mod rip;
mod sheet;
mod track;
mod writing;

#[cfg(feature = "repair")]
pub use check::{Checked, Copies, check};
pub use error::Error;
pub use noise::Muted;
#[cfg(feature = "repair")]
pub use repair::{Patch, Repaired, Shift, repair};
pub use rip::Rip;
pub use track::Track;
pub use writing::extract;

/// Frames a second.
pub const RATE: u32 = 44_100;

/// A left and a right sample.
pub type Frame = [i16; 2];

const FRAME_BYTES: u64 = size_of::<Frame>() as u64;
