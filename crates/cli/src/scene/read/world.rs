//! `config`, and the `[[emitter]]` and `[[ambience]]` tables.

use roomtone::bank::keys;
use roomtone::{Play, SoundIni};
use roomtone_files::document::{Result, Table, Value};

use super::{cues, read_time, room, space, tables};
use crate::scene::{Area, Emitter, Scene, time};

const MAX_EMITTERS: usize = 100_000;
const MAX_AREAS: usize = 4_096;

const EMITTER_KEYS: &[&str] = &[
    "sound",
    "position",
    "path",
    "every",
    "range",
    "gain",
    "pitch",
    "bus",
    "priority",
    "attenuation",
    "direct",
    "through_walls",
];

const AREA_KEYS: &[&str] = &["sound", "bounds", "gain", "fade", "reverb"];

impl Scene {
    pub(super) fn read_world(&mut self, top: &Table) -> Result<()> {
        if let Some(file) = top.get("config") {
            self.ini = SoundIni::load(self.input(file)?).map_err(|error| file.error(error))?;
        }
        for entry in tables(top, "emitter", MAX_EMITTERS)? {
            self.emitters.push(self.emitter(entry)?);
        }
        for entry in tables(top, "ambience", MAX_AREAS)? {
            self.areas.push(self.area(entry)?);
        }
        Ok(())
    }

    fn emitter(&self, entry: Value) -> Result<Emitter> {
        let table = entry.table(EMITTER_KEYS)?;
        let sound = self.sound_named(table.require("sound")?)?;
        let nowhere = || entry.error("an emitter needs a `position` or a `path`");
        let position = space::position(&table)?.ok_or_else(nowhere)?;
        let play = self.with_walls(cues::with_levels(Play::flat(), &table, [1.0; 2])?, &table)?;
        Ok(Emitter {
            sound,
            position,
            play: self.with_attenuation(play, &table, sound)?,
            calling: keys::calling(&table, self.sounds[sound].set.calling)?,
        })
    }

    fn area(&self, entry: Value) -> Result<Area> {
        let table = entry.table(AREA_KEYS)?;
        let room = table.read("reverb", room)?;
        let sound = if room.is_some() { table.get("sound") } else { Some(table.require("sound")?) };
        if sound.is_none() {
            table.forbid(&["gain"], "a `sound`")?;
        }
        let mut gain = 1.0;
        table.set(&mut gain, "gain", keys::GAIN)?;
        Ok(Area {
            sound: sound.map(|name| self.sound_named(name)).transpose()?,
            gain,
            room,
            corners: table.read("bounds", space::corners)?.unwrap_or(EVERYWHERE),
            fade: table.read("fade", read_time)?.unwrap_or(time(1.0)),
        })
    }
}

const EVERYWHERE: [[f32; 3]; 2] = [[f32::NEG_INFINITY; 3], [f32::INFINITY; 3]];
