//! Users' files, handled one way by all of Roomtone: a read has a limit and can reach into an
//! archive, a write replaces a file whole or not at all, and a mistake in a [document] points at
//! its line.

mod archive;
pub mod document;
mod guard;
mod input;
mod names;
mod output;
mod pack;
mod source;
mod text;

pub use guard::{Inputs, OverwritesInput, refuse_input, resolve};
pub use input::{ReadError, read, regular_file};
pub use names::{find_in_any_case, is_mac_metadata};
pub use output::{Output, WriteError, write};
pub use pack::pack;
pub use source::Source;
pub use text::{numbered_lines, text};
