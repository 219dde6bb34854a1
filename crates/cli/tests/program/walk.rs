//! `roomtone walk`

use roomtone_level::build::MapBuilder;

use super::*;

const WALK: &str = "keep.bsp --layout mono";
const ZONES: &str = "
    zone nave { bounds 0 0 0  600 600 500  preset hall  material stone }
    zone duct { bounds 600 0 0  1400 600 500  preset small-room  reverbGain 0 }
    zone attic { bounds 0 0 900  99 99 999 }";

/// A stone hall, and a low metal passage that leads east from it.
fn keep() -> MapBuilder {
    MapBuilder::new()
        .room([0, 0, 0], [600, 600, 500], "brick")
        .room([616, 256, 0], [1400, 352, 80], "steel")
        .carve([590, 256, 0], [620, 352, 80])
        .entity("info_player_deathmatch", [300, 304, 24], &[])
        .entity("item_quad", [1350, 304, 16], &[])
}

/// One long room, whose spawn is at its west end.
fn gallery() -> MapBuilder {
    let room = MapBuilder::new().room([0, 0, 0], [2400, 96, 96], "brick");
    room.entity("info_player_start", [48, 48, 24], &[]).entity("item_quad", [2350, 48, 16], &[])
}

fn speaker(map: MapBuilder, x: i32, noise: &str, keys: &[(&str, &str)]) -> MapBuilder {
    map.entity("target_speaker", [x, 48, 50], &[&[("noise", noise)], keys].concat())
}

impl Folder {
    fn with_map(map: &MapBuilder) -> Self {
        let folder = Self::new();
        folder.write("keep.bsp", map.bytes());
        folder
    }

    fn walk(&self, line: &str) -> Assert {
        self.roomtone(&["walk", "-o", "out.wav"]).args(line.split_whitespace()).assert()
    }

    /// What the speakers add to a walk.
    fn speakers(&self, line: &str) -> Vec<f32> {
        let map = line.split(" --sounds").next().unwrap();
        self.walk(&format!("{map} --no-speakers")).success();
        let steps = self.samples("out.wav");
        self.walk(line).success();
        roomtone_testkit::measure::subtract(&self.samples("out.wav"), &steps)
    }
}

/// The time and the place on the first line that has some words.
#[track_caller]
fn entry(printed: &str, words: &str) -> (f32, [f32; 3]) {
    assert_says(printed, words);
    let line = printed.lines().find(|line| line.contains(words)).unwrap();
    let mut numbers = line.split_whitespace().filter_map(|word| word.parse().ok());
    (numbers.next().unwrap(), [(); 3].map(|()| numbers.next().unwrap()))
}

#[test]
fn each_zone_is_printed_where_it_is_entered_and_is_heard_from_then_on() {
    let folder = Folder::with_map(&keep());
    folder.write("keep.audiozones", ZONES);
    folder.roomtone(&["zones", "compile", "keep.audiozones"]).assert().success();
    let printed = stdout(&folder.walk(&format!("{WALK} --seconds 8")).success().stderr(""));
    assert_eq!(entry(&printed, "zone 0 `nave`: hall, stone").0, 0.0);
    let (at, [x, ..]) = entry(&printed, "zone 1 `duct`: small-room");
    assert!((600.0..603.0).contains(&x) && at > 1.5, "{printed}");
    assert_says(&printed, "Entered 2 of 3 zones\nWrote out.wav");

    let samples = folder.samples("out.wav");
    assert_eq!(samples.len(), 8 * SECOND);
    assert!((0.1..0.9).contains(&roomtone_testkit::measure::peak(&samples)));
    // Between footfalls, a hall still rings and a dead room does not.
    let quietest = |from: f32| {
        part(&samples, from, from + 0.8).chunks(SECOND / 20).map(level).fold(0.0, f32::min)
    };
    assert!(quietest(at + 2.0) + 15.0 < quietest(0.3), "{} {}", quietest(at + 2.0), quietest(0.3));

    std::fs::remove_file(folder.path("keep.azb")).unwrap();
    folder.walk(&format!("{WALK} --seconds 8 --zones keep.audiozones")).success().stdout(printed);
    assert!(folder.samples("out.wav") == samples);
}

#[test]
fn with_no_sidecar_or_a_bad_one_the_estimated_rooms_are_printed() {
    let folder = Folder::with_map(&keep());
    let run = folder.walk(WALK).success();
    assert_says(&stderr(&run), "rooms are estimated");
    assert_eq!(entry(&stdout(&run), "estimated: ").0, 0.0);
    assert!(entry(&stdout(&run), ", metal").1[0] > 590.0);
    // It has been everywhere long before the time is up.
    assert!(folder.samples("out.wav").len() < 45 * SECOND);

    folder.write("keep.azb", "not a sidecar");
    assert_says(&stderr(&folder.walk(WALK).success().stdout(stdout(&run))), "warning: keep.azb: ");
}

