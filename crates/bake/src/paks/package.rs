//! The zip archive in which a game ships its package tree.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, Inputs, OverwritesInput, ReadError, WriteError, resolve};

use crate::sweep::{PAGES, Sweep, walk};

/// The tree is packed in memory.
const MAX_TREE_BYTES: u64 = 1 << 30;

/// A folder that is to be zipped whole, once a sweep has put its sidecars there.
#[derive(Clone, Debug)]
pub struct Package {
    file: PathBuf,
    root: PathBuf,
    /// Files and folders, resolved.
    left_out: BTreeSet<PathBuf>,
}

/// Why there is no new package. Any earlier one is still whole.
#[derive(Debug, thiserror::Error)]
pub enum PackageError {
    /// The sidecars would not be in it.
    #[error(
        "the output root, {}, is not within the package root, {}",
        output.display(),
        root.display()
    )]
    Outside {
        /// The sweep's output root.
        output: PathBuf,
        /// The package's root.
        root: PathBuf,
    },
    /// It would replace one of the files that it is to hold.
    #[error(transparent)]
    OverwritesInput(#[from] OverwritesInput),
    /// This file's name is not Unicode, so an archive cannot hold it.
    #[error("{}: the name is not valid Unicode", .0.display())]
    Name(PathBuf),
    /// The tree at this path is past the limit.
    #[error("{} holds more than the limit of {} GiB", .0.display(), MAX_TREE_BYTES >> 30)]
    TooLarge(PathBuf),
    /// Part of the tree cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The package cannot be written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Package {
    /// Plans to zip `root` into `file`, without `reports`, the maps' pages or itself.
    pub fn plan(
        file: &Path,
        root: &Path,
        sweep: &Sweep,
        reports: &[PathBuf],
    ) -> Result<Self, PackageError> {
        let output = &sweep.settings().output_root;
        if !resolve(output).starts_with(resolve(root)) {
            return Err(PackageError::Outside { output: output.clone(), root: root.to_owned() });
        }
        let mut left_out = BTreeSet::from_iter(reports.iter().map(|report| resolve(report)));
        // An earlier package may lie in the tree and be replaced, but no other file there.
        let entries = InputPath::list(file).unwrap_or_default();
        let is_sidecar = |entry: &InputPath| {
            let path = resolve(&root.join(entry.entry().unwrap_or_default()));
            entry.has_extension("azb") && path.starts_with(resolve(&output.join("maps")))
        };
        if root.exists() && !entries.iter().any(is_sidecar) {
            Inputs::new(walk(root)?).refuse(file)?;
        }
        left_out.extend([resolve(file), resolve(&output.join(PAGES))]);
        Ok(Self { file: file.to_owned(), root: root.to_owned(), left_out })
    }

    /// Writes it, and returns how many files it holds. The same tree gives the same bytes.
    pub fn write(&self) -> Result<usize, PackageError> {
        let mut paths = walk(&self.root)?;
        paths.retain(|path| !resolve(path).ancestors().any(|it| self.left_out.contains(it)));
        // Pipes and sockets have nothing to pack, but a broken link is a file that is missing.
        paths.retain(|path| path.is_file() || !path.exists());
        let sizes = paths.iter().filter_map(|path| InputPath::new(path).size());
        if sizes.fold(0, u64::saturating_add) > MAX_TREE_BYTES {
            return Err(PackageError::TooLarge(self.root.clone()));
        }
        let read =
            |path: &PathBuf| Ok((self.name(path)?, roomtone_files::read(path, MAX_TREE_BYTES)?));
        let files = paths.iter().map(read).collect::<Result<Vec<_>, PackageError>>()?;
        let archive = roomtone_files::pack(files);
        let archive = archive.map_err(|cause| WriteError { path: self.file.clone(), cause })?;
        roomtone_files::write(&self.file, &archive)?;
        Ok(paths.len())
    }

    fn name(&self, path: &Path) -> Result<String, PackageError> {
        let parts = path.strip_prefix(&self.root).unwrap_or(path).iter().map(|part| part.to_str());
        let parts: Option<Vec<&str>> = parts.collect();
        Ok(parts.ok_or_else(|| PackageError::Name(path.to_owned()))?.join("/"))
    }
}
