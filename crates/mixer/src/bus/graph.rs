//! All the buses, and the order that they are mixed in.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;
use roomtone_dsp::effects::magnitudes;
use roomtone_dsp::{Gain, bits};
use rtrb::Producer;

use super::ducker::Ducker;
use super::insert::{Context, Scratch, Setup};
use super::{Bus, BusChange, Duck, Ducking, MAX_BUSES, Pace, Paces, Retired, Strip};
use crate::channels::{Planes, dry_channels};
use crate::clock::Clock;
use crate::{Layout, Readings, hand_back};

const SPEECH: usize = Bus::Speech.index();
const MASTER: usize = Bus::Master.index();

/// No chain of buses can multiply sound past this (+180 dB), and so none makes it infinite.
const CEILING: f32 = 1e9;

/// What the buses are fed from.
pub trait Sources {
    /// Adds the voices of a bus to `planes`. `gain` is what lies between the bus and the master.
    fn mix_voices(&mut self, bus: Bus, gain: Gain, planes: &mut Planes);

    /// Adds the reverbs to the master, once every send has reached it.
    fn mix_reverbs(&mut self, planes: &mut Planes);
}

pub struct Graph {
    /// By [`Bus::index`].
    strips: [Option<Box<Strip>>; MAX_BUSES],
    /// Those there are, each after all that feed it. The master is last.
    order: Vec<u8>,
    is_sorted: bool,
    /// Whether the next block would begin as the last did, so that nothing need be worked out for it.
    is_at_rest: bool,
    /// That of [`Ducking`].
    speech_ducker: Ducker,
    pub paces: Paces,
    /// Whether any bus has ever had a speed or a tempo.
    has_transport: bool,
    scratch: Scratch,
    retired: Producer<Retired>,
}

impl Graph {
    pub fn new(retired: Producer<Retired>) -> Box<Self> {
        let built_in =
            |index: usize| Bus::ALL.get(index).map(|&it| Strip::new(it, it.built_in_parent()));
        Box::new(Self {
            strips: std::array::from_fn(built_in),
            order: Vec::with_capacity(MAX_BUSES),
            is_sorted: false,
            is_at_rest: false,
            speech_ducker: Ducker::new(Bus::Speech, Duck::default(), Some(false)),
            paces: [Pace::STILL; _],
            has_transport: false,
            scratch: Scratch::EMPTY,
            retired,
        })
    }

    pub fn add(&mut self, strip: Box<Strip>) {
        let index = strip.bus().index();
        (self.strips[index], self.is_sorted) = (Some(strip), false);
    }

    pub fn has(&self, bus: Bus) -> bool {
        self.strips[bus.index()].as_ref().is_some_and(|it| it.bus() == bus)
    }

    pub fn change(&mut self, bus: Bus, change: BusChange, clock: &Clock) {
        use BusChange::*;
        self.is_at_rest = false;
        self.is_sorted &= !matches!(change, Parent(_) | Send(..) | SideChain(..) | RemoveInsert(_));
        self.has_transport |= matches!(change, Speed(..) | Tempo(_));
        match (self.strips[bus.index()].as_mut().filter(|it| it.bus() == bus), change) {
            (Some(strip), change) => strip.change(change, clock, &mut self.retired),
            (None, Insert(insert)) => hand_back(&mut self.retired, Retired::Insert(insert)),
            (None, Prepared(_, processor)) => {
                hand_back(&mut self.retired, Retired::Processor(processor))
            }
            (None, _) => {}
        }
    }

    pub fn set_ducking(&mut self, ducking: Ducking) {
        self.speech_ducker.overruled =
            (ducking != Ducking::FollowSpeech).then_some(ducking == Ducking::On);
    }

    /// Allocates.
    pub fn reconfigure(&mut self, setup: Setup, now: u64, ratio: f64) {
        self.strips.iter_mut().flatten().for_each(|it| it.reconfigure(setup, now, ratio));
        self.speech_ducker.retime(now, ratio);
        self.is_at_rest = false;
    }

