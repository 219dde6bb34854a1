//! A scene's level, doors and blockers.

use roomtone::zones::Zones;
use roomtone_level::build::MapBuilder;

use super::*;

const LEVEL: &str = "level = 'keep.bsp'";
const ONE_ZONE: &str = "zone all { bounds -999 -999 -999  999 999 999  preset hall  reverbGain 0 }";
/// The level of the tone in plain sight, from 200 inches.
const IN_SIGHT: f32 = -14.1;

/// Two rooms, and a doorway between them from y = −24 to 24.
fn rooms() -> MapBuilder {
    let whole = MapBuilder::new().room([-400, -400, 0], [400, 400, 160], "brick");
    whole.solid([0, -400, 0], [16, 400, 160], "brick").carve([0, -24, 0], [16, 24, 96])
}

fn with_gate() -> MapBuilder {
    let half = rooms().door([6, -24, 0], [10, 8, 96], "steel", "gate");
    half.door([6, 8, 0], [10, 24, 96], "steel", "gate")
}

fn sidecar(text: &str) -> Vec<u8> {
    Zones::compile(text.as_bytes()).unwrap().to_azb()
}

/// Holds a map, and a sidecar that gives it no reverb.
fn keep(map: &MapBuilder) -> Folder {
    let folder = Folder::new();
    folder.write("keep.bsp", map.bytes());
    folder.write("keep.azb", sidecar(ONE_ZONE));
    folder
}

/// The tone loops beyond the doorway, in line with the listener. `rest` follows its keys.
fn across(top: &str, rest: &str) -> String {
    let top = format!("output = 'mono'\n{top}\nlistener.position = [-100, 0, 50]");
    scene(&top, "", &[&format!("position = [100, 0, 50]\nlooping = true\n{rest}")])
}

/// The level early in the scene, and late.
fn heard(folder: &Folder, top: &str, rest: &str) -> [f32; 2] {
    let samples = folder.render(across(top, rest)).samples;
    [0.1, 1.5].map(|from| level(part(&samples, from, from + 0.4)) - IN_SIGHT)
}

#[test]
fn a_level_is_in_inches_and_its_walls_hide_all_but_what_plays_through_them() {
    assert_near("the level", heard(&keep(&rooms()), LEVEL, "")[0], 0.0, 0.1);
    let folder = keep(&rooms().solid([0, -24, 0], [16, 24, 96], "brick"));
    assert!(heard(&folder, LEVEL, "through_walls = false")[0] < -20.0);
    assert_near("the level", heard(&folder, LEVEL, "through_walls = true")[0], 0.0, 0.1);
    let scaled = format!("{LEVEL}\nunits_per_metre = 78.74");
    assert_near("the level", heard(&folder, &scaled, "through_walls = true")[0], 6.0, 0.1);

    let emitter = "[[emitter]]\nsound = 'tone'\nposition = [100, 0, 50]\nevery = 1";
    let calls = |is_heard| format!("gain = 0\n{emitter}\nthrough_walls = {is_heard}");
    assert_near("the level", heard(&folder, LEVEL, &calls(true))[1], 0.0, 0.5);
    assert!(heard(&folder, LEVEL, &calls(false))[1] < -20.0);
}

#[test]
fn a_door_opens_by_its_name_or_its_model_or_by_being_moved() {
    let folder = keep(&with_gate());
    for keys in [
        "name = 'Gate'\nopenness = [[0.6, 0], [1, 1]]",
        "model = 1\nopenness = [[0.6, 0], [1, 1]]",
        "model = '*1'\noffset = [[0.6, 0, 0, 0], [1, 0, 0, 96]]",
    ] {
        let [shut, open] = heard(&folder, LEVEL, &format!("[[door]]\n{keys}"));
        assert!(shut < -10.0 && open > -0.1, "{shut}, {open}: {keys}");
    }
    assert!(heard(&folder, LEVEL, "")[1] < -10.0);
}

#[test]
fn a_blocker_of_either_shape_shuts_a_doorway_by_its_material_until_it_opens_or_goes() {
    let folder = keep(&rooms());
    let blocked = |keys: &str| heard(&folder, LEVEL, &format!("[[blocker]]\n{keys}"));
    let bounds = "bounds = [4, -30, 0, 12, 30, 100]";
    let [wood, opened] = blocked(&format!("{bounds}\nopenness = [[0.6, 0], [1, 1]]"));
    let edges = "corner = [2, -30, 0]\nedges = [[4, 0, 0], [6, 60, 0], [0, 0, 100]]";
    let [stone, gone] =
        blocked(&format!("{edges}\nmaterial = 'stone'\noffset = [[1, 0, 0, 0], [1, 0, 200, 0]]"));
    // A door that is only guessed at leaks round its edges, so stone is little better than wood.
    assert!(wood < -20.0 && stone < wood - 0.5, "{wood}, {stone}");
    assert!(opened > -0.1 && gone > -0.1, "{opened}, {gone}");
}

