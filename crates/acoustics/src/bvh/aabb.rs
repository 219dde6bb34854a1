use glam::Vec3A;

/// An axis-aligned bounding box, in SIMD registers.
#[derive(Clone, Copy)]
pub struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::splat(1e15), max: Vec3A::splat(-1e15) };

    pub fn of_point(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    pub fn between(corner: Vec3A, opposite: Vec3A) -> Self {
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn centre(self) -> Vec3A {
        self.min.midpoint(self.max)
    }

    /// Half its surface area, which is in proportion to the chance that a ray hits it.
    pub fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.dot(Vec3A::new(size.y, size.z, size.x))
    }
}
