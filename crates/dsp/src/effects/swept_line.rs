//! The recent past of four channels, to be read at a delay that moves: for the chorus and the pitch shifter.

use fearless_simd::{f32x4, prelude::*};

/// How many frames a [`Tap`] reads.
const POINTS: usize = 4;

/// A ring with a channel in each lane, addressed by a count of frames that may wrap. Its first frames
/// are repeated after its last, so that a tap never wraps.
pub struct SweptLine {
    frames: Box<[[f32; 4]]>,
    mask: usize,
}

impl SweptLine {
    /// Enough for so many channels, each of which holds `frames` frames.
    pub fn for_channels(channels: usize, frames: usize) -> Vec<Self> {
        let length = (frames + POINTS).next_power_of_two();
        let new = |_| Self { frames: vec![[0.0; 4]; length + POINTS].into(), mask: length - 1 };
        (0..channels.div_ceil(4)).map(new).collect()
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, frame: usize, samples: f32x4<S>) {
        let index = frame & self.mask;
        self.frames[index] = samples.to_array();
        if index < POINTS {
            self.frames[index + self.mask + 1] = samples.to_array();
        }
    }

    /// What was stored some time before `frame`.
    #[inline(always)]
    pub fn tap<S: Simd>(&self, simd: S, frame: usize, tap: &Tap) -> f32x4<S> {
        let points = &self.frames[frame.wrapping_sub(tap.oldest as usize) & self.mask..][..POINTS];
        let (point, weights) = (|index: usize| f32x4::load_array(simd, points[index]), tap.weights);
        point(0).mul_add(weights[0], point(1) * weights[1])
            + point(2).mul_add(weights[2], point(3) * weights[3])
    }
}

/// A delay that need not be whole, as the weights of a cubic spline. All channels share it.
#[derive(Clone, Copy, Default)]
pub struct Tap {
    oldest: u32,
    weights: [f32; POINTS],
}

impl Tap {
    /// The least delay, in frames, at which it reads nothing of the present frame.
    pub const SHORTEST: f32 = 2.0;

    /// Keeps the treble best. `delay` is in frames.
    #[inline(always)]
    pub fn catmull_rom(delay: f32, gain: f32) -> Self {
        let (oldest, t) = Self::split(delay);
        let weights = [
            t * t * (t - 1.0),
            t * (1.0 + t * (4.0 - 3.0 * t)),
            2.0 + t * t * (3.0 * t - 5.0),
            t * (t * (2.0 - t) - 1.0),
        ];
        Self { oldest, weights: weights.map(|it| it * (gain / 2.0)) }
    }

    /// Loses 6 dB at a third of the sample rate, but about as much at any delay, so that a sweep does
    /// not modulate the treble.
    #[inline(always)]
    pub fn b_spline(delay: f32) -> Self {
        let (oldest, t) = Self::split(delay);
        let (inner, u) = (|t: f32| 4.0 + t * t * (3.0 * t - 6.0), 1.0 - t);
        Self {
            oldest,
            weights: [t * t * t, inner(u), inner(t), u * u * u].map(|it| it * (1.0 / 6.0)),
        }
    }

    #[inline(always)]
    fn split(delay: f32) -> (u32, f32) {
        let whole = delay as i32;
        (whole as u32 + 2, delay - whole as f32)
    }
}
