//! The delays and gains of each network in the bank.

use std::f32::consts::TAU;

use super::{CHUNK, NETWORKS};

/// Delay lines in each network.
pub const ORDER: usize = 16;

/// What air takes at 4 kHz, in dB a second: ISO 9613-1 at 20 °C and 50% humidity.
const AIR_ABSORPTION: f32 = 10.2;

/// The summed length of a network's lines, as a share of its decay time. That is its modal density,
/// and with less, the modes stand apart and the tail is coloured.
const LENGTH_PER_DECAY: f32 = 0.4;

/// The limits of that length, in seconds: a line must be longer than a chunk at 8 kHz, and short
/// enough for the first pass to be dense.
const TOTAL_LENGTHS: (f32, f32) = (0.16, 2.6);

/// The shortest line as a share of the mean. The longest is as far above it.
const SHORTEST_LINE: f32 = 0.6;

/// How long the early response's outlets go on, in seconds.
const EARLY_SPAN: f32 = 0.041;

/// One network, in seconds.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// RT60 without the air's absorption.
    pub decay_time: f32,
    /// When the response starts, and how long it then takes to rise.
    pub onset: (f32, f32),
    pub has_feedback: bool,
    /// Picks the delays and signs.
    pub seed: u32,
}

const fn late(decay_time: f32, onset: (f32, f32), seed: u32) -> Recipe {
    Recipe { decay_time, onset, has_feedback: true, seed }
}

/// The early response, and then the late ones from short to long. The seeds came from a search for
/// flat spectra, and for outputs that are uncorrelated with each other and with their neighbours'.
/// After any change here, make the calibration table again.
pub const RECIPES: [Recipe; NETWORKS] = [
    Recipe { decay_time: 0.28, onset: (0.0015, 0.005), has_feedback: false, seed: 13_221 },
    late(0.09, (0.018, 0.012), 102_430),
    late(0.25, (0.024, 0.016), 200_797),
    late(0.55, (0.032, 0.020), 301_037),
    late(1.1, (0.038, 0.022), 400_176),
    late(2.1, (0.041, 0.024), 500_514),
    late(4.2, (0.042, 0.024), 600_303),
    late(9.5, (0.043, 0.026), 700_011),
    late(25.0, (0.044, 0.026), 800_053),
];

/// One delay line. Delays are in frames.
#[derive(Clone, Copy)]
pub struct LineDesign {
    /// Where it takes the network's input from, and with what gain.
    pub inlet: (usize, f32),
    /// Where along the line it is heard, and with what gain.
    pub outlet: (usize, f32),
    /// The delay round the loop.
    pub length: usize,
    /// The middle and the outer weights of the loop's three-tap filter.
    pub loss: [f32; 2],
}

/// The frames between the taps of the loop's filter. They are as far apart in time at high rates as
/// at 48 kHz, which leaves the filter's images above hearing.
pub fn filter_spacing(rate: u32) -> usize {
    (rate as usize + 24_000).max(48_000) / 48_000
}

impl Recipe {
    pub fn lines(&self, rate: u32) -> [LineDesign; ORDER] {
        let mut random = Random(self.seed.into());
        let frames = |seconds: f32| (seconds * rate as f32).round() as usize;
        let decay = |seconds: f32| 0.001_f32.powf(seconds / self.decay_time);
        let total = (LENGTH_PER_DECAY * self.decay_time).clamp(TOTAL_LENGTHS.0, TOTAL_LENGTHS.1);
        let mean = total / ORDER as f32;
        // The outer taps take this share of 4 kHz away for each unit of their weight.
        let spacing = filter_spacing(rate) as f32 / rate as f32;
        let reach = 2.0 - 2.0 * (TAU * 4_000.0 * spacing).cos();

        // The bank's latency is part of the onset, unless at a low rate it is the longer.
        let start = self.onset.0.max(CHUNK as f32 / rate as f32);
        let mut entry_order: [usize; ORDER] = std::array::from_fn(|index| index);
        for index in 1..ORDER {
            entry_order.swap(index, (random.unit() * (index + 1) as f32) as usize);
        }
        std::array::from_fn(|line| {
            let entry = start + self.onset.1 * random.stratum(entry_order[line]);
            let length = mean * (1.0 + (1.0 - SHORTEST_LINE) * (2.0 * random.stratum(line) - 1.0));
            let outlet = match self.has_feedback {
                true => (mean * residual_life(random.stratum(line))).min(length),
                false => EARLY_SPAN * random.stratum(line),
            };
            // The Hadamard matrix is applied without its factor of a quarter.
            let gain = if self.has_feedback { 0.25 * decay(length) * random.sign() } else { 0.0 };
            let air = 10_f32.powf(-AIR_ABSORPTION * length / 20.0);
            // Past a quarter the treble would come back, inverted. So the longest lines absorb less.
            let outer = ((1.0 - air) / reach).min(0.25);
            LineDesign {
                inlet: (frames(entry).saturating_sub(CHUNK), random.sign() / ORDER as f32),
                outlet: (frames(outlet), decay(outlet) * random.sign()),
                length: frames(length),
                loss: [gain * (1.0 - 2.0 * outer), gain * outer],
            }
        })
    }
}

/// The quantile function of the time that sound has left in its line, in mean lengths. With outlets
/// placed so, the first pass hands over to the second with no bump or dip, which would be flutter.
fn residual_life(quantile: f32) -> f32 {
    let beyond = (quantile - SHORTEST_LINE).max(0.0) / (1.0 - SHORTEST_LINE);
    quantile.min(SHORTEST_LINE) + 2.0 * (1.0 - SHORTEST_LINE) * (1.0 - (1.0 - beyond).sqrt())
}

/// A linear congruential generator, with Knuth's constants.
struct Random(u64);

impl Random {
    /// From 0 up to 1.
    fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 41) as f32 / (1 << 23) as f32
    }

    /// Somewhere in the given one of [`ORDER`] equal parts of the range from 0 to 1.
    fn stratum(&mut self, index: usize) -> f32 {
        (index as f32 + 0.05 + 0.9 * self.unit()) / ORDER as f32
    }

    fn sign(&mut self) -> f32 {
        if self.unit() < 0.5 { -1.0 } else { 1.0 }
    }
}
