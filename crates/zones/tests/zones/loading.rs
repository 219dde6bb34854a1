//! Files on disk.

use std::fs::{self, File};

use roomtone_zones::Zones;
use roomtone_zones::limits::MAX_FILE_BYTES;

const TEXT: &str = "zone a { bounds 0 0 0 1 1 1 }";

#[test]
fn the_extension_chooses_the_form_in_any_case() {
    let folder = tempfile::tempdir().unwrap();
    let binary = Zones::compile(TEXT.as_bytes()).unwrap().to_azb();
    for (name, contents) in
        [("MAP.AudioZones", TEXT.as_bytes()), ("map.azb", &binary), ("map", &binary)]
    {
        let path = folder.path().join(name);
        fs::write(&path, contents).unwrap();
        assert_eq!(Zones::load(&path).unwrap().to_azb(), binary);
    }
}

#[test]
fn an_error_names_the_file_and_tells_missing_from_invalid() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("text.azb"), TEXT).unwrap();
    fs::write(folder.path().join("empty.audiozones"), "").unwrap();
    fs::create_dir(folder.path().join("folder.azb")).unwrap();
    for (name, missing) in [
        ("absent.azb", true),
        ("absent/map.audiozones", true),
        ("text.azb/map.azb", true),
        ("text.azb", false),
        ("empty.audiozones", false),
        ("folder.azb", false),
    ] {
        let error = Zones::load(folder.path().join(name)).unwrap_err();
        assert_eq!(error.is_missing(), missing, "{error}");
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_file_may_reach_the_size_limit_but_not_pass_it() {
    let folder = tempfile::tempdir().unwrap();
    let full = folder.path().join("full.audiozones");
    fs::write(&full, " ".repeat(MAX_FILE_BYTES - TEXT.len()) + TEXT).unwrap();
    assert_eq!(Zones::load(full).unwrap().zones().len(), 1);

    for name in ["large.azb", "large.audiozones"] {
        let path = folder.path().join(name);
        File::create(&path).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
        let message = Zones::load(path).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("1 MiB"), "{message}");
    }
}

#[test]
fn only_an_override_file_may_hold_no_zones() {
    let folder = tempfile::tempdir().unwrap();
    let load = |text| {
        let path = folder.path().join("mes cartes é.audiozones");
        fs::write(&path, text).unwrap();
        Zones::load_overrides(path)
    };
    for text in ["", "\u{feff}", "# later\n/* zone a {} */", "audiozones 1\n"] {
        assert!(load(text).unwrap().is_none(), "{text}");
        assert!(Zones::compile(text.as_bytes()).is_err(), "{text}");
    }
    assert_eq!(load(TEXT).unwrap().unwrap().zones().len(), 1);
    assert!(load("zone").is_err());
}
