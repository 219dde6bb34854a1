//! A script for the engine, with all of its files loaded.

mod level;
mod origin;
mod read;
mod track;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

pub use level::{Blocker, Body};
pub use origin::Origin;
use roomtone::bank::BankData;
use roomtone::zones::Zones;
use roomtone::{
    AcousticControls, Axes, Bus, Calling, Config, Doppler, Layout, Line, Play, Room, SoundIni,
    SoundSet,
};
use roomtone_level::Affine3A;
pub use track::Track;

use roomtone_files::document::Place;

/// Frames a second, of scene time and of every WAV file that is written.
pub const RATE: u32 = 48_000;

/// Frames at [`RATE`] since the scene began.
pub type Time = i64;

pub fn time(seconds: f64) -> Time {
    (seconds * f64::from(RATE)).round() as Time
}

pub fn seconds(time: Time) -> f64 {
    time as f64 / f64::from(RATE)
}

pub fn duration(time: Time) -> Duration {
    Duration::from_secs_f64(seconds(time))
}

/// Each layout, by its name.
pub fn layouts() -> [(&'static str, Layout); Layout::ALL.len() + 1] {
    let layout = |index| Layout::ALL.get(index).copied().unwrap_or(Layout::Ambisonic);
    std::array::from_fn(layout).map(|layout| (layout.name(), layout))
}

pub struct Scene {
    pub length: Time,
    /// Where a file gave the length.
    pub length_place: Option<Place>,
    pub config: Config,
    pub doppler: Doppler,
    pub bus_gains: Vec<(Bus, f32)>,
    pub zones: Option<Zones>,
    pub level: Option<roomtone::Level>,
    pub acoustics: AcousticControls,
    pub acoustic_quality: f32,
    pub blockers: Vec<Blocker>,
    /// What is heard where no zone decides.
    pub room: Room,
    /// Positions here are measured from it, but for those of the level and the zones.
    pub origin: Origin,
    /// Takes positions from there to the coordinates of the level and the zones.
    pub to_level: Affine3A,
    pub listener: Listener,
    /// The others of a split screen.
    pub other_listeners: Vec<Listener>,
    /// Its buses, and those of `sounds` that a file has named.
    pub bank: BankData,
    pub sounds: Vec<Sound>,
    /// The index of each sound that a file has named.
    names: HashMap<String, usize>,
    /// In any order. Those with the same start are played in this one.
    pub cues: Vec<Cue>,
    pub emitters: Vec<Emitter>,
    pub areas: Vec<Area>,
    pub speech: Vec<Speech>,
    pub ini: SoundIni,
    /// When to explain each voice's level, in order.
    pub explained: Vec<Time>,

    /// Every file that it was made from.
    pub inputs: Vec<PathBuf>,
    /// What will not be as the scene asks, though it can be played.
    pub warnings: Vec<String>,
}

impl Scene {
    /// Silence, with every default.
    pub fn new(length: Time) -> Self {
        let mut config = Config { axes: Axes::RightHandedZUp, ..Config::default() };
        config.output.rate = Some(RATE);
        // The director plans calls itself, as it knows where things will be.
        config.lookahead = Duration::ZERO;
        Self {
            length,
            length_place: None,
            config,
            doppler: Doppler::default(),
            bus_gains: Vec::new(),
            zones: None,
            level: None,
            acoustics: AcousticControls::default(),
            acoustic_quality: 1.0,
            blockers: Vec::new(),
            room: Room::DRY,
            origin: Origin::default(),
            to_level: Affine3A::IDENTITY,
            listener: Listener::facing([1.0, 0.0, 0.0], [0.0, 0.0, 1.0]),
            other_listeners: Vec::new(),
            bank: BankData::default(),
            sounds: Vec::new(),
            names: HashMap::new(),
            cues: Vec::new(),
            emitters: Vec::new(),
            areas: Vec::new(),
            speech: Vec::new(),
            ini: SoundIni::default(),
            explained: Vec::new(),
            inputs: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Adds a sound that no file has named, and gives its index.
    pub fn add_sound(&mut self, name: &str, set: SoundSet) -> usize {
        self.sounds.push(Sound { name: name.to_owned(), set, controls: Vec::new(), place: None });
        self.sounds.len() - 1
    }
}

#[derive(Clone)]
pub struct Listener {
    pub position: Track,
    pub facing: Track,
    pub up: Track,
    pub attenuation_point: Option<Track>,
}

impl Listener {
    /// Still, at the origin.
    fn facing(facing: [f64; 3], up: [f64; 3]) -> Self {
        let [position, facing, up] = [[0.0; 3], facing, up].map(Track::still);
        Self { position, facing, up, attenuation_point: None }
    }
}

pub struct Sound {
    pub name: String,
    pub set: SoundSet,
    /// For all of its voices.
    pub controls: Vec<Control>,
    /// Where a scene named its file, or its bank.
    pub place: Option<Place>,
}

/// A control of a patch, and its value at each time.
pub struct Control {
    pub name: String,
    pub track: Track<1>,
}

/// One playing of a sound.
pub struct Cue {
    /// An index into [`Scene::sounds`].
    pub sound: usize,
    pub at: Time,
    /// How it begins, as of `at`.
    pub play: Play,
    /// The name of its bus, if it gives one.
    pub bus: Option<String>,
    pub beats: Option<OnBeats>,
    /// Its position, if that changes.
    pub path: Option<Track>,
    /// The direction of its cone, if that changes.
    pub facing: Option<Track>,
    pub controls: Vec<Control>,
    /// When it stops looping.
    pub release: Option<Time>,
    pub stop: Option<Stop>,
}

impl Cue {
    /// A sound that stays as it begins, and is not stopped.
    pub fn new(sound: usize, at: Time, play: Play) -> Self {
        Self {
            sound,
            at,
            play,
            bus: None,
            beats: None,
            path: None,
            facing: None,
            controls: Vec::new(),
            release: None,
            stop: None,
        }
    }
}

/// What a cue does on a tempo clock. Each is a beat, and the beats that its fade takes.
pub struct OnBeats {
    /// The name of the bus that has the clock.
    pub clock: String,
    pub start: Option<(f64, f64)>,
    pub stop: Option<(f64, f64)>,
}

#[derive(Clone, Copy)]
pub struct Stop {
    /// When the fade begins. It is after the cue's start.
    pub at: Time,
    /// How long the fade takes.
    pub fade: Time,
}

/// A creature that calls now and then.
pub struct Emitter {
    /// An index into [`Scene::sounds`].
    pub sound: usize,
    pub position: Track,
    pub play: Play,
    pub bus: Option<String>,
    pub calling: Calling,
}

/// A box with a bed, a room or both.
pub struct Area {
    /// An index into [`Scene::sounds`].
    pub sound: Option<usize>,
    pub gain: f32,
    pub room: Option<Room>,
    pub corners: [[f32; 3]; 2],
    pub fade: Time,
}

/// A line of narration.
pub struct Speech {
    pub at: Time,
    pub track: u8,
    pub line: Line,
    /// Whether its track was looked for, and cannot be read.
    pub is_missing: bool,
    pub place: Place,
}

/// An error that points at `place`, if the scene came from a file.
pub fn blame(place: Option<&Place>, cause: impl std::fmt::Display) -> anyhow::Error {
    place.map_or_else(|| anyhow::anyhow!("{cause}"), |place| place.error(&cause).into())
}
