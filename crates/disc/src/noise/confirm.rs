//! Which candidates are bursts.
//!
//! Coarse quantisation gives sound the marks of data: 8-bit, µ-law and A-law samples repeat their
//! low bytes, and stand still where they are quiet. So a candidate needs evidence that no conversion
//! gives. Weaker evidence will do where the recording round it shows no sign of having been coarse.
//!
//! The thresholds are empirical. `tests/disc/outside.rs` measures both kinds of mistake.

use std::cell::LazyCell;
use std::ops::Range;

use super::{HOP, WINDOW, marks};
use crate::Frame;

/// Frames on each side of an edge that are compared.
const SPAN: usize = 96;
/// The most that is silenced on weak evidence: 0.5 s.
const LONGEST_GUESS: usize = 22_050;

/// The bursts among `candidates`, which are in order and apart.
pub fn bursts(frames: &[Frame], candidates: &[Range<usize>]) -> Vec<Range<usize>> {
    let all = Vec::from_iter(candidates.iter().map(|it| Evidence::of(frames, it.clone())));
    let is_lone = all.iter().filter(|it| !it.is_conclusive()).count() == 1;
    // These two read all of the frames, and are seldom needed.
    let is_coarse = LazyCell::new(|| is_coarse(frames, candidates));
    let has_false_marks =
        LazyCell::new(|| frames.array_windows().step_by(HOP).any(marks::is_marked_sound));
    let is_burst = |it: &Evidence| {
        it.is_conclusive()
            || !*is_coarse
                && (it.is_strong()
                    || it.frames <= LONGEST_GUESS
                        && (is_lone && it.is_unlike_sound()
                            || it.is_suggestive() && !*has_false_marks))
    };
    let mut bursts = Vec::new();
    for (candidate, evidence) in candidates.iter().zip(&all) {
        if is_burst(evidence) {
            bursts.push(candidate.clone());
        } else {
            // The marks of coarse sound may have run together with those of a burst in it.
            let cores = super::candidates(frames, candidate.clone(), has_leaps);
            let cores =
                cores.into_iter().filter(|it| Evidence::of(frames, it.clone()).is_conclusive());
            bursts.extend(cores);
        }
    }
    super::merged(bursts, |_| 0)
}

fn has_leaps(window: &[Frame; WINDOW]) -> bool {
    sum(window.as_flattened(), 1, is_leap) >= 2.0 && marks::is_suspect(window)
}

/// 1 for a step of over a quarter of the full range.
fn is_leap(one: i16, next: i16) -> u16 {
    u16::from(one.abs_diff(next) > 16_384)
}

/// Whether over 3% of the audible samples outside the candidates repeat the one before, as they do
/// after 8-bit quantisation or sample-and-hold resampling. Clipped samples do not count.
fn is_coarse(frames: &[Frame], candidates: &[Range<usize>]) -> bool {
    let starts = [0].into_iter().chain(candidates.iter().map(|it| it.end));
    let ends = candidates.iter().map(|it| it.start).chain([frames.len()]);
    let (mut audible, mut repeated) = (0.0, 0.0);
    for (start, end) in starts.zip(ends) {
        let samples = frames[start..end].as_flattened();
        audible += sum(samples, 0, |it, _| u16::from(it.unsigned_abs() > 100));
        repeated += sum(samples, 1, |it, next| {
            u16::from((it == next) & (101..CLIPPED).contains(&it.unsigned_abs()))
        });
    }
    repeated > 0.03 * (audible + 16.0)
}

const CLIPPED: u16 = 32_000;

