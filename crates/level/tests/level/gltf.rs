//! What is read from glTF, found by casting rays at it.

use base64::Engine;
use roomtone_acoustics::{AcousticMaterial, Finish, Material, RayCaster, Up};
use roomtone_level::{MeshFile, Vec3};
use roomtone_testkit::Gltf;
use serde_json::json;

#[track_caller]
fn read(gltf: &Gltf) -> MeshFile {
    MeshFile::from_gltf("test.glb", &gltf.glb()).unwrap()
}

#[track_caller]
fn error(gltf: &Gltf) -> String {
    MeshFile::from_gltf("test.glb", &gltf.glb()).unwrap_err().to_string()
}

/// The height of the first surface under a point that is 100 m up, to a centimetre, and its finish.
fn top(file: &MeshFile, x: f32, z: f32) -> Option<(f32, Finish)> {
    let mesh = file.mesh(Up::Y).unwrap();
    let hit = mesh.cast(Vec3::new(x, 100.0, z), Vec3::NEG_Y, 200.0)?;
    Some((
        ((100.0 - hit.distance) * 100.0).round() / 100.0,
        mesh.finishes()[hit.surface as usize].clone(),
    ))
}

fn height(file: &MeshFile, x: f32, z: f32) -> Option<f32> {
    top(file, x, z).map(|it| it.0)
}

/// A unit cube called `Cube`, with its low corner at the origin.
fn cube() -> Gltf {
    let mut gltf = Gltf::default();
    gltf.block("Cube", "brick", [0.0; 3], [1.0; 3]);
    gltf
}

#[test]
fn transforms_compose_down_the_tree_and_a_mesh_stands_wherever_it_is_named() {
    let mut gltf = cube();
    gltf.node("Cube")["scale"] = json!([4, 2, 1]);
    // A quarter turn about Y takes +X to -Z.
    gltf.push(
        "nodes",
        json!({ "children": [0], "rotation": [0, 0.707, 0, 0.707], "translation": [10, 1, 0] }),
    );
    gltf.push(
        "nodes",
        json!({ "mesh": 0, "matrix": [-1, 0, 0, 0, 0, 5, 0, 0, 0, 0, 1, 0, 0, 0, 20, 1] }),
    );
    let file = read(&gltf);
    let found =
        [(10.5, -3.5), (13.5, 0.5), (0.5, 0.5), (-0.5, 20.5)].map(|(x, z)| height(&file, x, z));
    assert_eq!(found, [Some(3.0), None, None, Some(5.0)]);
}

