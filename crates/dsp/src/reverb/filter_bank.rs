//! Runs a low and a high shelf on several signals at once.

use std::f32::consts::SQRT_2;

use fearless_simd::{f32x4, prelude::*};

use super::chunk::{CHUNK, Chunk, ChunkGlide, FLOOR, Pace};
use super::tone::{ShelfShape, Tone};
use crate::transpose_four;

/// Gives each of `N` signals its own [`Tone`]. A recursive filter cannot be vectorised along time,
/// so the signals are transposed to lie one in each lane.
#[repr(C, align(64))]
pub struct FilterBank<const N: usize> {
    frames: [[f32; N]; CHUNK],
    low: Section<N>,
    high: Section<N>,
}

impl<const N: usize> FilterBank<N> {
    pub fn new() -> Self {
        Self { frames: [[0.0; N]; CHUNK], low: Section::new(), high: Section::new() }
    }

    pub fn aim(&mut self, tones: &[Tone; N], pace: Pace) {
        self.low.aim(tones.map(|Tone([low, _])| low), pace);
        self.high.aim(tones.map(|Tone([_, high])| high), pace);
    }

    /// Filters in place, on vectors `V` of `N` lanes. Results below [`FLOOR`] become zero.
    #[inline(always)]
    pub fn process<S: Simd, V>(&mut self, simd: S, signals: &mut [Chunk; N])
    where
        V: SimdFloat<S, Element = f32, Array = [f32; N]>,
    {
        // Three short loops run faster than one long one, whose steps would wait on each other.
        for (frame, frames) in (0..).step_by(4).zip(self.frames.as_chunks_mut::<4>().0) {
            for (lane, signals) in (0..).step_by(4).zip(signals.as_chunks::<4>().0) {
                transpose(simd, signals, frame, frames, lane);
            }
        }
        self.high.advance();
        let mut high = self.high.start::<S, V>(simd);
        let mut low = self.low.start::<S, V>(simd);
        if self.low.advance() {
            // The steps of a low shelf would be zipper noise above the bass that it changes, where nothing
            // masks them. So its coefficients move on every frame.
            let mut slopes = self.low.start::<S, V>(simd).coefficients;
            for (slope, from) in slopes.iter_mut().zip(low.coefficients) {
                *slope = (*slope - from) * (1.0 / CHUNK as f32);
            }
            for frame in &mut self.frames {
                let output = high.tick(low.tick(V::load_array_ref(simd, frame)));
                flush(simd, output, FLOOR).store_array(frame);
                for (coefficient, slope) in low.coefficients.iter_mut().zip(slopes) {
                    *coefficient += slope;
                }
            }
        } else {
            for frame in &mut self.frames {
                let input = V::load_array_ref(simd, frame);
                let output = high.tick(if self.low.flat { input } else { low.tick(input) });
                flush(simd, output, FLOOR).store_array(frame);
            }
        }
        self.low.finish(simd, &low);
        self.high.finish(simd, &high);
        for (frame, frames) in (0..).step_by(4).zip(self.frames.as_chunks::<4>().0) {
            for (lane, signals) in (0..).step_by(4).zip(signals.as_chunks_mut::<4>().0) {
                transpose(simd, frames, lane, signals, frame);
            }
        }
    }
}

/// One shelf in each lane: a trapezoidal state-variable filter, which stays quiet while its
/// coefficients move and precise at low corners.
struct Section<const N: usize> {
    coefficients: [[f32; N]; 6],
    state: [[f32; N]; 2],
    /// The corner and the two roots of each lane's [`ShelfShape`].
    shape: [ChunkGlide<N>; 3],
    /// Whether every lane passes its input unchanged.
    flat: bool,
}

impl<const N: usize> Section<N> {
    /// Far enough below [`FLOOR`] that flushing cannot stall the decay of a low corner.
    const STATE_FLOOR: f32 = 1e-18;

    fn new() -> Self {
        Self {
            coefficients: [[0.0; N]; 6],
            state: [[0.0; N]; 2],
            shape: [ChunkGlide::new(), ChunkGlide::new(), ChunkGlide::new()],
            flat: false,
        }
    }

