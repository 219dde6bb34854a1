//! `roomtone walk`

use std::path::PathBuf;

use anyhow::Result;

use super::audition::Audition;
use super::level::LevelOptions;
use super::options::number;
use super::zones::load_zones;
use crate::console;
use crate::director::Report;
use crate::walk::{self, Journal, Plan};

#[derive(clap::Args)]
pub struct Walk {
    #[command(flatten)]
    level: LevelOptions,
    /// An .azb sidecar or .audiozones text [default: the sidecar beside the map]
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
    /// The longest that the walk may take, from 2 to 3600
    #[arg(long, default_value = "120", value_parser = |it: &str| number(it, 2.0..=3600.0))]
    seconds: f64,
    /// Quake's units (inches) a second, from 20 to 400; a player runs at 320
    #[arg(long, default_value = "200", value_parser = |it: &str| number(it, 20.0..=400.0))]
    speed: f64,
    /// A folder or a .pk3 archive in which to look first for the speakers' sounds; may be repeated
    #[arg(long, value_name = "FOLDER")]
    sounds: Vec<PathBuf>,
    /// Leave the map's speakers silent, so that only steps and claps are heard
    #[arg(long, conflicts_with = "sounds")]
    no_speakers: bool,
    #[command(flatten)]
    audition: Audition,
}

impl Walk {
    pub fn run(self) -> Result<()> {
        let mut walk = walk::Walk::new(Plan {
            file: self.level.load()?,
            zones: self.zones.as_deref().map(load_zones).transpose()?,
            game_type: self.level.game_type,
            sounds: (!self.no_speakers).then_some(&self.sounds),
            seconds: self.seconds,
            speed: self.speed as f32,
        })?;
        walk.scene.inputs.extend(self.zones);
        walk.scene.warnings.iter().for_each(console::warn);
        if walk.scene.zones.is_none() && !walk.is_mesh {
            console::note("No zones, so rooms are estimated; --zones names a sidecar");
        }
        walk.speakers.iter().for_each(console::note);
        self.audition.apply(&mut walk.scene.config.output);
        let mut journal = Journal::new(&walk);
        self.audition.run(&walk.scene, "walk", |report: &Report| journal.lines(report))
    }
}
