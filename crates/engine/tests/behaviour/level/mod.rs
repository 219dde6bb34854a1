//! Walls, corners, doors and rooms, in small built levels where the right answer is known.
//!
//! In maps, lengths are in inches and the listener faces +X. The levels of [`built`] are in metres.

pub mod built;
mod change;
mod controls;
mod corners;
mod doors;
mod geometry;
mod physics;
mod rooms;
mod walls;

use std::sync::LazyLock;

use roomtone::zones::Zones;
use roomtone::{Config, Engine, Layout, Level, Listener, Offline, Play};
use roomtone_level::build::MapBuilder;

use crate::kit::*;

const METRE: f32 = 39.37;
const EAR: f32 = 50.0;
/// In the west room and the east one, with the wall between them.
const WEST: [f32; 3] = [-160.0, 200.0, EAR];
const EAST: [f32; 3] = [200.0, 200.0, EAR];
const LAYOUT: Layout = Layout::Surround71;

/// Two rooms, with a wall from x = 0 to 16.
fn two_rooms(wall: &str) -> MapBuilder {
    let whole = MapBuilder::new().room([-400, -400, 0], [400, 400, 160], "plain");
    whole.solid([0, -400, 0], [16, 400, 160], wall)
}

/// The same, with a doorway from y = −24 to 24.
fn with_doorway() -> MapBuilder {
    two_rooms("brick").carve([0, -24, 0], [16, 24, 96])
}

/// The level in one zone, which overrules the simulated reverb and leaves the paths as they are.
fn plain(level: Level) -> Level {
    let text = b"zone all { bounds -1e4 -1e4 -1e4  1e4 1e4 1e4  preset hall }";
    level.with_zones(Zones::compile(text).unwrap())
}

fn unzoned(map: &MapBuilder) -> Level {
    Level::from_map(&map.bytes()).unwrap()
}

fn level(map: &MapBuilder) -> Level {
    plain(unzoned(map))
}

fn quake(layout: Layout) -> Offline {
    let Config { units_per_metre, axes, .. } = Config::quake();
    Engine::offline(Config { units_per_metre, axes, ..config(layout) })
}

fn inside(level: &Level, position: [f32; 3]) -> Offline {
    let mut audio = quake(LAYOUT);
    audio.set_level(level.clone());
    stand(&mut audio, position);
    audio
}

fn stand(audio: &mut Engine, position: [f32; 3]) {
    audio.set_listener(Listener { position, ..audio.listener() });
}

fn render(audio: &mut Offline, frames: usize) -> Vec<Vec<f32>> {
    let mut samples = vec![0.0; frames * audio.layout().channels()];
    audio.render(&mut samples);
    channels(&samples, audio.layout())
}

/// What becomes of an impulse that starts now.
fn answer(audio: &mut Offline, play: Play, frames: usize) -> Vec<Vec<f32>> {
    let sound = audio.add_sound(clip(&impulse()));
    audio.play(sound, play);
    render(audio, frames)
}

/// How a sound arrives. Levels are in decibels.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    bass: f32,
    treble: f32,
    whole: f32,
    /// To the left of +X.
    degrees: f32,
}

fn arrival(audio: &mut Offline, source: [f32; 3]) -> Arrival {
    let response = answer(audio, Play::at(source).sends(&[]), 2048);
    // The speakers' gains differ a little with direction, and that is no doing of the level's.
    let sight = in_sight_like(&response);
    let Arrival { bass, treble, whole, .. } = levels(&response, 0.0);
    Arrival {
        bass: bass - sight.bass,
        treble: treble - sight.treble,
        whole: whole - sight.whole,
        ..sight
    }
}

/// The source in sight that comes from the same direction as the start of a response.
fn in_sight_like(response: &[Vec<f32>]) -> Arrival {
    let shape = shape(response);
    let likeness = |it: &[f32]| it.iter().zip(&shape).map(|(a, b)| a * b).sum::<f32>();
    IN_SIGHT.iter().max_by(|a, b| likeness(&a.0).total_cmp(&likeness(&b.0))).unwrap().1
}

/// A source a metre away at each degree, with no level.
static IN_SIGHT: LazyLock<Vec<(Vec<f32>, Arrival)>> = LazyLock::new(|| {
    let mut audio = quake(LAYOUT);
    let at = |degrees: i16| {
        let (y, x) = f32::from(degrees).to_radians().sin_cos();
        let response = answer(&mut audio, Play::at([x * METRE, y * METRE, 0.0]), 2048);
        (shape(&response), levels(&response, degrees.into()))
    };
    (-180..180).map(at).collect()
});

fn levels(response: &[Vec<f32>], degrees: f32) -> Arrival {
    let [bass, treble, whole] =
        [100.0..400.0, 4_000.0..16_000.0, 100.0..16_000.0].map(|it| band_gain(response, it));
    Arrival { bass, treble, whole, degrees }
}

/// Each speaker's share of the bass, with its sign, before any second path arrives.
fn shape(response: &[Vec<f32>]) -> Vec<f32> {
    let gains: Vec<f32> = response.iter().map(|channel| channel[..190].iter().sum()).collect();
    let length = gains.iter().map(|gain| gain * gain).sum::<f32>().sqrt();
    gains.iter().map(|gain| gain / length).collect()
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

/// The level of a source in sight at some distance.
fn level_at(distance: f32) -> f32 {
    decibels(METRE / distance)
}

/// What Maekawa's law takes from the bass of a path by way of some points, in decibels.
fn bass_loss(path: &[[f32; 3]]) -> f32 {
    let length: f32 = path.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
    let difference = (length - distance(path[0], path[path.len() - 1])) / METRE;
    10.0 * (3.0 + 40.0 * difference * 250.0 / built::SPEED_OF_SOUND).log10()
}

fn bearing(from: [f32; 3], to: [f32; 3]) -> f32 {
    (to[1] - from[1]).atan2(to[0] - from[0]).to_degrees()
}
