//! Results go to standard output; notes and progress go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that is over sooner than this shows no progress.
const LONG: Duration = Duration::from_millis(500);

/// Prints `text`. If the reader has gone, as `head` does, the work goes on unreported.
pub fn print(text: &str) -> Result<()> {
    print_bytes(text.as_bytes())
}

/// As [`print()`], for what need not be UTF-8.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Tells the user a line that is no part of the result.
pub fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Tells the user of what may be a mistake.
pub fn warn(sentence: impl Display) {
    note(format_args!("warning: {sentence}"));
}

/// Such as `1 map` or `2 maps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A bar that appears once work has proved long, and only on a terminal. Dropping it clears it.
pub struct Progress {
    bar: ProgressBar,
    is_due: bool,
}

impl Progress {
    pub fn new(activity: &'static str, length: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent}%, {eta} left")
            .expect("the template is valid")
            .progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
        Self { bar: bar.with_style(style).with_message(activity), is_due: false }
    }

    pub fn set(&mut self, position: u64) {
        if !self.is_due && self.bar.elapsed() > LONG {
            self.is_due = true;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(position);
    }

    /// Keeps the bar out of the way of what `write` prints.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
