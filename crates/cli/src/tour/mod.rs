//! The demo: a sound circles the listener, who then walks through four zones.
//!
//! The same steps and the same two claps are heard in each room, so that only the room differs.

mod sounds;

use std::f64::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use roomtone::zones::Zones;
use roomtone::{Attenuation, Bus, Play, Semitones, SoundData};

use crate::scene::{Cue, RATE, Scene, Stop, Track, ZONE_UNITS_PER_METRE, duration, time};

const SECONDS: f64 = 21.0;

/// When the walk reaches each part of `tour.audiozones`, in seconds.
const WALK: f64 = 5.0;
const HALLWAY: f64 = 8.0;
const HALL: f64 = 11.3;
const DIVE: f64 = 15.2;
const WATER: f64 = 15.6;

pub const CAPTIONS: [(f64, &str); 5] = [
    (0.0, "A shaker circles you: ahead, left, behind and right."),
    (WALK, "You walk in the open air. Claps die away at once."),
    (HALLWAY, "A stone hallway: close, ringing echoes."),
    (HALL, "A great hall: claps and a bell hang in the air."),
    (WATER, "Under water: the same bell, muffled."),
];

/// The height of the listener's ears, in inches.
const EARS: f64 = 64.0;

pub fn scene() -> Result<Scene> {
    let mut scene = Scene::new(time(SECONDS));
    scene.zones = Some(Zones::compile(include_bytes!("tour.audiozones"))?);
    scene.config.units_per_metre = ZONE_UNITS_PER_METRE;
    scene.listener.position = track([
        (WALK, [0.0, 0.0, EARS]),
        (HALLWAY, [200.0, 0.0, EARS]),
        (HALL, [420.0, 0.0, EARS]),
        (DIVE, [620.0, 0.0, EARS]),
        (WATER, [660.0, 0.0, 0.0]),
        (WATER + 0.5, [690.0, 0.0, -60.0]),
        (SECONDS, [800.0, 0.0, -80.0]),
    ]);
    let mut random = Rng::with_seed(1);
    air(&mut scene, &mut random)?;
    circle(&mut scene, &mut random)?;
    walk(&mut scene, &mut random)?;
    bell(&mut scene)?;
    dive(&mut scene, &mut random)?;
    Ok(scene)
}

/// A quiet bed from first to last, so that the sound is never dead.
fn air(scene: &mut Scene, random: &mut Rng) -> Result<()> {
    let air = add(scene, "air", 2, &sounds::air(random, SECONDS))?;
    let play = Play::flat().bus(Bus::Ambience).gain(0.008);
    let mut cue = Cue::new(air, 0, play.fade_in(duration(time(0.6))));
    cue.stop = Some(Stop { at: time(SECONDS - 1.0), fade: time(0.9) });
    scene.cues.push(cue);
    Ok(())
}

fn circle(scene: &mut Scene, random: &mut Rng) -> Result<()> {
    const START: f64 = 0.4;
    const LAP: f64 = 4.4;
    const RADIUS: f64 = 70.0;
    let shaker = add(scene, "shaker", 1, &sounds::shaker(random, LAP))?;
    let path = track((0..=360).map(|degrees| {
        let turn = f64::from(degrees) / 360.0;
        let (left, ahead) = (TAU * turn).sin_cos();
        (START + LAP * turn, [RADIUS * ahead, RADIUS * left, EARS])
    }));
    let mut cue = Cue::new(shaker, time(START), Play::at(path.at(0)));
    cue.path = Some(path);
    scene.cues.push(cue);
    Ok(())
}

fn walk(scene: &mut Scene, random: &mut Rng) -> Result<()> {
    const STRIDE: f64 = 0.55;
    for index in 0..((DIVE - WALK) / STRIDE) as u32 {
        let step = add(scene, "step", 1, &sounds::step(random))?;
        let side = if index % 2 == 0 { 8.0 } else { -8.0 };
        let play = Play::relative([12.0, side, -EARS as f32]).gain(0.7);
        let at = WALK + 0.2 + STRIDE * f64::from(index);
        scene.cues.push(Cue::new(step, time(at), play));
    }
    let clap = add(scene, "clap", 1, &sounds::clap(random))?;
    for at in [WALK + 1.0, HALLWAY + 1.3, HALL + 0.75] {
        for at in [at, at + STRIDE] {
            // From a few steps ahead, where the room is heard as much as the hands.
            let play = Play::relative([110.0, 0.0, 0.0]).gain(2.0);
            scene.cues.push(Cue::new(clap, time(at), play));
        }
    }
    Ok(())
}

/// It hangs over the pool, and rings the same two notes before and after the dive.
fn bell(scene: &mut Scene) -> Result<()> {
    let bell = add(scene, "bell", 1, &sounds::bell())?;
    let large = Attenuation { min_metres: 3.0, ..Attenuation::default() };
    for first in [HALL + 2.1, WATER + 0.9] {
        for (delay, semitones) in [(0.0, 0.0), (0.7, -5.0)] {
            let play = Play::at([820.0, 70.0, 110.0]).attenuation(large);
            let play = play.gain(0.7).pitch(Semitones(semitones).pitch());
            scene.cues.push(Cue::new(bell, time(first + delay), play));
        }
    }
    Ok(())
}

fn dive(scene: &mut Scene, random: &mut Rng) -> Result<()> {
    let splash = add(scene, "splash", 1, &sounds::splash(random))?;
    let play = Play::relative([20.0, 0.0, -20.0]).gain(0.6);
    scene.cues.push(Cue::new(splash, time(WATER - 0.15), play));

    let bubble = add(scene, "bubble", 1, &sounds::bubble())?;
    for _ in 0..36 {
        // Many at first, and then fewer.
        let at = WATER + 0.1 + 3.4 * random.f64().powi(2);
        let position = [(); 3].map(|()| 100.0 * (random.f32() - 0.5));
        let pitch = Semitones(20.0 * random.f32() - 8.0).pitch();
        let play = Play::relative(position).gain(0.13).pitch(pitch);
        scene.cues.push(Cue::new(bubble, time(at), play));
    }
    Ok(())
}

/// Adds a sound, and gives its index.
fn add(scene: &mut Scene, name: &str, channels: usize, samples: &[f32]) -> Result<usize> {
    Ok(scene.add_sound(name, SoundData::from_samples(RATE, channels, samples)?.into()))
}

fn track(points: impl IntoIterator<Item = (f64, [f64; 3])>) -> Track {
    Track::new(Vec::from_iter(points.into_iter().map(|(at, it)| (time(at), it))))
}
