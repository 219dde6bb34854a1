//! The jobs that are timed.

use cpu_time::ProcessTime;
use fastrand::Rng;
use openal::tokens::*;
use roomtone::Layout;

use crate::player::{Open, Pcm, RATE};
use crate::scene::{BLOCK, Manner, Outcome, Scene, recording};

#[derive(Clone, Copy)]
pub enum Job {
    /// Costs nanoseconds for each voice and output frame.
    Voices(Scene),
    /// Costs microseconds for each second of output.
    Playing(Scene),
    /// Hands over so many clips at 44.1 kHz. Costs nanoseconds for each sample.
    Loading { clips: usize, channels: u16, seconds: f32 },
    /// From before the library is loaded to the first block. Costs milliseconds.
    StartUp(Layout),
}

const PLAIN: Scene = Scene {
    layout: Layout::Stereo,
    voices: 1_024,
    manner: Manner::Loops,
    reverbs: 0,
    effect: AL_EFFECT_EAXREVERB,
    is_in_level: false,
    channels: 1,
    rates: &[22_050, 44_100, 48_000],
    clip_seconds: (0.5, 2.0),
    pitch: (0.8, 1.25),
};
const GAME: Scene = Scene { reverbs: 1, ..PLAIN };
const HRTF: Scene = Scene { layout: Layout::Binaural, ..GAME };
const SHOTS: Scene = Scene { manner: Manner::OneShots, clip_seconds: (0.05, 0.15), ..GAME };
const STEREO: Scene = Scene { channels: 2, rates: &[44_100], pitch: (1.0, 1.0), ..PLAIN };
const CHAT: Scene = Scene { manner: Manner::Queues(960), pitch: (1.0, 1.0), ..PLAIN };
const MUSIC: Scene = Scene { manner: Manner::Queues(4_096), ..STEREO };

/// The scenes that define the project's headline figures.
pub const SCENES: &[(&str, Job)] = &[
    ("`game`, 32", Job::Voices(Scene { voices: 32, ..GAME })),
    ("`game`, 256", Job::Voices(Scene { voices: 256, ..GAME })),
    ("`game`, 1,024", Job::Voices(GAME)),
    ("`game`, 10,240", Job::Voices(Scene { voices: 10_240, ..GAME })),
    ("`hrtf`, 32", Job::Voices(Scene { voices: 32, ..HRTF })),
    ("`hrtf`, 1,024", Job::Voices(HRTF)),
    ("`surround`, 1,024", Job::Voices(Scene { layout: Layout::Surround71, ..GAME })),
    ("`plain`, 32", Job::Voices(Scene { voices: 32, ..PLAIN })),
    ("`plain`, 1,024", Job::Voices(PLAIN)),
];

pub const LEVELS: &[(&str, Job)] = &[
    ("`level`, 32", Job::Voices(Scene { voices: 32, is_in_level: true, ..GAME })),
    ("`level`, 256", Job::Voices(Scene { voices: 256, is_in_level: true, ..GAME })),
    ("`level`, 1,024", Job::Voices(Scene { is_in_level: true, ..GAME })),
];

pub const VOICES: &[(&str, Job)] = &[
    ("One-shots, 1,000 a second", Job::Voices(Scene { voices: 100, ..SHOTS })),
    ("One-shots, 10,000 a second", Job::Voices(Scene { voices: 1_000, ..SHOTS })),
    ("One-shots, with no effects", Job::Voices(Scene { voices: 1_000, reverbs: 0, ..SHOTS })),
    ("Four reverbs, 64 voices", Job::Voices(Scene { voices: 64, reverbs: 4, ..GAME })),
    ("Four reverbs, 640 voices", Job::Voices(Scene { voices: 640, reverbs: 4, ..GAME })),
    ("A pitch of 0.05", Job::Voices(Scene { pitch: (0.04, 0.06), ..PLAIN })),
    ("A pitch of 8", Job::Voices(Scene { pitch: (7.0, 9.0), ..PLAIN })),
    ("Loops of 2 to 4 ms", Job::Voices(Scene { clip_seconds: (0.002, 0.004), ..PLAIN })),
    ("Loops at 96 kHz", Job::Voices(Scene { rates: &[96_000], ..PLAIN })),
    ("Stereo clips at 44.1 kHz, 16", Job::Voices(Scene { voices: 16, ..STEREO })),
    ("Stereo clips at 44.1 kHz, 160", Job::Voices(Scene { voices: 160, ..STEREO })),
    ("Stereo clips at 48 kHz, 160", Job::Voices(Scene { voices: 160, rates: &[48_000], ..STEREO })),
    ("Mono queues, 32", Job::Voices(Scene { voices: 32, ..CHAT })),
    ("Mono queues, 320", Job::Voices(Scene { voices: 320, ..CHAT })),
    ("Mono queues, with effects", Job::Voices(Scene { voices: 320, reverbs: 1, ..CHAT })),
    ("Stereo queues at 44.1 kHz, 16", Job::Voices(Scene { voices: 16, ..MUSIC })),
    ("Stereo queues at 48 kHz, 16", Job::Voices(Scene { voices: 16, rates: &[48_000], ..MUSIC })),
];

