//! `roomtone speech`, and a scene's `[[speech]]`.

use std::fs;

use assert_cmd::assert::{Assert, OutputAssertExt};
use roomtone_testkit::speech::{DISC_SECOND, Frame, line, swapped, to_bytes, with_bursts};
use serde_json::{Value, json};

use crate::*;

impl Folder {
    /// Adds a folder of tracks, numbered from 2.
    fn add_rip(&self, name: &str, tracks: &[&[Frame]]) {
        fs::create_dir(self.path(name)).unwrap();
        for (number, frames) in (2..).zip(tracks) {
            self.write(&format!("{name}/track{number:02}.cdr"), to_bytes(frames));
        }
    }

    fn speech(&self, arguments: &str) -> Assert {
        self.roomtone(&["speech"]).args(arguments.split(' ')).assert()
    }
}

/// `good` has three clean tracks. In `bad`, one has a burst, one is swapped and one is cut short.
fn rips() -> (Folder, Vec<Frame>) {
    let (folder, good) = (Folder::new(), line(1, 1.0));
    folder.add_rip("good", &[&good[..]; 3]);
    folder.add_rip(
        "bad",
        &[&with_bursts(&good, &[(4_410, 441)]), &swapped(&good), &good[..DISC_SECOND]],
    );
    (folder, good)
}

#[test]
fn extract_says_what_it_wrote_and_what_is_wrong() {
    let (folder, good) = rips();
    let sheet = "FILE GAME.GOG BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\nTRACK 02 AUDIO\n";
    folder.write("game.gog", [vec![1; 2_352], to_bytes(&swapped(&good)), vec![0]].concat());
    folder.write("game.ins", format!("{sheet}INDEX 01 00:00:01"));
    let run = folder.speech("extract game.ins -o out").success();
    assert_says(&stdout(&run), "track 01: data, skipped\ntrack 02: 2.");
    assert_says(&stdout(&run), "byte order put right\nwrote 1 track to out\n");
    assert_says(&stderr(&run), "track 02 has an odd length");
    assert!(fs::read(folder.path("out/track02.cdr")).unwrap().starts_with(&to_bytes(&good)));

    folder.write("game.ins", format!("{sheet}INDEX 01 01:00:00"));
    assert_says(
        &stderr(&folder.speech("extract game.ins -o out").code(1)),
        "game.ins:5: track 2 begins",
    );
}

#[test]
fn check_names_each_flaw_and_fails_only_for_a_flaw() {
    let (folder, _) = rips();
    assert_says(
        &stdout(&folder.speech("check good").success()),
        "track 04: clean\nno flaws in 3 tracks",
    );
    folder.write("bad/track09.cdr", [0; 5]);
    let run = folder.speech("check bad").code(1).stderr("error: flaws in 4 of 4 tracks\n");
    for remark in
        ["02: noise at 0.100-0.110 s\n", "03: byte-swapped\n", "04: cut short", "09: odd length"]
    {
        assert_says(&stdout(&run), remark);
    }
    assert_says(&stderr(&folder.speech("check absent").code(1)), "cannot read absent");
}

#[test]
fn check_gives_json_with_offsets_against_another_rip() {
    let (folder, good) = rips();
    folder.add_rip("early", &[&with_bursts(&good[600..], &[(0, 441)])]);
    let report: Value =
        serde_json::from_str(&stdout(&folder.speech("check good early --json").code(1))).unwrap();
    let expected = json!({
        "track": 2, "rip": "early", "flawed": true, "seconds": (good.len() - 600) as f64 / 44_100.0,
        "noise": [{ "start": 0.0, "end": 0.01, "start_frame": 0, "end_frame": 441 }],
        "byte_swapped": false, "cut_short": false, "shifted": true,
        "offset_frames": -600, "error": null,
    });
    assert_eq!((&report["flawed"], &report["tracks"][1]), (&json!(1), &expected));
}

