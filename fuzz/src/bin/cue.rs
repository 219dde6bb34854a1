//! Cue sheets, beside a small image and a WAV file.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use roomtone_disc::Rip;
use roomtone_fuzz::{assert_printable, saved_otherwise, seed, sound};
use tempfile::TempDir;

const SECTOR_BYTES: usize = 2_352;
const IMAGE_BYTES: usize = 6 * SECTOR_BYTES + 1;

const SEED: &str = r#"REM A disc
FILE "a.bin" BINARY
  TRACK 01 MODE1/2048
    INDEX 01 00:00:00
  TRACK 02 AUDIO
    INDEX 00 00:00:01
    INDEX 01 00:00:02
  TRACK 03 AUDIO
    INDEX 00 00:00:04
FILE b.wav WAVE
    INDEX 01 00:00:00
"#;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let image = Vec::from_iter((0..IMAGE_BYTES).map(|at| (at / 4) as u8));
    fs::write(folder.path().join("a.bin"), &image).unwrap();
    fs::write(folder.path().join("b.wav"), sound::wav(&image[..2 * SECTOR_BYTES], &[])).unwrap();
    folder
});

/// The number and length of each track that can be read, if the sheet is valid.
fn tracks(sheet: &[u8]) -> Option<Vec<(u8, u64)>> {
    let path = FOLDER.path().join("disc.cue");
    // Writing over a file makes some file systems wait for the disk.
    _ = fs::remove_file(&path);
    fs::write(&path, sheet).unwrap();
    let check = |error: &roomtone_disc::Error| assert_printable(&error.to_string());
    let rip = Rip::open(&path).inspect_err(check).ok()?;
    let read = |number| {
        let track = rip.track(number).inspect_err(check).ok()?;
        track.read(track.frames() as i64 - 2, &mut [[0; 2]; 4]).unwrap();
        Some((number, track.frames()))
    };
    Some(rip.numbers().filter_map(read).collect())
}

/// Whether it may name a file outside the folder.
fn may_stray(sheet: &[u8]) -> bool {
    let text = roomtone_files::text(sheet);
    let mut before_slashes = text.match_indices(['/', '\\']).map(|(at, _)| &text[..at]);
    before_slashes.any(|before| !before.ends_with(char::is_alphanumeric))
}

libfuzzer_sys::fuzz_target!(init: seed("sheet", SEED), |sheet: &[u8]| {
    if may_stray(sheet) {
        return;
    }
    let expected = tracks(sheet);
    assert!(expected.iter().flatten().all(|&(_, frames)| 4 * frames as usize <= IMAGE_BYTES));
    // The sheet may name itself as the image.
    if !String::from_utf8_lossy(sheet).to_lowercase().contains("disc.cue") {
        for sheet in saved_otherwise(sheet) {
            assert_eq!(tracks(&sheet), expected);
        }
    }
});
