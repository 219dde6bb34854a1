//! Loads patches from TOML.

use std::path::Path;

use roomtone_files::document::{self, Document, Mistake};

use super::schema::PatchFile;
use super::{Patch, PatchError};

impl Patch {
    /// Reads a TOML file or, given a bare name with no extension, a [built-in](Self::built_in)
    /// patch.
    ///
    /// # Errors
    ///
    /// If there is no such patch, or the file cannot be read or has a mistake. The error shows the
    /// line.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, PatchError> {
        let path = name_or_path.as_ref();
        match path.to_str().filter(|name| Self::is_name(name)) {
            Some(name) => Self::built_in(name),
            None => read(Document::load(path)),
        }
    }

    /// Whether `text` names a built-in patch, if anything, and not a file.
    pub(crate) fn is_name(text: &str) -> bool {
        !text.contains(['.', '/', '\\'])
    }

    /// Reads the content of a TOML file. Errors call it `name`.
    ///
    /// # Errors
    ///
    /// If it has a mistake. The error shows the line.
    pub fn parse(name: &str, toml: impl AsRef<[u8]>) -> Result<Self, PatchError> {
        read(Document::new(name, toml.as_ref()))
    }

    /// Changes where a control starts, if it has that one.
    pub(crate) fn set_initial(&mut self, name: &str, initial: f32) {
        if let Some(control) = self.controls.iter_mut().find(|it| *it.name == *name) {
            control.initial = initial;
        }
    }
}

fn read(document: Result<Document, document::Error>) -> Result<Patch, PatchError> {
    let patch = document.and_then(|document| {
        document.read(|file: PatchFile| {
            let patch = file.patch()?;
            let Err(fault) = patch.check() else { return Ok(patch) };
            let layer = fault.layer.into_iter().flat_map(|it| ["layer".into(), it.to_string()]);
            let span = document.span_of(&Vec::from_iter(layer.chain(fault.keys)));
            Err(Mistake::new(span, fault.cause))
        })
    });
    patch.map_err(|error| PatchError(error.to_string()))
}
