//! The engine: what a game calls. Each file here adds the methods of one subject.

mod areas;
mod buses;
mod controls;
mod device;
mod emitters;
mod ini;
mod level;
mod narration;
mod patches;
mod playback;
mod queues;
mod reverbs;
mod rooms;
mod sounds;
mod space;
mod starting;
mod stealing;
mod update;
mod world;

use fastrand::Rng;
use roomtone_mixer::{Bus, Mixer, MixerConfig, Remote};
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};

use crate::acoustics::{Reverbs, Surroundings};
use crate::event::Events;
use crate::level::Hearing;
use crate::output::Output;
use crate::sound::Streamer;
use crate::space::Ears;
use crate::voice::choice::Budget;
use crate::voice::{Expendable, Record};
use crate::{Attenuation, Config, InstanceCap, MAX_VOICES, OutputConfig, Renderer, Voice};
use areas::Places;
use buses::BusSettings;
use controls::Controls;
use emitters::Creatures;
use narration::Narrator;
use sounds::Loaded;
use update::Changes;

/// Room-aware sound for a game. See the [crate's documentation](crate) for a tour.
///
/// Setters change the engine's own copy of things, which getters read back at once.
/// [`Self::update`] then sends all of a frame's changes to the audio thread, where they take effect
/// on one sample. No call waits for a device, and no argument can make one panic: numbers are held
/// to their ranges, NaN and infinity are ignored, and a stale handle does nothing.
pub struct Engine {
    /// First, so that it is dropped while there is still something for it to fade out.
    output: Option<(Output, OutputConfig)>,
    remote: Remote,
    streamer: Streamer,
    events: Events,
    changes: Changes,
    /// The rate at which the frames of tweens and starts were counted.
    planned_rate: u32,

    sounds: SlotMap<DefaultKey, Loaded>,
    instance_cap: Option<InstanceCap>,
    /// Seeds each sound in turn.
    sound_seeds: Rng,

    voices: DenseSlotMap<DefaultKey, Record>,
    /// The voice in each of the mixer's slots; stale for one that has ended and is fading out.
    slot_voices: Vec<Voice>,
    max_voices: usize,
    last_serial: u32,
    /// Gives each playing of a patch noise of its own.
    noise_seeds: Rng,
    budget: Budget,
    expendable: Expendable,
    /// Queues with more than the mixer has room for.
    backed_up: Vec<Voice>,
    narrator: Narrator,

    buses: [BusSettings; Bus::ALL.len()],
    controls: Controls,
    ears: Ears,
    attenuation: Attenuation,
    surroundings: Surroundings,
    reverbs: Reverbs,

    creatures: Creatures,
    places: Places,
    hearing: Hearing,
}

impl Engine {
    /// Starts an engine that plays on a sound device.
    ///
    /// The device is opened on another thread, so this neither waits nor fails. With no device the
    /// game goes on in silence, time runs, and [`Self::device_status`] says why.
    pub fn open(config: Config) -> Self {
        let request = config.output.clone();
        let (mut engine, renderer) = Self::with_renderer(config);
        engine.output = Some((Output::start(request.clone(), renderer), request));
        engine
    }

    /// Makes an engine for a game that has an audio callback of its own, and the [`Renderer`] to
    /// call from it. The output is stereo at 48 kHz, unless `config.output` says otherwise.
    pub fn with_renderer(config: Config) -> (Self, Renderer) {
        Self::build(config, Streamer::Worker(None))
    }

    pub(crate) fn build(config: Config, streamer: Streamer) -> (Self, Renderer) {
        let real_voices = config.real_voices.min(MAX_VOICES);
        let max_voices = config.voices.clamp(real_voices, MAX_VOICES);
        let budget = Budget::new(real_voices);
        // A voice that is stopped or sought fades out in a slot of its own.
        let fading = real_voices / 4 + 64;
        let slots = max_voices + fading;

        let (mixer, remote) = Mixer::new(MixerConfig {
            rate: config.output.rate.unwrap_or(48_000),
            layout: config.output.layout.unwrap_or_default(),
            slots,
            // The mixer is given more as they are needed.
            channels: real_voices.min(64),
            limiter: config.limiter,
            ears: config.hrtf.filters(),
            vectors: config.vectors,
            first_frame: config.first_frame.0.min(1 << 62),
        });
        let mut seeds = Rng::with_seed(config.seed);
        let mut engine = Self {
            output: None,
            planned_rate: remote.rate(),
            remote,
            streamer,
            events: Events::new(max_voices),
            changes: Changes::default(),
            sounds: SlotMap::new(),
            instance_cap: config.instance_cap,
            sound_seeds: seeds.fork(),
            voices: DenseSlotMap::new(),
            slot_voices: vec![Voice::default(); slots],
            max_voices,
            last_serial: 0,
            budget,
            expendable: Expendable::default(),
            backed_up: Vec::new(),
            narrator: Narrator::default(),
            buses: Bus::ALL.map(|_| BusSettings::new()),
            controls: Controls::new(),
            ears: Ears::new(config.axes),
            attenuation: config.attenuation.clamped().unwrap_or_default(),
            surroundings: Surroundings::new(),
            reverbs: Reverbs::new(),
            creatures: Creatures::new(seeds.fork(), config.lookahead),
            noise_seeds: seeds.fork(),
            places: Places::default(),
            hearing: Hearing::default(),
        };
        engine.set_units_per_metre(config.units_per_metre);
        (engine, Renderer::new(mixer))
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Engine");
        fields.field("device", &self.device_status()).field("sounds", &self.sounds.len());
        fields.field("voices", &self.voices.len()).finish_non_exhaustive()
    }
}
