//! The engine: what a game calls. Each file here has the calls of one subject, which check their
//! arguments and pass them to the part that owns the state.

mod areas;
#[cfg(feature = "toml")]
mod banks;
mod buses;
mod controls;
mod device;
mod effects;
mod emitters;
#[cfg(feature = "narration")]
mod ini;
mod inspection;
mod level;
mod listeners;
mod live;
mod music;
#[cfg(feature = "narration")]
mod narration;
mod patches;
mod playback;
mod queues;
mod reverbs;
mod rooms;
mod sounds;
mod space;
mod update;
mod world;

use std::sync::Arc;

use fastrand::Rng;
use roomtone_mixer::{Mixer, MixerConfig};

use crate::console::Console;
use crate::controls::{Controls, TestSound};
use crate::environment::Environment;
use crate::inspection::LoadMeter;
use crate::level::Worker;
#[cfg(feature = "narration")]
use crate::narration::Narrator;
use crate::sound::Streamer;
use crate::space::Ears;
use crate::voices::{Capacity, Sounds, Voices};
use crate::world::World;
use crate::{Config, MAX_VOICES, Renderer};

/// Room-aware sound for a game. See the [crate's documentation](crate) for a tour.
///
/// Setters change the engine's own copy of things, which getters read back at once.
/// [`Self::update`] then sends all of a frame's changes to the audio thread, where they take effect
/// on one sample. No call waits for a device, and no argument can make one panic: numbers are
/// clamped, NaN and infinity are ignored, and a stale handle does nothing.
pub struct Engine {
    /// First, so that it is dropped while there is still something for it to fade out.
    #[cfg(feature = "devices")]
    output: Option<roomtone_device::Output>,
    pub(crate) voices: Voices,
    environment: Environment,
    world: World,
    #[cfg(feature = "narration")]
    narrator: Narrator,
    controls: Controls,
    test_sound: TestSound,
    load: Arc<LoadMeter>,
}

impl Engine {
    /// Makes an engine for a game that has an audio callback of its own, and the [`Renderer`] to
    /// call from it. The output is stereo at 48 kHz, unless `config.output` says otherwise.
    pub fn with_renderer(config: Config) -> (Self, Renderer) {
        Self::build(config, Streamer::Worker(None))
    }

    pub(crate) fn build(config: Config, streamer: Streamer) -> (Self, Renderer) {
        let real = config.real_voices.min(MAX_VOICES);
        let capacity = Capacity { real, all: config.voices.clamp(real, MAX_VOICES) };
        let (mixer, remote) = Mixer::new(MixerConfig {
            rate: config.output.rate.unwrap_or(48_000),
            layout: config.output.layout.unwrap_or_default(),
            slots: capacity.slots(),
            // The mixer is given more as they are needed.
            channels: real.min(64),
            limiter: config.limiter,
            ears: config.hrtf.filters(),
            vectors: config.vectors,
            first_frame: config.first_frame.0.min(1 << 62),
        });
        let mut seeds = Rng::with_seed(config.seed);
        let [sound_seeds, call_seeds, noise_seeds] = [(); 3].map(|()| seeds.fork());
        let sounds = Sounds::new(config.instance_cap, sound_seeds);
        let attenuation = config.attenuation.clamped().unwrap_or_default();
        let worker = match streamer {
            Streamer::Worker(_) => Worker::Thread(None),
            Streamer::Inline(_) => Worker::Inline(None),
        };
        let mut engine = Self {
            #[cfg(feature = "devices")]
            output: None,
            voices: Voices::new(Console::new(remote), capacity, sounds, streamer, noise_seeds),
            environment: Environment::new(Ears::new(config.axes), attenuation, worker),
            world: World::new(call_seeds, config.lookahead),
            #[cfg(feature = "narration")]
            narrator: Narrator::default(),
            controls: Controls::new(),
            test_sound: TestSound::default(),
            load: Arc::default(),
        };
        engine.set_units_per_metre(config.units_per_metre);
        let renderer = Renderer::new(mixer, engine.load.clone());
        (engine, renderer)
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Engine");
        fields.field("device", &self.device_status()).field("sounds", &self.voices.sounds.len());
        fields.field("voices", &self.voices.len()).finish_non_exhaustive()
    }
}
