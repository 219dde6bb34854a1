//! `roomtone zones paks`

use roomtone::zones::Preset;
use roomtone_files::InputPath;

use super::*;

/// Its `keep` is a cabin until the later archive makes it a hall.
fn with_game() -> Folder {
    let folder = Folder::new();
    let (hall, cabin) = (hall(), cabin());
    let first: [(_, &[u8]); 4] = [
        ("scripts/arenas.txt", b"{ map \"keep\" }"),
        ("scripts/more.arena", b"{ map \"retired\" }"),
        ("maps/keep.bsp", &cabin),
        ("maps/retired.bsp", &cabin),
    ];
    folder.add_archive("game/pak0.pk3", &first);
    let second: [(_, &[u8]); 3] = [
        ("Scripts/More.arena", b"{ map cabin } { map KEEP }"),
        ("MAPS/Keep.bsp", &hall),
        ("maps/cabin.bsp", &cabin),
    ];
    folder.add_archive("game/PAK1.PK3", &second);
    folder.add_archive(
        "game/pak2-extra.pk3",
        &[("scripts/x.arena", b"{ map extra }"), ("maps/extra.bsp", &cabin)],
    );
    folder
}

#[test]
fn the_arenas_maps_are_swept_and_later_archives_win() {
    let folder = with_game();
    let notes = stderr(&folder.zones("paks game --tool old").success());
    assert_says(&notes, "--all-paks");
    assert_says(&notes, "--all-maps");
    assert_eq!(folder.tree("pkg/baseq3/maps"), ["cabin.azb", "keep.azb"]);
    assert_eq!(folder.sidecar("pkg/baseq3/maps/keep.azb").zones()[0].preset, Preset::Hall);
    assert_eq!(folder.json("pkg/baseq3/audio-zone-sweep.json")["maxZones"], 512);

    folder.zones("paks game --all-paks --output-root more").success();
    assert_eq!(folder.tree("more/maps"), ["cabin.azb", "extra.azb", "keep.azb"]);
    folder.zones("paks game --all-paks --all-maps --output-root all").success().stderr("");
    assert_eq!(folder.tree("all/maps"), ["cabin.azb", "extra.azb", "keep.azb", "retired.azb"]);
}

#[test]
fn a_game_whose_maps_are_all_in_other_archives_is_told_of_all_paks() {
    let folder = with_game();
    fs::remove_file(folder.path("game/PAK1.PK3")).unwrap();
    folder.add_archive("game/pak0.pk3", &[("scripts/arenas.txt", b"{ map extra }")]);
    assert_fails(folder.zones("paks game"), "--all-paks");
    assert_fails(folder.zones("paks ."), "holds no .pk3");
    assert!(folder.tree("pkg").is_empty());
}

#[test]
fn an_arenas_name_cannot_lead_out_of_the_output_root() {
    let folder = Folder::new();
    let arenas = br"{ map ../../up } { map ..\..\up } { map /up } { map cabin } { map absent }";
    let map = cabin();
    let files = [
        ("scripts/arenas.txt", &arenas[..]),
        ("maps/../../up.bsp", &map),
        ("maps/cabin.bsp", &map),
    ];
    folder.add_archive("game/pak0.pk3", &files);
    let notes = stderr(&folder.zones("paks game --output-root a/b/out").success());
    assert_says(&notes, "not safe");
    assert_says(&notes, "\"absent\" has no map");
    assert_eq!(folder.tree("a")[3..], ["b/out/maps/cabin.azb"]);
}

#[test]
fn a_package_holds_the_whole_tree_but_for_the_reports_and_itself() {
    let folder = with_game();
    folder.add("pkg/missionpack/read me.txt", "unchanged");
    folder.zones("paks game --package pkg/game.pk3 --dry-run").success();
    assert!(!folder.path("pkg/game.pk3").exists() && folder.tree("pkg/baseq3/maps").is_empty());

    let packages = ["", "--report-csv pkg/report.csv"].map(|options| {
        folder.zones(&format!("paks game --package pkg/game.pk3 {options}")).success();
        folder.bytes("pkg/game.pk3")
    });
    assert!(packages[0] == packages[1]);
    let files = InputPath::list(&folder.path("pkg/game.pk3")).unwrap();
    let names = Vec::from_iter(files.iter().filter_map(InputPath::entry));
    assert_eq!(names, ["baseq3/maps/cabin.azb", "baseq3/maps/keep.azb", "missionpack/read me.txt"]);
    for (file, name) in files.iter().zip(names) {
        assert!(file.read(1 << 20).unwrap() == folder.bytes(&format!("pkg/{name}")), "{name}");
    }
}

#[test]
fn no_package_replaces_an_input_lacks_the_sidecars_or_follows_a_failure() {
    let folder = with_game();
    folder.add_archive("pkg/baseq3/art.pk3", &[("logo.tga", b"logo")]);
    for (options, cause) in [
        ("--package game/pak0.pk3", "is one of the inputs"),
        ("--package pkg/baseq3/art.pk3", "is one of the inputs"),
        ("--package pkg/baseq3/maps/keep.azb", "two of the outputs"),
        ("--package game.zip --output-root elsewhere", "not within the package root"),
    ] {
        assert_fails(folder.zones(&format!("paks game {options}")), cause);
        assert_eq!(folder.tree("pkg"), ["baseq3/art.pk3"]);
    }
    folder.write("game.zip", "earlier");
    folder.add("fixes/maps/keep.audiozones", FLOOD);
    let line = "paks game --package game.zip --override-root fixes --strict";
    assert_fails(folder.zones(line), "1 of 2 maps failed");
    assert_eq!(folder.bytes("game.zip"), b"earlier");
}

#[test]
fn the_metadata_of_macos_is_no_map_arena_or_archive() {
    let (folder, cabin, metadata) = (Folder::new(), cabin(), b"\0\x05\x16\x07 map lost");
    let files: [(_, &[u8]); 5] = [
        ("maps/cabin.bsp", &cabin),
        ("maps/._cabin.bsp", metadata),
        ("scripts/cabin.arena", b"{ map cabin }"),
        ("scripts/._cabin.arena", metadata),
        ("__MACOSX/maps/._cabin.bsp", metadata),
    ];
    folder.add_archive("game/cabin_1.0.dpk", &files);
    let loose = files.into_iter().chain([("._cabin_1.0.dpk", &metadata[..])]);
    for (name, bytes) in loose {
        roomtone_files::write(&folder.path("game").join(name), bytes).unwrap();
    }
    let commands = ["sweep game", "sweep game/cabin_1.0.dpk", "paks game --all-paks --all-maps"];
    for (number, command) in commands.iter().enumerate() {
        folder.zones(&format!("{command} --output-root {number}")).success().stderr("");
        let sidecars = folder.tree(&number.to_string());
        assert_eq!(sidecars.iter().filter(|name| name.ends_with(".azb")).count(), 1, "{command}");
    }
}
