//! The name of an input: a file, or a file in an archive.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};

use crate::archive::Archive;
#[cfg(feature = "names")]
use crate::find_in_any_case;
use crate::input::{self, ReadError};

/// The extensions of zip archives: Quake III's, Dæmon's, Doom 3's, and the plain one.
const ARCHIVES: [&str; 4] = ["pk3", "dpk", "pk4", "zip"];

/// A file on disk, or one in an archive, which is written `ARCHIVE.pk3:name`. The archive may
/// also be a `.dpk`, `.pk4` or `.zip`.
///
/// Names in an archive ignore case and the direction of slashes. As a path, it is the whole name,
/// so it can be given to whatever else takes one.
///
/// ```
/// use roomtone_files::InputPath;
///
/// let map = InputPath::new("baseoa/pak1-maps.pk3:maps/oa_dm1.bsp");
/// assert_eq!(map.file().to_str(), Some("baseoa/pak1-maps.pk3"));
/// assert_eq!(map.stem(), "oa_dm1");
/// # #[cfg(feature = "names")]
/// assert_eq!(map.sibling("azb").to_string(), "baseoa/pak1-maps.pk3:maps/oa_dm1.azb");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InputPath {
    whole: PathBuf,
    file: PathBuf,
    /// With `/` between its parts.
    entry: Option<String>,
}

impl InputPath {
    /// Reads a name as a user gives it. A file or folder that really has `.pk3:` in its name is
    /// taken as it is.
    pub fn new(name: impl AsRef<Path>) -> Self {
        let name = name.as_ref();
        let mut folder = PathBuf::new();
        let mut parts = name.iter();
        while let Some(part) = parts.next() {
            if let Some(text) = part.to_str()
                && let Some((archive, first)) = split_archive(text)
                && folder.join(part).symlink_metadata().is_err()
            {
                // As a path on Windows, `a:b` would begin with a drive.
                let first = Some(OsStr::new(first)).filter(|it| !it.is_empty());
                let entry = first.into_iter().chain(parts).map(OsStr::to_string_lossy);
                return Self::within(&folder.join(archive), &Vec::from_iter(entry).join("/"));
            }
            folder.push(part);
        }
        Self::on_disk(name.to_owned())
    }

    /// The file or folder that the file `author` calls `name`, from its own folder.
    ///
    /// A name that would find its file on Windows or macOS finds it here: it may have either slash,
    /// and be spelt as [`find_in_any_case`] allows. One that finds nothing keeps its spelling.
    ///
    /// An author that is in an archive names the files of that archive, unless the name is absolute
    /// or has an archive of its own.
    #[cfg(feature = "names")]
    pub fn named_in(author: &Path, name: &str) -> Self {
        let author = Self::new(author);
        if let Some(entry) = author.entry()
            && Path::new(name).is_relative()
            && Self::new(name).entry.is_none()
        {
            return Self::within(&author.file, &beside(entry, name));
        }
        let folder = author.file.parent().unwrap_or("".as_ref());
        let exact = Self::new(folder.join(name));
        if exact.file.exists() {
            return exact;
        }
        let typed = Self::new(folder.join(name.replace('\\', "/")));
        match (find_in_any_case(&typed.file), typed.entry()) {
            (Some(archive), Some(entry)) => Self::within(&archive, entry),
            (Some(file), None) => Self::on_disk(file),
            (None, _) => typed,
        }
    }

    /// Names a map. In an archive, `oa_dm1` and `oa_dm1.bsp` also stand for `maps/oa_dm1.bsp`.
    pub fn map(name: impl AsRef<Path>) -> Self {
        Self::new(name).completed("maps", "bsp")
    }

    /// Every file in an archive, in order of name, except [macOS's metadata](is_mac_metadata).
    pub fn list(archive: &Path) -> Result<Vec<Self>, ReadError> {
        let refused = |cause| ReadError::Io { path: archive.to_owned(), cause };
        let directory = Archive::open(archive).map_err(refused)?;
        let names = directory.names().filter(|name| !name.split('/').any(is_mac_metadata));
        Ok(names.map(|name| Self::within(archive, name)).collect())
    }

    fn on_disk(file: PathBuf) -> Self {
        Self { whole: file.clone(), file, entry: None }
    }

    fn within(archive: &Path, entry: &str) -> Self {
        let entry = entry.replace('\\', "/");
        let whole = OsString::from_iter([archive.as_os_str(), ":".as_ref(), entry.as_ref()]);
        Self { whole: whole.into(), file: archive.to_owned(), entry: Some(entry) }
    }

