//! `roomtone speech`

mod check;
mod extract;
mod plot;
mod repair;

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use roomtone_disc::{RATE, Rip};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Split a disc image into trackNN.cdr files, by its cue sheet
    Extract(extract::Extract),
    /// Find noise, swapped bytes, and speech that is shifted or cut short
    Check(check::Check),
    /// Write a mended copy of every track, from one rip or several
    Repair(repair::Repair),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Extract(extract) => extract.run(),
            Self::Check(check) => check.run(),
            Self::Repair(repair) => repair.run(),
        }
    }
}

fn open(paths: &[PathBuf]) -> Result<Vec<Rip>> {
    Ok(paths.iter().map(Rip::open).collect::<Result<_, _>>()?)
}

fn seconds(frames: u64) -> f64 {
    frames as f64 / f64::from(RATE)
}

/// Such as `0.100-0.125 s, 2.000-2.010 s`. A long list is cut short.
fn times<'a>(stretches: impl IntoIterator<Item = &'a Range<u64>>) -> String {
    const MOST: usize = 8;
    let time = |it: &Range<u64>| format!("{:.3}-{:.3} s", seconds(it.start), seconds(it.end));
    let mut stretches = stretches.into_iter();
    let shown = Vec::from_iter(stretches.by_ref().take(MOST).map(time)).join(", ");
    match stretches.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Such as `0.250 s (11025 frames) later`.
fn displacement(frames: i64) -> String {
    let (size, direction) = (frames.unsigned_abs(), if frames < 0 { "earlier" } else { "later" });
    format!(
        "{:.3} s ({}) {direction}",
        seconds(size),
        crate::console::counted(size as usize, "frame")
    )
}

fn odd_length(stray_bytes: usize) -> String {
    let stray = crate::console::counted(stray_bytes, "byte");
    format!("odd length: it ends {stray} into a 4-byte frame, so it is cut off or is not CD audio")
}

/// A line of a report. `quiet` stands for there being no remarks.
fn line(title: &str, remarks: &[String], quiet: &str) -> String {
    let remarks = if remarks.is_empty() { quiet.to_owned() } else { remarks.join("; ") };
    format!("{title}: {remarks}\n")
}
