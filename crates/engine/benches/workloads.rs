//! Times the engine's work that OpenAL has no match for.
//!
//! `cargo bench -p roomtone --bench workloads [-- TEXT]` runs those whose name holds the text.

use std::hint::black_box;
use std::io::Cursor;

use cpu_time::ProcessTime;
use roomtone::effects::{Pass, ResonantFilter};
use roomtone::{
    Bus, Config, Engine, Extent, Listener, Load, Offline, Offset, Patch, Play, Room, Sound,
    SoundData, Tween, Voice,
};

const VOICES: usize = 1_024;
const MOST_VOICES: usize = 163_840;
/// One frame of a game at 60 Hz.
const TICK: usize = 800;
const TICKS: usize = 60;

/// A name, a unit, and what measures it.
type Workload = (&'static str, &'static str, fn() -> f64);

const VOICE_FRAME: &str = "ns a voice-frame";

/// A filtered saw, a sine with FM, a triangle with vibrato, and filtered noise with tremolo.
const MIXED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/four_layers.toml");

const SINES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/four_sines.toml");

const WORKLOADS: &[Workload] = &[
    ("Loops of 1 s", VOICE_FRAME, || loops(VOICES, 32, || noise(1.0))),
    ("Loops of 1 s, each its own clip (180 MB)", VOICE_FRAME, || {
        loops(VOICES, VOICES, || noise(1.0))
    }),
    ("Loops that are silent but for one click", VOICE_FRAME, || loops(VOICES, 32, click)),
    ("Loops whose gain and pitch always tween", VOICE_FRAME, tweens),
    ("Loops on one bus of the game's", VOICE_FRAME, || buses(1, 1, false)),
    ("Loops on 32 buses", VOICE_FRAME, || buses(32, 32, false)),
    ("Loops on 32 buses, each with a filter", VOICE_FRAME, || buses(32, 32, true)),
    ("Loops on 120 buses", VOICE_FRAME, || buses(120, 120, false)),
    ("Loops on one of 120 buses, each with a filter", VOICE_FRAME, || buses(120, 1, true)),
    ("Loops that have a size", VOICE_FRAME, boxes),
    ("Loops for four listeners", VOICE_FRAME, split_screen),
    ("100 streams from WAV, decoding included", VOICE_FRAME, || loops(100, 4, stream)),
    ("1,000 such streams", VOICE_FRAME, || loops(1_000, 4, stream)),
    ("Patches: 256 of four layers, with moving controls", "% of a core", || patches(256, MIXED)),
    ("Patches: 256 of four sines, likewise", "% of a core", || patches(256, SINES)),
    ("Patches: 256 built-in engines", "% of a core", || patches(256, "engine")),
    ("Patches: one of four layers", "% of a core", || patches(1, MIXED)),
    ("Patches: loading one", "µs", || nanoseconds(|| drop(black_box(patch(MIXED)))) / 1e3),
    ("16,384 moving voices, 1,024 of them real", "% of a core", || crowd(16_384)),
    ("163,840 moving voices, 1,024 of them real", "% of a core", || crowd(MOST_VOICES)),
    ("Loading 0.4 s of 16-bit WAV", "ms", || loading(0.4)),
    ("Loading 4 s of 16-bit WAV", "ms", || loading(4.0)),
    ("Loading 40 s of 16-bit WAV", "ms", || loading(40.0)),
    ("Unloading 1,000 sounds that are playing", "µs each", || unloading(1_000)),
    ("Unloading 10,000 sounds that are playing", "µs each", || unloading(10_000)),
    ("Playing a sound when every voice is taken", "µs", saturated),
];

fn main() {
    let wanted =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| Work | Cost |\n|---|---|");
    for (name, unit, measure) in WORKLOADS.iter().filter(|(name, ..)| name.contains(&wanted)) {
        println!("| {name} | {:.2} {unit} |", measure());
    }
}

