//! Low and high shelving filters, run on eight signals at once.

use std::f32::consts::{PI, SQRT_2};

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::chunk::{CHUNK, Chunk, FLOOR, Glide, Pace};

/// Signals in one [`ShelfBank`].
pub const LANES: usize = 8;

/// A frequency as the bilinear transform sees it. One that `rate` cannot carry is held just inside.
pub fn warp(frequency: f32, rate: f32) -> f32 {
    (PI * (frequency / rate).min(0.49)).tan()
}

/// A second-order shelf, as steep as it can be without overshoot.
///
/// Any values of the fields make such a shelf, so they are safe to interpolate.
#[derive(Clone, Copy)]
pub struct Shelf {
    /// The warped frequency of the poles.
    pub corner: f32,
    /// The square roots of the gains far below and far above the corner.
    roots: [f32; 2],
}

impl Shelf {
    pub const FLAT: Self = Self {
        corner: 1.0,
        roots: [1.0; 2],
    };

    /// Has `gain` at the warped frequency `centre`, and its square far below.
    pub fn low(centre: f32, gain: f32) -> Self {
        Self {
            corner: centre / gain.sqrt(),
            roots: [gain, 1.0],
        }
    }

    /// Has `gain` at the warped frequency `centre`, and its square far above.
    pub fn high(centre: f32, gain: f32) -> Self {
        Self {
            corner: centre * gain.sqrt(),
            roots: [1.0, gain],
        }
    }

    pub fn amplified(mut self, gain: f32) -> Self {
        self.roots = self.roots.map(|root| root * gain.sqrt());
        self
    }

    fn power_at(&self, warped: f32) -> f32 {
        let above = (warped / self.corner).powi(4);
        (self.roots[0].powi(4) + self.roots[1].powi(4) * above) / (1.0 + above)
    }
}

/// A low shelf and a high shelf in series.
#[derive(Clone, Copy)]
pub struct Tone(pub [Shelf; 2]);

impl Tone {
    pub const FLAT: Self = Self([Shelf::FLAT; 2]);

    /// The gain in power at a warped frequency.
    pub fn power_at(&self, warped: f32) -> f32 {
        self.0[0].power_at(warped) * self.0[1].power_at(warped)
    }
}

/// Gives each of eight signals its own [`Tone`]. A recursive filter cannot be vectorised along
/// time, so the signals are turned to lie one in each lane.
pub struct ShelfBank {
    sections: [Section; 2],
}

impl ShelfBank {
    pub fn new() -> Self {
        Self {
            sections: [Section::new(), Section::new()],
        }
    }

    pub fn aim(&mut self, tones: &[Tone; LANES], pace: Pace) {
        for (index, section) in self.sections.iter_mut().enumerate() {
            let shelves = tones.map(|tone| tone.0[index]);
            let [corner, below, above] = &mut section.shape;
            corner.aim(shelves.map(|shelf| shelf.corner), pace);
            below.aim(shelves.map(|shelf| shelf.roots[0]), pace);
            above.aim(shelves.map(|shelf| shelf.roots[1]), pace);
            if pace == Pace::AT_ONCE {
                section.state = [[0.0; LANES]; 2];
            }
        }
    }

    /// Filters in place. Results below [`FLOOR`] become zero.
    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, signals: &mut [Chunk; LANES]) {
        let [low, high] = &mut self.sections;
        let mut filters = [low.start(simd), high.start(simd)];
        for start in (0..CHUNK).step_by(4) {
            let frames = start..start + 4;
            let mut tile = [f32x8::splat(simd, 0.0); 4];
            for (row, vector) in tile.iter_mut().enumerate() {
                let upper = f32x4::from_slice(simd, &signals[row + 4][frames.clone()]);
                *vector = f32x4::from_slice(simd, &signals[row][frames.clone()]).combine(upper);
            }
            tile = transpose_halves(tile);
            for frame in &mut tile {
                let bass_shaped = filters[0].tick(*frame);
                *frame = flush(filters[1].tick(bass_shaped), FLOOR);
            }
            for (row, vector) in transpose_halves(tile).into_iter().enumerate() {
                let (lower, upper) = vector.split();
                lower.store_slice(&mut signals[row][frames.clone()]);
                upper.store_slice(&mut signals[row + 4][frames.clone()]);
            }
        }
        low.finish(&filters[0]);
        high.finish(&filters[1]);
    }
}

