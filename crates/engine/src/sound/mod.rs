//! Sounds: loading them, and streaming the long ones.

mod data;
mod error;
mod load;
mod set;
mod stream;
mod streamer;

pub(crate) use data::Content;
pub use data::{SoundData, SoundInfo};
pub use error::{SoundError, SoundFault, SoundWarning};
pub use load::Load;
pub(crate) use set::Picker;
pub use set::SoundSet;
pub(crate) use stream::{Stream, StreamState, Streamed};
pub(crate) use streamer::Streamer;
