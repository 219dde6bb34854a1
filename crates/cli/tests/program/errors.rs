//! Bad scenes. Each error names the file, the line and the cause.

use super::*;

/// The line at fault is the last that has anything on it.
#[track_caller]
fn assert_refused(scene: &str, cause: &str) {
    let folder = Folder::new();
    let message = stderr(&folder.attempt(scene).code(1).stdout(""));
    assert_says(&message, cause);
    assert_says(&message, &format!("scene.toml:{}:", scene.trim_end().lines().count()));
    assert!(!folder.path("out.wav").exists());
}

#[test]
fn mistakes_at_the_top() {
    let unheard = concat!(
        "hrtf = '",
        env!("CARGO_MANIFEST_DIR"),
        "/../engine/tests/fixtures/hrtf/sphere.sofa'"
    );
    for (line, cause) in [
        ("sed = 1", "unknown key `sed`"),
        ("seed = 1.5", "`seed` must be a whole number"),
        ("seed = 1,5", "invalid TOML"),
        ("seconds = 3", "duplicate key"),
        ("output = 'atmos'", "one of mono, stereo, binaural, quad, 5.1, 7.1"),
        ("reverb = 'church'", "underwater, cave, none"),
        ("units_per_metre = 0", "`units_per_metre` must be a number from"),
        ("limiter = 'no'", "must be true or false"),
        ("voices = 4\nreal_voices = 5", "from 1 to 4"),
        ("zones = 'missing.azb'", "missing.azb: "),
        ("zones = 'tone.wav'", "tone.wav: "),
        ("config = 'missing.ini'", "missing.ini: "),
        ("bank = 'missing.toml'", "missing.toml: "),
        ("hrtf = 'tone.wav'", "tone.wav: "),
        (unheard, "`hrtf` needs `output = \"binaural\"`"),
        ("[buses]\nmusik = 1", "unknown key `musik`"),
        ("[listener]\nfacing = [0, 0, 0]", "cannot be all zeros"),
        ("[listener]\nposition = 'listener'", "must be [x, y, z]"),
        ("[play]", "[[play]]"),
        ("listener = [{}, {}, {}, {}, {}]", "past the limit of 4 listeners"),
        ("[bus.a]\nspeed = [[2, 1], [1, 1]]", "times are out of order"),
        ("[bus.a]\nparent = 'a'", "cycle"),
        ("sounds.a.patch = 'beep'\nplay = [{ sound = 'a', beat = 4 }]", "`beat` needs a `tempo`"),
        ("[[play]]", "`sound` is missing"),
        ("[[play]]\nsound = 'goat'", "unknown sound `goat`"),
        ("sounds.a.patch = 'beep'\nplay = [{ sound = 'A' }]", "exactly, and there is `a`"),
        ("bank = ''", "`bank` must be a file's name"),
        (r#"bank = "data\sounds.toml""#, "write `/`, or use single quotes"),
        (r#"bank = "C:\Users\bank.toml""#, "write `/`, or use single quotes"),
        (r#"bank = "data\bank.toml""#, "write `/`, or use single quotes"),
        (r#"bank = "data\éclairs.toml""#, "write `/`, or use single quotes"),
        ("# in C:\\data\nseed = 1 2", "invalid TOML: string values must be quoted"),
        ("[sounds.goat]", "`file` is missing"),
        ("[sounds.goat]\nfile = 'goat.wav'", "goat.wav: "),
        ("[sounds.goat]\nfile = 'scene.toml'", "error: scene.toml: "),
    ] {
        assert_refused(&format!("seconds = 1\n{line}"), cause);
    }
}

#[test]
fn mistakes_in_a_sound() {
    for (line, cause) in [
        ("max_instances = 0", "a whole number from 1"),
        ("when_full = 'steal'", "needs `max_instances`"),
        ("loop_frames = [10, 48001]", "from 11 to 48000"),
        ("raw = { format = 'u8' }", "`rate` is missing"),
    ] {
        assert_refused(&scene("", line, &[]), cause);
    }
}

#[test]
fn mistakes_in_a_play() {
    for (line, cause) in [
        ("volume = 1", "unknown key `volume`"),
        ("gain = nan", "`gain` must be a number from 0 to 1000"),
        ("gain = '0.5'", "with no quotes"),
        ("gain =\u{a0}0.5", "no-break space"),
        ("gain\u{a0}= 0.5", "no-break space"),
        ("bus = “music”", "curly quotes"),
        ("pitch = 0", "`pitch` must be a number"),
        ("at = -1", "`at` must be a number from 0"),
        ("at = 1e999", "`at` must be a number"),
        ("position = [0, inf, 0]", "this part of `position` must be a number"),
        ("position = [0, 0]", "must be [x, y, z]"),
        ("position = [0, 0, 0, 0]", "must be [x, y, z]"),
        ("direct = [1, 1, 1]", "`direct` must be a table"),
        ("at = 00:00:01", "`at` must be a number"),
        ("position = 'player'", "or \"listener\""),
        ("path = []", "[[seconds, x, y, z], ...]"),
        ("path = [[2, 0, 0, 0],\n[1, 0, 0, 0]]", "out of order"),
        ("position = [0, 0, 0]\npath = [[0, 0, 0, 0]]", "not both"),
        ("position = 'listener'\npath = [[0, 0, 0, 0]]", "not both"),
        ("relative = true", "needs a `position`"),
        ("offset = 1.5", "from 0 to 1\n"),
        ("at = 1\nstop = 0.5", "later than `at`"),
        ("fade_out = 1", "needs `stop`"),
    ] {
        assert_refused(&scene("", "", &[line]), cause);
    }
}

#[test]
fn mistakes_in_the_world() {
    for (lines, cause) in [
        ("[emitter]", "[[emitter]]"),
        ("[[emitter]]\nsound = 'goat'", "unknown sound `goat`"),
        ("[[emitter]]\nsound = 'tone'\nposition = [0, 0, 0]\nevery = 0", "from 0.01 to 86400"),
        ("[[ambience]]", "`sound` is missing"),
        ("[[ambience]]\nsound = 'tone'\nbounds = [0, 0, 0]", "two opposite corners"),
        ("[[ambience]]\nreverb = 'cave'\ngain = 2", "needs a `sound`"),
    ] {
        assert_refused(&scene("", lines, &[]), cause);
    }
    assert_refused(
        "seconds = 1\nsounds.a.file = 'tone.wav'\nemitter = [{ sound = 'a' }]",
        "needs a `position`",
    );
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert_refused("seconds = 0", "from 0.001 to 86400");
    assert_refused("seconds = 1e9", "from 0.001 to 86400");
    assert_refused("output = '7.1'\nseconds = 2797", "4 GB hold 2796 seconds of 7.1");
    let sounds = String::from_iter((0..=4_096).map(|index| format!("[sounds.s{index}]\n")));
    assert_refused(&format!("seconds = 1\n{sounds}"), "limit of 4096 sounds");
    assert_refused(&format!("seconds = 1\n{}", "[[play]]\n".repeat(100_001)), "limit of 100000");
    let run = Folder::new().attempt(vec![b' '; (8 << 20) + 1]);
    assert_says(&stderr(&run.code(1)), "scene.toml: larger than the limit of 8 MiB");
}

#[test]
fn a_scene_that_is_empty_or_missing_or_not_text_is_named() {
    let folder = Folder::new();
    assert_says(&stderr(&folder.roomtone(RENDER).assert().code(1)), "cannot read scene.toml");
    assert_says(&stderr(&folder.attempt("").code(1)), "`seconds` is missing");
    let sound = std::fs::read(folder.path("tone.wav")).unwrap();
    assert_says(&stderr(&folder.attempt(sound).code(1)), "scene.toml:");
}

#[test]
fn a_mistake_in_the_zones_shows_its_own_line_too() {
    let folder = Folder::new();
    folder.write("a.audiozones", "zone a {\n  environment church\n}");
    let message = stderr(&folder.attempt("seconds = 1\nzones = 'a.audiozones'").code(1));
    assert_says(&message, "a.audiozones:2:");
    assert_says(&message, "scene.toml:2:");
}

#[test]
fn a_sound_that_is_given_as_the_scene_is_not_shown_as_text() {
    let run = Folder::new().roomtone(&["render", "tone.wav", "-o", "out.wav"]).assert().code(1);
    run.stderr("error: tone.wav: this is not a TOML file, or is UTF-16 with no byte-order mark\n");
}
