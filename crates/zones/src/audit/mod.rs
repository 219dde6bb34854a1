//! The audit: figures that tell how far a set of zones can be trusted.
//!
//! ```
//! use roomtone_zones::Zones;
//! use roomtone_zones::audit::{Audit, Samples, WarningCode};
//!
//! let zones = Zones::compile(b"zone attic { bounds 0 0 0 256 256 96 }")?;
//! let audit = Audit::new(&zones, Samples::default());
//! assert_eq!(audit.profile.hits, 4096);
//! assert_eq!(audit.warnings[0].code, WarningCode::WeakMaterials);
//! print!("{}", audit.text("attic.azb".as_ref()));
//! # Ok::<(), roomtone_zones::CompileError>(())
//! ```

mod confidence;
mod layout;
mod portals;
mod profile;
mod text;
mod warnings;

use std::collections::BTreeMap;

use crate::azb;
use crate::model::{Flag, Material, Preset};
use crate::zones::Zones;
pub use confidence::{Confidence, Grade};
pub use layout::{Overlaps, Scale};
pub use portals::{Portals, Spread};
pub use profile::{Profile, Samples, SamplesError};
pub use warnings::{Warning, WarningCode};

/// What the audit found. Lists of zones hold their indices.
#[derive(Clone, Debug, PartialEq)]
pub struct Audit {
    /// The version of the `.azb` file.
    pub version: u32,
    /// The size of that file.
    pub bytes: usize,
    /// How many zones it holds.
    pub zones: usize,
    /// How many zones have each preset. Those that none has are left out.
    pub presets: BTreeMap<Preset, usize>,
    /// How many zones have each material. Those that none has are left out.
    pub materials: BTreeMap<Material, usize>,
    /// How many zones have each flag, whatever their preset. Every flag is listed.
    pub flags: BTreeMap<Flag, usize>,
    /// The portals, if there are any.
    pub portals: Option<Portals>,
    /// The zones that share space.
    pub overlaps: Overlaps,
    /// How large the zones are beside the whole.
    pub scale: Scale,
    /// What lookups on a grid of points found.
    pub profile: Profile,
    /// The percentage of the level's places at which the zones are wrong, if it was measured.
    pub wrong_percent: Option<f64>,
    /// The scores that follow from the figures above.
    pub confidence: Confidence,
    /// How unusual the file is, from 0 to 1: it rises with low confidence and with warnings.
    pub anomaly: f64,
    /// What looks wrong, in the order of [`WarningCode`].
    pub warnings: Vec<Warning>,
}

impl Audit {
    /// Audits the zones without their level. Only the profile's timing differs from one run to
    /// the next.
    pub fn new(zones: &Zones, samples: Samples) -> Self {
        Self::of(zones, samples, None)
    }

    /// Audits zones that were found wrong at this percentage of their level's places.
    /// [`WarningCode::PoorFidelity`] then takes the place of the warnings that only guess at it.
    pub fn with_fidelity(zones: &Zones, samples: Samples, wrong_percent: f64) -> Self {
        Self::of(zones, samples, Some(wrong_percent))
    }

    fn of(zones: &Zones, samples: Samples, wrong_percent: Option<f64>) -> Self {
        let list = zones.zones();
        let count_flag = |flag| list.iter().filter(|zone| zone.flags.contains(flag)).count();
        let scale = Scale::new(list);
        let mut audit = Self {
            version: zones.version(),
            bytes: azb::file_size(zones.version(), list),
            zones: list.len(),
            presets: tally(list.iter().map(|zone| zone.preset)),
            materials: tally(list.iter().map(|zone| zone.material)),
            flags: Flag::ALL.iter().map(|&flag| (flag, count_flag(flag))).collect(),
            portals: Portals::new(list),
            overlaps: Overlaps::new(list),
            profile: Profile::new(zones, &scale, samples),
            scale,
            wrong_percent,
            confidence: Confidence::default(),
            anomaly: 0.0,
            warnings: Vec::new(),
        };
        audit.confidence = Confidence::new(&audit);
        (audit.warnings, audit.anomaly) = warnings::judge(&audit, list);
        audit
    }

    /// A generator joins the zones that it makes, so several with no portal at all are suspect.
    fn lacks_portals(&self) -> bool {
        self.portals.is_none() && self.flags[&Flag::Generated] > 1
    }
}

fn tally<T: Ord>(values: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts
}

/// The share of a whole, or 0 if the whole is nothing.
fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
