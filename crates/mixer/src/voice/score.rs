//! Starts, fades and stops that are scheduled on a bus's tempo clock.

use super::{State, Voice};
use crate::bus::Pace;
use crate::clock::Clock;
use crate::{Bus, Easing, Glide, Tween};

/// The furthest that a late voice skips ahead, in frames of output.
const LATEST: u64 = 1 << 24;

/// An equal-power change of level, in beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fade {
    /// When it begins.
    pub at: f64,
    /// How long it takes.
    pub beats: f64,
    /// The linear gain that it ends at.
    pub to: f32,
}

impl Fade {
    /// When it ends.
    pub fn end(&self) -> f64 {
        self.at + self.beats
    }

    fn level_at(&self, from: f32, beat: f64) -> f32 {
        match beat {
            _ if beat < self.at => from,
            _ if beat >= self.end() => self.to,
            _ => Easing::EqualPower.between(from, self.to, ((beat - self.at) / self.beats) as f32),
        }
    }
}

/// What is scheduled for a voice. It is a function of a clock's beat alone, so it pauses and slows
/// with that clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The bus that has the clock.
    pub clock: Bus,
    /// The beat to start on. A voice that is late for it skips ahead, and so is still in time.
    pub start: Option<f64>,
    /// A factor on the voice's gain, before the first fade.
    pub level: f32,
    /// In the order that they begin. Each takes over from the last.
    pub fades: Vec<Fade>,
    /// A fade to silence on top of those, at whose end the voice finishes.
    pub stop: Option<Fade>,
}

impl Score {
    /// The factor on the voice's gain at some beat.
    pub fn level_at(&self, beat: f64) -> f32 {
        let ends = self.fades.iter().skip(1).map(|next| next.at.min(beat)).chain([beat]);
        let level = self
            .fades
            .iter()
            .zip(ends)
            .fold(self.level, |from, (fade, end)| fade.level_at(from, end));
        // A stop that takes no time is made on its exact frame instead.
        self.stop.filter(|it| it.beats > 0.0).map_or(level, |stop| stop.level_at(level, beat))
    }

    /// Drops the fades that others have taken over from by some beat.
    pub fn forget_before(&mut self, beat: f64) {
        while let [first, next, ..] = self.fades[..]
            && next.at <= beat
        {
            self.level = first.level_at(self.level, next.at);
            self.fades.remove(0);
        }
    }
}

/// A voice's score, and how far it has got. Make it away from the audio thread.
#[derive(Debug)]
pub struct Performance {
    score: Score,
    /// Where the voice's playhead stands until it starts.
    first: u64,
    /// The score's level as the voice comes into this block, and at its end.
    pub(super) levels: [f32; 2],
}

impl Performance {
    pub(crate) fn new(score: Score) -> Box<Self> {
        Box::new(Self { score, first: 0, levels: [1.0; 2] })
    }

    pub(super) fn clock(&self) -> Bus {
        self.score.clock
    }
}

impl Voice {
    /// Takes a new performance, and leaves any old one in its place.
    pub(super) fn perform(&mut self, new: &mut Option<Box<Performance>>) {
        let first = self.performance.as_ref().map_or(self.head.position, |it| it.first);
        new.iter_mut().for_each(|it| it.first = first);
        std::mem::swap(&mut self.performance, new);
    }

    /// Works out what its score asks of the block that starts now.
    #[cold]
    pub(super) fn follow_score(&mut self, pace: &Pace, clock: &Clock) {
        let Some(Performance { score, first, levels }) = self.performance.as_deref_mut() else {
            return;
        };
        let block = i64::from(clock.block());
        let until = |beat| if pace.is_running { pace.frames_until(beat).min(block) } else { block };
        let is_unstarted = self.head.span == 0 && self.head.position == *first;
        let mut from = pace.beat;
        if let (Some(start), State::Waiting(_) | State::Playing, true) =
            (score.start, self.state, is_unstarted)
        {
            let wait = until(start);
            (self.synced, from) = (clock.now + wait.max(0) as u64, from.max(start));
            if wait < 0 {
                self.source.advance(&mut self.head, wait.unsigned_abs().min(LATEST) * self.step);
                (self.fade, self.lag) = (Glide::steady(0.0), Some(0));
                self.state = State::Waiting(Some(Tween::INSTANT));
            }
        }
        *levels = [from, from.max(pace.beat_after(block as u64))].map(|beat| score.level_at(beat));
        if let Some(wait) = score.stop.map(|it| until(it.end())).filter(|&wait| wait < block) {
            self.plan_stop(clock.now + wait.max(0) as u64, Tween::INSTANT, clock);
        }
    }
}
