//! Rips, as players have them.

mod checking;
mod conversions;
mod noise;
mod outside;
mod repairing;
mod sheets;
mod trial;

use std::fs;
use std::path::PathBuf;

use roomtone_disc::{Frame, Rip};
use roomtone_testkit::speech::{to_bytes, to_frames};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        roomtone_files::write(&self.path(name), content.as_ref()).unwrap();
        self.path(name)
    }

    /// A folder of tracks, numbered from 2.
    fn rip(&self, name: &str, tracks: &[impl AsRef<[Frame]>]) -> Rip {
        for (number, frames) in (2..).zip(tracks) {
            self.write(&format!("{name}/track{number:02}.cdr"), to_bytes(frames.as_ref()));
        }
        Rip::open(self.path(name)).unwrap()
    }

    /// A track that was written to the folder `out`.
    fn written(&self, number: u8) -> Vec<Frame> {
        to_frames(&fs::read(self.path(&format!("out/track{number:02}.cdr"))).unwrap())
    }
}

/// The first and last frame that differ, which says more than two whole tracks would.
#[track_caller]
fn assert_same(one: &[Frame], other: &[Frame]) {
    assert_eq!(one.len(), other.len());
    let mut differing = (0..one.len()).filter(|&index| one[index] != other[index]);
    assert_eq!((differing.next(), differing.next_back()), (None, None));
}

#[track_caller]
fn assert_fails<T>(outcome: Result<T, roomtone_disc::Error>, cause: &str) {
    let message = outcome.err().expect("it should fail").to_string();
    assert!(message.contains(cause), "`{cause}` is not in: {message}");
}
