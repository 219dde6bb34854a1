//! All the voices, and which of them need attention.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::prelude::*;
use rtrb::Producer;

use super::slot_set::SlotSet;
use super::{AuxSends, Lease, Outlook, Performance, Voice};
use crate::bus::Paces;
use crate::clock::Clock;
use crate::patch::{Synth, Workshop};
use crate::{AuxMixes, Bus, Change, Finished, Placement, Slot, Start, VoiceSource};

/// The sets may hold slots that have since emptied or changed; each is pruned as it is walked.
pub struct Voices {
    /// Has room for every slot, and grows into it, so that memory which is never needed is never
    /// touched.
    slots: Vec<Option<Voice>>,
    /// By slot, in the same way. It has no room until some voice has a send.
    aux_sends: Vec<AuxSends>,
    /// Every voice. The virtual ones are touched only once for each render call.
    live: SlotSet,
    /// Those with lanes.
    mixed: SlotSet,
    /// Those with something to work out when the next block starts.
    changing: SlotSet,
    /// Those with a feed.
    fed: SlotSet,
    /// Those with a patch or a generator, and lanes.
    synthesised: SlotSet,
    last_lease: Lease,
    finished: Exit,
}

/// A request for lanes: one for each channel of a voice.
pub struct Claim<'a> {
    pub slot: Slot,
    pub lease: Lease,
    pub voice: &'a Voice,
    pub bus: Bus,
    /// The number of the aux send that they are for, if any.
    pub send: Option<u8>,
    /// The level to start from. With none, the voice is already sounding and they fade in.
    pub level: Option<f32>,
}

/// Where voices leave.
struct Exit {
    ring: Producer<Finished>,
    /// Whether any has left since the last block began.
    was_used: bool,
}

impl Voices {
    pub fn new(slots: usize, finished: Producer<Finished>) -> Self {
        Self {
            slots: Vec::with_capacity(slots),
            aux_sends: Vec::new(),
            live: SlotSet::new(slots),
            mixed: SlotSet::new(slots),
            changing: SlotSet::new(slots),
            fed: SlotSet::new(slots),
            synthesised: SlotSet::new(slots),
            last_lease: Lease::MIN,
            finished: Exit { ring: finished, was_used: false },
        }
    }

    /// The voice in `slot`, if it still holds `lease`.
    #[inline(always)]
    pub fn holder(&self, slot: Slot, lease: Lease) -> Option<&Voice> {
        self.slots.get(slot.index())?.as_ref().filter(|voice| voice.lease == Some(lease))
    }

    pub fn get(&self, slot: Slot) -> Option<&Voice> {
        self.slots.get(slot.index())?.as_ref()
    }

    /// The voice in `slot`, unless it has ended by frame `now`. A virtual one is otherwise found to
    /// have ended only when a render call does.
    pub fn current(&mut self, slot: Slot, now: u64) -> Option<&Voice> {
        self.get(slot)?;
        catch_up(&mut self.slots, slot.index(), now, &mut self.finished).map(|voice| &*voice)
    }

    /// Has the lanes take every voice's mix again.
    pub fn revise_mixes(&mut self) {
        for (index, voice) in self.slots.iter_mut().enumerate() {
            if let Some(voice) = voice {
                voice.mix_revision = voice.mix_revision.wrapping_add(1);
                self.changing.insert(index);
            }
        }
    }

    pub fn start(&mut self, slot: Slot, start: Start, clock: &Clock) {
        if matches!(start.source, VoiceSource::Feed(_)) {
            self.fed.insert(slot.index());
        }
        if slot.index() >= self.slots.len() {
            self.slots.resize_with(slot.index() + 1, || None);
        }
        self.slots[slot.index()] = Some(Voice::new(start, clock));
        self.live.insert(slot.index());
        self.changing.insert(slot.index());
    }

    pub fn change(&mut self, slot: Slot, change: Change, clock: &Clock) {
        if let Some(voice) = self.disturb(slot) {
            voice.change(change, clock);
        }
    }

    pub fn place(&mut self, slot: Slot, placement: Placement) {
        if let Some(voice) = self.disturb(slot) {
            voice.place(placement);
        }
    }

    /// Takes the memory for every slot's aux sends, and leaves its own in its place.
    pub fn take_aux_room(&mut self, room: &mut Vec<AuxSends>) {
        if room.capacity() > self.aux_sends.capacity() {
            std::mem::swap(&mut self.aux_sends, room);
        }
    }

    pub fn set_aux_sends(&mut self, slot: Slot, mixes: AuxMixes) {
        let (index, room) = (slot.index(), self.aux_sends.capacity());
        let Some(voice) = self.disturb(slot).filter(|_| index < room) else { return };
        (voice.has_aux_sends, voice.mix_revision) = (true, voice.mix_revision.wrapping_add(1));
        self.aux_sends.resize_with(self.aux_sends.len().max(index + 1), AuxSends::default);
        self.aux_sends[index].mixes = mixes;
    }

    /// The aux sends of a voice that has lanes for any.
    #[inline(always)]
    pub fn aux_sends(&self, slot: Slot) -> Option<&AuxSends> {
        self.aux_sends.get(slot.index())
    }

    /// Gives a voice a new performance, and leaves any old one in its place.
    pub fn perform(&mut self, slot: Slot, performance: &mut Option<Box<Performance>>) {
        if let Some(voice) = self.disturb(slot) {
            voice.perform(performance);
        }
    }

    /// Has every voice work out the next block afresh.
    pub fn disturb_all(&mut self) {
        self.live.retain(|index| {
            self.changing.insert(index);
            true
        });
    }

