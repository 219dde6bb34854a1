//! Reads one channel of a source at the output rate.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{Playhead, Span, VoiceSource, fixed};
use crate::BLOCK;
use crate::clip::prefilter::Workspace;
use crate::clip::spline::{self, OVERRUN, Stride, Upcoming};
use crate::clip::{FRACTION_BITS, SHORT_LOOP};
use crate::patch::Synth;

/// Room for a block of one channel.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; BLOCK + OVERRUN]);

/// One channel of a source, being read from `head` at `step` for each output frame.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub source: &'a VoiceSource,
    pub channel: usize,
    pub head: Playhead,
    pub step: u64,
    /// Multiplies the sound.
    pub gain: f32,
    /// What will be read after it.
    pub upcoming: Upcoming,
}

/// Output frames that can all be read in one way.
struct Run<'a> {
    span: Span<'a>,
    /// At least 1.
    frames: usize,
    way: Way<'a>,
}

enum Way<'a> {
    /// The spline reads the clip's own prefiltered samples.
    Prefiltered(&'a [i16]),
    /// It reads a window of them that is made for the run.
    Window,
    /// Each output frame falls on a frame of the sound, so there is nothing to work out.
    Unchanged,
}

impl<'a> Reading<'a> {
    /// Writes the sound to `frames` of `row`, and silence before them. The row starts on frame
    /// `now` of the mixer's clock.
    #[inline(always)]
    pub fn resample<S: Simd>(
        self,
        simd: S,
        space: &mut Workspace,
        now: u64,
        frames: Range<usize>,
        row: &mut Row,
    ) {
        match self.run(frames.end) {
            Some(Run { span, frames: count, way: Way::Prefiltered(samples) })
                if frames == (0..count) =>
            {
                spline::read(simd, self.stride(span, samples), count, &mut row.0);
            }
            _ => match self.source {
                VoiceSource::Patch { synth, .. } => self.copy(simd, synth, now, frames, row),
                _ => self.resample_in_runs(simd, space, frames, row),
            },
        }
    }

    /// For a patch, which is made at the output's rate.
    #[inline(never)]
    fn copy<S: Simd>(self, simd: S, synth: &Synth, now: u64, frames: Range<usize>, row: &mut Row) {
        let room = match self.source.lap(self.head) {
            Some(_) => u64::MAX,
            None => fixed(synth.patch().frames()).saturating_sub(self.head.position),
        };
        let end = frames.start + frames_within(room, self.step, frames.len());
        row.0[..frames.start].fill(0.0);
        simd.vectorize(
            #[inline(always)]
            || synth.read(now + frames.start as u64, self.gain, &mut row.0[frames.start..end]),
        );
        row.0[end..].fill(0.0);
    }

    /// Where in memory its samples are.
    #[inline(always)]
    pub fn whereabouts(&self) -> Upcoming {
        let Some(span) = self.source.span(self.head, 0) else {
            return Upcoming::NOTHING;
        };
        let (samples, shift) = match span.prefiltered(self.channel) {
            Some(samples) => (samples, span.clip.prefilter().shift),
            None => (span.clip.originals(self.channel), 0),
        };
        Upcoming::new(samples, self.head.position << shift, self.step << shift)
    }

    /// For all but a whole block of prefiltered samples.
    #[inline(never)]
    fn resample_in_runs<S: Simd>(
        mut self,
        simd: S,
        space: &mut Workspace,
        frames: Range<usize>,
        row: &mut Row,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut done = frames.start;
                row.0[..done].fill(0.0);
                while done < frames.end
                    && let Some(run) = self.run(frames.end - done)
                {
                    self.read(simd, space, &run, &mut row.0[done..]);
                    done += run.frames;
                    if done == frames.end {
                        return;
                    }
                    self.source.advance(&mut self.head, run.frames as u64 * self.step);
                }
                row.0[done..].fill(0.0);
            },
        );
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, space: &mut Workspace, run: &Run, out: &mut [f32]) {
        let stride = match run.way {
            Way::Prefiltered(samples) => self.stride(run.span, samples),
            Way::Window => {
                let last = (self.fraction() + (run.frames as u64 - 1) * self.step) >> FRACTION_BITS;
                let (samples, unit) = self.window(simd, space, run.span, last as usize + 1);
                let position = self.fraction() << run.span.clip.prefilter().shift;
                Stride { position, gain: self.gain * unit, ..self.stride(run.span, samples) }
            }
            Way::Unchanged => {
                self.upcoming.fetch_all(run.frames);
                let rest = Span { start: self.head.frame(), ..run.span };
                return rest.read(simd, self.channel, self.gain, &mut out[..run.frames], |it| it);
            }
        };
        spline::read(simd, stride, run.frames, out);
    }

    #[inline(always)]
    fn stride<'s>(&self, span: Span, samples: &'s [i16]) -> Stride<'s> {
        let shift = span.clip.prefilter().shift;
        Stride {
            samples,
            position: self.head.position << shift,
            step: self.step << shift,
            gain: self.gain * span.clip.scale().prefiltered,
            upcoming: self.upcoming,
        }
    }

    /// How far the playhead is past a frame.
    #[inline(always)]
    fn fraction(&self) -> u64 {
        self.head.position - fixed(self.head.frame())
    }

    /// The run that starts at the playhead, of at most `limit` frames. The way that a frame is read
    /// depends on its position alone, so the size of a callback cannot change the sound.
    #[inline(always)]
    fn run(&self, limit: usize) -> Option<Run<'a>> {
        let Self { source, head, .. } = *self;
        let span = source.span(head, 0)?;
        let prefilter = span.clip.prefilter();
        let is_short_loop =
            span.frames() < SHORT_LOOP && head.span > 0 && source.lap(head).is_some();
        let (way, until) = match span.prefiltered(self.channel) {
            _ if is_short_loop => (Way::Window, u32::MAX),
            _ if self.step == fixed(1) && self.fraction() == 0 && prefilter.is_reversible() => {
                (Way::Unchanged, span.end)
            }
            None => (Way::Window, span.end),
            Some(samples) => {
                let clear_from = if head.span > 0 { span.start + prefilter.reach() } else { 0 };
                let clear_until = match source.span(head, 1) {
                    Some(_) => span.end.saturating_sub(prefilter.reach()),
                    None => span.end,
                };
                match head.frame() {
                    frame if frame >= clear_until => (Way::Window, span.end),
                    frame if frame < clear_from => (Way::Window, clear_from.min(span.end)),
                    _ => (Way::Prefiltered(samples), clear_until),
                }
            }
        };
        let most = if matches!(way, Way::Window) { Workspace::FRAMES as u32 } else { u32::MAX };
        let room = fixed(until.min(head.frame().saturating_add(most))) - head.position;
        Some(Run { span, frames: frames_within(room, self.step, limit), way })
    }
}

/// How many of the positions 0, `step`, 2 `step`... are below `room`, up to `limit`.
#[inline(always)]
fn frames_within(room: u64, step: u64, limit: usize) -> usize {
    if limit as u64 * step < room { limit } else { room.div_ceil(step) as usize }
}
