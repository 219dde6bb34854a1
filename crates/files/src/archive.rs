//! Reading zip archives, such as Quake III's `.pk3`.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::{names, regular_file};

/// More archives than a game's folder usually holds.
const REMEMBERED: usize = 32;

/// The directories that were parsed last, newest first. A game loads hundreds of sounds from one
/// archive, and parsing its directory takes longer than unpacking one of them.
static RECENT: Mutex<VecDeque<Arc<Archive>>> = Mutex::new(VecDeque::new());

/// An archive's directory. It keeps no file open.
pub(crate) struct Archive {
    stamp: Stamp,
    zip: ZipArchive<Reopened>,
    /// Each file's name and index, under its [`fold`]ed name. Of two that fold alike, the later.
    entries: BTreeMap<String, (String, usize)>,
}

/// Tells one state of a file from another.
#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

impl Archive {
    pub fn open(path: &Path) -> io::Result<Arc<Self>> {
        let metadata = regular_file(path)?;
        let (length, modified) = (metadata.len(), metadata.modified().ok());
        let stamp = Stamp { path: path::absolute(path)?, length, modified };
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = recent().iter().find(|known| known.stamp == stamp) {
            return Ok(Arc::clone(known));
        }
        let archive = Arc::new(Self::parse(stamp).map_err(explain)?);
        let mut recent = recent();
        recent.truncate(REMEMBERED - 1);
        recent.push_front(Arc::clone(&archive));
        Ok(archive)
    }

    fn parse(stamp: Stamp) -> Result<Self, ZipError> {
        let zip = ZipArchive::new(Reopened { path: stamp.path.as_path().into(), file: None })?;
        // One name that cannot be read is no reason to refuse the rest.
        let names = zip.file_names().enumerate().filter_map(|(index, name)| {
            let name = name.ok()?.replace('\\', "/");
            (!name.ends_with('/')).then(|| (fold(&name), (name, index)))
        });
        Ok(Self { stamp, entries: names.collect(), zip: zip.clone() })
    }

    /// The names of its files, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.values().map(|(name, _)| name.as_str())
    }

    /// The archive's own spelling of a name that it holds.
    pub fn spelling(&self, name: &str) -> Option<&str> {
        self.entries.get(&fold(name)).map(|(name, _)| name.as_str())
    }

    /// The size that a file is said to have.
    pub fn size(&self, name: &str) -> Option<u64> {
        let &(_, index) = self.entries.get(&fold(name))?;
        Some(self.zip.by_index_data(index).ok()?.size())
    }

    /// A file's bytes, or `None`, with nothing unpacked, if it has more than `limit`.
    pub fn read(&self, name: &str, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let missing = || io::Error::new(ErrorKind::NotFound, "the archive has no such file");
        let &(_, index) = self.entries.get(&fold(name)).ok_or_else(missing)?;
        let mut zip = self.zip.clone();
        let entry = zip.by_index(index).map_err(explain)?;
        let size = entry.size();
        if size > limit {
            return Ok(None);
        }
        // Asking for one byte more finds an entry that is longer than it says, or else reaches
        // its end, where the checksum is tested.
        let mut bytes = Vec::with_capacity(size as usize);
        entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 != size {
            return Err(damaged(format!("the file does not have its stated size of {size} bytes")));
        }
        Ok(Some(bytes))
    }
}

/// A name as the game compares it.
fn fold(name: &str) -> String {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    names::fold(&Vec::from_iter(parts).join("/"))
}

fn explain(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(cause) if cause.kind() != ErrorKind::UnexpectedEof => cause,
        ZipError::Io(_) | ZipError::InvalidArchive(_) => {
            let message = format!("the archive is truncated, or is not a zip file ({error})");
            io::Error::new(ErrorKind::InvalidData, message)
        }
        _ => error.into(),
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, format!("the archive is damaged: {cause}"))
}

/// A file that is opened when it is first used. Each clone opens it anew, and keeps its own place.
struct Reopened {
    path: Arc<Path>,
    file: Option<BufReader<File>>,
}

impl Reopened {
    fn file(&mut self) -> io::Result<&mut BufReader<File>> {
        Ok(match &mut self.file {
            Some(file) => file,
            closed => closed.insert(BufReader::new(File::open(&self.path)?)),
        })
    }
}

impl Clone for Reopened {
    fn clone(&self) -> Self {
        Self { path: Arc::clone(&self.path), file: None }
    }
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Seek for Reopened {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file()?.seek(to)
    }

    /// Unlike a seek, this keeps what has been buffered.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.file()?.stream_position()
    }
}
