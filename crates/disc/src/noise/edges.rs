//! Where exactly a burst begins and ends.
//!
//! The windows that show a burst take in some sound, and may leave out some data. So each edge is
//! approached from the sound outside it, up to the first frame that does not follow on from that.

use std::ops::Range;

use super::{HOP, WINDOW};
use crate::Frame;

/// How far outside the marked windows an edge may lie.
const REACH: usize = 192;
/// Frames that show what the sound is like: a period of the deepest voice.
const CONTEXT: usize = 512;
/// The longest run of empty bytes that is taken as part of the data beside it.
const BLANK: usize = 2_048;

/// The burst whose marked windows are `core`.
pub fn around(frames: &[Frame], core: Range<usize>) -> Range<usize> {
    let at = |index: usize| frames.get(index).copied().unwrap_or_default();
    let (first, last) = (core.start + WINDOW, core.end - WINDOW);
    let before = extent(|distance| at(first.wrapping_sub(distance + 1)));
    let after = extent(|distance| at(last + distance));
    let burst = first.saturating_sub(before)..frames.len().min(last + after);
    if burst.is_empty() { core } else { burst }
}

/// How many frames belong to the burst, counting outward through its last marked window.
fn extent(outward: impl Fn(usize) -> Frame) -> usize {
    // How far a frame's middle and side lie from where the four frames outside it were heading.
    let surprise = |distance: usize| {
        let [left, right] = [0, 1].map(|channel| {
            let at = |offset: usize| i32::from(outward(distance + offset)[channel]);
            at(0) + at(4) - 4 * (at(1) + at(3)) + 6 * at(2)
        });
        [(left + right).abs(), (left - right).abs()]
    };
    let outermost = WINDOW + REACH;
    let usual = (outermost..outermost + CONTEXT)
        .map(surprise)
        .fold([0; 2], |most, it| [most[0].max(it[0]), most[1].max(it[1])]);
    let is_foreign = |&distance: &usize| {
        let [middle, side] = surprise(distance);
        middle > 4 * usual[0] + 512 || side > 3 * usual[1] + 16
    };
    let Some(edge) = (0..outermost).rev().find(is_foreign).map(|distance| distance + 1) else {
        return WINDOW + HOP;
    };

    // Data often has runs of zeros. One that cuts into sound must go with it, to get its fade.
    let level = |distance| outward(distance).map(i16::unsigned_abs).into_iter().fold(0, u16::max);
    let blank_end = (edge..edge + BLANK).find(|&distance| level(distance) > 1);
    blank_end.filter(|&distance| level(distance) > 128).unwrap_or(edge)
}
