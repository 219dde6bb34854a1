//! `roomtone zones audit`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use roomtone::zones::audit::Samples;
use roomtone_bake::Review;
use roomtone_files::InputPath;
use roomtone_level::{Level, Map};

use super::load_zones;
use crate::console::{self, counted};

#[derive(clap::Args)]
pub struct Audit {
    /// An .azb sidecar or .audiozones text [default: the sidecar beside the --level]
    #[arg(required_unless_present = "level")]
    pub zones: Option<PathBuf>,
    #[command(flatten)]
    pub options: AuditOptions,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct AuditOptions {
    /// Also score the zones against this map, and say where they are wrong
    #[arg(long, value_name = "MAP")]
    level: Option<PathBuf>,
    /// Fail if there is any warning
    #[arg(long)]
    strict: bool,
    /// How many points to look up, from 1 to 1000000
    #[arg(long, value_name = "N", default_value_t)]
    samples: Samples,
}

impl Audit {
    pub fn run(self) -> Result<()> {
        let AuditOptions { level, strict, samples } = self.options;
        let map = level.map(InputPath::map);
        let level = map.as_ref().map(Map::load).transpose()?.map(Level::new);
        let path = match self.zones {
            Some(path) => path,
            None => sidecar_of(&map.expect("one or the other is required"))?,
        };
        let zones = load_zones(&path)?;
        let review = Review::new(zones, level.as_ref(), samples);
        console::print(&match self.json {
            true => format!("{:#}\n", review.json()),
            false => review.text(&path).to_string(),
        })?;
        let warnings = review.audit.warnings.len();
        ensure!(
            !strict || warnings == 0,
            "the audit is strict, and gave {}",
            counted(warnings, "warning")
        );
        Ok(())
    }
}

fn sidecar_of(map: &InputPath) -> Result<PathBuf> {
    let sidecar = map.sibling("azb");
    ensure!(
        sidecar.size().is_some(),
        "there is no {sidecar}; name the zones, or make them with `roomtone zones bake`"
    );
    Ok(sidecar.as_ref().to_owned())
}
