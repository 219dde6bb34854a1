//! One bus's channel strip.

use std::fmt;

use roomtone_dsp::Gain;
use rtrb::Producer;

use super::ducker::Ducker;
use super::fader::Fader;
use super::insert::Setup;
use super::transport::Transport;
use super::{Bus, BusChange, Insert, MAX_BUS_LINKS, MAX_EFFECTS, Retired};
use crate::channels::Planes;
use crate::clock::Clock;
use crate::{Glide, hand_back};

/// Room for the sends or the duckers that are fading out, as well as for those in use.
const LINKS: usize = 2 * MAX_BUS_LINKS;

pub(super) struct Send {
    pub to: Bus,
    pub level: Glide,
    /// Over this block.
    pub gain: Gain,
}

/// A bus on its way to the mixer, from [`Remote::make_strip`](crate::Remote::make_strip).
pub struct Strip {
    bus: Bus,
    pub(super) parent: Option<Bus>,
    pub(super) planes: Box<Planes>,
    /// None of these grows past its capacity.
    #[expect(clippy::vec_box, reason = "each is made and freed on another thread")]
    pub(super) inserts: Vec<Box<Insert>>,
    pub(super) sends: Vec<Send>,
    pub(super) duckers: Vec<Ducker>,
    pub(super) fader: Fader,
    /// The product of its fader and those above it, but for the master's, over this block.
    pub(super) route_gain: Gain,
    pub(super) transport: Transport,
    /// Whether an effect has it as a side-chain, so that it must keep its sound.
    pub(super) is_key: bool,
    /// Once it is removed, the frame by which it is silent.
    pub(super) gone_at: Option<u64>,
}

impl Strip {
    pub(crate) fn new(bus: Bus, parent: Option<Bus>) -> Box<Self> {
        Box::new(Self {
            bus,
            parent,
            planes: Box::new(Planes::SILENT),
            inserts: Vec::with_capacity(MAX_EFFECTS),
            sends: Vec::with_capacity(LINKS),
            duckers: Vec::with_capacity(LINKS),
            fader: Fader::new(),
            route_gain: Gain::steady(1.0),
            transport: Transport::new(),
            is_key: false,
            gone_at: None,
        })
    }

    /// Its handle.
    pub fn bus(&self) -> Bus {
        self.bus
    }

    pub(crate) fn insert_count(&self) -> usize {
        self.inserts.len()
    }

    fn insert(&mut self, id: u32) -> Option<&mut Insert> {
        self.inserts.iter_mut().map(|it| &mut **it).find(|it| it.id() == id)
    }

    pub(super) fn change(
        &mut self,
        change: BusChange,
        clock: &Clock,
        retired: &mut Producer<Retired>,
    ) {
        let now = clock.now;
        match change {
            BusChange::Gain(gain, tween) => self.fader.set_gain(gain, tween, clock),
            BusChange::Trim(trim) => self.fader.set_trim(trim, clock),
            BusChange::Speed(speed, tween) => {
                self.transport.speed.move_to(speed, now, tween, clock.rate)
            }
            BusChange::Paused(is_paused, fade) => self.transport.set_paused(is_paused, fade, clock),
            BusChange::Tempo(beats_per_second) => {
                self.transport.beats_per_second = beats_per_second
            }
            BusChange::RestartClock(frame) => self.transport.restart(frame, now),
            BusChange::Parent(parent) => self.parent = Some(parent),
            BusChange::Send(to, gain, tween) => {
                let new = || Send { to, level: Glide::steady(0.0), gain: Gain::steady(0.0) };
                if let Some(send) = find_or_push(&mut self.sends, |it| it.to == to, new) {
                    send.level.move_to(gain, now, tween, clock.rate);
                    send.level.take_at_least(if self.fader.is_idle { 0 } else { clock.declick });
                }
            }
            BusChange::Duck(key, duck) => {
                let new = || Ducker::new(key, duck.unwrap_or_default(), None);
                if let Some(ducker) = find_or_push(&mut self.duckers, |it| it.key == key, new) {
                    ducker.duck = duck.unwrap_or(ducker.duck);
                    ducker.overruled = duck.is_none().then_some(false);
                }
            }
            BusChange::Insert(insert) => self.inserts.push(insert),
            BusChange::Parameter { insert, index, point, tween } => {
                self.insert(insert).into_iter().for_each(|it| it.set(index, point, tween, clock));
            }
            BusChange::SideChain(id, key) => {
                self.insert(id).into_iter().for_each(|it| it.key = key)
            }
            BusChange::Bypass(id, is_bypassed) => {
                self.insert(id).into_iter().for_each(|it| it.is_bypassed = is_bypassed);
            }
            BusChange::RemoveInsert(id) => {
                self.insert(id).into_iter().for_each(|it| it.is_removed = true)
            }
            BusChange::Prepared(id, processor) => match self.insert(id) {
                Some(insert) => insert.processor = Some(processor),
                None => hand_back(retired, Retired::Processor(processor)),
            },
            BusChange::Remove(after) => {
                let frames = (after.as_secs_f64() * f64::from(clock.rate)).ceil() as u64;
                self.gone_at = Some(now.saturating_add(frames.max(clock.declick.into())));
            }
        }
    }

    /// Works out its inserts and sends for a block, and lets go of those that have faded out.
    pub(super) fn begin_links(
        &mut self,
        setup: Setup,
        clock: &Clock,
        retired: &mut Producer<Retired>,
    ) {
        for insert in &mut self.inserts {
            if let Some(processor) = insert.take_unprepared(setup) {
                hand_back(retired, Retired::Unprepared(self.bus, insert.id(), processor));
            }
            insert.begin_block(!self.fader.is_idle, clock);
        }
        for insert in self.inserts.extract_if(.., |it| it.is_spent(clock.now)) {
            hand_back(retired, Retired::Insert(insert));
        }
        self.sends.retain_mut(|Send { level, gain, .. }| {
            *gain = Gain::steady(level.at(clock.now));
            gain.aim(level.at(clock.block_end()), clock.block());
            level.target() != 0.0 || !level.is_done(clock.now)
        });
    }

    /// Drops its links to a bus that has gone.
    pub(super) fn forget(&mut self, gone: Bus) {
        self.sends.retain(|it| it.to != gone);
        self.duckers
            .iter_mut()
            .filter(|it| it.key == gone)
            .for_each(|it| it.overruled = Some(false));
        self.inserts.iter_mut().for_each(|it| _ = it.key.take_if(|key| *key == gone));
        self.parent.take_if(|parent| *parent == gone);
    }

    /// Allocates.
    pub(super) fn reconfigure(&mut self, setup: Setup, now: u64, ratio: f64) {
        self.inserts.iter_mut().for_each(|it| it.reconfigure(setup, now, ratio));
        self.sends.iter_mut().for_each(|it| it.level.retime(now, ratio));
        self.duckers.iter_mut().for_each(|it| it.retime(now, ratio));
        self.fader.retime(now, ratio);
        self.transport.retime(now, ratio);
        self.gone_at = self.gone_at.map(|it| crate::retime(it, now, ratio));
    }
}

/// The first of `list` that is wanted, or else a new one if there is room.
fn find_or_push<T>(
    list: &mut Vec<T>,
    is_wanted: impl Fn(&T) -> bool,
    new: impl FnOnce() -> T,
) -> Option<&mut T> {
    let index = list.iter().position(is_wanted).unwrap_or(list.len());
    if index == list.len() && list.len() < list.capacity() {
        list.push(new());
    }
    list.get_mut(index)
}

impl fmt::Debug for Strip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Strip").field("bus", &self.bus).finish_non_exhaustive()
    }
}
