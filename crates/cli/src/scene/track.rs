//! A vector, or a single number, that changes with time.

use super::{Time, seconds};

/// Straight between its points, and still before the first and after the last.
#[derive(Clone)]
pub struct Track<const N: usize = 3> {
    points: Vec<(Time, [f64; N])>,
}

impl<const N: usize> Track<N> {
    /// There must be a point, and times must not go back. Two points at one time make a jump.
    pub fn new(points: Vec<(Time, [f64; N])>) -> Self {
        debug_assert!(!points.is_empty() && points.is_sorted_by_key(|point| point.0));
        Self { points }
    }

    pub fn still(vector: [f64; N]) -> Self {
        Self::new(vec![(0, vector)])
    }

    /// The value at each of its points.
    pub fn values(&self) -> impl Iterator<Item = [f64; N]> {
        self.points.iter().map(|point| point.1)
    }

    pub fn map(self, change: impl Fn([f64; N]) -> [f64; N]) -> Self {
        Self::new(self.points.into_iter().map(|(time, value)| (time, change(value))).collect())
    }

    pub fn is_moving(&self) -> bool {
        self.points.len() > 1
    }

    /// Itself, unless there is nothing to follow.
    pub fn if_moving(self) -> Option<Self> {
        self.is_moving().then_some(self)
    }

    pub fn at(&self, time: Time) -> [f32; N] {
        let ((start, from), velocity) = self.leg(time);
        std::array::from_fn(|axis| (from[axis] + velocity[axis] * seconds(time - start)) as f32)
    }

    /// In units a second.
    pub fn velocity(&self, time: Time) -> [f32; N] {
        self.leg(time).1.map(|speed| speed as f32)
    }

    /// The point that was last passed, and the velocity since.
    fn leg(&self, time: Time) -> ((Time, [f64; N]), [f64; N]) {
        let next = self.points.partition_point(|point| point.0 <= time);
        let (start, from) = self.points[next.saturating_sub(1)];
        let velocity = match self.points.get(next) {
            Some(&(end, to)) if next > 0 => {
                std::array::from_fn(|axis| (to[axis] - from[axis]) / seconds(end - start))
            }
            _ => [0.0; N],
        };
        ((start, from), velocity)
    }
}
