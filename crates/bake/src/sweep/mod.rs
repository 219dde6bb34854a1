//! Bakes and audits many maps.
//!
//! ```text
//! find       the maps that some files, folders and archives stand for
//! overrides  the override file of each
//! plan       where each one's sidecar goes, and that nothing will be lost by it
//! run        the work, in parallel
//! report     what came of it, as JSON and CSV
//! index      the same as a page
//! ```

mod find;
mod index;
mod overrides;
mod plan;
mod report;
mod run;

use std::num::NonZero;
use std::path::PathBuf;

pub use find::{Found, find};
pub(crate) use find::{Listed, safe_path, walk};
pub use plan::{Job, Sweep, SweepError};
pub use report::{Report, Summary};
use roomtone_zones::audit::Samples;
pub use run::{Run, Status};

/// The folder, in the output root, for the maps' pages.
pub(crate) const PAGES: &str = "audio-zone-pages";

/// How to sweep, whichever the maps.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The folder that the sidecars go under.
    pub output_root: PathBuf,
    /// The folder below which the maps' paths were kept, for the report.
    pub relative_root: Option<PathBuf>,
    /// The folder of override files.
    pub override_root: Option<PathBuf>,
    /// The material map for every map.
    pub material_map: Option<PathBuf>,
    /// The most zones in a sidecar.
    pub max_zones: usize,
    /// Whether to audit each sidecar against its map.
    pub audit: bool,
    /// Whether a warning of the audit fails the map.
    pub strict: bool,
    /// How many points the audit looks up.
    pub samples: Samples,
    /// Whether only to plan.
    pub dry_run: bool,
    /// Whether to write each map's [page](crate::View), under `audio-zone-pages`.
    pub pages: bool,
    /// How many maps to work on at once, if not one for each processor.
    pub threads: Option<NonZero<usize>>,
}
