//! Levels in glTF 2.0, as `.gltf` or `.glb`.
//!
//! ```text
//! colliders  puts each collision mesh in place of the mesh that it stands for
//! nodes      the scene's tree, flattened
//! finishes   a primitive's material
//! names      what a node's name says
//! extras     our keys in `extras`
//! accessor   typed arrays in buffers
//! container  the JSON, and the buffers that it names
//! schema     the part of the format that sound needs
//! ```
//!
//! The `gltf` crate is not used. It refuses files that viewers open, such as one with an empty
//! scene, and it panics on an empty accessor or a wrong index.

mod accessor;
mod colliders;
mod container;
mod extras;
mod finishes;
mod names;
mod nodes;
mod schema;

use std::path::Path;

use colliders::Part;
use container::Container;
use finishes::Finishes;
use glam::{Affine3A, Vec3};
use nodes::Placement;
use roomtone_acoustics::{Mesh, MeshError};
use schema::{Primitive, Root, at};

use crate::MeshFile;

type Result<T> = std::result::Result<T, String>;

/// A primitive's `mode`.
const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// Buffers in other files are sought beside `path`.
pub fn parse(file: &[u8], path: Option<&Path>) -> Result<MeshFile> {
    let container = &Container::open(file, path)?;
    let root = &container.root;
    let tree = nodes::flatten(container)?;
    refuse_too_many(root, &tree.placements)?;

    let mut file = MeshFile { spawns: tree.spawns, ..MeshFile::default() };
    let (mut finishes, mut parts) = (Finishes::default(), Vec::new());
    for placement in &tree.placements {
        let (mesh, mut faces) = (&root.meshes[placement.mesh], Vec::new());
        for primitive in &mesh.primitives {
            let mut add = || {
                let shape = Shape::read(container, primitive)?;
                if !shape.triangles.is_empty()
                    && let Some(finish) = finishes.of(root, placement, primitive)?
                {
                    for &transform in &placement.transforms {
                        let placed = shape.place(transform, &mut file.vertices);
                        faces.extend(placed.map(|corners| (corners, finish)));
                    }
                }
                Ok(())
            };
            add().map_err(|cause: String| nodes::blame(root, placement.node, cause))?;
        }
        parts.push(Part { name: &placement.name, door: placement.door, faces });
    }
    file.finishes = finishes.all;
    colliders::substitute(&mut parts, &file);

    file.doors = tree.doors;
    for part in parts {
        part.door.map_or(&mut file.faces, |it| &mut file.doors[it].faces).extend(part.faces);
    }
    file.doors.retain(|door| !door.faces.is_empty());
    let mut faces = file.faces.iter().chain(file.doors.iter().flat_map(|door| &door.faces));
    match faces.any(|face| Mesh::takes(file.corners(face))) {
        true => Ok(file),
        false => Err("it has no faces that stop sound".into()),
    }
}

/// Instances can make a small file stand for more triangles than fit in memory.
fn refuse_too_many(root: &Root, placements: &[Placement]) -> Result<()> {
    let count = |primitive: &Primitive| {
        let accessor = primitive.indices.or(primitive.attributes.position);
        let corners = accessor.and_then(|it| root.accessors.get(it)).map_or(0, |it| it.count);
        // A primitive with no triangles still takes time.
        u64::from(triangle_count(primitive, corners).max(1))
    };
    let counts = root.meshes.iter().map(|mesh| mesh.primitives.iter().map(count).sum());
    let counts: Vec<u64> = counts.collect();
    let placed =
        placements.iter().map(|it| counts[it.mesh].saturating_mul(it.transforms.len() as u64));
    match placed.fold(0, u64::saturating_add) > Mesh::MOST_TRIANGLES as u64 {
        true => Err(MeshError::TooLarge.to_string()),
        false => Ok(()),
    }
}

/// Points and lines have none.
fn triangle_count(primitive: &Primitive, corners: u32) -> u32 {
    match primitive.mode.unwrap_or(TRIANGLES) {
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        _ => 0,
    }
}

/// A primitive's triangles, in its mesh's coordinates.
#[derive(Default)]
struct Shape {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Shape {
    fn read(container: &Container, primitive: &Primitive) -> Result<Self> {
        let Some(position) = primitive.attributes.position else { return Ok(Self::default()) };
        let root = &container.root;
        let corners = at(&root.accessors, primitive.indices.unwrap_or(position), "accessor")?.count;
        let count = triangle_count(primitive, corners);
        if count == 0 {
            return Ok(Self::default());
        }
        let positions = container.accessor::<3>(position)?;
        let indices = primitive.indices.map(|it| container.accessor::<1>(it)).transpose()?;
        let vertex = |corner: u32| indices.as_ref().map_or(corner, |it| it.index(corner));
        let triangle = |it: u32| match primitive.mode {
            Some(STRIP) => [it, it + 1 + it % 2, it + 2 - it % 2].map(vertex),
            Some(FAN) => [0, it + 1, it + 2].map(vertex),
            _ => [3 * it, 3 * it + 1, 3 * it + 2].map(vertex),
        };
        let mut triangles = Vec::from_iter((0..count).map(triangle));
        let corners = triangles.as_flattened_mut();
        if let Some(past) = corners.iter().find(|&&it| it >= positions.count) {
            return Err(format!("a triangle uses vertex {past}, of only {}", positions.count));
        }
        let read = |vertex| Vec3::from(positions.floats(vertex));
        // Many primitives may share one large array, of which each uses a little.
        let vertices = match positions.count as usize > corners.len() {
            true => corners
                .iter_mut()
                .zip(0..)
                .map(|(it, own)| read(std::mem::replace(it, own)))
                .collect(),
            false => (0..positions.count).map(read).collect(),
        };
        Ok(Self { vertices, triangles })
    }

    /// Adds its vertices to others, and gives its triangles among those. A mirror image keeps its fronts.
    fn place(
        &self,
        transform: Affine3A,
        vertices: &mut Vec<[f32; 3]>,
    ) -> impl Iterator<Item = [u32; 3]> {
        let (first, is_mirrored) = (vertices.len() as u32, transform.matrix3.determinant() < 0.0);
        vertices.extend(self.vertices.iter().map(|&it| transform.transform_point3(it).to_array()));
        let wound = move |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        self.triangles.iter().map(wound).map(move |corners| corners.map(|it| first + it))
    }
}
