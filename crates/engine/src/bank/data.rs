//! The `[sounds.NAME]` tables of banks and scenes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use roomtone_files::document::{self, Result, Table, Value};

use super::clips::{Loader, raw_format};
use super::keys::{self, GAIN, GAIN_SPREAD, PITCH, PITCH_SPREAD};
use crate::{Attenuation, InstanceCap, MAX_VOICES, PcmFormat, SoundSet, WhenFull};

const MAX_SOUNDS: usize = 4_096;

const KEYS: &[&str] = &[
    "file",
    "patch",
    "controls",
    "raw",
    "stream",
    "loop_frames",
    "gain",
    "gain_spread",
    "pitch",
    "pitch_spread",
    "priority",
    "attenuation",
    "max_instances",
    "when_full",
    "every",
    "range",
];

/// Named sounds that are loaded, and belong to no engine.
///
/// To keep decoding off the game's thread, fill one on any other, and pass it to
/// [`Engine::add_bank`](crate::Engine::add_bank). After an error, it holds the sounds before it.
#[derive(Clone, Debug, Default)]
pub struct BankData {
    attenuation: Attenuation,
    sounds: Vec<(String, SoundSet)>,
    names: HashSet<String>,
    loader: Loader,
}

impl BankData {
    /// With no sounds yet. A sound's `attenuation` table is read as changes to `attenuation`.
    pub fn new(attenuation: Attenuation) -> Self {
        Self { attenuation, ..Self::default() }
    }

    /// Adds the sounds of a bank file.
    ///
    /// # Errors
    ///
    /// At the first mistake, or the first sound that cannot be loaded. The error shows the line.
    pub fn read_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.loader.files.push(path.as_ref().to_owned());
        document::read(path.as_ref(), |top| {
            let top = top.table(&["raw", "sounds"])?;
            self.read_sounds(top.require("sounds")?, top.read("raw", raw_format)?)
        })
    }

    /// Adds the sounds of a `sounds` table in some other document, such as a scene.
    #[doc(hidden)]
    pub fn read_table(&mut self, sounds: Value) -> Result<()> {
        self.read_sounds(sounds, None)
    }

    /// The names and the sounds, in the order that they were read.
    pub fn sounds(&self) -> &[(String, SoundSet)] {
        &self.sounds
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.loader.files
    }

    fn read_sounds(&mut self, sounds: Value, raw: Option<PcmFormat>) -> Result<()> {
        let entries = sounds.entries()?;
        if let Some(extra) = entries.get(MAX_SOUNDS - self.sounds.len()) {
            return Err(extra.error(format_args!("past the limit of {MAX_SOUNDS} sounds")));
        }
        for entry in entries {
            let name = entry.name();
            if self.names.contains(name) {
                let name = name.escape_debug();
                return Err(entry.error(format_args!("a bank already has a sound named `{name}`")));
            }
            let table = entry.table(KEYS)?;
            let set = SoundSet { clips: self.loader.clips(&table, raw)?, ..self.settings(&table)? };
            self.names.insert(name.to_owned());
            self.sounds.push((name.to_owned(), set));
        }
        Ok(())
    }

    /// All of a set but its clips.
    fn settings(&self, table: &Table) -> Result<SoundSet> {
        let mut set = SoundSet::new([]);
        table.set(&mut set.gain, "gain", GAIN)?;
        table.set(&mut set.pitch, "pitch", PITCH)?;
        table.set(&mut set.gain_spread.0, "gain_spread", GAIN_SPREAD)?;
        table.set(&mut set.pitch_spread.0, "pitch_spread", PITCH_SPREAD)?;
        set.priority = table.read("priority", keys::priority)?.unwrap_or(0);
        set.attenuation =
            table.read("attenuation", |it| keys::attenuation(it, self.attenuation))?;
        set.cap = cap(table)?;
        set.calling = keys::calling(table, set.calling)?;
        Ok(set)
    }
}

fn cap(table: &Table) -> Result<Option<InstanceCap>> {
    let Some(max) = table.read("max_instances", |it| it.whole(1..=MAX_VOICES))? else {
        table.forbid(&["when_full"], "`max_instances`")?;
        return Ok(None);
    };
    let choices = [("refuse", WhenFull::Refuse), ("steal", WhenFull::Steal)];
    let when_full = table.read("when_full", |it| it.choice(&choices))?;
    Ok(Some(InstanceCap { max, when_full: when_full.unwrap_or_default() }))
}
