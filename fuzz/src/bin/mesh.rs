//! glTF and OBJ files, and the floors of those that are accepted.

#![no_main]

use roomtone_acoustics::{RayCaster, Units, Up};
use roomtone_bake::Route;
use roomtone_fuzz::{assert_printable, is_one_in, seed};
use roomtone_level::{Level, Map, MeshFile, Vec3};
use roomtone_testkit::Gltf;

fn seeds() {
    let mut gltf = Gltf::default();
    gltf.block("Floor", "brick", [0.0; 3], [4.0, 0.2, 4.0])["extras"]["roomtone_scattering"] =
        1.into();
    gltf.block("UCX_Floor", "", [0.0; 3], [4.0, 0.1, 4.0])["children"] = vec![2].into();
    gltf.block("Door", "wood", [1.0; 3], [2.0; 3])["rotation"] = vec![0, 1, 0, 1].into();
    let moves = gltf.vectors(&[[0.0; 3], [3.0; 3]]);
    gltf.node("Door")["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        moves.into();
    seed("glb", gltf.glb());
    seed(
        "obj",
        "usemtl brick\nv 0 0 0\nv 4 0 0\nv 2 0 1\nv 4 0 4\nv 0 0 4\nf 1/1 2//2 3 \\\n-2 -1 # concave\n",
    );
}

fn check(file: &MeshFile, is_walked: bool) {
    let mesh = file.mesh(Up::Y).unwrap();
    let hit = mesh.cast(Vec3::new(1.0, 9.0, 2.0), Vec3::NEG_Y, 100.0);
    assert!(hit.is_none_or(|it| it.distance.is_finite() && it.normal.is_finite()), "{hit:?}");
    let map = Map::from_mesh(file, Units::metres(Up::Y));
    assert_eq!(map.fixtures(None).len(), file.fixtures().len());
    let level = Level::new(map);
    // Kilometres of floor take longer than an input may, once the code is instrumented.
    let is_small = level.bounds().size().iter().all(|&inches| inches < 2000.0);
    if is_walked
        && is_small
        && let Some(route) = Route::plan(&level, 200.0, 2.0)
    {
        assert!(route.points.iter().all(|it| it.ear.is_finite()));
    }
}

libfuzzer_sys::fuzz_target!(init: seeds(), |file: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mesh.obj");
    let read = match file.first() {
        Some(b'g' | b'{') => MeshFile::from_gltf("mesh.glb", file),
        _ => std::fs::write(&path, file).map(|()| MeshFile::load(&path)).unwrap(),
    };
    match read {
        Ok(mesh) => check(&mesh, is_one_in(64, file)),
        Err(error) => assert_printable(&error.to_string()),
    }
});
