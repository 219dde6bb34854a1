//! Takes the voices to the simulator, and its answers to the mixer.

use std::time::Duration;

use glam::Vec3A;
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
    /// Drops what the level did to each voice, for all but the first `count` listeners.
    pub fn keep_listeners(&mut self, count: usize) {
        for record in self.records.values_mut() {
            (count..record.heard.len()).for_each(|who| record.leave_level(who, &mut self.console));
            record.placed.listener = record.placed.listener.min(count.max(1) as u8 - 1);
        }
    }

    /// Brings what is heard of each voice up to date, some `seconds` after the last time.
    pub(super) fn follow_level(&mut self, environment: &mut Environment, seconds: f32) {
        let Some(&frames) = environment.level.frames() else { return };
        environment.level.advance(seconds, self.review.count != self.review.simulated);
        self.review.simulated = self.review.count;
        let easing = Easing::new(seconds, &frames, environment.level.has_lately_changed());
        for who in 0..environment.listeners.len() {
            self.follow_listener(who, environment, easing);
        }
    }

    fn follow_listener(&mut self, who: usize, environment: &mut Environment, easing: Easing) {
        let (listener, judge) =
            (environment.listeners[who].ears.position, Judge::new(&self.console));
        let loudness = |record: &Record, environment: &Environment| {
            // No choice has yet been made of whether a new voice is real.
            let is_new = record.heard[who].as_ref().is_none_or(|it| it.is_new || it.is_draft);
            if !(record.is_real || is_new) || record.paused_from.is_some() {
                return 0.0;
            }
            // A new voice's loudness decides whether it has reflections of its own from its first sample.
            let free_field = match usize::from(record.placed.listener) == who && !is_new {
                true => record.placed.free_field,
                false => environment.place_for(who, &record.spatial, None).free_field,
            };
            record.gain.peak_from(judge.now) * judge.bus_gain(record.spatial.bus) * free_field
        };
        self.take_news(who, environment);

        let is_behind = self.review.is_behind(environment);
        for (key, record) in &mut self.records {
            let is_new = record.heard[who].as_ref().is_none_or(|heard| heard.is_draft);
            if is_new || record.has_moved || is_behind && record.spatial.heard_by.is_some() {
                match environment.input(who, &record.spatial, 0.0) {
                    Some(mut input) if is_new => {
                        input.loudness = loudness(record, environment);
                        let situation = environment.situation(who, &record.spatial);
                        let found = environment
                            .level
                            .start(who, Voice(key), input, listener)
                            .zip(situation);
                        record.heard[who] =
                            found.map(|(it, situation)| Heard::new(it.clone(), situation).into());
                        record.has_moved = true;
                    }
                    Some(_) => {}
                    None => record.leave_level(who, &mut self.console),
                }
            }
            if let Some(heard) = &mut record.heard[who] {
                if (is_behind || record.has_moved)
                    && let Some(situation) = environment.situation(who, &record.spatial)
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

        if environment.level.is_due(who) {
            let input = |(key, record): (_, &Record)| {
                record.heard[who].as_ref()?;
                Some((
                    Voice(key),
                    environment.input(who, &record.spatial, loudness(record, environment))?,
                ))
            };
            let inputs = Vec::from_iter(self.records.iter().filter_map(input));
            environment.level.step(who, listener, inputs);
            self.take_news(who, environment);
        }
    }

    fn take_news(&mut self, who: usize, environment: &mut Environment) {
        let Some(news) = environment.level.collect(who) else { return };
        for news in &news {
            if let Some(Record { heard, spatial, has_moved, .. }) =
                self.records.get_mut(news.voice.0)
                && let Some(heard) = &mut heard[who]
                && let Some(situation) = environment.situation(who, spatial)
                && heard.update(&news.propagation, news.has_reverberation, situation)
            {
                *has_moved = true;
                self.review.request();
            }
        }
        environment.level.recycle(who, news);
    }

    /// Sends the mixer the reverberation and the taps that it lacks.
    pub(super) fn send_reflections(&mut self, environment: &Environment) {
        let Some(frames) = environment.level.frames() else { return };
        let (now, mut tones) = (self.console.clock().now, Vec::new());
        for bus in self.console.buses().map(|it| it.bus).filter(|_| self.console.has_effects()) {
            tones.resize(bus.index(), Vec3A::ONE);
            tones.push(self.console.route_tone(bus, now));
        }
        let (is_behind, remote) = (self.review.is_behind(environment), self.console.remote());
        if remote.is_stalled() {
            return;
        }
        for record in self.records.values_mut().filter(|it| it.is_real) {
            let (who, scales) = (usize::from(record.placed.listener), record.placed.scales);
            let Some(heard) = &mut record.heard[who] else { continue };
            if who != 0 && is_behind {
                heard.resend();
            }
            let turn = || environment.turn_to_first(who);
            let tone = tones.get(record.spatial.bus.index()).copied().unwrap_or(Vec3A::ONE);
            if let Some(reverberation) =
                heard.take_reverberation(scales, tone, || turn() * frames.turn_to_game)
            {
                let slots = std::iter::once(record.slot).chain(record.outgoing);
                slots.for_each(|slot| remote.set_reverberation(slot, reverberation));
            }
            if let Some(mut taps) =
                heard.take_taps(scales, environment.listeners[who].ears.position, frames)
            {
                let turn = turn();
                taps.iter_mut()
                    .for_each(|tap| tap.direction = (turn * Vec3A::from(tap.direction)).into());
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
                let who =
                    usize::from(environment.place(&record.spatial, &record.heard, 0).listener);
                let ears = &environment.listeners[who].ears;
                let detour =
                    record.heard[who].as_ref().map_or(0.0, |heard| heard.path_difference());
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
