//! Finds the files that a map names, as its game would.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, ReadError, find_in_any_case};

use super::{Scope, archives, by_name};
use crate::sweep::safe_path;

/// The folders and archives in which a map's sounds may be.
#[derive(Debug, Default)]
pub struct SearchPath {
    locations: Vec<Location>,
    /// The archives among them.
    pub archives: Vec<PathBuf>,
    /// Why anything in the game's folder was passed over.
    pub unreadable: Vec<ReadError>,
}

#[derive(Debug)]
enum Location {
    Folder(PathBuf),
    /// By their names in lower case.
    Archive(HashMap<String, InputPath>),
}

impl SearchPath {
    /// Looks in `first`, which are folders or archives, then in the map's own archive, and then in
    /// its game's folder: the one that holds that archive, or the map's `maps`, or else the map.
    ///
    /// In a folder, loose files come first, and then archives from the last name to the first.
    ///
    /// # Errors
    ///
    /// If one of `first` cannot be read.
    pub fn new(map: &InputPath, first: &[PathBuf]) -> Result<Self, ReadError> {
        let mut path = Self::default();
        for named in first {
            match InputPath::new(named).is_archive() && !named.is_dir() {
                true => path.add_archive(named)?,
                false => path.add_folder(named)?,
            }
        }
        let file = std::path::absolute(map.file()).unwrap_or_else(|_| map.file().to_owned());
        let maps = match map.entry() {
            Some(_) => path.add_archive(&file).map(|()| None)?,
            None => file.ancestors().find(|it| it.file_name().is_some_and(is_maps)),
        };
        if let Some(Err(error)) = maps.unwrap_or(&file).parent().map(|game| path.add_folder(game)) {
            path.unreadable.push(error);
        }
        Ok(path)
    }

    /// The sound of a name such as `sound/world/wind1.wav`, in any case. A slash may lead it. Its
    /// extension may be missing, or be that of another format.
    pub fn sound(&self, name: &str) -> Option<InputPath> {
        let name = safe_path(name.trim().trim_start_matches(['/', '\\']))?;
        let others = ["wav", "ogg", "flac", "mp3"].map(|it| name.with_extension(it));
        let mut names = name.extension().map(|_| &name).into_iter().chain(&others);
        names.find_map(|name| self.locations.iter().find_map(|location| location.find(name)))
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), ReadError> {
        let every = Scope { all_paks: true, all_maps: true };
        self.locations.push(Location::Folder(folder.to_owned()));
        for archive in archives(folder, every, &mut Vec::new())?.iter().rev() {
            let fault = self.add_archive(archive).err();
            self.unreadable.extend(fault);
        }
        Ok(())
    }

    fn add_archive(&mut self, archive: &Path) -> Result<(), ReadError> {
        self.locations.push(Location::Archive(by_name(archive)?.collect()));
        self.archives.push(archive.to_owned());
        Ok(())
    }
}

impl Location {
    fn find(&self, name: &Path) -> Option<InputPath> {
        match self {
            Self::Folder(folder) => {
                find_in_any_case(&folder.join(name)).filter(|it| it.is_file()).map(InputPath::new)
            }
            Self::Archive(files) => {
                files.get(&name.to_string_lossy().to_lowercase().replace('\\', "/")).cloned()
            }
        }
    }
}

fn is_maps(name: &std::ffi::OsStr) -> bool {
    name.eq_ignore_ascii_case("maps")
}
