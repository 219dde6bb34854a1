//! `AL_ROOMTONE_level`, and the variables that stand in for it.

use std::ffi::{CString, c_char};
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
        assert_near("open", gain(&al), 0.0, 2.0);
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
        assert_near("open", gain(&al), 0.0, 2.0);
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
        assert_near("through the doorway", gain(&al), 0.0, 2.0);
        al.set(source, AL_POSITION, &metres([290.0, 16.0, 64.0]));
        assert_below("round the corner", gain(&al), -1.5);
    }
}
