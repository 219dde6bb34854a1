//! Brushes and triangles under one tree.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use glam::{Vec3, Vec3A};
use roomtone_zones::Bounds;

use super::brush::{self, Sides};
use super::extent::Extent;
use super::grow::grow;
use super::tree::Tree;
use super::{Hit, Ray, leaves};
use crate::Side;

/// Each triangle is larger by this fraction, so that no ray slips between two that share an edge.
const OVERLAP: f32 = 1e-4;

/// A [`Body`], in a quarter of a cache line.
#[derive(Clone, Copy)]
struct Packed([u32; 3], u32);

enum Body {
    Brush { sides: Range<usize>, index: usize },
    Triangle { corners: [u32; 3], surface: u32 },
}

impl Packed {
    /// In place of a triangle's surface.
    const BRUSH: u32 = u32::MAX;

    #[inline(always)]
    fn body(self) -> Body {
        match self {
            Self([first, end, index], Self::BRUSH) => {
                Body::Brush { sides: first as usize..end as usize, index: index as usize }
            }
            Self(corners, surface) => Body::Triangle { corners, surface },
        }
    }
}

#[derive(Default)]
pub struct BodiesBuilder {
    bodies: Vec<Packed>,
    brush_extents: Vec<Extent>,
    sides: Vec<Sides>,
    vertices: Vec<Vec3A>,
}

impl BodiesBuilder {
    pub fn brush(&mut self, Bounds { min, max }: Bounds, sides: &[Side]) {
        let first = self.sides.len();
        self.sides.extend(sides.chunks(Sides::MOST).map(Sides::new));
        let numbers = [first, self.sides.len(), self.brush_extents.len()];
        self.bodies.push(Packed(numbers.map(|it| it as u32), Packed::BRUSH));
        self.brush_extents.push(Extent { min: min.into(), max: max.into() });
    }

    /// Adds the triangles of a mesh, which share their vertices. Every corner must be one of them.
    pub fn mesh(
        &mut self,
        vertices: impl Iterator<Item = Vec3>,
        triangles: impl Iterator<Item = ([u32; 3], u32)>,
    ) {
        let base = self.vertices.len() as u32;
        self.vertices.extend(vertices.map(Vec3A::from));
        self.bodies.reserve(triangles.size_hint().1.unwrap_or(0));
        let pack =
            |([a, b, c], surface): ([u32; 3], u32)| Packed([base + a, base + b, base + c], surface);
        self.bodies.extend(triangles.map(pack));
    }

    pub fn finish(self) -> Bodies {
        let Self { mut bodies, brush_extents, sides, vertices } = self;
        let extent = |packed: &Packed| match packed.body() {
            Body::Brush { index, .. } => brush_extents[index],
            Body::Triangle { corners: [a, b, c], .. } => {
                let corner = |it: u32| Extent::of_point(vertices[it as usize]);
                corner(a).union(corner(b)).union(corner(c))
            }
        };
        let tree = grow(leaves::gather(&mut bodies, extent));
        Bodies { tree, bodies, sides, vertices, vectors: fearless_simd::Level::new() }
    }
}

#[derive(Clone)]
pub struct Bodies {
    tree: Tree,
    bodies: Vec<Packed>,
    sides: Vec<Sides>,
    vertices: Vec<Vec3A>,
    vectors: fearless_simd::Level,
}

impl Bodies {
    /// The nearest hit within `reach`. `direction` is a unit vector.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let (ray, mut nearest) = (Ray { from, direction }, None);
        dispatch!(self.vectors, simd => self.tree.trace(simd, ray, reach, #[inline(always)] |body, reach| {
            if let Some(hit) = self.meet(simd, body, ray, *reach) {
                (*reach, nearest) = (hit.distance, Some(hit));
            }
        }));
        nearest
    }

    /// Whether [`Self::cast`] would hit anything, found sooner.
    pub fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        self.blocker(from, direction, reach).is_some()
    }

    /// The number of any one body that a ray meets.
    pub fn blocker(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<usize> {
        let (ray, mut blocker) = (Ray { from, direction }, None);
        dispatch!(self.vectors, simd => self.tree.trace(simd, ray, reach, #[inline(always)] |body, reach| {
            if self.meet(simd, body, ray, *reach).is_some() {
                (*reach, blocker) = (-1.0, Some(body));
            }
        }));
        blocker
    }

    /// Whether a ray meets any of some [blockers](Self::blocker).
    pub fn meets_any(&self, blockers: &[usize], from: Vec3, direction: Vec3, reach: f32) -> bool {
        let ray = Ray { from, direction };
        (from + direction).is_finite()
            && dispatch!(self.vectors, simd => {
                for &body in blockers {
                    if self.meet(simd, body, ray, reach).is_some() {
                        return true;
                    }
                }
                false
            })
    }

    /// A box round them all. It is flat if there are none.
    pub fn bounds(&self) -> Bounds {
        let Some(root) = self.tree.nodes.first() else { return Bounds::default() };
        let min = root.faces.map(|[low, _]| low.into_iter().fold(f32::MAX, f32::min));
        Bounds::new(min, root.faces.map(|[_, high]| high.into_iter().fold(f32::MIN, f32::max)))
    }

    /// Whether the point is inside a brush.
    pub fn holds(&self, point: Vec3) -> bool {
        self.blocks(point, Vec3::Z, 0.0)
    }

    /// How far a ray stays in the brushes that it starts in.
    pub fn depth(&self, from: Vec3, direction: Vec3) -> f32 {
        let (ray, mut depth) = (Ray { from, direction }, 0.0_f32);
        dispatch!(self.vectors, simd => self.tree.trace(simd, ray, 0.0, #[inline(always)] |body, _| {
            if let Body::Brush { sides, .. } = self.bodies[body].body()
                && let Some((hit, exit)) = brush::meet(simd, &self.sides[sides], ray, f32::MAX)
                && hit.distance == 0.0
            {
                depth = depth.max(exit);
            }
        }));
        depth
    }

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, body: usize, ray: Ray, reach: f32) -> Option<Hit> {
        match self.bodies[body].body() {
            Body::Brush { sides, .. } => Some(brush::meet(simd, &self.sides[sides], ray, reach)?.0),
            Body::Triangle { corners: [a, b, c], surface } => {
                let corner = |it: u32| Vec3::from(self.vertices[it as usize]);
                meet_triangle([corner(a), corner(b), corner(c)], surface, ray, reach)
            }
        }
    }
}

/// Solves for the distance and the two barycentric coordinates at once, by Cramer's rule.
#[inline(always)]
fn meet_triangle([a, b, c]: [Vec3; 3], surface: u32, ray: Ray, reach: f32) -> Option<Hit> {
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
