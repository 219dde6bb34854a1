//! The game's side of the mixer, and the wait-free channels between the two.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Level;
use rtrb::{Consumer, Producer, RingBuffer};

use crate::bus::Retired;
use crate::effects::Effect;
use crate::lanes::{Capacity, MoreLanes};
use crate::reflections::{Reflections, Updates};
use crate::voice::AuxSends;
use crate::{AuxMixes, Performance, Placement, Readings, Reverberation, Score, Slot, Strip, Tap};
use crate::{
    Bus, BusChange, BusId, Command, Finished, Insert, MAX_BUSES, MAX_EFFECTS, MixerConfig,
};

/// Batches that may be on their way at once. Only a stalled audio thread lets them pile up.
const BATCHES: usize = 16;

/// Lanes beyond those of the real voices, for fade-outs and tails.
pub(crate) const SPARE_LANES: usize = 512;

/// A batch keeps room for this many commands. A burst of more is not worth holding memory for.
const USUAL_COMMANDS: usize = 1_024;

/// Changes that take effect on one frame.
#[derive(Default)]
pub(crate) struct Batch {
    pub commands: Vec<Command>,
    /// Applied after the commands.
    pub placements: Vec<(Slot, Placement)>,
    /// Each comes back with the one that it replaces.
    pub performances: Vec<(Slot, Option<Box<Performance>>)>,
    pub aux_sends: Vec<(Slot, AuxMixes)>,
    /// Empty. The first batch with aux sends brings room for those of every slot.
    pub aux_room: Vec<AuxSends>,
    pub updates: Updates,
    pub reflections: Option<Box<Reflections>>,
    pub more_lanes: Option<MoreLanes>,
}

/// The audio thread's ends of the channels.
pub(crate) struct Link {
    pub batches: Consumer<Batch>,
    pub spent: Producer<Batch>,
    pub finished: Producer<Finished>,
    pub retired: Producer<Retired>,
    pub readings: Arc<Readings>,
}

/// Controls a [`Mixer`](crate::Mixer) from another thread. No method blocks.
pub struct Remote {
    pending: Batch,
    batches: Producer<Batch>,
    spent: Consumer<Batch>,
    in_flight: usize,
    /// Emptied batches, kept for their memory.
    spare: Vec<Batch>,
    finished: Consumer<Finished>,
    free_slots: Vec<Slot>,
    retired: Consumer<Retired>,
    free_buses: Vec<BusId>,
    /// How many buses the lanes have room for.
    buses: usize,
    /// How many effects the mixer has, and how many it has ever been given.
    effects: usize,
    last_insert: u32,
    level: Level,
    /// How many channels of real voices the mixer has lanes for.
    channels: usize,
    has_acoustics: bool,
    has_aux_sends: bool,
    readings: Arc<Readings>,
}

pub(crate) fn connect(config: &MixerConfig) -> (Remote, Link) {
    let slots = config.slots;
    let (send_batches, batches) = RingBuffer::new(BATCHES);
    let (spent, receive_spent) = RingBuffer::new(BATCHES);
    let (finished, receive_finished) = RingBuffer::new(slots);
    // An effect can come back twice: to be prepared again, and to be freed.
    let (retired, receive_retired) = RingBuffer::new(MAX_BUSES + 2 * MAX_EFFECTS);
    let readings = Arc::new(Readings::new(config));
    let custom =
        (Bus::ALL.len()..MAX_BUSES).rev().map(|it| BusId { index: it as u8, generation: 0 });
    let remote = Remote {
        pending: Batch::default(),
        batches: send_batches,
        spent: receive_spent,
        in_flight: 0,
        spare: Vec::with_capacity(BATCHES),
        finished: receive_finished,
        // Low numbers go first, which keeps the voices in use close together.
        free_slots: (0..slots as u32).rev().map(Slot).collect(),
        retired: receive_retired,
        free_buses: custom.collect(),
        buses: Bus::ALL.len(),
        effects: 0,
        last_insert: 0,
        level: config.vectors.level(),
        channels: config.channels,
        has_acoustics: false,
        has_aux_sends: false,
        readings: Arc::clone(&readings),
    };
    (remote, Link { batches, spent, finished, retired, readings })
}

