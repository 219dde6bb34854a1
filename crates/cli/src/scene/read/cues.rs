//! The `[[play]]` tables.

use std::time::Duration;

use fastrand::Rng;
use roomtone::bank::schema::{self, AttenuationTable, Fraction, Gain, GainDb, GainSpread};
use roomtone::bank::schema::{Pitch, PitchSpread, Priority};
use roomtone::{Cone, Decibels, Extent, Filter, Play, Semitones};
use roomtone_files::document::{Blame, Entries, Needs, Number, Result, Setting, Spanned};
use roomtone_files::document::{Whole, check, number};
use serde::Deserialize;

use super::space::{self, Automation, Path, Point, Vector};
use super::{MAX_SECONDS, Seconds, time_or_zero};
use crate::scene::{Cue, OnBeats, Scene, Stop, Time, duration, time};

number! {
Degrees(f32) = 0.0..=360.0;
pub Radius(f32) = 0.0..=1e9;
Beats(f64) = 0.0..=1e7;
}

#[derive(Deserialize)]
pub struct PlayTable {
    sound: Spanned<String>,
    at: Option<Seconds>,
    beat: Option<Spanned<Beats>>,
    fade_in_beats: Option<Spanned<Beats>>,
    stop_beat: Option<Spanned<Beats>>,
    fade_out_beats: Option<Spanned<Beats>>,
    radius: Option<Spanned<Radius>>,
    line: Option<Spanned<Point>>,
    size: Option<Spanned<Point>>,
    listener: Option<Spanned<f64>>,
    position: Option<Spanned<Position>>,
    path: Option<Spanned<Path>>,
    relative: Option<Spanned<bool>>,
    looping: Option<bool>,
    release: Option<Spanned<Seconds>>,
    #[serde(default)]
    controls: Entries<Automation>,
    gain: Option<Gain>,
    gain_db: Option<Spanned<GainDb>>,
    gain_spread: Option<GainSpread>,
    pitch: Option<Pitch>,
    pitch_spread: Option<PitchSpread>,
    bus: Option<Spanned<String>>,
    priority: Option<Priority>,
    offset: Option<Spanned<f64>>,
    fade_in: Option<Seconds>,
    stop: Option<Spanned<Seconds>>,
    fade_out: Option<Spanned<Seconds>>,
    attenuation: Option<Spanned<AttenuationTable>>,
    cone: Option<Spanned<ConeTable>>,
    direct: Option<FilterTable>,
    through_walls: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(rename = "by-shape")]
enum Position {
    List(Point),
    Text(String),
}

#[derive(Deserialize)]
struct ConeTable {
    facing: Spanned<Vector>,
    inner_degrees: Option<Spanned<f64>>,
    outer_degrees: Option<Degrees>,
    outer_gain: Option<Fraction>,
    outer_high: Option<Fraction>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct FilterTable {
    gain: Option<Gain>,
    high: Option<Fraction>,
    low: Option<Fraction>,
}

/// The keys that a play shares with an emitter.
pub struct VoiceKeys<'a> {
    pub gain: f32,
    pub pitch: f32,
    pub priority: Option<Priority>,
    pub direct: Option<FilterTable>,
    pub attenuation: &'a Option<Spanned<AttenuationTable>>,
    pub through_walls: &'a Option<Spanned<bool>>,
}