/// The CPU time of the fastest of several runs.
fn nanoseconds(mut work: impl FnMut()) -> f64 {
    let runs = (0..7).map(|_| {
        let started = ProcessTime::now();
        work();
        started.elapsed()
    });
    runs.min().unwrap().as_nanos() as f64
}

/// Nanoseconds for each output frame, with `tick` called and `voices` moved on each frame of a
/// game.
fn frame_cost(
    audio: &mut Offline,
    voices: &[Voice],
    mut tick: impl FnMut(&mut Offline, usize),
) -> f64 {
    let mut ticks = 0..;
    let total = nanoseconds(|| {
        for now in ticks.by_ref().take(TICKS) {
            for (index, &voice) in voices.iter().enumerate() {
                audio.set_position(voice, place(index, now));
            }
            tick(audio, now);
            audio.render(black_box(&mut [0.0; 2 * TICK]));
        }
    });
    total / (TICKS * TICK) as f64
}

fn place(index: usize, tick: usize) -> [f32; 3] {
    [(index * 37 % 101) as f32 - 50.0 + 0.02 * tick as f32, 0.0, (index * 53 % 97) as f32 - 48.5]
}

fn noise_samples(count: usize) -> impl Iterator<Item = i16> {
    std::iter::successors(Some(1_u32), |state| {
        Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    })
    .map(|state| (state >> 16) as i16)
    .take(count)
}

fn noise(seconds: f32) -> SoundData {
    SoundData::load(wav_file(seconds)).unwrap()
}

fn stream() -> SoundData {
    SoundData::load(wav_file(4.0).streamed(true)).unwrap()
}

/// Its filters and the reverb spend their time dying away, which is where denormals would show.
fn click() -> SoundData {
    let mut samples = vec![0.0; 480_000];
    samples[0] = 0.01;
    SoundData::from_samples(48_000, 1, &samples).unwrap()
}

fn wav_file(seconds: f32) -> Load {
    let sample_rate = 44_100;
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    noise_samples((sample_rate as f32 * seconds) as usize)
        .for_each(|sample| writer.write_sample(sample / 32).unwrap());
    writer.finalize().unwrap();
    Load::bytes("noise.wav", bytes.into_inner())
}

/// An engine in a hall, with `count` sounds.
fn hall(count: usize, sound: impl Fn() -> SoundData) -> (Offline, Vec<Sound>) {
    let mut audio = Engine::offline(Config { voices: MOST_VOICES, ..Config::default() });
    audio.set_room(Room::HALL, Tween::INSTANT);
    let sounds = (0..count).map(|_| audio.add_sound(sound())).collect();
    (audio, sounds)
}

fn start_loops(
    audio: &mut Offline,
    sounds: &[Sound],
    count: usize,
    play: impl Fn(usize, Play) -> Play,
) -> Vec<Voice> {
    let start = |index: usize| {
        let looping =
            Play::at(place(index, 0)).looping(true).offset(Offset::Frames(index as u64 * 7_919));
        audio.play(sounds[index % sounds.len()], play(index, looping))
    };
    (0..count).map(start).collect()
}

fn loops(count: usize, clips: usize, sound: fn() -> SoundData) -> f64 {
    let (mut audio, sounds) = hall(clips, sound);
    let voices = start_loops(&mut audio, &sounds, count, |_, play| play);
    frame_cost(&mut audio, &voices, |_, _| {}) / count as f64
}

fn tweens() -> f64 {
    let (mut audio, sounds) = hall(32, || noise(1.0));
    let voices = start_loops(&mut audio, &sounds, VOICES, |_, play| play);
    let cost = frame_cost(&mut audio, &voices, |audio, now| {
        for &voice in &voices {
            let target = 0.8 + 0.4 * (now / 30 % 2) as f32;
            audio.set_gain(voice, target, Tween::seconds(0.5));
            audio.set_pitch(voice, target, Tween::seconds(0.5));
        }
    });
    cost / VOICES as f64
}

