//! A game's standard maps: finding them in its archives, and packaging their sidecars.

mod arenas;
mod package;
mod search;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use package::{Package, PackageError};
use roomtone_files::{InputPath, ReadError, is_mac_metadata};
pub use search::SearchPath;

use crate::sweep::{Found, Listed, SweepError, safe_path};

/// Room for thousands of arenas.
const MAX_ARENA_FILE_BYTES: u64 = 1 << 20;

/// What counts as part of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// Every `.pk3` and `.dpk`, and not only `pak<digits>.pk3`.
    pub all_paks: bool,
    /// Every map in `maps/`, and not only those that an arena file names.
    pub all_maps: bool,
}

/// Finds a game folder's maps, each in the last archive that has it, in order of name.
pub fn find(folder: &Path, scope: Scope) -> Result<Found, SweepError> {
    let mut found = Found::default();
    found.consulted = archives(folder, scope, &mut found.notes)?;
    let mut files = BTreeMap::new();
    for archive in &found.consulted {
        files.extend(by_name(archive)?);
    }

    let mut names = Vec::new();
    for (path, file) in &files {
        let is_arena =
            |name: &str| name == "arenas.txt" || name.ends_with(".arena") && !name.contains('/');
        if path.strip_prefix("scripts/").is_some_and(is_arena) {
            names.extend(arenas::maps(&file.read(MAX_ARENA_FILE_BYTES)?));
        }
    }
    let named = BTreeSet::from_iter(names.iter().map(|name| key(name)));
    let others =
        files.iter().filter(|(path, _)| path.starts_with("maps/") && !named.contains(*path));
    let others = others.filter(|(_, file)| file.has_extension("bsp")).filter_map(|(_, file)| {
        let entry = file.entry()?;
        entry.get("maps/".len()..entry.len() - ".bsp".len()).map(String::from)
    });
    if scope.all_maps {
        names.extend(others);
    } else if let count @ 1.. = others.count() {
        found.notes.push(format!(
            "maps that no arena file names are left out ({count}); --all-maps takes them too"
        ));
    }

    names.sort_by_cached_key(|name| key(name));
    names.dedup_by_key(|name| key(name));
    for name in names {
        match (safe_path(&format!("maps/{name}.bsp")), files.get(&key(&name))) {
            (None, _) => {
                found.notes.push(format!("the map {name:?} is left out: its name is not safe"))
            }
            (_, None) => found.notes.push(format!("the arena {name:?} has no map in the archives")),
            (Some(relative), Some(map)) => found.maps.push(Listed { map: map.clone(), relative }),
        }
    }
    if found.maps.is_empty() {
        // Of many, the first say what to do, and the rest only repeat each other.
        found.notes.truncate(4);
        return Err(SweepError::NoMaps(found.notes));
    }
    Ok(found)
}

/// An archive's files, each after its name in lower case.
fn by_name(archive: &Path) -> Result<impl Iterator<Item = (String, InputPath)>, ReadError> {
    let named = |file: InputPath| Some((file.entry()?.to_lowercase(), file));
    Ok(InputPath::list(archive)?.into_iter().filter_map(named))
}

/// A map's path in the archives, as the game compares it.
fn key(name: &str) -> String {
    format!("maps/{name}.bsp").to_lowercase().replace('\\', "/")
}

/// In the order that the game reads them.
fn archives(
    folder: &Path,
    scope: Scope,
    notes: &mut Vec<String>,
) -> Result<Vec<PathBuf>, ReadError> {
    let refused = |cause| ReadError::Io { path: folder.to_owned(), cause };
    let mut archives = Vec::new();
    let mut others = 0;
    for entry in folder.read_dir().map_err(refused)? {
        let entry = entry.map_err(refused)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let Some((stem, "pk3" | "dpk")) = name.rsplit_once('.') else { continue };
        if is_mac_metadata(&name) || entry.path().is_dir() {
            continue;
        }
        let is_number = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit());
        if scope.all_paks || stem.strip_prefix("pak").is_some_and(is_number) {
            archives.push((name, entry.path()));
        } else {
            others += 1;
        }
    }
    if others > 0 {
        notes.push(format!(
            "archives that are not named pak<digits>.pk3 are left out ({others}); \
             --all-paks reads them too"
        ));
    } else if archives.is_empty() {
        let folder = folder.display();
        notes.push(format!(
            "{folder} holds no .pk3 archive; name the folder that does, such as baseq3"
        ));
    }
    archives.sort();
    Ok(archives.into_iter().map(|(_, path)| path).collect())
}
