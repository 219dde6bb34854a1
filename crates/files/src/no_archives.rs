//! A build without the `archives` feature, in which no archive can be opened.

use std::io::{self, ErrorKind};
use std::iter;
use std::path::Path;

pub(crate) enum Archive {}

impl Archive {
    pub fn open(_: &Path) -> io::Result<Self> {
        let cause = "this program was built without support for archives";
        Err(io::Error::new(ErrorKind::Unsupported, cause))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        iter::empty()
    }

    pub fn spelling(&self, _: &str) -> Option<&str> {
        match *self {}
    }

    pub fn size(&self, _: &str) -> Option<u64> {
        match *self {}
    }

    pub fn read(&self, _: &str, _: u64) -> io::Result<Option<Vec<u8>>> {
        match *self {}
    }
}
