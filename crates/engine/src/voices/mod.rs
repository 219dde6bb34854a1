//! All the voices: starting them, stealing them, and choosing and placing the real ones.
//!
//! The game's calls, emitters, areas, narration and the test sound are all clients of [`Voices`].

mod acoustics;
mod aux_sends;
mod buses;
mod choice;
mod expendable;
mod instances;
mod patches;
mod placing;
mod playback;
mod queues;
mod reloading;
mod scores;
mod sounds;
mod starting;
mod stealing;
mod streams;

use std::collections::VecDeque;

use fastrand::Rng;
use roomtone_mixer::Finished;
use slotmap::{DefaultKey, DenseSlotMap};

use crate::console::Console;
use crate::event::Events;
use crate::exclusive::Exclusive;
use crate::sound::Streamer;
use crate::voice::{Record, Spatial};
use crate::{EndReason, Event, Frame, Loss, LostVoice, Sound, Voice, VoiceState};
use choice::Budget;
use expendable::Expendable;
use placing::Review;
pub(crate) use sounds::Sounds;
use streams::Streams;

/// So many lost voices are remembered.
const MOST_LOST: usize = 256;

type Records = DenseSlotMap<DefaultKey, Record>;

/// How many voices there can be.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub real: usize,
    /// Real and virtual.
    pub all: usize,
}

impl Capacity {
    /// The mixer's slots. A voice that is stopped or sought fades out in one of its own.
    pub fn slots(self) -> usize {
        self.all + self.real / 4 + 64
    }
}

pub struct Voices {
    pub console: Console,
    pub sounds: Sounds,
    pub events: Events,
    pub lost: VecDeque<LostVoice>,
    records: Records,
    /// The voice in each of the mixer's slots; stale for one that has ended and is fading out.
    slot_voices: Vec<Voice>,
    max_voices: usize,
    last_serial: u32,
    /// Gives each playing of a patch noise of its own.
    noise_seeds: Rng,
    budget: Budget,
    expendable: Expendable,
    review: Review,
    streams: Exclusive<Streams>,
    /// Queues with more than the mixer has room for.
    backed_up: Vec<Voice>,
    /// Those that have been played since the last update.
    unstarted: Vec<Voice>,
    /// Whether any has ever had one.
    has_aux_sends: bool,
}

impl Voices {
    pub fn new(
        console: Console,
        capacity: Capacity,
        sounds: Sounds,
        streamer: Streamer,
        noise_seeds: Rng,
    ) -> Self {
        Self {
            console,
            sounds,
            events: Events::new(capacity.all),
            lost: VecDeque::new(),
            records: Records::new(),
            slot_voices: vec![Voice::default(); capacity.slots()],
            max_voices: capacity.all,
            last_serial: 0,
            noise_seeds,
            budget: Budget::new(capacity.real),
            expendable: Expendable::default(),
            review: Review::default(),
            streams: Exclusive::new(Streams::new(streamer)),
            backed_up: Vec::new(),
            unstarted: Vec::new(),
            has_aux_sends: false,
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn handles(&self) -> impl Iterator<Item = Voice> {
        self.records.keys().map(Voice)
    }

    pub fn get(&self, voice: Voice) -> Option<&Record> {
        self.records.get(voice.0)
    }

    pub fn state(&self, voice: Voice) -> VoiceState {
        self.get(voice).map_or(VoiceState::Stopped, |record| record.state)
    }

    /// A voice to be changed, and the console to tell. Its sound's cap will weigh it afresh.
    #[inline]
    fn get_mut(&mut self, voice: Voice) -> Option<(&mut Record, &mut Console)> {
        let record = self.records.get_mut(voice.0)?;
        if record.ranked_as.is_some() {
            self.sounds.unrank(record);
        }
        Some((record, &mut self.console))
    }

    /// Changes where a voice is or how it propagates. `change` says whether it changed anything.
    #[inline]
    pub fn edit(&mut self, voice: Voice, change: impl FnOnce(&mut Spatial) -> bool) {
        if let Some((record, _)) = self.get_mut(voice)
            && change(&mut record.spatial)
        {
            record.has_moved = true;
            self.review.request();
        }
    }

    /// Fills the streams, if they have no worker to do it.
    pub fn fill_streams(&mut self) {
        self.streams.get().fill();
    }

    /// Ends the voices that the mixer has finished with, and frees what they played. Tells the
    /// game first of any damage that their streams have met.
    pub fn collect_finished(&mut self) {
        self.streams.get().warnings().for_each(|it| self.events.push(Event::Warning(it)));
        while let Some(Finished { slot, at, .. }) = self.console.remote().take_finished() {
            let voice = std::mem::take(&mut self.slot_voices[slot.index()]);
            if let Some(reason) = self.get_mut(voice).and_then(|(record, _)| record.release(slot)) {
                self.retire(voice, Frame(at), reason);
            }
        }
    }

    /// Forgets a voice that [`Self::get_mut`] has just given, and tells the game. The mixer may
    /// still be fading it out.
    fn retire(&mut self, voice: Voice, at: Frame, reason: EndReason) {
        if !self.budget.covers(self.len()) {
            self.review.note_vacancy();
        }
        if let Some(record) = self.records.remove(voice.0) {
            self.events.push(Event::Ended { voice, sound: record.sound(), at, reason });
        }
    }

    pub fn note_loss(&mut self, sound: Option<Sound>, loss: Loss) {
        if self.lost.len() == MOST_LOST {
            self.lost.pop_front();
        }
        self.lost.push_back(LostVoice { sound, at: self.console.clock().frame, loss });
    }

    /// The handles of the voices that `is_wanted` picks.
    fn select(&self, is_wanted: impl Fn(&Record) -> bool) -> Vec<Voice> {
        self.records.iter().filter(|(_, it)| is_wanted(it)).map(|(key, _)| Voice(key)).collect()
    }
}
