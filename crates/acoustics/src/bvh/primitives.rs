//! The BVH's primitives, and its queries.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use glam::{Vec3, Vec3A};

use super::aabb::Aabb;
use super::convex::{self, Plane, Planes};
use super::sah::build;
use super::tree::Tree;
use super::{Hit, Ray, leaves};
use crate::Bounds;

/// Each triangle is larger by this fraction, so that no ray slips between two that share an edge.
const OVERLAP: f32 = 1e-4;

/// A [`Primitive`], in a quarter of a cache line.
#[derive(Clone, Copy)]
struct Packed([u32; 3], u32);

enum Primitive {
    Convex { planes: Range<usize>, index: usize },
    Triangle { corners: [u32; 3], surface: u32 },
}

impl Packed {
    /// In place of a triangle's surface.
    const CONVEX: u32 = u32::MAX;

    #[inline(always)]
    fn primitive(self) -> Primitive {
        match self {
            Self([first, end, index], Self::CONVEX) => {
                Primitive::Convex { planes: first as usize..end as usize, index: index as usize }
            }
            Self(corners, surface) => Primitive::Triangle { corners, surface },
        }
    }
}

/// Gathers the primitives of a [`Bvh`].
#[derive(Default)]
pub struct BvhBuilder {
    primitives: Vec<Packed>,
    convex_aabbs: Vec<Aabb>,
    planes: Vec<Planes>,
    vertices: Vec<Vec3A>,
}

impl BvhBuilder {
    /// Adds a convex solid, such as a brush, with the box round it.
    pub fn convex(&mut self, Bounds { min, max }: Bounds, planes: &[Plane]) {
        let first = self.planes.len();
        self.planes.extend(planes.chunks(Planes::LANES).map(Planes::new));
        let numbers = [first, self.planes.len(), self.convex_aabbs.len()];
        self.primitives.push(Packed(numbers.map(|it| it as u32), Packed::CONVEX));
        self.convex_aabbs.push(Aabb { min: min.into(), max: max.into() });
    }

    /// Adds triangles that share their vertices. Each has three indices and a [`Hit::surface`],
    /// which must be less than `u32::MAX`.
    pub fn mesh(
        &mut self,
        vertices: impl Iterator<Item = Vec3>,
        triangles: impl Iterator<Item = ([u32; 3], u32)>,
    ) {
        let base = self.vertices.len() as u32;
        self.vertices.extend(vertices.map(Vec3A::from));
        self.primitives.reserve(triangles.size_hint().1.unwrap_or(0));
        let pack =
            |([a, b, c], surface): ([u32; 3], u32)| Packed([base + a, base + b, base + c], surface);
        self.primitives.extend(triangles.map(pack));
    }

    /// Builds the hierarchy.
    ///
    /// # Panics
    ///
    /// If a triangle has an index past the vertices.
    pub fn finish(self) -> Bvh {
        let Self { mut primitives, convex_aabbs, planes, vertices } = self;
        let aabb = |packed: &Packed| match packed.primitive() {
            Primitive::Convex { index, .. } => convex_aabbs[index],
            Primitive::Triangle { corners: [a, b, c], .. } => {
                let corner = |it: u32| Aabb::of_point(vertices[it as usize]);
                corner(a).union(corner(b)).union(corner(c))
            }
        };
        let tree = build(leaves::gather(&mut primitives, aabb));
        Bvh { tree, primitives, planes, vertices, simd_level: fearless_simd::Level::new() }
    }
}

/// A bounding volume hierarchy of convex solids and two-sided triangles, in any units.
///
/// Every `direction` is a unit vector. The results are the same on every processor.
#[derive(Clone)]
pub struct Bvh {
    tree: Tree,
    primitives: Vec<Packed>,
    planes: Vec<Planes>,
    vertices: Vec<Vec3A>,
    simd_level: fearless_simd::Level,
}