    /// Kahn's topological sort.
    fn sort(&mut self) {
        // What each bus waits for: by every link, by those that are to last, and by the tree alone.
        // A link or a bus that is fading out can close a cycle for a while, and is then cut.
        let (mut waits, mut keys, mut left) = ([[0_u128; MAX_BUSES]; 3], 0_u128, 0_u128);
        let mut link = |from: usize, to: usize, tiers: usize| {
            waits[..tiers].iter_mut().for_each(|it| it[to] |= 1 << from)
        };
        for (index, strip) in self.strips.iter().enumerate() {
            let Some(strip) = strip else { continue };
            left |= 1 << index;
            // Speech is no child of the master, but its sends go to the master's reverbs.
            link(
                index,
                strip.parent.map_or(MASTER, Bus::index),
                if index == MASTER { 0 } else { 3 },
            );
            for send in &strip.sends {
                link(index, send.to.index(), if send.level.target() == 0.0 { 1 } else { 2 });
            }
            for key in strip.inserts.iter().filter_map(|it| it.key) {
                link(key.index(), index, 2);
                keys |= 1 << key.index();
            }
        }
        self.order.clear();
        let first_free = |left: u128, waits: &[u128; MAX_BUSES]| {
            (0..MAX_BUSES).find(|&it| left & 1 << it != 0 && waits[it] & left == 0)
        };
        while let Some(next) = waits.iter().find_map(|waits| first_free(left, waits)) {
            self.order.push(next as u8);
            self.strips[next].iter_mut().for_each(|it| it.is_key = keys & 1 << next != 0);
            left &= !(1 << next);
        }
        (self.is_sorted, self.is_at_rest) = (true, false);
    }

    /// Gives back the buses that were removed and are silent, unless they are still `in_use`.
    fn retire(&mut self, now: u64, in_use: impl Fn(Bus) -> bool) {
        for &index in &self.order {
            let is_gone =
                |it: &mut Box<Strip>| it.gone_at.is_some_and(|at| at < now && !in_use(it.bus()));
            if let Some(strip) = self.strips[usize::from(index)].take_if(is_gone) {
                self.strips.iter_mut().flatten().for_each(|it| it.forget(strip.bus()));
                (self.paces[usize::from(index)], self.is_sorted) = (Pace::STILL, false);
                hand_back(&mut self.retired, Retired::Strip(strip));
            }
        }
    }

    /// Works out the block that starts now. Returns whether any bus's speed has changed.
    pub fn begin_block(
        &mut self,
        layout: Layout,
        clock: &Clock,
        in_use: impl Fn(Bus) -> bool,
    ) -> bool {
        if self.order.len() > Bus::ALL.len() {
            self.retire(clock.now, in_use);
        }
        if !self.is_sorted {
            self.sort();
        }
        self.speech_ducker.begin_block(peak(&self.strips, Bus::Speech), clock);
        let is_ducking = !self.speech_ducker.gain.is_done(clock.now);
        let has_new_speeds = (is_ducking || !self.is_at_rest) && self.move_strips(layout, clock);
        self.is_at_rest &= !is_ducking;
        for &index in &self.order {
            self.strips[usize::from(index)].iter_mut().for_each(|it| it.fader.peak = 0.0);
        }
        has_new_speeds
    }

    /// Gives each strip its gains, parameters and pace for a block. Says whether any speed has changed.
    fn move_strips(&mut self, layout: Layout, clock: &Clock) -> bool {
        self.is_at_rest = !self.has_transport;
        let (ends, mut has_new_speeds) = ([clock.now, clock.block_end()], false);
        // Parents come first.
        for index in self.order.iter().rev().map(|&it| usize::from(it)) {
            let Some(mut strip) = self.strips[index].take() else { continue };
            let mut ducking = if index == MASTER {
                ends.map(|it| self.speech_ducker.gain.at(it))
            } else {
                [1.0; 2]
            };
            strip.duckers.retain_mut(|ducker| {
                ducker.begin_block(peak(&self.strips, ducker.key), clock);
                ducking = [0, 1].map(|end| ducking[end] * ducker.gain.at(ends[end]));
                !ducker.is_spent(clock.now)
            });
            strip.fader.begin_block(clock, ducking);
            strip.route_gain = if index == MASTER { Gain::steady(1.0) } else { strip.fader.gain };
            let above = strip
                .parent
                .filter(|&it| it != Bus::Master)
                .and_then(|it| self.strips[it.index()].as_ref());
            if let Some(above) = above {
                let at =
                    |frame| (strip.fader.gain.at(frame) * above.route_gain.at(frame)).min(CEILING);
                strip.route_gain = Gain::steady(at(0));
                strip.route_gain.aim(at(clock.block() as usize), clock.block());
            }
            if !(strip.inserts.is_empty() && strip.sends.is_empty()) {
                let sends = strip.sends.len();
                strip.begin_links((clock.rate, dry_channels(layout)), clock, &mut self.retired);
                self.is_sorted &= sends == strip.sends.len();
            }
            if self.has_transport {
                let above = strip.parent.map_or(1.0, |it| self.paces[it.index()].speed);
                let pace = strip.transport.begin_block(above, clock);
                has_new_speeds |=
                    std::mem::replace(&mut self.paces[index], pace).speed != pace.speed;
            }
            self.is_at_rest &= strip.fader.is_at_rest(clock.now)
                && strip.duckers.is_empty()
                && strip.inserts.is_empty()
                && strip.sends.is_empty();
            self.strips[index] = Some(strip);
        }
        has_new_speeds
    }

