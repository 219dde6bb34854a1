//! Doors, and whatever else moves and is in sound's way.

use std::sync::Arc;

use glam::{Vec3, Vec3A};
use roomtone_zones::{Bounds, Material};

use super::Loss;
use crate::Side;
use crate::rays::{Bodies, BodiesBuilder};

/// Something solid that can be opened and moved.
#[derive(Clone)]
pub struct Obstacle {
    shape: Arc<Bodies>,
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
        Self { shape: shape.into(), material, home, offset: Vec3::ZERO, openness: 0.0 }
    }

    /// The box round it, where it now is.
    pub fn bounds(&self) -> Bounds {
        let Bounds { min, max } = self.shape.bounds();
        let [min, max] = [min, max].map(|it| (Vec3::from(it) + self.home + self.offset).into());
        Bounds { min, max }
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
    boxes: Vec<[Vec3A; 2]>,
    all: Vec<Obstacle>,
}

impl<'a> FromIterator<&'a Obstacle> for Obstacles {
    fn from_iter<T: IntoIterator<Item = &'a Obstacle>>(obstacles: T) -> Self {
        let all: Vec<_> = obstacles.into_iter().filter(|it| it.openness < 1.0).cloned().collect();
        let boxes = all.iter().map(Obstacle::bounds).map(|it| [it.min.into(), it.max.into()]);
        Self { boxes: boxes.collect(), all }
    }
}

impl Obstacles {
    pub(super) fn get(&self, index: usize) -> &Obstacle {
        &self.all[index]
    }

    /// The indices of those whose boxes meet the box between two corners.
    fn within(&self, a: Vec3A, b: Vec3A) -> impl Iterator<Item = usize> {
        let (low, high) = (a.min(b), a.max(b));
        let meets = move |[min, max]: &[Vec3A; 2]| (min.cmple(high) & low.cmple(*max)).all();
        self.boxes.iter().enumerate().filter(move |(_, it)| meets(it)).map(|(index, _)| index)
    }

    /// Whether any may be within some distance of a point, along each axis.
    pub(super) fn are_near(&self, point: Vec3A, distance: f32) -> bool {
        self.within(point - distance, point + distance).next().is_some()
    }

    /// The index of each one that a line meets, and how far along.
    pub(super) fn across(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let near = self.within(from.into(), to.into());
        near.filter_map(move |index| Some((index, self.all[index].meets(from, to)?)))
    }
}