    fn aim(&mut self, shelves: [ShelfShape; N], pace: Pace) {
        let [corner, below, above] = &mut self.shape;
        corner.aim(shelves.map(|shelf| shelf.corner), pace);
        below.aim(shelves.map(|shelf| shelf.roots[0]), pace);
        above.aim(shelves.map(|shelf| shelf.roots[1]), pace);
        if pace == Pace::AT_ONCE || self.flat {
            self.state = [[0.0; N]; 2];
            self.update_coefficients();
        }
    }

    /// Returns whether the response has changed.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let [corner, below, above] = &mut self.shape;
        let moved = corner.advance() | below.advance() | above.advance();
        if moved {
            self.update_coefficients();
        }
        moved && !self.flat
    }

    #[inline(always)]
    fn update_coefficients(&mut self) {
        let [corners, below, above] = [self.shape[0].now, self.shape[1].now, self.shape[2].now];
        self.flat = below == [1.0; N] && above == [1.0; N];
        let [keep, couple, settle, from_rest, from_band, from_low] = &mut self.coefficients;
        for (lane, corner) in corners.into_iter().enumerate() {
            let first = 1.0 / (corner * (corner + SQRT_2) + 1.0);
            let (second, third) = (first * corner, first * corner * corner);
            // The output, as shares of the input and of its band-pass and low-pass.
            let input = above[lane] * above[lane];
            let band = (below[lane] * above[lane] - input) * SQRT_2;
            let low = below[lane] * below[lane] - input;
            keep[lane] = 2.0 * first - 1.0;
            couple[lane] = 2.0 * second;
            settle[lane] = 2.0 * third;
            from_rest[lane] = input + band * second + low * third;
            from_band[lane] = band * first + low * second;
            from_low[lane] = below[lane] * below[lane];
        }
    }

    #[inline(always)]
    fn start<S: Simd, V>(&self, simd: S) -> Filter<V>
    where
        V: SimdFloat<S, Element = f32, Array = [f32; N]>,
    {
        let mut coefficients = [V::splat(simd, 0.0); 6];
        for (vector, lanes) in coefficients.iter_mut().zip(&self.coefficients) {
            *vector = V::load_array_ref(simd, lanes);
        }
        Filter {
            coefficients,
            band: V::load_array(simd, self.state[0]),
            low: V::load_array(simd, self.state[1]),
        }
    }

    #[inline(always)]
    fn finish<S: Simd, V>(&mut self, simd: S, filter: &Filter<V>)
    where
        V: SimdFloat<S, Element = f32, Array = [f32; N]>,
    {
        self.state = [
            flush(simd, filter.band, Self::STATE_FLOOR).to_array(),
            flush(simd, filter.low, Self::STATE_FLOOR).to_array(),
        ];
    }
}

/// A [`Section`] kept in registers for the length of a chunk.
struct Filter<V> {
    coefficients: [V; 6],
    band: V,
    low: V,
}

impl<V> Filter<V> {
    #[inline(always)]
    fn tick<S: Simd>(&mut self, input: V) -> V
    where
        V: SimdFloat<S>,
    {
        let [keep, couple, settle, from_rest, from_band, from_low] = self.coefficients;
        let (band, low, rest) = (self.band, self.low, input - self.low);
        self.band = rest.mul_add(couple, band * keep);
        self.low = rest.mul_add(settle, band.mul_add(couple, low));
        rest.mul_add(from_rest, band.mul_add(from_band, low * from_low))
    }
}

#[inline(always)]
fn flush<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, values: V, floor: f32) -> V {
    values.abs().simd_lt(floor).select(V::splat(simd, 0.0), values)
}

/// Copies the 4 × 4 square at one column of `from` to one column of `to`, transposed.
#[inline(always)]
fn transpose<S: Simd, const FROM: usize, const TO: usize>(
    simd: S,
    from: &[[f32; FROM]; 4],
    from_column: usize,
    to: &mut [[f32; TO]; 4],
    to_column: usize,
) {
    let mut rows = [f32x4::splat(simd, 0.0); 4];
    for (row, from) in rows.iter_mut().zip(from) {
        *row = f32x4::from_slice(simd, &from[from_column..][..4]);
    }
    for (row, to) in transpose_four(rows).iter().zip(to) {
        row.store_slice(&mut to[to_column..][..4]);
    }
}