/// The voices are dealt out to the first `used` of `count` buses.
fn buses(count: usize, used: usize, is_filtered: bool) -> f64 {
    let (mut audio, sounds) = hall(32, || noise(1.0));
    let add = |index: usize| audio.add_bus(&index.to_string(), Bus::Effects).unwrap();
    let buses = Vec::from_iter((0..count).map(add));
    for &bus in buses.iter().filter(|_| is_filtered) {
        audio.add_effect(bus, ResonantFilter::new(Pass::Low, 2_000.0)).unwrap();
    }
    let voices =
        start_loops(&mut audio, &sounds, VOICES, |index, play| play.bus(buses[index % used]));
    frame_cost(&mut audio, &voices, |_, _| {}) / VOICES as f64
}

fn boxes() -> f64 {
    let (mut audio, sounds) = hall(32, || noise(1.0));
    let extent = Extent::cuboid([8.0, 2.0, 4.0]);
    let voices = start_loops(&mut audio, &sounds, VOICES, |_, play| play.extent(extent));
    frame_cost(&mut audio, &voices, |_, _| {}) / VOICES as f64
}

fn split_screen() -> f64 {
    let (mut audio, sounds) = hall(32, || noise(1.0));
    let voices = start_loops(&mut audio, &sounds, VOICES, |_, play| play);
    let cost = frame_cost(&mut audio, &voices, |audio, now| {
        let first = audio.listener();
        audio.set_listeners([1, 2, 3, 4].map(|it| Listener { position: place(it, now), ..first }));
    });
    cost / VOICES as f64
}

fn patch(name: &str) -> SoundData {
    SoundData::from_patch(&Patch::load(name).unwrap()).unwrap()
}

fn patches(count: usize, name: &str) -> f64 {
    let (mut audio, sounds) = hall(8, || patch(name));
    let pitch = |index: usize| 0.5 + (index * 29 % 64) as f32 / 32.0;
    let voices = start_loops(&mut audio, &sounds, count, |index, play| play.pitch(pitch(index)));
    let cost = frame_cost(&mut audio, &voices, |audio, now| {
        for (index, &voice) in voices.iter().enumerate() {
            let throttle = ((index * 13 + now) % 240).abs_diff(120) as f32 / 120.0;
            audio.set_control(voice, "throttle", throttle, Tween::INSTANT);
        }
    });
    cost * 48_000.0 / 1e7
}

fn crowd(count: usize) -> f64 {
    loops(count, 32, || noise(1.0)) * count as f64 * 48_000.0 / 1e7
}

/// In milliseconds.
fn loading(seconds: f32) -> f64 {
    let file = wav_file(seconds);
    nanoseconds(|| drop(black_box(SoundData::load(file.clone())))) / 1e6
}

/// In microseconds for each sound.
fn unloading(count: usize) -> f64 {
    let data = noise(1.0);
    let runs = (0..7).map(|_| {
        let (mut audio, sounds) = hall(count, || data.clone());
        start_loops(&mut audio, &sounds, count, |_, play| play);
        audio.render(&mut [0.0; 2 * TICK]);
        let started = ProcessTime::now();
        sounds.into_iter().for_each(|sound| audio.unload(sound));
        started.elapsed()
    });
    runs.min().unwrap().as_secs_f64() * 1e6 / count as f64
}

fn saturated() -> f64 {
    const PLAYS: usize = 100;
    let mut audio = Engine::offline(Config::default());
    let sounds = [audio.add_sound(noise(1.0))];
    start_loops(&mut audio, &sounds, Config::default().voices, |_, play| play);
    let runs = (0..7).map(|_| {
        audio.render(&mut [0.0; 2 * TICK]);
        let started = ProcessTime::now();
        start_loops(&mut audio, &sounds, PLAYS, |_, _| Play::at([1.0; 3]).looping(true));
        started.elapsed()
    });
    runs.min().unwrap().as_secs_f64() * 1e6 / PLAYS as f64
}
