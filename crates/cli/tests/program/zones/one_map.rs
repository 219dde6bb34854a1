//! The commands that take one map or one sidecar.

use roomtone::zones::{Material, Preset};

use super::*;

fn with_hall() -> Folder {
    let folder = Folder::new();
    folder.write("keep.BSP", hall());
    folder
}

#[test]
fn a_map_bakes_alike_from_a_file_and_from_an_archive() {
    let folder = with_hall();
    assert_says(&stdout(&folder.zones("bake keep.BSP").success().stderr("")), "Wrote keep.azb");
    assert_eq!(folder.sidecar("keep.azb").zones()[0].preset, Preset::Hall);
    folder.add_archive("game/maps.pk3", &[("maps/Fort.bsp", &hall())]);
    for name in ["fort", "FORT.BSP", r"maps\fort.bsp"] {
        folder.write("Fort.azb", "");
        folder.zones(&format!("bake game/maps.pk3:{name}")).success();
        assert!(folder.bytes("Fort.azb") == folder.bytes("keep.azb"), "{name}");
    }
    assert_fails(folder.zones("bake game/maps.pk3:keep"), "maps.pk3:keep: the archive has no such");
}

#[test]
fn empty_overrides_and_rules_change_nothing_and_a_dry_run_writes_nothing() {
    let folder = with_hall();
    folder.write("empty", "");
    folder.write("later", "# nothing yet\n");
    folder.zones("bake keep.BSP --dry-run").success();
    assert!(!folder.path("keep.azb").exists());
    folder.zones("bake keep.BSP").success();
    for file in ["empty", "later"] {
        let line = format!("bake keep.BSP -o out/{file} --merge {file} --material-map {file}");
        folder.zones(&line).success().stderr("");
        assert!(folder.bytes(&format!("out/{file}")) == folder.bytes("keep.azb"));
        assert_fails(folder.zones(&format!("compile {file}")), "no zones");
    }
}

#[test]
fn a_bake_takes_overrides_and_rules_and_warns_of_those_that_do_nothing() {
    let folder = with_hall();
    folder.write("far", "zone far { bounds 9000 0 0 9100 100 100 }");
    folder.write("rules", "brick soft weight 64\nvelvet soft");
    let warnings =
        stderr(&folder.zones("bake keep.BSP --merge far --material-map rules").success());
    assert_says(&warnings, "warning: the zone `far` is outside the map");
    assert_says(&warnings, "velvet");
    let zones = folder.sidecar("keep.azb");
    assert_eq!(zones.zones()[0].material, Material::Soft);
    assert_eq!(zones.zones().last().unwrap().name.as_bytes(), b"far");
}

#[test]
fn a_bad_map_is_named_with_its_cause_and_the_earlier_sidecar_stays() {
    let folder = with_hall();
    folder.write("keep.azb", "earlier");
    let mut quake_2 = hall();
    quake_2[4] = 38;
    for (map, cause) in
        [(&hall()[..300], "keep.BSP: the map is truncated"), (&quake_2, "version 38")]
    {
        folder.write("keep.BSP", map);
        assert_fails(folder.zones("bake keep.BSP"), cause);
        assert_eq!(folder.bytes("keep.azb"), b"earlier");
    }
}

#[test]
fn no_output_may_be_an_input_by_any_path_or_link() {
    let folder = with_hall();
    folder.write("text", FLOOD);
    folder.write("rules", "brick soft");
    folder.add_archive("maps.pk3", &[("maps/keep.bsp", &hall())]);
    folder.zones("bake keep.BSP").success();
    fs::hard_link(folder.path("keep.BSP"), folder.path("twin")).unwrap();
    let inputs =
        || ["keep.BSP", "keep.azb", "text", "rules", "maps.pk3"].map(|it| folder.bytes(it));
    let before = inputs();
    for line in [
        "bake keep.BSP -o ./keep.BSP",
        "bake keep.BSP -o twin",
        "bake keep.BSP -o yet/to/make/../../../keep.BSP",
        "bake keep.BSP --merge text -o text",
        "bake keep.BSP --material-map rules -o rules",
        "bake maps.pk3:keep -o maps.pk3",
        "compile text -o text",
        "compile keep.azb",
        "decompile keep.azb -o keep.azb",
    ] {
        assert_fails(folder.zones(line), "is one of the inputs");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("text", folder.path("text.azb")).unwrap();
        assert_fails(folder.audiozonesc("text"), "is one of the inputs");
    }
    assert!(inputs() == before);
}

#[test]
fn an_audit_with_the_level_says_where_the_zones_are_wrong() {
    let folder = with_hall();
    folder.zones("bake keep.BSP").success();
    let good = stdout(&folder.zones("audit --level keep.BSP --strict").success());
    assert_says(&good, "wrong=0.000");
    assert!(good.starts_with("audio-zone audit keep.azb\n") && good.ends_with("warnings none\n"));

    folder.write("flood.audiozones", FLOOD);
    let poor = stdout(&folder.zones("audit flood.audiozones --level keep.BSP --strict").code(1));
    assert_says(&poor, "wrong=100.000 uncovered=0.000 water=100.000");
    assert_says(&poor, "water: zone 0 `flood` is underwater");
    assert_says(&poor, "warning: poor-fidelity: ");

    let json = stdout(&folder.zones("audit flood.audiozones --level keep.BSP --json").success());
    let fidelity = &serde_json::from_str::<Value>(&json).unwrap()["fidelity"];
    assert_eq!(
        (&fidelity["water"], &fidelity["troubles"][0]["suits"]),
        (&100.0.into(), &"hall".into())
    );
}

