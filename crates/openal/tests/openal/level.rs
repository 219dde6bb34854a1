//! `AL_ROOMTONE_level`, and the variables that stand in for it.

use std::ffi::{CStr, CString, c_char};
use std::path::Path;
use std::ptr::null;

use roomtone_level::build::MapBuilder;

use crate::library::text;
use crate::rig::*;

const HERE: [f32; 3] = [128.0, 128.0, 64.0];
const NEXT_ROOM: [f32; 3] = [400.0, 128.0, 64.0];

/// A closed tent round the origin, in metres.
const TENT: [[f32; 3]; 4] =
    [[-6.0, -2.0, -2.0], [6.0, -2.0, -2.0], [0.0, 6.0, -2.0], [0.0, -2.0, 6.0]];
const FACES: [[u32; 3]; 4] = [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]];

const ZONES: &str = "audiozones 1\nzone \"cave\" { bounds -9 -9 -9  9 9 9\nenvironment hall }";

/// Two rooms, with a door between them.
fn map() -> Vec<u8> {
    map_with("func_door", [0; 3], &[])
}

/// The same, with any entity for the door.
fn map_with(class: &str, origin: [i32; 3], keys: &[(&str, &str)]) -> Vec<u8> {
    let rooms = MapBuilder::new().room([0, 0, 0], [256, 256, 160], "brick");
    let (low, high) = ([256, 96, 0], [272, 160, 112]);
    let rooms = rooms.room([272, 0, 0], [528, 256, 160], "brick").carve(low, high);
    let [low, high] = [low, high].map(|it| [0, 1, 2].map(|axis| it[axis] - origin[axis]));
    rooms.model(low, high, "metal", class, origin, keys).bytes()
}

fn load(al: &Rig, path: &Path) -> bool {
    let path = CString::new(path.to_str().unwrap()).unwrap();
    al.function::<extern "C" fn(*const c_char) -> bool>("alLoadLevelROOMTONE")(path.as_ptr())
}

fn load_map(al: &Rig) {
    load_data(al, &map());
}

fn load_data(al: &Rig, map: &[u8]) {
    let call = "alLevelDataROOMTONE";
    let load = al.function::<extern "C" fn(*const u8, i32, *const u8, i32) -> bool>(call);
    assert!(load(map.as_ptr(), map.len() as i32, null(), 0));
}

/// Noise at `place`, which distance does not turn down, for a listener at `ear`.
fn sound(al: &Rig, ear: [f32; 3], place: [f32; 3]) -> Object {
    let source = al.play(al.buffer(&noise(SECOND / 4, 1)));
    al.set(LISTENER, AL_POSITION, &ear);
    al.set(source, AL_POSITION, &place);
    al.set(source, AL_ROLLOFF_FACTOR, &[0.0_f32]);
    source
}

/// The level that is heard, against that of the noise itself.
fn gain(al: &Rig) -> f32 {
    al.render(SECOND);
    decibels(rms(&al.render(SECOND / 4)) / rms(&noise(SECOND / 4, 1)))
}

/// The peak of what is left soon after a source is stopped.
fn tail(al: &Rig, source: Object) -> f32 {
    al.render(SECOND);
    (al.alSourceStop)(source.1);
    al.render(SETTLE);
    peak(&al.render(SETTLE))
}

/// The direct sound is whole, and the room adds no more than `max_boost`.
#[track_caller]
fn assert_open(gain: f32) {
    assert!((-0.5..6.0).contains(&gain), "{gain} dB");
}

#[test]
fn a_maps_door_muffles_until_it_opens_moves_or_goes() {
    let actions: [fn(&Rig, u32); 4] = [
        |al, door| al.function::<extern "C" fn(u32, f32)>("alOpenDoorROOMTONE")(door, 1.0),
        |al, door| {
            al.function::<extern "C" fn(u32, f32, f32, f32)>("alMoveDoorROOMTONE")(
                door, 0.0, 0.0, 120.0,
            )
        },
        |al, door| al.function::<extern "C" fn(u32)>("alRemoveDoorROOMTONE")(door),
        |al, _| al.function::<extern "C" fn()>("alClearLevelROOMTONE")(),
    ];
    for action in actions {
        let al = Rig::mono();
        load_map(&al);
        sound(&al, HERE, NEXT_ROOM);
        assert_below("closed", gain(&al), -8.0);
        let find = al.function::<extern "C" fn(i32) -> u32>("alFindDoorROOMTONE");
        assert_eq!(find(2), 0);
        action(&al, find(1));
        assert_open(gain(&al));
        assert_eq!(al.error(), AL_NO_ERROR);
    }
}

