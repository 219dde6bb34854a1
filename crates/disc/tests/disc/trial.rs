//! Scoring the detector on bursts at random places.

use std::fmt::{self, Display};
use std::ops::Range;

use fastrand::Rng;
use roomtone_disc::{Frame, noise};
use roomtone_testkit::speech::{DISC_SECOND, to_bytes, to_frames};

/// 5 ms, rounded up.
const SHORTEST: f32 = 221.0;
const LONGEST: f32 = 0.4 * DISC_SECOND as f32;
/// A sample no larger than this, which is −60 dBFS, is no noise.
const QUIET: u16 = 32;

#[derive(Default)]
pub struct Score {
    /// Pieces of data that are silent throughout. They are left out of the rest.
    silent: usize,
    bursts: usize,
    /// Those with 99% or more of their energy within what was found.
    found: usize,
    /// Those of which no sample above [`QUIET`] was left.
    whole: usize,
    /// Those for which more than 5 ms of sound was taken too, on either side.
    overrun: usize,
}

impl Score {
    /// Tries `count` bursts, in each of `lines` by turns. `data` gives the bytes for a length.
    pub fn of(
        count: usize,
        lines: &[Vec<Frame>],
        random: &mut Rng,
        data: impl Fn(&mut Rng, usize) -> Vec<u8>,
    ) -> Self {
        let mut score = Self::default();
        lines.iter().cycle().take(count).for_each(|line| score.try_burst(random, line, &data));
        score
    }

    /// Puts bytes from `data` at a random place in `sound`, for 5 to 400 ms, on any byte.
    fn try_burst(
        &mut self,
        random: &mut Rng,
        sound: &[Frame],
        data: impl FnOnce(&mut Rng, usize) -> Vec<u8>,
    ) {
        let length = 4 * (SHORTEST * (LONGEST / SHORTEST).powf(random.f32())) as usize;
        let excerpt = DISC_SECOND * 6 / 10;
        let mut bytes = to_bytes(&sound[random.usize(..sound.len() - excerpt)..][..excerpt]);
        let start = random.usize(..bytes.len() - length);
        bytes[start..start + length].copy_from_slice(&data(random, length));
        let frames = to_frames(&bytes);
        let burst = start.div_ceil(4)..(start + length) / 4;

        let found = noise::find(&frames);
        let is_missed = |index: &usize| !found.iter().any(|it| it.contains(index));
        let size =
            |index: usize| frames[index][0].unsigned_abs().max(frames[index][1].unsigned_abs());
        let energy = |index| f64::from(size(index)).powi(2);
        if burst.clone().all(|index| size(index) <= QUIET) {
            self.silent += 1;
            return;
        }
        let missed = burst.clone().filter(is_missed);
        let overruns = |it: &Range<usize>| it.start + 221 < burst.start || it.end > burst.end + 221;
        let is_found = missed.clone().map(energy).sum::<f64>()
            <= 0.01 * burst.clone().map(energy).sum::<f64>();
        self.bursts += 1;
        self.found += usize::from(is_found);
        self.whole += usize::from(missed.clone().all(|index| size(index) <= QUIET));
        self.overrun += usize::from(found.iter().any(overruns));
    }

    fn share(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.bursts as f64
    }

    pub fn is_good(&self) -> bool {
        self.share(self.found) >= 99.0 && self.share(self.overrun) <= 1.0
    }
}

impl Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [found, whole, overrun] =
            [self.found, self.whole, self.overrun].map(|it| self.share(it));
        write!(formatter, "{} bursts, and {} silent pieces; ", self.bursts, self.silent)?;
        write!(formatter, "{found:.2}% found, {whole:.2}% wholly, {overrun:.2}% overrun")
    }
}

pub fn random_bytes(random: &mut Rng, length: usize) -> Vec<u8> {
    (0..length).map(|_| random.u8(..)).collect()
}

/// A piece of `file`, from any byte.
pub fn piece_of(file: &[u8], random: &mut Rng, length: usize) -> Vec<u8> {
    file.iter().cycle().skip(random.usize(..file.len())).take(length).copied().collect()
}
