//! The controls of patches: a play's `controls`, and the `[controls.SOUND]` tables.

use roomtone_files::document::{Result, Table, Value};

use super::space;
use crate::scene::{Control, Scene};

impl Scene {
    pub(super) fn read_sound_controls(&mut self, top: &Table) -> Result<()> {
        for table in top.read("controls", Value::entries)?.unwrap_or_default() {
            let sound = self.sound_called(table.name(), table)?;
            self.sounds[sound].controls = self.controls(table, sound)?;
        }
        Ok(())
    }

    /// A table of values for the controls of a sound.
    pub(super) fn controls(&self, table: Value, sound: usize) -> Result<Vec<Control>> {
        let clips = &self.sounds[sound].set.clips;
        let control = |value: Value| {
            roomtone::bank::keys::control(value, clips.iter().flat_map(|it| it.control_names()))?;
            Ok(Control { name: value.name().to_owned(), track: space::level(value)? })
        };
        table.entries()?.into_iter().map(control).collect()
    }
}
