//! Reading across the join between two spans.
//!
//! A clip is prefiltered as if silence lay on both sides of it, but what really comes next is only
//! known as it plays. So near a join, the original samples of both sides are put in order and
//! prefiltered afresh, and a loop or a stream sounds as one long clip would.

use fearless_simd::prelude::*;

use super::{Reading, Span};
use crate::clip::prefilter::{GRANULE, MAX_TAPS};
use crate::clip::quantise;

/// Scratch space for the sound round a join.
pub struct Window {
    original: [f32; Self::FRAMES + MAX_TAPS + 2 * GRANULE],
    prefiltered: [f32; 2 * (Self::FRAMES + GRANULE)],
    rounded: [i16; 2 * (Self::FRAMES + GRANULE)],
}

impl Window {
    /// The most source frames that it holds.
    pub const FRAMES: usize = 256;

    pub fn new() -> Self {
        Self { original: [0.0; _], prefiltered: [0.0; _], rounded: [0; _] }
    }

    /// The prefiltered samples of `frames` frames from the playhead's on, laid out as a clip's are,
    /// and the amplitude of one unit of them.
    #[inline(always)]
    pub(super) fn join<S: Simd>(
        &mut self,
        simd: S,
        reading: &Reading,
        span: Span,
        frames: usize,
    ) -> (&[i16], f32) {
        let prefilter = span.clip.prefilter();
        reading.read_original(
            span,
            prefilter.lead(),
            &mut self.original[..prefilter.support(frames)],
        );
        let samples = prefilter.apply(simd, &self.original, frames, &mut self.prefiltered);
        // Each side can reach its own full scale. The window's own peak would be a closer fit, but
        // would depend on the size of the callback.
        let sides = (-1..=1).filter_map(|offset| reading.source.span(reading.head, offset));
        let scale = 2.0
            * sides.map(|side| side.clip.prefiltered(reading.channel).scale).fold(0.0, f32::max);
        quantise(samples, scale, &mut self.rounded);
        (&self.rounded[..samples.len()], scale)
    }
}

impl Reading<'_> {
    /// Fills `out` with original samples in playing order, with the playhead's at `out[lead]`.
    #[inline(always)]
    fn read_original(&self, current: Span, lead: usize, out: &mut [f32]) {
        out.fill(0.0);
        let (mut behind, mut ahead) = out.split_at_mut(lead);

        let before = Span { end: self.head.frame(), ..current };
        let earlier = (1..).map_while(|offset| self.source.span(self.head, -offset));
        for span in std::iter::once(before).chain(earlier) {
            let frames = behind.len().min((span.end - span.start) as usize);
            let (rest, part) = behind.split_at_mut(behind.len() - frames);
            span.clip.read_original(self.channel, span.end as usize - frames, part);
            behind = rest;
            if behind.is_empty() {
                break;
            }
        }

        let after = Span { start: self.head.frame(), ..current };
        let later = (1..).map_while(|offset| self.source.span(self.head, offset));
        for span in std::iter::once(after).chain(later) {
            let frames = ahead.len().min((span.end - span.start) as usize);
            let (part, rest) = ahead.split_at_mut(frames);
            span.clip.read_original(self.channel, span.start as usize, part);
            ahead = rest;
            if ahead.is_empty() {
                break;
            }
        }
    }
}
