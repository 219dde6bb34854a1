//! Values that follow time and controls.

use fearless_simd::{f32x8, prelude::*};

use super::MAX_CONTROLS;
use super::chunk::Points;
use roomtone_dsp::math::{exp2, unit};

/// Two points at one place make a leg this wide, which is a jump.
const NARROWEST_LEG: f32 = 1e-6;

/// What a factor of a [`Curve`] follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Seconds since the layer began.
    Time,
    /// A control, by its number.
    Control(usize),
}

/// How a [`Curve`] goes from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// By equal amounts.
    Linear,
    /// By equal ratios, as a frequency should. Every value must be above 0.
    Geometric,
}

/// A constant, times any number of factors that each follow an [`Input`].
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    constant: f32,
    scale: Scale,
    factors: Vec<Factor>,
}

/// On a geometric scale, its values are in octaves.
#[derive(Clone, Debug, PartialEq)]
struct Factor {
    input: Input,
    first: f32,
    legs: Box<[Leg]>,
}

/// The segment from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Leg {
    start: f32,
    /// One over its width.
    pace: f32,
    rise: f32,
}

impl Curve {
    /// A curve that stays at `constant`.
    pub fn new(constant: f32, scale: Scale) -> Self {
        Self { constant, scale, factors: Vec::new() }
    }

    /// Multiplies it by a line through `points`, each an input and a value, in the order of their
    /// inputs. The line is level beyond its ends.
    pub fn multiply(&mut self, input: Input, points: &[(f32, f32)]) {
        let scaled = |value: f32| if self.scale == Scale::Linear { value } else { value.log2() };
        let legs = points.iter().zip(points.iter().skip(1)).map(|(from, to)| Leg {
            start: from.0,
            pace: (to.0 - from.0).max(NARROWEST_LEG).recip(),
            rise: scaled(to.1) - scaled(from.1),
        });
        let legs = legs.filter(|leg| leg.rise != 0.0).collect();
        let first = scaled(points.first().map_or(1.0, |point| point.1));
        self.factors.push(Factor { input, first, legs });
    }

    /// Multiplies it by a constant.
    pub fn amplify(&mut self, factor: f32) {
        self.constant *= factor;
    }

    /// The time from which only controls move it.
    pub(super) fn settles_at(&self) -> f32 {
        let sweeps = self.factors.iter().filter(|factor| factor.input == Input::Time);
        let last_legs = sweeps.filter_map(|factor| factor.legs.last());
        last_legs.map(|leg| leg.start + leg.pace.recip()).fold(0.0, f32::max)
    }

    /// Its values at `points`, where the layer is `age` seconds old.
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, points: &Points<S>, age: f32x8<S>) -> f32x8<S> {
        let mut product = f32x8::splat(age.simd, self.constant);
        for factor in &self.factors {
            let input = match factor.input {
                Input::Time => age,
                Input::Control(index) => points.controls[index % MAX_CONTROLS],
            };
            let mut value = f32x8::splat(age.simd, factor.first);
            for leg in &factor.legs {
                value = unit((input - leg.start) * leg.pace).mul_add(leg.rise, value);
            }
            product *= if self.scale == Scale::Linear { value } else { exp2(value) };
        }
        product
    }
}
