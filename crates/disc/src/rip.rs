//! A copy of a disc, in either form.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::track::Span;
use crate::{Error, Track, byte_order, names, sheet};

/// Where each audio track lies, or why it cannot be read. One bad track leaves the others usable.
pub(crate) type Contents = BTreeMap<u8, Result<Span, Error>>;

/// A copy of a disc: a folder of `trackNN.cdr`, or an image with its cue sheet.
#[derive(Clone, Debug)]
pub struct Rip {
    path: PathBuf,
    contents: Contents,
    data_tracks: Vec<u8>,
    files: Vec<PathBuf>,
}

impl Rip {
    /// Lists a rip's tracks, and reads none of their sound. `path` is a folder of tracks or a cue
    /// sheet. A folder with one sheet in it will do, and so will an image beside its sheet.
    ///
    /// # Errors
    ///
    /// If there is no rip there, or its sheet is not valid.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path.metadata().map_err(Error::reading(path))?.is_dir() {
            return Self::from_folder(path);
        }
        let beside = (!names::is_sheet(path)).then(|| names::sheet_beside(path)).flatten();
        if beside.is_none() && names::track_number(path).is_some() {
            return Err(Error::unusable(path, "this is one track; name the folder that holds it"));
        }
        Self::from_sheet(beside.as_deref().unwrap_or(path))
    }

    fn from_folder(folder: &Path) -> Result<Self, Error> {
        let listed = names::list(folder)?;
        let (mut contents, mut files) = (Contents::new(), Vec::new());
        for (number, file) in listed.iter().filter_map(|it| Some((names::track_number(it)?, it))) {
            let span = match contents.get(&number) {
                Some(Ok(Span { file: other, .. })) => {
                    Err(Error::unusable(file, format!("{} is track {number} too", other.display())))
                }
                Some(Err(error)) => Err(error.clone()),
                None => whole_file(file),
            };
            contents.insert(number, span);
            files.push(file.clone());
        }
        if !contents.is_empty() {
            return Ok(Self { path: folder.to_owned(), contents, data_tracks: Vec::new(), files });
        }
        match Vec::from_iter(listed.iter().filter(|it| names::is_sheet(it)))[..] {
            [sheet] => Self::from_sheet(sheet),
            [] => Err(Error::unusable(folder, "there is no trackNN.cdr or cue sheet here")),
            _ => Err(Error::unusable(folder, "there are several cue sheets here; name one")),
        }
    }

    fn from_sheet(path: &Path) -> Result<Self, Error> {
        let sheet::Layout { contents, data_tracks, mut files } = sheet::read(path)?;
        files.push(path.to_owned());
        Ok(Self { path: path.to_owned(), contents, data_tracks, files })
    }

    /// The folder or the sheet.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Every file that it is made of.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The numbers of its audio tracks, in order.
    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        self.contents.keys().copied()
    }

    /// The numbers of the data tracks that its sheet lists.
    pub fn data_tracks(&self) -> &[u8] {
        &self.data_tracks
    }

    /// Finds a track, and reads enough of it to tell its byte order.
    ///
    /// # Errors
    ///
    /// If there is no such audio track, its file cannot be read, or the sheet points past the end.
    pub fn track(&self, number: u8) -> Result<Track, Error> {
        let absent = || Error::NoTrack { rip: self.path.clone(), track: number };
        let span = self.contents.get(&number).ok_or_else(absent)?.as_ref().map_err(Error::clone)?;
        // A track of silence or noise goes by the others in its file.
        let spans = self.contents.values().flatten();
        let others = spans.filter(|other| other.file == span.file && other.bytes != span.bytes);
        let mut verdicts = [span].into_iter().chain(others).map(byte_order::is_big_endian);
        let verdict = verdicts.find_map(Result::transpose).transpose()?;
        Track::new(span, verdict.unwrap_or(span.is_big_endian))
    }
}

fn whole_file(file: &Path) -> Result<Span, Error> {
    let metadata = roomtone_files::regular_file(file).map_err(Error::reading(file))?;
    Ok(Span { file: file.into(), bytes: 0..metadata.len(), is_big_endian: false })
}
