//! The voices of one sound, ranked for its instance cap.
//!
//! A game at a cap goes on playing the sound by the hundred. So the voices are ranked once for all
//! the plays of one moment, and after that only those that change are weighed again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Records;
use crate::console::Time;
use crate::voice::Record;
use crate::{Voice, VoiceState};

/// What every voice's weight depends on. A ranking holds for as long as this is the same.
#[derive(Clone, Copy, PartialEq)]
pub struct Basis {
    pub now: Time,
    /// The sum of the revisions of the placements, the environment and the buses.
    pub revision: u64,
    /// Whether audibility matters, or only the count.
    pub weighs: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Tally {
    Sounding,
    /// It will have run out by the time that was last asked about.
    Over,
    /// The voice has changed or ended since this entry was made.
    Outdated,
}

struct Entry {
    voice: Voice,
    audibility: f32,
    serial: u32,
    runs_out: Time,
    tally: Tally,
}

#[derive(Default)]
pub struct Instances {
    /// In the order that they were played, with some that are stopping or have ended.
    voices: Vec<Voice>,
    basis: Option<Basis>,
    /// Those that have started or changed since the ranking was last brought up to date.
    unranked: Vec<Voice>,
    entries: Vec<Entry>,
    /// How many of the entries are sounding.
    sounding: usize,
    /// Each heap's items end in an entry's index, and are deleted lazily. This one has the bits of
    /// an audibility, which sort as it does, and a serial, so that the oldest of equals is first.
    quietest: BinaryHeap<Reverse<(u32, u32, usize)>>,
    /// Those that are sounding, with the next to run out first.
    ending: BinaryHeap<Reverse<(Time, usize)>>,
    /// Those that are over, with the last to run out first.
    over: BinaryHeap<(Time, usize)>,
}

impl Instances {
    /// Every voice that is not stopping, and some others.
    pub fn voices(&self) -> &[Voice] {
        &self.voices
    }

    pub fn add(&mut self, voice: Voice, records: &Records) {
        // The list is weeded only as it would grow.
        if self.voices.len() == self.voices.capacity() {
            self.weed(records);
            self.voices.reserve(self.voices.len());
        }
        self.voices.push(voice);
        self.unranked.push(voice);
    }

    /// Drops the voices that are stopping or have ended, and with them the ranking.
    fn weed(&mut self, records: &Records) {
        let goes_on = |record: &Record| record.state != VoiceState::Stopping;
        self.voices.retain(|voice| records.get(voice.0).is_some_and(goes_on));
        self.unranked.clear();
        self.basis = None;
    }

    /// Takes out the entry of a voice that is about to change.
    pub fn unrank(&mut self, index: u32) {
        let entry = &mut self.entries[index as usize];
        self.sounding -= usize::from(entry.tally == Tally::Sounding);
        entry.tally = Tally::Outdated;
        self.unranked.push(entry.voice);
    }

    /// Brings the ranking up to date. `weigh` gives a voice's audibility, and when it runs out.
    pub fn rank(
        &mut self,
        basis: Basis,
        records: &mut Records,
        mut weigh: impl FnMut(&mut Record) -> (f32, Time),
    ) {
        if self.basis != Some(basis) || self.entries.len() > 2 * self.voices.len() {
            self.weed(records);
            self.unranked.extend(&self.voices);
            self.entries.clear();
            self.quietest.clear();
            self.ending.clear();
            self.over.clear();
            (self.basis, self.sounding) = (Some(basis), 0);
        }
        let mut unranked = std::mem::take(&mut self.unranked);
        for voice in unranked.drain(..) {
            let counts =
                |record: &&mut Record| record.is_capped && record.state != VoiceState::Stopping;
            if let Some(record) = records.get_mut(voice.0).filter(counts) {
                let (index, (audibility, runs_out)) = (self.entries.len(), weigh(record));
                let (serial, tally) = (record.serial, Tally::Over);
                record.ranked_as = Some(index as u32);
                self.entries.push(Entry { voice, audibility, serial, runs_out, tally });
                self.count_in(index);
            }
        }
        self.unranked = unranked;
    }

    /// How many of the ranked voices will be sounding at `time`, and the least audible of those.
    pub fn sounding_at(&mut self, time: Time) -> (usize, Option<(Voice, f32)>) {
        while let Some(&(_, index)) = self.over.peek().filter(|it| it.0 > time) {
            self.over.pop();
            self.count_in(index);
        }
        while let Some(&Reverse((runs_out, index))) = self.ending.peek().filter(|it| it.0.0 <= time)
        {
            self.ending.pop();
            if self.entries[index].tally == Tally::Sounding {
                (self.entries[index].tally, self.sounding) = (Tally::Over, self.sounding - 1);
                self.over.push((runs_out, index));
            }
        }
        while let Some(&Reverse((.., index))) = self.quietest.peek() {
            match self.entries[index] {
                Entry { voice, audibility, tally: Tally::Sounding, .. } => {
                    return (self.sounding, Some((voice, audibility)));
                }
                _ => self.quietest.pop(),
            };
        }
        (0, None)
    }

    /// Counts an entry as sounding, unless it is outdated.
    fn count_in(&mut self, index: usize) {
        let entry = &mut self.entries[index];
        if entry.tally == Tally::Over {
            (entry.tally, self.sounding) = (Tally::Sounding, self.sounding + 1);
            self.quietest.push(Reverse((entry.audibility.to_bits(), entry.serial, index)));
            self.ending.push(Reverse((entry.runs_out, index)));
        }
    }
}
