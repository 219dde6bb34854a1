//! Splits a face into triangles: a convex one as a fan, and a concave one by ear clipping.

use earcut::Earcut;
use glam::{Vec2, Vec3};

/// All of it is kept for its memory.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    /// The face's corners, and where each is in its plane.
    ring: Vec<(u32, Vec2)>,
    ears: Vec<u32>,
}

impl Triangulator {
    /// Calls `add` with each triangle. A face of under three corners has none.
    pub fn split(&mut self, corners: &[u32], vertices: &[[f32; 3]], mut add: impl FnMut([u32; 3])) {
        if corners.len() > 3 && self.project(corners, vertices) && self.is_concave() {
            let points = self.ring.iter().map(|it| it.1.to_array().map(f64::from));
            self.earcut.earcut(points, &[], &mut self.ears);
            for ear in self.ears.as_chunks().0 {
                add(ear.map(|it| self.ring[it as usize].0));
            }
        } else if let [first, rest @ ..] = corners {
            rest.windows(2).for_each(|edge| add([*first, edge[0], edge[1]]));
        }
    }

    /// Fills the ring, anticlockwise, unless the face has no plane. Newell's method finds that.
    fn project(&mut self, corners: &[u32], vertices: &[[f32; 3]]) -> bool {
        let vertex = |corner: u32| Vec3::from(vertices[corner as usize]);
        let offset = |corner: u32| vertex(corner) - vertex(corners[0]);
        let area: Vec3 = corners.windows(2).map(|it| offset(it[0]).cross(offset(it[1]))).sum();
        if !area.length_squared().is_normal() {
            return false;
        }
        // Dropping an axis rounds nothing, so corners that are in line stay so.
        let axis = area.abs().max_position();
        let [u, v] = if area[axis] > 0.0 { [1, 2] } else { [2, 1] }.map(|it| (axis + it) % 3);
        self.ring.clear();
        self.ring.extend(corners.iter().map(|&it| (it, Vec2::new(vertex(it)[u], vertex(it)[v]))));
        // A repeated corner would hide the turn that is made there.
        self.ring.dedup_by_key(|it| it.1);
        let first = self.ring[0].1;
        self.ring.pop_if(|last| last.1 == first);
        true
    }

    fn is_concave(&self) -> bool {
        let point = |index: usize| self.ring[index % self.ring.len()].1;
        let edge = |index: usize| point(index + 1) - point(index);
        (0..self.ring.len()).any(|index| edge(index).perp_dot(edge(index + 1)) < 0.0)
    }
}
