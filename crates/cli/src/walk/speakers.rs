//! A map's `target_speaker` entities.

use std::collections::BTreeMap;

use fastrand::Rng;
use roomtone::{Attenuation, Bus, DistanceModel, Load, Play, SoundData};
use roomtone_bake::paks::SearchPath;
use roomtone_level::{Entity, GameType, Map, UNITS_PER_METRE};

use crate::console::counted;
use crate::scene::{Cue, Scene, duration, seconds, time};

/// Bits of `spawnflags`.
const LOOPED_ON: u32 = 1;
const GLOBAL: u32 = 4;

/// A game has no more entities than this.
const MOST_SPEAKERS: usize = 1024;
/// The fewest seconds between two plays of one speaker.
const LEAST_WAIT: f64 = 0.5;
/// As in the game, a sound is at its full level within the first, and fades evenly to the second.
const RANGE: [f32; 2] = [80.0, 1330.0];
/// Leaves room for a dozen torches at once, and for the claps to be heard over them.
const GAIN: f32 = 0.14;

#[derive(Clone, Copy)]
enum Timing {
    Looped,
    /// Every `wait` seconds, give or take `random`.
    Repeated {
        wait: f64,
        random: f64,
    },
}

pub struct Speakers<'a> {
    scene: &'a mut Scene,
    files: &'a SearchPath,
    /// The scene's sound for each `noise` that has been asked for, if it could be had.
    sounds: BTreeMap<String, Option<usize>>,
    random: Rng,
}

impl<'a> Speakers<'a> {
    pub fn new(scene: &'a mut Scene, files: &'a SearchPath) -> Self {
        scene.inputs.extend_from_slice(&files.archives);
        scene.warnings.extend(files.unreadable.iter().map(ToString::to_string));
        Self { scene, files, sounds: BTreeMap::new(), random: Rng::with_seed(1) }
    }

    /// Adds those that sound with no trigger, and says how many that is, if there are any at all.
    pub fn play(mut self, map: &Map, game_type: Option<GameType>) -> Option<String> {
        let [mut playing, mut waiting, mut missing] = [0; 3];
        let is_kept = |it: &Entity| game_type.is_none_or(|game_type| it.is_in(game_type));
        for speaker in
            map.entities().filter(|it| it.is("target_speaker") && is_kept(it)).take(MOST_SPEAKERS)
        {
            let Some(timing) = timing(speaker) else {
                waiting += 1;
                continue;
            };
            match self.sound(speaker.get("noise").unwrap_or_default()) {
                Some(sound) => {
                    self.add(sound, play(speaker), timing);
                    playing += 1;
                }
                None => missing += 1,
            }
        }
        let all = playing + waiting + missing;
        let parts = [(waiting, "waiting for a trigger"), (missing, "with no sound at hand")];
        let parts =
            parts.iter().filter(|it| it.0 > 0).map(|(count, why)| format!(", {count} {why}"));
        let parts = String::from_iter(parts);
        (all > 0).then(|| format!("{}: {playing} playing{parts}", counted(all, "speaker")))
    }

    fn sound(&mut self, noise: &str) -> Option<usize> {
        *self.sounds.entry(noise.to_owned()).or_insert_with(|| {
            let file = self.files.sound(noise).ok_or_else(|| {
                format!("no file for `{}`; --sounds says where to look", noise.escape_debug())
            });
            self.scene.inputs.extend(file.iter().map(|file| file.file().to_owned()));
            // A stream that proved to be damaged would end the walk.
            let load = |file| SoundData::load(Load::file(file).streamed(false));
            let data = file.and_then(|file| load(file).map_err(|error| error.to_string()));
            let data = data.map_err(|cause| self.scene.warnings.push(cause)).ok()?;
            Some(self.scene.add_sound(noise, data.into()))
        })
    }

    fn add(&mut self, sound: usize, play: Play, timing: Timing) {
        let Timing::Repeated { wait, random } = timing else {
            // Loops of one sound that ran in step would be heard as a single, hollow one.
            let length = self.scene.sounds[sound].set.clips[0].info().duration();
            let play = play.looping(true).offset(length.mul_f64(self.random.f64()));
            return self.scene.cues.push(Cue::new(sound, 0, play.fade_in(duration(time(0.1)))));
        };
        let end = seconds(self.scene.length);
        // However short the walk is, each is heard.
        let mut at = self.random.f64() * wait.min(end / 2.0);
        while at < end {
            self.scene.cues.push(Cue::new(sound, time(at), play));
            at += (wait + random * (2.0 * self.random.f64() - 1.0)).max(LEAST_WAIT);
        }
    }
}

fn number(speaker: Entity, key: &str) -> f64 {
    speaker.number(key).map_or(0.0, |it| it.max(0.0))
}

/// None for a speaker that sounds only when it is triggered.
fn timing(speaker: Entity) -> Option<Timing> {
    let [wait, random] = ["wait", "random"].map(|key| number(speaker, key));
    match speaker.has_flag(LOOPED_ON) {
        true => Some(Timing::Looped),
        false => (wait + random > 0.0).then_some(Timing::Repeated { wait, random }),
    }
}

fn play(speaker: Entity) -> Play {
    let [min_metres, max_metres] = RANGE.map(|units| units / UNITS_PER_METRE);
    let model = DistanceModel::LinearClamped;
    let law =
        Attenuation { model, min_metres, max_metres, room_rolloff: 1.0, ..Default::default() };
    let play = match speaker.has_flag(GLOBAL) {
        true => Play::flat(),
        false => Play::at(speaker.origin().unwrap_or_default().to_array()).attenuation(law),
    };
    play.bus(Bus::Ambience).gain(GAIN)
}
