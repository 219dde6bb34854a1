//! Writes that lose nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::InputPath;

/// A file that appears under its name only once it is committed. Until then, an earlier file of
/// that name stays whole.
pub struct Output(Target);

enum Target {
    Replaced(AtomicWriteFile),
    /// A pipe or a device, such as `/dev/null`, which must not be replaced by a file.
    Special(File),
}

impl Output {
    /// Begins a file in a folder that exists. A link stays, and what it leads to is replaced.
    pub fn create(path: &Path) -> io::Result<Self> {
        refuse_entry(path)?;
        Ok(Self(match path.metadata() {
            Ok(existing) if !existing.is_file() => Target::Special(File::create(path)?),
            Ok(_) => Target::Replaced(AtomicWriteFile::open(path.canonicalize()?)?),
            Err(error) => match path.read_link() {
                Ok(target) if is_absent(&error) => {
                    return Self::create(&path.with_file_name(target));
                }
                _ if path.with_file_name(".").metadata().is_err_and(|it| is_absent(&it)) => {
                    return Err(io::Error::new(error.kind(), "its folder does not exist"));
                }
                _ => Target::Replaced(AtomicWriteFile::open(path)?),
            },
        }))
    }

    /// Puts the file in its place.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            Target::Replaced(file) => file.commit(),
            Target::Special(_) => Ok(()),
        }
    }

    fn file(&mut self) -> &mut File {
        match &mut self.0 {
            Target::Replaced(file) => file.as_file_mut(),
            Target::Special(file) => file,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

fn is_absent(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

/// Such a name would make a file with a colon in it, or on Windows a hidden stream.
fn refuse_entry(path: &Path) -> io::Result<()> {
    match InputPath::new(path).entry() {
        Some(_) => Err(io::Error::other("a file in an archive can only be read")),
        None => Ok(()),
    }
}

/// A file that could not be written. Any earlier file of that name is still whole.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

/// Writes a whole file as an [`Output`], and makes any folders that it lacks.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let attempt = || {
        refuse_entry(path)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut output = Output::create(path)?;
        output.write_all(bytes)?;
        output.commit()
    };
    attempt().map_err(|cause| WriteError { path: path.to_owned(), cause })
}
