//! Brushes and triangles under one tree.

use fearless_simd::{Simd, dispatch};
use glam::Vec3;
use roomtone_zones::Bounds;

use super::brush::{self, Sides};
use super::grow::{Entry, grow};
use super::tree::Tree;
use super::{Hit, Ray};
use crate::Side;

/// Each triangle is larger by this fraction, so that no ray slips between two that share an edge.
const OVERLAP: f32 = 1e-4;

#[derive(Clone, Copy)]
enum Body {
    Brush { first: u32, end: u32 },
    Triangle { corners: [u32; 3], surface: u32 },
}

#[derive(Default)]
pub struct BodiesBuilder {
    bodies: Vec<Entry<Body>>,
    sides: Vec<Sides>,
    vertices: Vec<Vec3>,
}

impl BodiesBuilder {
    pub fn brush(&mut self, bounds: Bounds, sides: &[Side]) {
        let first = self.sides.len() as u32;
        self.sides.extend(sides.chunks(Sides::MOST).map(Sides::new));
        let body = Body::Brush { first, end: self.sides.len() as u32 };
        self.bodies.push(Entry::new(bounds.min.into(), bounds.max.into(), body));
    }

    /// Adds the triangles of a mesh, which share their vertices. Every corner must be one of them.
    pub fn mesh(
        &mut self,
        vertices: impl Iterator<Item = Vec3>,
        triangles: impl Iterator<Item = ([u32; 3], u32)>,
    ) {
        let base = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        let body = |(corners, surface): ([u32; 3], u32)| {
            let corners = corners.map(|corner| base + corner);
            let [a, b, c] = corners.map(|corner| self.vertices[corner as usize]);
            Entry::new(a.min(b).min(c), a.max(b).max(c), Body::Triangle { corners, surface })
        };
        self.bodies.reserve(triangles.size_hint().1.unwrap_or(0));
        self.bodies.extend(triangles.map(body));
    }

    pub fn finish(self) -> Bodies {
        let (tree, bodies) = grow(self.bodies);
        let vectors = fearless_simd::Level::new();
        Bodies { tree, bodies, sides: self.sides, vertices: self.vertices, vectors }
    }
}

#[derive(Clone)]
pub struct Bodies {
    tree: Tree,
    bodies: Vec<Body>,
    sides: Vec<Sides>,
    vertices: Vec<Vec3>,
    vectors: fearless_simd::Level,
}

impl Bodies {
    /// The nearest hit within `reach`. `direction` is a unit vector.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        dispatch!(self.vectors, simd => self.search::<_, false>(simd, Ray { from, direction }, reach))
    }

    /// Whether [`Self::cast`] would hit anything, found sooner.
    pub fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        let ray = Ray { from, direction };
        dispatch!(self.vectors, simd => self.search::<_, true>(simd, ray, reach).is_some())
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
            if let Body::Brush { first, end } = self.bodies[body]
                && let Some((hit, exit)) = brush::meet(simd, &self.sides[first as usize..end as usize], ray, f32::MAX)
                && hit.distance == 0.0
            {
                depth = depth.max(exit);
            }
        }));
        depth
    }

    #[inline(always)]
    fn search<S: Simd, const ANY: bool>(&self, simd: S, ray: Ray, reach: f32) -> Option<Hit> {
        if self.bodies.is_empty() || !(ray.from + ray.direction).is_finite() {
            return None;
        }
        let mut nearest = None;
        self.tree.trace(
            simd,
            ray,
            reach,
            #[inline(always)]
            |body, reach| {
                let hit = match self.bodies[body] {
                    Body::Brush { first, end } => {
                        brush::meet(simd, &self.sides[first as usize..end as usize], ray, *reach)
                            .map(|it| it.0)
                    }
                    Body::Triangle { corners, surface } => {
                        let corners = corners.map(|corner| self.vertices[corner as usize]);
                        meet_triangle(corners, surface, ray, *reach)
                    }
                };
                if let Some(hit) = hit {
                    *reach = if ANY { -1.0 } else { hit.distance };
                    nearest = Some(hit);
                }
            },
        );
        nearest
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
