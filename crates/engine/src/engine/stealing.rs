//! Whether a new voice may play, and which makes way for it.

use roomtone_mixer::{Change, Tween};

use super::Engine;
use crate::voice::choice::Rank;
use crate::voice::{Fate, Playing, Record, Verdict, audibility};
use crate::{EndReason, Event, Frame, Play, Refusal, Sound, Voice, VoiceState, WhenFull};

impl Engine {
    /// Steals a voice if the new one needs its place. Returns whether that was of the same sound.
    pub(super) fn make_room(&mut self, sound: Option<Sound>, play: &Play) -> Result<bool, Refusal> {
        let loaded = sound.filter(|_| play.is_capped).and_then(|sound| self.sounds.get(sound.0));
        let cap = loaded.and_then(|loaded| Some((loaded.cap?, loaded.instances.len())));
        let is_full = self.voices.len() >= self.max_voices;
        if !self.remote.has_free_slot() {
            return Err(Refusal::NoVoice);
        } else if cap.is_none() && !is_full {
            return Ok(false);
        }

        let spatial = self.spatial_of(play);
        let is_weighed = is_full
            || cap.is_some_and(|(cap, count)| cap.when_full == WhenFull::Steal && count >= cap.max);
        let shadow = is_weighed.then(|| self.foresee(cap.and(sound), &spatial)).flatten();
        let cap = cap.zip(sound).map(|((cap, _), sound)| (cap, &self.sounds[sound.0].instances));
        let standing = self.standing();
        let start = play.start.0.max(standing.now);
        let scene = self.scene();
        let (mix, _) = scene.place(&spatial, play.bus, shadow.as_ref());

        let level = audibility(&mix, play.gain) * standing.bus_gains[play.bus as usize];
        let verdict = cap.map_or(Verdict::Admit, |(cap, instances)| {
            let records =
                instances.iter().filter_map(|&voice| Some((voice, self.voices.get(voice.0)?)));
            let sounding = records.filter(|(_, it)| it.is_capped && self.is_sounding_at(it, start));
            let heard = |record: &Record| {
                if !(record.has_moved || self.changes.scene) {
                    return standing.audibility(record);
                }
                // The new voice is judged where things now are, so its rivals must be too.
                let (mix, _) = scene.place(&record.spatial, record.bus, record.shadow());
                let gain = record.gain.at(standing.now).max(record.gain.target());
                audibility(&mix, gain) * standing.bus_gains[record.bus as usize]
            };
            cap.judge(level, sounding.map(|(voice, it)| (voice, heard(it))))
        });
        let victim = match verdict {
            Verdict::Refuse => return Err(Refusal::InstanceCap),
            Verdict::Steal(voice) => voice,
            Verdict::Admit if !is_full => return Ok(false),
            Verdict::Admit => {
                let rank = Rank::new(play.bus, play.priority, level);
                let least = self.expendable.least(&self.voices, &standing);
                let (_, key) = least.filter(|least| least.0 <= rank).ok_or(Refusal::NoVoice)?;
                Voice(key)
            }
        };
        self.events.push(Event::GivingWay { voice: victim, at: Frame(start) });
        let record = &mut self.voices[victim.0];
        let is_same_sound = record.is_real && record.sound() == sound;
        if start > standing.now && !is_full {
            // It plays until its place is needed, and must stay within the game's reach until then.
            (record.state, record.fate) = (VoiceState::Stopping, Fate::Stolen);
            record.change(Change::StopBy(start), &mut self.remote);
        } else {
            record.change(Change::Stop(Tween::INSTANT), &mut self.remote);
            self.retire(victim, standing.now, EndReason::Stolen);
        }
        Ok(is_same_sound)
    }

    /// Whether a voice will still be playing at `frame`, as far as can be told.
    fn is_sounding_at(&self, record: &Record, frame: u64) -> bool {
        let Playing::Sound { data, looping: false, .. } = &record.playing else {
            return record.state != VoiceState::Stopping;
        };
        let elapsed = frame.saturating_sub(record.start.max(self.remote.now())) as f64;
        let speed = f64::from(record.pitch.target() * record.doppler);
        let played = elapsed * speed * f64::from(data.format().rate()) / f64::from(self.rate());
        let left = data.frames().saturating_sub(self.remote.position(record.slot));
        // The position is rounded down, so up to a frame of what seems left has been played.
        let is_over = played > left as f64 - 1.0;
        record.state != VoiceState::Stopping && (record.held_from.is_some() || !is_over)
    }
}
