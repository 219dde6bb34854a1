//! Bursts of digital noise: bytes that are not sound, in the place of bytes that were.
//!
//! Loudness does not tell them apart, since a hiss or a cymbal can be as loud and as bright. So
//! short windows are tested for marks that data has and sound has not, and each candidate's edges are
//! found to the frame. It is a burst only if it then differs from sound in a way that no conversion
//! explains, since silencing good sound is the worse mistake.

mod confirm;
mod edges;
mod marks;
mod muted;
mod waveform;

use std::ops::Range;

pub use muted::Muted;
pub(crate) use muted::PIECE;
#[cfg(feature = "repair")]
pub(crate) use muted::Piece;

use crate::Frame;

/// Frames over which sound fades on each side of a silenced burst: 2 ms.
pub const FADE: usize = 88;

/// Frames that are judged together. With a [`HOP`] between windows, a burst of 4.4 ms fills one.
const WINDOW: usize = 128;
const HOP: usize = 64;
/// The longest stretch of a burst that may go unmarked: 35 ms.
const LULL: usize = 1_536;

/// The bursts in `frames`, in order and apart from each other.
pub fn find(frames: &[Frame]) -> Vec<Range<usize>> {
    confirm::bursts(frames, &candidates(frames, 0..frames.len(), marks::is_suspect))
}

/// The runs of windows `within` the frames that pass `test`, each out to its exact edges.
fn candidates(
    frames: &[Frame],
    within: Range<usize>,
    test: impl Fn(&[Frame; WINDOW]) -> bool,
) -> Vec<Range<usize>> {
    let mut cores: Vec<Range<usize>> = Vec::new();
    let passes = |start: usize| {
        frames.get(start..within.end).and_then(<[_]>::first_chunk).is_some_and(&test)
    };
    let mut start = within.start;
    while start + WINDOW <= within.end {
        if passes(start) {
            // Within a burst, windows need not overlap.
            let first = start;
            while passes(start + WINDOW) {
                start += WINDOW;
            }
            join(&mut cores, first..start + WINDOW, 0);
        }
        start += HOP;
    }
    let found = Vec::from_iter(cores.into_iter().map(|core| edges::around(frames, core)));
    merged(found, |gap| if is_lull(frames.get(gap).unwrap_or_default()) { LULL } else { 2 * FADE })
}

/// Sorts ranges, and joins those whose gap is no longer than `allowed` gives for it.
fn merged(
    mut ranges: Vec<Range<usize>>,
    allowed: impl Fn(Range<usize>) -> usize,
) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    let mut joined: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        let gap = joined.last().map_or(0, |last| allowed(last.end..range.start));
        join(&mut joined, range, gap);
    }
    joined
}

/// Whether the frames between two bursts are more of the same data.
fn is_lull(gap: &[Frame]) -> bool {
    gap.len() <= LULL
        && gap.iter().any(|it| *it != [0; 2])
        && !gap.chunks_exact(HOP).any(marks::is_plain_mono)
        && !gap.as_chunks().0.iter().any(marks::is_sound)
}

/// Adds `range` to ranges that start no later, as part of the last if it is within `gap` of that.
pub(crate) fn join<T>(ranges: &mut Vec<Range<T>>, range: Range<T>, gap: T)
where
    T: Copy + Ord + std::ops::Add<Output = T>,
{
    match ranges.last_mut() {
        Some(last) if range.start <= last.end + gap => last.end = last.end.max(range.end),
        _ => ranges.push(range),
    }
}

/// Zeroes the frames of `gap`, and fades the sound on each side of it. `gap` counts from the start
/// of `frames`, and may lie partly or wholly outside them.
pub fn silence(frames: &mut [Frame], gap: Range<i64>) {
    const STEPS: i64 = FADE as i64 + 1;
    let clamp = |frame: i64| frame.clamp(0, frames.len() as i64);
    for index in clamp(gap.start - FADE as i64)..clamp(gap.end + FADE as i64) {
        let distance = (gap.start - index).max(index + 1 - gap.end).max(0);
        // Smoothstep, which has no corner to click at either end.
        let gain = distance * distance * (3 * STEPS - 2 * distance);
        let frame = &mut frames[index as usize];
        *frame = frame.map(|sample| (i64::from(sample) * gain / STEPS.pow(3)) as i16);
    }
}
