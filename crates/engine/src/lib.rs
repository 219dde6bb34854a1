//! Room-aware positional sound for games: thousands of moving voices on one core, with reverb that
//! follows the level.
//!
//! Three statements and the frame's `update` play a positional sound:
//!
//! ```no_run
//! use roomtone::{Config, Engine, Listener, Play};
//!
//! # let [position, forward, up, velocity] = [[0.0; 3]; 4];
//! let mut audio = Engine::open(Config::default());
//! let goat = audio.load("goat.wav")?;
//! let voice = audio.play(goat, Play::at([12.0, 3.0, 0.0]));
//!
//! // Each frame:
//! audio.set_listener(Listener { position, forward, up, velocity });
//! audio.set_position(voice, [11.9, 3.0, 0.0]);
//! audio.update();
//! # Ok::<(), roomtone::SoundError>(())
//! ```
//!
//! [`Engine::open`] never waits for a device or fails for want of one. Coordinates are the game's
//! own: metres and right-handed with Y up, unless its [`Config`] says otherwise. Vectors are
//! arrays, or anything that converts into [`mint::Vector3`].
//!
//! # Finding your way
//!
//! | To | See |
//! |---|---|
//! | load files, bytes or samples; stream; set loop points | [`Engine::load`], [`Load`], [`SoundData`] |
//! | vary a sound; name a game's sounds in one file | [`SoundSet`], [`Engine::load_bank`], [`Engine::reload_bank`] |
//! | play, and start on an exact sample | [`Engine::play`], [`Play`], [`Engine::after`] |
//! | stop, pause, seek and fade | [`Engine::stop`], [`Engine::pause`], [`Engine::seek`], [`Engine::set_gain`], [`Tween`] |
//! | know when a voice ends | [`Engine::events`], [`Engine::state`] |
//! | make sound from oscillators and noise, and steer it as it plays | [`patch`], [`Engine::load_patch`], [`Engine::set_control`] |
//! | play video or an emulator's output; make sound on the audio thread | [`Engine::play_queue`], [`Engine::play_generator`] |
//! | send and play voice chat | [`Microphone`], [`Engine::play_live`] |
//! | start, stop and crossfade music on the beat | [`Engine::start_clock`], [`Play::on_beat`], [`Engine::crossfade`] |
//! | narrate from a CD's tracks | [`Engine::set_narration`], [`Engine::speak`], [`Line`] |
//! | shape distance, direction and motion | [`Attenuation`], [`Cone`], [`Doppler`], [`Filter`], [`Extent`] |
//! | split the screen; follow a third-person hero | [`Engine::set_listeners`], [`Engine::set_attenuation_point`] |
//! | let walls, corners and doors be heard | [`Engine::load_level`], [`Level`], [`Engine::set_openness`] |
//! | choose what walls are made of, and how wet rooms are | [`Materials`], [`AcousticControls`] |
//! | change a level as it plays | [`Engine::add_piece`], [`Engine::add_blocker`] |
//! | give the level its rooms | [`Engine::load_zones`], [`Engine::set_room`], [`Engine::add_reverb`] |
//! | fill a world with creatures, spells and ambience | [`Engine::add_emitter`], [`Play::left_behind`], [`Engine::add_area`] |
//! | obey a port's `config.ini` | [`SoundIni`] |
//! | keep a crowd of sounds in hand | [`Config::real_voices`], [`Play::priority`], [`InstanceCap`] |
//! | balance the mix | [`Bus`], [`Engine::add_bus`], [`Engine::set_bus_gain`], [`Engine::set_duck`], [`Engine::bus_meter`] |
//! | filter, compress, delay or convolve; write an effect | [`effects`], [`Engine::add_effect`], [`Engine::set_aux_sends`] |
//! | play an ambisonic recording | [`Soundstage`] |
//! | find why a sound is silent | [`Engine::inspect`], [`Engine::lost_voices`], [`Engine::audio_load`] |
//! | give the player an options screen | [`Preferences`], [`Engine::play_test_sound`], [`Engine::sound_status`], [`Engine::retry_device`] |
//! | make way for speech or a microphone | [`Engine::set_ducking`], [`Engine::set_capturing`] |
//! | choose speakers, headphones or a device | [`Layout`], [`Hrtf`], [`devices`], [`Engine::set_output`] |
//! | render with no device, or in the game's own callback | [`Offline`], [`Engine::with_renderer`] |
//! | do without a frame loop | [`Pump`] |
//!
//! # Real and virtual voices
//!
//! Play all that the world has. When there are more voices than [`Config::real_voices`], those that
//! matter least become *virtual*: they keep time unheard, at almost no cost, and fade back in where
//! they would have been. Speech is kept first, then higher priorities, then what is loudest.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `codecs` | on | Ogg Vorbis, FLAC and MP3, through `symphonia` (MPL-2.0) |
//! | `convolution` | on | The [`Convolution`](effects::Convolution) effect, through `realfft` |
//! | `devices` | on | [`Engine::open`], [`devices`] and [`Microphone`]. [`Offline`] and [`Engine::with_renderer`] need no feature. |
//! | `levels` | on | Quake III maps, OBJ meshes, materials files, `.audiozones` text and `.pk3` archives. It brings `toml`. Meshes in memory and `.azb` files need no feature. |
//! | `narration` | on | [Narration](Engine::speak) from CD rips, and [`SoundIni`] |
//! | `preferences` | on | [Loading](Preferences::load) and saving `sound.json`. Setting preferences needs no feature. |
//! | `sofa` | on | HRTFs from SOFA files |
//! | `toml` | on | [Banks](bank), patch files and the built-in patches. Patches built in Rust need no feature. |

