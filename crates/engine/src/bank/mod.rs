//! Banks: TOML files that name a game's sounds, and say how each is played.
//!
//! ```toml
//! raw = { format = "u8", rate = 22050 }    # for the files that have no header
//!
//! [sounds.goat]
//! file = ["goat1.snd", "goat2.snd"]
//! gain = 0.6
//! max_instances = 4
//! bus = "animals"
//! every = [5, 9]
//! range = 60
//!
//! [bus.animals]
//! parent = "effects"
//! gain_db = -3
//! ```
//!
//! [`Engine::load_bank`](crate::Engine::load_bank) reads one. `docs/banks.md` describes every key.

mod bus_table;
mod clips;
mod curve;
mod data;
mod effect_table;
pub mod schema;
mod stamps;
mod timeline;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use bus_table::BusPlan;
pub(crate) use curve::Curve;
pub use data::BankData;
pub use roomtone_files::document;
pub use roomtone_files::document::Error as BankError;
use stamps::Stamps;
pub(crate) use timeline::Target;
pub use timeline::Timeline;

use crate::{Insert, Sound};

/// The sounds of a bank that an engine has loaded, by name. Dropping it unloads nothing.
#[derive(Clone, Debug, Default)]
pub struct Bank {
    pub(crate) sounds: BTreeMap<String, Sound>,
    /// What it has asked of each bus, and the effects that it has put there.
    pub(crate) buses: Vec<(BusPlan, Vec<Insert>)>,
    pub(crate) timeline: Timeline,
    /// The bank files that it was read from.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) stamps: Stamps,
}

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
        self.sounds.get(name).copied().ok_or_else(|| UnknownSound(name.to_owned()))
    }

    /// Every sound, in the order of their names.
    pub fn sounds(&self) -> impl Iterator<Item = (&str, Sound)> {
        self.sounds.iter().map(|(name, &sound)| (name.as_str(), sound))
    }

    /// The effects of a `[bus.NAME]` table, in its order.
    pub fn effects(&self, bus: &str) -> &[Insert] {
        self.buses.iter().find(|it| it.0.name.eq_ignore_ascii_case(bus)).map_or(&[], |it| &it.1)
    }

    /// The settings of its buses that follow time. A bank file has none.
    pub fn timeline(&self) -> Timeline {
        self.timeline.clone()
    }

    /// Whether the bank's file, or any that it names, has been saved since it was read. This asks the
    /// system about each, so once a second is often enough.
    pub fn has_changed(&self) -> bool {
        self.stamps.have_changed()
    }

    /// With nothing in it yet.
    pub(crate) fn of_files(data: &BankData) -> Self {
        Self { sources: data.sources.clone(), stamps: data.stamps.clone(), ..Self::default() }
    }
}
