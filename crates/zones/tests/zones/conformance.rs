//! The fixtures, whose expected results are those of FnQuake3's compiler.

use std::fs;
use std::path::Path;

use roomtone_zones::audit::{Audit, Samples};
use roomtone_zones::{LoadCause, Zones};

use crate::support::{dump, files, fixture, shipped};

#[test]
fn valid_text_compiles_to_the_same_bytes() {
    for path in files(&fixture("valid"), "audiozones") {
        let compiled = Zones::load(&path).unwrap_or_else(|error| panic!("{error}"));
        let expected = fs::read(path.with_extension("azb")).unwrap();
        assert!(compiled.to_azb() == expected, "{path:?}");
        let read = Zones::from_azb(&expected).unwrap();
        assert_eq!(read.zones(), compiled.zones(), "{path:?}");
    }
}

#[test]
fn invalid_text_is_blamed_on_the_line_that_its_first_comment_gives() {
    for path in files(&fixture("invalid"), "audiozones") {
        let text = fs::read_to_string(&path).unwrap();
        let (line, _) = text["# line ".len()..].split_once(':').unwrap();
        let error = Zones::load(&path).unwrap_err();
        let LoadCause::Compile(cause) = error.cause() else {
            panic!("{error}");
        };
        assert_eq!(cause.line(), line.parse().ok(), "{error}");
        let place = format!("{}:{line}:", path.display());
        assert!(error.to_string().contains(&place), "{error}");
    }
}

#[test]
fn text_as_editors_save_it_compiles_alike_or_names_the_cause() {
    let folder = fixture("saved");
    let cases = fs::read_to_string(folder.join("cases.tsv")).unwrap();
    assert_eq!(cases.lines().count(), files(&folder, "audiozones").len());
    for case in cases.lines() {
        let (name, expected) = case.split_once('\t').unwrap();
        let result = Zones::compile(&fs::read(folder.join(name)).unwrap());
        if let Some(cause) = expected.strip_prefix("error naming: ") {
            let error = result.unwrap_err();
            for message in [error.to_string(), error.draw("file".as_ref())] {
                assert!(message.contains(cause), "{name}: {message}");
            }
        } else {
            // Where a case allows either a result or an error, the result is required.
            let expected = fs::read(folder.join(expected.split(',').next().unwrap())).unwrap();
            assert!(result.unwrap().to_azb() == expected, "{name}");
        }
    }
}

#[test]
fn dumps_match() {
    for folder in ["valid", "legacy"] {
        for path in files(&fixture(folder), "dump") {
            let zones = Zones::load(path.with_extension("azb")).unwrap();
            let expected = fs::read_to_string(&path).unwrap();
            assert_eq!(dump(&zones), expected, "{path:?}");
        }
    }
}

#[test]
fn audits_match() {
    check_audits(&fixture("valid"));
    check_audits(&fixture("legacy"));
}

#[test]
#[ignore = "needs ROOMTONE_SHIPPED_ZONES, a folder of .azb files with their .audit files"]
fn shipped_sidecars_give_their_audits_and_are_written_back_unchanged() {
    check_audits(&shipped());
    for path in files(&shipped(), "azb") {
        let written = Zones::load(&path).unwrap().to_azb();
        assert!(written == fs::read(&path).unwrap(), "{path:?}");
    }
}

fn check_audits(folder: &Path) {
    for path in files(folder, "azb") {
        let audit = Audit::new(&Zones::load(&path).unwrap(), Samples::default());
        let text = audit.text(path.file_name().unwrap().as_ref()).to_string();
        let expected = fs::read_to_string(path.with_extension("audit")).unwrap();
        let lines: String = text.lines().map(|line| mask(line) + "\n").collect();
        assert_eq!(lines, expected, "{path:?}");
    }
}

/// The expected audits have `*` for timings, and a warning's code without its sentence.
fn mask(line: &str) -> String {
    if let Some(warning) = line.strip_prefix("warning: ") {
        return format!("warning: {}", warning.split_once(": ").unwrap().0);
    }
    let words = line.split(' ').map(|word| match word.split_once('=') {
        Some((key @ ("elapsedMs" | "nsPerSample"), time)) if time.parse::<f64>().is_ok() => {
            format!("{key}=*")
        }
        _ => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}
