//! The two places where a scene can run: into a file, and on a device.

mod live;
mod offline;
mod wav;

use anyhow::Result;
pub use live::{open, play};
pub use offline::render;

use crate::console::{self, Progress};
use crate::director::Report;

/// Gives the lines to print for each of the director's reports.
pub trait Commentary: FnMut(&Report) -> String {}

impl<T: FnMut(&Report) -> String> Commentary for T {}

fn show(report: &Report, commentary: &mut impl Commentary, progress: &mut Progress) -> Result<()> {
    progress.set(report.now.max(0) as u64);
    if let Some(status) = &report.device {
        progress.aside(|| console::note(status));
    }
    match commentary(report).as_str() {
        "" => Ok(()),
        lines => progress.aside(|| console::print(lines)),
    }
}
