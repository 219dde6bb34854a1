//! The names of files from systems where letter case did not matter.

use std::fs;
use std::path::{Path, PathBuf};

use roomtone_files::is_mac_metadata;

use crate::Error;

/// The extensions of raw disc images.
pub const IMAGES: [&str; 5] = [".bin", ".img", ".gog", ".raw", ".iso"];
/// The most characters that file systems allow in a name.
pub const LONGEST: usize = 255;

/// What is in `folder`, in order, except macOS's metadata.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(listed).map_err(Error::reading(listed))?;
    let names = entries.flatten().map(|it| it.file_name()).filter(|it| !is_mac_metadata(it));
    let mut paths = Vec::from_iter(names.map(|name| folder.join(name)));
    paths.sort();
    Ok(paths)
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or("".as_ref())
}

fn lower_case_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The 2 of `Track02.CDR`.
pub fn track_number(path: &Path) -> Option<u8> {
    let name = lower_case_name(path);
    let digits = name.strip_prefix("track")?.strip_suffix(".cdr")?;
    digits.trim_start_matches([' ', '_', '-']).parse().ok()
}

pub fn is_sheet(path: &Path) -> bool {
    let name = lower_case_name(path);
    [".cue", ".ins", ".inst"].iter().any(|extension| name.ends_with(extension))
}

pub fn is_image(path: &Path) -> bool {
    let name = lower_case_name(path);
    IMAGES.iter().any(|extension| name.ends_with(extension))
}

/// The sheet that has the name of `image`, with or without the image's extension.
pub fn sheet_beside(image: &Path) -> Option<PathBuf> {
    let stem = |path: &Path| lower_case_name(&path.with_extension(""));
    let names = [stem(image), lower_case_name(image)];
    list(folder_of(image)).ok()?.into_iter().find(|it| is_sheet(it) && names.contains(&stem(it)))
}
