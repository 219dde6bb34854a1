//! `sound.json`.

use std::fs;
use std::path::PathBuf;

use roomtone::Preferences;
use tempfile::TempDir;

const CHOSEN: Preferences = Preferences { master: 0.1, ambience: 1.0, effects: 0.0, muted: true };
const JSON: &str = r#"{"master":0.1,"ambience":1.0,"effects":0.0,"muted":true}"#;

fn file(content: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("sound.json");
    fs::write(&path, content).unwrap();
    (folder, path)
}

#[test]
fn a_first_run_has_the_defaults_and_a_first_save_makes_the_folder() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mon jeu préféré/sound.json");
    assert_eq!(Preferences::load(&path), (Preferences::default(), None));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    CHOSEN.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap().trim(), JSON);
    assert_eq!(Preferences::load(&path), (CHOSEN, None));
}

#[test]
fn a_file_is_read_as_editors_save_it() {
    let utf16 = "\u{feff}".encode_utf16().chain(JSON.encode_utf16()).flat_map(u16::to_le_bytes);
    for content in [
        format!("\u{feff}{JSON}").into_bytes(),
        utf16.collect(),
        JSON.replace(',', ",\r\n\t").replace(".0", "").into_bytes(),
        JSON.replace('}', r#","music":0.5}"#).into_bytes(),
    ] {
        let (_folder, path) = file(content);
        assert_eq!(Preferences::load(path), (CHOSEN, None));
    }
}

#[test]
fn a_bad_file_gives_the_defaults_and_a_reason_and_is_left_until_the_next_save() {
    for (content, cause) in [
        (String::new(), "not a JSON object"),
        (JSON[..30].to_owned(), "line 1 column 30"),
        ("[0.1, 1, 0, true]".to_owned(), "not a JSON object"),
        (JSON.replace(r#","muted":true"#, ""), r#""muted" is missing"#),
        (JSON.replace("true", "1"), r#""muted" must be true or false, not 1"#),
        (JSON.replace("0.1", "1.00000001"), r#""master" must be a number from 0 to 1"#),
        (JSON.replace("0.0", "-0.5"), r#""effects" must be a number from 0 to 1, not -0.5"#),
        (JSON.replace("1.0", "null"), r#""ambience" must be a number from 0 to 1, not null"#),
        (JSON.to_owned() + &" ".repeat(4_096), "larger than the limit of 4 KiB"),
    ] {
        let (_folder, path) = file(&content);
        let (preferences, reason) = Preferences::load(&path);
        let reason = reason.unwrap().to_string();
        assert!(reason.contains(cause) && reason.contains("sound.json"), "{reason}");
        assert_eq!(preferences, Preferences::default());
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
        CHOSEN.save(&path).unwrap();
        assert_eq!(Preferences::load(&path), (CHOSEN, None));
    }
}

#[test]
fn an_invalid_level_is_never_saved() {
    let (_folder, path) = file(JSON);
    for ambience in [-0.1, 1.1, f32::NAN, f32::INFINITY] {
        let error = Preferences { ambience, ..CHOSEN }.save(&path).unwrap_err();
        assert!(error.to_string().contains(r#""ambience" must be a number from 0 to 1"#));
        assert_eq!(fs::read_to_string(&path).unwrap(), JSON);
    }
}

#[test]
fn a_save_replaces_the_file_and_never_writes_into_it() {
    let (folder, path) = file(JSON);
    let old = folder.path().join("old");
    fs::hard_link(&path, &old).unwrap();
    Preferences::default().save(&path).unwrap();
    assert_eq!(fs::read_to_string(old).unwrap(), JSON);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
