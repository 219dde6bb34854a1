//! `roomtone settings`

use std::fs;

use super::*;

const DEFAULTS: &str = "{\"master\":0.45,\"ambience\":0.35,\"effects\":0.65,\"muted\":false}\n";

fn settings(folder: &Folder, words: &str) -> Assert {
    folder.roomtone(&["settings", "--file", "sound.json"]).args(words.split(' ')).assert()
}

#[test]
fn each_change_is_saved_beside_the_others() {
    let folder = Folder::new();
    settings(&folder, "show").success().stdout(DEFAULTS).stderr("");
    assert!(!folder.path("sound.json").exists());
    for change in ["set master 1", "set Ambience .2", "set effects -0", "set muted TRUE"] {
        settings(&folder, change).success();
    }
    let chosen = "{\"master\":1.0,\"ambience\":0.2,\"effects\":0.0,\"muted\":true}\n";
    settings(&folder, "show").success().stdout(chosen).stderr("");
}

#[test]
#[cfg(target_os = "linux")]
fn the_file_is_in_the_data_folder_and_a_render_takes_no_notice_of_it() {
    let folder = Folder::new();
    folder.roomtone(&["settings", "set", "muted", "true"]).assert().success();
    assert!(folder.path("roomtone/sound.json").exists());
    let rendered = folder.render(scene("output = 'mono'", "", &[""]));
    assert_near("the level", level(part(&rendered.samples, 0.1, 0.9)), 0.0, 0.01);
}

#[test]
fn an_invalid_value_is_refused_and_nothing_is_saved() {
    let folder = Folder::new();
    folder.write("sound.json", DEFAULTS);
    for value in ["1.00000001", "-0.1", "nan", "inf", "0,5", "50%", "true"] {
        let run = settings(&folder, &format!("set master {value}")).code(1);
        assert!(stderr(&run).contains("a number from 0 to 1"));
    }
    assert!(stderr(&settings(&folder, "set muted 0.5").code(1)).contains("true or false"));
    assert!(stderr(&settings(&folder, "set treble 1").failure()).contains("ambience"));
    assert_eq!(fs::read_to_string(folder.path("sound.json")).unwrap(), DEFAULTS);
}

#[test]
fn a_bad_file_shows_as_the_defaults_with_its_reason() {
    let folder = Folder::new();
    folder.write("sound.json", "{\"master\":1}");
    let run = settings(&folder, "show").success().stdout(DEFAULTS);
    assert!(stderr(&run).contains("sound.json: \"ambience\" is missing"));
    assert_eq!(fs::read(folder.path("sound.json")).unwrap(), b"{\"master\":1}");
}

#[test]
fn a_change_replaces_bad_json_but_no_other_kind_of_file() {
    let folder = Folder::new();
    let set =
        |file| folder.roomtone(&["settings", "--file", file, "set", "muted", "false"]).assert();
    for file in ["sound.json", "config.ini"] {
        folder.write(file, "[sound]");
    }
    assert_says(&stderr(&set("config.ini").code(1)), "will not be overwritten");
    assert_eq!(fs::read(folder.path("config.ini")).unwrap(), b"[sound]");
    for file in ["sound.json", "new.cfg", "new.cfg"] {
        set(file).success();
        assert_eq!(fs::read_to_string(folder.path(file)).unwrap(), DEFAULTS);
    }
}

#[test]
#[cfg(unix)]
fn a_save_that_runs_out_of_room_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("sound.json", DEFAULTS);
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" settings --file sound.json set master 1";
    let run = folder.command("sh", &["-c", script, env!("CARGO_BIN_EXE_roomtone")]).assert();
    assert!(stderr(&run.code(1)).contains("cannot write sound.json"));
    assert_eq!(fs::read_to_string(folder.path("sound.json")).unwrap(), DEFAULTS);
}

#[test]
#[cfg(target_os = "linux")]
fn a_test_with_no_device_says_why() {
    let run = settings(&Folder::new(), "test").code(1);
    assert!(stderr(&run).contains("no sound: no PulseAudio or PipeWire server can be reached"));
}