impl Scene {
    pub(super) fn read_cues(&mut self, plays: &[Spanned<PlayTable>]) -> Result<()> {
        let mut random = Rng::with_seed(self.config.seed);
        for table in plays.iter().map(Spanned::get_ref) {
            let mut cue = self.placed(table)?;
            // Every cue draws twice, so that giving one a spread leaves the others as they were.
            let mut within = |it: Option<f32>| it.unwrap_or(0.0) * (2.0 * random.f32() - 1.0);
            let gain = Decibels(within(table.gain_spread.value())).gain();
            let pitch = Semitones(within(table.pitch_spread.value())).pitch();
            let keys = VoiceKeys {
                gain: schema::gain(table.gain, &table.gain_db)? * gain,
                pitch: table.pitch.value().unwrap_or(1.0) * pitch,
                priority: table.priority,
                direct: table.direct,
                attenuation: &table.attenuation,
                through_walls: &table.through_walls,
            };
            cue.play = self.with_keys(self.with_start(&cue, table)?, cue.sound, keys)?;
            cue.bus = self.bus_named(&table.bus)?;
            cue.beats = self.beats(&cue, table)?;
            cue.controls = self.controls(&table.controls, cue.sound)?;
            cue.release = time_after(&table.release, cue.at)?;
            table.fade_out.needs(table.stop.is_some(), "`stop`, the time at which it begins")?;
            let fade = time_or_zero(&table.fade_out);
            cue.stop = time_after(&table.stop, cue.at)?.map(|at| Stop { at, fade });
            self.cues.push(cue);
        }
        Ok(())
    }

    /// A cue with its sound, its time, its position and its cone.
    fn placed(&self, table: &PlayTable) -> Result<Cue> {
        let at = time_or_zero(&table.at);
        let mut cue = Cue::new(self.sound_named(&table.sound)?, at, Play::flat());
        let mut point = None;
        match table.position.as_ref().map(|key| (key, key.get_ref(), &table.path)) {
            Some((.., Some(both))) => return Err(both.error(space::NOT_BOTH)),
            Some((_, Position::List(given), _)) => point = Some(given),
            Some((_, Position::Text(word), _)) if word.trim().eq_ignore_ascii_case("listener") => {
                table.relative.needs(false, "a position in numbers")?;
                cue.play = Play::left_behind();
            }
            Some((key, ..)) => return Err(key.must_be("[x, y, z] or \"listener\"")),
            None => {}
        }
        let is_relative = table.relative.value() == Some(true);
        if let Some(track) = space::position(point, &table.path)? {
            let track = if is_relative { track } else { self.origin.track(track) };
            let place = if is_relative { Play::relative } else { Play::at };
            cue.play = place(track.at(at)).velocity(track.velocity(at));
            cue.path = track.if_moving();
        }
        const PLACE: &str = "a `position` or a `path`";
        let is_placed = table.position.is_some() || table.path.is_some();
        table.relative.needs(is_placed, PLACE)?;
        table.attenuation.needs(is_placed, PLACE)?;
        table.cone.needs(is_placed, PLACE)?;
        table.radius.needs(is_placed, PLACE)?;
        table.line.needs(is_placed, PLACE)?;
        table.size.needs(is_placed, PLACE)?;
        table.size.needs(table.line.is_none(), "there to be no `line`")?;
        let vector = |key: &Option<Spanned<Point>>| {
            key.as_ref().map(|it| it.get_ref().axes().map(|it| it as f32))
        };
        let extent =
            vector(&table.line).map(Extent::line).or(vector(&table.size).map(Extent::cuboid));
        cue.play = cue
            .play
            .extent(extent.unwrap_or_default().with_radius(table.radius.value().unwrap_or(0.0)));
        if let Some(number) = &table.listener {
            cue.play =
                cue.play.heard_by(check(number, Whole(1..=self.other_listeners.len() + 1))? - 1);
        }
        let in_level = "a place in the level: no wall hides this play";
        table.through_walls.needs(is_placed && !is_relative, in_level)?;

        if let Some(table) = table.cone.as_ref().map(Spanned::get_ref) {
            let facing = space::direction(&table.facing)?;
            cue.play = cue.play.cone(cone(table)?, facing.at(at));
            cue.facing = facing.if_moving();
        }
        Ok(cue)
    }