impl Remote {
    /// Takes a slot for a [`Command::Start`], if there is one. Its position reads `position` until
    /// the mixer has the voice.
    pub fn claim_slot(&mut self, position: u64) -> Option<Slot> {
        let slot = self.free_slots.pop()?;
        self.readings.positions[slot.index()].store(position, Relaxed);
        Some(slot)
    }

    /// Whether [`Self::claim_slot`] would succeed.
    pub fn has_free_slot(&self) -> bool {
        !self.free_slots.is_empty()
    }

    /// Adds a command to the next batch.
    pub fn push(&mut self, command: Command) {
        self.pending.commands.push(command);
    }

    /// Makes a bus for a [`Command::AddBus`], unless there are [`MAX_BUSES`].
    pub fn make_strip(&mut self, parent: Bus) -> Option<Box<Strip>> {
        self.collect_retired();
        let bus = Bus::Custom(self.free_buses.pop()?);
        if bus.index() >= self.buses {
            self.buses = (bus.index() + 1).next_power_of_two();
            self.make_lanes();
        }
        let shared = &self.readings.buses[bus.index()];
        shared.store(Default::default(), 1.0);
        shared.store_clock(0.0, 0);
        Some(Strip::new(bus, Some(parent)))
    }

    /// Prepares an effect for a [`BusChange::Insert`], unless there are [`MAX_EFFECTS`].
    pub fn make_insert(&mut self, effect: Box<dyn Effect>) -> Option<Box<Insert>> {
        self.collect_retired();
        (self.effects < MAX_EFFECTS).then(|| {
            (self.effects, self.last_insert) = (self.effects + 1, self.last_insert.wrapping_add(1));
            Insert::new(self.last_insert, effect, self.setup())
        })
    }

    fn setup(&self) -> (u32, usize) {
        (self.readings.rate(), self.readings.dry_channels.load(Relaxed))
    }

    /// Frees the buses and the effects that the mixer has finished with.
    fn collect_retired(&mut self) {
        while let Ok(retired) = self.retired.pop() {
            match retired {
                Retired::Strip(strip) => {
                    self.effects -= strip.insert_count();
                    if let Bus::Custom(BusId { index, generation }) = strip.bus() {
                        self.free_buses
                            .push(BusId { index, generation: generation.wrapping_add(1) });
                    }
                }
                Retired::Insert(_) => self.effects -= 1,
                Retired::Processor(_) => {}
                Retired::Unprepared(bus, id, mut processor) => {
                    processor.prepare(self.setup());
                    self.push(Command::Bus(bus, BusChange::Prepared(id, processor)));
                }
            }
        }
    }

    /// Adds a voice's score to the next batch, in place of any that it had.
    pub fn set_score(&mut self, slot: Slot, score: Score) {
        self.pending.performances.push((slot, Some(Performance::new(score))));
    }

    /// Adds a voice's aux sends to the next batch, in place of those that it had. Each takes as many
    /// channels of the mixer as the voice itself does.
    pub fn set_aux_sends(&mut self, slot: Slot, mixes: AuxMixes) {
        if !std::mem::replace(&mut self.has_aux_sends, true) {
            self.pending.aux_room.reserve_exact(self.readings.positions.len());
        }
        self.pending.aux_sends.push((slot, mixes));
    }

    /// Makes the memory for [`Tone`](crate::Tone)s, [`Reverberation`]s and [`Tap`]s, and adds it to
    /// the next batch. Until then they are ignored. A second call does nothing.
    pub fn enable_acoustics(&mut self) {
        if !std::mem::replace(&mut self.has_acoustics, true) {
            self.make_lanes();
            self.make_reflections();
        }
    }

