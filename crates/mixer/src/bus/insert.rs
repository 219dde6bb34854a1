//! Hosts an effect: tweens its parameters, fades it in and out, rests it in silence, and keeps
//! whatever it does wrong out of the mix.

use std::fmt;

use fearless_simd::Level;
use roomtone_dsp::effects::{Block, Effect, MAX_CHANNELS, Parameter};
use roomtone_dsp::{Gain, Plane, bits};

use super::Bus;
use crate::channels::{DRY_CHANNELS, Planes};
use crate::clock::Clock;
use crate::lanes::SILENCE;
use crate::meter::peak_of;
use crate::{Glide, Layout, MAX_REVERBS, Tween};

/// The shortest change of a parameter, or of an effect's presence, in seconds. A filter that was
/// swept in the 5 ms of a gain would chirp.
const SHORTEST_CHANGE: f32 = 0.02;

/// An effect rests once it has been silent for this many seconds more than its longest delay. That
/// is longer than a zero crossing of the lowest ringing.
const REST: f32 = 0.05;

/// Output over this (+240 dB) has run away, and is treated as NaN is.
const RUNAWAY: f32 = 1e12;

/// The sample rate, and how many dry channels there are.
pub type Setup = (u32, usize);

/// An effect, and the output that it is prepared for.
pub struct Processor {
    effect: Box<dyn Effect>,
    setup: Setup,
}

impl Processor {
    /// Allocates.
    pub(crate) fn prepare(&mut self, setup: Setup) {
        self.setup = setup;
        self.effect.prepare(setup.0, setup.1 + MAX_REVERBS);
    }
}

impl fmt::Debug for Processor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Processor").finish_non_exhaustive()
    }
}

/// An effect on its way to a bus, from [`Remote::make_insert`](crate::Remote::make_insert).
#[derive(Debug)]
pub struct Insert {
    id: u32,
    /// There is none while it is being prepared again.
    pub(super) processor: Option<Box<Processor>>,
    parameters: Box<[(Parameter, Glide)]>,
    /// Their values at the start of this block, and at its end.
    values: [Box<[f32]>; 2],
    /// Whether those must be worked out again for the next block.
    is_moving: bool,
    pub(super) key: Option<Bus>,
    pub(super) is_bypassed: bool,
    pub(super) is_removed: bool,
    /// The share of the output that has been through it, and that over this block.
    presence: Glide,
    wet: Gain,
    /// A bit for each of the bus's channels that it is processing. It is at rest with none.
    active: u32,
    /// The frames since it last had input or gave output.
    silent_for: usize,
}

/// What an insert needs of the moment.
pub struct Context<'a> {
    pub level: Level,
    pub layout: Layout,
    pub clock: &'a Clock,
    pub frames: usize,
    pub metered: u32,
    pub scratch: &'a mut Scratch,
}

/// Where effects work, so that the bus keeps their input.
#[repr(align(64))]
pub struct Scratch {
    planes: [Plane; MAX_CHANNELS],
    /// How many blocks have been bypassed for what an effect left in them.
    pub faults: u64,
}

impl Scratch {
    pub const EMPTY: Self = Self { planes: [[0.0; _]; _], faults: 0 };
}

impl Insert {
    pub(crate) fn new(id: u32, effect: Box<dyn Effect>, setup: Setup) -> Box<Self> {
        let steady = |it: Parameter| (Glide::steady(it.to_scale(it.initial)), it);
        let parameters = effect.parameters().into_iter().map(steady).map(|(glide, it)| (it, glide));
        let (parameters, mut processor) = (Box::from_iter(parameters), Processor { effect, setup });
        processor.prepare(setup);
        Box::new(Self {
            id,
            processor: Some(processor.into()),
            values: [(); 2].map(|()| vec![0.0; parameters.len()].into()),
            parameters,
            is_moving: true,
            key: None,
            is_bypassed: false,
            is_removed: false,
            presence: Glide::steady(0.0),
            wet: Gain::steady(0.0),
            active: 0,
            silent_for: 0,
        })
    }

    /// The number that changes to it go by.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Gives up its processor, if that is not prepared for `setup`.
    pub(super) fn take_unprepared(&mut self, setup: Setup) -> Option<Box<Processor>> {
        self.processor.take_if(|it| it.setup != setup)
    }

    pub(super) fn set(&mut self, index: usize, point: f32, tween: Tween, clock: &Clock) {
        if let Some((_, glide)) = self.parameters.get_mut(index) {
            self.is_moving = true;
            glide.move_to(point, clock.now, tween, clock.rate);
            glide.take_at_least(shortest_change(self.active != 0, clock));
        }
    }

