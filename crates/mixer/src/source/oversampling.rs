//! Oversampling as a sound plays: all of a clip that is not prefiltered or that would alias, and the
//! joins and edges of any.
//!
//! A clip is prefiltered as if silence lay on both sides of it, but what really comes next is only
//! known as it plays. So near a join, the original samples of both sides are put in order and
//! prefiltered afresh, and a loop or a stream sounds as one long clip would.

use fearless_simd::prelude::*;

use super::onset::catch_up_step;
use super::reading::frames_within;
use super::{Reading, Span, VoiceSource, fixed};
use crate::clip::FRACTION_BITS;
use crate::clip::antialias::FilterChain;
use crate::clip::prefilter::Workspace;
use crate::clip::spline::Stride;

impl<'a> Reading<'a> {
    /// Prefilters what the spline needs for up to `limit` frames of output, and says for how many.
    /// The playhead is in `span`.
    #[inline(always)]
    pub(super) fn oversample<'w, S: Simd>(
        &self,
        simd: S,
        space: &'w mut Workspace,
        span: Span,
        limit: usize,
    ) -> (Stride<'w>, usize) {
        let Self { head, lag, mut step, .. } = *self;
        let own = span.clip.prefilter();
        let filters = FilterChain::new(own, self.stopband, span.clip.bandwidth() >= own.stopband);
        let room = fixed((Workspace::FRAMES as u32 - 3) << filters.halvings);
        let mut frames = frames_within(room, step, limit);
        if lag > 0 {
            frames = frames_within(lag.into(), catch_up_step(step), frames);
            step += catch_up_step(step);
        }
        // Decimation keeps the same frames wherever a callback starts, and across the laps of a loop.
        let unrolled = (head.span as u32).wrapping_mul(span.frames()).wrapping_add(head.frame());
        let lagging = u32::from(lag > 0);
        let back = lagging + unrolled.wrapping_sub(lagging) % (1 << filters.halvings);
        let position = fixed(back) + self.fraction() - u64::from(lag);
        let last = (position + (frames as u64 - 1) * step) >> (FRACTION_BITS + filters.halvings);
        let count = last as usize + 1;

        // The peak of these very samples would be a closer fit, but would depend on the size of the
        // callback.
        let scale = match self.source {
            VoiceSource::Feed(feed) => feed.scale_near(head.span, filters.reach()),
            _ => None,
        };
        let scale = scale.unwrap_or_else(|| span.clip.scale());
        let input = &mut space.input[..filters.support(count)];
        let (behind, ahead) = input.split_at_mut(filters.lead() + back as usize);
        self.read_behind(simd, span, scale.original, behind);
        self.read_ahead(simd, span, scale.original, ahead);
        let (samples, unit) = filters.apply(simd, space, count, scale);
        let stride = Stride {
            samples,
            position: filters.resampled(position),
            step: filters.resampled(step),
            gain: self.gain * unit,
            prefetch: self.prefetch,
        };
        (stride, frames)
    }

    /// The spans before the playhead's or after it, nearest first.
    #[inline(always)]
    fn neighbours(&self, direction: i64) -> impl Iterator<Item = Span<'a>> {
        (1..).map_while(move |distance| self.source.span(self.head, direction * distance))
    }

    /// Fills `out` with the samples that lead up to the playhead.
    #[inline(always)]
    fn read_behind<S: Simd>(&self, simd: S, current: Span, unit: f32, mut out: &mut [i16]) {
        let played = Span { end: self.head.frame(), ..current };
        for span in std::iter::once(played).chain(self.neighbours(-1)) {
            let frames = out.len().min(span.frames() as usize);
            let (rest, part) = out.split_at_mut(out.len() - frames);
            let last = Span { start: span.end - frames as u32, ..span };
            last.read_rounded(simd, self.channel, unit, part);
            out = rest;
            if out.is_empty() {
                return;
            }
        }
        out.fill(0);
    }

    /// Fills `out` with the samples from the playhead's on.
    #[inline(always)]
    fn read_ahead<S: Simd>(&self, simd: S, current: Span, unit: f32, out: &mut [i16]) {
        let unplayed = Span { start: self.head.frame(), ..current };
        let laps_from = self.source.lap(self.head).map(|_| unplayed.frames() as usize);
        let (mut done, mut last) = (0, current);
        for span in std::iter::once(unplayed).chain(self.neighbours(1)) {
            let frames = (out.len() - done).min(span.frames() as usize);
            span.read_rounded(simd, self.channel, unit, &mut out[done..][..frames]);
            (done, last) = (done + frames, span);
            // Once there is a whole lap, the rest are copies of it.
            while let Some(first) = laps_from.filter(|&first| first < done && done < out.len()) {
                let frames = (done - first).min(out.len() - done);
                out.copy_within(first..first + frames, done);
                done += frames;
            }
            if done == out.len() {
                return;
            }
        }
        let rest = &mut out[done..];
        match last.tail(rest.len() as u32) {
            Some(tail) => tail.read_rounded(simd, self.channel, unit, rest),
            None => rest.fill(0),
        }
    }
}
