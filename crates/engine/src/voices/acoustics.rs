//! Takes the voices to the simulator, and its answers to the mixer.

use std::time::Duration;

use roomtone_acoustics::SPEED_OF_SOUND;
use roomtone_mixer::Change;

use super::Voices;
use super::choice::Judge;
use crate::Voice;
use crate::environment::Environment;
use crate::level::{Easing, Heard};
use crate::voice::Record;

/// In seconds. Sound from further off arrives after this long.
const LONGEST_TRAVEL: f32 = 60.0;

impl Voices {
    /// Drops what the last level did to each voice.
    pub fn leave_level(&mut self) {
        for record in self.records.values_mut() {
            record.leave_level(&mut self.console);
        }
    }

    /// Brings what is heard of each voice up to date, some `seconds` after the last time.
    pub(super) fn follow_level(&mut self, environment: &mut Environment, seconds: f32) {
        let Some(&frames) = environment.level.frames() else { return };
        let (listener, judge) = (environment.listener.position, Judge::new(&self.console));
        let loudness = |record: &Record| {
            // No choice has yet been made of whether a new voice is real.
            let is_heard = record.is_real || record.heard.as_ref().is_none_or(|it| it.is_new);
            let gain = record.gain.peak_from(judge.now) * judge.bus_gain(record.spatial.bus);
            if is_heard && record.paused_from.is_none() {
                gain * record.placed.free_field
            } else {
                0.0
            }
        };
        environment.level.advance(seconds, self.review.count != self.review.simulated);
        self.review.simulated = self.review.count;
        self.take_news(environment);

        let (easing, is_behind) = (
            Easing::new(seconds, &frames, environment.level.has_lately_changed()),
            self.review.is_behind(environment),
        );
        for (key, record) in &mut self.records {
            let is_new = record.heard.as_ref().is_none_or(|heard| heard.is_draft);
            if is_new && environment.input(&record.spatial, 0.0).is_some() {
                // Its loudness decides whether it has reflections of its own from its first sample.
                record.placed.free_field = environment.place(&record.spatial, None).free_field;
            }
            if is_new || record.has_moved {
                let input = environment.input(&record.spatial, loudness(record));
                match (input, environment.situation(&record.spatial)) {
                    (Some(input), Some(situation)) if is_new => {
                        let propagation = environment.level.start(Voice(key), input, listener);
                        record.heard =
                            propagation.map(|it| Heard::new(it.clone(), situation).into());
                        record.has_moved = true;
                    }
                    (Some(_), _) => {}
                    _ => record.leave_level(&mut self.console),
                }
            }
            if let Some(heard) = &mut record.heard {
                if (is_behind || record.has_moved)
                    && let Some(situation) = environment.situation(&record.spatial)
                {
                    heard.follow_occlusion(situation);
                }
                heard.is_new = is_new;
                record.has_moved |=
                    heard.main.ease(easing, [listener, record.spatial.pose.position]);
            }
            if record.has_moved {
                self.review.request();
            }
        }

        if environment.level.is_due() {
            let input = |(key, record): (_, &Record)| {
                Some((Voice(key), environment.input(&record.spatial, loudness(record))?))
            };
            let inputs = Vec::from_iter(self.records.iter().filter_map(input));
            environment.level.step(listener, inputs);
            self.take_news(environment);
        }
    }

    fn take_news(&mut self, environment: &mut Environment) {
        let Some(news) = environment.level.collect() else { return };
        for news in &news {
            if let Some(Record { heard: Some(heard), spatial, has_moved, .. }) =
                self.records.get_mut(news.voice.0)
                && let Some(situation) = environment.situation(spatial)
                && heard.update(&news.propagation, news.has_reverberation, situation)
            {
                *has_moved = true;
                self.review.request();
            }
        }
        environment.level.recycle(news);
    }

    /// Sends the mixer the reverberation and the taps that it lacks.
    pub(super) fn send_reflections(&mut self, environment: &Environment) {
        let (Some(frames), remote) = (environment.level.frames(), self.console.remote()) else {
            return;
        };
        if remote.is_stalled() {
            return;
        }
        for record in self.records.values_mut() {
            let Some(heard) = record.heard.as_mut().filter(|_| record.is_real) else { continue };
            let slots = std::iter::once(record.slot).chain(record.outgoing);
            if let Some(reverberation) = heard.take_reverberation(record.placed.scales, frames) {
                slots.for_each(|slot| remote.set_reverberation(slot, reverberation));
            }
            if let Some(taps) =
                heard.take_taps(record.placed.scales, environment.listener.position, frames)
            {
                remote.set_taps(record.slot, &taps);
            }
        }
    }

    /// Delays the start of each new voice that is to take time to arrive.
    pub(super) fn delay_starts(&mut self, environment: &Environment) {
        let clock = self.console.clock();
        for voice in self.unstarted.drain(..) {
            let Some(record) = self.records.get_mut(voice.0) else { continue };
            if environment.tuning_of(&record.spatial).travel_time {
                let ears = &environment.listener;
                let detour = record.heard.as_ref().map_or(0.0, |heard| heard.path_difference());
                let metres = record.spatial.pose.distance(ears) * ears.metres_per_unit + detour;
                record.travel_time =
                    Duration::from_secs_f32((metres / SPEED_OF_SOUND).min(LONGEST_TRAVEL));
                record.start = clock.add(record.start.max(clock.now), record.travel_time);
                record.change(Change::StartAt(clock.frame_of(record.start).0), &mut self.console);
                self.review.request_until(record.start);
            }
        }
    }
}