impl Bvh {
    /// A solid box, from a corner and the three edges that meet there. Its surface is number 0.
    /// With edges that enclose nothing, it is empty.
    pub fn cuboid(corner: Vec3, edges: [Vec3; 3]) -> Self {
        let mut builder = BvhBuilder::default();
        let volume = edges[0].cross(edges[1]).dot(edges[2]);
        if volume.is_normal() && corner.is_finite() {
            let sides = [0, 1, 2].map(|axis| {
                let normal =
                    (edges[(axis + 1) % 3].cross(edges[(axis + 2) % 3]) / volume).normalize();
                let side =
                    |normal: Vec3, on: Vec3| Plane { normal, distance: normal.dot(on), surface: 0 };
                [side(-normal, corner), side(normal, corner + edges[axis])]
            });
            let [min, max] = [Vec3::min, Vec3::max].map(|end| {
                edges.iter().fold(corner, |sum, &edge| sum + end(edge, Vec3::ZERO)).into()
            });
            builder.convex(Bounds { min, max }, sides.as_flattened());
        }
        builder.finish()
    }

    /// The nearest hit within `reach`.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let (ray, mut nearest) = (Ray { from, direction }, None);
        dispatch!(self.simd_level, simd => self.tree.trace(simd, ray, reach, #[inline(always)] |primitive, reach| {
            if let Some(hit) = self.intersect(simd, primitive, ray, *reach) {
                (*reach, nearest) = (hit.distance, Some(hit));
            }
        }));
        nearest
    }

    /// Whether [`Self::cast`] would hit anything, found sooner.
    pub fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        let ray = Ray { from, direction };
        dispatch!(self.simd_level, simd => self.tree.any(simd, ray, reach, #[inline(always)] |primitive| {
            self.intersect(simd, primitive, ray, reach).is_some()
        }))
    }

    /// Whether it has no primitive.
    pub fn is_empty(&self) -> bool {
        self.primitives.is_empty()
    }

    /// A box round them all. It is flat if there are none.
    pub fn bounds(&self) -> Bounds {
        let Some(root) = self.tree.nodes.first() else { return Bounds::default() };
        let min = root.faces.map(|[low, _]| low.into_iter().fold(f32::MAX, f32::min));
        Bounds::new(min, root.faces.map(|[_, high]| high.into_iter().fold(f32::MIN, f32::max)))
    }

    /// Whether the point is inside a convex solid.
    pub fn contains(&self, point: Vec3) -> bool {
        self.blocks(point, Vec3::Z, 0.0)
    }

    /// How far a ray stays in the convex solids that it starts in.
    pub fn depth(&self, from: Vec3, direction: Vec3) -> f32 {
        let (ray, mut depth) = (Ray { from, direction }, 0.0_f32);
        dispatch!(self.simd_level, simd => self.tree.trace(simd, ray, 0.0, #[inline(always)] |primitive, _| {
            if let Primitive::Convex { planes, .. } = self.primitives[primitive].primitive()
                && let Some((hit, exit)) = convex::intersect(simd, &self.planes[planes], ray, f32::MAX)
                && hit.distance == 0.0
            {
                depth = depth.max(exit);
            }
        }));
        depth
    }

    #[inline(always)]
    fn intersect<S: Simd>(&self, simd: S, primitive: usize, ray: Ray, reach: f32) -> Option<Hit> {
        match self.primitives[primitive].primitive() {
            Primitive::Convex { planes, .. } => {
                Some(convex::intersect(simd, &self.planes[planes], ray, reach)?.0)
            }
            Primitive::Triangle { corners: [a, b, c], surface } => {
                let corner = |it: u32| Vec3::from(self.vertices[it as usize]);
                intersect_triangle([corner(a), corner(b), corner(c)], surface, ray, reach)
            }
        }
    }
}

/// Möller-Trumbore: the distance and the two barycentric coordinates at once, by Cramer's rule.
#[inline(always)]
fn intersect_triangle([a, b, c]: [Vec3; 3], surface: u32, ray: Ray, reach: f32) -> Option<Hit> {
    let (first, second, offset) = (b - a, c - a, a - ray.from);
    let (normal, across) = (first.cross(second), offset.cross(ray.direction));
    let scale = normal.dot(ray.direction).recip();
    let (u, v) = (across.dot(second) * scale, -across.dot(first) * scale);
    let distance = normal.dot(offset) * scale;
    let is_inside = (u >= -OVERLAP) & (v >= -OVERLAP) & (u + v <= 1.0 + OVERLAP);
    (is_inside & (distance > 0.0) & (distance <= reach)).then(|| Hit {
        distance,
        normal: normal * (-scale.signum() / normal.length()),
        surface,
    })
}