/// Measurements of one candidate. Shares are of its samples.
struct Evidence {
    frames: usize,
    /// Its total variation with the bytes of each sample swapped, over that as it stands. Swapping
    /// makes sound far rougher, while in data neither byte is the more significant.
    swapped_variation: f32,
    /// Its variation over two frames, over that over one: 2 if it is smooth, 1 if it is white.
    smoothness: f32,
    /// The share that are over a quarter of the full range from the sample before.
    leaps: f32,
    /// Some step spans three quarters of the range, as where a byte passes from 127 to 128.
    wraps: bool,
    /// The share that equal the sample before.
    repeats: f32,
    clipped: f32,
    /// Its low bytes are empty but for dither, so swapping them says nothing.
    is_eight_bit: bool,
    /// It is loud, keeps to one side of zero, and has steps too small for 8-bit sound.
    is_offset: bool,
    /// It moves, and nearly every sample follows exactly from those before, as in a list of indexes.
    is_counting: bool,
    /// The factor by which the treble changes at the less and at the more abrupt of its edges.
    contrast: [f32; 2],
}

impl Evidence {
    fn of(frames: &[Frame], place: Range<usize>) -> Self {
        let own = &frames[place.clone()];
        let samples = own.as_flattened();
        let share = |count: f32| count / samples.len() as f32;
        let variation = sum(samples, 1, i16::abs_diff) + 1.0;
        let swapped = sum(samples, 1, |a, b| a.swap_bytes().abs_diff(b.swap_bytes()));
        let sounding = sum(samples, 0, |it, _| u16::from(it.unsigned_abs() > 2));
        let round = sum(samples, 0, |it, _| {
            u16::from((it.unsigned_abs() > 2) & (it.wrapping_add(2) & 0xff <= 4))
        });
        let [start, end] = [place.start, place.end].map(|edge| contrast(frames, edge));
        Self {
            frames: own.len(),
            swapped_variation: swapped / variation,
            smoothness: sum(samples, 2, i16::abs_diff) / variation,
            leaps: share(sum(samples, 1, is_leap)),
            wraps: sum(samples, 1, |a, b| u16::from(a.abs_diff(b) > 49_152)) > 0.0,
            repeats: share(sum(samples, 1, |a, b| u16::from(a == b))),
            clipped: share(sum(samples, 0, |it, _| u16::from(it.unsigned_abs() >= CLIPPED))),
            is_eight_bit: round > 0.3 * sounding,
            is_offset: is_offset(own),
            is_counting: is_counting(samples),
            contrast: [start.min(end), start.max(end)],
        }
    }

    /// Whether it is long enough for its statistics to mean much: the shortest burst that is sure
    /// to fill a window.
    fn is_long(&self) -> bool {
        self.frames >= WINDOW + HOP - 1
    }

    /// Neither smooth nor a staircase, as sample-and-hold resampling gives.
    fn is_rough(&self) -> bool {
        self.smoothness < 1.95
    }

    fn is_white(&self) -> bool {
        self.smoothness < 1.4
    }

    /// White, as a plosive is too, but one-sided or full of repeats.
    fn is_tabular(&self) -> bool {
        // Sound in one channel alone repeats half of its samples.
        let least_repeats = if self.contrast[0] > 2.0 { 0.2 } else { 0.65 };
        self.is_white() && (self.is_offset || self.repeats > least_repeats)
    }

    fn has_alike_bytes(&self) -> bool {
        self.swapped_variation < 1.5 && !self.is_eight_bit && self.is_white() && self.clipped < 0.05
    }

    /// Whether it is rough, and cuts in and out by more than this factor.
    fn is_spliced(&self, contrast: f32) -> bool {
        self.contrast[0] > contrast && self.is_rough()
    }

    /// Enough in any recording.
    fn is_conclusive(&self) -> bool {
        let is_offset_data = self.is_offset && self.is_long() && self.swapped_variation < 3.0;
        self.leaps > 0.01 && (self.is_spliced(24.0) || self.has_alike_bytes())
            || is_offset_data && !self.is_eight_bit && self.is_rough()
    }

    /// Enough in a recording that is not coarse.
    fn is_strong(&self) -> bool {
        let is_picture = self.swapped_variation < 2.5 && !self.is_eight_bit && !self.is_white();
        self.has_alike_bytes() && self.frames > 16
            || self.wraps && self.leaps < 0.1 && self.is_rough() && self.contrast[1] > 2.0
            || self.is_counting && self.is_long()
            || self.leaps > 0.0 && (self.is_spliced(24.0) || is_picture && self.contrast[1] > 8.0)
            || self.leaps > 0.004 && self.swapped_variation < 1.5 && self.is_spliced(8.0)
    }

