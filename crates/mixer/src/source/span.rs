//! A stretch of recorded sound.

use fearless_simd::prelude::*;

use crate::Clip;
use crate::clip::round;

/// The length of a tail.
const TAIL_SECONDS: f32 = 0.005;

/// Frames of one clip that play without a break.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub clip: &'a Clip,
    pub start: u32,
    pub end: u32,
    /// Whether it is not the clip, but takes the clip's last frame smoothly to silence. Played
    /// after a sound that breaks off, that saves a click.
    pub is_tail: bool,
}

impl<'a> Span<'a> {
    pub fn new(clip: &'a Clip, start: u32, end: u32) -> Self {
        Self { clip, start, end, is_tail: false }
    }

    pub fn frames(&self) -> u32 {
        self.end - self.start
    }

    /// One channel as the spline reads it, if that has been worked out in advance.
    #[inline(always)]
    pub fn prefiltered(&self, channel: usize) -> Option<&'a [i16]> {
        Some(self.clip.prefiltered_samples(channel)).filter(|it| !it.is_empty() && !self.is_tail)
    }

    /// As [`Clip::read_originals`], from the span's start.
    #[inline(always)]
    pub fn read<S: Simd, T>(
        &self,
        simd: S,
        channel: usize,
        gain: f32,
        out: &mut [T],
        store: impl Fn(f32) -> T,
    ) {
        if !self.is_tail {
            return self.clip.read_originals(simd, channel, self.start as usize, gain, out, store);
        }
        let (mut last, frames) = ([0.0], tail_frames(self.clip));
        let last_frame = self.clip.frames() as usize - 1;
        self.clip.read_originals(simd, channel, last_frame, gain, &mut last, |sample| sample);
        for (out, frame) in out.iter_mut().zip(self.start..frames) {
            let left = (frames - 1 - frame) as f32 / frames as f32;
            *out = store(last[0] * left * left * (3.0 - 2.0 * left));
        }
    }

    /// The same, as 16-bit samples of which one has the amplitude `unit`.
    #[inline(always)]
    pub fn read_rounded<S: Simd>(&self, simd: S, channel: usize, unit: f32, out: &mut [i16]) {
        let originals = self.clip.originals(channel);
        if !originals.is_empty() && !self.is_tail && self.clip.scale().original == unit {
            out.copy_from_slice(&originals[self.start as usize..][..out.len()]);
        } else {
            self.read(simd, channel, unit.recip(), out, round);
        }
    }
}

pub fn tail_frames(clip: &Clip) -> u32 {
    (TAIL_SECONDS * clip.format().rate() as f32) as u32
}