    /// In an archive, supplies the usual folder and extension where the name needs them to be
    /// found, and takes the archive's own spelling. Any other name stays as it is.
    pub fn completed(self, folder: &str, extension: &str) -> Self {
        let found = self.entry().and_then(|entry| {
            let archive = Archive::open(&self.file).ok()?;
            let name = match self.has_extension(extension) {
                true => entry.to_owned(),
                false => format!("{entry}.{extension}"),
            };
            let guesses = [&name, &format!("{folder}/{name}"), entry];
            let spelling = guesses.iter().find_map(|guess| archive.spelling(guess))?;
            Some(Self::within(&self.file, spelling))
        });
        found.unwrap_or(self)
    }

    /// The file on disk that is read: the archive, if it is in one.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Its name in the archive, if it is in one. This may be anything, such as `../x`, so it is
    /// no safe path to write to.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    fn own_path(&self) -> &Path {
        self.entry().map_or(&self.file, Path::new)
    }

    /// Its name, with no folder, archive or extension.
    pub fn stem(&self) -> &OsStr {
        self.own_path().file_stem().unwrap_or_default()
    }

    /// Whether it has this extension, in any case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.own_path().extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Whether it is named as a whole archive on disk, which [`Self::list`] can list.
    pub fn is_archive(&self) -> bool {
        self.entry.is_none() && ARCHIVES.iter().any(|extension| self.has_extension(extension))
    }

    /// The file beside it that has another extension, in any letter case, or else the name that
    /// such a file would have.
    #[cfg(feature = "names")]
    pub fn sibling(&self, extension: &str) -> Self {
        let renamed = self.own_path().with_extension(extension);
        match self.entry {
            Some(_) => Self::within(&self.file, &renamed.to_string_lossy()),
            None => Self::on_disk(find_in_any_case(&renamed).unwrap_or(renamed)),
        }
    }

    /// Its size in bytes, unpacked, if it is there.
    pub fn size(&self) -> Option<u64> {
        match self.entry() {
            Some(entry) => Archive::open(&self.file).ok()?.size(entry),
            None => self.file.metadata().ok().map(|metadata| metadata.len()),
        }
    }

    /// All of it, if it holds at most `limit` bytes. More than that is never read or unpacked.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, ReadError> {
        let bytes = match self.entry() {
            Some(entry) => Archive::open(&self.file).and_then(|it| it.read(entry, limit)),
            None => input::read_file(&self.file, limit),
        };
        let path = || self.whole.clone();
        let bytes = bytes.map_err(|cause| ReadError::Io { path: path(), cause })?;
        bytes.ok_or_else(|| ReadError::TooLarge { path: path(), limit })
    }
}

/// Whether a file or folder of this name holds only macOS's metadata about other files.
///
/// macOS puts an AppleDouble file, `._NAME`, beside each file that it copies to a foreign disk, and
/// under `__MACOSX` in a zip file. It has the other file's extension, so listings must skip it.
pub fn is_mac_metadata(name: impl AsRef<OsStr>) -> bool {
    let name = name.as_ref();
    name.as_encoded_bytes().starts_with(b"._")
        || ["__MACOSX", ".AppleDouble"].iter().any(|folder| name.eq_ignore_ascii_case(folder))
}

/// Splits one part of a path at the first colon that follows an archive's extension.
fn split_archive(part: &str) -> Option<(&str, &str)> {
    let mut splits = part.match_indices(':').map(|(at, _)| (&part[..at], &part[at + 1..]));
    splits.find(|(archive, _)| {
        let extension = archive.rsplit_once('.').map_or("", |(_, extension)| extension);
        ARCHIVES.iter().any(|known| known.eq_ignore_ascii_case(extension))
    })
}

/// The entry that `name` leads to from the folder of `entry`.
#[cfg(feature = "names")]
fn beside(entry: &str, name: &str) -> String {
    let mut parts = Vec::from_iter(entry.split('/'));
    parts.pop();
    for part in name.split(['/', '\\']) {
        match (part, parts.last()) {
            ("" | ".", _) => {}
            ("..", Some(&folder)) if folder != ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl AsRef<Path> for InputPath {
    fn as_ref(&self) -> &Path {
        &self.whole
    }
}

impl From<InputPath> for PathBuf {
    fn from(source: InputPath) -> Self {
        source.whole
    }
}

impl fmt::Display for InputPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.whole.display().fmt(f)
    }
}