#[test]
fn a_map_with_no_entities_is_walked_and_a_jump_is_told_of() {
    let cell = |map: MapBuilder, x| map.room([x, 0, 0], [x + 256, 256, 128], "brick");
    let folder = Folder::with_map(&[0, 1024].into_iter().fold(MapBuilder::new(), cell));
    let printed = stdout(&folder.walk(WALK).success());
    let ([start, ..], [landing, ..]) = (entry(&printed, "estimated").1, entry(&printed, "jumps").1);
    assert!((start - landing).abs() > 768.0, "{printed}");
}

#[test]
fn a_looped_speaker_grows_as_the_walker_nears_it_and_a_global_one_is_the_same_everywhere() {
    let heard = |flags, x| {
        let map = speaker(gallery(), x, "tone.wav", &[("spawnflags", flags)]);
        let folder = Folder::with_map(&map);
        folder.write("dry.audiozones", "zone a { bounds 0 0 0  2400 96 96  reverbGain 0 }");
        let added = folder.speakers(&format!("{WALK} --seconds 11 --zones dry.audiozones"));
        [1.0, 5.0, 9.0].map(|at| level(part(&added, at, at + 0.5)))
    };
    let [far, nearer, near] = heard("1", 1900);
    assert!(far < -80.0 && nearer > -30.0 && near > nearer + 6.0, "{far} {nearer} {near}");
    let [first, second, third] = heard("5", 1900);
    assert!(first > -25.0 && (first - second).abs() + (first - third).abs() < 0.1);
}

#[test]
fn a_speaker_repeats_by_its_wait_and_random_and_one_that_needs_a_trigger_is_silent() {
    let keys = [("spawnflags", "4"), ("wait", "2"), ("random", "0.5")];
    let map = speaker(speaker(gallery(), 48, "tone", &keys), 48, "tone", &[("spawnflags", "2")]);
    let folder = Folder::with_map(&speaker(map, 48, "sound/lost", &keys));
    let added = folder.speakers(&format!("{WALK} --seconds 14"));
    let is_on = Vec::from_iter(added.chunks(SECOND / 100).map(|chunk| level(chunk) > -40.0));
    let starts = Vec::from_iter((1..is_on.len()).filter(|&it| is_on[it] && !is_on[it - 1]));
    let gaps = Vec::from_iter(starts.windows(2).map(|pair| pair[1] - pair[0]));
    assert!(gaps.len() >= 4 && gaps.iter().all(|gap| (149..=251).contains(gap)), "{gaps:?}");
    assert!(gaps.iter().any(|gap| gap.abs_diff(200) > 5), "{gaps:?}");

    let notes = stderr(&folder.walk(&format!("{WALK} --seconds 2")).success());
    assert_says(&notes, "3 speakers: 1 playing, 1 waiting for a trigger, 1 with no sound at hand");
    assert_says(&notes, "warning: no file for `sound/lost`");
}

#[test]
fn a_speakers_sound_is_found_in_the_nearest_place_that_has_it() {
    let map = speaker(gallery(), 48, "/Sound/World/hum", &[("spawnflags", "5")]).bytes();
    let folder = Folder::new();
    let hum = |hertz| {
        folder.add_sound("made.wav", 48_000, &tone(hertz, SECOND));
        ("sound/world/HUM.wav", std::fs::read(folder.path("made.wav")).unwrap())
    };
    let pack =
        |name, files: &[_]| folder.write(name, roomtone_files::pack(files.to_vec()).unwrap());
    let assert_hears = |line: &str, wanted| {
        let added = folder.speakers(&line.replace(".bsp", ".bsp --layout mono --seconds 2"));
        assert_near("the pitch", frequency(part(&added, 0.2, 1.0)), wanted, 5.0);
    };
    for name in ["game/maps", "game/sound/world", "mine/sound/world"] {
        std::fs::create_dir_all(folder.path(name)).unwrap();
    }
    folder.write("game/maps/keep.bsp", &map);
    folder.write("game/broken.pk3", "not an archive");
    pack("game/a.pk3", &[hum(200.0), ("maps/keep.bsp", map)]);
    pack("game/b.pk3", &[hum(300.0)]);
    assert_hears("game/maps/keep.bsp", 300.0);
    folder.write("game/sound/world/hum.WAV", hum(400.0).1);
    assert_hears("game/maps/keep.bsp", 400.0);
    assert_hears("game/a.pk3:keep.bsp", 200.0);
    folder.write("mine/sound/world/hum.wav", hum(500.0).1);
    assert_hears("game/a.pk3:keep.bsp --sounds mine", 500.0);
    assert_hears("game/a.pk3:keep.bsp --sounds game/b.pk3 --sounds mine", 300.0);

    for input in ["game/b.pk3", "game/sound/world/hum.WAV", "game/maps/keep.bsp"] {
        let run = folder.roomtone(&["walk", "game/maps/keep.bsp", "-o", input]).assert().code(1);
        assert_says(&stderr(&run), "one of the inputs");
        assert_says(&stderr(&run), "broken.pk3");
    }
}

