//! A voice: its place in a sound, and its fades. The signal itself is made in [`crate::lanes`].

mod aux_sends;
mod pool;
mod score;
mod slot_set;
mod synthesis;

use crate::bus::Paces;
use crate::clip::antialias::{MAX_HALVINGS, stopband_for};
use crate::clip::spline::Prefetch;
use crate::clock::Clock;
use crate::patch::Synth;
use crate::source::{Playhead, Reading, fixed, lag_after};
use crate::tween::retime;
use crate::{Bus, Change, Filter, Glide, Mix, Placement, Start, Tween, VoiceSource};
pub use aux_sends::AuxSends;
pub use pool::{Claim, Voices};
pub use score::{Fade, Performance, Score};

/// The slowest and fastest that a voice goes, in source frames for each output frame.
const STEP_LIMITS: (f64, f64) = (1e-6, 128.0);

#[derive(Clone, Copy)]
enum State {
    /// Not yet heard. It fades in as given, or starts with its attack whole.
    Waiting(Option<Tween>),
    Playing,
    /// Fading out, to wait where the fade ends or else go back to the playhead given.
    Pausing(Option<Playhead>),
    /// With the fade in that it has yet to make, if any.
    Paused(Option<Tween>),
    Stopping,
}

pub struct Voice {
    source: VoiceSource,
    head: Playhead,
    /// How far `head` moves for each output frame.
    step: u64,
    /// As [`Reading::lag`]. `None` until the voice comes out of silence.
    lag: Option<u32>,
    /// As [`Reading::stopband`].
    stopband: f32,
    /// The frame of the mixer's clock at which the voice is at `head`. Before it starts, that is
    /// in the future.
    synced: u64,
    state: State,
    /// The frame on which it is to start `cut_fade`, or `u64::MAX`.
    cut_at: u64,
    cut_fade: Tween,
    /// Names the voice's present claim on lanes, one for each channel. A lane under another lease
    /// is no longer the voice's.
    pub lease: Option<Lease>,
    /// The level to reach in this block, and in how many frames.
    pub level: (f32, u32),
    pub mix: Mix,
    /// Changes whenever `mix` or an aux send does.
    pub mix_revision: u16,
    pub bus: Bus,
    /// Whether the pool's record of aux sends for its slot is its own.
    has_aux_sends: bool,
    /// Whether the game wants it heard.
    is_real: bool,
    doppler: f32,
    gain: Glide,
    pitch: Glide,
    /// Follows stop, pause and resume.
    fade: Glide,
    /// Follows the change between real and virtual.
    presence: Glide,
    performance: Option<Box<Performance>>,
}

pub type Lease = std::num::NonZeroU32;

impl Voice {
    fn new(start: Start, clock: &Clock) -> Self {
        let wait = if start.takes_over { clock.declick } else { 0 };
        let is_whole = start.fade_in.is_none();
        Self {
            source: start.source,
            head: Playhead::at(start.offset),
            step: 1,
            lag: (!is_whole).then_some(0),
            stopband: f32::INFINITY,
            synced: start.at.max(clock.now + u64::from(wait)),
            state: if start.paused {
                State::Paused(start.fade_in)
            } else {
                State::Waiting(start.fade_in)
            },
            cut_at: u64::MAX,
            cut_fade: Tween::INSTANT,
            lease: None,
            level: (0.0, 1),
            mix_revision: 0,
            mix: Mix::dry(crate::Panning::Speakers, Filter::CLOSED),
            has_aux_sends: false,
            bus: start.bus,
            is_real: false,
            doppler: 1.0,
            gain: Glide::steady(start.gain),
            pitch: Glide::steady(start.pitch),
            fade: Glide::steady(if is_whole && !start.paused { 1.0 } else { 0.0 }),
            presence: Glide::steady(0.0),
            performance: None,
        }
    }

