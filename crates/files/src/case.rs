//! Paths that were typed on systems where letter case does not matter.

use std::path::{Component, Path, PathBuf};

/// What is on disk at `path`, or else at a path that differs from it only in letter case.
pub fn find_in_any_case(path: &Path) -> Option<PathBuf> {
    let lower_case = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    let step = |folder: PathBuf, part: Component| {
        let (exact, wanted) = (folder.join(part), lower_case(part.as_os_str()));
        if exact.exists() || matches!(part, Component::Prefix(_)) {
            return Some(exact);
        }
        let names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
        Some(folder.join(names.filter(|name| lower_case(name) == wanted).min()?))
    };
    path.components().try_fold(PathBuf::new(), step)
}
