//! Names of files that were typed on another system, where they found their file.

use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// What all spellings of a name share. Windows and macOS ignore letter case, and macOS may store
/// `é` as an `e` and an accent.
pub(crate) fn fold(name: &str) -> String {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => name.to_lowercase().nfc().collect(),
    }
}

/// What is on disk at `path`, or else at a path that differs from it only in letter case, or in
/// whether its accents are composed.
pub fn find_in_any_case(path: &Path) -> Option<PathBuf> {
    let step = |folder: PathBuf, part: Component| {
        let exact = folder.join(part);
        if exact.exists() || matches!(part, Component::Prefix(_)) {
            return Some(exact);
        }
        let wanted = fold(&part.as_os_str().to_string_lossy());
        let names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
        Some(folder.join(names.filter(|name| fold(&name.to_string_lossy()) == wanted).min()?))
    };
    path.components().try_fold(PathBuf::new(), step)
}
