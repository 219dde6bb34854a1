//! OpenArena's maps, from its archives to a package. `ROOMTONE_OPENARENA` names its `baseoa`.

use std::fs;

use assert_cmd::assert::OutputAssertExt;
use roomtone::zones::Zones;
use roomtone_files::Source;
use serde_json::Value;

use crate::kit::Folder;

const MAPS: usize = 72;

#[test]
#[ignore = "needs ROOMTONE_OPENARENA"]
fn every_map_is_swept_well_and_alike_on_any_number_of_threads() {
    let game = std::env::var("ROOMTONE_OPENARENA").expect("ROOMTONE_OPENARENA is not set");
    let folder = Folder::new();
    let paks = |options: &str| {
        let mut command = folder.roomtone(&["zones", "paks", &game, "--all-paks", "--all-maps"]);
        command.args(options.split(' ')).assert().success();
    };
    paks("--package game.pk3 --jobs 3 --report-json report.json");
    paks("--package again.pk3 --jobs 1 --no-audit --package-root again");
    let [package, again, report] =
        ["game.pk3", "again.pk3", "report.json"].map(|name| fs::read(folder.path(name)).unwrap());
    assert!(package == again, "the number of threads changed a sidecar");

    let sidecars = Source::list(&folder.path("game.pk3")).unwrap();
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
