//! Each voice's gains into the reverb bank, and the matrix product that applies them.

use fearless_simd::{f32x16, prelude::*};
use roomtone_dsp::reverb_bank::{Blend, CHANNELS, CHUNK, CHUNKS, INPUTS, NETWORKS, ReverbBank};
use roomtone_dsp::{Gain, prefetch};

use crate::channels::bits;
use crate::{Reverberation, Slot};

/// How long a voice takes to reach a new reverberation. Its gains step once in each chunk.
const GLIDE_SECONDS: f32 = 0.1;

/// A send that is on its way out is dropped once it is this share (-50 dB) of the voice's loudest.
/// While new targets keep coming, it would never quite get to zero.
const NEGLIGIBLE: f32 = 0.003;

/// Gains under this (-180 dB) are zero, which keeps their products clear of denormals.
const MIN_GAIN: f32 = 1e-9;

/// The signals that are gathered before they are sent on. With more, each input of the bank is
/// loaded and stored less often; with fewer, they stay in a nearer cache.
const BATCH: usize = 32;

/// The target of each channel's gain, and then what it lacks for each chunk that is left.
type Ramps = [f32; 2 * CHANNELS];

/// Which of a voice's ramps are in use. The others hold junk.
#[derive(Clone, Copy, Default)]
struct Glide {
    /// The chunk from which the gains are at their targets.
    end: u64,
    /// A bit for each input that is fed before then, and after.
    during: u32,
    after: u32,
}

impl Glide {
    #[inline(always)]
    fn inputs(self, chunk: u64) -> u32 {
        if chunk < self.end { self.during } else { self.after }
    }
}

/// How a voice's ramps take new targets.
struct Turn {
    /// A bit for each input that was being fed.
    fed: u32,
    /// The chunks that were left.
    left: f32,
    /// One over the chunks to take, or zero to jump.
    pace: f32,
}

impl Turn {
    /// Has one input head for `targets` from where it is, and returns the gain of its pressure now.
    #[inline(always)]
    fn aim(&self, ramps: &mut [Ramps], input: usize, targets: [f32; CHANNELS]) -> f32 {
        let ramps = &mut ramps[input];
        let old = if self.fed & 1 << input != 0 { *ramps } else { [0.0; _] };
        for (channel, target) in targets.into_iter().enumerate() {
            let gap = old[channel] + old[CHANNELS + channel] * self.left - target;
            ramps[CHANNELS + channel] = if gap.abs() > MIN_GAIN { gap * self.pace } else { 0.0 };
            ramps[channel] = target;
        }
        old[0] + old[CHANNELS] * self.left
    }
}

#[repr(C, align(64))]
struct Batch {
    /// Each signal, in place among whole chunks and with zeros around it.
    signals: [[f32; CHUNKS * CHUNK]; BATCH],
    /// For the signals that feed one input: each channel's gain in each chunk.
    gains: [[[f32; 16]; CHANNELS]; BATCH],
    /// Each signal's slot, and the chunks left of its glide.
    sources: [(usize, f32); BATCH],
    /// For each input, a bit for each signal that feeds it.
    feeders: [u32; INPUTS],
    len: usize,
}

pub struct Sends {
    glides: Box<[Glide]>,
    /// [`INPUTS`] for each slot.
    ramps: Box<[Ramps]>,
    batch: Box<Batch>,
}

impl Sends {
    pub fn new(slots: usize) -> Self {
        Self {
            glides: vec![Glide::default(); slots].into(),
            ramps: vec![[0.0; _]; slots * INPUTS].into(),
            batch: Box::new(Batch {
                signals: [[0.0; _]; _],
                gains: [[[0.0; _]; _]; _],
                sources: [(0, 0.0); _],
                feeders: [0; _],
                len: 0,
            }),
        }
    }

    pub fn clear(&mut self, slot: Slot) {
        self.glides[slot.index()] = Glide::default();
    }

    /// Starts to load what [`Self::set`] will need.
    pub fn prefetch(&self, slot: Slot) {
        for input in bits(self.glides[slot.index()].during) {
            prefetch(&self.ramps[slot.index() * INPUTS + input]);
        }
    }

    /// Heads for `wanted` from frame `now`, or jumps there if there is no `rate` to glide at.
    /// `direct` is the energy of the direct path in each band, on the scale of `wanted`.
    pub fn set(
        &mut self,
        slot: Slot,
        wanted: &Reverberation,
        direct: [f32; 3],
        now: u64,
        rate: Option<u32>,
    ) {
        let (glide, chunk) = (&mut self.glides[slot.index()], now / CHUNK as u64);
        let chunks = rate.map_or(0, |rate| (GLIDE_SECONDS * rate as f32) as u64 / CHUNK as u64);
        let (fed, left) = (glide.inputs(chunk), glide.end.saturating_sub(chunk) as f32);
        let pace = if chunks == 0 { 0.0 } else { (chunks as f32).recip() };
        let ramps = &mut self.ramps[slot.index() * INPUTS..][..INPUTS];
        let turn = Turn { fed, left, pace };

        let (mut after, mut loudest) = (0, 0.0_f32);
        let late_field = field(wanted.late_direction);
        for (band, direct) in direct.into_iter().enumerate() {
            let (early, late) = (wanted.early[band], wanted.late[band]);
            let blend = Blend::new(band, direct, early, late, wanted.decay_time[band]);
            // The start of the late networks' sound is early energy from the late direction.
            let early_field = field(std::array::from_fn(|axis| {
                let wanted = wanted.early_direction[axis];
                wanted + (wanted - late_field[1 + axis]) * blend.spill
            }));
            for (network, gain, field) in [
                (0, blend.early, early_field),
                (blend.network, blend.late[0], late_field),
                (blend.network + 1, blend.late[1], late_field),
            ] {
                if gain > MIN_GAIN {
                    turn.aim(ramps, band * NETWORKS + network, field.map(|share| share * gain));
                    after |= 1 << (band * NETWORKS + network);
                    loudest = loudest.max(gain);
                }
            }
        }
        let mut during = after;
        for input in bits(fed & !after) {
            if turn.aim(ramps, input, [0.0; _]) > MIN_GAIN.max(NEGLIGIBLE * loudest) {
                during |= 1 << input;
            }
        }
        *glide = Glide { end: chunk + chunks, during, after };
    }

