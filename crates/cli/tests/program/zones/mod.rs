//! `roomtone zones` and `audiozonesc`.

#[cfg(unix)]
mod browser;
mod conformance;
mod one_map;
mod paks;
mod sweep;
mod view;

use std::fs;

use roomtone::zones::Zones;
use roomtone_level::build::MapBuilder;
use serde_json::Value;

use super::*;

/// Makes all of [`hall`] wrong, whatever was generated.
const FLOOD: &str = "zone flood { bounds -99 -99 -99 2000 2000 2000 preset underwater }";

/// One stone hall.
fn hall() -> Vec<u8> {
    let room = MapBuilder::new().room([0, 0, 0], [1024, 1024, 512], "textures/keep/brick");
    room.entity("info_player_deathmatch", [512, 512, 24], &[]).bytes()
}

/// One small metal room.
fn cabin() -> Vec<u8> {
    MapBuilder::new().room([0, 0, 0], [128, 128, 96], "textures/ship/metal").bytes()
}

impl Folder {
    /// Runs `roomtone zones` with arguments that are parted by spaces.
    fn zones(&self, line: &str) -> Assert {
        self.roomtone(&["zones"]).args(line.split_whitespace()).assert()
    }

    fn audiozonesc(&self, line: &str) -> Assert {
        self.command(env!("CARGO_BIN_EXE_audiozonesc"), &[]).args(line.split_whitespace()).assert()
    }

    /// Writes a file, and any folders that it needs.
    fn add(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.write(name, content);
    }

    fn add_archive(&self, name: &str, files: &[(&str, &[u8])]) {
        self.add(name, roomtone_files::pack(files.iter().copied()).unwrap());
    }

    #[track_caller]
    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    fn sidecar(&self, name: &str) -> Zones {
        Zones::load(self.path(name)).unwrap()
    }

    #[track_caller]
    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    /// The names of the files below one of its folders, in order.
    fn tree(&self, name: &str) -> Vec<String> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path(name)).into_iter().flatten().map(Result::unwrap) {
            let own = entry.file_name().into_string().unwrap();
            match entry.path().is_dir() {
                true => files.extend(
                    self.tree(&format!("{name}/{own}")).iter().map(|it| format!("{own}/{it}")),
                ),
                false => files.push(own),
            }
        }
        files.sort();
        files
    }
}

#[track_caller]
fn assert_fails(run: Assert, cause: &str) {
    assert_says(&stderr(&run.code(1)), cause);
}
