//! Roomtone's programs.
//!
//! ```text
//! commands    arguments, one file for each command
//! stage       runs a scene into a WAV file, or on a device
//! director    turns a scene into engine calls, and logs what happens
//! tour        the demo, as a scene
//! walk        a walk round a map, as a scene
//! scene       what a scene is, and how its file is read
//! preferences the user's own levels
//! console     lines and progress for the terminal
//! ```
//!
//! Each uses only those below it.

mod commands;
mod console;
mod director;
mod preferences;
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
