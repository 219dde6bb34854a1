//! The commands, each with its arguments.

mod audition;
mod cockpit;
mod completions;
mod demo;
mod devices;
mod level;
mod options;
mod play;
mod render;
mod settings;
mod speech;
mod walk;
mod zones;

use anyhow::Result;
pub use zones::Audiozonesc;

/// Room-aware sound for games
#[derive(clap::Parser)]
#[command(name = "roomtone", version)]
pub enum Roomtone {
    /// Play a 30-second tour of what the engine does
    Demo(demo::Demo),
    /// Render a scene to a WAV file
    Render(render::Render),
    /// Play a scene on a sound device
    Play(play::Play),
    /// Play a spaceship's cockpit, from a recording of its server's state
    Cockpit(cockpit::Cockpit),
    /// Hear a level: walk round it with footsteps and claps, and print each zone that is entered
    Walk(walk::Walk),
    /// See and measure the acoustics of a map or a mesh
    #[command(subcommand)]
    Level(level::Command),
    /// List the sound devices
    Devices {
        /// List the microphones in place of the outputs
        #[arg(long)]
        inputs: bool,
    },
    /// Show, change or test the player's levels
    Settings(settings::Settings),
    /// Extract, check and repair narration that was ripped from a CD
    #[command(subcommand)]
    Speech(speech::Command),
    /// Bake, check and inspect the acoustic zones of levels
    #[command(subcommand)]
    Zones(zones::Command),
    /// Print a script that completes commands, options and files in a shell
    Completions(completions::Completions),
}

impl Roomtone {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Demo(demo) => demo.run(),
            Self::Render(render) => render.run(),
            Self::Play(play) => play.run(),
            Self::Cockpit(cockpit) => cockpit.run(),
            Self::Walk(walk) => walk.run(),
            Self::Level(level) => level.run(),
            Self::Devices { inputs } => devices::run(inputs),
            Self::Settings(settings) => settings.run(),
            Self::Speech(speech) => speech.run(),
            Self::Zones(zones) => zones.run(),
            Self::Completions(completions) => completions.run(),
        }
    }
}
