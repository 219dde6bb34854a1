//! All that can be settled, or refused, before any map is read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, Inputs, OverwritesInput, ReadError, resolve};
use roomtone_zones::{LoadError, MaterialMap};

use super::overrides::Overrides;
use super::{Found, Listed, PAGES, Settings};

/// One map's part of a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// What is baked.
    pub map: InputPath,
    /// Its override file, if it has one.
    pub overrides: Option<PathBuf>,
    /// Where its sidecar goes.
    pub output: PathBuf,
    /// Where its page goes, if it is to have one.
    pub page: Option<PathBuf>,
}

/// A sweep that is ready to [run](Self::run).
#[derive(Debug)]
pub struct Sweep {
    pub(super) settings: Settings,
    pub(super) materials: MaterialMap,
    pub(super) jobs: Vec<Job>,
}

/// Why a sweep cannot begin. Nothing has been written.
#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    /// An input, or a folder of them, cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The material map is missing or invalid.
    #[error(transparent)]
    Materials(#[from] LoadError),
    /// There is no map. These are the notes on what was passed over.
    #[error("no maps were found{}", String::from_iter(.0.iter().map(|it| format!("\n  {it}"))))]
    NoMaps(Vec<String>),
    /// The folders hold no map, unless it is in an archive.
    #[error("no maps were found outside archives; name those, or use `roomtone zones paks`")]
    OnlyArchives,
    /// An output would replace an input.
    #[error(transparent)]
    OverwritesInput(#[from] OverwritesInput),
    /// Two maps would have one sidecar.
    #[error(
        "{first} and {second} would both be written to {}; \
         --relative-root keeps maps in different folders apart",
        output.display()
    )]
    SameSidecar {
        /// One map.
        first: String,
        /// The other.
        second: String,
        /// The sidecar.
        output: PathBuf,
    },
    /// This report or package has the path of another output.
    #[error("{} is named for two of the outputs", .0.display())]
    SameOutput(PathBuf),
}

impl Sweep {
    /// Plans to sweep some maps. `other_outputs` are what the caller will write afterwards. No
    /// output may be an input, or another output.
    pub fn plan(
        found: Found,
        settings: Settings,
        other_outputs: &[PathBuf],
    ) -> Result<Self, SweepError> {
        let materials = settings.material_map.as_ref().map(MaterialMap::load).transpose()?;
        let overrides = settings.override_root.as_deref().map(Overrides::new).transpose()?;
        let overrides = overrides.unwrap_or_default();
        let mut jobs: Vec<Job> = Vec::new();
        let mut writers = HashMap::new();
        for job in found.maps.into_iter().map(|listed| Job::new(listed, &overrides, &settings)) {
            let index = *writers.entry(identity(&job.output)).or_insert(jobs.len());
            match jobs.get(index) {
                None => jobs.push(job),
                Some(first) if is_same(&first.map, &job.map) => {}
                Some(first) => {
                    let (first, second) = (first.map.to_string(), job.map.to_string());
                    return Err(SweepError::SameSidecar { first, second, output: job.output });
                }
            }
        }
        let other_outputs = jobs.iter().flat_map(|job| &job.page).chain(other_outputs);
        // Any number of outputs may go to a device, such as `/dev/null`.
        for output in other_outputs.clone().filter(|it| it.is_file() || !it.exists()) {
            if writers.insert(identity(output), jobs.len()).is_some() {
                return Err(SweepError::SameOutput(output.clone()));
            }
        }

        let shared = found.consulted.iter().chain(&settings.material_map);
        let named = jobs.iter().flat_map(|job| &job.overrides).chain(shared).map(PathBuf::as_path);
        let inputs = Inputs::new(jobs.iter().map(|job| job.map.file()).chain(named));
        for output in jobs.iter().map(|job| &job.output).chain(other_outputs) {
            inputs.refuse(output)?;
        }
        Ok(Self { settings, materials: materials.unwrap_or_default(), jobs })
    }

    /// What it will do, in the order of its report.
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// How it will do it.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}

impl Job {
    fn new(Listed { map, relative }: Listed, overrides: &Overrides, settings: &Settings) -> Self {
        let overrides = overrides.of(&relative).cloned();
        let root = &settings.output_root;
        let page = settings.pages.then(|| root.join(PAGES).join(relative.with_extension("html")));
        Self { map, overrides, output: root.join(relative.with_extension("azb")), page }
    }
}

/// Names that differ only in case are one file on many systems, and in the game's archives.
fn identity(output: &Path) -> String {
    resolve(output).to_string_lossy().to_lowercase()
}

/// A map may be named twice, such as by itself and by its folder.
fn is_same(a: &InputPath, b: &InputPath) -> bool {
    a.entry() == b.entry() && resolve(a.file()) == resolve(b.file())
}
