//! Files of snapshots, and the built-in flight.

use std::collections::BTreeSet;

use roomtone_cockpit::Recording;

use super::*;

const MINING_RUN: &str = include_str!("../fixtures/mining-run.jsonl");
const FIRST: &str = r#"{"at":1,"time":1,"ship":"a"}"#;

fn parse(text: impl AsRef<[u8]>) -> Result<Recording, String> {
    Recording::parse("run.jsonl", text.as_ref()).map_err(|error| error.to_string())
}

fn cues(recording: &Recording) -> Vec<(f64, Cue)> {
    let mut planner = Planner::new();
    let cues =
        |it: &Snapshot| Vec::from_iter(planner.receive(it).into_iter().map(|cue| (it.at, cue)));
    recording.snapshots().iter().flat_map(cues).collect()
}

#[test]
fn a_mining_run_gives_its_cues() {
    let line = |(at, cue): (f64, Cue)| format!(r#"{{"at":{at:?},"cue":"{}"}}"#, cue.name());
    let lines = cues(&parse(MINING_RUN).unwrap()).into_iter().map(line);
    assert!(lines.eq(include_str!("../fixtures/mining-run.cues").lines()));
}

#[test]
fn the_built_in_flight_has_every_cue() {
    let heard = BTreeSet::from_iter(cues(&Recording::built_in()).into_iter().map(|(_, cue)| cue));
    assert_eq!(Vec::from_iter(heard), Cue::ALL);
}

#[test]
fn a_file_is_read_as_other_programs_write_it() {
    let utf16 =
        "\u{feff}".encode_utf16().chain(MINING_RUN.encode_utf16()).flat_map(u16::to_le_bytes);
    let repeat = format!("\n{}\n", MINING_RUN.lines().next().unwrap());
    for text in [
        utf16.collect(),
        MINING_RUN.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", MINING_RUN.replace('\n', "\r\n \r\n")).into_bytes(),
        MINING_RUN.replace(r#""mining":1"#, r#""mining":1.0,"speed":40,"warp":null"#).into_bytes(),
        MINING_RUN.replace("max_acc", "maxAcc").replace(r#""docked"#, r#""Docked"#).into_bytes(),
        MINING_RUN.replacen('\n', &repeat, 20).into_bytes(),
    ] {
        assert_eq!(parse(text), parse(MINING_RUN));
    }
}

#[test]
fn a_malformed_line_is_an_error_with_its_number() {
    let with = |more: &str| format!(r#"{{"at":2,"time":2,"ship":"a",{more}}}"#);
    for (line, cause) in [
        (r#"{"at":2,"#.into(), "invalid JSON: EOF while parsing a value at column 8"),
        ("[2]".into(), "each line must be one JSON object"),
        (r#"{"connected":false}"#.into(), "`at` is missing"),
        (r#"{"at":2,"ship":"a"}"#.into(), "`time` is missing"),
        (r#"{"at":2,"time":2}"#.into(), "`ship` is missing"),
        (r#"{"at":0.5,"connected":false}"#.into(), "`at` goes back, from 1 to 0.5"),
        (with(r#""docked":"yes""#), r#"`docked` must be true or false, not "yes""#),
        (with(r#""cargo":80"#), "`cargo` must be a number from 0 to 1, not 80"),
        (with(r#""drones":-1"#), "`drones` must be a whole number from 0 up, not -1"),
        (
            with(r#""position_km":[1,2]"#),
            "`position_km` must be a list of three numbers, not [1,2]",
        ),
        (with(r#""warp":{"id":1.5}"#), "`warp.id` must be a whole number from 0 up, not 1.5"),
        (with(r#""arrivals":[{"id":"b"}]"#), "`arrivals[].time` is missing"),
    ] {
        assert_eq!(parse(format!("{FIRST}\n\n{line}")), Err(format!("run.jsonl: line 3: {cause}")));
    }
    assert_eq!(parse("\n"), Err("run.jsonl: there are no snapshots".into()));
}
