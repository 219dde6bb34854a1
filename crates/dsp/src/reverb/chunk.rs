//! The fixed run of frames that the reverb works on, and values that move from one to the next.

use fearless_simd::prelude::*;

/// Frames in one step of the reverb. It is also the reverb's latency, which the reflections' delay
/// absorbs, and the shortest possible feedback loop.
pub const CHUNK: usize = 32;

/// One step of one signal.
pub type Chunk = [f32; CHUNK];

pub const SILENCE: Chunk = [0.0; CHUNK];

/// Samples smaller than this (−160 dB) become zero, so a tail ends before it can turn denormal.
pub const FLOOR: f32 = 1e-8;

#[inline(always)]
pub fn is_silent(chunks: &[Chunk]) -> bool {
    for chunk in chunks {
        // Within a chunk, looking at every sample is faster than stopping at the first sound.
        if chunk.iter().fold(false, |any, &sample| any | (sample != 0.0)) {
            return false;
        }
    }
    true
}

#[inline(always)]
pub fn add(sum: &mut Chunk, other: &Chunk) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += other;
    }
}

#[inline(always)]
pub fn multiply(product: &mut Chunk, other: &Chunk) {
    for (product, other) in product.iter_mut().zip(other) {
        *product *= other;
    }
}

/// The number of chunks over which a change is spread. Zero makes it at once.
#[derive(Clone, Copy, PartialEq)]
pub struct Pace(pub u32);

impl Pace {
    pub const AT_ONCE: Self = Self(0);
}

/// Values that move to their targets in a straight line, one step a chunk.
pub struct ChunkGlide<const N: usize> {
    pub now: [f32; N],
    target: [f32; N],
    steps_left: u32,
}

impl<const N: usize> ChunkGlide<N> {
    pub fn new() -> Self {
        Self { now: [0.0; N], target: [0.0; N], steps_left: 0 }
    }

    pub fn aim(&mut self, target: [f32; N], pace: Pace) {
        if pace == Pace::AT_ONCE {
            (self.now, self.steps_left) = (target, 1);
        } else if target != self.target {
            self.steps_left = pace.0;
        }
        self.target = target;
    }

    /// Returns whether the values may differ from those of the last chunk.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        if self.steps_left == 0 {
            return false;
        }
        let remaining = 1.0 - 1.0 / self.steps_left as f32;
        for (now, target) in self.now.iter_mut().zip(&self.target) {
            *now = target + (*now - target) * remaining;
        }
        self.steps_left -= 1;
        true
    }
}

/// A value that glides frame by frame, for where a step each chunk would be zipper noise. The values come
/// first, where they are aligned for vectors.
#[repr(C, align(64))]
pub struct SampleGlide {
    values: Chunk,
    glide: ChunkGlide<1>,
    sloping: bool,
}

impl SampleGlide {
    pub fn new() -> Self {
        Self { glide: ChunkGlide::new(), values: SILENCE, sloping: false }
    }

    pub fn aim(&mut self, target: f32, pace: Pace) {
        self.glide.aim([target], pace);
    }

    /// Returns whether the values may differ from those of the last chunk.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let [from] = self.glide.now;
        let changed = self.glide.advance() | self.sloping;
        if changed {
            let slope = (self.glide.now[0] - from) / CHUNK as f32;
            self.sloping = slope != 0.0;
            for (frame, value) in self.values.iter_mut().enumerate() {
                *value = from + slope * frame as f32;
            }
        }
        changed
    }

    /// Moves on one chunk, and multiplies `signals` by the values.
    #[inline(always)]
    pub fn amplify(&mut self, signals: &mut [Chunk]) {
        self.advance();
        for signal in signals {
            multiply(signal, &self.values);
        }
    }
}

/// An orthogonal mixing matrix made of Givens rotations. It keeps the total power at any angle.
pub struct Rotation {
    tangent: SampleGlide,
    cosine: Chunk,
}

impl Rotation {
    pub fn new() -> Self {
        Self { tangent: SampleGlide::new(), cosine: [1.0; CHUNK] }
    }

    /// A `tangent` of 0 mixes nothing, and 1 shares every signal equally.
    pub fn aim(&mut self, tangent: f32, pace: Pace) {
        self.tangent.aim(tangent, pace);
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        if self.tangent.advance() {
            for (cosine, tangent) in self.cosine.iter_mut().zip(&self.tangent.values) {
                *cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
            }
        }
    }

    /// Mixes two or four signals, in the butterflies of a fast Hadamard transform.
    #[inline(always)]
    pub fn mix<S: Simd, const N: usize>(&self, simd: S, mut signals: [&mut Chunk; N]) {
        for start in (0..CHUNK).step_by(S::f32s::LEN) {
            let frames = start..start + S::f32s::LEN;
            let tangent = S::f32s::from_slice(simd, &self.tangent.values[frames.clone()]);
            let cosine = S::f32s::from_slice(simd, &self.cosine[frames.clone()]);
            let mut vectors = [tangent; N];
            for (vector, signal) in vectors.iter_mut().zip(&signals) {
                *vector = S::f32s::from_slice(simd, &signal[frames.clone()]);
            }
            let mut scale = S::f32s::splat(simd, 1.0);
            for _ in 0..N.ilog2() {
                let before = vectors;
                for pair in 0..N / 2 {
                    let (first, second) = (before[2 * pair], before[2 * pair + 1]);
                    vectors[pair] = second.mul_add(tangent, first);
                    vectors[pair + N / 2] = first.mul_add(-tangent, second);
                }
                scale *= cosine;
            }
            for (&vector, signal) in vectors.iter().zip(&mut signals) {
                (vector * scale).store_slice(&mut signal[frames.clone()]);
            }
        }
    }
}
