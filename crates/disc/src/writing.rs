//! Writing a folder of tracks.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use roomtone_files::{Output, refuse_input};
use zerocopy::IntoBytes;

use crate::noise::PIECE;
use crate::track::swap_bytes;
use crate::{Error, Frame, Rip, Track};

/// A folder in which no track would replace a file of the rips that it is made from.
pub struct Folder(PathBuf);

impl Folder {
    pub fn create(path: &Path, rips: &[Rip]) -> Result<Self, Error> {
        let folder = Self(path.to_owned());
        // Made first, since `new/../rip` leads nowhere until it is.
        fs::create_dir_all(path).map_err(writing(path))?;
        if rips.iter().any(|rip| {
            rip.path().is_dir() && same_file::is_same_file(rip.path(), path).unwrap_or(false)
        }) {
            return Err(roomtone_files::OverwritesInput(folder.0).into());
        }
        for number in BTreeSet::from_iter(rips.iter().flat_map(Rip::numbers)) {
            refuse_input(&folder.file(number), rips.iter().flat_map(Rip::files))?;
        }
        Ok(folder)
    }

    fn file(&self, number: u8) -> PathBuf {
        self.0.join(format!("track{number:02}.cdr"))
    }

    /// Writes a track in little-endian order. `edit` is given each piece, and its first frame.
    pub fn write(
        &self,
        number: u8,
        track: &Track,
        mut edit: impl FnMut(u64, &mut [Frame]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let path = self.file(number);
        let mut output = Output::create(&path).map_err(writing(&path))?;
        let mut piece = Vec::new();
        for first in (0..track.frames()).step_by(PIECE) {
            piece.resize((track.frames() - first).min(PIECE as u64) as usize, [0; 2]);
            track.read(first as i64, &mut piece)?;
            edit(first, &mut piece)?;
            if cfg!(target_endian = "big") {
                swap_bytes(&mut piece);
            }
            output.write_all(piece.as_bytes()).map_err(writing(&path))?;
        }
        output.write_all(track.stray_bytes()).and_then(|()| output.commit()).map_err(writing(&path))
    }
}

fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Write { path: path.to_owned(), cause: cause.into() }
}

/// Writes each audio track of a rip into `folder` as `trackNN.cdr`: little-endian, and otherwise as
/// it is. Gives the tracks that were written, with their numbers.
///
/// # Errors
///
/// If a track cannot be found, or would replace one of the rip's files; nothing is then written.
/// If the system refuses later, the tracks that were written by then stay.
pub fn extract(rip: &Rip, folder: &Path) -> Result<Vec<(u8, Track)>, Error> {
    let tracks = rip.numbers().map(|number| Ok((number, rip.track(number)?)));
    let tracks = tracks.collect::<Result<Vec<_>, Error>>()?;
    let folder = Folder::create(folder, std::slice::from_ref(rip))?;
    for (number, track) in &tracks {
        folder.write(*number, track, |_, _| Ok(()))?;
    }
    Ok(tracks)
}
