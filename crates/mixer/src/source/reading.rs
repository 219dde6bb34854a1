//! Reads one channel of a source at the output rate.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{Playhead, Source, Span, Window, fixed};
use crate::BLOCK;
use crate::clip::FRACTION_BITS;
use crate::clip::spline::{self, OVERRUN, Stride};
use crate::patch::Synth;

/// Room for a block of one channel.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; BLOCK + OVERRUN]);

/// One channel of a source, being read from `head` at `step` for each output frame.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub source: &'a Source,
    pub channel: usize,
    pub head: Playhead,
    pub step: u64,
}

/// Output frames that can all be read in one way.
struct Run<'a> {
    span: Span<'a>,
    /// At least 1.
    frames: usize,
    is_near_join: bool,
}

impl<'a> Reading<'a> {
    /// Writes the sound, times `gain`, to `frames` of `row`, and silence before them. The row
    /// starts on frame `now` of the mixer's clock.
    #[inline(always)]
    pub fn resample<S: Simd>(
        self,
        simd: S,
        window: &mut Window,
        gain: f32,
        now: u64,
        frames: Range<usize>,
        row: &mut Row,
    ) {
        match self.run(frames.end) {
            Some(run) if frames.start == 0 && run.frames == frames.end && !run.is_near_join => {
                spline::read(simd, self.stride(run.span, gain), run.frames, &mut row.0);
            }
            _ => match self.source {
                Source::Patch { synth, .. } => self.copy(simd, synth, gain, now, frames, row),
                _ => self.resample_in_runs(simd, window, gain, frames, row),
            },
        }
    }

    /// For a patch, which is made at the output's rate.
    #[inline(never)]
    fn copy<S: Simd>(
        self,
        simd: S,
        synth: &Synth,
        gain: f32,
        now: u64,
        frames: Range<usize>,
        row: &mut Row,
    ) {
        let room = match self.source.lap(self.head) {
            Some(_) => u64::MAX,
            None => fixed(synth.patch().frames()).saturating_sub(self.head.position),
        };
        let end = frames.start + frames_within(room, self.step, frames.len());
        row.0[..frames.start].fill(0.0);
        simd.vectorize(
            #[inline(always)]
            || synth.read(now + frames.start as u64, gain, &mut row.0[frames.start..end]),
        );
        row.0[end..].fill(0.0);
    }

    /// Has the processor start to fetch what is to be read. With thousands of voices, none of it is
    /// in the cache.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn prefetch(&self) {
        if let Some(span) = self.source.span(self.head, 0) {
            spline::prefetch(self.stride(span, 1.0));
        }
    }

    /// For a voice that starts, ends or crosses a join within the block.
    #[inline(never)]
    fn resample_in_runs<S: Simd>(
        mut self,
        simd: S,
        window: &mut Window,
        gain: f32,
        frames: Range<usize>,
        row: &mut Row,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut done = frames.start;
                row.0[..done].fill(0.0);
                while done < frames.end
                    && let Some(mut run) = self.run(frames.end - done)
                {
                    let mut stride = self.stride(run.span, gain);
                    if run.is_near_join {
                        let fraction = self.head.position - fixed(self.head.frame());
                        run.frames = frames_within(
                            fixed(Window::FRAMES as u32) - fraction,
                            self.step,
                            run.frames,
                        );
                        let last =
                            (fraction + (run.frames as u64 - 1) * self.step) >> FRACTION_BITS;
                        let (samples, scale) =
                            window.join(simd, &self, run.span, last as usize + 1);
                        let position = fraction << run.span.clip.prefilter().shift;
                        stride = Stride { samples, position, gain: gain * scale, ..stride };
                    }
                    spline::read(simd, stride, run.frames, &mut row.0[done..]);
                    self.source.advance(&mut self.head, run.frames as u64 * self.step);
                    done += run.frames;
                }
                row.0[done..].fill(0.0);
            },
        );
    }

    #[inline(always)]
    fn stride(&self, span: Span<'a>, gain: f32) -> Stride<'a> {
        let (track, shift) = (span.clip.prefiltered(self.channel), span.clip.prefilter().shift);
        Stride {
            samples: &track.samples,
            position: self.head.position << shift,
            step: self.step << shift,
            gain: gain * track.scale,
        }
    }

    /// The run that starts at the playhead, of at most `limit` frames. Whether a frame is near a
    /// join depends on its position alone, so the size of a callback cannot change the sound.
    #[inline(always)]
    fn run(&self, limit: usize) -> Option<Run<'a>> {
        let Self { source, head, .. } = *self;
        let span = source.span(head, 0)?;
        let reach = span.clip.prefilter().reach();
        let clear_from = if head.span > 0 { span.start + reach } else { 0 };
        let clear_until = match source.span(head, 1) {
            Some(_) => span.end.saturating_sub(reach),
            None => span.end,
        };
        let (is_near_join, until) = match head.frame() {
            frame if frame >= clear_until => (true, span.end),
            frame if frame < clear_from => (true, clear_from.min(span.end)),
            _ => (false, clear_until),
        };
        // Every frame of a loop this short is near its join, lap after lap.
        let is_tight_loop =
            clear_until <= clear_from && head.span > 0 && source.lap(head).is_some();
        let room = if is_tight_loop { u64::MAX } else { fixed(until) - head.position };
        Some(Run { span, frames: frames_within(room, self.step, limit), is_near_join })
    }
}

/// How many of the positions 0, `step`, 2 `step`... are below `room`, up to `limit`.
#[inline(always)]
fn frames_within(room: u64, step: u64, limit: usize) -> usize {
    if limit as u64 * step < room { limit } else { room.div_ceil(step) as usize }
}
