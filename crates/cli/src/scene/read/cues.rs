//! The `[[play]]` tables.

use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;
use roomtone_files::document::{Result, Table, Value};

use roomtone::bank::keys::{self, GAIN, GAIN_SPREAD, PITCH, PITCH_SPREAD};
use roomtone::{Decibels, Play, Semitones};

use super::{BUSES, MAX_SECONDS, read_time, space};
use crate::scene::{Cue, Scene, Stop, Time, duration};

const MAX_CUES: usize = 100_000;

const KEYS: &[&str] = &[
    "sound",
    "at",
    "position",
    "path",
    "relative",
    "looping",
    "gain",
    "gain_spread",
    "pitch",
    "pitch_spread",
    "bus",
    "priority",
    "offset",
    "fade_in",
    "stop",
    "fade_out",
    "attenuation",
    "cone",
    "direct",
];

impl Scene {
    pub(super) fn read_cues(&mut self, list: Value) -> Result<()> {
        let not_a_list = || list.must_be("written [[play]], with two brackets");
        let entries: Vec<_> = list.items().ok_or_else(not_a_list)?.collect();
        if let Some(extra) = entries.get(MAX_CUES) {
            return Err(extra.error(format_args!("past the limit of {MAX_CUES} plays")));
        }
        let names = self.sounds.iter().map(|sound| sound.name.as_str());
        let sounds: HashMap<_, _> = names.zip(0..).collect();
        let mut random = Rng::with_seed(self.config.seed);
        for entry in entries {
            let table = entry.table(KEYS)?;
            let name = table.require("sound")?;
            let Some(&sound) = sounds.get(name.text()?) else {
                let text = name.text()?.escape_debug();
                let cause = format!("unknown sound `{text}`: there is no [sounds.{text}] table");
                return Err(name.error(cause));
            };
            let mut cue = self.placed(&table, sound)?;
            cue.play = with_levels(cue.play, &table, &mut random)?;
            cue.play = self.with_start(&cue, &table)?;
            cue.stop = stop(&table, cue.at)?;
            self.cues.push(cue);
        }
        Ok(())
    }

    /// A cue with its time, and all that has to do with where it is.
    fn placed(&self, table: &Table, sound: usize) -> Result<Cue> {
        let at = table.read("at", read_time)?.unwrap_or(0);
        let mut cue = Cue::new(sound, at, Play::flat());
        let word = table.get("position").filter(|it| it.is_text());
        if let (Some(word), None) = (word, table.get("path")) {
            if !word.text()?.trim().eq_ignore_ascii_case("listener") {
                return Err(word.must_be("[x, y, z] or \"listener\""));
            }
            table.forbid(&["relative"], "a position in numbers")?;
            cue.play = Play::at(self.listener.position.at(at));
        } else if let Some(track) = space::position(table)? {
            cue.play = match table.read("relative", Value::boolean)? {
                Some(true) => Play::relative(track.at(at)),
                _ => Play::at(track.at(at)),
            };
            cue.play = cue.play.velocity(track.velocity(at));
            cue.path = track.if_moving();
        } else {
            table.forbid(&["relative", "attenuation", "cone"], "a `position` or a `path`")?;
        }

        if let Some(value) = table.get("attenuation") {
            let base = self.sounds[sound].set.attenuation.unwrap_or(self.config.attenuation);
            let law = keys::attenuation(value, base)?;
            cue.play = cue.play.attenuation(law);
        }
        if let Some((cone, facing)) = table.read("cone", space::cone)? {
            cue.play = cue.play.cone(cone, facing.at(at));
            cue.facing = facing.if_moving();
        }
        Ok(cue)
    }

    /// The cue's play, with where in the sound it starts and how it goes on.
    fn with_start(&self, cue: &Cue, table: &Table) -> Result<Play> {
        let looping = table.read("looping", Value::boolean)?.unwrap_or(false);
        let lengths = self.sounds[cue.sound].set.clips.iter().map(|clip| clip.info().duration());
        let length = lengths.min().unwrap_or_default().as_secs_f64();
        let latest = if looping { MAX_SECONDS } else { length };
        let offset = table.read("offset", |it| it.number(0.0..=latest))?;
        let fade_in = table.read("fade_in", read_time)?;
        let play = cue.play.looping(looping);
        Ok(play
            .offset(Duration::from_secs_f64(offset.unwrap_or(0.0)))
            .fade_in(duration(fade_in.unwrap_or(0))))
    }
}

fn with_levels(mut play: Play, table: &Table, random: &mut Rng) -> Result<Play> {
    let [mut gain, mut pitch, mut decibels, mut semitones] = [1.0, 1.0, 0.0, 0.0];
    table.set(&mut gain, "gain", GAIN)?;
    table.set(&mut pitch, "pitch", PITCH)?;
    table.set(&mut decibels, "gain_spread", GAIN_SPREAD)?;
    table.set(&mut semitones, "pitch_spread", PITCH_SPREAD)?;
    // Every cue draws twice, so that giving one a spread leaves the others as they were.
    let mut within = |spread: f32| spread * (2.0 * random.f32() - 1.0);
    play = play.gain(gain * Decibels(within(decibels)).gain());
    play = play.pitch(pitch * Semitones(within(semitones)).pitch());

    if let Some(bus) = table.read("bus", |it| it.choice(&BUSES))? {
        play = play.bus(bus);
    }
    if let Some(priority) = table.read("priority", keys::priority)? {
        play = play.priority(priority);
    }
    if let Some(filter) = table.read("direct", space::filter)? {
        play = play.direct(filter);
    }
    Ok(play)
}

fn stop(table: &Table, start: Time) -> Result<Option<Stop>> {
    let Some(value) = table.get("stop") else {
        table.forbid(&["fade_out"], "`stop`, the time at which it begins")?;
        return Ok(None);
    };
    let at = read_time(value)?;
    if at <= start {
        return Err(value.must_be("later than `at`: both count from the start of the scene"));
    }
    let fade = table.read("fade_out", read_time)?.unwrap_or(0);
    Ok(Some(Stop { at, fade }))
}
