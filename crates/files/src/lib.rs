//! Users' files, handled one way by all of Roomtone: a read has a limit, a write replaces a file
//! whole or not at all, and a mistake in a [document] points at its line.

pub mod document;
mod input;
mod output;

pub use input::{ReadError, read};
pub use output::{Output, OverwritesInput, WriteError, refuse_input, write};
