//! Reading a scene file. `docs/scenes.md` describes every key.
//!
//! Each table is a struct that derives `Deserialize`, beside the code that adds it to the scene.

mod cues;
mod level;
mod sounds;
mod space;
mod speech;
mod world;

use std::path::{Path, PathBuf};

use roomtone::bank::schema::{self, AcousticsTable, AttenuationTable, Factor, Gain};
use roomtone::bank::schema::{BusTables, SoundTables, VoiceCount};
use roomtone::zones::{Preset, Zones};
use roomtone::{Bus, Hrtf, Layout, MAX_VOICES, Room};
use roomtone_files::document::{self, Blame, Document, Entries, FileName, Needs, Result, Setting};
use roomtone_files::document::{Spanned, Tables, Whole, check, choice, number, whole};
use serde::Deserialize;

use super::{Scene, Time, layouts, time};

/// A day.
const MAX_SECONDS: f64 = 86_400.0;

number! {
    Length(f64) = 0.001..=MAX_SECONDS;
    Seconds(f64) = 0.0..=MAX_SECONDS;
    Scale(f32) = 1e-6..=1e6;
    Quality(f32) = 0.125..=8.0;
}

whole!(Seed(i128) = i64::MIN.into()..=u64::MAX.into());

choice! {
    LayoutName(Layout) = layouts();
    RoomName(Room) = rooms();
}

#[derive(Deserialize)]
struct SceneFile {
    seconds: Spanned<Length>,
    seed: Option<Seed>,
    output: Option<LayoutName>,
    hrtf: Option<Spanned<FileName>>,
    limiter: Option<bool>,
    real_voices: Option<Spanned<f64>>,
    voices: Option<VoiceCount>,
    units_per_metre: Option<Scale>,
    zones: Option<Spanned<FileName>>,
    level: Option<Spanned<FileName>>,
    level_units_per_metre: Option<Spanned<Scale>>,
    level_up: Option<Spanned<level::UpAxis>>,
    materials: Option<Spanned<FileName>>,
    acoustics: Option<AcousticsTable>,
    acoustic_quality: Option<Quality>,
    game_type: Option<Spanned<String>>,
    door: Option<Spanned<Tables<level::DoorTable, 1_024>>>,
    blocker: Option<Spanned<Tables<level::BlockerTable, 1_024>>>,
    reverb: Option<RoomName>,
    attenuation: Option<Spanned<AttenuationTable>>,
    #[serde(default)]
    doppler: DopplerTable,
    #[serde(default)]
    buses: BusesTable,
    listener: Option<Spanned<space::Listeners>>,
    #[serde(default)]
    bus: BusTables,
    bank: Option<Spanned<FileName>>,
    #[serde(default)]
    sounds: SoundTables,
    #[serde(default)]
    controls: Entries<Entries<space::Automation>>,
    #[serde(default)]
    play: Tables<cues::PlayTable, 100_000>,
    config: Option<Spanned<FileName>>,
    #[serde(default)]
    emitter: Tables<world::EmitterTable, 100_000>,
    #[serde(default)]
    ambience: Tables<world::AreaTable, 4_096>,
    narration: Option<Spanned<FileName>>,
    #[serde(default)]
    speech: Tables<speech::SpeechTable, 10_000>,
}

#[derive(Default, Deserialize)]
struct DopplerTable {
    factor: Option<Factor>,
    speed_of_sound: Option<Scale>,
}

#[derive(Default, Deserialize)]
struct BusesTable {
    master: Option<Gain>,
    effects: Option<Gain>,
    ambience: Option<Gain>,
    music: Option<Gain>,
    speech: Option<Gain>,
}

