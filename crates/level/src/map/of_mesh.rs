//! A mesh as a map, so that every tool that works on maps works on it.

use glam::{Affine3A, Mat3, Vec3};
use roomtone_acoustics::{Bounds, Finish, Material, Mesh, Units, Up};

use super::shader::{CONTENTS_SOLID, CONTENTS_WATER, SURFACE_SKY};
use super::{Map, Model, Shader, Surface};
use crate::mesh::Face;
use crate::{MeshFile, UNITS_PER_METRE};

/// A face whose normal has less of an upward part than this is a wall.
const UPRIGHT: f32 = 0.5;
/// But one that is this many times as long as it is high is the edge of a slab of ground.
const SLAB: f32 = 100.0;
/// This share of the walls' area, at each end of each axis, may be stray triangles.
const STRAY: f32 = 0.01;
/// So many metres of the ground round the walls are part of the level.
const SURROUNDINGS: f32 = 10.0;

/// What a map that was made from a mesh has besides.
#[derive(Clone, Debug)]
pub(crate) struct Provenance {
    pub to_own: Affine3A,
    /// The box round its walls and their surroundings. Its ground may go on to the horizon.
    pub bounds: Bounds,
}

impl Map {
    /// A mesh in Quake's units, with Z up and with its middle near zero. Its shaders are the mesh's
    /// finishes, in their order. See [`Self::to_own`].
    pub fn from_mesh(mesh: &MeshFile, units: Units) -> Self {
        let upright = match units.up {
            Up::Y => Mat3::from_cols(Vec3::X, Vec3::Z, -Vec3::Y),
            Up::Z => Mat3::IDENTITY,
        };
        let scaled = upright * (UNITS_PER_METRE / units.per_metre);
        let bounds = built_up(mesh, scaled);
        let middle = Vec3::from(bounds.centre()).round();
        let from_own = Affine3A::from_mat3_translation(scaled, -middle);
        let [min, max] = [bounds.min, bounds.max].map(|it| (Vec3::from(it) - middle).into());

        let mut map = Self {
            shaders: mesh.finishes.iter().map(shader).collect(),
            vertices: mesh
                .vertices
                .iter()
                .map(|&it| from_own.transform_point3(it.into()))
                .collect(),
            provenance: Some(Provenance {
                to_own: from_own.inverse(),
                bounds: Bounds { min, max },
            }),
            ..Self::default()
        };
        map.add_model(&mesh.faces);
        for (door, model) in mesh.doors.iter().zip(1..) {
            map.add_model(&door.faces);
            map.entities += &format!(r#"{{ "classname" "func_door" "model" "*{model}" }}"#);
        }
        for &spawn in &mesh.spawns {
            // As in a map, it is at the player's waist.
            let Vec3 { x, y, z } = from_own.transform_point3(spawn) + Vec3::Z * 24.0;
            map.entities +=
                &format!(r#"{{ "classname" "info_player_start" "origin" "{x} {y} {z}" }}"#);
        }
        map
    }

    /// Takes its coordinates to those of the file that it came from. For a `.bsp` they are the same.
    pub fn to_own(&self) -> Affine3A {
        self.provenance.as_ref().map_or(Affine3A::IDENTITY, |it| it.to_own)
    }

    /// Whether it was made [from a mesh](Self::from_mesh). If so, it has no brushes and no leaves,
    /// and a triangle's front may be either side.
    pub fn is_mesh(&self) -> bool {
        self.provenance.is_some()
    }

    fn add_model(&mut self, faces: &[Face]) {
        let first = self.surfaces.len();
        for alike in faces.chunk_by(|a, b| a.1 == b.1) {
            let start = self.triangles.len();
            let clockwise = alike.iter().map(|&([a, b, c], _)| [a, c, b]);
            let is_valid = |it: &[u32; 3]| Mesh::takes(it.map(|it| self.vertices[it as usize]));
            self.triangles.extend(clockwise.filter(is_valid));
            let triangles = start..self.triangles.len();
            self.surfaces.push(Surface { shader: alike[0].1, collides: true, triangles });
        }
        self.models.push(Model { brushes: 0..0, surfaces: first..self.surfaces.len() });
    }
}

fn shader(finish: &Finish) -> Shader {
    let (flags, contents) = match finish.class {
        Material::Liquid => (0, CONTENTS_WATER),
        Material::Sky => (SURFACE_SKY, CONTENTS_SOLID),
        _ => (0, CONTENTS_SOLID),
    };
    Shader { name: finish.name.clone(), flags, contents }
}

/// The part of a mesh that has walls, with its surroundings, or else all of it.
fn built_up(mesh: &MeshFile, to_map: Mat3) -> Bounds {
    let (mut whole, mut walls) = (None::<Bounds>, Vec::new());
    for face in mesh.faces.iter().filter(|it| mesh.finishes[it.1 as usize].class != Material::Sky) {
        let corners @ [a, b, c] = mesh.corners(face).map(|it| to_map * it);
        if Mesh::takes(corners) {
            let own = Bounds { min: a.min(b).min(c).into(), max: a.max(b).max(c).into() };
            let (normal, area) = (b - a).cross(c - a).normalize_and_length();
            whole = Some(whole.map_or(own, |it| it.union(own)));
            let [x, y, height] = own.size();
            let is_edge = x.max(y) > SLAB * height.max(UNITS_PER_METRE / 2.0);
            walls.extend((normal.z.abs() < UPRIGHT && !is_edge).then_some((own, area)));
        }
    }
    let margin = SURROUNDINGS * UNITS_PER_METRE;
    let mut bounds = whole.unwrap_or_default().grown(margin / 2.0);
    let stray = STRAY * walls.iter().map(|it| f64::from(it.1)).sum::<f64>() as f32;
    // How far out the walls go, but for the strays.
    let reach = |outward: &dyn Fn(&Bounds) -> f32| {
        let mut ends = Vec::from_iter(walls.iter().map(|(it, area)| (outward(it), *area)));
        ends.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut passed = 0.0;
        let last = ends.iter().find(|(_, area)| {
            passed += area;
            passed > stray
        });
        last.map_or(f32::INFINITY, |it| it.0 + margin)
    };
    for axis in 0..2 {
        bounds.min[axis] = bounds.min[axis].max(-reach(&|it| -it.min[axis]));
        bounds.max[axis] = bounds.max[axis].min(reach(&|it| it.max[axis]));
    }
    bounds
}
