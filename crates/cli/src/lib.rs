//! Roomtone's programs.
//!
//! ```text
//! commands    arguments, one file for each command
//! stage       runs a scene into a WAV file, or on a device
//! director    turns a scene into engine calls, and logs what happens
//! tour        the demo, as a scene
//! walk        a walk round a level, as a scene
//! response    the impulse response between two places, and its measures
//! scene       what a scene is, and how its file is read
//! level_file  a map or a mesh that is named
//! picture     rectangles and text, as SVG or PNG
//! preferences the user's own levels
//! console     lines and progress for the terminal
//! ```
//!
//! Each uses only those below it.

mod commands;
mod console;
mod director;
mod level_file;
mod picture;
mod preferences;
mod response;
mod scene;
mod stage;
mod tour;
mod walk;

use std::process::ExitCode;

use clap::Parser;

/// Runs the `roomtone` program.
pub fn roomtone() -> ExitCode {
    finish(commands::Roomtone::parse().run())
}

/// Runs the `audiozonesc` program.
pub fn audiozonesc() -> ExitCode {
    finish(commands::Audiozonesc::parse().run())
}

fn finish(outcome: anyhow::Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
