//! Patches, and their controls.

use super::*;

const SIREN: &str =
    "controls.x = 0\n[[layer]]\nwave = 'sine'\nlevel = 0.5\npitch = { x = [200, 800] }";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("siren.toml", SIREN);
    folder
}

/// Three seconds in mono. `rest` follows the siren's `patch`.
fn with_siren(rest: &str) -> String {
    format!("seconds = 3\noutput = 'mono'\n[sounds.siren]\npatch = 'siren.toml'\n{rest}")
}

const HELD: &str = "[[play]]\nsound = 'siren'\nlooping = true";

#[test]
fn a_built_in_patch_plays_from_its_time_to_its_end() {
    let scene =
        "seconds = 2\noutput = 'mono'\nsounds.it.patch = 'beep'\n[[play]]\nsound = 'it'\nat = 1";
    let out = Folder::new().render(scene);
    assert_eq!(out.events, ["1.0 start it", "1.185 end it"]);
    assert_near("the pitch", frequency(part(&out.samples, 1.01, 1.08)), 880.0, 1.0);
}

#[test]
fn a_play_moves_its_controls_and_is_released() {
    let play = format!("{HELD}\ncontrols.x = [[0.5, 0.5], [1.5, 1]]\nrelease = 2");
    let out = folder().render(with_siren(&play));
    assert_near("the pitch", frequency(part(&out.samples, 0.0, 0.1)), 400.0, 1.0);
    assert_near("the pitch", frequency(part(&out.samples, 1.0, 1.05)), 566.0, 6.0);
    assert_near("the pitch", frequency(part(&out.samples, 1.7, 2.0)), 800.0, 1.0);
    assert!(out.events[1].starts_with("2.1") && out.events[1].ends_with("end siren"));
}

#[test]
fn a_sounds_controls_move_its_bed_and_give_way_to_a_plays_own() {
    let steered = "[controls.siren]\nx = [[1, 0.5], [1, 1]]";
    let out = folder().render(with_siren(&format!("{steered}\n[[ambience]]\nsound = 'siren'")));
    assert_near("the pitch", frequency(part(&out.samples, 0.5, 1.0)), 400.0, 1.0);
    assert_near("the pitch", frequency(part(&out.samples, 1.5, 3.0)), 800.0, 1.0);
    let out = folder().render(with_siren(&format!("{steered}\n{HELD}\ncontrols.x = 0")));
    assert_near("the pitch", frequency(&out.samples), 200.0, 1.0);
}

#[test]
fn mistakes_point_at_their_lines() {
    let mistakes = [
        ("file = 'tone.wav'", "a `file` or a `patch`, not both", 5),
        ("stream = true", "`stream` needs a `file`", 5),
        ("controls.y = 1", "no control `y`; the sound has x", 5),
        ("[controls.siren]\nx = [[0, 2]]", "a number from 0 to 1", 6),
        ("[controls.horn]\nx = 1", "unknown sound `horn`", 5),
        ("[[play]]\nsound = 'siren'\ncontrols.y = 1", "no control `y`", 7),
        ("[[play]]\nsound = 'siren'\nrelease = 1", "needs `looping = true`", 7),
        ("[sounds.zap]\npatch = 'lazer'", "no built-in patch `lazer`", 6),
    ];
    for (rest, cause, line) in mistakes {
        let error = stderr(&folder().attempt(with_siren(rest)).failure());
        assert_says(&error, cause);
        assert_says(&error, &format!("scene.toml:{line}:"));
    }
    let folder = folder();
    folder.write("siren.toml", SIREN.replace("0.5", "50"));
    assert_says(&stderr(&folder.attempt(with_siren("")).failure()), "siren.toml:4:");
}