    /// Whether any voice is on `bus`.
    pub fn is_on(&self, bus: Bus) -> bool {
        self.slots.iter().flatten().any(|voice| voice.bus == bus)
    }

    fn disturb(&mut self, slot: Slot) -> Option<&mut Voice> {
        let voice = self.slots.get_mut(slot.index())?.as_mut()?;
        self.changing.insert(slot.index());
        Some(voice)
    }

    /// Takes in the clips that feeds have been sent.
    pub fn receive_clips(&mut self) {
        self.fed.retain(|index| self.slots[index].as_mut().is_some_and(Voice::receive_clips));
    }

    /// Works out the block that starts now, and says whether any voice has changed or gone.
    /// `claim` says whether there was room for the lanes that it is asked for.
    pub fn begin_block(
        &mut self,
        clock: &Clock,
        paces: &Paces,
        mut claim: impl FnMut(Claim) -> bool,
    ) -> bool {
        let Self { slots, aux_sends, mixed, changing, synthesised, last_lease, finished, .. } =
            self;
        let mut has_changes = false;
        changing.retain(|index| {
            let Some(voice) = catch_up(slots, index, clock.now, finished) else {
                return false;
            };
            has_changes = true;
            let (slot, mut opening) = (Slot(index as u32), None);
            let outlook = voice.begin_block(clock, paces, |voice, level| {
                *last_lease = last_lease.checked_add(1).unwrap_or(Lease::MIN);
                mixed.insert(index);
                if voice.source.is_synthesised() {
                    synthesised.insert(index);
                }
                opening = Some(level);
                let (lease, bus) = (*last_lease, voice.bus);
                claim(Claim { slot, lease, voice, bus, send: None, level: opening })
                    .then_some(lease)
            });
            if matches!(outlook, Outlook::Finished) {
                finish(slots, index, clock.now, finished);
                return false;
            }
            let lacks_lanes = voice.lease.filter(|_| voice.has_aux_sends).is_some_and(|lease| {
                aux_sends[index].claim(lease, |send, bus| {
                    claim(Claim { slot, lease, voice, bus, send: Some(send), level: opening })
                })
            });
            lacks_lanes || matches!(outlook, Outlook::Changing)
        });
        std::mem::take(&mut finished.was_used) || has_changes
    }

    /// Whether any patch or generator may have lanes.
    pub fn has_synthesis(&self) -> bool {
        !self.synthesised.is_empty()
    }

    /// Makes the patches and generators that have lanes, for some `frames` of this block.
    #[inline(always)]
    pub fn synthesise<S: Simd>(&mut self, simd: S, frames: Range<u64>, workshop: &mut Workshop) {
        let Self { slots, synthesised, .. } = self;
        synthesised.retain(
            #[inline(always)]
            |index| {
                if synth_in(slots, index).is_some_and(|it| !workshop.filters.has_room_for(it)) {
                    workshop.finish(simd, &mut **slots, synth_in);
                }
                let Some(voice) = &mut slots[index] else {
                    return false;
                };
                voice.synthesise(simd, index, frames.clone(), workshop);
                voice.lease.is_some() && voice.source.is_synthesised()
            },
        );
        workshop.finish(simd, &mut **slots, synth_in);
    }

    /// Moves the voices that have lanes on to frame `now`.
    pub fn advance_mixed(&mut self, now: u64) {
        let Self { slots, mixed, finished, .. } = self;
        mixed.retain(|index| {
            catch_up(slots, index, now, finished).is_some_and(|voice| voice.lease.is_some())
        });
    }

    /// Moves every voice on to frame `now`, sends back the clips that feeds have played, and
    /// publishes where each voice is.
    pub fn advance_all(&mut self, now: u64, positions: &[AtomicU64]) {
        let Self { slots, live, finished, .. } = self;
        live.retain(|index| {
            let Some(voice) = catch_up(slots, index, now, finished) else {
                return false;
            };
            if let (head, VoiceSource::Feed(feed)) = (voice.settled_head(), &mut voice.source) {
                feed.release(head.span, voice.stopband);
            }
            positions[index].store(voice.source.frame(voice.settled_head()), Relaxed);
            true
        });
    }

    /// Readies the voices for new lanes, and a rate that has changed by `ratio` at `now`.
    pub fn reconfigure(&mut self, now: u64, ratio: f64) {
        for (index, voice) in self.slots.iter_mut().enumerate() {
            if let Some(voice) = voice {
                voice.lease = None;
                voice.retime(now, ratio);
                self.changing.insert(index);
            }
        }
    }
}

#[inline(always)]
fn synth_in(slots: &mut [Option<Voice>], index: usize) -> Option<&mut Synth> {
    slots[index].as_mut()?.synth()
}

/// The voice at `index`, played on to frame `now`, unless it has ended by then.
#[inline(always)]
fn catch_up<'a>(
    slots: &'a mut [Option<Voice>],
    index: usize,
    now: u64,
    finished: &mut Exit,
) -> Option<&'a mut Voice> {
    if let Some(end) = slots[index].as_mut()?.catch_up(now) {
        finish(slots, index, end, finished);
    }
    slots[index].as_mut()
}

#[cold]
fn finish(slots: &mut [Option<Voice>], index: usize, at: u64, finished: &mut Exit) {
    if let Some(Voice { source, performance, .. }) = slots[index].take() {
        finished.was_used = true;
        crate::hand_back(
            &mut finished.ring,
            Finished { slot: Slot(index as u32), at, source, performance },
        );
    }
}
