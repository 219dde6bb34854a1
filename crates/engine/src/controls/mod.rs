//! What is the player's to decide, whatever the game.

mod preferences;
mod status;
mod test_sound;

pub use preferences::{Preferences, PreferencesError};
pub use status::SoundStatus;
pub(crate) use test_sound::test_sound;
