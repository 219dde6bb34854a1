//! Numbers of a layer that can move.

use std::ops::Mul;

/// A number that may follow time and controls. A plain `f32` converts into one, and they multiply:
///
/// ```
/// use roomtone::patch::Param;
///
/// let spin_up = Param::sweep([(0.0, 0.25), (1.5, 1.0)]);
/// let pitch = spin_up * Param::control("load", [1.0, 0.8]) * 220.0;
/// ```
///
/// Between its points, a frequency moves by equal ratios, and anything else by equal amounts.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Param {
    pub(super) constant: f32,
    pub(super) factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Factor {
    /// `None` follows time.
    pub control: Option<Box<str>>,
    pub points: Vec<(f32, f32)>,
}

impl Param {
    /// Passes through up to 32 points, each a time and a value, and is level beyond them. Times are
    /// seconds from the end of the layer's delay, in order. Two points at one time make a jump.
    pub fn sweep(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self::following(None, points.into_iter().collect())
    }

    /// Follows a control through 2 to 32 `values`, which are spread evenly from 0 to 1.
    pub fn control(name: &str, values: impl IntoIterator<Item = f32>) -> Self {
        let values = Vec::from_iter(values);
        let place = |index: usize| index as f32 / (values.len() - 1) as f32;
        let points = values.iter().enumerate().map(|(index, &value)| (place(index), value));
        Self::following(Some(name.into()), points.collect())
    }

    fn following(control: Option<Box<str>>, points: Vec<(f32, f32)>) -> Self {
        Self { constant: 1.0, factors: vec![Factor { control, points }] }
    }
}

impl From<f32> for Param {
    fn from(constant: f32) -> Self {
        Self { constant, factors: Vec::new() }
    }
}

impl<T: Into<Self>> Mul<T> for Param {
    type Output = Self;

    fn mul(mut self, other: T) -> Self {
        let other = other.into();
        self.constant *= other.constant;
        self.factors.extend(other.factors);
        self
    }
}
