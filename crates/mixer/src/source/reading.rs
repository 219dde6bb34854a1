//! Reads one channel of a source at the output rate.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::onset::lag_after;
use super::{Playhead, Span, Tail, VoiceSource, fixed};
use crate::BLOCK;
use crate::clip::SHORT_LOOP;
use crate::clip::bandwidth::UNMEASURED;
use crate::clip::prefilter::Workspace;
use crate::clip::spline::{self, OVERRUN, Prefetch, Stride};
use crate::patch::Synth;

/// Room for a block of one channel.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; BLOCK + OVERRUN]);

impl Row {
    /// Writes `tail` to `frames`, if there is one, and silence to the rest of the row from there.
    #[inline(always)]
    pub fn fill_from(&mut self, frames: Range<usize>, tail: &mut Option<Tail>, gain: f32) {
        self.0[frames.start..].fill(0.0);
        if let Some(tail) = tail {
            tail.play(gain, &mut self.0[frames], |it| it);
        }
    }
}

/// One channel of a source, being read from `head` at `step` for each output frame.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub source: &'a VoiceSource,
    pub channel: usize,
    pub head: Playhead,
    pub step: u64,
    /// How far behind `head` it is read, as a fraction of a frame: see [`super::onset`].
    pub lag: u32,
    /// The lowest frequency that would alias audibly, in cycles a frame of the sound.
    pub stopband: f32,
    /// Multiplies the sound.
    pub gain: f32,
    /// What will be read after it.
    pub prefetch: Prefetch,
}

/// Output frames that can all be read by one method.
struct Run<'a> {
    span: Span<'a>,
    /// At least 1.
    frames: usize,
    method: Method<'a>,
}

enum Method<'a> {
    /// The spline reads the clip's own prefiltered samples.
    Prefiltered(&'a [i16]),
    /// It reads samples that are prefiltered for the run.
    Oversampled,
    /// Each output frame falls on a frame of the sound, so there is nothing to work out.
    Unchanged,
}

impl<'a> Reading<'a> {
    /// Writes the sound to `frames` of `row`, and silence before them. The row starts on frame
    /// `now` of the mixer's clock. Where the sound has run out, `tail` plays instead.
    #[inline(always)]
    pub fn resample<S: Simd>(
        self,
        simd: S,
        space: &mut Workspace,
        now: u64,
        frames: Range<usize>,
        tail: &mut Option<Tail>,
        row: &mut Row,
    ) {
        match self.run(frames.end) {
            Some(Run { span, frames: count, method: Method::Prefiltered(samples) })
                if frames == (0..count) =>
            {
                spline::read(simd, self.stride(span, samples), count, &mut row.0);
            }
            _ => match self.source {
                VoiceSource::Patch { synth, .. } => self.copy(simd, synth, now, frames, row),
                VoiceSource::Generated(generated) => {
                    row.0.fill(0.0);
                    let samples = &generated.channel(self.channel)[frames.clone()];
                    roomtone_dsp::Gain::steady(self.gain).write(samples, &mut row.0[frames]);
                }
                _ => self.resample_in_runs(simd, space, frames, tail, row),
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

    /// For the samples that it will read.
    #[inline(always)]
    pub fn prefetch(&self) -> Prefetch {
        let Some(span) = self.source.span(self.head, 0) else {
            return Prefetch::NOTHING;
        };
        let (samples, shift) = match span.prefiltered(self.channel) {
            Some(samples) => (samples, span.clip.prefilter().shift),
            None => (span.clip.originals(self.channel), 0),
        };
        Prefetch::new(samples, self.head.position << shift, self.step << shift)
    }

    /// For all but a whole block of prefiltered samples.
    #[inline(never)]
    fn resample_in_runs<S: Simd>(
        mut self,
        simd: S,
        space: &mut Workspace,
        frames: Range<usize>,
        tail: &mut Option<Tail>,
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
                    let read = self.read(simd, space, &run, &mut row.0[done..]);
                    done += read;
                    self.lag = lag_after(self.lag, read as u64, self.step);
                    *tail = None;
                    let distance = read as u64 * self.step;
                    if let Some(beyond) = self.source.advance(&mut self.head, distance)
                        && !run.span.is_tail
                    {
                        *tail = Tail::of(simd, &run.span, self.channel, beyond, self.step);
                    }
                }
                if done < frames.end {
                    row.fill_from(done..frames.end, tail, self.gain);
                }
            },
        );
    }

