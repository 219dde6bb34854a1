//! When things happen.

use std::process::Stdio;

use super::*;

const STEAL: &str = "max_instances = 1\nwhen_full = 'steal'";

#[test]
fn a_play_starts_on_its_frame_with_the_limiter_on_or_off() {
    for top in ["", "limiter = false"] {
        for (at, frame) in [("at = 0", 0), ("at = 1.0", 48_000), ("at = 0.33335", 16_001)] {
            let out = mono(top, "", &[at]).samples;
            assert_eq!((onset(&out), out.len()), (Some(frame), 2 * SECOND));
            assert_near("a sample", out[frame], 0.5, 0.001);
        }
    }
}

#[test]
fn events_are_json_lines_in_order_of_time() {
    let plays = ["at = 0.75\npitch = 2", "at = 0.5", "at = 1.9", "at = 2"];
    let run = Folder::new().attempt(scene("", "", &plays));
    run.success().stdout(
        r#"{"at":0.5,"event":"start","sound":"tone"}
{"at":0.75,"event":"start","sound":"tone"}
{"at":1.25,"event":"end","sound":"tone"}
{"at":1.5,"event":"end","sound":"tone"}
{"at":1.9,"event":"start","sound":"tone"}
"#,
    );
}

#[test]
fn a_cap_refuses_by_default_but_not_a_play_that_starts_as_the_last_ends() {
    let plays = ["at = 0", "at = 0.999", "at = 1"];
    let expected =
        ["0.0 start tone", "0.999 refused tone", "1.0 end tone", "1.0 start tone", "2.0 end tone"];
    for rate in [48_000, 44_100, 22_050, 11_025, 8_000] {
        let folder = Folder::new();
        folder.add_sound("tone.wav", rate, &tone(1_000.0, rate as usize));
        let events = folder.render(scene("", "max_instances = 1", &plays)).events;
        assert_eq!(events, expected, "at {rate} Hz");
    }
}

#[test]
fn a_play_that_steals_starts_on_its_frame() {
    for (at, frame) in [("0.0", 0), ("0.5", 24_000), ("0.5005", 24_024)] {
        let out = mono("", STEAL, &["gain = 0.01", &format!("at = {at}")]);
        assert_eq!(onset(&out.samples), Some(frame));
        assert_near("a sample", out.samples[frame], 0.5, 0.001);
        assert_eq!(out.events[1..3], [format!("{at} end tone"), format!("{at} start tone")]);
    }
}

#[test]
fn a_cap_judges_by_where_things_are_at_the_start() {
    // A millisecond before the second play, a jump makes the first one the quieter by far.
    let jump = "path = [[0.499, 0, 0, 0], [0.499, 100, 0, 0]]";
    let listener = format!("[listener]\n{jump}");
    for (top, first, second) in [
        ("", jump, "position = [4, 0, 0]"),
        (&listener, "position = [0, 0, 0]", "position = [104, 0, 0]"),
    ] {
        let events = mono(top, STEAL, &[first, &format!("at = 0.5\n{second}")]).events;
        assert_eq!(events[1..3], ["0.5 end tone", "0.5 start tone"]);
    }
}

#[test]
fn a_stop_ends_a_voice_when_its_fade_does_and_makes_room_when_that_begins() {
    let plays = ["stop = 0.5\nfade_out = 0.25", "at = 0.5\nstop = 1\ngain = 0"];
    let out = mono("", "max_instances = 1", &plays);
    let expected = ["0.0 start tone", "0.5 start tone", "0.75 end tone", "1.0 end tone"];
    assert_eq!(out.events, expected);
    assert_near("a sample", out.samples[30_000], 0.25, 0.001);
    assert_eq!(onset(&out.samples[36_000..]), None);
}

#[test]
fn a_voice_that_runs_out_before_its_stop_ends_once() {
    for play in ["stop = 1.005", "stop = 0.9\nfade_out = 0.5"] {
        assert_eq!(mono("", "", &[play]).events, ["0.0 start tone", "1.0 end tone"]);
    }
}

#[test]
fn a_virtual_voice_starts_and_ends_unheard() {
    let out = mono("real_voices = 1", "", &["", "gain = 0.1\npriority = 1"]);
    assert_near("the level", level(part(&out.samples, 0.1, 0.9)), -20.0, 0.1);
    assert_eq!(out.events.len(), 4);
}

#[test]
fn with_every_voice_taken_the_least_makes_way_or_the_new_one_is_refused() {
    let plays = ["gain = 0.5", "at = 0.25\ngain = 0.1", "at = 0.5"];
    let out = mono("voices = 1", "", &plays);
    assert_eq!(out.events[1..4], ["0.25 refused tone", "0.5 end tone", "0.5 start tone"]);
    assert_near("a sample", out.samples[24_000], 0.5, 0.001);
}

#[test]
fn a_render_is_finished_though_nobody_reads_its_events() {
    let folder = Folder::new();
    // More lines than a pipe holds.
    folder.write("scene.toml", scene("", "max_instances = 1", &[""; 4_000]));
    let mut child = folder.roomtone(RENDER).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.samples("out.wav").len(), 4 * SECOND);
}

#[test]
fn a_voice_that_is_stolen_in_its_fade_out_ends_then() {
    let out = mono("voices = 1", "", &["stop = 0.25\nfade_out = 1", "at = 0.5"]);
    assert_eq!(out.events[1..3], ["0.5 end tone", "0.5 start tone"]);
}
