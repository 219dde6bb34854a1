//! The file that `render` writes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

#[test]
fn each_layout_has_its_channels_and_surround_has_its_mask() {
    let folder = Folder::new();
    for (layout, channels, mask) in [
        ("mono", 1, None),
        ("stereo", 2, None),
        ("binaural", 2, None),
        ("quad", 4, Some(0x33_u32)),
        ("5.1", 6, Some(0x60f)),
        ("7.1", 8, Some(0x63f)),
    ] {
        let out = folder.render(format!("seconds = 0.0125\noutput = '{layout}'"));
        assert_eq!(out.samples.len(), 600 * channels);
        let bytes = fs::read(folder.path("out.wav")).unwrap();
        assert_eq!(bytes[4..8], (bytes.len() as u32 - 8).to_le_bytes());
        match mask {
            Some(mask) => assert_eq!(bytes[40..44], mask.to_le_bytes()),
            None => assert_eq!(bytes[16..22], [18, 0, 0, 0, 3, 0], "the plain form for floats"),
        }
    }
}

#[test]
fn sounds_and_zones_may_be_in_an_archive_which_is_then_an_input() {
    let folder = Folder::new();
    let zones = "zone a { bounds -99 -99 -99 99 99 99 preset hall }";
    folder.write("a.audiozones", zones);
    let loose = scene("zones = 'a.audiozones'", "", &["position = [40, 0, 0]"]);
    let expected = folder.render(&loose).samples;

    let tone = fs::read(folder.path("tone.wav")).unwrap();
    let sidecar = roomtone::zones::Zones::compile(zones.as_bytes()).unwrap().to_azb();
    let files = [("sound/tone.wav", tone), ("maps/a.azb", sidecar)];
    folder.write("pak0.PK3", roomtone_files::pack(files).unwrap());
    let packed = loose.replace("a.audiozones", "pak0.PK3:a");
    assert!(
        folder.render(packed.replace("tone.wav", r"pak0.PK3:Sound\TONE.wav")).samples == expected
    );
    let run = folder.roomtone(&["render", "scene.toml", "-o", "pak0.PK3"]).assert();
    assert_says(&stderr(&run.code(1)), "is one of the inputs");
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("a.audiozones", "zone a { bounds 0 0 0 1 1 1 }");
    folder.write("scene.toml", scene("zones = 'a.audiozones'", "", &[""]));
    for input in ["scene.toml", "./tone.wav", "a.audiozones"] {
        let before = fs::read(folder.path(input)).unwrap();
        let run = folder.roomtone(&["render", "scene.toml", "-o", input]).assert();
        assert_says(&stderr(&run.code(1)), "is one of the inputs");
        assert!(fs::read(folder.path(input)).unwrap() == before);
    }
}

#[test]
fn an_output_that_cannot_be_made_is_named() {
    let folder = Folder::new();
    folder.write("scene.toml", "seconds = 1");
    for (out, cause) in
        [("missing/out.wav", "its folder does not exist"), (".", ""), ("out.MP3", "only WAV")]
    {
        let run = folder.roomtone(&["render", "scene.toml", "-o", out]).assert();
        assert_says(&stderr(&run.code(1)), &format!("cannot write {out}: {cause}"));
    }
}

#[test]
fn an_interrupted_render_leaves_the_earlier_output() {
    let folder = Folder::new();
    folder.write("out.wav", "earlier");
    // It cannot finish, as it is held up by more events than a pipe takes.
    folder.write("scene.toml", scene("", "max_instances = 1", &["at = 1"; 8_000]));
    let mut child = folder.roomtone(RENDER).stdout(Stdio::piped()).spawn().unwrap();
    let mut events = BufReader::new(child.stdout.take().unwrap());
    assert!(events.read_line(&mut String::new()).unwrap() > 0);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read(folder.path("out.wav")).unwrap(), b"earlier");
}

#[test]
fn a_stream_that_fails_part_way_fails_the_render() {
    let folder = Folder::new();
    folder.write("out.wav", "earlier");
    let mut samples = tone(1_000.0, 10 * SECOND);
    folder.add_sound("tone.wav", 48_000, &samples);
    let text = scene("", "stream = true\nmax_instances = 1", &[""; 4_000]);
    folder.write("scene.toml", text.replace("seconds = 2", "seconds = 9"));
    let mut command = folder.roomtone(RENDER);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The file is cut short while the render is held up by its unread events.
    let mut events = BufReader::new(child.stdout.take().unwrap());
    assert!(events.read_line(&mut String::new()).unwrap() > 0);
    samples.truncate(3 * SECOND);
    folder.add_sound("tone.wav", 48_000, &samples);
    drop(events);

    let message = stderr(&child.wait_with_output().unwrap().assert().code(1));
    assert_says(&message, "error: tone.wav: ");
    assert_says(&message, "scene.toml:4:");
    assert_eq!(fs::read(folder.path("out.wav")).unwrap(), b"earlier");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = Folder::new();
    folder.write("real.wav", "earlier");
    std::os::unix::fs::symlink("real.wav", folder.path("out.wav")).unwrap();
    folder.render("seconds = 1");
    assert_eq!(folder.samples("real.wav").len(), 2 * SECOND);
}
