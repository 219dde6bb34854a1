//! Sounds: loading them, and streaming the long ones.

mod data;
mod error;
mod load;
mod set;
mod stream;
mod streamer;

pub(crate) use data::Content;
pub use data::{SoundData, SoundInfo};
pub use error::{SoundError, SoundFault};
pub use load::Load;
pub(crate) use set::Picker;
pub use set::SoundSet;
pub(crate) use stream::{Failure, Stream, Streamed};
pub(crate) use streamer::Streamer;
