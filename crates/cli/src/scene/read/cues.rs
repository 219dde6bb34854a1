//! The `[[play]]` tables.

use std::time::Duration;

use fastrand::Rng;
use roomtone_files::document::{Result, Table, Value};

use roomtone::bank::keys::{self, GAIN, GAIN_SPREAD, PITCH, PITCH_SPREAD};
use roomtone::{Decibels, Play, Semitones};

use super::{BUSES, MAX_SECONDS, read_time, space, tables};
use crate::scene::{Cue, Scene, Stop, Time, duration};

const MAX_CUES: usize = 100_000;

const KEYS: &[&str] = &[
    "sound",
    "at",
    "position",
    "path",
    "relative",
    "looping",
    "release",
    "controls",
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
    "through_walls",
];

impl Scene {
    pub(super) fn read_cues(&mut self, top: &Table) -> Result<()> {
        let mut random = Rng::with_seed(self.config.seed);
        for entry in tables(top, "play", MAX_CUES)? {
            let table = entry.table(KEYS)?;
            let mut cue = self.placed(&table, self.sound_named(table.require("sound")?)?)?;
            cue.play = with_levels(cue.play, &table, spreads(&table, &mut random)?)?;
            cue.play = self.with_start(&cue, &table)?;
            cue.controls =
                table.read("controls", |it| self.controls(it, cue.sound))?.unwrap_or_default();
            cue.release = table.read("release", |it| time_after(it, cue.at))?;
            cue.stop = stop(&table, cue.at)?;
            self.cues.push(cue);
        }
        Ok(())
    }

    /// A cue with its time, and all that has to do with where it is.
    fn placed(&self, table: &Table, sound: usize) -> Result<Cue> {
        let at = table.read("at", read_time)?.unwrap_or(0);
        let mut cue = Cue::new(sound, at, Play::flat());
        let mut is_in_level = true;
        let word = table.get("position").filter(|it| it.is_text());
        if let (Some(word), None) = (word, table.get("path")) {
            if !word.text()?.trim().eq_ignore_ascii_case("listener") {
                return Err(word.must_be("[x, y, z] or \"listener\""));
            }
            table.forbid(&["relative"], "a position in numbers")?;
            cue.play = Play::left_behind();
        } else if let Some(track) = space::position(table)? {
            is_in_level = table.read("relative", Value::boolean)? != Some(true);
            cue.play =
                if is_in_level { Play::at(track.at(at)) } else { Play::relative(track.at(at)) };
            cue.play = cue.play.velocity(track.velocity(at));
            cue.path = track.if_moving();
        } else {
            table.forbid(&["relative", "attenuation", "cone"], "a `position` or a `path`")?;
            is_in_level = false;
        }
        if !is_in_level {
            table.forbid(&["through_walls"], "a place in the level: no wall hides this play")?;
        }
        cue.play = self.with_walls(cue.play, table)?;

        cue.play = self.with_attenuation(cue.play, table, sound)?;
        if let Some((cone, facing)) = table.read("cone", space::cone)? {
            cue.play = cue.play.cone(cone, facing.at(at));
            cue.facing = facing.if_moving();
        }
        Ok(cue)
    }

    pub(super) fn with_attenuation(&self, play: Play, table: &Table, sound: usize) -> Result<Play> {
        let base = self.sounds[sound].set.attenuation.unwrap_or(self.config.attenuation);
        let law = table.read("attenuation", |it| keys::attenuation(it, base))?;
        Ok(law.map_or(play, |law| play.attenuation(law)))
    }

    pub(super) fn with_walls(&self, play: Play, table: &Table) -> Result<Play> {
        if self.level.is_none() {
            table.forbid(&["through_walls"], "a `level`")?;
        }
        let passes = table.read("through_walls", Value::boolean)?.unwrap_or(false);
        Ok(if passes { play.through_walls() } else { play })
    }

    /// The cue's play, with where in the sound it starts and how it goes on.
    fn with_start(&self, cue: &Cue, table: &Table) -> Result<Play> {
        let looping = table.read("looping", Value::boolean)?.unwrap_or(false);
        if !looping {
            table.forbid(&["release"], "`looping = true`")?;
        }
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

/// The random factors on a cue's gain and pitch.
fn spreads(table: &Table, random: &mut Rng) -> Result<[f32; 2]> {
    let [mut decibels, mut semitones] = [0.0; 2];
    table.set(&mut decibels, "gain_spread", GAIN_SPREAD)?;
    table.set(&mut semitones, "pitch_spread", PITCH_SPREAD)?;
    // Every cue draws twice, so that giving one a spread leaves the others as they were.
    let mut within = |spread: f32| spread * (2.0 * random.f32() - 1.0);
    Ok([Decibels(within(decibels)).gain(), Semitones(within(semitones)).pitch()])
}

/// `play`, with the table's levels. `factors` multiply its gain and its pitch.
pub fn with_levels(mut play: Play, table: &Table, factors: [f32; 2]) -> Result<Play> {
    let [mut gain, mut pitch] = [1.0; 2];
    table.set(&mut gain, "gain", GAIN)?;
    table.set(&mut pitch, "pitch", PITCH)?;
    play = play.gain(gain * factors[0]).pitch(pitch * factors[1]);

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
    let at = time_after(value, start)?;
    let fade = table.read("fade_out", read_time)?.unwrap_or(0);
    Ok(Some(Stop { at, fade }))
}

fn time_after(value: Value, start: Time) -> Result<Time> {
    let later = || value.must_be("later than `at`: both count from the start of the scene");
    Some(read_time(value)?).filter(|&time| time > start).ok_or_else(later)
}
