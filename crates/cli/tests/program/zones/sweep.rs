//! `roomtone zones sweep`

use std::collections::HashMap;

use serde_json::json;

use super::*;

const JSON: &str = "out/audio-zone-sweep.json";

fn with_maps() -> Folder {
    let folder = Folder::new();
    folder.add("maps/keep.bsp", hall());
    folder.add("maps/ships/cabin.v2.BSP", cabin());
    folder
}

impl Folder {
    fn sweep(&self, line: &str) -> Assert {
        self.zones(&format!("sweep --output-root out {line}"))
    }

    fn rows(&self) -> Vec<HashMap<String, String>> {
        let table = csv::Reader::from_path(self.path("out/audio-zone-sweep.csv")).unwrap();
        table.into_deserialize().map(Result::unwrap).collect()
    }

    fn column(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].replace('\\', "/")).collect()
    }
}

#[test]
fn every_map_is_baked_as_it_is_alone_and_reported() {
    let folder = with_maps();
    folder.sweep("maps maps/keep.bsp --strict --tool old.exe").success().stderr("");
    folder.zones("bake maps/keep.bsp -o alone.azb").success();
    assert!(folder.bytes("out/keep.azb") == folder.bytes("alone.azb"));
    assert_eq!(folder.column("output"), ["out/keep.azb", "out/cabin.v2.azb"]);

    let header = "map,output,override,status,zones,warnings,materials,presets,portals,lookupHits,\
        nsPerSample,confidenceOverall,anomaly,confidenceGrade,wrong,uncovered,water,sky,decay,flicker,error\n";
    assert!(folder.bytes("out/audio-zone-sweep.csv").starts_with(header.as_bytes()));
    let (row, zones) = (&folder.rows()[0], folder.sidecar("alone.azb").zones().len());
    assert_eq!((&*row["status"], &*row["wrong"]), ("passed", "0.000"));
    assert_eq!(row["materials"], format!("stone={zones}"));

    let report = folder.json(JSON);
    let settings = ["dryRun", "audit", "strict", "samples", "maxZones", "mapCount", "outputRoot"];
    assert_eq!(
        json!(settings.map(|key| &report[key])),
        json!([false, true, true, 32768, 1024, 2, "out"])
    );
    assert_eq!(report["summary"]["passed"], 2);
    assert_eq!(report["runs"][0]["audit"]["lookup"]["hits"].to_string(), row["lookupHits"]);
}

#[test]
fn an_override_is_found_in_any_letter_case_and_paths_may_have_accents() {
    let folder = Folder::new();
    folder.add("cartes/Été/GRANDE SALLE.BSP", hall());
    folder.add("mes/éTÉ/grande salle.AudioZones", FLOOD);
    folder
        .zones("sweep cartes --relative-root cartes --override-root mes --output-root où")
        .success();
    let zones = folder.sidecar("où/Été/GRANDE SALLE.azb");
    assert_eq!(zones.zones().last().unwrap().name.to_string(), "flood");
}

#[test]
fn paths_are_kept_below_the_relative_root_and_an_override_is_found_by_path_then_name() {
    let folder = with_maps();
    folder.add("maps/old/keep.bsp", cabin());
    assert_fails(folder.sweep("maps"), "would both be written");
    assert!(folder.tree("out").is_empty());

    folder.add("fixes/keep.audiozones", "");
    folder.add("fixes/old/keep.audiozones", FLOOD);
    folder.add("fixes/cabin.v2.AudioZones", "");
    folder.sweep("maps --relative-root ./maps/ --override-root fixes --no-audit -j 1").success();
    assert_eq!(folder.tree("out")[3..], ["keep.azb", "old/keep.azb", "ships/cabin.v2.azb"]);
    let overrides = Vec::from_iter(folder.column("override").iter().map(|it| it.to_lowercase()));
    assert_eq!(
        overrides,
        ["keep", "old/keep", "cabin.v2"].map(|it| format!("fixes/{it}.audiozones"))
    );
    assert_eq!(folder.column("status"), ["generated"; 3]);
    assert_eq!(
        folder.sidecar("out/old/keep.azb").zones().last().unwrap().name.as_bytes(),
        b"flood"
    );
    assert_fails(folder.sweep("maps/keep.bsp --override-root fxes"), "fxes");
}

