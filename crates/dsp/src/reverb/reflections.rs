//! Early reflections: turns one sound into a cluster of reflections on four lines, without colouring it.
//!
//! A pair of signals is mixed by a Givens rotation, and one of the two is delayed. That doubles the
//! reflections and keeps the pair's total power at every frequency, which a plain row of taps does
//! not. One such pair is the sum of front and back, and another their difference, so the total is
//! flat both in surround and once folded to stereo.

use fearless_simd::Simd;

use super::LINES;
use super::chunk::{CHUNK, Chunk, Pace, Rotation};
use super::delay::{Delay, Taps};

/// When each signal starts, as a share of the cluster's size: the sum's pair, then the
/// difference's.
const ENTRIES: [f32; LINES] = [0.0, 0.563, 0.071, 0.487];

/// The later half of each pair is weaker. The squares of a pair sum to one.
const ENTRY_GAINS: [f32; LINES] = [0.85, 0.527, 0.85, -0.527];

/// The delay after each rotation, for each pair, as a share of the cluster's size.
const SPACINGS: [[f32; 2]; 4] =
    [[0.293, 0.241], [0.127, 0.163], [0.0311, 0.0419], [0.0733, 0.0587]];

/// So many rotations make the distinct reflections. The rest smear them, as far as diffusion asks.
const DISTINCT_STAGES: usize = 2;

pub struct EarlyReflections {
    history: Delay,
    entries: Taps<LINES>,
    lines: [[Delay; 2]; SPACINGS.len()],
    spacings: Taps<{ 2 * SPACINGS.len() }>,
    split: Rotation,
    smear: Rotation,
}

impl EarlyReflections {
    /// Takes the greatest `start` and `size` that will be asked for.
    pub fn new(start: f32, size: f32) -> Self {
        let mut split = Rotation::new();
        split.aim(1.0, Pace::AT_ONCE);
        Self {
            history: Delay::new(start + size),
            entries: Taps::new(),
            lines: SPACINGS.map(|stage| stage.map(|share| Delay::new(share * size))),
            spacings: Taps::new(),
            split,
            smear: Rotation::new(),
        }
    }

    /// The cluster begins after `start` frames, and lasts about `size` frames.
    pub fn aim(&mut self, start: f32, size: f32, diffusion: f32, pace: Pace) {
        let spacings = std::array::from_fn(|tap| SPACINGS.as_flattened()[tap] * size);
        self.entries.aim(ENTRIES.map(|share| start + share * size), pace);
        self.spacings.aim(spacings, pace);
        self.smear.aim(diffusion, pace);
    }

    /// Each line gets the input's power.
    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, input: &Chunk, output: &mut [Chunk; LINES]) {
        self.entries.advance();
        self.spacings.advance();
        self.split.advance();
        self.smear.advance();

        self.history.write(input);
        for (tap, signal) in output.iter_mut().enumerate() {
            *signal = self.entries.read(tap, &self.history);
            for sample in signal {
                *sample *= ENTRY_GAINS[tap];
            }
        }
        for (stage, lines) in self.lines.iter_mut().enumerate() {
            let rotation = if stage < DISTINCT_STAGES { &self.split } else { &self.smear };
            for (index, pair) in output.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                rotation.mix(simd, pair.each_mut());
                // Taking turns keeps either side from always leading.
                let delayed = &mut pair[(stage + index) % 2];
                lines[index].write(delayed);
                *delayed = self.spacings.read(2 * stage + index, &lines[index]);
            }
        }
        let (front, back) = output.split_at_mut(2);
        for (front, back) in front.iter_mut().zip(back) {
            for frame in 0..CHUNK {
                let (sum, difference) = (front[frame], back[frame]);
                (front[frame], back[frame]) = (sum + difference, sum - difference);
            }
        }
    }
}
