//! Convex polygons in space, which planes cut.

use glam::{Vec2, Vec3, Vec3Swizzles};
use roomtone_level::FAR;
use roomtone_zones::Bounds;

/// Its corners run anticlockwise, as seen from above.
#[derive(Clone, Debug)]
pub struct Polygon(pub Vec<Vec3>);

impl Polygon {
    pub fn rectangle(min: Vec2, max: Vec2, height: f32) -> Self {
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        Self(corners.map(|corner| corner.extend(height)).into())
    }

    pub fn bounds(&self) -> Bounds {
        let min = self.0.iter().copied().fold(Vec3::INFINITY, Vec3::min);
        let max = self.0.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
        Bounds { min: min.into(), max: max.into() }
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// As seen from above.
    pub fn area(&self) -> f32 {
        let first = self.0[0].xy();
        self.edges().map(|(from, to)| (from.xy() - first).perp_dot(to.xy() - first) / 2.0).sum()
    }

    /// The parts behind a plane and in front of it. What lies in the plane is behind it.
    pub fn split(self, normal: Vec3, distance: f32) -> [Option<Self>; 2] {
        let height = |point: Vec3| normal.dot(point) - distance;
        if self.0.iter().all(|&corner| height(corner) <= 0.0) {
            return [Some(self), None];
        }
        if self.0.iter().all(|&corner| height(corner) >= 0.0) {
            return [None, Some(self)];
        }
        let (mut behind, mut ahead) = (Vec::new(), Vec::new());
        for (from, to) in self.edges() {
            let (here, there) = (height(from), height(to));
            behind.extend((here <= 0.0).then_some(from));
            ahead.extend((here >= 0.0).then_some(from));
            if here * there < 0.0 {
                // Always from the same end, so that polygons which share the edge share the point.
                let (low, high) = if here < 0.0 { (from, to) } else { (to, from) };
                let point = low + (high - low) * (height(low) / (height(low) - height(high)));
                behind.push(point);
                ahead.push(point);
            }
        }
        [behind, ahead].map(|corners| (corners.len() >= 3).then_some(Self(corners)))
    }

    /// The part within a box. The rest is added to `outside`, unless there is no such part.
    pub fn within(&self, bounds: Bounds, outside: &mut Vec<Self>) -> Option<Self> {
        let mut offcuts = Vec::new();
        let mut inside = self.clone();
        for axis in [2, 0, 1] {
            for (sign, face) in [(-1.0, bounds.min[axis]), (1.0, bounds.max[axis])] {
                let [behind, ahead] = inside.split(Vec3::AXES[axis] * sign, face * sign);
                inside = behind?;
                offcuts.extend(ahead);
            }
        }
        outside.append(&mut offcuts);
        Some(inside)
    }
}

/// Whether two boxes overlap, as seen from above.
pub fn overlap(a: &Bounds, b: &Bounds) -> bool {
    (0..2).all(|axis| a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis])
}

/// A box's corners, as seen from above.
pub fn footprint(bounds: Bounds) -> [Vec2; 2] {
    [bounds.min, bounds.max].map(|corner| in_range(Vec3::from(corner)))
}

/// A point as seen from above, moved to where a level can be. A zone may have any size.
pub fn in_range(point: Vec3) -> Vec2 {
    point.xy().max(Vec2::splat(-FAR)).min(Vec2::splat(FAR))
}