    fn make_lanes(&mut self) {
        let Self { channels, buses, has_acoustics, .. } = *self;
        let capacity = Capacity { lanes: channels + SPARE_LANES, buses, has_acoustics };
        self.pending.more_lanes = Some(MoreLanes::new(self.level, capacity));
    }

    fn make_reflections(&mut self) {
        let (slots, rate) = (self.readings.positions.len(), self.readings.rate());
        self.pending.reflections = Some(Reflections::new(self.level, slots, rate));
    }

    /// Adds a voice's reverberation to the next batch. A voice that has not yet sounded takes it at
    /// once, and any other glides to it in 0.1 s. Every number must be finite.
    pub fn set_reverberation(&mut self, slot: Slot, reverberation: Reverberation) {
        self.pending.updates.reverberations.push((slot, reverberation));
    }

    /// Adds a voice's taps to the next batch, in place of those it had. Only the first
    /// [`MAX_TAPS`](crate::MAX_TAPS) count, and every number must be finite.
    ///
    /// The mixer lends the voice a delay line, unless
    /// [`MAX_TAPPED_VOICES`](crate::MAX_TAPPED_VOICES) others have taps. An empty list gives it
    /// back. When the voice ends or is stopped, it no longer counts, and its echoes still arrive.
    pub fn set_taps(&mut self, slot: Slot, taps: &[Tap]) {
        let taps = std::array::from_fn(|index| taps.get(index).copied());
        self.pending.updates.taps.push((slot, taps));
    }

    /// Whether the mixer is so far behind that [`Self::send`] last sent nothing. Reverberations and
    /// taps that are set meanwhile only pile up.
    pub fn is_stalled(&self) -> bool {
        self.in_flight == BATCHES
    }

    /// Whether any command is waiting to be sent.
    pub fn has_commands(&self) -> bool {
        let Batch { commands, performances, aux_sends, updates, reflections, .. } = &self.pending;
        !commands.is_empty()
            || !performances.is_empty()
            || !aux_sends.is_empty()
            || !updates.is_empty()
            || reflections.is_some()
            || self.readings.needs_reflections.load(Relaxed)
    }

    /// Sends the commands pushed so far as one batch, with the placements that `place` adds.
    /// That returns the most channels that may sound at once, and the mixer is given room for them.
    ///
    /// If the mixer is too far behind, `place` is not called and the commands wait for the next
    /// call. An empty batch is not sent.
    pub fn send(&mut self, place: impl FnOnce(&mut Vec<(Slot, Placement)>) -> usize) {
        self.collect_retired();
        while let Ok(mut batch) = self.spent.pop() {
            batch.performances.clear();
            batch.commands.shrink_to(USUAL_COMMANDS);
            (batch.more_lanes, batch.reflections) = (None, None);
            batch.updates.reverberations.clear();
            batch.updates.taps.clear();
            self.in_flight -= 1;
            self.spare.push(batch);
        }
        if self.in_flight == BATCHES {
            return;
        }
        let channels = place(&mut self.pending.placements);
        if channels > self.channels + SPARE_LANES / 2 {
            self.channels = channels.max(self.channels + self.channels / 2);
            self.make_lanes();
        }
        if self.readings.needs_reflections.swap(false, Relaxed) {
            self.make_reflections();
        }
        if !self.has_commands() && self.pending.placements.is_empty() {
            return;
        }
        let batch = std::mem::replace(&mut self.pending, self.spare.pop().unwrap_or_default());
        self.in_flight += 1;
        assert!(self.batches.push(batch).is_ok(), "the ring holds every batch in flight");
    }

    /// The next voice that has finished. Its slot is now free.
    pub fn take_finished(&mut self) -> Option<Finished> {
        let finished = self.finished.pop().ok()?;
        self.free_slots.push(finished.slot);
        Some(finished)
    }

    /// What the mixer publishes, for any thread to read.
    pub fn readings(&self) -> Arc<Readings> {
        Arc::clone(&self.readings)
    }
}