    fn change(&mut self, change: Change, clock: &Clock) {
        let now = clock.now;
        let is_unheard = self.lease.is_none() || matches!(self.state, State::Waiting(_));
        match (change, self.state) {
            (Change::Gain(gain, tween), _) if is_unheard => {
                self.gain.move_to(gain, now, tween, clock.rate);
            }
            (Change::Gain(gain, tween), _) => clock.fade(&mut self.gain, gain, now, tween),
            (Change::StartAt(frame), State::Waiting(_) | State::Paused(_)) => {
                self.synced = self.synced.max(frame);
            }
            (Change::StartAt(_), _) => {}
            (Change::Pitch(pitch, tween), _) => self.pitch.move_to(pitch, now, tween, clock.rate),
            (Change::Looping(wanted), _) => {
                if !wanted {
                    self.release();
                }
                if let VoiceSource::Clip { looping, .. } | VoiceSource::Patch { looping, .. } =
                    &mut self.source
                {
                    *looping = wanted;
                }
            }
            (Change::Control(index, value, tween), _) => {
                if let Some(control) = self.synth().and_then(|it| it.controls().nth(index.into())) {
                    control.move_to(value, now, tween, clock.rate);
                }
            }
            (Change::Stop(tween), _) | (Change::Pause(tween), State::Stopping) => {
                self.stop(now, tween, clock);
            }
            (Change::StopAt(frame, tween), _) => self.plan_stop(frame, tween, clock),
            (Change::StopBy(frame), _) => {
                let from = frame.saturating_sub(clock.declick.into());
                self.plan_stop(from, Tween::INSTANT, clock);
            }
            (Change::Pause(_), State::Waiting(fade_in)) => {
                self.fade = Glide::steady(0.0);
                self.state = State::Paused(fade_in);
            }
            (Change::Pause(tween), State::Playing | State::Pausing(None)) => {
                clock.fade(&mut self.fade, 0.0, now, tween);
                self.state = State::Pausing(tween.duration.is_zero().then_some(self.head));
            }
            (Change::Resume(tween), State::Paused(fade_in)) => {
                let tween = fade_in.filter(|own| own.duration > tween.duration).unwrap_or(tween);
                let is_whole = tween.duration.is_zero() && self.source.frame(self.head) == 0;
                self.fade = Glide::steady(if is_whole { 1.0 } else { 0.0 });
                self.lag = self.lag.filter(|_| !is_whole);
                self.state = State::Waiting((!is_whole).then_some(tween));
            }
            (Change::Resume(tween), State::Pausing(_)) => {
                // It may not have reached its first frame yet.
                clock.fade(&mut self.fade, 1.0, self.synced.max(now), tween);
                self.state = State::Playing;
            }
            (Change::Pause(_) | Change::Resume(_), _) => {}
        }
    }

    fn plan_stop(&mut self, from: u64, tween: Tween, clock: &Clock) {
        if from <= clock.now {
            self.stop(clock.now, tween, clock);
        } else if from < self.cut_at {
            (self.cut_at, self.cut_fade) = (from, tween);
        }
    }

    fn stop(&mut self, from: u64, tween: Tween, clock: &Clock) {
        let is_silent = match self.state {
            State::Waiting(_) => self.synced >= from,
            State::Paused(_) => true,
            State::Playing | State::Pausing(_) | State::Stopping => false,
        };
        let mut fade = self.fade;
        if is_silent {
            fade = Glide::steady(0.0);
        } else {
            // A fade still under way would jump to where it will be at `from`.
            let from = if self.fade.is_done(clock.now) { from } else { clock.now };
            clock.fade(&mut fade, 0.0, from, tween);
        }
        // A game may ask on every frame, and the fade must not start afresh each time.
        if !matches!(self.state, State::Stopping) || fade.end() < self.fade.end() {
            (self.fade, self.state) = (fade, State::Stopping);
        }
    }

    fn place(&mut self, placement: Placement) {
        self.doppler = placement.doppler;
        self.is_real = placement.mix.is_some();
        if let Some(mix) = placement.mix {
            self.mix = mix;
            self.mix_revision = self.mix_revision.wrapping_add(1);
        }
    }