#[test]
fn a_bad_map_fails_the_sweep_but_does_not_stop_it() {
    let folder = with_maps();
    folder.add("maps/cut.bsp", &hall()[..300]);
    folder.add("out/cut.azb", "earlier");
    folder.add("fixes/keep.audiozones", FLOOD);
    for (strict, keep) in [("", "passed"), ("--strict", "audit-failed")] {
        assert_fails(
            folder.sweep(&format!("maps --override-root fixes {strict}")),
            "cut.bsp: the map is truncated",
        );
        assert_eq!(folder.column("status"), ["generate-failed", keep, "passed"]);
    }
    assert_eq!(folder.bytes("out/cut.azb"), b"earlier");
    assert_says(&folder.column("error")[0], "truncated");
    assert_says(&folder.column("warnings")[1], "poor-fidelity: ");
    let summary = &folder.json(JSON)["summary"];
    let keys =
        ["total", "planned", "passed", "generated", "generateFailed", "auditFailed", "overrides"];
    assert_eq!(json!(keys.map(|key| &summary[key])), json!([3, 0, 1, 0, 1, 1, 1]));
}

#[test]
fn only_a_rule_that_matches_in_no_map_is_warned_of() {
    let folder = with_maps();
    folder.write("rules", "brick soft\nvelvet soft");
    let warnings = stderr(&folder.sweep("maps --material-map rules").success());
    assert_eq!((warnings.lines().count(), warnings.contains("velvet")), (1, true), "{warnings}");
}

#[test]
fn a_dry_run_writes_no_sidecar_and_prints_commands_that_do_the_same() {
    let folder = Folder::new();
    folder.add("maps/it's a keep.bsp", hall());
    folder.add("fixes/it's a keep.audiozones", "zone nook { bounds 0 0 0 9 9 9 material soft }");
    folder.write("rules", "brick metal");
    let line = "maps --override-root fixes --material-map rules --max-zones 7 --strict";
    let script = stdout(&folder.sweep(&format!("{line} --dry-run")).success());
    assert_eq!(
        folder.tree("out"),
        ["audio-zone-sweep.csv", "audio-zone-sweep.html", "audio-zone-sweep.json"]
    );
    assert_eq!(folder.column("status"), ["planned"]);

    assert_eq!(script.lines().count(), 2);
    for words in script.lines().map(|command| shlex::split(command).unwrap()) {
        assert_eq!(words[0], "audiozonesc");
        folder.command(env!("CARGO_BIN_EXE_audiozonesc"), &[]).args(&words[1..]).assert().success();
    }
    folder.sweep(&format!("{line} --output-root real")).success();
    assert!(folder.bytes("out/it's a keep.azb") == folder.bytes("real/it's a keep.azb"));
}

#[test]
fn no_output_may_be_an_input_or_another_output() {
    let folder = with_maps();
    folder.add("fixes/keep.audiozones", FLOOD);
    folder.add("rules/keep.azb", "brick soft");
    for (options, cause) in [
        ("--report-json maps/keep.bsp", "is one of the inputs"),
        (
            "--report-csv fixes/keep.audiozones --override-root fixes --dry-run",
            "is one of the inputs",
        ),
        ("--material-map rules/keep.azb --output-root rules", "is one of the inputs"),
        ("--report-json report --report-csv ./report", "two of the outputs"),
        ("--report-csv out/keep.azb", "two of the outputs"),
    ] {
        assert_fails(folder.sweep(&format!("maps {options}")), cause);
        assert!(folder.tree("out").is_empty());
    }
}

#[test]
fn a_name_in_the_csv_is_never_a_formula() {
    let folder = Folder::new();
    let names = ["=1+1.bsp", "+1.bsp", "-1.bsp", "@SUM(1,2).bsp"];
    names.iter().for_each(|name| folder.write(name, "no map"));
    folder.sweep(&format!("-- {}", names.join(" "))).code(1);
    assert_eq!(folder.column("map"), names.map(|name| format!("'{name}")));
    assert!(folder.column("error").iter().all(|error| error.starts_with('\'')));
    assert_eq!(folder.json(JSON)["runs"][0]["map"], names[0]);
}

#[test]
fn an_archives_maps_are_swept_but_cannot_lead_out_of_the_output_root() {
    let folder = Folder::new();
    let names = ["maps/cabin.bsp", "../up.bsp", "/root.bsp", r"..\..\back.bsp", "C:drive.bsp"];
    let map = cabin();
    folder.add_archive("game/maps.pk3", &names.map(|name| (name, &*map)));
    assert_fails(folder.sweep("game"), "zones paks");
    let run = folder.sweep("game/maps.pk3 --relative-root game --output-root a/b/out").success();
    assert_eq!(stderr(&run).matches("not safe").count(), 4);
    assert_eq!(folder.tree("a")[3..], ["b/out/maps/cabin.azb"]);
}
