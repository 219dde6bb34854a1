//! Where exactly a burst begins and ends.
//!
//! The windows that show a burst take in some sound, and may leave out some data. So each edge is
//! approached from the sound outside it, up to the first frame that does not follow on from that.

use std::ops::Range;

use super::marks::{fourth_difference, has_equal_bytes};
use super::{HOP, WINDOW};
use crate::Frame;

/// Hops outside the marked windows within which an edge is looked for.
const REACH: usize = 3;
/// Hops beyond those that show what the sound is like: a period of the deepest voice.
const CONTEXT: usize = 8;
/// The longest run of empty frames that is taken as part of the data beside it.
const BLANK: usize = 2_048;

/// The largest [`Residual::side`] that dither gives.
const MONO: i32 = 32;
/// Less than most data gives, and more than the onset of a stereo sound does.
const DATA: i32 = 4_096;

/// The burst whose marked windows are `core`.
pub fn around(frames: &[Frame], core: Range<usize>) -> Range<usize> {
    let before = Outward { frames, origin: core.start + WINDOW - 1, step: -1 }.extent();
    let after = Outward { frames, origin: core.end - WINDOW, step: 1 }.extent();
    let burst =
        (core.start + WINDOW).saturating_sub(before)..frames.len().min(core.end - WINDOW + after);
    if burst.is_empty() { core } else { burst }
}

/// The error of predicting a frame from the four outside it, by cubic extrapolation.
#[derive(Clone, Copy, Default)]
struct Residual {
    /// In the sum of the channels.
    mid: i32,
    /// In their difference.
    side: i32,
}

impl Residual {
    fn max(self, other: Self) -> Self {
        Self { mid: self.mid.max(other.mid), side: self.side.max(other.side) }
    }
}

/// Frames by their distance outward, from the inner end of a burst's first or last marked window.
struct Outward<'a> {
    frames: &'a [Frame],
    origin: usize,
    step: isize,
}

/// The distances in a hop, counted from the outer end of that window.
fn hop(number: usize) -> Range<usize> {
    WINDOW + number * HOP..WINDOW + (number + 1) * HOP
}

impl Outward<'_> {
    /// How many frames belong to the burst.
    fn extent(&self) -> usize {
        let hops: [Residual; REACH + CONTEXT] = std::array::from_fn(|number| {
            hop(number).map(|it| self.residual(it)).fold(Residual::default(), Residual::max)
        });
        let usual = hops[REACH..].iter().copied().fold(Residual::default(), Residual::max);
        // Mono sound with another burst in it is still mono.
        let is_mono = hops.iter().any(|it| it.side <= MONO)
            && hops[REACH..].iter().all(|it| it.side <= MONO || it.side > DATA);
        // A burst cannot reach past plain mono sound.
        let is_plain = |&number: &usize| {
            let ambiguous = hop(number).filter(|&it| self.is_filler(it) || self.level(it) <= 16);
            hops[number].side <= MONO && ambiguous.count() < HOP / 4
        };
        let furthest = hop((0..REACH).find(is_plain).unwrap_or(REACH - 1)).end;
        match (0..furthest).rev().find(|&it| self.is_foreign(it, usual, is_mono)) {
            Some(distance) => self.with_blank(distance + 1),
            None => hop(0).end,
        }
    }

    fn is_foreign(&self, distance: usize, usual: Residual, is_mono: bool) -> bool {
        let is_sudden = self.residual(distance).mid > 4 * usual.mid + 512;
        let usual_side = if is_mono { usual.side.min(MONO) } else { usual.side };
        let parts = |distance| self.residual(distance).side > 3 * usual_side + 16;
        if !is_mono {
            return is_sudden || parts(distance);
        }
        // A plosive is sudden too. Data whose channels are alike repeats a byte or soon parts them.
        let inward = |frames: usize| distance.saturating_sub(frames);
        parts(distance)
            || is_sudden && (self.is_filler(distance) || parts(inward(1)))
            || (0..5).map(inward).all(|it| self.is_filler(it) && self.level(it) > 128)
    }

    /// Data often has runs of zeros. One that cuts into sound must go with it, to get its fade.
    fn with_blank(&self, edge: usize) -> usize {
        let end = (edge..edge + BLANK).find(|&distance| self.level(distance) > 1);
        end.filter(|&distance| self.level(distance) > 128).unwrap_or(edge)
    }

    fn at(&self, distance: usize) -> Frame {
        let index = self.origin.wrapping_add_signed(self.step * distance as isize);
        self.frames.get(index).copied().unwrap_or_default()
    }

    fn level(&self, distance: usize) -> u16 {
        let [left, right] = self.at(distance);
        left.unsigned_abs().max(right.unsigned_abs())
    }

    fn is_filler(&self, distance: usize) -> bool {
        self.at(distance).iter().any(has_equal_bytes)
    }

    fn residual(&self, distance: usize) -> Residual {
        let run: [Frame; 5] = std::array::from_fn(|offset| self.at(distance + offset));
        let [left, right] = [0, 1].map(|channel| fourth_difference(run.map(|it| it[channel])));
        Residual { mid: (left + right).abs(), side: (left - right).abs() }
    }
}
