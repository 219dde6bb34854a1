//! `config`, and the `[[emitter]]` and `[[ambience]]` tables.

use roomtone::bank::schema::{
    self, AttenuationTable, CallRange, Every, Gain, GainDb, Pitch, Priority,
};
use roomtone::{Extent, Play, SoundIni};
use roomtone_files::document::{Blame, Document, Needs, Result, Setting, Spanned};
use serde::Deserialize;

use super::cues::{FilterTable, Radius, VoiceKeys};
use super::space::{self, Bounds, Path, Point};
use super::{RoomName, SceneFile, Seconds};
use crate::scene::{Area, Emitter, Scene, time};

const EVERYWHERE: [[f64; 3]; 2] = [[f64::NEG_INFINITY; 3], [f64::INFINITY; 3]];

#[derive(Deserialize)]
pub struct EmitterTable {
    sound: Spanned<String>,
    position: Option<Point>,
    path: Option<Spanned<Path>>,
    every: Option<Every>,
    range: Option<CallRange>,
    gain: Option<Gain>,
    gain_db: Option<Spanned<GainDb>>,
    radius: Option<Radius>,
    pitch: Option<Pitch>,
    bus: Option<Spanned<String>>,
    priority: Option<Priority>,
    attenuation: Option<Spanned<AttenuationTable>>,
    direct: Option<FilterTable>,
    through_walls: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
pub struct AreaTable {
    sound: Option<Spanned<String>>,
    bounds: Option<Bounds>,
    gain: Option<Spanned<Gain>>,
    fade: Option<Seconds>,
    reverb: Option<RoomName>,
}

impl Scene {
    pub(super) fn read_world(&mut self, document: &Document, file: &SceneFile) -> Result<()> {
        if let Some(name) = &file.config {
            let ini = SoundIni::load(self.input(document, name));
            self.ini = ini.map_err(|error| name.error(error))?;
        }
        self.emitters = file.emitter.iter().map(|it| self.emitter(it)).collect::<Result<_>>()?;
        self.areas = file.ambience.iter().map(|it| self.area(it)).collect::<Result<_>>()?;
        Ok(())
    }

    fn emitter(&self, emitter: &Spanned<EmitterTable>) -> Result<Emitter> {
        let table = emitter.get_ref();
        let sound = self.sound_named(&table.sound)?;
        let nowhere = || emitter.error("an emitter needs a `position` or a `path`");
        let position =
            space::position(table.position.as_ref(), &table.path)?.ok_or_else(nowhere)?;
        let keys = VoiceKeys {
            gain: schema::gain(table.gain, &table.gain_db)?,
            pitch: table.pitch.value().unwrap_or(1.0),
            priority: table.priority,
            direct: table.direct,
            attenuation: &table.attenuation,
            through_walls: &table.through_walls,
        };
        Ok(Emitter {
            sound,
            position: self.origin.track(position),
            play: self.with_keys(
                Play::flat().extent(Extent::sphere(table.radius.value().unwrap_or(0.0))),
                sound,
                keys,
            )?,
            bus: self.bus_named(&table.bus)?,
            calling: schema::calling(&table.every, table.range, self.sounds[sound].set.calling)?,
        })
    }

    fn area(&self, area: &Spanned<AreaTable>) -> Result<Area> {
        let table = area.get_ref();
        if table.sound.is_none() && table.reverb.is_none() {
            return Err(area.error("`sound` is missing"));
        }
        table.gain.needs(table.sound.is_some(), "a `sound`")?;
        let corners = table.bounds.as_ref().map_or(EVERYWHERE, Bounds::corners);
        Ok(Area {
            sound: table.sound.as_ref().map(|name| self.sound_named(name)).transpose()?,
            gain: table.gain.value().unwrap_or(1.0),
            room: table.reverb.value(),
            corners: corners.map(|corner| self.origin.point(corner)),
            fade: time(table.fade.value().unwrap_or(1.0)),
        })
    }
}