#[test]
fn a_speaker_cannot_name_a_file_outside_the_games_folder() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("game")).unwrap();
    folder.write("game/keep.bsp", speaker(gallery(), 48, "../tone.wav", &[("wait", "1")]).bytes());
    assert_says(&stderr(&folder.walk("game/keep.bsp --seconds 2").success()), "0 playing");
}

#[test]
fn a_door_opens_as_the_walker_comes_near_and_shuts_behind_them() {
    let open = speaker(gallery(), 900, "tone.wav", &[("spawnflags", "1")]);
    let doors = [600, 1200]
        .into_iter()
        .fold(open.clone(), |map, x| map.door([x, 0, 0], [x + 8, 96, 96], "steel", "gate"));
    let [doors, open] = [doors, open].map(|map| {
        let folder = Folder::with_map(&map);
        folder.write("dry.audiozones", "zone a { bounds 0 0 0  2400 96 96  reverbGain 0 }");
        folder.speakers(&format!("{WALK} --seconds 12 --zones dry.audiozones"))
    });
    let loss = |at: f32| level(part(&open, at, at + 0.2)) - level(part(&doors, at, at + 0.2));
    // The walker passes the first door at 3.3 s, and the second at 6.3 s.
    let [before, near, past, gone] = [2.2, 3.1, 8.0, 9.7].map(loss);
    assert!(before > 10.0 && gone > 10.0, "{before} {gone}");
    assert!(near < 0.5 && past < 0.5, "{near} {past}");
}

#[test]
fn what_cannot_be_walked_is_named() {
    let folder = Folder::with_map(&keep());
    folder.write("void.bsp", MapBuilder::new().bytes());
    for (line, code, cause) in [
        ("void.bsp", 1, "void.bsp has no floor"),
        ("missing.bsp", 1, "missing.bsp"),
        ("tone.wav", 1, "tone.wav: "),
        ("keep.bsp --zones missing.azb", 1, "missing.azb"),
        ("keep.bsp --zones keep.bsp", 1, "is a map; name its sidecar"),
        ("keep.bsp --sounds missing", 1, "cannot read missing"),
        ("keep.bsp --seconds nan", 2, "from 2 to 3600"),
        ("keep.bsp --speed 0", 2, "from 20 to 400"),
    ] {
        assert_says(&stderr(&folder.walk(line).code(code)), cause);
        assert!(!folder.path("out.wav").exists());
    }
}

/// Elsewhere, the environment cannot hide the system's devices.
#[cfg(target_os = "linux")]
#[test]
fn with_no_device_it_writes_a_file() {
    let folder = Folder::with_map(&keep());
    let run = folder.roomtone(&["walk", "keep.bsp", "--seconds", "2", "--headphones"]).assert();
    assert_says(&stderr(&run.success()), "No sound device");
    assert_eq!(folder.samples("roomtone-walk.wav").len(), 2 * 2 * SECOND);
}

#[test]
fn a_game_type_decides_which_speakers_and_walls_there_are() {
    let looped = ("spawnflags", "1");
    let map = speaker(gallery(), 600, "tone.wav", &[looped, ("notfree", "1")]);
    let map = speaker(map, 700, "tone.wav", &[looped]);
    let folder = Folder::with_map(&map.model(
        [300, 0, 0],
        [316, 96, 96],
        "brick",
        "func_static",
        [0; 3],
        &[("gametype", "dom")],
    ));
    let [unknown, ffa, ctf, dom] = ["", "--game-type ffa", "--game-type ctf", "--game-type dom"]
        .map(|it| folder.speakers(&format!("{WALK} --seconds 2 {it} --sounds .")));
    assert!(unknown == ctf && ffa != ctf);
    assert!(level(&dom) < level(&ctf) - 10.0, "{} {}", level(&dom), level(&ctf));
}