#[test]
fn rooms_come_from_the_zones_key_or_the_sidecar_or_else_are_simulated() {
    let folder = keep(&rooms());
    let tail = || level(part(&folder.samples("out.wav"), 1.1, 1.3));
    let once = |top: &str| across(top, "stop = 1");
    folder.render(once(LEVEL));
    assert!(tail() < -120.0);

    folder.write("wet.audiozones", ONE_ZONE.replace("reverbGain 0", ""));
    let with_zones = once(&format!("{LEVEL}\nzones = 'wet.audiozones'"));
    let wet = folder.render(&with_zones).samples;
    assert!(tail() > -60.0);

    folder.write("keep.azb", "not a sidecar");
    assert!(folder.render(&with_zones).samples == wet);
    let warning = stderr(&folder.attempt(once(LEVEL)).success());
    assert_says(&warning, "warning: keep.azb: ");
    assert_says(&warning, "its zones are left out");
    let simulated = folder.samples("out.wav");
    assert!(tail() > -60.0);

    std::fs::remove_file(folder.path("keep.azb")).unwrap();
    assert!(folder.render(once(LEVEL)).samples == simulated);
}

#[test]
fn a_level_may_be_in_an_archive_and_none_of_its_files_is_overwritten() {
    let folder = keep(&with_gate());
    let files = [("maps/Keep.bsp", with_gate().bytes()), ("maps/keep.azb", sidecar(ONE_ZONE))];
    folder.write("pak0.pk3", roomtone_files::pack(files).unwrap());
    let packed = "level = 'pak0.pk3:keep'";
    assert_eq!(heard(&folder, packed, ""), heard(&folder, LEVEL, ""));
    for (top, input) in [(LEVEL, "keep.bsp"), (LEVEL, "keep.azb"), (packed, "pak0.pk3")] {
        folder.write("scene.toml", across(top, ""));
        let run = folder.roomtone(&["render", "scene.toml", "-o", input]).assert().code(1);
        assert_says(&stderr(&run), "one of the inputs");
    }
}

#[test]
fn mistakes_in_a_level_are_named() {
    let folder = keep(&with_gate());
    let twice = "[[door]]\nmodel = 2\nopenness = 1\n[[door]]\nname = 'gate'\nopenness = 0";
    for (top, rest, cause) in [
        ("level = 'missing.bsp'", "", "missing.bsp: "),
        ("level = 'tone.wav'", "", "tone.wav: "),
        ("", "[[door]]\nmodel = 1", "`door` needs a `level`"),
        ("", "through_walls = true", "`through_walls` needs a `level`"),
        (LEVEL, "relative = true\nthrough_walls = true", "needs a place in the level"),
        (LEVEL, "[[door]]\nopenness = 1", "a `name` or a `model`"),
        (LEVEL, "[[door]]\nname = 'gate'\nmodel = 1", "not both"),
        (LEVEL, "[[door]]\nname = 'hatch'", "the models 1, 2, and the names `gate`"),
        (LEVEL, "[[door]]\nmodel = 3", "no such door"),
        (LEVEL, "[[door]]\nmodel = 1", "an `openness` or an `offset`"),
        (LEVEL, "[[door]]\nmodel = 1\nopenness = 2", "from 0 to 1"),
        (LEVEL, twice, "model 2 has a [[door]] already"),
        (LEVEL, "[[blocker]]\ncorner = [0, 0, 0]", "`corner` and `edges`"),
        (LEVEL, "[[blocker]]\nbounds = [0, 0, 0, 0, 9, 9]", "is flat"),
        (LEVEL, "[[blocker]]\nmaterial = 'jelly'", "neutral, stone, metal, soft"),
    ] {
        let message = stderr(&folder.attempt(across(top, rest)).code(1));
        assert_says(&message, cause);
        assert_says(&message, "scene.toml:");
    }
}

#[test]
fn a_door_that_starts_open_is_shut_by_either_track() {
    let keys = [("spawnflags", "1"), ("angle", "-1")];
    let folder =
        keep(&rooms().model([6, -24, 0], [10, 24, 96], "steel", "func_door", [0; 3], &keys));
    assert!(heard(&folder, LEVEL, "")[1] > -0.1);
    for track in ["openness = [[0.6, 1], [1, 0]]", "offset = [[0.6, 0, 0, 90], [1, 0, 0, 0]]"] {
        let [open, shut] = heard(&folder, LEVEL, &format!("[[door]]\nmodel = 1\n{track}"));
        assert!(open > -0.1 && shut < -10.0, "{open}, {shut}: {track}");
    }
}

#[test]
fn a_wall_of_some_game_types_stands_if_the_game_type_or_a_door_table_says_so() {
    let keys = [("notteam", "1")];
    let folder =
        keep(&rooms().model([6, -24, 0], [10, 24, 96], "steel", "func_static", [0; 3], &keys));
    for (top, rest, stands) in [
        ("", "", false),
        ("game_type = 'ctf'", "", false),
        ("game_type = 'FFA'", "", true),
        ("", "[[door]]\nmodel = 1\nopenness = 0", true),
    ] {
        let level = heard(&folder, &format!("{LEVEL}\n{top}"), rest)[1];
        assert!(if stands { level < -10.0 } else { level > -0.1 }, "{level}: {top} {rest}");
    }
}