/// One shelf in each lane: a trapezoidal state-variable filter, which stays quiet while its
/// coefficients move and precise at low corners.
struct Section {
    /// The corner and the two roots of each lane's [`Shelf`].
    shape: [Glide<LANES>; 3],
    coefficients: [[f32; LANES]; 6],
    state: [[f32; LANES]; 2],
}

impl Section {
    /// Far enough below [`FLOOR`] that flushing cannot stall the decay of a low corner.
    const STATE_FLOOR: f32 = 1e-18;

    fn new() -> Self {
        Self {
            shape: [Glide::new(), Glide::new(), Glide::new()],
            coefficients: [[0.0; LANES]; 6],
            state: [[0.0; LANES]; 2],
        }
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S) -> Filter<S> {
        let [corner, below, above] = &mut self.shape;
        if corner.advance() | below.advance() | above.advance() {
            self.update_coefficients(simd);
        }
        let mut coefficients = [f32x8::splat(simd, 0.0); 6];
        for (vector, lanes) in coefficients.iter_mut().zip(self.coefficients) {
            *vector = lanes.simd_into(simd);
        }
        Filter {
            coefficients,
            band: self.state[0].simd_into(simd),
            low: self.state[1].simd_into(simd),
        }
    }

    #[inline(always)]
    fn update_coefficients<S: Simd>(&mut self, simd: S) {
        let corner = f32x8::load_array(simd, self.shape[0].now);
        let below = f32x8::load_array(simd, self.shape[1].now);
        let above = f32x8::load_array(simd, self.shape[2].now);
        let first = (corner * (corner + SQRT_2) + 1.0).recip();
        let second = first * corner;
        let third = second * corner;
        // The output, as shares of the input and of its band-pass and low-pass.
        let input = above * above;
        let band = (below * above - input) * SQRT_2;
        let low = below * below - input;
        self.coefficients = [
            (first * 2.0 - 1.0).to_array(),
            (second * 2.0).to_array(),
            (third * 2.0).to_array(),
            (input + band * second + low * third).to_array(),
            (band * first + low * second).to_array(),
            (below * below).to_array(),
        ];
    }

    #[inline(always)]
    fn finish<S: Simd>(&mut self, filter: &Filter<S>) {
        self.state = [
            flush(filter.band, Self::STATE_FLOOR).to_array(),
            flush(filter.low, Self::STATE_FLOOR).to_array(),
        ];
    }
}

/// A [`Section`] held in registers for the length of a chunk.
struct Filter<S: Simd> {
    coefficients: [f32x8<S>; 6],
    band: f32x8<S>,
    low: f32x8<S>,
}

impl<S: Simd> Filter<S> {
    #[inline(always)]
    fn tick(&mut self, input: f32x8<S>) -> f32x8<S> {
        let [keep, couple, settle, from_rest, from_band, from_low] = self.coefficients;
        let (band, low, rest) = (self.band, self.low, input - self.low);
        self.band = rest.mul_add(couple, band * keep);
        self.low = rest.mul_add(settle, band.mul_add(couple, low));
        rest.mul_add(from_rest, band.mul_add(from_band, low * from_low))
    }
}

#[inline(always)]
fn flush<S: Simd>(values: f32x8<S>, floor: f32) -> f32x8<S> {
    let zero = f32x8::splat(values.simd, 0.0);
    values.abs().simd_lt(floor).select(zero, values)
}

/// Transposes the 4 × 4 square in each half of the vectors. Shuffles that cross the halves cost more.
#[inline(always)]
fn transpose_halves<S: Simd>(rows: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let (even_front, even_back) = interleave_halves(rows[0], rows[2]);
    let (odd_front, odd_back) = interleave_halves(rows[1], rows[3]);
    let (first, second) = interleave_halves(even_front, odd_front);
    let (third, fourth) = interleave_halves(even_back, odd_back);
    [first, second, third, fourth]
}

#[inline(always)]
fn interleave_halves<S: Simd>(first: f32x8<S>, second: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let (first, second) = (first.split(), second.split());
    let (lower, upper) = (first.0.interleave(second.0), first.1.interleave(second.1));
    (lower.0.combine(upper.0), lower.1.combine(upper.1))
}