    /// Plays on to frame `now`. If the sound ends on the way, returns the frame where it did.
    #[inline(always)]
    fn catch_up(&mut self, now: u64) -> Option<u64> {
        let frames = now.checked_sub(self.synced).filter(|&frames| frames > 0)?;
        self.synced = now;
        if matches!(self.state, State::Paused(_)) {
            return None;
        }
        self.lag = Some(lag_after(self.lag(), frames, self.step));
        let unused = self.source.advance(&mut self.head, frames * self.step)?;
        self.lag = None;
        let goes_back = matches!(self.state, State::Pausing(Some(_)));
        (self.source.is_complete() && !goes_back).then(|| now - (unused / self.step).min(frames))
    }

    #[inline(always)]
    fn lag(&self) -> u32 {
        self.lag.unwrap_or_else(|| self.source.onset_lag(self.head, self.step))
    }

    /// Says whether it has a feed.
    #[inline(always)]
    fn receive_clips(&mut self) -> bool {
        let head = self.settled_head();
        let VoiceSource::Feed(feed) = &mut self.source else {
            return false;
        };

        let has_more = feed.receive(head);
        feed.receive_replacements();
        if has_more {
            // The fade of a pause runs ahead of `head`, perhaps in a clip that was just dropped.
            self.source.advance(&mut self.head, 0);
        }
        true
    }

    /// Whether it is a stream that was virtual, and whose sound is still being decoded.
    fn awaits_replacement(&self) -> bool {
        matches!(&self.source, VoiceSource::Feed(feed) if feed.is_near_placeholder(self.head))
    }

    /// Works out the block that starts now. `claim` is asked for lanes when the voice needs them,
    /// and is told the level to start from.
    fn begin_block(
        &mut self,
        clock: &Clock,
        paces: &Paces,
        claim: impl FnOnce(&Self, f32) -> Option<Lease>,
    ) -> Outlook {
        let now = clock.now;
        // The middle of the block stands for all of it, so that a glide does not lag.
        let pitch = self.pitch.at(now.midpoint(clock.block_end())) * self.doppler;
        let speed = f64::from(pitch) * f64::from(paces[self.bus.index()].speed);
        let step = speed * f64::from(self.source.format().rate()) / f64::from(clock.rate);
        // Rounded up, so that a second of sound at any rate never takes a frame more than a second.
        self.step = (step.clamp(STEP_LIMITS.0, STEP_LIMITS.1) * fixed(1) as f64).ceil() as u64;
        self.stopband = stopband_for(step as f32, clock.rate);
        if step > 4.0 {
            // The sound may be decimated, and the step must halve exactly.
            self.step = self.step.next_multiple_of(1 << MAX_HALVINGS);
        }

        if let Some(performance) = &self.performance {
            self.follow_score(&paces[performance.clock().index()], clock);
        }
        let scored = self.performance.as_ref().map_or([1.0; 2], |it| it.levels);

        let is_due = self.synced < clock.block_end();
        // Before its first frame, a voice can come in at full level without a click.
        let is_fresh = matches!(self.state, State::Waiting(_)) || self.synced > now;
        match self.state {
            State::Waiting(None) if is_due => self.state = State::Playing,
            // A fade in must not be spent on silence.
            State::Waiting(Some(fade_in)) if is_due && self.source.has_sound(self.head) => {
                clock.fade(&mut self.fade, 1.0, self.synced, fade_in);
                self.state = State::Playing;
            }
            State::Pausing(back_to) if self.fade.is_done(now) => {
                self.head = back_to.unwrap_or(self.head);
                self.state = State::Paused(None);
            }
            State::Stopping if self.fade.is_done(now) => return Outlook::Finished,
            _ => {}
        }

        let has_plans = self.cut_at != u64::MAX || self.performance.is_some();
        if self.cut_at < clock.block_end() {
            let from = std::mem::replace(&mut self.cut_at, u64::MAX);
            self.stop(from.max(now), self.cut_fade, clock);
        }
        if self.synced > now {
            // Commands have cut short the block that its opening level was drawn for.
            self.lease = None;
        }

        let is_paused = matches!(self.state, State::Paused(_));
        let wants_lanes = self.is_real && is_due && !is_paused;
        if wants_lanes && self.lease.is_none() && !self.awaits_replacement() {
            self.presence = Glide::steady(if is_fresh { 1.0 } else { 0.0 });
            self.lease = claim(self, self.opening_level(scored, clock));
        }
        let presence = if wants_lanes { 1.0 } else { 0.0 };
        if self.lease.is_some() && self.presence.target() != presence {
            clock.fade(&mut self.presence, presence, now, Tween::INSTANT);
        }
        if is_paused || !wants_lanes && self.presence.is_done(now) {
            self.lease = None;
        }

        let horizon = self.horizon(clock);
        self.level = (self.level_at(horizon) * scored[1], (horizon - now) as u32);

        let glides = [&self.gain, &self.pitch, &self.fade, &self.presence];
        let is_moving = glides.iter().any(|glide| !glide.is_done(now));
        let is_waiting =
            matches!(self.state, State::Waiting(_)) || wants_lanes && self.lease.is_none();
        if is_moving || is_waiting || has_plans { Outlook::Changing } else { Outlook::Steady }
    }

