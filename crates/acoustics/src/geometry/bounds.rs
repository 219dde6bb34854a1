use std::array;

/// An axis-aligned box, borders included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: [f32; 3],
    /// The highest corner.
    pub max: [f32; 3],
}

impl Bounds {
    /// The box between two opposite corners, given in any order on each axis.
    pub fn new(mut min: [f32; 3], mut max: [f32; 3]) -> Self {
        for (low, high) in min.iter_mut().zip(&mut max) {
            if low > high {
                std::mem::swap(low, high);
            }
        }
        Self { min, max }
    }

    /// The length along each axis.
    pub fn size(&self) -> [f32; 3] {
        array::from_fn(|axis| self.max[axis] - self.min[axis])
    }

    /// The product of the three lengths. It may underflow to 0 or overflow, but is never NaN.
    pub fn volume(&self) -> f32 {
        let [x, y, z] = self.size();
        (x * y * z).max(0.0)
    }

    /// Whether the box has no length along some axis.
    pub fn is_flat(&self) -> bool {
        self.size().contains(&0.0)
    }

    /// Whether the point is inside or on a border. No box contains NaN.
    #[inline]
    pub fn contains(&self, point: [f32; 3]) -> bool {
        let within = |axis: usize| self.min[axis] <= point[axis] && point[axis] <= self.max[axis];
        within(0) && within(1) && within(2)
    }

    /// Whether the two interiors meet. Boxes that only touch do not overlap.
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    /// The box that both share, which is flat if they only touch.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let min: [f32; 3] = array::from_fn(|axis| self.min[axis].max(other.min[axis]));
        let max: [f32; 3] = array::from_fn(|axis| self.max[axis].min(other.max[axis]));
        (0..3).all(|axis| min[axis] <= max[axis]).then_some(Self { min, max })
    }

    /// The box with each face moved out by `margin`, which must not be negative.
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min.map(|low| low - margin), max: self.max.map(|high| high + margin) }
    }

    /// The point in the middle.
    pub fn centre(&self) -> [f32; 3] {
        array::from_fn(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// The smallest box round both.
    pub fn union(mut self, other: Self) -> Self {
        // Unlike `f32::min` and `max`, comparisons choose between 0 and −0 alike on every machine.
        for axis in 0..3 {
            if other.min[axis] < self.min[axis] {
                self.min[axis] = other.min[axis];
            }
            if other.max[axis] > self.max[axis] {
                self.max[axis] = other.max[axis];
            }
        }
        self
    }
}