#[test]
fn passing_on_each_entitys_origin_shuts_every_kind_of_door() {
    for (class, origin, keys, begins_open) in [
        ("func_door", [0; 3], &[("spawnflags", "5"), ("angle", "-1")][..], true),
        ("func_door", [264, 128, 56], &[], false),
        ("func_static", [0; 3], &[("notteam", "1")], true),
    ] {
        let al = Rig::mono();
        load_data(&al, &map_with(class, origin, keys));
        sound(&al, HERE, NEXT_ROOM);
        assert_eq!(gain(&al) > -2.0, begins_open, "{class} {keys:?}");
        let door = al.function::<extern "C" fn(i32) -> u32>("alFindDoorROOMTONE")(1);
        let move_to = al.function::<extern "C" fn(u32, f32, f32, f32)>("alMoveDoorROOMTONE");
        let [x, y, z] = origin.map(|it| it as f32);
        move_to(door, x, y, z);
        assert_below("closed", gain(&al), -8.0);
        move_to(door, x, y, z + 120.0);
        assert_open(gain(&al));
    }
}

#[test]
fn only_mono_sources_in_the_world_hear_the_level() {
    let al = Rig::mono();
    load_map(&al);
    let relative = sound(&al, HERE, NEXT_ROOM);
    al.set(relative, AL_SOURCE_RELATIVE, &[AL_TRUE]);
    assert_near("relative", gain(&al), 0.0, 0.01);
    assert_eq!(tail(&al, relative), 0.0);

    let (buffer, left) =
        (al.make("Buffer"), noise(SECOND / 4, 1).into_iter().flat_map(|it| [it, 0.0]));
    al.fill(buffer, AL_FORMAT_STEREO_FLOAT32, RATE as i32, &bytes_of(&Vec::from_iter(left)));
    al.set(relative, AL_BUFFER, &[buffer.name()]);
    al.set(relative, AL_SOURCE_RELATIVE, &[AL_FALSE]);
    al.set(relative, AL_SOURCE_SPATIALIZE_SOFT, &[AL_TRUE]);
    (al.alSourcePlay)(relative.1);
    assert_near("stereo", gain(&al), 0.0, 0.01);
    assert_eq!(tail(&al, relative), 0.0);

    assert!(tail(&al, sound(&al, HERE, [200.0, 128.0, 64.0])) > 1e-3);
}

#[test]
fn a_mesh_blocks_sound_and_a_bad_one_leaves_it_in_use() {
    type Call = extern "C" fn(*const [f32; 3], i32, *const u32, *const u8, i32, f32, i32) -> bool;
    let al = Rig::mono();
    let load = |last: [u32; 3], material: u8, up| {
        let (corners, materials) = ([FACES[0], FACES[1], FACES[2], last], [material; 4]);
        al.function::<Call>("alLevelMeshROOMTONE")(
            TENT.as_ptr(),
            4,
            corners.as_ptr().cast(),
            materials.as_ptr(),
            4,
            1.0,
            up,
        )
    };
    assert!(load(FACES[3], AL_MATERIAL_STONE_ROOMTONE as u8, AL_UP_Y_ROOMTONE));
    assert!(!load(FACES[3], 0, AL_TRUE) && al.error() == AL_INVALID_ENUM);
    assert!(!load(FACES[3], 99, AL_UP_Y_ROOMTONE) && al.error() == AL_INVALID_VALUE);
    assert!(!load([0, 1, 7], 0, AL_UP_Y_ROOMTONE) && al.error() == AL_INVALID_VALUE);
    assert!(text((al.alGetString)(AL_LEVEL_STATUS_ROOMTONE)).contains("vertex 7"));
    sound(&al, [0.0; 3], [0.0, 0.0, -4.0]);
    assert_below("behind the wall", gain(&al), -8.0);
}