    /// Sends the `samples` of a voice from frame `now`, times both `gains`, and says whether the
    /// voice has any reverberation. Call [`Self::flush`] before the next frames.
    #[inline(always)]
    pub fn feed<S: Simd>(
        &mut self,
        simd: S,
        slot: Slot,
        samples: &[f32],
        gains: [Gain; 2],
        now: u64,
        bank: &mut ReverbBank,
    ) -> bool {
        let (glide, chunk) = (self.glides[slot.index()], now / CHUNK as u64);
        let inputs = glide.inputs(chunk);
        if inputs == 0 {
            return false;
        }
        let batch = &mut *self.batch;
        let index = batch.len % BATCH;
        batch.len += 1;
        batch.sources[index] = (slot.index(), glide.end.saturating_sub(chunk) as f32);
        for input in bits(inputs) {
            batch.feeders[input] |= 1 << index;
            prefetch(&self.ramps[slot.index() * INPUTS + input]);
        }

        let (signal, start) = (&mut batch.signals[index], (now % CHUNK as u64) as usize);
        let end = start + samples.len();
        signal[..CHUNK].fill(0.0);
        signal[(end - 1) / CHUNK * CHUNK..][..CHUNK].fill(0.0);
        gains[0].write(samples, &mut signal[start..end]);
        if !gains[1].is_unity() {
            gains[1].apply(&mut signal[start..end]);
        }
        if batch.len == BATCH {
            self.flush(simd, now, samples.len(), bank);
        }
        true
    }

    /// Adds the signals that have been gathered to the bank's inputs.
    #[inline(never)]
    pub fn flush<S: Simd>(&mut self, simd: S, now: u64, frames: usize, bank: &mut ReverbBank) {
        if std::mem::take(&mut self.batch.len) == 0 {
            return;
        }
        simd.vectorize(
            #[inline(always)]
            || {
                for input in 0..INPUTS {
                    self.flush_input(simd, input, now, frames, bank);
                }
            },
        );
    }

    #[inline(always)]
    fn flush_input<S: Simd>(
        &mut self,
        simd: S,
        input: usize,
        now: u64,
        frames: usize,
        bank: &mut ReverbBank,
    ) {
        let Batch { signals, gains, sources, feeders, .. } = &mut *self.batch;
        let feeders = std::mem::take(&mut feeders[input]);
        if feeders == 0 {
            return;
        }
        let elapsed = f32x16::from_fn(simd, |chunk| chunk as f32);
        for (gains, index) in gains.iter_mut().zip(bits(feeders)) {
            let (slot, left) = sources[index];
            let ramps = &self.ramps[slot * INPUTS + input];
            let left = (f32x16::splat(simd, left) - elapsed).max(0.0);
            for (channel, gains) in gains.iter_mut().enumerate() {
                left.mul_add(ramps[CHANNELS + channel], ramps[channel]).store_slice(gains);
            }
        }

        // Ten sums stay in registers while all the signals are added to them.
        let width = S::f32s::LEN;
        let load = |samples: &[f32], at: usize| S::f32s::from_slice(simd, &samples[at..at + width]);
        let chunks = ((now % CHUNK as u64) as usize + frames).div_ceil(CHUNK).min(CHUNKS);
        for chunk in 0..chunks {
            let out = bank.input(now / CHUNK as u64 + chunk as u64, input);
            for at in (0..CHUNK).step_by(2 * width) {
                let mut sums = [[S::f32s::splat(simd, 0.0); 2]; CHANNELS];
                for (sums, out) in sums.iter_mut().zip(&*out) {
                    *sums = [load(out, at), load(out, at + width)];
                }
                for (gains, index) in gains.iter().zip(bits(feeders)) {
                    let signal = &signals[index][chunk * CHUNK..][..CHUNK];
                    let samples = [load(signal, at), load(signal, at + width)];
                    for (sums, gains) in sums.iter_mut().zip(gains) {
                        let gain = S::f32s::splat(simd, gains[chunk]);
                        *sums =
                            [samples[0].mul_add(gain, sums[0]), samples[1].mul_add(gain, sums[1])];
                    }
                }
                for (sums, out) in sums.iter().zip(&mut *out) {
                    sums[0].store_slice(&mut out[at..at + width]);
                    sums[1].store_slice(&mut out[at + width..at + 2 * width]);
                }
            }
        }
    }
}

/// The bank's channels for a unit of pressure with a mean intensity vector, which is shortened to a
/// length of 1 if need be.
#[inline]
fn field([x, y, z]: [f32; 3]) -> [f32; CHANNELS] {
    let square = x * x + y * y + z * z;
    let scale = if square > 1.0 { square.sqrt().recip() } else { 1.0 };
    [1.0, x * scale, y * scale, z * scale, (1.0 - square).max(0.0).sqrt()]
}