pub const FEW_VOICES: &[(&str, Job)] = &[
    ("Idle", Job::Playing(Scene { voices: 0, ..PLAIN })),
    ("Idle, with a reverb and the HRTF", Job::Playing(Scene { voices: 0, ..HRTF })),
    ("One voice, `plain`", Job::Playing(Scene { voices: 1, ..PLAIN })),
    ("One voice, `game`", Job::Playing(Scene { voices: 1, ..GAME })),
    ("One voice, `hrtf`", Job::Playing(Scene { voices: 1, ..HRTF })),
    ("Eight voices, `plain`", Job::Playing(Scene { voices: 8, ..PLAIN })),
    ("Eight voices, `game`", Job::Playing(Scene { voices: 8, ..GAME })),
    ("One stereo queue at 44.1 kHz", Job::Playing(Scene { voices: 1, ..MUSIC })),
    ("One stereo queue at 48 kHz", Job::Playing(Scene { voices: 1, rates: &[48_000], ..MUSIC })),
];

/// Few voices and several slots, so that it is the effect that is timed.
const fn slots_of(effect: i32) -> Job {
    Job::Playing(Scene { voices: 4, reverbs: 4, effect, ..PLAIN })
}

pub const EFFECTS: &[(&str, Job)] = &[
    ("Chorus, four slots", slots_of(AL_EFFECT_CHORUS)),
    ("Distortion, four slots", slots_of(AL_EFFECT_DISTORTION)),
    ("Echo, four slots", slots_of(AL_EFFECT_ECHO)),
    ("Flanger, four slots", slots_of(AL_EFFECT_FLANGER)),
    ("Frequency shifter, four slots", slots_of(AL_EFFECT_FREQUENCY_SHIFTER)),
    ("Vocal morpher, four slots", slots_of(AL_EFFECT_VOCAL_MORPHER)),
    ("Pitch shifter, four slots", slots_of(AL_EFFECT_PITCH_SHIFTER)),
    ("Ring modulator, four slots", slots_of(AL_EFFECT_RING_MODULATOR)),
    ("Auto-wah, four slots", slots_of(AL_EFFECT_AUTOWAH)),
    ("Compressor, four slots", slots_of(AL_EFFECT_COMPRESSOR)),
    ("Equaliser, four slots", slots_of(AL_EFFECT_EQUALIZER)),
    ("Reverb, sixteen slots", Job::Playing(Scene { voices: 32, reverbs: 16, ..PLAIN })),
    (
        "Chorus, one slot and 256 voices",
        Job::Playing(Scene { voices: 256, effect: AL_EFFECT_CHORUS, ..GAME }),
    ),
];

pub const LOADING: &[(&str, Job)] = &[
    ("Loading 1,000 of 0.1 s", Job::Loading { clips: 1_000, channels: 1, seconds: 0.1 }),
    ("Loading 1,000 of 1 s", Job::Loading { clips: 1_000, channels: 1, seconds: 1.0 }),
    ("Loading 2 of 60 s, in stereo", Job::Loading { clips: 2, channels: 2, seconds: 60.0 }),
];

pub const START_UP: &[(&str, Job)] = &[
    ("Starting, in stereo", Job::StartUp(Layout::Stereo)),
    ("Starting, with the HRTF", Job::StartUp(Layout::Binaural)),
];

impl Job {
    pub fn can_run(self) -> bool {
        !matches!(self, Self::Voices(Scene { is_in_level: true, .. }))
            || crate::level::map().is_some()
    }

    /// The Rust API has the same effects, but not EFX's settings for them.
    pub fn is_for_rust(self) -> bool {
        !matches!(self, Self::Playing(scene) if scene.effect != AL_EFFECT_EAXREVERB || scene.reverbs > 4)
    }

    pub fn time(self, open: Open, seed: u64) -> Outcome {
        let per = |outcome: Outcome, units: f64| Outcome { cost: outcome.cost / units, ..outcome };
        match self {
            Self::Voices(scene) => per(scene.time(open, seed), scene.voices as f64),
            Self::Playing(scene) => per(scene.time(open, seed), 1e3 / RATE as f64),
            Self::Loading { clips, channels, seconds } => {
                let bytes = &recording(44_100, channels, seconds, &mut Rng::with_seed(seed));
                let mut player = open(Layout::Stereo, 0);
                let loading = silent(|| {
                    (0..clips).for_each(|_| player.load(Pcm { rate: 44_100, channels, bytes }));
                    player.check();
                });
                per(loading, (clips * bytes.len() / 2) as f64)
            }
            Self::StartUp(layout) => {
                per(silent(|| Box::leak(open(layout, 0)).render(&mut [0.0; 2 * BLOCK])), 1e6)
            }
        }
    }
}

/// Times work that plays nothing, in nanoseconds.
fn silent(work: impl FnOnce()) -> Outcome {
    let started = ProcessTime::now();
    work();
    Outcome { cost: started.elapsed().as_nanos() as f64, level: 0.0 }
}
