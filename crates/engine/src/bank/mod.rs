//! Banks: TOML files that name a game's sounds, and say how each is played.
//!
//! ```toml
//! raw = { format = "u8", rate = 22050 }    # for the files that have no header
//!
//! [sounds.goat]
//! file = ["goat1.snd", "goat2.snd"]
//! gain = 0.6
//! max_instances = 4
//! every = [5, 9]
//! range = 60
//! ```
//!
//! [`Engine::load_bank`](crate::Engine::load_bank) reads one. `docs/banks.md` describes every key.

mod clips;
mod data;
pub mod schema;

use std::collections::BTreeMap;

pub use data::BankData;
pub use roomtone_files::document;
pub use roomtone_files::document::Error as BankError;

use crate::Sound;

/// The sounds of a bank that an engine has loaded, by name. Dropping it unloads nothing.
#[derive(Clone, Debug, Default)]
pub struct Bank(pub(crate) BTreeMap<String, Sound>);

/// A name that a [`Bank`] does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bank has no sound named `{}`", .0.escape_debug())]
pub struct UnknownSound(pub String);

impl Bank {
    /// The sound of a `[sounds.NAME]` table.
    ///
    /// # Errors
    ///
    /// If there is none of exactly that name.
    pub fn sound(&self, name: &str) -> Result<Sound, UnknownSound> {
        self.0.get(name).copied().ok_or_else(|| UnknownSound(name.to_owned()))
    }

    /// Every sound, in the order of their names.
    pub fn sounds(&self) -> impl Iterator<Item = (&str, Sound)> {
        self.0.iter().map(|(name, &sound)| (name.as_str(), sound))
    }
}