#[test]
fn gpu_instances_are_placed_within_their_node() {
    let mut gltf = cube();
    let (moves, scales) =
        (gltf.vectors(&[[0.0; 3], [5.0, 0.0, 0.0]]), gltf.vectors(&[[1.0; 3], [1.0, 3.0, 1.0]]));
    let attributes = json!({ "TRANSLATION": moves, "SCALE": scales });
    gltf.node("Cube")["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    gltf.node("Cube")["translation"] = json!([0, 0, 7]);
    gltf.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    assert_eq!([0.5, 3.0, 5.5].map(|x| height(&read(&gltf), x, 7.5)), [Some(1.0), None, Some(3.0)]);
}

#[test]
fn only_the_default_scene_is_read_and_an_empty_one_does_no_harm() {
    let mut gltf = cube();
    gltf.block("Other", "", [2.0, 0.0, 0.0], [3.0, 2.0, 1.0]);
    (gltf.json["scenes"], gltf.json["scene"]) =
        (json!([{}, { "nodes": [0] }, { "nodes": [1] }]), json!(2));
    assert_eq!([0.5, 2.5].map(|x| height(&read(&gltf), x, 0.5)), [None, Some(2.0)]);
}

#[test]
fn strips_and_fans_are_faces_and_lines_are_not() {
    let strip = [[0.0, 2.0, 0.0], [1.0, 2.0, 0.0], [0.0, 2.0, 1.0], [1.0, 2.0, 1.0]];
    let fan = [strip[0], strip[1], strip[3], strip[2]];
    for (mode, corners, expected) in [(5, strip, 2.0), (6, fan, 2.0), (3, fan, 1.0)] {
        let mut gltf = cube();
        let primitive =
            json!({ "attributes": { "POSITION": gltf.vectors(&corners) }, "mode": mode });
        gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
        for (x, z) in [(0.1, 0.2), (0.9, 0.8), (0.1, 0.8), (0.9, 0.2)] {
            assert_eq!(height(&read(&gltf), x, z), Some(expected), "mode {mode}");
        }
    }
}

#[test]
fn quantised_strided_and_sparse_positions_are_decoded() {
    let mut gltf = cube();
    let corners = (0..8).flat_map(|index| [0, 1, 2, 9].map(|axis| (index >> axis & 1) * i16::MAX));
    let view = gltf.view(corners.flat_map(i16::to_le_bytes));
    gltf.json["bufferViews"][view]["byteStride"] = json!(8);
    gltf.json["accessors"][0] = json!({ "bufferView": view, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 8 });
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_texture_basisu"]);
    assert_eq!(height(&read(&gltf), 0.9, 0.8), Some(1.0));

    let mut gltf = cube();
    let raised = [[0.0_f32, 4.0, 0.0], [1.0, 4.0, 0.0], [0.0, 4.0, 1.0], [1.0, 4.0, 1.0]];
    let values = gltf.view(raised.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
    let indices = json!({ "bufferView": gltf.view([2, 3, 6, 7]), "componentType": 5121 });
    gltf.json["accessors"][0]["sparse"] =
        json!({ "count": 4, "indices": indices, "values": { "bufferView": values } });
    assert_eq!([0.1, 0.9].map(|x| height(&read(&gltf), x, 0.5)), [Some(4.0); 2]);
}

#[test]
fn a_buffer_may_be_embedded_or_beside_the_file_however_its_name_is_written() {
    let (gltf, folder) = (cube(), tempfile::tempdir().unwrap());
    let encoded = base64::engine::general_purpose::STANDARD.encode(&gltf.bytes);
    let embedded = format!("data:application/octet-stream;base64,{encoded}");
    std::fs::create_dir(folder.path().join("data")).unwrap();
    for name in ["data/my room.bin", "50%25.bin"] {
        std::fs::write(folder.path().join(name), &gltf.bytes).unwrap();
    }
    let load = |uri: &str| {
        std::fs::write(
            folder.path().join("room.GLTF"),
            format!("\u{feff}{}", gltf.text(Some(uri))),
        )
        .unwrap();
        MeshFile::load(folder.path().join("room.GLTF")).map_err(|error| error.to_string())
    };
    for uri in
        [&embedded, "data/my%20room.bin", "data/my room.bin", "Data\\My Room.bin", "50%25.bin"]
    {
        assert_eq!(height(&load(uri).unwrap(), 0.5, 0.5), Some(1.0), "{uri}");
    }
    assert!(load("gone.bin").unwrap_err().contains("gone.bin"));
    assert!(
        load("https://example.invalid/a.bin").unwrap_err().contains("export the level as one .glb")
    );
}

#[test]
fn a_material_comes_from_the_nearest_extras_or_else_from_a_name() {
    let finish = |edit: &dyn Fn(&mut Gltf)| {
        let mut gltf = cube();
        gltf.push("nodes", json!({ "name": "Wing", "children": [0] }));
        edit(&mut gltf);
        top(&read(&gltf), 0.5, 0.5).unwrap().1
    };
    assert_eq!(finish(&|_| {}).bare, Some(AcousticMaterial::BRICK));
    let unnamed = finish(&|it| {
        (it.json["materials"][0], it.node("Cube")["name"]) = (json!({}), json!("Rug.003"))
    });
    assert_eq!((&*unnamed.name, unnamed.bare), ("Rug", Some(AcousticMaterial::CARPET)));

    let given = |name: &str| json!({ "roomtone_material": name, "another_tool": [1] });
    let of_wing = |it: &mut Gltf| it.node("Wing")["extras"] = given("glass");
    let of_material =
        |it: &mut Gltf| (of_wing(it), it.json["materials"][0]["extras"] = given("Snow")).0;
    let of_node = |it: &mut Gltf| (of_material(it), it.node("Cube")["extras"] = given("ice")).0;
    assert_eq!(finish(&of_wing).given, Some(AcousticMaterial::GLASS));
    assert_eq!(finish(&of_material).given, Some(AcousticMaterial::SNOW));
    assert_eq!(finish(&of_node).given, Some(AcousticMaterial::ICE));

    let renamed = finish(&|it| it.node("Cube")["extras"] = given("velvet"));
    assert_eq!((&*renamed.name, renamed.given), ("velvet", None));
    let figures = json!({ "roomtone_absorption": [0, 0.1, 0, 0.2, 0, 0.3], "roomtone_transmission_loss": "9" });
    let own = finish(&|it| it.json["meshes"][0]["extras"] = figures.clone()).given.unwrap();
    assert_eq!((own.absorption, own.transmission_loss), ([0.1, 0.2, 0.3], [9.0; 3]));
    assert_eq!(finish(&|it| it.json["materials"][0]["name"] = json!("Sky")).class, Material::Sky);
}

#[test]
fn a_node_is_ignored_with_its_children_by_its_name_or_its_extras() {
    let is_kept = |name: &str, extras| {
        let mut gltf = cube();
        gltf.push("nodes", json!({ "name": name, "children": [0], "extras": extras }));
        gltf.block("Ground", "", [-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
        height(&read(&gltf), 0.5, 0.5) == Some(1.0)
    };
    for name in ["Props-nosound", "guide-noimp.001", "Floor-navmesh", "Tree_LOD2"] {
        assert!(
            !is_kept(name, json!(null)) && is_kept(name, json!({ "roomtone_ignore": false })),
            "{name}"
        );
    }
    for switch in [json!(true), json!(1), json!(1.0), json!("True")] {
        assert!(!is_kept("Props", json!({ "roomtone_ignore": switch })));
    }
    for name in ["Props", "Tree_LOD0", "Lodge 2", "Stone_col"] {
        assert!(is_kept(name, json!("extras need not be an object")), "{name}");
    }
}

#[test]
fn doors_are_known_by_their_names_or_extras_and_take_their_children_along() {
    let mut gltf = cube();
    let names = [
        "Door.002",
        "Doorway",
        "cellar-door",
        "Wall_Door",
        "wall-door",
        "Door Frame",
        "func_door",
        "Hatch",
    ];
    for (name, x) in names.into_iter().zip(2_u8..) {
        gltf.block(name, "wood", [x.into(), 0.0, 0.0], [f32::from(x) + 0.5, 2.0, 1.0]);
    }
    gltf.node("Hatch")["extras"] = json!({ "roomtone_door": true });
    gltf.node("Hatch")["children"] = json!([0]);
    let file = read(&gltf);
    let doors = file.fixtures();
    let found = Vec::from_iter(doors.iter().map(|it| (it.model, it.name.as_deref().unwrap())));
    assert_eq!(found, [(1, "Door.002"), (2, "cellar-door"), (3, "func_door"), (4, "Hatch")]);
    assert_eq!(doors[3].bounds.size().map(|it| (it * 100.0).round()), [950.0, 200.0, 100.0]);
    assert_eq!([0.5, 2.2, 3.2].map(|x| height(&file, x, 0.5)), [None, None, Some(2.0)]);
}

#[test]
fn a_collision_mesh_replaces_its_own_mesh_and_takes_its_materials() {
    for name in [
        "UCX_Floor_01",
        "UBX_Floor",
        "Floor-colonly",
        "floor_collision",
        "Floor_Collider.001",
        "Collider",
    ] {
        let mut gltf = Gltf::default();
        gltf.block("Floor", "carpet", [0.0; 3], [4.0, 0.3, 4.0]);
        gltf.block("spare-noimp", "marble", [4.0, 0.0, 0.0], [8.0, 0.3, 4.0]);
        let marble = gltf.json["meshes"][1]["primitives"][0].clone();
        gltf.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(marble);
        gltf.block(name, "", [0.0; 3], [4.0, 0.2, 4.0]);
        gltf.block(name, "Material", [4.0, 0.0, 0.0], [8.0, 0.2, 4.0]);
        // A copy that has no collider of its own stays.
        gltf.block("Floor.001", "carpet", [8.0, 0.0, 0.0], [12.0, 0.3, 4.0]);
        if name == "Collider" {
            gltf.node("Floor")["children"] = json!([2, 3]);
        }
        let file = read(&gltf);
        let found = [2.0, 6.0, 10.0]
            .map(|x| top(&file, x, 1.0).map(|(y, it)| format!("{} at {y}", it.name)).unwrap());
        assert_eq!(found, ["carpet at 0.2", "marble at 0.2", "carpet at 0.3"], "{name}");
    }
}

#[test]
fn a_doors_collision_mesh_is_that_door() {
    let mut gltf = cube();
    gltf.block("UCX_Gate_00", "", [2.0, 0.0, 0.0], [3.0, 1.9, 0.1]);
    gltf.block("Gate", "metal", [2.0, 0.0, 0.0], [3.0, 2.0, 0.1])["extras"] =
        json!({ "roomtone_door": 1 });
    let [door] = &read(&gltf).fixtures()[..] else { panic!() };
    assert_eq!((door.name.as_deref(), (door.bounds.max[1] * 100.0).round()), (Some("Gate"), 190.0));
}

#[test]
fn each_mistake_is_named() {
    let cases = [
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "the extension `KHR_draco_mesh_compression`",
        ),
        (
            "/extensionsRequired",
            json!(["EXT_meshopt_compression"]),
            "the extension `EXT_meshopt_compression`",
        ),
        ("/asset/version", json!("1.0"), "its version is `1.0`"),
        ("/nodes/0/mesh", json!(9), "node `Cube`: there is no mesh 9"),
        ("/nodes/0/children", json!([0]), "node `Cube`: it is its own ancestor"),
        ("/nodes/0/extras", json!({ "roomtone_dor": true }), "`roomtone_dor` is not a key"),
        (
            "/materials/0/extras",
            json!({ "roomtone_scattering": 40 }),
            "`roomtone_scattering` must be from 0 to 1",
        ),
        ("/accessors/0/count", json!(7), "a triangle uses vertex 7, of only 7"),
        ("/accessors/0/count", json!(9), "accessor 0: it reaches past the end of buffer view 0"),
        ("/accessors/1/count", json!(0), "it has no faces that stop sound"),
        (
            "/accessors/1/count",
            json!(4_000_000_000_u32),
            "more than the limit of 16777216 triangles",
        ),
        ("/bufferViews/0/byteLength", json!(9999), "buffer 0 is cut short"),
        ("/nodes/0/scale", json!("big"), "line 1 column"),
    ];
    for (pointer, value, expected) in cases {
        let mut gltf = cube();
        gltf.json["scenes"] = json!([{ "nodes": [0] }]);
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        gltf.json.pointer_mut(parent).unwrap()[key] = value;
        assert!(
            error(&gltf).starts_with("test.glb: ") && error(&gltf).contains(expected),
            "{}",
            error(&gltf)
        );
    }
}

#[test]
fn a_tree_that_multiplies_without_end_is_refused() {
    let mut gltf = cube();
    for child in 0..40 {
        gltf.push("nodes", json!({ "children": [child, child] }));
    }
    assert!(error(&gltf).contains("more than the limit of 1048576 nodes and instances"));
}

#[test]
fn a_damaged_file_is_read_or_refused() {
    let (whole, mut random) = (Gltf::house().glb(), fastrand::Rng::with_seed(7));
    let digits = Vec::from_iter((0..whole.len()).filter(|&at| whole[at].is_ascii_digit()));
    let mut outcomes = [0; 2];
    for round in 0..1500 {
        let mut file = whole.clone();
        match round % 3 {
            0 => file.truncate(random.usize(..whole.len())),
            1 => file[random.usize(..whole.len())] = random.u8(..),
            _ => file[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9'),
        }
        let read = MeshFile::from_gltf("", &file)
            .inspect(|it| _ = (it.mesh(Up::Y).unwrap(), it.fixtures()));
        assert!(read.is_err() || round % 3 > 0, "a file that was cut short passed for whole");
        outcomes[usize::from(read.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
}

/// `cellar.py` made it, in Blender 3.4. Blender's Y is glTF's -Z.
#[test]
fn what_blender_exports_is_read_as_it_was_meant() {
    let file = MeshFile::from_gltf("cellar.glb", include_bytes!("../fixtures/cellar.glb")).unwrap();
    let seen = |x, z| top(&file, x, z).map(|(y, it)| format!("{} at {y}", it.name)).unwrap();
    assert_eq!([seen(2.0, 0.0), seen(4.0, -3.0)], ["Stone Floor at 0"; 2]);
    assert_eq!([seen(0.0, -2.0), seen(4.0, 2.0)], ["Oak planks at 0.96", "Oak planks at 2"]);
    let (height, rug) = top(&file, -4.0, 0.0).unwrap();
    assert_eq!((height, rug.given), (0.02, Some(AcousticMaterial::CARPET)));
    assert_eq!(file.fixtures()[0].name.as_deref(), Some("Hatch"));
}