#[test]
fn a_plot_marks_noise_only_where_there_is_some_and_keeps_names_as_text() {
    let (folder, good) = rips();
    let has_noise = |rip: &str| {
        _ = folder.speech(&format!("check {rip} --plot plots/{rip}.PNG"));
        let file =
            std::io::Cursor::new(fs::read(folder.path(&format!("plots/{rip}.PNG"))).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.as_chunks().0.contains(&[0xfb, 0xcf, 0xcb])
    };
    assert_eq!([has_noise("good"), has_noise("bad")], [false, true]);

    folder.add_rip("this&that", &[&good, &[]]);
    folder.speech("check good this&that --plot plot.svg").success();
    assert_says(
        &fs::read_to_string(folder.path("plot.svg")).unwrap(),
        "track 02 in this&amp;that: clean",
    );
    assert_says(
        &stderr(&folder.speech("check good --plot good/track02.cdr").code(1)),
        "a plot is a .png",
    );
}

#[test]
fn repair_reports_what_it_did_and_what_is_left() {
    let (folder, _) = rips();
    folder.speech("repair bad -o out").success().stdout(
        "track 02: silenced 0.100-0.110 s\ntrack 03: byte order put right\n\
         track 04: still cut short\nwrote 3 tracks to out\n",
    );
    assert_says(
        &stdout(&folder.speech("repair --shift bad good -o out").success()),
        "04: taken from good",
    );
    folder.speech("check out").success();
    let run = folder.speech("repair good -o out --shift=-100ms").success();
    assert_says(&stdout(&run), "track 02: moved 0.100 s (4410 frames) earlier");
    assert_says(
        &stderr(&folder.speech("repair good -o out --shift 0.1").code(1)),
        "write --shift=0.1",
    );
    assert_says(&stderr(&folder.speech("repair good bad -o bad").code(1)), "one of the inputs");
}

/// Track 2 is two seconds of a level of a quarter, with a burst after half a second.
fn narrated() -> Folder {
    let folder = Folder::new();
    folder.add_rip("Speech", &[&with_bursts(&vec![[8_192; 2]; 2 * DISC_SECOND], &[(22_050, 900)])]);
    folder
}

#[test]
fn lines_start_interrupt_each_other_and_end_and_a_missing_one_is_refused() {
    let folder = narrated();
    folder.write("config.ini", "[sound]\nspeech_folder = speech\n");
    let scene = "seconds = 3\noutput = 'mono'\nconfig = 'config.ini'\n\
        speech = [{ at = 0.5, track = 2 }, { at = 0.75, track = 9 }, \
        { at = 1.5, track = 2, from = 1, length = 0.5, gain = 0.5 }]";
    let run = folder.attempt(scene).success();
    assert_says(&stderr(&run), "warning: track 9 is not spoken");
    let events = [
        (0.5, "start", 2),
        (0.75, "refused", 9),
        (1.5, "start", 2),
        (1.65, "end", 2),
        (2.0, "end", 2),
    ];
    let events = events.map(|(at, event, track)| {
        let sound = format!("track0{track}");
        json!({ "at": at, "event": event, "sound": sound, "track": track })
    });
    let printed = Vec::from_iter(stdout(&run).lines().map(|it| it.parse::<Value>().unwrap()));
    assert_eq!(printed, events);
    let heard = folder.samples("out.wav");
    let at = |seconds: f32| heard[(seconds * SECOND as f32) as usize];
    assert_eq!([at(0.499), at(2.01)], [0.0; 2]);
    assert!(at(0.505) > 0.2 && at(1.01).abs() < 0.001 && (at(1.8) / at(0.9) - 0.5).abs() < 0.01);
}

#[test]
fn a_scene_can_name_its_narration_and_let_noise_through() {
    let scene = "seconds = 1\nnarration = 'Speech'\n[[speech]]\ntrack = 2\nmute_noise = false";
    let folder = narrated();
    assert!(folder.render(scene).samples.iter().any(|&sample| sample < -0.5));
    let run = folder.roomtone(&["render", "scene.toml", "-o", "Speech/track02.cdr"]).assert();
    assert_says(&stderr(&run.code(1)), "one of the inputs");
}

#[test]
fn with_a_speech_volume_of_zero_the_folder_is_not_looked_at() {
    let folder = Folder::new();
    folder.write("config.ini", "[sound]\nspeech_folder = absent\nopenal_speech_volume = 0\n");
    let rendered = folder.render("seconds = 1\nconfig = 'config.ini'\n[[speech]]\ntrack = 2");
    assert_eq!(rendered.events, ["0.0 refused track02"]);
}
