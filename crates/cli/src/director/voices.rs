//! The voices that have started, and the log of their starts and ends.

use std::collections::HashMap;

use roomtone::{Emitter, Voice};

use super::log::{Entry, Kind, Log, Subject};
use crate::scene::{Cue, Time};

/// What started a voice, and so says where it is.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Cue(&'a Cue),
    Emitter(Emitter),
    /// A bed or a line of narration, which has no position.
    Flat,
}

/// A voice whose end has not been logged.
pub struct Sounding<'a> {
    pub origin: Origin<'a>,
    pub start: Entry,
    /// When a stop or a steal will have ended it. The mixer lets go of it a little later.
    cut: Option<Time>,
}

#[derive(Default)]
pub struct Voices<'a> {
    sounding: HashMap<Voice, Sounding<'a>>,
    log: Log,
    /// How many plays there have been, refused ones too.
    count: usize,
}

impl<'a> Voices<'a> {
    /// Logs a start, or with no voice a refusal. They must come in order of time.
    pub fn start(&mut self, voice: Option<Voice>, origin: Origin<'a>, subject: Subject, at: Time) {
        let kind = if voice.is_some() { Kind::Start } else { Kind::Refused };
        let start = Entry { at, order: self.count, kind, subject };
        self.count += 1;
        self.log.add(start);
        self.sounding.extend(voice.map(|voice| (voice, Sounding { origin, start, cut: None })));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Voice, &Sounding<'a>)> {
        self.sounding.iter().map(|(&voice, sounding)| (voice, sounding))
    }

    pub fn get(&self, voice: Voice) -> Option<&Sounding<'a>> {
        self.sounding.get(&voice)
    }

    /// Whether a voice is sounding, with no end planned.
    pub fn runs_on(&self, voice: Voice) -> bool {
        self.get(voice).is_some_and(|sounding| sounding.cut.is_none())
    }

    /// Notes that a voice will have ended by `time`.
    pub fn cut(&mut self, voice: Voice, time: Time) {
        if let Some(sounding) = self.sounding.get_mut(&voice) {
            sounding.cut = Some(sounding.cut.map_or(time, |cut| cut.min(time)));
        }
    }

    /// Logs an end at `time`, or at the voice's cut if that comes first.
    pub fn end(&mut self, voice: Voice, time: Time) {
        if let Some(Sounding { start, cut, .. }) = self.sounding.remove(&voice) {
            let at = cut.map_or(time, |cut| cut.min(time)).max(start.at);
            self.log.add(Entry { at, kind: Kind::End, ..start });
        }
    }

    /// Takes the entries from before `time`.
    pub fn take_before(&mut self, time: Time) -> Vec<Entry> {
        let over = self.iter().filter(|(_, it)| it.cut.is_some_and(|cut| cut <= time));
        for voice in Vec::from_iter(over.map(|(voice, _)| voice)) {
            self.end(voice, time);
        }
        self.log.take_before(time)
    }
}
