//! Finds the gains into the bank that give one band its energies and its decay time.

use super::NETWORKS;
use super::calibration::{EARLY_ENERGIES, RUNGS};

/// The calibrated mixtures from one late network up to the next.
pub const STEPS: usize = 8;

/// How far each is toward the longer network. They are closest where T20 changes fastest: a little
/// of the longer network is enough to own the end of the decay.
pub const MIXTURES: [f32; STEPS + 1] = [0.0, 0.08, 0.15, 0.22, 0.29, 0.38, 0.5, 0.7, 1.0];

/// How many there are in all, from the shortest network alone to the longest alone.
pub const RUNG_COUNT: usize = (NETWORKS - 2) * STEPS + 1;

/// The milliseconds between the onsets for which a [`Rung`] has its early share.
pub const ONSET_SPACING: f32 = 5.0;

/// How many ratios of early to late energy a [`Rung`] has its decay time for, and the step between
/// their square roots. A strong early response moves T20's span to an earlier part of the decay.
pub const CLARITIES: usize = 5;
pub const CLARITY_SPACING: f32 = 1.5;

/// What was measured of one mixture of neighbouring networks: its decay times; and then its energy,
/// and the share of that which has come 50 ms after an onset at 0, 5 and 10 ms.
pub type Rung = ([f32; CLARITIES], [f32; 4]);

/// The decay times of every rung but the first, by band and clarity.
static DECAY_TIMES: [[[f32; RUNG_COUNT - 1]; CLARITIES]; 3] = {
    let (mut times, mut index) = ([[[0.0; RUNG_COUNT - 1]; CLARITIES]; 3], 0);
    while index < 3 * CLARITIES * (RUNG_COUNT - 1) {
        let (band, column, rung) = (index % 3, index / 3 % CLARITIES, index / 3 / CLARITIES);
        times[band][column][rung] = RUNGS[band][rung + 1].0[column];
        index += 1;
    }
    times
};

/// A response's onset is where this share of its energy has come.
const ONSET_SHARE: f32 = 0.01;

/// When the early response starts, in milliseconds, and how many more it takes to bring a share of
/// its energy, divided by the root of that share.
const EARLY_RISE: (f32, f32) = (2.6, 12.5);

/// The early response always has this share of the early energy, so that a response which should be
/// less clear than the late networks can be still starts on time.
const LEAST_EARLY_SHARE: f32 = 0.2;

/// The amplitudes of two neighbouring networks, `toward` of the way from the first to the second.
#[inline]
pub fn pair_gains(toward: f32) -> [f32; 2] {
    let scale = (toward * toward + (1.0 - toward) * (1.0 - toward)).sqrt().recip();
    [(1.0 - toward) * scale, toward * scale]
}

/// The energy that is left for the early response, when the late networks bring `share` of theirs
/// early.
#[inline]
pub fn early_response(early: f32, late: f32, share: f32) -> f32 {
    (early - late * share / (1.0 - share)).max(LEAST_EARLY_SHARE * early)
}

/// How one band of a source is shared among the networks.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// The amplitude gain into network 0, the early response.
    pub early: f32,
    /// The first of the two late networks.
    pub network: usize,
    /// The amplitude gains into that network and the next.
    pub late: [f32; 2],
    /// The early energy that the late networks bring, for each unit that the early response does.
    pub spill: f32,
}

impl Blend {
    /// The blend for band 0, 1 or 2 that brings the energy `early` within 50 ms of the onset and
    /// `late` after that, with a T20 of `decay_time` or the nearest that the bank has.
    ///
    /// `direct` is the energy of the direct sound. When that is faint, the onset is later.
    #[inline]
    pub fn new(band: usize, direct: f32, early: f32, late: f32, decay_time: f32) -> Self {
        let (early, late) = (early.max(0.0), late.max(0.0));
        let clarity =
            ((early / late.max(1e-30)).sqrt() / CLARITY_SPACING).min((CLARITIES - 1) as f32);
        let column = (clarity as usize).min(CLARITIES - 2);
        let decay_of = |(times, _): &Rung| {
            times[column] + (times[column + 1] - times[column]) * (clarity - column as f32)
        };
        let rungs = &RUNGS[band];
        // Counting vectorises, and takes a fraction of the time of a binary search.
        let times = DECAY_TIMES[band][column].iter().zip(&DECAY_TIMES[band][column + 1]);
        let is_shorter =
            |(a, b): (&f32, &f32)| a + (b - a) * (clarity - column as f32) <= decay_time;
        let index = times.map(|it| u32::from(is_shorter(it))).sum::<u32>() as usize;
        let index = index.min(RUNG_COUNT - 2);
        let (below, above) = (&rungs[index], &rungs[index + 1]);
        let between = (decay_time - decay_of(below)) / (decay_of(above) - decay_of(below));
        let between = between.clamp(0.0, 1.0);
        let [energy, shares @ ..]: [f32; 4] =
            std::array::from_fn(|it| below.1[it] + (above.1[it] - below.1[it]) * between);

        let early_response = |share| early_response(early, late, share).max(1e-30);
        let mut first = early_response(shares[0]);
        let lacking = ONSET_SHARE * (direct + early + late) - direct;
        if lacking > 0.0 {
            for _ in 0..2 {
                let onset = EARLY_RISE.0 + EARLY_RISE.1 * (lacking / first).sqrt();
                let steps = (onset / ONSET_SPACING).min(2.0);
                let share = shares[0]
                    + (shares[1] - shares[0]) * steps.min(1.0)
                    + (shares[2] - shares[1]) * (steps - 1.0).max(0.0);
                first = early_response(share);
            }
        }
        let first = first.min(early);
        let rest = early + late - first;
        let (from, to) = (MIXTURES[index % STEPS], MIXTURES[index % STEPS + 1]);
        let toward = from + (to - from) * between;
        let amplitude = (rest / energy).sqrt();
        Self {
            early: (first / EARLY_ENERGIES[band]).sqrt(),
            network: 1 + index / STEPS,
            late: pair_gains(toward).map(|gain| gain * amplitude),
            spill: (early - first) / first.max(1e-30),
        }
    }
}
