//! Doors, and whatever else moves and is in sound's way.

use std::sync::Arc;

use glam::{Vec3, Vec3A};

use crate::bvh::{Aabb, in_morton_order};
use crate::{Bounds, Bvh, BvhBuilder, Loss, Material, Plane};

/// A search passes over this many neighbours at once.
const GROUP: usize = 16;

/// Dynamic geometry: something solid that can be opened and moved. Lengths are in metres.
#[doc(alias("blocker", "occluder", "door"))]
#[derive(Clone)]
pub struct Obstacle {
    shape: Arc<Bvh>,
    /// The shape's units in a metre.
    scale: f32,
    own_aabb: Aabb,
    material: Material,
    /// Where the shape's origin is, before it is moved.
    home: Vec3,
    /// How far it has been moved.
    pub offset: Vec3,
    /// The share of it that lets sound by, from 0 to 1.
    pub openness: f32,
}

impl Obstacle {
    /// A slab or a box, from a corner and the three edges that meet there. With edges that enclose
    /// nothing, it stops nothing.
    pub fn new(corner: Vec3, edges: [Vec3; 3], material: Material) -> Self {
        let mut shape = BvhBuilder::default();
        let volume = edges[0].cross(edges[1]).dot(edges[2]);
        if volume.is_normal() && corner.is_finite() {
            let sides = [0, 1, 2].map(|axis| {
                let normal =
                    (edges[(axis + 1) % 3].cross(edges[(axis + 2) % 3]) / volume).normalize();
                [(-normal, 0.0), (normal, normal.dot(edges[axis]))]
                    .map(|(normal, distance)| Plane { normal, distance, surface: 0 })
            });
            let [min, max] = [Vec3::min, Vec3::max]
                .map(|end| edges.iter().map(|&edge| end(edge, Vec3::ZERO)).sum::<Vec3>().into());
            shape.convex(Bounds::new(min, max), sides.as_flattened());
        }
        Self::from_bvh(shape.finish().into(), 1.0, corner, material)
    }

    /// Any shape, which has Z up and `scale` units in a metre. Its origin is put at `home`.
    pub fn from_bvh(shape: Arc<Bvh>, scale: f32, home: Vec3, material: Material) -> Self {
        let Bounds { min, max } = shape.bounds();
        let own_aabb = Aabb { min: Vec3A::from(min) / scale, max: Vec3A::from(max) / scale };
        Self { shape, scale, own_aabb, material, home, offset: Vec3::ZERO, openness: 0.0 }
    }

    /// The box round it, where it now is.
    pub(crate) fn aabb(&self) -> Aabb {
        let origin = Vec3A::from(self.home + self.offset);
        Aabb { min: self.own_aabb.min + origin, max: self.own_aabb.max + origin }
    }

    pub(crate) fn loss(&self) -> Loss {
        Loss::door(self.material, self.openness)
    }

    /// How far along the line between two points it is hit, however open it is.
    fn hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (direction, length) = (to - from).normalize_and_length();
        let from = (from - self.home - self.offset) * self.scale;
        Some(self.shape.cast(from, direction, length * self.scale)?.distance / self.scale)
    }
}

impl std::fmt::Debug for Obstacle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Obstacle");
        fields
            .field("offset", &self.offset)
            .field("openness", &self.openness)
            .finish_non_exhaustive()
    }
}

/// The obstacles that are not wide open, where they now are.
#[derive(Clone, Default)]
pub(crate) struct Obstacles {
    /// Neighbours are together.
    all: Vec<Obstacle>,
    boxes: Vec<Aabb>,
    /// A box round each [`GROUP`] of them.
    groups: Vec<Aabb>,
}

impl<'a> FromIterator<&'a Obstacle> for Obstacles {
    fn from_iter<T: IntoIterator<Item = &'a Obstacle>>(obstacles: T) -> Self {
        // One that is nowhere would spoil the box of its group.
        let is_shut = |it: &&Obstacle| it.openness < 1.0 && it.aabb().centre().is_finite();
        let shut = Vec::from_iter(obstacles.into_iter().filter(is_shut));
        let all = Vec::from_iter(in_morton_order(&shut, |it| it.aabb()).into_iter().cloned());
        let boxes = Vec::from_iter(all.iter().map(Obstacle::aabb));
        let round = |group: &[Aabb]| group.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        Self { groups: boxes.chunks(GROUP).map(round).collect(), boxes, all }
    }
}

impl Obstacles {
    pub(crate) fn get(&self, index: usize) -> &Obstacle {
        &self.all[index]
    }

    /// The indices of those whose boxes overlap `area`.
    #[inline]
    pub(crate) fn within(&self, area: Aabb) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            while let Some(own) = self.boxes.get(next) {
                if next % GROUP == 0 && !self.groups[next / GROUP].overlaps(area) {
                    next += GROUP;
                    continue;
                }
                next += 1;
                if own.overlaps(area) {
                    return Some(next - 1);
                }
            }
            None
        })
    }

    /// The index of each one that a line hits, and how far along.
    pub(crate) fn across(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let near = self.within(Aabb::between(from.into(), to.into()));
        near.filter_map(move |index| Some((index, self.all[index].hit(from, to)?)))
    }

    /// The sum of 1 − openness over those of the `near` obstacles that a line enters from outside.
    pub(crate) fn closure(&self, near: &[usize], from: Vec3A, to: Vec3A) -> f32 {
        let line = Aabb::between(from, to);
        let near =
            near.iter().filter(|&&it| self.boxes[it].overlaps(line)).map(|&it| &self.all[it]);
        let entered = near.filter(|it| it.hit(from.into(), to.into()).is_some_and(|at| at > 0.0));
        entered.map(|it| 1.0 - it.openness).sum()
    }
}
