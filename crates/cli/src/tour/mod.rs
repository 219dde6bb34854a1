//! The demo: a sound circles the listener, who then walks through a small level.
//!
//! The same steps and the same two claps are heard in each place, so that only the place differs.
//! Likewise one tune is heard in plain sight, round a corner, and through a wall.

mod level;
mod sounds;

use std::f64::consts::TAU;

use anyhow::Result;
use fastrand::Rng;
use roomtone::{Attenuation, Bus, Decibels, Play, Semitones, SoundData};

use crate::scene::{self, Blocker, Cue, RATE, Scene, Stop, Track};
use crate::scene::{duration, time};
use crate::walk::Body;

const SECONDS: f64 = 32.0;

/// When each part begins, in seconds.
const WALK: f64 = 5.0;
const CLOAKROOM: f64 = 8.0;
const HALT: f64 = 10.0;
const TUNE: f64 = 11.0;
const CORNER: f64 = 13.0;
const DOOR: f64 = 17.0;
const WALL: f64 = 18.0;
const ONWARD: f64 = 20.0;
const HALL: f64 = 22.3;
const DIVE: f64 = 26.2;
const WATER: f64 = 26.6;

pub const CAPTIONS: [(f64, &str); 9] = [
    (0.0, "A shaker circles you: ahead, left, behind and right."),
    (WALK, "You walk in the open air. Claps on your right echo from a facade far to your left."),
    (CLOAKROOM, "A small room, hung with curtains: claps stop dead."),
    (TUNE, "A music box plays in a doorway ahead, in plain sight."),
    (CORNER, "It goes round the corner to your left: quieter, and still heard from the doorway."),
    (DOOR, "The door shuts, and the sound drops."),
    (WALL, "Now it comes through the wall: faint, dull and on your left."),
    (HALL, "A great hall: claps and a bell hang in the air."),
    (WATER, "Under water: the same bell, muffled."),
];

/// The height of the listener's ears, in inches.
const EARS: f64 = 64.0;

pub fn scene() -> Result<Scene> {
    let mut scene = Scene::new(time(SECONDS));
    scene.level = Some(level::level()?);
    scene.acoustics.wetness = Decibels(0.0);
    scene.config.units_per_metre = roomtone_level::UNITS_PER_METRE;
    scene.listener.position = track([
        (WALK, [0.0, 0.0, EARS]),
        (CLOAKROOM, [200.0, 0.0, EARS]),
        (HALT, [330.0, 0.0, EARS]),
        (ONWARD, [330.0, 0.0, EARS]),
        (HALL, [568.0, 0.0, EARS]),
        (DIVE, [770.0, 0.0, EARS]),
        (WATER, [810.0, 0.0, 0.0]),
        (WATER + 0.5, [840.0, 0.0, -60.0]),
        (SECONDS, [950.0, 0.0, -80.0]),
    ]);
    // While the tune plays, the listener looks at the doorway.
    let (onward, doorway) = ([1.0, 0.0, 0.0], [1.0, 0.38, 0.0]);
    scene.listener.facing =
        track([(HALT + 0.4, onward), (TUNE, doorway), (ONWARD, doorway), (ONWARD + 0.5, onward)]);
    let mut random = Rng::with_seed(1);
    air(&mut scene, &mut random)?;
    circle(&mut scene, &mut random)?;
    walk(&mut scene)?;
    music_box(&mut scene, &mut random)?;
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

fn walk(scene: &mut Scene) -> Result<()> {
    const STRIDE: f64 = 0.55;
    let mut body = Body::new(scene)?;
    for (from, to) in [(WALK, HALT), (ONWARD, DIVE)] {
        for index in 0..((to - from) / STRIDE) as u32 {
            body.step(scene, from + 0.2 + STRIDE * f64::from(index));
        }
    }
    let carries = Attenuation { min_metres: 14.0, ..Attenuation::default() };
    let across_the_lawn = Play::at([0.0, -550.0, EARS as f32]).attenuation(carries).gain(0.8);
    for beat in [0.0, STRIDE] {
        scene.cues.push(Cue::new(body.clap, time(WALK + 1.0 + beat), across_the_lawn));
        let ahead = Play::relative([110.0, 0.0, 0.0]);
        scene.cues.push(Cue::new(body.clap, time(CLOAKROOM + 1.3 + beat), ahead.gain(1.6)));
        body.clap(scene, HALL + 0.7 + beat);
    }
    Ok(())
}

/// It is carried into the workshop and back along the wall, until it is beside the listener.
fn music_box(scene: &mut Scene, random: &mut Rng) -> Result<()> {
    let tune = add(scene, "music box", 1, &sounds::music_box(random))?;
    let path = track([
        (CORNER, [480.0, 40.0, EARS]),
        (CORNER + 0.8, [480.0, 100.0, EARS]),
        (CORNER + 2.0, [330.0, 100.0, EARS]),
    ]);
    let law = Attenuation { min_metres: 4.0, ..Attenuation::default() };
    let play = Play::at(path.at(0)).attenuation(law).looping(true).gain(0.45);
    let stop = Some(Stop { at: time(ONWARD), fade: time(1.0) });
    scene.cues.push(Cue { path: Some(path), stop, ..Cue::new(tune, time(TUNE), play) });

    let shut = DOOR + 0.5;
    let openness = Some(Track::new(vec![(time(DOOR), [1.0]), (time(shut), [0.0])]));
    scene.blockers.push(Blocker { body: scene::Body::Door(level::DOOR), openness, offset: None });
    let slam = add(scene, "door", 1, &sounds::door(random))?;
    scene.cues.push(Cue::new(slam, time(shut), Play::at([480.0, 40.0, 45.0]).gain(0.9)));
    Ok(())
}

/// It hangs over the pool, and rings the same two notes before and after the dive.
fn bell(scene: &mut Scene) -> Result<()> {
    let bell = add(scene, "bell", 1, &sounds::bell())?;
    let large = Attenuation { min_metres: 3.0, ..Attenuation::default() };
    for first in [HALL + 2.1, WATER + 0.9] {
        for (delay, semitones) in [(0.0, 0.0), (0.7, -5.0)] {
            let play = Play::at([970.0, 70.0, 110.0]).attenuation(large);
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
