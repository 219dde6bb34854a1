//! Keeps an output from replacing an input.

use std::collections::HashMap;
use std::path::{self, Component, Path, PathBuf};

use crate::{InputPath, regular_file};

/// An output that would replace one of the inputs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is one of the inputs, and will not be overwritten", .0.display())]
pub struct OverwritesInput(pub PathBuf);

/// Refuses an output that is one of the inputs, by any path, symbolic link or hard link, or that
/// is the archive that holds one.
pub fn refuse_input(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), OverwritesInput> {
    Inputs::new(inputs).refuse(output)
}

/// The inputs of work that has many outputs.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Files are opened to be compared, which is needless unless their lengths agree.
    by_length: HashMap<u64, Vec<PathBuf>>,
}

impl Inputs {
    /// Notes the files as they are now.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut by_length: HashMap<_, Vec<_>> = HashMap::new();
        for input in inputs {
            let file = InputPath::new(input).file().to_owned();
            if let Some(length) = length(&file) {
                by_length.entry(length).or_default().push(file);
            }
        }
        Self { by_length }
    }

    /// Refuses an output as [`refuse_input`] does.
    pub fn refuse(&self, output: &Path) -> Result<(), OverwritesInput> {
        let file = resolve(output);
        let mut alike = length(&file).and_then(|it| self.by_length.get(&it)).into_iter().flatten();
        match alike.any(|input| same_file::is_same_file(input, &file).is_ok_and(|same| same)) {
            true => Err(OverwritesInput(output.to_owned())),
            false => Ok(()),
        }
    }
}

fn length(path: &Path) -> Option<u64> {
    Some(regular_file(path).ok()?.len())
}

/// Where a path will lead once any folders that it lacks are made: an absolute path, with no
/// link and no `..` in it.
pub fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| {
        let mut resolved = PathBuf::new();
        for part in path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
            match part {
                Component::ParentDir => _ = resolved.pop(),
                _ => resolved.push(part),
            }
            // On Windows, a drive alone would stand for its working folder.
            if resolved.has_root() {
                resolved = resolved.canonicalize().unwrap_or(resolved);
            }
        }
        resolved
    })
}
