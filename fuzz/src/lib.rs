//! What the fuzzers share. `docs/testing.md` says how to run them.

mod allocator;
pub mod sound;
pub mod zones;

use std::path::Path;

/// Adds an input to the corpus that `run` has named, if it has.
pub fn seed(name: &str, input: impl AsRef<[u8]>) {
    if let Some(corpus) = std::env::var_os("ROOMTONE_CORPUS") {
        std::fs::write(Path::new(&corpus).join(name), input).unwrap();
    }
}

/// The same text as other editors save it. There is none unless `file` is plain UTF-8 with LF.
pub fn saved_otherwise(file: &[u8]) -> Vec<Vec<u8>> {
    let Some(text) = str::from_utf8(file).ok().filter(|it| !it.contains(['\r', '\0', '\u{feff}']))
    else {
        return Vec::new();
    };
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    vec![wide(u16::to_le_bytes), wide(u16::to_be_bytes), windows.into()]
}

/// Chooses some inputs for a slow check, and always the same ones.
pub fn is_one_in(count: u8, input: &[u8]) -> bool {
    input.iter().fold(0, |sum, byte| sum ^ byte) % count == 0
}

/// A message must not move a terminal's cursor, or change its state.
pub fn assert_printable(message: &str) {
    assert!(!message.contains(|it: char| it.is_control() && it != '\n'), "{message:?}");
}
