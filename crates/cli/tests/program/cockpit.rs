//! `roomtone cockpit`

use std::fs;

use roomtone_testkit::measure::peak;

use super::*;

const MINING_RUN: &str = include_str!("../../../cockpit/tests/fixtures/mining-run.jsonl");
const ITS_CUES: &str = include_str!("../../../cockpit/tests/fixtures/mining-run.cues");

fn render(folder: &Folder, stream: &str) -> Assert {
    folder.write("run.jsonl", stream);
    folder.roomtone(&["cockpit", "run.jsonl", "-o", "out.wav", "--events"]).assert()
}

/// Docks half a second after it connects, and then says no more.
fn docking(first: f64) -> String {
    let line = |at, docked| format!(r#"{{"at":{at},"time":{at},"ship":"a","docked":{docked}}}"#);
    format!("{}\n{}", line(first, false), line(first + 0.5, true))
}

#[test]
fn a_recording_gives_its_cues_and_is_silent_when_stale_and_at_its_end() {
    let folder = Folder::new();
    render(&folder, MINING_RUN).success().stdout(ITS_CUES).stderr("");
    let [left, _] = stereo(&folder.samples("out.wav"));
    assert_eq!(left.len(), 38 * SECOND + SECOND / 2);
    assert!(peak(part(&left, 24.3, 24.5)) > 0.01);
    assert_eq!([peak(part(&left, 25.0, 26.0)), peak(part(&left, 34.5, 38.5))], [0.0; 2]);
}

#[test]
fn sound_keeps_the_clients_time_unless_that_is_a_date_and_ignores_the_players_levels() {
    let folder = Folder::new();
    folder.roomtone(&["settings", "set", "muted", "true"]).assert().success();
    for (first, onset) in [(0.0, 0.0), (2.0, 2.0), (1.8e9, 0.0), (-5.0, 0.0)] {
        render(&folder, &docking(first)).success();
        let [left, _] = stereo(&folder.samples("out.wav"));
        let frame = left.iter().position(|it| it.abs() > 0.001).unwrap();
        assert_near("the onset", frame as f32 / SECOND as f32, onset, 0.008);
        assert_eq!(peak(&left[left.len() - SECOND / 4..]), 0.0);
    }
}

#[test]
fn with_no_recording_there_is_a_flight() {
    let folder = Folder::new();
    folder.roomtone(&["cockpit", "-o", "out.wav"]).assert().success().stdout("");
    assert!((0.1..0.9).contains(&peak(&folder.samples("out.wav"))));
}

#[test]
fn a_bad_recording_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.write("out.wav", "an earlier file");
    for (last_line, cause) in [
        (r#"{"at":1,"time":1}"#, "run.jsonl: line 3: `ship` is missing"),
        (r#"{"at":1e300,"connected":false}"#, "too long for a WAV file"),
    ] {
        let run = render(&folder, &format!("{}\n{last_line}", docking(0.0))).code(1).stdout("");
        assert!(stderr(&run).contains(cause), "{run}");
        assert_eq!(fs::read(folder.path("out.wav")).unwrap(), b"an earlier file");
    }
    folder.write("run.jsonl", MINING_RUN);
    folder.roomtone(&["cockpit", "run.jsonl", "-o", "run.jsonl"]).assert().code(1);
    assert_eq!(fs::read_to_string(folder.path("run.jsonl")).unwrap(), MINING_RUN);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_device_the_cues_can_still_be_listed() {
    let folder = Folder::new();
    folder.write("run.jsonl", MINING_RUN);
    let run = folder.roomtone(&["cockpit", "run.jsonl", "--events"]).assert();
    assert!(stderr(&run.success().stdout(ITS_CUES)).starts_with("No sound device"));
    folder.roomtone(&["cockpit", "run.jsonl"]).assert().code(1);
}
