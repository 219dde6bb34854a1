//! One voice's delay line, and how its taps follow what the simulator asks for.

use roomtone_dsp::fractional_delay::{FractionalDelay, MAX_SLOPE, MIN_DELAY, Slide};
use roomtone_dsp::tone_filter::TONE_ROWS;
use roomtone_dsp::{Gain, Plane};

use super::TapList;
use crate::channels::DRY_CHANNELS;
use crate::clock::Clock;
use crate::{Bus, MAX_TAP_DELAY, MAX_TAPS, Slot, Tap};

/// How long a delay takes to slide. New delays come sooner than this, so the slide does not stop
/// and start, which would be heard as a warble.
const SLIDE_SECONDS: f32 = 0.05;

/// How long a tap takes to fade in or out, or to reach new gains or a new direction.
const FADE_SECONDS: f32 = 0.025;

/// How long a tap's filter may ring after the last of its input.
const RINGING_SECONDS: f32 = 0.05;

pub fn fade_frames(rate: u32) -> u32 {
    (FADE_SECONDS * rate as f32) as u32
}

/// A tap that is being heard.
#[derive(Clone, Copy)]
pub struct Head {
    /// What it was last asked to be.
    pub tap: Tap,
    pub delay: Slide,
    pub level: Gain,
    /// The line's frame by which it has faded out, if it is on its way out.
    gone_at: Option<u64>,
    /// True until it has been rendered, and so takes its tone and direction at once.
    pub is_new: bool,
    /// Whether `tone` has yet to be turned toward the tap's gains.
    pub is_retuned: bool,
    /// Its lane of a tone filter, and the frames left of that filter's ramps.
    pub tone: [f32; TONE_ROWS],
    pub tone_left: f32,
    /// Whether `pan` has yet to be turned toward the tap's direction.
    pub has_turned: bool,
    pub pan: [Gain; DRY_CHANNELS],
}

impl Head {
    fn new(tap: Tap, delay: f64) -> Self {
        Self {
            tap,
            delay: Slide::steady(delay),
            level: Gain::steady(0.0),
            gone_at: None,
            is_new: true,
            is_retuned: true,
            tone: [0.0; _],
            tone_left: 0.0,
            has_turned: true,
            pan: [Gain::steady(0.0); _],
        }
    }

    fn fade_out(&mut self, now: u64, frames: u32) {
        if self.gone_at.is_none() {
            self.level.aim(0.0, frames);
            self.gone_at = Some(now + u64::from(frames));
        }
    }
}