    /// Mixes up to a block of every bus, and gives the sum of the master and speech.
    #[inline(always)]
    pub fn mix<S: Simd>(
        &mut self,
        simd: S,
        (layout, clock, frames): (Layout, &Clock, usize),
        sources: &mut impl Sources,
    ) -> Option<&mut Planes> {
        let Self { strips, order, scratch, .. } = self;
        let dry = (1 << dry_channels(layout)) - 1;
        // The speakers, and the field's first channel, which hears all directions alike.
        let metered = dry & ((2 << layout.channels()) - 1);
        let mut context = Context { level: simd.level(), layout, clock, frames, metered, scratch };
        for &index in &*order {
            strips[usize::from(index)].iter_mut().for_each(|it| it.planes.keep(0));
        }
        let mut has_game_voices = false;
        for index in order.iter().map(|&it| usize::from(it)) {
            let Some(mut strip) = strips[index].take() else { continue };
            sources.mix_voices(strip.bus(), strip.route_gain, &mut strip.planes);
            strip.route_gain.elapse(frames);
            if index == MASTER {
                has_game_voices = strip.planes.written() != 0;
                strips[SPEECH].iter().for_each(|it| strip.planes.add(&it.planes, !dry, frames));
                sources.mix_reverbs(&mut strip.planes);
                strip.planes.keep(dry);
            }
            if !strip.inserts.is_empty() {
                simd.vectorize(
                    #[inline(always)]
                    || run_inserts(&mut strip, strips, &mut context),
                );
            }
            let Strip { planes, fader, .. } = &mut *strip;
            if index > MASTER && fader.gain.at(0).max(fader.gain.at(frames)) > 1.0 {
                planes.clamp(CEILING, frames);
            }
            fader.pass(simd, planes, metered, frames, clock.rate);
            fader.is_idle &= !has_game_voices;
            for send in &mut strip.sends {
                if let Some(to) = &mut strips[send.to.index()] {
                    for channel in bits(strip.planes.written() & dry) {
                        to.planes.mix(channel, strip.planes.channel(channel, frames), send.gain);
                    }
                    to.planes.clamp(CEILING, frames);
                }
                send.gain.elapse(frames);
            }
            match strip.parent.and_then(|it| strips[it.index()].as_mut()) {
                _ if strip.planes.written() == 0 => {}
                // The first child that sounds need not be copied, or metered again.
                Some(parent) if parent.planes.written() == 0 && !strip.is_key => {
                    std::mem::swap(&mut parent.planes, &mut strip.planes);
                }
                Some(parent) => parent.planes.add(&strip.planes, u32::MAX, frames),
                None => {}
            }
            strips[index] = Some(strip);
        }
        let [Some(speech), Some(master)] = strips.get_disjoint_mut([SPEECH, MASTER]).ok()? else {
            return None;
        };
        master.planes.add(&speech.planes, dry, frames);
        Some(&mut master.planes)
    }

    pub fn publish(&self, now: u64, readings: &Readings) {
        for &index in &self.order {
            if let Some(strip) = &self.strips[usize::from(index)] {
                let shared = &readings.buses[usize::from(index)];
                shared.store(strip.fader.meter, strip.fader.ducking);
                if self.has_transport {
                    shared.store_clock(strip.transport.beat(now), strip.transport.restarts);
                }
            }
        }
        readings.effect_faults.store(self.scratch.faults, Relaxed);
    }
}

#[inline(always)]
fn run_inserts(strip: &mut Strip, others: &[Option<Box<Strip>>], context: &mut Context) {
    for insert in &mut strip.inserts {
        if insert.is_needed(strip.planes.written()) {
            let key = insert.key.and_then(|it| others[it.index()].as_ref()).map(|key| {
                let channels = bits(key.planes.written() & context.metered);
                magnitudes(channels.map(|channel| key.planes.channel(channel, context.frames)))
            });
            insert.process(&mut strip.planes, key.as_ref(), context);
        }
    }
}

/// The highest sample of a bus in the last block.
fn peak(strips: &[Option<Box<Strip>>], bus: Bus) -> f32 {
    strips[bus.index()].as_ref().map_or(0.0, |it| it.fader.peak)
}
