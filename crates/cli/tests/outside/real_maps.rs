//! OpenArena's maps, from its archives to a package and to a walk.
//! `ROOMTONE_OPENARENA` names its `baseoa`.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use roomtone::zones::Zones;
use roomtone_bake::{Gait, Route};
use roomtone_files::InputPath;
use roomtone_level::{Level, Map};
use serde_json::Value;

use crate::kit::{Folder, SECOND, level};

const MAPS: usize = 72;

#[test]
#[ignore = "needs ROOMTONE_OPENARENA"]
fn every_map_is_swept_well_and_alike_on_any_number_of_threads() {
    let (folder, game) = (Folder::new(), game());
    let paks = |options: &str| {
        let mut command = folder.roomtone(&["zones", "paks", &game, "--all-paks", "--all-maps"]);
        command.args(options.split(' ')).assert().success();
    };
    paks("--package game.pk3 --jobs 3 --report-json report.json");
    paks("--package again.pk3 --jobs 1 --no-audit --package-root again");
    let [package, again, report] =
        ["game.pk3", "again.pk3", "report.json"].map(|name| fs::read(folder.path(name)).unwrap());
    assert!(package == again, "the number of threads changed a sidecar");

    let sidecars = InputPath::list(&folder.path("game.pk3")).unwrap();
    assert_eq!(sidecars.len(), MAPS);
    for sidecar in sidecars {
        let zones = Zones::load(&sidecar).unwrap();
        let text = zones.decompile().unwrap();
        assert!(Zones::compile(&text).unwrap().to_azb() == zones.to_azb(), "{sidecar}");
    }

    let report: Value = serde_json::from_slice(&report).unwrap();
    let (runs, summary) = (report["runs"].as_array().unwrap(), &report["summary"]);
    println!("{summary}");
    assert!(summary["meanWrong"].as_f64().unwrap() <= 2.5);
    for run in runs {
        let percentage = |key: &str| run["audit"]["fidelity"][key].as_f64().unwrap();
        assert!(percentage("wrong") <= 10.0 && percentage("uncovered") == 0.0, "{run:#}");
    }
    let clean = runs.iter().filter(|run| run["audit"]["warnings"][0].is_null()).count();
    assert!(clean >= 70, "only {clean} maps would pass a strict sweep");
}

#[test]
#[ignore = "needs ROOMTONE_OPENARENA"]
fn every_maps_route_keeps_out_of_its_walls() {
    for map in maps() {
        let level = Level::new(Map::load(&map).unwrap());
        let route = Route::plan(&level, 200.0, 120.0).unwrap();
        let steps = route.points.windows(2).filter(|pair| pair[1].gait != Gait::Jump);
        let mut walked = 0.0;
        for [from, to] in steps.map(|pair| [pair[0].ear, pair[1].ear]) {
            assert!(level.is_open(to) && level.is_clear(from, to), "{map}: {from} to {to}");
            walked += from.distance(to);
        }
        assert!(walked > 2_000.0, "{map}: {walked}");
    }
}

#[test]
#[ignore = "needs ROOMTONE_OPENARENA"]
fn a_walk_plays_a_maps_speakers_unclipped_and_enters_many_of_its_zones() {
    let (folder, map) = (Folder::new(), format!("{}/pak1-maps.pk3:oa_dm2", game()));
    folder.roomtone(&["zones", "bake", &map]).assert().success();
    let walk = folder.roomtone(&["walk", &map, "--zones", "oa_dm2.azb", "-o", "out.wav"]).output();
    let walk = walk.unwrap();
    let printed = String::from_utf8([walk.stderr, walk.stdout].concat()).unwrap();
    println!("{printed}");
    assert!(walk.status.success() && !printed.contains("warning"));
    assert!(printed.contains("14 speakers: 14 playing"));
    let tally = printed.lines().find(|line| line.starts_with("Entered")).unwrap();
    let counts: Vec<usize> = tally.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(3 * counts[0] > counts[1]);

    let samples = folder.samples("out.wav");
    assert!(roomtone_testkit::measure::peak(&samples) < 0.9);
    assert!(samples.chunks_exact(2 * 3 * SECOND).all(|part| level(part) > -45.0));
}

pub fn maps() -> Vec<InputPath> {
    let archives = fs::read_dir(game()).unwrap().map(|entry| entry.unwrap().path());
    let files = archives.filter_map(|archive| InputPath::list(&archive).ok()).flatten();
    let maps = Vec::from_iter(files.filter(|file| file.has_extension("bsp")));
    assert!(maps.len() >= MAPS);
    maps
}

fn game() -> String {
    std::env::var("ROOMTONE_OPENARENA").expect("ROOMTONE_OPENARENA is not set")
}