#[cfg(feature = "toml")]
pub mod bank;
mod config;
mod console;
mod controls;
pub mod effects;
mod engine;
mod environment;
mod event;
mod exclusive;
mod handles;
mod hrtf;
#[cfg(feature = "narration")]
mod ini;
mod inspection;
mod level;
mod limits;
mod mailbox;
#[cfg(feature = "narration")]
mod narration;
mod offline;
pub mod patch;
mod pump;
mod renderer;
mod rooms;
mod sound;
mod space;
mod tracked;
mod units;
mod voice;
mod voices;
mod world;

pub use config::{Config, MAX_VOICES};
pub use console::{Beat, BusError, Insert, Tempo};
#[cfg(feature = "preferences")]
pub use controls::PreferencesError;
pub use controls::{BusLevels, Preferences, SoundStatus};
pub use engine::Engine;
pub use environment::MAX_LISTENERS;
pub use event::{EndReason, Event, Refusal};
pub use handles::{Area, Emitter, Reverb, Sound, Voice};
pub use hrtf::Hrtf;
#[cfg(feature = "sofa")]
pub use hrtf::HrtfError;
#[cfg(feature = "narration")]
pub use ini::{IniProblem, SoundIni};
pub use inspection::{AudioLoad, Loss, LostVoice, PathKind, PathReport, Silence, VoiceReport};
pub use level::{AcousticControls, Blocker, Door, Level, Materials, Slab};
#[cfg(feature = "levels")]
pub use level::{GameType, LevelError, MapError};
#[cfg(feature = "narration")]
pub use narration::Line;
pub use offline::Offline;
pub use patch::Patch;
pub use pump::Pump;
pub use renderer::Renderer;
pub use rooms::{Estimate, Room, ZoneStatus};
pub use roomtone_acoustics::{
    AcousticMaterial, Finish, Geometry, MeshError, Triangle, Units, Up, Wall,
};
pub use roomtone_decode::{Adpcm, DecodeError, DecodeWarning, PcmFormat, SampleFormat};
#[cfg(feature = "devices")]
pub use roomtone_device::{CaptureConfig, Microphone, devices, microphones};
pub use roomtone_device::{Device, DeviceError, DeviceStatus, OutputConfig};
#[cfg(feature = "narration")]
pub use roomtone_disc::Error as DiscError;
pub use roomtone_files::ReadError;
pub use roomtone_mixer::{
    BFormat, BusId, Duck, Ducking, Generator, LiveInput, LiveStatus, MAX_AUX_SENDS, MAX_BUS_LINKS,
    MAX_BUSES, MAX_EFFECTS,
};
pub use roomtone_mixer::{
    Bus, ClipError, Easing, Filter, Layout, Meter, OUTPUT_RATES, ReverbParams, Speaker, Tween,
    Vectors,
};
pub use roomtone_zones as zones;
pub use sound::{Load, SoundData, SoundError, SoundFault, SoundInfo, SoundSet, SoundWarning};
pub use space::{
    Anchor, Attenuation, Axes, ChannelRule, Cone, DistanceModel, Doppler, Extent, Falloff,
    Listener, Projection, Soundstage,
};
pub use units::{Decibels, Frame, Offset, Semitones};
pub use voice::{AuxSend, InstanceCap, Play, QueueStatus, ReverbSend, VoiceState, WhenFull};
pub use world::{Ambience, Calling, EmitterKind};
