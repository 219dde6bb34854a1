//! Room-aware positional sound for games.

pub mod decode;
pub mod hrtf;
pub mod output;
