//! Doors, and whatever else moves and is in sound's way.

use std::sync::Arc;

use glam::{Vec3, Vec3A};
use roomtone_zones::{Bounds, Material};

use super::Loss;
use crate::Side;
use crate::rays::{Bodies, BodiesBuilder, Extent, in_order};

/// A search passes over this many neighbours at once.
const GROUP: usize = 16;

/// Something solid that can be opened and moved.
#[derive(Clone)]
pub struct Obstacle {
    shape: Arc<Bodies>,
    own_extent: Extent,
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
        let mut shape = BodiesBuilder::default();
        let volume = edges[0].cross(edges[1]).dot(edges[2]);
        if volume.is_normal() && corner.is_finite() {
            let sides =
                [0, 1, 2].map(|axis| {
                    let normal =
                        (edges[(axis + 1) % 3].cross(edges[(axis + 2) % 3]) / volume).normalize();
                    [(-normal, 0.0), (normal, normal.dot(edges[axis]))]
                        .map(|(normal, distance)| Side { normal, distance, shader: 0 })
                });
            let [min, max] = [Vec3::min, Vec3::max]
                .map(|end| edges.iter().map(|&edge| end(edge, Vec3::ZERO)).sum::<Vec3>().into());
            shape.brush(Bounds::new(min, max), sides.as_flattened());
        }
        Self::of_shape(shape.finish(), corner, material)
    }

    pub(crate) fn of_shape(shape: Bodies, home: Vec3, material: Material) -> Self {
        let Bounds { min, max } = shape.bounds();
        let own_extent = Extent { min: min.into(), max: max.into() };
        Self { shape: shape.into(), own_extent, material, home, offset: Vec3::ZERO, openness: 0.0 }
    }

    /// The box round it, where it now is.
    pub(crate) fn extent(&self) -> Extent {
        let origin = Vec3A::from(self.home + self.offset);
        Extent { min: self.own_extent.min + origin, max: self.own_extent.max + origin }
    }

    pub(super) fn loss(&self) -> Loss {
        Loss::door(self.material, self.openness)
    }

    /// How far along the line between two points it is met, however open it is.
    pub fn meets(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (direction, length) = (to - from).normalize_and_length();
        Some(self.shape.cast(from - self.home - self.offset, direction, length)?.distance)
    }
}

/// The obstacles that are not wide open, where they now are.
#[derive(Clone, Default)]
pub struct Obstacles {
    /// Neighbours are together.
    all: Vec<Obstacle>,
    boxes: Vec<Extent>,
    /// A box round each [`GROUP`] of them.
    groups: Vec<Extent>,
}

impl<'a> FromIterator<&'a Obstacle> for Obstacles {
    fn from_iter<T: IntoIterator<Item = &'a Obstacle>>(obstacles: T) -> Self {
        // One that is nowhere would spoil the box of its group.
        let is_shut = |it: &&Obstacle| it.openness < 1.0 && it.extent().centre().is_finite();
        let shut = Vec::from_iter(obstacles.into_iter().filter(is_shut));
        let all = Vec::from_iter(in_order(&shut, |it| it.extent()).into_iter().cloned());
        let boxes = Vec::from_iter(all.iter().map(Obstacle::extent));
        let round = |group: &[Extent]| group.iter().copied().fold(Extent::EMPTY, Extent::union);
        Self { groups: boxes.chunks(GROUP).map(round).collect(), boxes, all }
    }
}

impl Obstacles {
    pub(super) fn get(&self, index: usize) -> &Obstacle {
        &self.all[index]
    }

    /// The indices of those whose boxes meet another.
    #[inline]
    pub(super) fn within(&self, area: Extent) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            while let Some(own) = self.boxes.get(next) {
                if next % GROUP == 0 && !self.groups[next / GROUP].meets(area) {
                    next += GROUP;
                    continue;
                }
                next += 1;
                if own.meets(area) {
                    return Some(next - 1);
                }
            }
            None
        })
    }

    /// The index of each one that a line meets, and how far along.
    pub(super) fn across(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let near = self.within(Extent::between(from.into(), to.into()));
        near.filter_map(move |index| Some((index, self.all[index].meets(from, to)?)))
    }

    /// How many closed doors those `near` are worth to a line that begins outside them.
    pub(super) fn closure(&self, near: &[usize], from: Vec3A, to: Vec3A) -> f32 {
        let line = Extent::between(from, to);
        let near = near.iter().filter(|&&it| self.boxes[it].meets(line)).map(|&it| &self.all[it]);
        let entered = near.filter(|it| it.meets(from.into(), to.into()).is_some_and(|at| at > 0.0));
        entered.map(|it| 1.0 - it.openness).sum()
    }
}