    /// Reads `run`, or at least a frame of it, and says how many.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, space: &mut Workspace, run: &Run, out: &mut [f32]) -> usize {
        let (stride, frames) = match run.method {
            Method::Prefiltered(samples) => (self.stride(run.span, samples), run.frames),
            Method::Oversampled => self.oversample(simd, space, run.span, run.frames),
            Method::Unchanged => {
                self.prefetch.fetch_all(run.frames);
                let rest = Span { start: self.head.frame(), ..run.span };
                rest.read(simd, self.channel, self.gain, &mut out[..run.frames], |it| it);
                return run.frames;
            }
        };
        spline::read(simd, stride, frames, out);
        frames
    }

    #[inline(always)]
    fn stride<'s>(&self, span: Span, samples: &'s [i16]) -> Stride<'s> {
        let shift = span.clip.prefilter().shift;
        Stride {
            samples,
            position: self.head.position << shift,
            step: self.step << shift,
            gain: self.gain * span.clip.scale().prefiltered,
            prefetch: self.prefetch,
        }
    }

    /// How far the playhead is past a frame.
    #[inline(always)]
    pub(super) fn fraction(&self) -> u64 {
        self.head.position - fixed(self.head.frame())
    }

    /// The run that starts at the playhead, of at most `limit` frames. The method for a frame
    /// depends on its position alone, so the size of a callback cannot change the sound.
    #[inline(always)]
    fn run(&self, limit: usize) -> Option<Run<'a>> {
        let Self { source, head, step, lag, .. } = *self;
        let span = source.span(head, 0)?;
        let own = span.clip.prefilter();
        let is_short_loop =
            span.frames() < SHORT_LOOP && head.span > 0 && source.lap(head).is_some();
        let run = |method, until: u32| {
            let frames = frames_within(fixed(until) - head.position, step, limit);
            Run { span, frames, method }
        };
        let until = match span.prefiltered(self.channel) {
            _ if is_short_loop => u32::MAX,
            _ if lag > 0 => span.end,
            _ if step == fixed(1) && self.fraction() == 0 && own.is_reversible() => {
                return Some(run(Method::Unchanged, span.end));
            }
            Some(samples) if self.stopband >= span.clip.bandwidth() => {
                let clear = self.clear_of_edges(span);
                match head.frame() {
                    frame if frame >= clear.end => span.end,
                    frame if frame < clear.start => clear.start.min(span.end),
                    _ => return Some(run(Method::Prefiltered(samples), clear.end)),
                }
            }
            _ => span.end,
        };
        Some(run(Method::Oversampled, until))
    }

    /// The frames of `span` at which its prefiltered samples are right, whatever lies beside it.
    #[inline(always)]
    fn clear_of_edges(&self, span: Span) -> Range<u32> {
        let own = span.clip.prefilter();
        if self.stopband < own.stopband {
            return span.start + UNMEASURED..span.end.saturating_sub(UNMEASURED);
        }
        let has_sequel = span.tail_frames() > 0 || self.source.span(self.head, 1).is_some();
        let start = if self.head.span > 0 { span.start + own.reach() } else { 0 };
        start..span.end.saturating_sub(if has_sequel { own.reach() } else { 0 })
    }
}

/// How many of the positions 0, `step`, 2 `step`... are below `room`, up to `limit`.
#[inline(always)]
pub(super) fn frames_within(room: u64, step: u64, limit: usize) -> usize {
    if limit as u64 * step < room { limit } else { room.div_ceil(step) as usize }
}
