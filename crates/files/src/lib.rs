//! Users' files, handled one way by all of Roomtone: a read has a limit and can reach into an
//! archive, a write replaces a file whole or not at all, and a mistake in a [document] points at
//! its line.

mod archive;
mod case;
pub mod document;
mod guard;
mod input;
mod output;
mod source;

pub use archive::pack;
pub use case::find_in_any_case;
pub use guard::{Inputs, OverwritesInput, refuse_input, resolve};
pub use input::{ReadError, read};
pub use output::{Output, WriteError, write};
pub use source::Source;
