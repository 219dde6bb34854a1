//! `roomtone zones paks`

use std::path::PathBuf;

use anyhow::Result;
use roomtone_bake::paks::{self, Package, Scope};

use super::bake::zone_count;
use super::sweep::SweepOptions;
use crate::console::{self, counted};

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Paks {
    /// The folder that holds the game's archives, such as baseq3
    game_folder: PathBuf,
    /// Read every .pk3 and .dpk, and not only pak0.pk3, pak1.pk3 and so on
    #[arg(long)]
    all_paks: bool,
    /// Take every map, and not only those that an arena file names
    #[arg(long)]
    all_maps: bool,
    /// Write maps/NAME.azb under this folder [default: baseq3, in the package root]
    #[arg(long, value_name = "FOLDER")]
    output_root: Option<PathBuf>,
    /// If no map fails, zip the whole package root into this file
    #[arg(long, value_name = "FILE")]
    package: Option<PathBuf>,
    /// The tree that the game ships
    #[arg(long, value_name = "FOLDER", default_value = "pkg")]
    package_root: PathBuf,
    /// The most zones in a sidecar
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = zone_count())]
    max_zones: usize,
    #[command(flatten)]
    options: SweepOptions,
}

impl Paks {
    pub fn run(self) -> Result<()> {
        let scope = Scope { all_paks: self.all_paks, all_maps: self.all_maps };
        let found = paks::find(&self.game_folder, scope)?;
        let output_root = self.output_root.unwrap_or_else(|| self.package_root.join("baseq3"));
        let settings = self.options.settings(output_root, self.max_zones);
        let is_dry_run = settings.dry_run;
        // Reports are no part of the game, even those that an earlier run left.
        let reports =
            [self.options.reports(&settings), SweepOptions::default().reports(&settings)].concat();
        let sweep = self.options.plan(found, settings, self.package.as_slice())?;
        let Some(file) = &self.package else {
            return self.options.run(sweep);
        };
        let package = Package::plan(file, &self.package_root, &sweep, &reports)?;
        self.options.run(sweep)?;
        if is_dry_run {
            return Ok(());
        }
        let files = counted(package.write()?, "file");
        console::print(&format!("Wrote {}: {files}\n", file.display()))
    }
}
