//! The `bank`, and the `[sounds.NAME]` tables.

use roomtone::bank::BankData;
use roomtone_files::document::{Result, Table, Value};
use roomtone_files::same_keyword;

use crate::scene::{Scene, Sound};

impl Scene {
    pub(super) fn read_sounds(&mut self, top: &Table) -> Result<()> {
        let mut data = BankData::new(self.config.attenuation);
        let mut places = Vec::new();
        if let Some(bank) = top.get("bank") {
            data.read_file(bank.path()?).map_err(|error| bank.error(error))?;
            places.resize(data.sounds().len(), bank.place());
        }
        if let Some(sounds) = top.get("sounds") {
            data.read_table(sounds)?;
            let entries = sounds.entries()?.into_iter();
            places.extend(entries.map(|entry| entry.peek("file").unwrap_or(entry).place()));
        }
        self.inputs.extend_from_slice(data.files());
        for ((name, set), place) in data.sounds().iter().cloned().zip(places) {
            self.names.insert(name.clone(), self.sounds.len());
            self.sounds.push(Sound { name, set, controls: Vec::new(), place: Some(place) });
        }
        Ok(())
    }

    /// The index of the sound that `name` names.
    pub(super) fn sound_named(&self, name: Value) -> Result<usize> {
        self.sound_called(name.text()?, name)
    }

    /// The index of the sound called `text`, or an error that points at `name`.
    pub(super) fn sound_called(&self, text: &str, name: Value) -> Result<usize> {
        self.names.get(text).copied().ok_or_else(|| {
            let alike = self.sounds.iter().find(|it| same_keyword(&it.name, text.trim()));
            let text = text.escape_debug();
            let hint = match alike {
                Some(sound) => format!("names must match exactly, and there is `{}`", sound.name),
                None => format!("there is no [sounds.{text}] table"),
            };
            name.error(format_args!("unknown sound `{text}`: {hint}"))
        })
    }
}
