//! Meshes in Wavefront's OBJ format.

use std::collections::HashMap;
use std::path::Path;

use roomtone_zones::Material;

use crate::{Mesh, Shader, Triangle, Up};

pub fn parse(text: &str, up: Up) -> Result<Mesh, String> {
    // The reader knows only the materials of a library, so it is given one of all that are used.
    let used = text.lines().filter_map(|line| line.trim().strip_prefix("usemtl")).map(str::trim);
    let library = |_: &Path| {
        let named = |name: &str| tobj::Material { name: name.into(), ..Default::default() };
        let names = std::collections::BTreeSet::from_iter(used.clone());
        let indices = HashMap::from_iter(names.iter().map(|&name| name.into()).zip(0..));
        Ok((names.into_iter().map(named).collect(), indices))
    };
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let mut lines = std::io::Read::chain(&b"mtllib used\n"[..], text.as_bytes());
    let (models, materials) =
        tobj::load_obj_buf(&mut lines, &options, library).map_err(|cause| cause.to_string())?;
    let materials = materials.map_err(|cause| cause.to_string())?;

    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for tobj::Model { mesh, .. } in models {
        let material = mesh.material_id.map_or(Material::Unknown, |index| {
            Shader { name: materials[index].name.clone(), flags: 0, contents: 0 }.material()
        });
        let first = vertices.len() as u32;
        let triangle =
            |corners: &[u32; 3]| Triangle { corners: corners.map(|it| first + it), material };
        triangles.extend(mesh.indices.as_chunks().0.iter().map(triangle));
        vertices.extend(mesh.positions.as_chunks().0);
    }
    if triangles.is_empty() {
        return Err("it has no faces".into());
    }
    Mesh::new(&vertices, &triangles, up).map_err(|cause| cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Geometry;

    #[test]
    fn faces_take_their_materials_from_their_names() {
        let square = |y| format!("v -1 {y} -1\nv 1 {y} -1\nv 1 {y} 1\nv -1 {y} 1\nf -4 -3 -2 -1\n");
        let text = format!(
            "mtllib lost.mtl\nusemtl Old Brick\n{}usemtl metal.001\n{}",
            square(0),
            square(3)
        );
        let mesh = parse(&text, Up::Y).unwrap();
        let walls = [-1.0, 1.0].map(|y| mesh.cast([0.1, 1.0, 0.2], [0.0, y, 0.0], 9.0).unwrap());
        assert_eq!(
            walls.map(|it| (it.distance, it.material)),
            [(1.0, Material::Stone), (2.0, Material::Metal)]
        );
    }

    #[test]
    fn what_is_no_mesh_is_refused() {
        for text in ["", "words", "v 0 0 0\nf 1 2 3", "v 0 zero 0"] {
            assert!(parse(text, Up::Y).is_err(), "{text}");
        }
    }
}
