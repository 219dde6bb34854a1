//! Bursts of digital noise: bytes that are not sound, in the place of bytes that were.
//!
//! Loudness does not tell them apart, since a hiss or a cymbal can be as loud and as bright. So
//! short windows are tested for marks that data has and sound has not, and each burst's edges are
//! then found to the frame.

mod edges;
mod marks;
mod muted;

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
    let mut cores: Vec<Range<usize>> = Vec::new();
    let is_data =
        |start: usize| frames.get(start..).and_then(<[_]>::first_chunk).is_some_and(marks::is_data);
    let mut start = 0;
    while start + WINDOW <= frames.len() {
        if is_data(start) {
            // Within a burst, windows need not overlap.
            let first = start;
            while is_data(start + WINDOW) {
                start += WINDOW;
            }
            join(&mut cores, first..start + WINDOW, 0);
        }
        start += HOP;
    }
    let mut found = Vec::from_iter(cores.into_iter().map(|core| edges::around(frames, core)));
    found.sort_by_key(|burst| burst.start);
    let mut bursts: Vec<Range<usize>> = Vec::new();
    for burst in found {
        let gap =
            bursts.last().and_then(|last| frames.get(last.end..burst.start)).unwrap_or_default();
        join(&mut bursts, burst, if is_lull(gap) { LULL } else { 2 * FADE });
    }
    bursts
}

/// Whether the frames between two bursts are more of the same data.
fn is_lull(gap: &[Frame]) -> bool {
    gap.len() <= LULL
        && gap.iter().any(|it| *it != [0; 2])
        && !gap.chunks_exact(HOP).any(marks::is_plain)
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
    let held = |frame: i64| frame.clamp(0, frames.len() as i64);
    for index in held(gap.start - FADE as i64)..held(gap.end + FADE as i64) {
        let distance = (gap.start - index).max(index + 1 - gap.end).max(0);
        // A smooth step, which has no corner to click at either end.
        let gain = distance * distance * (3 * STEPS - 2 * distance);
        let frame = &mut frames[index as usize];
        *frame = frame.map(|sample| (i64::from(sample) * gain / STEPS.pow(3)) as i16);
    }
}