#[test]
fn the_json_of_an_audit_has_the_figures_of_its_lines() {
    let folder = Folder::new();
    let text =
        "zone a { bounds 0 0 0 9 9 9 material stone portal b { bounds 9 0 0 9 9 9 open 0.3 } }
        zone b { bounds 5 0 0 30 7 9 preset hall flag outdoor }";
    folder.write("a.audiozones", text);
    let lines = stdout(&folder.zones("audit a.audiozones --samples 99").success());
    let json = stdout(&folder.zones("audit a.audiozones --samples 99 --json").success());
    let json: Value = serde_json::from_str(&json).unwrap();
    for object in
        ["presets", "materials", "flags", "portals", "overlaps", "scale", "lookup", "confidence"]
    {
        let line = lines.lines().find(|line| line.starts_with(object)).unwrap();
        for (key, text) in line.split(' ').filter_map(|word| word.split_once('=')) {
            if !["elapsedMs", "nsPerSample", "min/avg/max"].contains(&key) {
                assert_eq!(
                    json[object][key],
                    text.parse::<Value>().unwrap_or(text.into()),
                    "{key}"
                );
            }
        }
    }
    assert_eq!(json["portals"]["openness"]["avg"], 0.3);
    assert_eq!(json["portalTuning"]["distance"]["max"], 192.0);
    assert_eq!(json["portalCurves"]["smooth"], 1);
    assert_says(&lines, &format!("warning: {}\n", json["warnings"][0].as_str().unwrap()));
}

#[test]
fn decompiled_text_compiles_to_the_same_sidecar() {
    let folder = with_hall();
    folder.write("odd", b"zone \"caf\xe9\" { bounds 0 0 0 99 99 99 }");
    folder.zones("bake keep.BSP --merge odd").success();
    folder.write(
        "again.audiozones",
        &folder.zones("decompile keep.azb").success().get_output().stdout,
    );
    folder.zones("compile again.audiozones").success();
    assert!(folder.bytes("again.azb") == folder.bytes("keep.azb"));
}

#[test]
fn a_map_that_is_named_for_its_zones_or_has_none_leads_to_the_bake() {
    let folder = Folder::new();
    folder.add("keep.bsp", hall());
    for line in ["audit keep.bsp", "dump keep.bsp", "decompile keep.bsp", "at keep.bsp 0 0 0"] {
        assert_fails(folder.zones(line), "keep.bsp is a map; name its sidecar");
    }
    assert_fails(folder.zones("audit --level keep.bsp"), "there is no keep.azb; name the zones");
    assert_fails(folder.zones("audit --level kep.bsp"), "cannot read kep.bsp");
}

#[test]
fn a_point_may_be_negative_or_pasted_from_the_games_console() {
    let folder = Folder::new();
    folder.add_archive("a.pk3", &[("a.audiozones", FLOOD.as_bytes())]);
    for point in ["-1 -.5 -1e1", "(-1 -2 3)", "-- -1 2 3"] {
        let run = folder.zones(&format!("at a.pk3:a.audiozones {point}")).success();
        assert_says(&stdout(&run), "zone 0 `flood` wins");
    }
    let pasted = folder.roomtone(&["zones", "at", "a.pk3:a.audiozones", "(-1 2 3) : -90"]).assert();
    assert_says(&stdout(&pasted.success()), "zone 0 `flood` wins");
    assert_says(&stdout(&folder.zones("at a.pk3:a.audiozones -100 0 0").success()), "no zone");
    for point in ["1 2", "1 2 3 4", "1 2 nan", "1,5 2 3"] {
        folder.zones(&format!("at a.pk3:a.audiozones {point}")).code(2);
    }
}

#[test]
fn the_list_of_shaders_is_itself_a_material_map() {
    let folder = Folder::new();
    let room = MapBuilder::new().room([0, 0, 0], [512, 512, 256], "textures/keep/brick");
    folder.write("keep.bsp", room.solid([0; 3], [64; 3], "odd #1\n\u{1b}\"").bytes());
    let listed = stdout(&folder.zones("shaders keep.bsp").success());
    let words = Vec::from_iter(listed.lines().nth(1).unwrap().split_whitespace());
    assert_eq!(words[..2], ["textures/keep/brick", "stone"]);

    folder.write("rules", listed.replacen(" stone ", " soft ", 1) + "velvet soft");
    let run = folder.zones("shaders keep.bsp --material-map rules").success();
    assert_says(&stdout(&run), "line 2");
    assert_says(&stdout(&run), "line 3");
    assert_eq!((stderr(&run).lines().count(), stderr(&run).contains("velvet")), (1, true));
}
