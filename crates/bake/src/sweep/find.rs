//! From what the user named to a list of maps.

use std::io;
use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, ReadError, is_mac_metadata, resolve};
use walkdir::WalkDir;

use super::SweepError;

/// A map to sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    /// Where it is read from.
    pub map: InputPath,
    /// Its path under the output root and the override root, once the extension is changed.
    pub relative: PathBuf,
}

/// The maps of a sweep, and how they were come by.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// In the order of the report.
    pub(crate) maps: Vec<Listed>,
    /// The files that were read to find them.
    pub(crate) consulted: Vec<PathBuf>,
    /// Sentences on what was passed over.
    pub notes: Vec<String>,
}

/// Finds the maps among files, whole archives, and folders with all that is below them.
///
/// A map below `relative_root` keeps its path from there. Any other keeps only its name.
pub fn find(inputs: &[PathBuf], relative_root: Option<&Path>) -> Result<Found, SweepError> {
    let mut found = Found::default();
    let mut has_archives = false;
    for input in inputs {
        let named = InputPath::map(input);
        let mut maps = if named.entry().is_none() && input.is_dir() {
            files_below(input)?
        } else if named.is_archive() {
            InputPath::list(input)?
        } else {
            let refused = |cause| ReadError::Io { path: input.clone(), cause };
            named.file().metadata().map_err(refused)?;
            found.add(named, relative_root);
            continue;
        };
        has_archives |= maps.iter().any(InputPath::is_archive);
        maps.retain(|file| file.has_extension("bsp"));
        maps.into_iter().for_each(|map| found.add(map, relative_root));
    }
    match found.maps.is_empty() {
        true if has_archives => Err(SweepError::OnlyArchives),
        true => Err(SweepError::NoMaps(found.notes)),
        false => Ok(found),
    }
}

/// Every file below a folder, in order, except macOS's metadata. Links are followed.
pub(crate) fn walk(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|it| it.depth() == 0 || !is_mac_metadata(it.file_name())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A broken link is a bad file, which is for whoever reads it to report.
                if !path.is_symlink() || path.exists() {
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    return Err(ReadError::Io { path, cause });
                }
                files.push(path);
            }
        }
    }
    Ok(files)
}

fn files_below(folder: &Path) -> Result<Vec<InputPath>, ReadError> {
    Ok(walk(folder)?.into_iter().map(InputPath::new).collect())
}

impl Found {
    fn add(&mut self, map: InputPath, root: Option<&Path>) {
        let Some(own) = map.entry().map_or(map.file().file_name().map(PathBuf::from), safe_path)
        else {
            return self
                .notes
                .push(format!("{:?} is left out: its name is not safe", map.to_string()));
        };
        let folder = root.and_then(|root| folder_below(map.file(), root));
        if let (Some(root), None) = (root, &folder) {
            let root = root.display();
            self.notes.push(format!("{map} is not below {root}, so only its name is kept"));
        }
        let name = || own.file_name().unwrap_or_default().into();
        self.maps.push(Listed { relative: folder.map_or_else(name, |it| it.join(&own)), map });
    }
}

/// The path from `root` down to the file's folder: as they were written, or else through links.
fn folder_below(file: &Path, root: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    let folder = file.parent()?;
    let written = folder.strip_prefix(std::path::absolute(root).ok()?).ok();
    match written.filter(|path| path.iter().all(|part| part != "..")) {
        Some(path) => Some(path.to_owned()),
        None => resolve(folder).strip_prefix(resolve(root)).ok().map(Path::to_owned),
    }
}

/// A name from an archive as a path, if that stays below whatever it is joined to, on any system.
pub(crate) fn safe_path(name: &str) -> Option<PathBuf> {
    // Windows drops the dots and spaces that end a part, and reads a colon as a drive.
    let is_safe = |part: &str| {
        !part.trim_end_matches(['.', ' ']).is_empty()
            && !part.contains(|it: char| it == ':' || it.is_control())
    };
    name.split(['/', '\\']).map(|part| is_safe(part).then_some(part)).collect()
}
