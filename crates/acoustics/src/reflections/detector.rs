//! The region round a source in which rays are counted.
//!
//! It is a sphere, cut by the planes of the walls that are near. So it can be far larger than a
//! sphere that touches no wall, and still counts nothing from the other side of one.

use std::f32::consts::PI;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use glam::{Vec3A, Vec4};

use super::sampling::even_direction;
use crate::scene::Scene;

/// Points that fill the unit ball evenly, which measure the region's volume.
const POINTS: usize = 256;
const WORDS: usize = POINTS / 64;

/// The coordinates of those points by axis, outermost first.
static BALL: LazyLock<[[f32; POINTS]; 3]> = LazyLock::new(|| {
    let point = |index: usize| {
        even_direction(index as u32) * (1.0 - (index as f32 + 0.5) / POINTS as f32).cbrt()
    };
    [0, 1, 2].map(|axis| std::array::from_fn(|index| point(index)[axis]))
});

/// Rays that look for walls. Each goes to the outermost point that is left and untried.
const PROBES: usize = 14;
const MOST_PLANES: usize = 20;

pub struct Detector {
    pub centre: Vec3A,
    pub radius: f32,
    /// Four to a group: the three axes of their normals, and the centre's height above each.
    planes: ArrayVec<[Vec4; 4], { MOST_PLANES / 4 }>,
    plane_count: usize,
    /// A bit for each of the ball's points that is in the region.
    inside: [u64; WORDS],
}

impl Detector {
    pub fn new(scene: &Scene, centre: Vec3A, radius: f32) -> Self {
        let mut detector =
            Self { centre, radius, planes: ArrayVec::new(), plane_count: 0, inside: [!0; _] };
        let mut index = 0;
        for _ in 0..PROBES {
            while index < POINTS && detector.inside[index / 64] & 1 << (index % 64) == 0 {
                index += 1;
            }
            let Some(point) = (index < POINTS).then(|| BALL.each_ref().map(|axis| axis[index]))
            else {
                break;
            };
            // Further than the rim, so as to find the walls that cut the sphere between two probes.
            detector.cut_toward(scene, centre + Vec3A::from(point) * (1.6 * radius));
            index += 1;
        }
        detector
    }

    /// Cuts the region at the first wall on the way to a point. Says whether there was one.
    pub fn cut_toward(&mut self, scene: &Scene, point: Vec3A) -> bool {
        let (direction, length) = (point - self.centre).normalize_and_length();
        let Some(wall) = scene.cast(self.centre, direction, length) else { return false };
        let height = -wall.distance * direction.dot(wall.normal);
        if height < self.radius && self.plane_count < MOST_PLANES {
            if self.plane_count.is_multiple_of(4) {
                self.planes.push([Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::ONE]);
            }
            let group = &mut self.planes[self.plane_count / 4];
            for (row, value) in group.iter_mut().zip(wall.normal.extend(height).to_array()) {
                row[self.plane_count % 4] = value;
            }
            self.plane_count += 1;

            let ([x, y, z], normal) = (&*BALL, wall.normal * self.radius);
            for (word, inside) in self.inside.iter_mut().enumerate() {
                let four =
                    |axis: &[f32], quad: usize| Vec4::from_slice(&axis[64 * word + 4 * quad..]);
                *inside &= (0..16).fold(0, |bits, quad| {
                    let rise = four(x, quad) * normal.x
                        + four(y, quad) * normal.y
                        + four(z, quad) * normal.z;
                    bits | u64::from(rise.cmpgt(Vec4::splat(-height)).bitmask()) << (4 * quad)
                });
            }
        }
        true
    }

    /// In cubic metres.
    pub fn volume(&self) -> f32 {
        let inside: u32 = self.inside.iter().map(|word| word.count_ones()).sum();
        4.0 / 3.0 * PI * self.radius.powi(3) * inside.max(1) as f32 / POINTS as f32
    }

    /// The part of a chord of the sphere that is in the region, by distance along its ray.
    #[inline]
    pub fn clip(&self, from: Vec3A, direction: Vec3A, chord: [f32; 2]) -> Option<[f32; 2]> {
        let offset = from - self.centre;
        let [mut enters, mut leaves] = chord.map(Vec4::splat);
        for &[x, y, z, height] in &self.planes {
            let height = x * offset.x + y * offset.y + z * offset.z + height;
            let climb = x * direction.x + y * direction.y + z * direction.z;
            let crossing = -height / climb;
            // A ray that is parallel to a plane has an infinite crossing, of the sign that suits.
            let is_falling = climb.is_negative_mask();
            enters = Vec4::select(is_falling, enters, enters.max(crossing));
            leaves = Vec4::select(is_falling, leaves.min(crossing), leaves);
        }
        let chord = [enters.max_element(), leaves.min_element()];
        (chord[0] < chord[1]).then_some(chord)
    }
}
