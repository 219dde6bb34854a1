//! The levels of whoever runs the program. They act on a device, and never on a file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use roomtone::{Engine, Preferences, SoundStatus};

use crate::console;

/// The file that was named, or else the program's own.
pub fn path(named: Option<PathBuf>) -> Result<PathBuf> {
    Ok(named.map_or_else(|| Preferences::path("roomtone"), Ok)?)
}

/// Tells the user if the file is of no use.
pub fn load(path: &Path) -> Preferences {
    let (preferences, fault) = Preferences::load(path);
    if let Some(fault) = fault {
        console::warn(format_args!("{fault}; the defaults are in force"));
    }
    preferences
}

/// Puts a file's preferences in force, and tells the user if they silence anything.
pub fn apply(path: &Path, engine: &mut Engine) {
    engine.set_preferences(load(path));
    match engine.sound_status() {
        SoundStatus::Device(_) => {}
        silence => console::note(format_args!("{silence}, in {}", path.display())),
    }
}

/// A scene is heard as it was written, until the user has saved levels of their own.
pub fn apply_if_saved(engine: &mut Engine) {
    if let Some(path) = path(None).ok().filter(|path| path.exists()) {
        apply(&path, engine);
    }
}
