//! Telling a track's byte order from its sound.
//!
//! Sound moves little from one sample to the next. Read in the wrong order, its low bytes lead, and
//! it leaps about.

use crate::track::{Span, swap_bytes};
use crate::{Error, Frame};

/// Frames that cast one vote.
const BLOCK: usize = 256;
/// Frames read from one place.
const PROBE: u64 = 4 * BLOCK as u64;
/// Enough to read all of a track of a minute and a half, should it be nearly silent.
const MOST_PROBES: u64 = 4_096;
/// A lead that ends the search: about 0.4 s of sound.
const SURE: i32 = 64;
/// The least lead that counts.
const LIKELY: i32 = 4;

/// Whether the span's samples are big-endian. Silence and noise do not say.
pub fn is_big_endian(span: &Span) -> Result<Option<bool>, Error> {
    let places = span.frames().div_ceil(PROBE);
    let bits = places.next_power_of_two().ilog2();
    // With its bits reversed, a count visits all parts of the track before it returns to any.
    let spread = |count: u64| count.reverse_bits().checked_shr(64 - bits).unwrap_or(0);
    let mut probe = [[0; 2]; PROBE as usize];
    let mut lead = 0;
    for place in (0..MOST_PROBES.min(1 << bits)).map(spread).filter(|&place| place < places) {
        let probe = &mut probe[..PROBE.min(span.frames() - place * PROBE) as usize];
        span.read(place * PROBE, probe)?;
        lead += probe.as_chunks_mut().0.iter_mut().map(vote).sum::<i32>();
        if lead.abs() >= SURE {
            break;
        }
    }
    Ok((lead.abs() >= LIKELY).then_some(span.is_big_endian == (lead > 0)))
}

/// 1 for the order that the frames are in, −1 for the other, or 0.
fn vote(frames: &mut [Frame; BLOCK]) -> i32 {
    let straight = Motion::of(frames);
    swap_bytes(frames);
    let swapped = Motion::of(frames);
    i32::from(straight.is_sound_beside(&swapped)) - i32::from(swapped.is_sound_beside(&straight))
}

struct Motion {
    /// The sum of the steps between samples, in each channel.
    steps: [u32; 2],
    crosses_zero: bool,
}

impl Motion {
    fn of(frames: &[Frame]) -> Self {
        let samples = frames.as_flattened();
        // Sound that came from 8 bits has empty low bytes, and would seem to take huge steps.
        let unused_bits = samples.iter().fold(0, |bits, it| bits | it).trailing_zeros().min(8);
        let steps = [0, 1].map(|channel| {
            let step = |pair: &[Frame]| u32::from(pair[0][channel].abs_diff(pair[1][channel]));
            frames.windows(2).map(step).sum::<u32>() >> unused_bits
        });
        let crosses = |channel: usize| {
            frames.iter().any(|it| it[channel] < 0) && frames.iter().any(|it| it[channel] > 0)
        };
        Self { steps, crosses_zero: crosses(0) || crosses(1) }
    }

    /// Tables of numbers can be smooth as well, but seldom swing about zero.
    fn is_sound_beside(&self, other: &Self) -> bool {
        let is_smoother = |channel: usize| 3 * self.steps[channel] <= other.steps[channel];
        self.crosses_zero && is_smoother(0) && is_smoother(1)
    }
}
