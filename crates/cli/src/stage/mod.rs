//! Runs a scene: rendered offline into a file, or played live on a device.

mod live;
mod offline;
mod wav;

use anyhow::Result;
pub use live::{open, perform, play};
pub use offline::{check_length, record, render};
use roomtone::Engine;
pub use wav::WavFile;

use crate::console::{self, Progress};
use crate::director::{Director, Report};

/// Gives the lines to print for each of the director's reports.
pub trait Commentary: FnMut(&Report) -> String {}

impl<T: FnMut(&Report) -> String> Commentary for T {}

/// What a stage runs. Each call brings the engine up to the present, and gives the lines to print.
pub trait Act: FnMut(&mut Engine) -> Result<(Report, String)> {}

impl<T: FnMut(&mut Engine) -> Result<(Report, String)>> Act for T {}

fn direct(mut director: Director, mut commentary: impl Commentary) -> impl Act {
    move |engine: &mut Engine| {
        let report = director.step(engine)?;
        let lines = commentary(&report);
        Ok((report, lines))
    }
}

/// Takes a step, tells the user what came of it, and says whether it was the last.
fn step(act: &mut impl Act, engine: &mut Engine, progress: &mut Progress) -> Result<bool> {
    let (report, lines) = act(engine)?;
    progress.set(report.now.max(0) as u64);
    if let Some(status) = &report.device {
        progress.aside(|| console::note(status));
    }
    if !lines.is_empty() {
        progress.aside(|| console::print(&lines))?;
    }
    Ok(report.is_last)
}