/// A tap's gain at 1 kHz, raised if need be so that a tone can reach the louder of its other bands.
pub fn middle_gain(tap: &Tap) -> f32 {
    tap.gains[1].max(0.1 * tap.gains[0].max(tap.gains[2])).max(0.0)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tenure {
    Free,
    Lent(Slot),
    /// Its voice has gone, and by this frame of its own it will be silent.
    RingingOut(u64),
}

pub struct Line {
    pub tenure: Tenure,
    pub bus: Bus,
    /// What its voice last asked for.
    pub wanted: TapList,
    /// There is room for every tap to cross-fade at once.
    pub heads: [Option<Head>; 2 * MAX_TAPS],
    /// Whether `heads` has yet to catch up with `wanted`.
    is_behind: bool,
    pub delay: FractionalDelay,
    /// The sum of its voice's channels, for the frames being mixed. It is zero between them.
    pub input: Plane,
    /// Fades the input in, for a voice that was already sounding.
    entry: Gain,
    /// Fades the output out for a pause, and in again.
    pub presence: Gain,
    /// The frame of the line on which it stops, while it is paused.
    stops_at: Option<u64>,
    /// Whether it is rendered in this block.
    pub is_running: bool,
}

impl Line {
    pub fn new(rate: u32) -> Self {
        Self {
            tenure: Tenure::Free,
            bus: Bus::Effects,
            wanted: [None; _],
            heads: [None; _],
            is_behind: false,
            delay: FractionalDelay::new((MAX_TAP_DELAY * rate as f32) as usize),
            input: [0.0; _],
            entry: Gain::steady(1.0),
            presence: Gain::steady(1.0),
            stops_at: None,
            is_running: false,
        }
    }

    /// Lends it to a voice. If that is sounding, its input takes `fade` frames to come in.
    pub fn lend(&mut self, slot: Slot, bus: Bus, fade: u32) {
        (self.tenure, self.bus, self.stops_at) = (Tenure::Lent(slot), bus, None);
        self.delay.clear();
        self.heads = [None; _];
        self.presence = Gain::steady(1.0);
        self.entry = Gain::steady(0.0);
        self.entry.aim(1.0, fade);
    }

    pub fn set(&mut self, wanted: TapList) {
        (self.wanted, self.is_behind) = (wanted, true);
    }

    /// Lets go of its voice, and lets the sound that is in the line reach its taps.
    pub fn ring_out(&mut self, rate: u32) {
        let longest = self.wanted.iter().flatten().map(|tap| tap.delay).fold(0.0, f32::max);
        let seconds = longest.min(MAX_TAP_DELAY) + SLIDE_SECONDS + RINGING_SECONDS;
        self.tenure = Tenure::RingingOut(self.delay.now() + (seconds * rate as f32) as u64);
    }

    /// Whether nothing more will be heard from it.
    pub fn is_spent(&self) -> bool {
        let is_silent = !self.is_running || self.heads.iter().all(Option::is_none);
        self.wanted[0].is_none() && is_silent
            || matches!(self.tenure, Tenure::RingingOut(end) if self.delay.now() >= end)
    }

    pub fn begin_block(&mut self, is_paused: bool, clock: &Clock) {
        let now = self.delay.now();
        self.presence.aim(f32::from(!is_paused), if now == 0 { 0 } else { clock.declick });
        let fade_end = if now == 0 { 0 } else { now + u64::from(clock.declick) };
        self.stops_at = is_paused.then(|| self.stops_at.unwrap_or(fade_end));
        self.is_running = self.stops_at.is_none_or(|frame| now < frame);

        for head in &mut self.heads {
            head.take_if(|head| head.gone_at.is_some_and(|frame| now >= frame));
        }
        if self.is_behind {
            self.follow(clock.rate);
        }
    }

    /// Slides the taps that can slide, and cross-fades the rest.
    fn follow(&mut self, rate: u32) {
        let now = self.delay.now();
        let slide = (SLIDE_SECONDS * rate as f32) as u64;
        // Nothing has been heard from an empty line, so it needs no fades.
        let fade = if now == 0 { 0 } else { fade_frames(rate) };
        if now == 0 {
            self.heads = [None; _];
        }
        let frames =
            |tap: &Tap| (f64::from(tap.delay.min(MAX_TAP_DELAY)) * f64::from(rate)).max(MIN_DELAY);

        let mut unheard = self.wanted;
        for head in self.heads.iter_mut().flatten().filter(|head| head.gone_at.is_none()) {
            let lag = |tap: &Tap| (head.delay.at(now) - frames(tap)) / slide as f64;
            let can_slide = |tap: &mut Tap| tap.id == head.tap.id && lag(tap).abs() <= MAX_SLOPE;
            let Some(tap) = unheard.iter_mut().find_map(|tap| tap.take_if(can_slide)) else {
                head.fade_out(now, fade);
                continue;
            };
            if tap.delay != head.tap.delay {
                head.delay = Slide { target: frames(&tap), lag: lag(&tap), end: now + slide };
            }
            head.level.aim(middle_gain(&tap), fade);
            head.is_retuned |= tap.gains != head.tap.gains;
            head.has_turned |= tap.direction != head.tap.direction;
            head.tap = tap;
        }
        let mut unheard = unheard.into_iter().flatten();
        for (place, tap) in self.heads.iter_mut().filter(|it| it.is_none()).zip(&mut unheard) {
            place.insert(Head::new(tap, frames(&tap))).level.aim(middle_gain(&tap), fade);
        }
        self.is_behind = unheard.next().is_some();
    }

    /// Moves `frames` frames of the input into the delay line.
    #[inline(always)]
    pub fn take_input(&mut self, frames: usize) {
        let input = &mut self.input[..frames];
        if self.is_running {
            if !self.entry.is_unity() {
                self.entry.apply(input);
                self.entry.elapse(frames);
            }
            self.delay.write(input);
        }
        input.fill(0.0);
    }
}