    /// `is_heard` says whether its bus has sound. If not, it comes in or goes out at once.
    pub(super) fn begin_block(&mut self, is_heard: bool, clock: &Clock) {
        let presence = f32::from(self.processor.is_some() && !self.is_bypassed && !self.is_removed);
        if presence != self.presence.target() {
            self.presence.move_to(presence, clock.now, Tween::INSTANT, clock.rate);
            self.presence.take_at_least(shortest_change(is_heard || self.active != 0, clock));
        }
        self.wet = Gain::steady(self.presence.at(clock.now));
        self.wet.aim(self.presence.at(clock.block_end()), clock.block());
        if self.is_moving {
            for (values, frame) in self.values.iter_mut().zip([clock.now, clock.block_end()]) {
                for (value, (parameter, glide)) in values.iter_mut().zip(&self.parameters) {
                    *value = parameter.value_at(glide.at(frame));
                }
            }
            self.is_moving = self.parameters.iter().any(|(_, glide)| !glide.is_done(clock.now));
        }
        let delay = self
            .processor
            .as_ref()
            .filter(|_| self.active != 0)
            .map(|it| it.effect.longest_delay());
        if delay.is_some_and(|delay| {
            self.silent_for as f32 > (delay.max(0.0) + REST) * clock.rate as f32
        }) {
            self.active = 0;
        }
    }

    /// Whether it has been removed, and has faded out.
    pub(super) fn is_spent(&self, now: u64) -> bool {
        self.is_removed && self.presence.target() == 0.0 && self.presence.is_done(now)
    }

    /// Whether it has anything to do, on a bus that has sound in the channels `written`.
    #[inline(always)]
    pub(super) fn is_needed(&self, written: u32) -> bool {
        written | self.active != 0
    }

    #[inline(always)]
    pub(super) fn process(
        &mut self,
        planes: &mut Planes,
        key: Option<&Plane>,
        context: &mut Context,
    ) {
        let Context { level, layout, clock, frames, metered, ref mut scratch } = *context;
        let Some(Processor { effect, setup: (_, dry) }) = self.processor.as_deref_mut() else {
            return;
        };
        // One that is bypassed runs on until it holds nothing, and so comes back with nothing old.
        let (wet, dry) = (self.wet, *dry);
        let is_out = wet.at(0) == 0.0 && wet.at(frames) == 0.0;
        let input = if is_out { 0 } else { planes.written() };
        self.active |= input;
        self.wet.elapse(frames);
        if self.active == 0 {
            return;
        }

        // An effect's channels are numbered with no gap between the dry ones and the sends.
        let own =
            |channel: usize| if channel < dry { channel } else { channel - DRY_CHANNELS + dry };
        for channel in bits(self.active) {
            let samples = &mut scratch.planes[own(channel)][..frames];
            match input & 1 << channel {
                0 => samples.fill(0.0),
                // The input fades too, or a delay would repeat the edge of it.
                _ => wet.write(planes.channel(channel, frames), samples),
            }
        }
        let mut block = Block {
            level,
            layout,
            rate: clock.rate,
            now: clock.now,
            frames,
            planes: &mut scratch.planes,
            active: bits(self.active).fold(0, |mask, channel| mask | 1 << own(channel)),
            metered,
            sends: ((1 << MAX_REVERBS) - 1) << dry,
            key,
            parameters: [&self.values[0], &self.values[1]],
            period: clock.block() as usize,
            elapsed: clock.block() as usize - clock.block_left,
        };
        effect.process(&mut block);
        self.active |= block.active & ((1 << dry) - 1);

        let output = |channel| &scratch.planes[own(channel)][..frames];
        let mut peak = 0;
        for channel in bits(self.active) {
            // NaN has the greatest bits of all.
            peak = peak_of(output(channel)).to_bits().max(peak);
        }
        let is_silent = input == 0 && !(SILENCE.to_bits()..RUNAWAY.to_bits()).contains(&peak);
        self.silent_for = if is_silent { self.silent_for + frames } else { 0 };
        if peak >= RUNAWAY.to_bits() {
            scratch.faults += 1;
        } else if !is_out && !is_silent {
            for channel in bits(self.active) {
                let samples = planes.open(channel, frames);
                if wet.is_unity() {
                    samples.copy_from_slice(output(channel))
                } else {
                    for (frame, (sample, output)) in
                        samples.iter_mut().zip(output(channel)).enumerate()
                    {
                        *sample += wet.at(frame) * (output - wet.at(frame) * *sample);
                    }
                }
            }
        }
    }

    /// Allocates.
    pub(super) fn reconfigure(&mut self, setup: Setup, now: u64, ratio: f64) {
        self.processor.iter_mut().for_each(|it| it.prepare(setup));
        self.parameters.iter_mut().for_each(|(_, glide)| glide.retime(now, ratio));
        self.presence.retime(now, ratio);
        self.active = 0;
    }
}

fn shortest_change(is_heard: bool, clock: &Clock) -> u32 {
    if is_heard { (SHORTEST_CHANGE * clock.rate as f32) as u32 } else { 0 }
}
