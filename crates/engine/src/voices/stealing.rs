//! Whether a new voice may play, and which is stolen to make way for it.

use roomtone_mixer::{Change, Tween};

use super::Voices;
use super::choice::{Judge, Rank};
use super::instances::Basis;
use crate::console::{Clock, Time};
use crate::environment::Environment;
use crate::level::Hearings;
use crate::voice::Fate;
use crate::{
    EndReason, Event, InstanceCap, Loss, Play, Refusal, Sound, Voice, VoiceState, WhenFull,
};

/// At a cap, a new voice steals unless it is under this share (-6 dB) of the least audible.
const CLEARLY_QUIETER: f32 = 0.5;

impl Voices {
    /// Steals a voice if the new one needs its place. Returns whether that was of the same sound.
    pub(super) fn make_room(
        &mut self,
        sound: Option<Sound>,
        play: &Play,
        environment: &mut Environment,
    ) -> Result<bool, Refusal> {
        self.console.bus(play.spatial.bus).ok_or(Refusal::NoBus)?;
        if !self.console.remote().has_free_slot() {
            return Err(Refusal::NoVoice);
        }
        let is_full = self.len() >= self.max_voices;
        let cap = sound.filter(|_| play.is_capped).and_then(|sound| {
            let cap = self.sounds.cap(sound)?;
            (self.sounds.loaded[sound.0].instances.voices().len() >= cap.max)
                .then_some((sound, cap))
        });
        if cap.is_none() && !is_full {
            return Ok(false);
        }

        let (clock, judge) = (self.console.clock(), Judge::new(&self.console));
        let start = clock.time_of(play.start);
        let rival = match cap {
            Some((sound, cap)) => self.rival_at_cap(sound, cap, start, &judge, environment)?,
            None => None,
        };
        if rival.is_none() && !is_full {
            return Ok(false);
        }

        let spatial = self.spatial_of(play, environment);
        let draft = environment.draft(&spatial);
        let placed = environment.place(&spatial, &draft, 0);
        let heard = draft[usize::from(placed.listener)].as_deref();
        let level = play.gain * placed.audibility(heard) * judge.bus_gain(spatial.bus);
        let victim = match rival {
            Some((voice, least)) if level >= CLEARLY_QUIETER * least => voice,
            Some(_) => return Err(Refusal::InstanceCap),
            None => {
                let rank = Rank::new(spatial.family, play.priority, level);
                let least = self.expendable.least(&self.records, &judge);
                Voice(least.filter(|least| least.0 <= rank).ok_or(Refusal::NoVoice)?.1)
            }
        };
        let is_same_sound = self.get(victim).is_some_and(|it| it.is_real && it.sound() == sound);
        let loss = if rival.is_some() { Loss::StolenAtCap } else { Loss::Stolen };
        self.note_loss(self.get(victim).and_then(|it| it.sound()), loss);
        self.steal(victim, start, is_full, &clock);
        Ok(is_same_sound)
    }

    /// The voice that a new one must displace, and its audibility, if the sound will be at its cap
    /// at `start`.
    fn rival_at_cap(
        &mut self,
        sound: Sound,
        cap: InstanceCap,
        start: Time,
        judge: &Judge,
        environment: &mut Environment,
    ) -> Result<Option<(Voice, f32)>, Refusal> {
        let Self { sounds, records, console, review, .. } = self;
        let (clock, is_behind) = (console.clock(), review.is_behind(environment));
        let revision = review.count + environment.revision() + console.bus_revision();
        let basis = Basis { now: judge.now, revision, weighs: cap.when_full == WhenFull::Steal };
        let instances = &mut sounds.loaded[sound.0].instances;
        instances.rank(basis, records, |record| {
            let runs_out = record.runs_out(console, &clock);
            if !basis.weighs {
                return (0.0, runs_out);
            }
            // The new voice is judged where things now are, so its rivals must be too.
            let is_unheard = |heard: &Hearings| heard.iter().all(Option::is_none);
            if is_unheard(&record.heard) {
                record.heard = environment.draft(&record.spatial);
                if !is_unheard(&record.heard) {
                    record.has_moved = true;
                    review.request();
                }
            }
            let mut placed = record.placed;
            if record.has_moved || is_behind {
                placed = environment.place(&record.spatial, &record.heard, placed.listener);
            }
            let heard = record.heard[usize::from(placed.listener)].as_deref();
            let level = record.gain.peak_from(judge.now) * placed.audibility(heard);
            (level * judge.bus_gain(record.spatial.bus), runs_out)
        });
        match instances.sounding_at(start) {
            (count, _) if count < cap.max => Ok(None),
            (_, Some(quietest)) if basis.weighs => Ok(Some(quietest)),
            _ => Err(Refusal::InstanceCap),
        }
    }

    /// Ends `victim` by `start`, or at once if its record is needed.
    fn steal(&mut self, victim: Voice, start: Time, is_needed_now: bool, clock: &Clock) {
        let at = clock.frame_of(start);
        self.events.push(Event::GivingWay { voice: victim, at });
        let Some((record, console)) = self.get_mut(victim) else { return };
        if start > clock.now && !is_needed_now {
            // It plays until its place is needed, and must stay within the game's reach until then.
            (record.state, record.fate) = (VoiceState::Stopping, Fate::Stolen);
            record.change(Change::StopBy(at.0), console);
        } else {
            record.change(Change::Stop(Tween::INSTANT), console);
            self.retire(victim, clock.frame, EndReason::Stolen);
        }
    }
}
