//! The program on a private PulseAudio server. Needs `pulseaudio`, `pactl` and `parec`:
//!
//! ```sh
//! cargo build --release
//! ROOMTONE_RELEASE=$PWD/target/release/roomtone cargo test --test outside -- \
//!     --ignored --test-threads 1 --exact the_demo_plays_with_no_gap
//! ```

#![cfg(target_os = "linux")]

mod cockpit;
mod controls;
mod gaps;
mod installed;
#[path = "../kit/mod.rs"]
mod kit;
mod real_maps;
mod real_maps_overridden;
mod real_meshes;

use std::fs::{self, File};

use assert_cmd::assert::OutputAssertExt;
use kit::*;
use roomtone_testkit::pulse::Server;
use roomtone_testkit::{Process, eventually};

/// Enough to ride out the stalls of a shared machine.
const LATENCY: [&str; 2] = ["--latency", "120"];

#[test]
#[ignore = "needs PulseAudio"]
fn the_demo_plays_with_no_gap() {
    assert_demo_has_no_gap(|folder| folder.roomtone(&["demo"]));
}

fn assert_demo_has_no_gap(demo: impl Fn(&Folder) -> std::process::Command) {
    let folder = Folder::new();
    let rendered = gaps::rendered_demo(&folder);
    let take = |_| {
        let server = Server::start_in(&folder.path(""));
        let recording = server.record("desk");
        demo(&folder).args(LATENCY).assert().success();
        assert!(!folder.path("roomtone-demo.wav").exists());
        recording.wait_for(SECOND);
        let outcome = gaps::compare(&recording.left(), &rendered);
        outcome.inspect_err(|fault| eprintln!("a take has {fault}"))
    };
    // A machine that stalls for longer than the latency spoils one take. A fault spoils them all.
    assert!((0..3).map(take).any(|outcome| outcome.is_ok()));
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_loop_comes_back_when_the_server_does() {
    let folder = Folder::new();
    let scene =
        "seconds = 120\nsounds.tone.file = 'tone.wav'\nplay = [{ sound = 'tone', looping = true }]";
    folder.write("scene.toml", scene);
    let mut server = Server::start_in(&folder.path(""));
    let mut play = folder.roomtone(&["play", "scene.toml"]);
    let notes = File::create(folder.path("notes")).unwrap();
    let _playing = Process::start(play.args(LATENCY).stderr(notes));
    let notes = || fs::read_to_string(folder.path("notes")).unwrap();
    let hear_the_loop = |server: &Server| {
        let recording = server.record("desk");
        let is_tone = |second: &[f32]| {
            let is_whole = second.chunks(SECOND / 1_000).all(|it| it.iter().any(|&it| it > 0.1));
            !second.is_empty() && is_whole && (frequency(second) - 1_000.0).abs() < 2.0
        };
        let mut second = Vec::new();
        eventually(|| {
            recording.wait_for(SECOND / 10);
            second = recording.left().rchunks_exact(SECOND).next().unwrap_or_default().to_vec();
            is_tone(&second)
        });
        assert_near("the level", level(&second), -4.5, 0.1);
    };

    hear_the_loop(&server);
    drop(server);
    eventually(|| notes().contains("no sound"));
    server = Server::start_in(&folder.path(""));
    hear_the_loop(&server);
    assert!(notes().lines().last().unwrap().starts_with("playing on"));
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_scene_plays_on_a_listed_device_with_the_events_of_its_render() {
    let folder = Folder::new();
    let scene = "seconds = 3
        sounds.tone = { file = 'tone.wav', max_instances = 1, when_full = 'steal' }
        play = [
            { sound = 'tone' },
            { sound = 'tone', at = 0.5 },
            { sound = 'tone', at = 0.7, gain = 0.1 },
            { sound = 'tone', at = 1.6, stop = 2, fade_out = 0.1 },
        ]";
    folder.write("scene.toml", scene);
    let _server = Server::start_in(&folder.path(""));
    let listing = "desk  Speakers (stereo, 48000 Hz, default)\n";
    folder.roomtone(&["devices"]).assert().success().stdout(listing);

    let mut render = folder.roomtone(&["render", "scene.toml", "--events", "-o", "out.wav"]);
    let events = String::from_utf8(render.output().unwrap().stdout).unwrap();
    assert_eq!(events.lines().count(), 7);
    let play = |device| {
        folder
            .roomtone(&["play", "scene.toml", "--events", "--device", device])
            .args(LATENCY)
            .assert()
    };
    play("speakers").success().stdout(events);
    play("headset").code(1).stdout("");
}

#[test]
#[ignore = "needs PulseAudio"]
fn calls_and_beds_start_on_a_device_as_they_do_in_a_render() {
    let folder = Folder::new();
    let scene = "seconds = 5
        listener.path = [[0, 0, 0, 0], [5, 100, 0, 0]]
        sounds.goat = { file = 'tone.wav', max_instances = 2, when_full = 'steal', every = [0.2, 0.4] }
        sounds.sea.file = 'tone.wav'
        emitter = [{ sound = 'goat', path = [[0, 60, 5, 0], [5, 30, 5, 0]], range = 30 }]
        ambience = [{ sound = 'sea', bounds = [20, -9, -9, 50, 9, 9] }]";
    folder.write("scene.toml", scene);
    let _server = Server::start_in(&folder.path(""));
    let events = |arguments: &[&str]| {
        let output = folder.roomtone(arguments).args(["scene.toml", "--events"]).output().unwrap();
        let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        lines.collect::<Result<Vec<serde_json::Value>, _>>().unwrap()
    };
    let rendered = events(&["render", "-o", "out.wav"]);
    let played = events(&["play", LATENCY[0], LATENCY[1]]);
    assert!(rendered.len() > 12 && played.len() == rendered.len());
    for kind in ["start", "end"] {
        let [rendered, played] =
            [&rendered, &played].map(|all| all.iter().filter(|it| it["event"] == kind));
        // An end depends on the Doppler shift, which follows a device's own steps.
        let tolerance = if kind == "start" { 0.0 } else { 0.05 };
        for (rendered, played) in rendered.zip(played) {
            let [expected, measured] =
                [rendered, played].map(|it| it["at"].as_f64().unwrap() as f32);
            assert_near("the time", measured, expected, tolerance);
        }
    }
}
