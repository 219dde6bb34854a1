//! `audiozonesc` against the results of FnQuake3's compiler.

use std::path::{Path, PathBuf};

use super::*;

fn fixtures(folder: &str, extension: &str) -> Vec<PathBuf> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../zones/tests/fixtures");
    let files = fs::read_dir(fixtures.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files =
        Vec::from_iter(files.filter(|file| file.extension().is_some_and(|it| it == extension)));
    assert!(!files.is_empty(), "{folder} has no .{extension}");
    files
}

/// Copies a file into the folder, and returns its name there.
fn copy<'a>(folder: &Folder, file: &'a Path) -> &'a str {
    let name = file.file_name().unwrap().to_str().unwrap();
    folder.write(name, fs::read(file).unwrap());
    name
}

#[test]
fn valid_text_gives_the_same_bytes_beside_it() {
    let folder = Folder::new();
    for text in fixtures("valid", "audiozones") {
        let name = copy(&folder, &text);
        folder.audiozonesc(name).success().stderr("");
        let sidecar = folder.bytes(&name.replace(".audiozones", ".azb"));
        assert!(sidecar == fs::read(text.with_extension("azb")).unwrap(), "{name}");
    }
}

#[test]
fn invalid_text_fails_on_its_line_and_leaves_the_earlier_sidecar() {
    let folder = Folder::new();
    folder.write("out.azb", "earlier");
    for text in fixtures("invalid", "audiozones") {
        let name = copy(&folder, &text);
        let comment = String::from_utf8(folder.bytes(name)).unwrap();
        let line = comment.split([' ', ':']).nth(2).unwrap();
        assert_fails(folder.audiozonesc(&format!("-o out.azb {name}")), &format!("{name}:{line}:"));
        assert_eq!(folder.bytes("out.azb"), b"earlier");
    }
}

#[test]
fn text_as_editors_save_it_gives_the_same_bytes_or_the_cause() {
    let folder = Folder::new();
    let cases = &fixtures("saved", "tsv")[0];
    for case in fs::read_to_string(cases).unwrap().lines() {
        let (name, outcome) = case.split_once('\t').unwrap();
        copy(&folder, &cases.with_file_name(name));
        let run = folder.audiozonesc(&format!("--output new/out.azb {name}"));
        if let Some(cause) = outcome.strip_prefix("error naming: ") {
            assert_says(&stderr(&run.code(1)).replace(name, ""), cause);
        } else {
            run.success();
            let sidecar = cases.with_file_name(outcome.split(',').next().unwrap());
            assert!(folder.bytes("new/out.azb") == fs::read(sidecar).unwrap(), "{name}");
        }
    }
}

#[test]
fn dumps_are_the_same() {
    let folder = Folder::new();
    for dump in [fixtures("valid", "dump"), fixtures("legacy", "dump")].concat() {
        let line = format!("--dump {}", copy(&folder, &dump.with_extension("azb")));
        folder.audiozonesc(&line).success().stdout(fs::read(dump).unwrap());
    }
}

#[test]
fn audits_are_the_same_and_strict_ones_fail_on_a_warning() {
    check_audits([fixtures("valid", "audit"), fixtures("legacy", "audit")].concat());
}

#[test]
#[ignore = "needs ROOMTONE_SHIPPED_ZONES, a folder of .azb files with their .audit files"]
fn shipped_sidecars_give_their_audits_and_survive_decompiling() {
    let shipped =
        std::env::var("ROOMTONE_SHIPPED_ZONES").expect("ROOMTONE_SHIPPED_ZONES is not set");
    check_audits(fixtures(&shipped, "audit"));
    let folder = Folder::new();
    for sidecar in fixtures(&shipped, "azb") {
        let name = copy(&folder, &sidecar);
        folder.zones(&format!("decompile {name} -o again.audiozones")).success();
        folder.zones("compile again.audiozones").success();
        assert!(folder.bytes("again.azb") == folder.bytes(name), "{name}");
    }
}

fn check_audits(audits: Vec<PathBuf>) {
    let folder = Folder::new();
    for audit in audits {
        let (sidecar, expected) = (audit.with_extension("azb"), fs::read_to_string(audit).unwrap());
        let name = copy(&folder, &sidecar);
        for (strict, code) in [("", 0), ("--strict", expected.contains("warning:").into())] {
            let printed =
                stdout(&folder.audiozonesc(&format!("--audit {strict} {name}")).code(code));
            assert_eq!(printed.lines().count(), expected.lines().count(), "{printed}");
            for (line, pattern) in printed.lines().zip(expected.lines()) {
                // A sentence follows a warning's code, and a `*` stands for a timing.
                let sentence = if pattern.starts_with("warning:") { ": *" } else { "" };
                let pattern = wildmatch::WildMatch::new(&format!("{pattern}{sentence}"));
                assert!(pattern.matches(line), "{name}: `{line}` is not `{pattern}`");
            }
        }
    }
}

#[test]
fn wrong_usage_exits_with_2_and_a_bad_file_with_1() {
    let folder = Folder::new();
    for line in [
        "",
        "a b",
        "-o",
        "--unknown a",
        "--dump --audit a",
        "--from-bsp --dump a",
        "--strict a",
        "--dump --strict a",
        "--dump -o b a",
        "--from-bsp --samples 9 a",
        "--merge b a",
        "--audit --max-zones 9 a",
        "--audit --samples 0 a",
        "--audit --samples 1000001 a",
        "--from-bsp --max-zones 0 a",
        "--from-bsp --max-zones 1025 a",
    ] {
        folder.audiozonesc(line).code(2).stdout("");
    }
    folder.audiozonesc("--help").success();
    for mode in ["", "--dump", "--audit", "--from-bsp"] {
        assert_fails(folder.audiozonesc(&format!("{mode} absent")), "absent");
        assert_fails(folder.audiozonesc(&format!("{mode} tone.wav")), "tone.wav");
    }
}

#[test]
fn each_spelling_of_an_option_bakes_as_roomtone_does() {
    let folder = Folder::new();
    folder.write("keep.bsp", hall());
    folder.write("flood", FLOOD);
    folder.write("rules", "brick soft");
    folder
        .zones("bake keep.bsp -o wanted.azb --merge flood --material-map rules --max-zones 2")
        .success();
    for (merge, rules) in
        [("merge", "material-map"), ("override", "materials"), ("overrides", "material-overrides")]
    {
        folder.write("keep.azb", "");
        let line = format!(
            "--max-zones 9 --{merge} flood keep.bsp --{rules} rules --max-zones 2 --from-bsp"
        );
        folder.audiozonesc(&line).success();
        assert!(folder.bytes("keep.azb") == folder.bytes("wanted.azb"));
    }
}
