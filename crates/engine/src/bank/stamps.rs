//! Tells whether any of a bank's files has been saved since it was read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use roomtone_files::InputPath;

/// A file's length and when it was written, if it is there.
type Stamp = Option<(u64, SystemTime)>;

#[derive(Clone, Debug, Default)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// Watches some more `files`, and takes all as they now are.
    pub fn refresh(&mut self, files: &[PathBuf]) {
        // For a file in an archive, that is the archive.
        self.0.extend(files.iter().map(|it| (InputPath::new(it).as_ref().to_owned(), None)));
        self.0.iter_mut().for_each(|(path, old)| *old = stamp(path));
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, old)| stamp(path) != *old)
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok()
}
