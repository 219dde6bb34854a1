use std::fs;
use std::path::{Path, PathBuf};

use roomtone_zones::Zones;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The folder's files that have this extension, in name order. There must be some.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    assert!(!paths.is_empty(), "no .{extension} in {}", folder.display());
    paths
}

/// The folder of sidecars from real games, whose licence keeps them out of the repository.
pub fn shipped() -> PathBuf {
    let folder = std::env::var_os("ROOMTONE_SHIPPED_ZONES");
    folder.expect("ROOMTONE_SHIPPED_ZONES is not set").into()
}

pub fn compile(text: &str) -> Zones {
    Zones::compile(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn dump(zones: &Zones) -> String {
    let mut dump = Vec::new();
    zones.dump(&mut dump).unwrap();
    String::from_utf8_lossy(&dump).into_owned()
}
