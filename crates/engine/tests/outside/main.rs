//! The whole engine, with a real game's sounds and maps, and on a real sound server.

mod levels;
#[cfg(all(target_os = "linux", feature = "devices"))]
mod restarts;
mod sounds;

use std::path::{Path, PathBuf};

use roomtone_testkit::RATE;

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}
