//! The command line of FnQuake3's compiler.

use std::path::PathBuf;

use anyhow::Result;

use super::audit::{Audit, AuditOptions};
use super::bake::{Bake, BakeOptions, Compile};
use super::inspect::Dump;

/// Compile .audiozones text, or generate zones from a map, into an .azb sidecar
#[derive(clap::Parser)]
#[command(
    name = "audiozonesc",
    version,
    args_override_self = true,
    after_help = "`roomtone zones` does all of this, and more.",
    mut_group("BakeOptions", |it| it.requires("from_bsp").conflicts_with_all(["dump", "audit"])),
    mut_group("AuditOptions", |it| {
        it.requires("audit").conflicts_with_all(["dump", "from_bsp", "output"])
    })
)]
pub struct Audiozonesc {
    /// The .audiozones text, the map or the sidecar
    input: PathBuf,
    /// The sidecar to write [default: the input, with the extension .azb]
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["dump", "audit"])]
    output: Option<PathBuf>,
    /// Generate zones from a map
    #[arg(long, group = "mode")]
    from_bsp: bool,
    /// Print every value of a sidecar
    #[arg(long, group = "mode")]
    dump: bool,
    /// Check a sidecar
    #[arg(long, group = "mode")]
    audit: bool,
    #[command(flatten, next_help_heading = "With --from-bsp")]
    baking: BakeOptions,
    #[command(flatten, next_help_heading = "With --audit")]
    auditing: AuditOptions,
}

impl Audiozonesc {
    pub fn run(self) -> Result<()> {
        let Self { input, output, .. } = self;
        if self.from_bsp {
            Bake { map: input, output, options: self.baking, dry_run: false }.run()
        } else if self.dump {
            Dump { zones: input }.run()
        } else if self.audit {
            Audit { zones: Some(input), options: self.auditing, json: false }.run()
        } else {
            Compile { text: input, output }.run()
        }
    }
}