#[test]
fn a_file_is_a_mesh_or_a_sidecar_by_its_extension() {
    let (al, folder) = (Rig::mono(), tempfile::tempdir().unwrap());
    let [mesh, zones] = ["wäll .OBJ", "cave.audiozones"].map(|name| folder.path().join(name));
    assert!(!load(&al, &mesh) && al.error() == AL_INVALID_VALUE);
    assert!(text((al.alGetString)(AL_LEVEL_STATUS_ROOMTONE)).contains("wäll .OBJ"));
    let vertices = TENT.map(|[x, y, z]| format!("v {x} {y} {z}\r\n")).concat();
    let faces = FACES.map(|[a, b, c]| format!("f {} {} {}\r\n", a + 1, b + 1, c + 1)).concat();
    std::fs::write(&mesh, format!("\u{feff}{vertices}{faces}")).unwrap();
    std::fs::write(&zones, ZONES).unwrap();
    let source = sound(&al, [0.0; 3], [0.0, 0.0, -4.0]);
    assert!(load(&al, &mesh));
    assert_below("behind the wall", gain(&al), -8.0);
    assert!(load(&al, &zones));
    assert!(gain(&al) > -1.0 && tail(&al, source) > 1e-3);
    assert_eq!(text((al.alGetString)(AL_LEVEL_ZONE_ROOMTONE)), "cave");
}

#[test]
fn the_environment_gives_a_level_in_other_axes_with_its_doors_open() {
    let Some(folder) = roomtone_testkit::isolated() else {
        return;
    };
    std::fs::write(folder.join("rooms.bsp"), map()).unwrap();
    let metres = |[x, y, z]: [f32; 3]| [x, z, -y].map(|inches| inches / 39.37);
    for transform in ["X, -z, y, 39.37", "39.37 0 0 0  0 0 -39.37 0  0 39.37 0 0"] {
        // SAFETY: this process runs no other test, and the library has no thread yet.
        unsafe {
            std::env::set_var("ROOMTONE_LEVEL", folder.join("rooms.bsp"));
            std::env::set_var("ROOMTONE_LEVEL_TRANSFORM", transform);
        }
        let al = Rig::mono();
        let source = sound(&al, metres(HERE), metres(NEXT_ROOM));
        let in_sight = gain(&al);
        assert_open(in_sight);
        al.set(source, AL_POSITION, &metres([290.0, 16.0, 64.0]));
        assert_below("round the corner", gain(&al), in_sight - 1.5);
    }
}

/// `ALmeshROOMTONE`.
#[repr(C)]
struct Mesh(*const [f32; 3], *const [u32; 3], *const u32, *const [f32; 7], [i32; 3]);

fn tent_of(material: &[f32; 7]) -> Mesh {
    Mesh(TENT.as_ptr(), FACES.as_ptr(), [0; 4].as_ptr(), material, [4, 4, 1])
}

/// It reflects nothing, and takes so many decibels.
fn absorber(loss: f32) -> [f32; 7] {
    [1.0, 1.0, 1.0, 0.0, loss, loss, loss]
}

fn load_mesh(al: &Rig, mesh: &Mesh) -> bool {
    let load = al.function::<extern "C" fn(&Mesh, f32, i32) -> bool>("alLevelMaterialMeshROOMTONE");
    load(mesh, 1.0, AL_UP_Y_ROOMTONE)
}

