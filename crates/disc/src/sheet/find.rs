//! Finding the files that a sheet names.

use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, find_in_any_case};

use super::parse::{File, quoted};
use crate::names;

/// The file that the sheet at `path` calls `name`, which is one of its `files`.
pub fn find(path: &Path, name: &str, files: &[File]) -> Result<PathBuf, String> {
    let is_garbled = name.contains('\u{fffd}');
    let named = if is_garbled { in_any_code_page(path, name) } else { as_named(path, name) };
    named.or_else(|| renamed(path, name, files)).ok_or_else(|| match name {
        "" => "the sheet names no FILE, and no image beside it has its name".into(),
        _ => {
            let advice = if is_garbled { "; save the sheet as UTF-8" } else { "" };
            format!("there is no file {} beside the sheet{advice}", quoted(name))
        }
    })
}

fn without_folder(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// A sheet may still name the folder that it was made in, so the bare name is tried too.
fn as_named(sheet: &Path, name: &str) -> Option<PathBuf> {
    let paths =
        [name, without_folder(name)].map(|it| PathBuf::from(InputPath::named_in(sheet, it)));
    paths.into_iter().find(|path| path.is_file())
}

/// Rippers save a sheet in the system's code page, and do not say which. The accents in a name are
/// then unknown, so it means the one file whose name differs from it in nothing else.
fn in_any_code_page(sheet: &Path, name: &str) -> Option<PathBuf> {
    let outline = |name: &str| {
        let bare = without_folder(name).to_ascii_lowercase();
        let mut bytes = Vec::from_iter(bare.bytes().map(|byte| byte.min(0x80)));
        bytes.dedup_by(|a, b| (*a, *b) == (0x80, 0x80));
        bytes
    };
    let mut files = names::list(names::folder_of(sheet)).ok()?;
    files.retain(|path| outline(&path.to_string_lossy()) == outline(name) && path.is_file());
    <[_; 1]>::try_from(files).ok().map(|[file]| file)
}

/// The file after it was renamed together with its sheet, whose text still has the old name.
fn renamed(sheet: &Path, name: &str, files: &[File]) -> Option<PathBuf> {
    let name = without_folder(name);
    let with_ending = |ending: &str| {
        let mut path = sheet.with_extension("").into_os_string();
        path.push(ending);
        find_in_any_case(path.as_ref()).filter(|it| it.is_file() && it != sheet)
    };
    if files.iter().all(|file| without_folder(&file.name) == name) {
        let own = name.rfind('.').map(|dot| &name[dot..]);
        // The empty ending finds `game.bin` for `game.bin.cue`.
        return own.into_iter().chain(names::IMAGES).chain([""]).find_map(with_ending);
    }
    // Of `Old (Track 2).bin`, only a beginning that all the files share can have been replaced.
    let is_shared =
        |&at: &usize| files.iter().all(|file| without_folder(&file.name).starts_with(&name[..at]));
    let splits = name.char_indices().map(|(at, _)| at).take(names::LONGEST).take_while(is_shared);
    splits.map(|at| &name[at..]).find_map(with_ending)
}
