//! Loads the sounds of bank files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use roomtone_files::document::{Blame, Document, Result, Setting};

use super::BankError;
use super::clips::Loader;
use super::schema::{BankFile, MAX_SOUNDS, SoundTables};
use crate::{AcousticControls, Attenuation, PcmFormat, SoundSet};

/// Named sounds that are loaded, and belong to no engine.
///
/// To keep decoding off the game's thread, fill one on any other, and pass it to
/// [`Engine::add_bank`](crate::Engine::add_bank). After an error, it holds any sounds that were
/// loaded by then.
#[derive(Clone, Debug, Default)]
pub struct BankData {
    attenuation: Attenuation,
    acoustics: AcousticControls,
    sounds: Vec<(String, SoundSet)>,
    names: HashSet<String>,
    loader: Loader,
}

impl BankData {
    /// With no sounds yet. A sound's `attenuation` table is read as changes to `attenuation`.
    pub fn new(attenuation: Attenuation) -> Self {
        Self { attenuation, ..Self::default() }
    }

    /// A sound's `acoustics` table is read as changes to `acoustics`, and not to the defaults.
    pub fn with_acoustics(self, acoustics: AcousticControls) -> Self {
        Self { acoustics, ..self }
    }

    /// Adds the sounds of a bank file.
    ///
    /// # Errors
    ///
    /// At the first mistake, or the first sound that cannot be loaded. The error shows the line.
    pub fn read_file(&mut self, path: impl AsRef<Path>) -> Result<(), BankError> {
        self.loader.files.push(path.as_ref().to_owned());
        let document = Document::load(path.as_ref())?;
        document.read(|bank: BankFile| self.add(&document, &bank.sounds, bank.raw.value()))
    }

    /// Adds sounds that some other `document` holds: see [`schema`](super::schema).
    ///
    /// # Errors
    ///
    /// As for [`Self::read_file`], once [`Document::read`] has added the line.
    pub fn add_tables(&mut self, document: &Document, sounds: &SoundTables) -> Result<()> {
        self.add(document, sounds, None)
    }

    /// The names and the sounds, in the order that they were read.
    pub fn sounds(&self) -> &[(String, SoundSet)] {
        &self.sounds
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.loader.files
    }

    fn add(&mut self, file: &Document, sounds: &SoundTables, raw: Option<PcmFormat>) -> Result<()> {
        if let Some((_, extra)) = sounds.get(MAX_SOUNDS - self.sounds.len()) {
            return Err(extra.error(format_args!("past the limit of {MAX_SOUNDS} sounds")));
        }
        for (name, table) in sounds.iter() {
            if self.names.contains(name) {
                let name = name.escape_debug();
                return Err(table.error(format_args!("a bank already has a sound named `{name}`")));
            }
            let clips = self.loader.clips(file, table, raw)?;
            let set = table.get_ref().set(clips, self.attenuation, self.acoustics)?;
            self.names.insert(name.clone());
            self.sounds.push((name.clone(), set));
        }
        Ok(())
    }
}
