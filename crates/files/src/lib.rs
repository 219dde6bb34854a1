//! Users' files, handled one way by all of Roomtone: a read has a limit and can reach into an
//! archive, a write replaces a file whole or not at all, and a mistake in a document points at its
//! line.
//!
//! Whatever needs another crate is a feature, and none is on by default.
//!
//! | Feature | Gives |
//! |---|---|
//! | `archives` | Reading files in zip archives, which is otherwise an error, and `pack` |
//! | `names` | `find_in_any_case`, `InputPath::named_in` and `InputPath::sibling` |
//! | `text` | `text` and `numbered_lines` |
//! | `toml` | The `document` module |
//! | `write` | `write`, `Output`, and `refuse_input`, which keeps an output off the inputs |

#[cfg_attr(not(feature = "archives"), path = "no_archives.rs")]
mod archive;
#[cfg(feature = "toml")]
pub mod document;
#[cfg(feature = "write")]
mod guard;
mod input;
mod input_path;
mod keyword;
#[cfg(feature = "names")]
mod names;
#[cfg(feature = "write")]
mod output;
#[cfg(feature = "archives")]
mod pack;
#[cfg(feature = "text")]
mod text;

#[cfg(feature = "write")]
pub use guard::{Inputs, OverwritesInput, refuse_input, resolve};
pub use input::{ReadError, read, regular_file};
pub use input_path::{InputPath, is_mac_metadata};
pub use keyword::{choose, same_keyword};
#[cfg(feature = "names")]
pub use names::find_in_any_case;
#[cfg(feature = "write")]
pub use output::{Output, WriteError, write};
#[cfg(feature = "archives")]
pub use pack::pack;
#[cfg(feature = "text")]
pub use text::{numbered_lines, text};