impl Scene {
    /// Reads a scene, and loads the files that it names.
    pub fn load(path: &Path) -> Result<Self, document::Error> {
        let document = &Document::load(path)?;
        document.read(|file: SceneFile| {
            let mut scene = Self::new(time(file.seconds.value()));
            scene.length_place = Some(document.place(file.seconds.span()));
            scene.inputs.push(path.to_owned());
            scene.config.seed = file.seed.value().unwrap_or(0) as u64;
            scene.read_mixing(document, &file)?;
            scene.read_rooms(document, &file)?;
            scene.read_level(document, &file)?;
            scene.read_listeners(&file.listener)?;
            scene.read_blockers(&file)?;
            scene.read_distance(&file)?;
            scene.read_sounds(document, &file)?;
            scene.read_cues(&file.play)?;
            scene.read_world(document, &file)?;
            scene.read_speech(document, &file);
            Ok(scene)
        })
    }

    fn read_mixing(&mut self, document: &Document, file: &SceneFile) -> Result<()> {
        if let Some(name) = &file.hrtf {
            let hrtf = Hrtf::from_sofa(self.input(document, name));
            self.config.hrtf = hrtf.map_err(|error| name.error(error))?;
        }
        let config = &mut self.config;
        config.output.layout = file.output.value();
        file.hrtf
            .needs(config.output.layout == Some(Layout::Binaural), "`output = \"binaural\"`")?;
        config.limiter = file.limiter.unwrap_or(config.limiter);

        let most_real = file.voices.value().unwrap_or(MAX_VOICES);
        config.voices = file.voices.value().unwrap_or(config.voices);
        config.real_voices = match &file.real_voices {
            Some(count) => check(count, Whole(1..=most_real))?,
            None => config.real_voices.min(most_real),
        };

        let BusesTable { master, effects, ambience, music, speech } = file.buses;
        let buses = [Bus::Master, Bus::Effects, Bus::Ambience, Bus::Music, Bus::Speech];
        let gains = buses.into_iter().zip([master, effects, ambience, music, speech]);
        self.bus_gains.extend(gains.filter_map(|(bus, gain)| Some((bus, gain.value()?))));
        Ok(())
    }

    fn read_rooms(&mut self, document: &Document, file: &SceneFile) -> Result<()> {
        if let Some(name) = &file.zones {
            let zones = Zones::load(self.input(document, name));
            self.zones = Some(zones.map_err(|error| name.error(error))?);
            self.config.units_per_metre = roomtone_level::UNITS_PER_METRE;
        }
        self.room = file.reverb.value().unwrap_or(self.room);
        self.acoustics = file.acoustics.map_or(self.acoustics, |it| it.over(self.acoustics));
        self.acoustic_quality = file.acoustic_quality.value().unwrap_or(self.acoustic_quality);
        Ok(())
    }

    fn read_distance(&mut self, file: &SceneFile) -> Result<()> {
        let Self { config, doppler, .. } = self;
        config.units_per_metre = file.units_per_metre.value().unwrap_or(config.units_per_metre);
        let law = schema::attenuation(&file.attenuation, config.attenuation)?;
        config.attenuation = law.unwrap_or(config.attenuation);
        let DopplerTable { factor, speed_of_sound } = file.doppler;
        doppler.factor = factor.value().unwrap_or(doppler.factor);
        doppler.speed_of_sound = speed_of_sound.value().unwrap_or(doppler.speed_of_sound);
        Ok(())
    }

    /// The file of that name, which is noted as an input.
    fn input(&mut self, document: &Document, name: &Spanned<FileName>) -> PathBuf {
        let path = document.find(name);
        self.inputs.push(path.clone());
        path
    }
}

fn rooms() -> Vec<(String, Room)> {
    let presets = Preset::ALL.iter().map(|&it| (it.to_string(), it.into()));
    presets.chain([("cave".into(), Room::CAVE), ("none".into(), Room::DRY)]).collect()
}

/// A moment or a length, which is 0 if its key is absent.
fn time_or_zero(key: &impl Setting<Value = Option<f64>>) -> Time {
    time(key.value().unwrap_or(0.0))
}
