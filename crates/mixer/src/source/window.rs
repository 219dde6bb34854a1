//! Prefiltering as a sound plays: all of a clip that is not prefiltered, and the joins of any.
//!
//! A clip is prefiltered as if silence lay on both sides of it, but what really comes next is only
//! known as it plays. So near a join, the original samples of both sides are put in order and
//! prefiltered afresh, and a loop or a stream sounds as one long clip would.

use fearless_simd::prelude::*;

use super::{Reading, Span, VoiceSource};
use crate::clip::prefilter::Workspace;

impl<'a> Reading<'a> {
    /// The prefiltered samples of `frames` frames from the playhead's on, laid out as a clip's are,
    /// and the amplitude of one unit of them. The playhead is in `span`.
    #[inline(always)]
    pub(super) fn window<'w, S: Simd>(
        &self,
        simd: S,
        space: &'w mut Workspace,
        span: Span,
        frames: usize,
    ) -> (&'w [i16], f32) {
        let prefilter = span.clip.prefilter();
        // The window's own peak would be a closer fit, but would depend on the size of the
        // callback.
        let scale = match self.source {
            VoiceSource::Feed(feed) => feed.scale_near(self.head.span),
            _ => None,
        };
        let scale = scale.unwrap_or_else(|| span.clip.scale());
        let input = &mut space.input[..prefilter.support(frames)];
        let (behind, ahead) = input.split_at_mut(prefilter.lead);
        self.read_behind(simd, span, scale.original, behind);
        self.read_ahead(simd, span, scale.original, ahead);
        let unit = prefilter.safe_unit(scale);
        (prefilter.apply(simd, space, frames, scale.original / unit), unit)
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
        let mut done = 0;
        for span in std::iter::once(unplayed).chain(self.neighbours(1)) {
            let frames = (out.len() - done).min(span.frames() as usize);
            span.read_rounded(simd, self.channel, unit, &mut out[done..][..frames]);
            done += frames;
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
        out[done..].fill(0);
    }
}