    /// Enough if, besides, it is the only candidate in doubt.
    fn is_unlike_sound(&self) -> bool {
        let [milder, sharper] = self.contrast;
        self.is_long()
            && (self.is_tabular() && sharper > 2.0
                || milder > 3.0 && sharper > 8.0
                || self.is_offset && self.smoothness < 1.8 && sharper > 5.0
                || self.repeats > 0.98)
    }

    /// Enough if, instead, no window of the recording's own sound has a mark.
    fn is_suggestive(&self) -> bool {
        let is_abrupt = self.is_offset || self.contrast[1] > 2.0;
        is_abrupt && self.swapped_variation < 3.0 && self.frames > 16 && self.clipped < 0.05
            || self.is_long() && self.is_tabular() && self.contrast[1] > 3.0
            || self.is_spliced(16.0)
    }
}

/// The sum of `measure` over each sample and the one `lag` frames later in its channel.
fn sum(samples: &[i16], lag: usize, measure: impl Fn(i16, i16) -> u16) -> f32 {
    // A block's sum fits 32 bits, which vectorise better than 64.
    const BLOCK: usize = 1 << 14;
    let later = samples.get(2 * lag..).unwrap_or_default();
    let block = |(these, those): (&[i16], &[i16])| {
        these.iter().zip(those).map(|(&a, &b)| u32::from(measure(a, b))).sum::<u32>() as f32
    };
    samples.chunks(BLOCK).zip(later.chunks(BLOCK)).map(block).sum()
}

fn is_counting(samples: &[i16]) -> bool {
    /// Six frames, in which the indexes of triangles and of quads both come round.
    const LAG: usize = 12;
    let later = |lag: usize| samples.get(lag..).unwrap_or_default();
    let (mut moving, mut exact) = (0_u32, 0_u32);
    for (((a, next), b), c) in samples.iter().zip(later(2)).zip(later(LAG)).zip(later(2 * LAG)) {
        moving += u32::from(a != next);
        exact += u32::from((a != next) & (b.wrapping_sub(*a) == c.wrapping_sub(*b)));
    }
    moving as usize > samples.len() / 4 && exact > moving - moving / 8
}

fn is_offset(frames: &[Frame]) -> bool {
    let samples = frames.as_flattened();
    let totals = frames
        .iter()
        .fold([0_i64; 2], |[left, right], it| [left + i64::from(it[0]), right + i64::from(it[1])]);
    (totals[0].abs() + totals[1].abs()) as f32 > 0.9 * sum(samples, 0, |it, _| it.unsigned_abs())
        && samples.iter().any(|it| it.unsigned_abs() > 1_500)
        && sum(samples, 1, |a, b| u16::from((3..24).contains(&a.abs_diff(b)))) > 0.0
}

/// The factor by which the mean second difference rises or falls at `edge`, in the mid signal or
/// the side signal. Beyond the frames there is silence.
fn contrast(frames: &[Frame], edge: usize) -> f32 {
    let treble = |span: &[Frame], sign: i32| {
        let bend = |run: &[Frame; 3]| {
            let [a, b, c] = run.map(|[left, right]| i32::from(left) + sign * i32::from(right));
            (a + c - 2 * b).abs()
        };
        // The floor keeps dither from standing out against digital silence.
        span.array_windows().map(bend).sum::<i32>() as f32 / SPAN as f32 + 4.0
    };
    let before = &frames[edge.saturating_sub(SPAN)..edge];
    let after = &frames[edge..frames.len().min(edge + SPAN)];
    let ratios = [1, -1].map(|sign| treble(before, sign) / treble(after, sign));
    ratios.into_iter().map(|ratio| ratio.max(ratio.recip())).fold(1.0, f32::max)
}
