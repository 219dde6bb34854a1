//! `roomtone zones`, and `audiozonesc`, which is another way to ask for four of its commands.

mod audiozonesc;
mod audit;
mod bake;
mod inspect;
mod paks;
mod shaders;
mod sweep;
mod view;

use std::path::Path;

use anyhow::{Result, ensure};
pub use audiozonesc::Audiozonesc;
pub use bake::usual_output;
use roomtone::zones::Zones;
use roomtone_files::InputPath;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Generate a map's zones, and write its sidecar
    Bake(bake::Bake),
    /// Compile .audiozones text into a sidecar
    Compile(bake::Compile),
    /// Turn a sidecar into text that compiles back to the same zones
    Decompile(inspect::Decompile),
    /// Print every value of every zone
    Dump(inspect::Dump),
    /// Check a sidecar, by itself or against its map
    Audit(audit::Audit),
    /// Tell which zone wins at a point and why, and the blend there
    At(inspect::At),
    /// List a map's shaders, each with its material and the evidence for it
    Shaders(shaders::Shaders),
    /// Draw the zones on their map, as a page or a picture
    View(view::View),
    /// Bake and audit many maps, and write reports
    Sweep(sweep::Sweep),
    /// Sweep the standard maps in a game's archives, and package their sidecars
    Paks(paks::Paks),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Bake(bake) => bake.run(),
            Self::Compile(compile) => compile.run(),
            Self::Decompile(decompile) => decompile.run(),
            Self::Dump(dump) => dump.run(),
            Self::Audit(audit) => audit.run(),
            Self::At(at) => at.run(),
            Self::Shaders(shaders) => shaders.run(),
            Self::View(view) => view.run(),
            Self::Sweep(sweep) => sweep.run(),
            Self::Paks(paks) => paks.run(),
        }
    }
}

/// Exits as for any other mistake in the usage.
fn misused(mistake: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{mistake}\n")).exit()
}

/// Reads a sidecar or text. A map is easily named in its place, and would only be called too large.
pub fn load_zones(path: &Path) -> Result<Zones> {
    let file = InputPath::map(path);
    ensure!(
        !file.has_extension("bsp"),
        "{file} is a map; name its sidecar, which `roomtone zones bake` writes"
    );
    Ok(Zones::load(path)?)
}
