//! The lumps of a `.bsp` file, as they are written.

use glam::Vec3;
use zerocopy::little_endian::{F32, I32};
use zerocopy::{FromZeros, IntoBytes};

use super::Block;
use crate::map::records::{self, Header, Record, Span};

#[derive(Default)]
pub(super) struct File([Vec<u8>; records::LUMPS]);

fn number(number: usize) -> I32 {
    I32::new(number as i32)
}

impl File {
    pub fn all<T: Record>(&self) -> Span {
        Span { first: I32::ZERO, count: number(self.0[T::LUMP].len() / size_of::<T>()) }
    }

    pub fn add<T: Record>(&mut self, records: &[T]) -> Span {
        let first = self.all::<T>().count;
        self.0[T::LUMP].extend(records.as_bytes());
        Span { first, count: number(records.len()) }
    }

    pub fn add_block(&mut self, block: &Block, is_drawn: bool) -> Span {
        let corners = [block.min, block.max].map(|corner| Vec3::from(corner.map(|it| it as f32)));
        let (size, shader) = (corners[1] - corners[0], number(block.shader));
        let sides = [0, 1, 2, 3, 4, 5].map(|side| {
            let (axis, corner, sign) = (side / 2, corners[side % 2], [-1.0, 1.0][side % 2]);
            let edges = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * size * -sign);
            let (first, second) = (edges[side % 2], edges[1 - side % 2]);
            if is_drawn && !block.is_wedge {
                let face = [Vec3::ZERO, first, first + second, second].map(|it| corner + it);
                self.add_surface(records::POLYGON, block.shader, &face, &[0, 1, 2, 0, 2, 3]);
            }
            (Vec3::AXES[axis] * sign, corner)
        });
        let slope = (Vec3::new(size.z, 0.0, size.x).normalize(), corners[0].with_z(corners[1].z));
        let sides = sides.into_iter().chain(block.is_wedge.then_some(slope)).map(|(normal, on)| {
            let (distance, normal) = (F32::new(normal.dot(on)), normal.to_array().map(F32::new));
            records::Side { plane: self.add(&[records::Plane { normal, distance }]).first, shader }
        });
        let sides = Vec::from_iter(sides);
        let sides = self.add(&sides);
        self.add(&[records::Brush { sides, shader }])
    }

    pub fn add_surface(&mut self, kind: i32, shader: usize, points: &[Vec3], corners: &[usize]) {
        let vertex = |point: &Vec3| records::Vertex {
            position: point.to_array().map(F32::new),
            looks: [0; 32],
        };
        let index = |&corner| records::Index { vertex: number(corner) };
        let surface = records::Surface {
            shader: number(shader),
            kind: kind.into(),
            vertices: self.add(&Vec::from_iter(points.iter().map(vertex))),
            indices: self.add(&Vec::from_iter(corners.iter().map(index))),
            patch_size: [number(3); 2],
            ..FromZeros::new_zeroed()
        };
        self.add(&[surface]);
    }

    pub fn join(self) -> Vec<u8> {
        let mut end = size_of::<Header>();
        let lumps = self.0.each_ref().map(|lump| {
            end += lump.len();
            Span { first: number(end - lump.len()), count: number(lump.len()) }
        });
        let header = Header { magic: records::MAGIC, version: 46.into(), lumps };
        [header.as_bytes(), &self.0.concat()].concat()
    }
}