    /// The cue's play, with where in the sound it starts and how it goes on.
    fn with_start(&self, cue: &Cue, table: &PlayTable) -> Result<Play> {
        let looping = table.looping.unwrap_or(self.sounds[cue.sound].set.looping);
        table.release.needs(looping, "`looping = true`")?;
        let lengths = self.sounds[cue.sound].set.clips.iter().map(|clip| clip.info().duration());
        let length = lengths.min().unwrap_or_default().as_secs_f64();
        let latest = if looping { MAX_SECONDS } else { length };
        let offset = table.offset.as_ref().map_or(Ok(0.0), |it| check(it, Number(0.0..=latest)))?;
        let play = cue.play.looping(looping).offset(Duration::from_secs_f64(offset));
        Ok(play.fade_in(duration(time_or_zero(&table.fade_in))))
    }

    pub(super) fn bus_named(&self, key: &Option<Spanned<String>>) -> Result<Option<String>> {
        key.as_ref().map(|it| self.bank.find_bus(it).map(String::from)).transpose()
    }

    fn beats(&self, cue: &Cue, table: &PlayTable) -> Result<Option<OnBeats>> {
        let PlayTable { beat, fade_in_beats, stop_beat, fade_out_beats, .. } = table;
        let bus = cue.bus.as_deref().or(self.bank.bus_of(&self.sounds[cue.sound].name));
        let clock = self.bank.clock_of(bus.unwrap_or("effects"));
        for key in [beat, stop_beat] {
            key.needs(clock.is_some(), "a `tempo` on its bus, or on one above that")?;
            key.needs(table.stop.is_none(), "`stop_beat` in place of `stop`")?;
        }
        beat.needs(table.at.is_none(), "there to be no `at`")?;
        fade_in_beats.needs(beat.is_some(), "a `beat`")?;
        fade_out_beats.needs(stop_beat.is_some(), "a `stop_beat`")?;
        if let Some(stop) = stop_beat.as_ref().filter(|it| Some(it.value()) <= beat.value()) {
            return Err(stop.must_be("later than `beat`"));
        }
        let [start, stop] = [(beat, fade_in_beats), (stop_beat, fade_out_beats)]
            .map(|(beat, fade)| Some((beat.value()?, fade.value().unwrap_or(0.0))));
        Ok(clock.filter(|_| start.or(stop).is_some()).map(|it| OnBeats {
            clock: it.to_owned(),
            start,
            stop,
        }))
    }

    pub(super) fn with_keys(&self, play: Play, sound: usize, keys: VoiceKeys) -> Result<Play> {
        let mut play = play.gain(keys.gain).pitch(keys.pitch);
        play = play.priority(keys.priority.value().unwrap_or(0));
        if let Some(FilterTable { gain, high, low }) = keys.direct {
            let [gain, high, low] =
                [gain.value(), high.value(), low.value()].map(|it| it.unwrap_or(1.0));
            play = play.direct(Filter { gain, high, low });
        }
        let base = self.sounds[sound].set.attenuation.unwrap_or(self.config.attenuation);
        if let Some(law) = schema::attenuation(keys.attenuation, base)? {
            play = play.attenuation(law);
        }
        keys.through_walls.needs(self.level.is_some(), "a `level`")?;
        Ok(if keys.through_walls.value() == Some(true) { play.through_walls() } else { play })
    }
}

fn cone(table: &ConeTable) -> Result<Cone> {
    let outer_degrees = table.outer_degrees.value().unwrap_or(Cone::NONE.outer_degrees);
    let inner =
        table.inner_degrees.as_ref().map(|it| check(it, Number(0.0..=outer_degrees.into())));
    Ok(Cone {
        inner_degrees: inner.transpose()?.unwrap_or(0.0) as f32,
        outer_degrees,
        outer_gain: table.outer_gain.value().unwrap_or(Cone::NONE.outer_gain),
        outer_high: table.outer_high.value().unwrap_or(Cone::NONE.outer_high),
    })
}

fn time_after(key: &Option<Spanned<Seconds>>, start: Time) -> Result<Option<Time>> {
    match key {
        Some(key) if time(key.value()) <= start => {
            Err(key.must_be("later than `at`: both count from the start of the scene"))
        }
        _ => Ok(key.value().map(time)),
    }
}
