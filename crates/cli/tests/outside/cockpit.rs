//! A change of ship and back, as a sound server receives it.

use assert_cmd::assert::OutputAssertExt;
use roomtone_testkit::measure::{decibels, peak, rms};
use roomtone_testkit::pulse::Server;
use serde_json::json;

use crate::LATENCY;
use crate::kit::*;

/// The pilot coasts, controls a busy ship from 2 s to 4 s, and comes back to disconnect at 6 s.
fn stream() -> String {
    let snapshot = |tick: u32| {
        let at = f64::from(tick) / 4.0;
        let line = match tick {
            8..16 => json!({
                "at": at, "time": at, "ship": "remote", "acceleration": 1, "max_acceleration": 1,
                "lock": "rock", "extracted": 9, "drones": 2, "capacitor": 0.1, "cargo": 1,
            }),
            _ => json!({ "at": at, "time": at, "ship": "own", "connected": tick < 24 }),
        };
        format!("{line}\n")
    };
    (0..=24).map(snapshot).collect()
}

/// The left channel from its first sound, with only the bus `kept` turned up.
fn take(kept: &str) -> Vec<f32> {
    let folder = Folder::new();
    folder.write("run.jsonl", stream());
    for bus in ["ambience", "effects"] {
        let level = if bus == kept { "1" } else { "0" };
        folder.roomtone(&["settings", "set", bus, level]).assert().success();
    }
    let server = Server::start_in(&folder.path(""));
    let recording = server.record("desk");
    let cues = "{\"at\":0.0,\"cue\":\"connect\"}\n{\"at\":6.0,\"cue\":\"disconnect\"}\n";
    let mut cockpit = folder.roomtone(&["cockpit", "run.jsonl", "--events"]);
    cockpit.args(LATENCY).assert().success().stdout(cues);
    recording.wait_for(SECOND / 2);
    recording.left().into_iter().skip_while(|&sample| sample == 0.0).collect()
}

/// A machine that stalls can shift the sound of one take. A fault spoils them all.
fn in_three_takes(kept: &str, is_right: impl Fn(&[f32]) -> bool) -> bool {
    (0..3).any(|_| is_right(&take(kept)))
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_change_of_ship_and_back_plays_no_cue() {
    assert!(in_three_takes("effects", |heard| {
        let [connect, between, disconnect] =
            [(0.0, 1.0), (1.5, 5.5), (5.5, 7.5)].map(|(from, to)| peak(part(heard, from, to)));
        println!(
            "peaks of cues: {connect:.3} to connect, {between} between, {disconnect:.3} to go"
        );
        connect > 0.02 && between == 0.0 && disconnect > 0.02
    }));
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_layers_follow_a_change_of_ship_and_back() {
    assert!(in_three_takes("ambience", |heard| {
        let [own, remote, back, gone] =
            [0.6, 2.6, 4.6, 7.0].map(|from| decibels(rms(part(heard, from, from + 1.0))));
        println!("layers: own ship {own:.1} dB, remote {remote:.1}, back {back:.1}, gone {gone}");
        remote > own + 10.0 && (back - own).abs() < 2.0 && gone == f32::NEG_INFINITY
    }));
}
