//! Which override file goes with which map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use roomtone_files::ReadError;

use super::walk;

/// The files below an override root, by their paths from it in lower case. So a tree that was
/// made on Windows gives the same sidecars anywhere.
#[derive(Default)]
pub struct Overrides(HashMap<String, Vec<PathBuf>>);

impl Overrides {
    pub fn new(root: &Path) -> Result<Self, ReadError> {
        root.read_dir().map_err(|cause| ReadError::Io { path: root.to_owned(), cause })?;
        let mut all = Self::default();
        for file in walk(root)? {
            all.0.entry(key(file.strip_prefix(root).unwrap_or(&file))).or_default().push(file);
        }
        Ok(all)
    }

    /// The one that has a map's kept path, or else its name. Of several, that which is spelt alike.
    pub fn of(&self, map: &Path) -> Option<&PathBuf> {
        let path = map.with_extension("audiozones");
        [path.as_path(), path.file_name()?.as_ref()].into_iter().find_map(|wanted| {
            let files = self.0.get(&key(wanted))?;
            files.iter().find(|file| file.ends_with(wanted)).or(files.first())
        })
    }
}

fn key(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy().to_lowercase())).join("/")
}
