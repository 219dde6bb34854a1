//! Reading a scene file. `docs/scenes.md` describes every key.

mod controls;
mod cues;
mod level;
mod sounds;
mod space;
mod speech;
mod world;

use std::path::{Path, PathBuf};

use roomtone::bank::keys::GAIN;
use roomtone::zones::{Preset, Zones};
use roomtone::{Bus, Hrtf, Layout, MAX_VOICES, Room};
use roomtone_files::document::{self, Result, Table, Value};

use super::{Scene, Time, layouts, time};

/// A day.
const MAX_SECONDS: f64 = 86_400.0;

const BUSES: [(&str, Bus); 5] = [
    ("master", Bus::Master),
    ("effects", Bus::Effects),
    ("ambience", Bus::Ambience),
    ("music", Bus::Music),
    ("speech", Bus::Speech),
];

const KEYS: &[&str] = &[
    "seconds",
    "seed",
    "output",
    "hrtf",
    "limiter",
    "real_voices",
    "voices",
    "units_per_metre",
    "zones",
    "level",
    "game_type",
    "door",
    "blocker",
    "reverb",
    "attenuation",
    "doppler",
    "buses",
    "listener",
    "bank",
    "sounds",
    "controls",
    "play",
    "config",
    "emitter",
    "ambience",
    "narration",
    "speech",
];

impl Scene {
    /// Reads a scene, and loads the files that it names.
    pub fn load(path: &Path) -> Result<Self> {
        document::read(path, |top| {
            let top = top.table(KEYS)?;
            let seconds = top.require("seconds")?;
            let mut scene = Self::new(time(seconds.number(0.001..=MAX_SECONDS)?));
            scene.length_place = Some(seconds.place());
            scene.inputs.push(path.to_owned());
            scene.read_mixing(&top)?;
            scene.read_rooms(&top)?;
            scene.read_level(&top)?;
            scene.read_space(&top)?;
            scene.read_sounds(&top)?;
            scene.read_sound_controls(&top)?;
            let seed = top.read("seed", |it| it.whole(i64::MIN.into()..=i128::from(u64::MAX)))?;
            scene.config.seed = seed.unwrap_or(0) as u64;
            scene.read_cues(&top)?;
            scene.read_world(&top)?;
            scene.read_speech(&top)?;
            Ok(scene)
        })
    }

    fn read_mixing(&mut self, top: &Table) -> Result<()> {
        if let Some(file) = top.get("hrtf") {
            let hrtf = Hrtf::from_sofa(self.input(file)?);
            self.config.hrtf = hrtf.map_err(|error| file.error(error))?;
        }
        let config = &mut self.config;
        config.output.layout = top.read("output", |it| it.choice(&layouts()))?;
        if config.output.layout != Some(Layout::Binaural) {
            top.forbid(&["hrtf"], "`output = \"binaural\"`")?;
        }
        config.limiter = top.read("limiter", Value::boolean)?.unwrap_or(config.limiter);

        let voices = top.read("voices", |it| it.whole(1..=MAX_VOICES))?;
        let most_real = voices.unwrap_or(MAX_VOICES);
        let real_voices = top.read("real_voices", |it| it.whole(1..=most_real))?;
        config.voices = voices.unwrap_or(config.voices);
        config.real_voices = real_voices.unwrap_or(config.real_voices.min(most_real));

        const NAMES: &[&str] = &["master", "effects", "ambience", "music", "speech"];
        if let Some(buses) = top.read("buses", |it| it.table(NAMES))? {
            for (name, bus) in BUSES {
                let gain = buses.read(name, |it| it.number(GAIN))?;
                self.bus_gains.extend(gain.map(|gain| (bus, gain as f32)));
            }
        }
        Ok(())
    }

    fn read_rooms(&mut self, top: &Table) -> Result<()> {
        if let Some(file) = top.get("zones") {
            let zones = Zones::load(self.input(file)?);
            self.zones = Some(zones.map_err(|error| file.error(error))?);
            self.config.units_per_metre = roomtone_level::UNITS_PER_METRE;
        }
        self.room = top.read("reverb", room)?.unwrap_or(self.room);
        Ok(())
    }

    /// The file that `value` names, which is noted as an input.
    fn input(&mut self, value: Value) -> Result<PathBuf> {
        let path = value.path()?;
        self.inputs.push(path.clone());
        Ok(path)
    }
}

/// The entries of `[[key]]`, of which there may be `most`.
fn tables<'a>(top: &Table<'a>, key: &'static str, most: usize) -> Result<Vec<Value<'a>>> {
    let Some(list) = top.get(key) else {
        return Ok(Vec::new());
    };
    let not_a_list = || list.must_be(format_args!("written [[{key}]], with two brackets"));
    let entries = Vec::from_iter(list.items().ok_or_else(not_a_list)?);
    match entries.get(most) {
        Some(extra) => Err(extra.error(format_args!("past the limit of {most} [[{key}]] tables"))),
        None => Ok(entries),
    }
}

fn room(name: Value) -> Result<Room> {
    let presets = Preset::ALL.iter().map(|&it| (it.to_string(), it.into()));
    let others = [("cave".into(), Room::CAVE), ("none".into(), Room::DRY)];
    name.choice(&Vec::from_iter(presets.chain(others)))
}

/// A moment or a length, given in seconds.
fn read_time(value: Value) -> Result<Time> {
    value.number(0.0..=MAX_SECONDS).map(time)
}