    /// Where this block's line of level ends: with the block, or on the very frame from which the
    /// level is zero or still. A line that ended any sooner would leave a gap to jump in the next.
    fn horizon(&self, clock: &Clock) -> u64 {
        let glides = [&self.gain, &self.fade, &self.presence];
        let moving = glides.into_iter().filter(|glide| !glide.is_done(clock.now));
        let silent = moving.clone().filter(|glide| glide.target() == 0.0);
        let still = moving.map(Glide::end).max();
        silent.map(Glide::end).chain(still).fold(clock.block_end(), u64::min)
    }

    /// The level to start this block from. For a voice that starts within the block, the line is
    /// drawn back from its first frame, and may be below zero while there is nothing to hear.
    /// `scored` is a factor on it at those two frames.
    fn opening_level(&self, scored: [f32; 2], clock: &Clock) -> f32 {
        let (first, horizon) = (self.level_at(self.synced) * scored[0], self.horizon(clock));
        let slope = (self.level_at(horizon) * scored[1] - first)
            / horizon.saturating_sub(self.synced).max(1) as f32;
        first - slope * (self.synced - clock.now) as f32
    }

    fn level_at(&self, frame: u64) -> f32 {
        self.gain.at(frame) * self.fade.at(frame) * self.presence.at(frame)
    }

    /// The playhead that the game sees, and that playing would go on from.
    fn settled_head(&self) -> Playhead {
        match self.state {
            State::Pausing(Some(head)) => head,
            _ => self.head,
        }
    }

    /// Keeps the voice's plans as long in seconds when the rate changes by `ratio` at `now`.
    fn retime(&mut self, now: u64, ratio: f64) {
        self.synced = retime(self.synced, now, ratio);
        if self.cut_at != u64::MAX {
            self.cut_at = retime(self.cut_at, now, ratio);
        }
        for glide in [&mut self.gain, &mut self.pitch, &mut self.fade, &mut self.presence] {
            glide.retime(now, ratio);
        }
        for control in self.synth().into_iter().flat_map(Synth::controls) {
            control.retime(now, ratio);
        }
    }

    /// How one channel is to be read from `now`, and how many silent frames come first.
    #[inline(always)]
    pub fn reading(&self, channel: usize, now: u64) -> (Reading<'_>, u64) {
        let Self { ref source, head, step, stopband, .. } = *self;
        let (lag, prefetch) = (self.lag(), Prefetch::NOTHING);
        let reading = Reading { source, channel, head, step, lag, stopband, gain: 1.0, prefetch };
        (reading, self.synced.saturating_sub(now))
    }

    /// Whether it is being heard, so that a change to how it is mixed must be gradual.
    pub fn is_sounding(&self, now: u64) -> bool {
        self.lease.is_some() && self.synced <= now
    }

    /// Whether it is paused, and has finished fading out.
    pub fn is_paused(&self) -> bool {
        matches!(self.state, State::Paused(_))
    }

    pub fn format(&self) -> &crate::Format {
        self.source.format()
    }
}

/// What the next block holds for a voice, if no command comes.
enum Outlook {
    Steady,
    Changing,
    Finished,
}
