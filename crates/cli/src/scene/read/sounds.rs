//! The `bank`, and the `[sounds.NAME]` and `[controls.NAME]` tables.

use roomtone::bank::{BankData, schema};
use roomtone_files::document::{Blame, Document, Entries, Result, Spanned};
use roomtone_files::same_keyword;

use super::SceneFile;
use super::space::{self, Automation};
use crate::scene::{Control, Scene, Sound};

impl Scene {
    pub(super) fn read_sounds(&mut self, document: &Document, file: &SceneFile) -> Result<()> {
        let data = BankData::new(self.config.attenuation).with_acoustics(self.acoustics);
        let mut data = data.with_buses(file.bus.iter().map(|it| &*it.0));
        let mut spans = Vec::new();
        if let Some(bank) = &file.bank {
            data.read_file(document.find(bank)).map_err(|error| bank.error(error))?;
            spans.resize(data.sounds().len(), bank.span());
        }
        data.add_buses(document, &file.bus)?;
        data.add_tables(document, &file.sounds)?;
        spans.extend(
            file.sounds.iter().map(|(_, it)| it.get_ref().file_span().unwrap_or(it.span())),
        );
        self.inputs.extend_from_slice(data.files());
        for ((name, set), span) in data.sounds().iter().cloned().zip(spans) {
            self.names.insert(name.clone(), self.sounds.len());
            let place = Some(document.place(span));
            self.sounds.push(Sound { name, set, controls: Vec::new(), place });
        }
        self.bank = data;
        for (name, table) in file.controls.iter() {
            let sound = self.sound_named(&Spanned::new(table.span(), name.clone()))?;
            self.sounds[sound].controls = self.controls(table.get_ref(), sound)?;
        }
        Ok(())
    }

    /// The index of the sound of that name.
    pub(super) fn sound_named(&self, name: &Spanned<String>) -> Result<usize> {
        let text = name.get_ref();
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

    /// A table of values for the controls of a sound.
    pub(super) fn controls(
        &self,
        table: &Entries<Automation>,
        sound: usize,
    ) -> Result<Vec<Control>> {
        let clips = &self.sounds[sound].set.clips;
        schema::check_controls(table, clips.iter().flat_map(|clip| clip.control_names()))?;
        let control = |(name, value): &(String, _)| {
            Ok(Control { name: name.clone(), track: space::automation(value)? })
        };
        table.iter().map(control).collect()
    }
}
