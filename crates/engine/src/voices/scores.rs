//! Starts, fades and stops that are scheduled on a bus's tempo clock.

use roomtone_mixer::{Bus, Fade, Score};

use super::Voices;
use crate::voice::Fate;
use crate::{Beat, Play, Voice};

/// The most fades that a voice can have waiting.
const MOST_FADES: usize = 1_024;

fn fade(beat: Beat, beats: f64, to: f32) -> Fade {
    Fade { at: beat.clamped_count(), beats: if beats > 0.0 { beats.min(1e12) } else { 0.0 }, to }
}

impl Play {
    /// The score that it starts with.
    pub(super) fn score(&self) -> Option<Box<Score>> {
        let (beat, beats) = self.on_beat?;
        let fades = Vec::from_iter((beats > 0.0).then(|| fade(beat, beats, 1.0)));
        let (start, level) = (Some(beat.clamped_count()), f32::from(fades.is_empty()));
        Some(Box::new(Score { clock: beat.bus, start, level, fades, stop: None }))
    }
}

impl Voices {
    pub fn fade_on(&mut self, voice: Voice, beat: Beat, beats: f64, to: f32) {
        let fade = fade(beat, beats, to);
        self.edit_score(voice, beat.bus, |score| {
            let place = score.fades.partition_point(|it| it.at <= fade.at);
            if score.fades.len() < MOST_FADES && !score.fades[..place].ends_with(&[fade]) {
                score.fades.insert(place, fade);
            }
        });
    }

    pub fn stop_on(&mut self, voice: Voice, beat: Beat, beats: f64) {
        let stop = fade(beat, beats, 0.0);
        self.edit_score(voice, beat.bus, |score| {
            score.stop = score.stop.filter(|it| it.end() <= stop.end()).or(Some(stop));
        });
        self.get_mut(voice).into_iter().for_each(|(record, _)| record.fate = Fate::Stopped);
    }

    /// What was scheduled on another `clock` is dropped.
    fn edit_score(&mut self, voice: Voice, clock: Bus, edit: impl FnOnce(&mut Score)) {
        let Some((record, console)) = self.get_mut(voice) else { return };
        let empty =
            |level| Box::new(Score { clock, start: None, level, fades: Vec::new(), stop: None });
        let score = record.score.get_or_insert_with(|| empty(1.0));
        let now = console.beat(score.clock).unwrap_or(f64::INFINITY);
        if score.clock != clock {
            *score = empty(score.level_at(now));
        }
        score.forget_before(now);
        edit(score);
        record.send_score(console);
    }

    /// Moves all that is scheduled on a clock by so many beats, as the clock is set afresh.
    pub fn shift_scores(&mut self, clock: Bus, beats: f64) {
        let beats = beats.max(-1e13);
        for record in self.records.values_mut() {
            if let Some(score) = record.score.as_mut().filter(|it| it.clock == clock) {
                let fades = score.fades.iter_mut().chain(&mut score.stop).map(|it| &mut it.at);
                fades.chain(&mut score.start).for_each(|at| *at += beats);
                record.send_score(&mut self.console);
            }
        }
    }
}
