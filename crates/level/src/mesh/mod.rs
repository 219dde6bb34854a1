//! A level that comes as triangles, whatever its file's format.

pub(crate) mod names;

use glam::Vec3;
use roomtone_acoustics::{BvhBuilder, Finish, Mesh, MeshError, Up};

use crate::Fixture;

/// The indices of a triangle's vertices, anticlockwise from its front, and the index of its finish.
pub(crate) type Face = ([u32; 3], u32);

/// The triangles of an OBJ or glTF file that matter to sound, in the file's coordinates.
#[derive(Clone, Debug, Default)]
pub struct MeshFile {
    pub(crate) vertices: Vec<[f32; 3]>,
    /// All but those of doors.
    pub(crate) faces: Vec<Face>,
    pub(crate) finishes: Vec<Finish>,
    pub(crate) doors: Vec<MeshDoor>,
    /// Where players start.
    pub(crate) spawns: Vec<Vec3>,
}

#[derive(Clone, Debug)]
pub(crate) struct MeshDoor {
    pub name: Option<String>,
    pub faces: Vec<Face>,
}

impl MeshFile {
    /// All but its doors, prepared for rays.
    pub fn mesh(&self, up: Up) -> Result<Mesh, MeshError> {
        Mesh::with_finishes(&self.vertices, self.faces.iter().copied(), self.finishes.clone(), up)
    }

    /// Its doors, whose models count from 1 in the order of the file's nodes.
    pub fn fixtures(&self) -> Vec<Fixture> {
        let fixture = |(door, model): (&MeshDoor, usize)| {
            let shape = self.bvh(&door.faces);
            Fixture {
                model,
                name: door.name.clone(),
                is_door: true,
                bounds: shape.bounds(),
                origin: Vec3::ZERO,
                starts_open: false,
                start_offset: Vec3::ZERO,
                is_conditional: false,
                shape: shape.into(),
            }
        };
        self.doors.iter().zip(1..).map(fixture).collect()
    }

    pub(crate) fn corners(&self, face: &Face) -> [Vec3; 3] {
        face.0.map(|corner| self.vertices[corner as usize].into())
    }

    /// Of a few of its faces, at a cost that does not grow with the rest.
    pub(crate) fn bvh(&self, faces: &[Face]) -> roomtone_acoustics::Bvh {
        let valid = faces.iter().filter(|face| Mesh::takes(self.corners(face)));
        let faces = Vec::from_iter(valid);
        let mut builder = BvhBuilder::default();
        builder.mesh(
            faces.iter().flat_map(|face| self.corners(face)),
            faces.iter().zip(0..).map(|(face, it)| ([3 * it, 3 * it + 1, 3 * it + 2], face.1)),
        );
        builder.finish()
    }
}
