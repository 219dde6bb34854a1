//! Loads the sounds of bank files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use roomtone_files::document::{Blame, Document, Result, Setting, Spanned};

use super::BankError;
use super::bus_table::{BusPlan, BusPlans};
use super::clips::Loader;
use super::curve::Span;
use super::schema::{BankFile, BusTables, MAX_SOUNDS, SoundTables};
use super::stamps::Stamps;
use crate::{AcousticControls, Attenuation, PcmFormat, SoundSet};

/// Named sounds and buses that are loaded, and belong to no engine.
///
/// To keep decoding off the game's thread, fill one on any other, and pass it to
/// [`Engine::add_bank`](crate::Engine::add_bank). After an error, it holds any sounds that were
/// loaded by then.
#[derive(Clone, Debug, Default)]
pub struct BankData {
    attenuation: Attenuation,
    acoustics: AcousticControls,
    sounds: Vec<(String, SoundSet)>,
    /// The name of each sound, and of its bus.
    names: HashMap<String, Option<String>>,
    buses: BusPlans,
    loader: Loader,
    pub(super) sources: Vec<PathBuf>,
    pub(super) stamps: Stamps,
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

    /// Its tables may name these buses too, which the game has or will have.
    pub fn with_buses<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        names.into_iter().for_each(|name| _ = self.buses.declare(name));
        self
    }

    /// Adds the sounds and the buses of a bank file.
    ///
    /// # Errors
    ///
    /// At the first mistake, or the first sound that cannot be loaded. The error shows the line.
    pub fn read_file(&mut self, path: impl AsRef<Path>) -> Result<(), BankError> {
        self.loader.files.push(path.as_ref().to_owned());
        self.sources.push(path.as_ref().to_owned());
        let document = Document::load(path.as_ref())?;
        document.read(|bank: BankFile| {
            if bank.sounds.is_none() && bank.bus.is_empty() {
                return Err(Spanned::new(0..0, ()).error("`sounds` is missing"));
            }
            self.buses.add(&bank.bus, Span::Timeless, &document, &mut self.loader.files)?;
            self.add(&document, &bank.sounds.unwrap_or_default(), bank.raw.value())
        })?;
        self.stamps.refresh(&self.loader.files);
        Ok(())
    }

    /// Adds buses that some other `document` holds. Their settings may follow time, which the bank's
    /// [`Timeline`](super::Timeline) then plays.
    ///
    /// # Errors
    ///
    /// As for [`Self::add_tables`].
    pub fn add_buses(&mut self, document: &Document, buses: &BusTables) -> Result<()> {
        self.buses.add(buses, Span::Timed, document, &mut self.loader.files)
    }

    /// Checks a key that names a bus, and gives the name as its table has it.
    ///
    /// # Errors
    ///
    /// If there is no such bus. The message lists those that there are.
    pub fn find_bus(&self, name: &Spanned<String>) -> Result<&str> {
        Ok(&self.buses.names[self.buses.find(name)?])
    }

    /// The name of the bus that a sound's table gives.
    pub fn bus_of(&self, sound: &str) -> Option<&str> {
        self.names.get(sound)?.as_deref()
    }

    /// The nearest bus whose table has a `tempo`, from some bus up.
    pub fn clock_of(&self, bus: &str) -> Option<&str> {
        let plan = self.buses.plans.iter().find(|it| it.name.eq_ignore_ascii_case(bus.trim()));
        let is_root = ["master", "speech"].iter().any(|it| it.eq_ignore_ascii_case(bus.trim()));
        match plan {
            Some(plan) if plan.tempo.is_some() => Some(&plan.name),
            _ if is_root => None,
            _ => self.clock_of(
                plan.and_then(|it| it.parent.as_ref()).map_or("master", |it| it.get_ref()),
            ),
        }
    }

    pub(crate) fn bus_plans(&self) -> &[BusPlan] {
        &self.buses.plans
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
            if self.names.contains_key(name) {
                let name = name.escape_debug();
                return Err(table.error(format_args!("a bank already has a sound named `{name}`")));
            }
            let clips = self.loader.clips(file, table, raw)?;
            let set = table.get_ref().set(clips, self.attenuation, self.acoustics)?;
            let bus = table.get_ref().bus.as_ref().map(|it| self.find_bus(it).map(String::from));
            self.names.insert(name.clone(), bus.transpose()?);
            self.sounds.push((name.clone(), set));
        }
        Ok(())
    }
}
