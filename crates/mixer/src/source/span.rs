//! A stretch of recorded sound.

use fearless_simd::prelude::*;

use super::{Tail, fixed};
use crate::Clip;
use crate::clip::edges::ENDING;
use crate::clip::round;

/// Frames of one clip that play without a break.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub clip: &'a Clip,
    pub start: u32,
    pub end: u32,
    /// Whether it is not the clip, but the clip's [`Tail`] and then silence.
    pub is_tail: bool,
    /// Whether nothing came before the clip.
    pub is_first: bool,
}

impl<'a> Span<'a> {
    /// What is heard after it, for `frames` frames, if nothing else follows.
    pub fn tail(&self, frames: u32) -> Option<Self> {
        (!self.is_tail).then_some(Self { start: 0, end: frames, is_tail: true, ..*self })
    }

    /// The length of the clip's tail. A few frames by themselves are an impulse, and have none.
    #[inline(always)]
    pub fn tail_frames(&self) -> u16 {
        let is_impulse = self.is_first && self.clip.frames() as usize <= ENDING;
        if is_impulse { 0 } else { self.clip.edges().tail_frames }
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
        match Tail::of(simd, self, channel, fixed(self.start), fixed(1)) {
            Some(mut tail) => tail.play(gain, out, store),
            None => out.fill_with(|| store(0.0)),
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