#[test]
fn a_mesh_and_a_piece_transmit_as_their_own_materials_say() {
    let al = Rig::mono();
    assert!(load_mesh(&al, &tent_of(&absorber(12.0))));
    assert!(!load_mesh(&al, &tent_of(&absorber(f32::NAN))) && al.error() == AL_INVALID_VALUE);
    sound(&al, [0.0; 3], [0.0, 0.0, -4.0]);
    assert_near("through the level", gain(&al), -12.0, 0.7);

    assert!(load_mesh(&al, &Mesh(null(), null(), null(), null(), [0; 3])));
    let add = al.function::<extern "C" fn(&Mesh) -> u32>("alAddPieceROOMTONE");
    let piece = add(&tent_of(&absorber(20.0)));
    assert_near("through a piece", gain(&al), -20.0, 0.7);
    let away = [[1.0, 0.0, 0.0, 99.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
    al.function::<extern "C" fn(u32, &[[f32; 4]; 3])>("alPlacePieceROOMTONE")(piece, &away);
    assert_near("with that moved away", gain(&al), 0.0, 0.2);
    assert_eq!(al.error(), AL_NO_ERROR);
}

#[test]
fn a_named_material_takes_the_place_of_the_guess() {
    let tail_with = |name: &CStr| {
        let (al, mut material) = (Rig::mono(), [0.0_f32; 7]);
        let get = "alGetMaterialROOMTONE";
        let get = al.function::<extern "C" fn(*const c_char, &mut [f32; 7]) -> bool>(get);
        assert!(!get(c"cheese".as_ptr(), &mut material) && al.error() == AL_INVALID_VALUE);
        assert!(get(name.as_ptr(), &mut material));
        let name = al.function::<extern "C" fn(*const c_char, &[f32; 7])>("alNameMaterialROOMTONE");
        name(c"*BRICK*".as_ptr(), &material);
        load_map(&al);
        decibels(tail(&al, sound(&al, HERE, [200.0, 128.0, 64.0])))
    };
    assert_below("in snow, against marble", tail_with(c"snow") - tail_with(c"marble"), -15.0);
}

#[test]
fn a_sources_controls_come_before_the_contexts() {
    #[repr(C)]
    struct Controls([f32; 4], i32);
    let wet = |wetness| Controls([wetness, 60.0, 1.0, 1.0], AL_FALSE);
    let tail_with = |context: Option<&Controls>, own: Option<&Controls>| {
        let al = Rig::mono();
        load_map(&al);
        al.function::<extern "C" fn(Option<&Controls>)>("alAcousticsROOMTONE")(context);
        let source = sound(&al, HERE, [200.0, 128.0, 64.0]);
        let set = al.function::<extern "C" fn(u32, Option<&Controls>)>("alSourceAcousticsROOMTONE");
        set(source.1, own);
        assert_eq!(al.error(), AL_NO_ERROR);
        decibels(tail(&al, source))
    };
    let physical = tail_with(Some(&wet(0.0)), None);
    assert_near("the context's", tail_with(Some(&wet(-20.0)), None), physical - 20.0, 1.0);
    assert_near("its own", tail_with(Some(&wet(-20.0)), Some(&wet(0.0))), physical, 1.0);
}

#[test]
fn gltf_loads_from_a_file_in_any_units_or_from_memory_and_its_door_opens() {
    let (folder, glb) = (tempfile::tempdir().unwrap(), roomtone_testkit::Gltf::house().glb());
    let path = folder.path().join("house.glb");
    std::fs::write(&path, &glb).unwrap();
    let in_feet = |al: &Rig| {
        let path = CString::new(path.to_str().unwrap()).unwrap();
        let load =
            al.function::<extern "C" fn(*const c_char, f32, i32) -> bool>("alLoadMeshROOMTONE");
        assert!(load(path.as_ptr(), 3.28, AL_UP_Y_ROOMTONE));
    };
    let loaders: [&dyn Fn(&Rig); 3] =
        [&|al| assert!(load(al, &path)), &|al| load_data(al, &glb), &in_feet];
    for load in loaders {
        let al = Rig::mono();
        load(&al);
        sound(&al, [3.0, 1.5, 2.0], [7.0, 1.5, 2.0]);
        let shut = gain(&al);
        let door = al.function::<extern "C" fn(i32) -> u32>("alFindDoorROOMTONE")(1);
        al.function::<extern "C" fn(u32, f32)>("alOpenDoorROOMTONE")(door, 1.0);
        assert!(shut < -15.0 && gain(&al) > -1.0, "{shut}");
    }
}
