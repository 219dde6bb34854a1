//! TOML files, read with serde so that every error names its key and shows its line.
//!
//! Describe a file with types that derive `Deserialize`. Whatever one value must be belongs in its
//! type: see [`number!`], [`whole!`] and [`choice!`]. Wrap a value in [`Spanned`] if it is checked
//! against others, and [`Blame`] it if that fails.
//!
//! ```
//! use roomtone_files::document::{self, Document, Needs, Setting, Spanned};
//!
//! document::number!(Seconds(f32) = 0.0..=60.0);
//!
//! #[derive(serde::Deserialize)]
//! struct Fade {
//!     start: Option<Seconds>,
//!     length: Option<Spanned<Seconds>>,
//! }
//!
//! let length = |text: &str| {
//!     Document::new("fade.toml", text.as_bytes())?.read(|fade: Fade| {
//!         fade.length.needs(fade.start.is_some(), "a `start`")?;
//!         Ok(fade.length.value().unwrap_or(1.0))
//!     })
//! };
//! assert_eq!(length("start = 0\nlength = 2"), Ok(2.0));
//! assert!(length("length = 2").unwrap_err().to_string().contains("`length` needs a `start`"));
//! ```
//!
//! # How types are read
//!
//! | Type | Takes |
//! |---|---|
//! | A struct | A table. An unknown key is a mistake. |
//! | A tuple struct | A list of exactly its length. `#[serde(expecting)]` gives the form to show. |
//! | An enum of unit variants | A variant's name, as [`choose`](crate::choose) finds it |
//! | An enum with `#[serde(rename = "by-shape")]` | The variant called `Text`, `Table`, `Nested` (a list of lists) or `List` that fits the value, or else the first |

mod deserializer;
mod lists;
mod mistake;
mod values;

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::de::DeserializeOwned;
pub use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use lists::{Entries, Tables};
pub use mistake::{Blame, Mistake, Needs, check};
pub use values::{FileName, Keyword, Number, Setting, Whole};

use crate::InputPath;
pub use crate::{choice, number, whole};

const MAX_BYTES: u64 = 8 << 20;

const BACKSLASH: &str = "in double quotes, `\\` begins an escape; write `/`, or use single quotes";

/// A mistake in a document. It prints as the cause, then the file's name and the line to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// What checking a part of a document gives.
pub type Result<T, E = Mistake> = std::result::Result<T, E>;

/// A file's name and text. Clones share them.
#[derive(Clone, Debug)]
pub struct Document {
    path: Arc<Path>,
    text: Arc<str>,
}

impl Document {
    /// Loads a file of at most 8 MiB.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::new(path, &crate::read(path, MAX_BYTES).map_err(|error| Error(error.to_string()))?)
    }

    /// Decodes a file in memory. Errors and relative paths go by `path`.
    pub fn new(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        let (path, text) = (path.as_ref(), crate::text(bytes));
        if text.contains('\0') {
            let cause = "this is not a TOML file, or is UTF-16 with no byte-order mark";
            return Err(Error(format!("{}: {cause}", path.display())));
        }
        Ok(Self { path: path.into(), text: text.into() })
    }

    /// Deserializes the file, and gives what `interpret` makes of it.
    pub fn read<F: DeserializeOwned, T>(
        &self,
        interpret: impl FnOnce(F) -> Result<T>,
    ) -> Result<T, Error> {
        let top = self.parse()?;
        deserializer::deserialize(&top).and_then(interpret).map_err(|mistake| {
            let (span, cause) = mistake.explain(&top);
            self.place(span).error(cause)
        })
    }

    /// The file or folder of that name, found as [`InputPath::named_in`] finds it.
    pub fn find(&self, name: &Spanned<FileName>) -> PathBuf {
        InputPath::named_in(&self.path, name.get_ref().as_str()).into()
    }

    /// The span of the value that `keys` lead to, skipping any key that is absent. The key of a
    /// list's item is its index.
    pub fn span_of(&self, keys: &[String]) -> Range<usize> {
        let Ok(top) = self.parse() else { return 0..0 };
        let value = keys.iter().fold(&top, |value, key| {
            let item = || value.get_ref().get(key.parse::<usize>().ok()?);
            value.get_ref().get(key.as_str()).or_else(item).unwrap_or(value)
        });
        value.span()
    }

    /// A piece of the file, to blame after it has been read.
    pub fn place(&self, span: Range<usize>) -> Place {
        Place { document: self.clone(), span }
    }

    fn parse(&self) -> Result<Spanned<DeValue<'_>>, Error> {
        let top = DeTable::parse(&self.text).map_err(|error| {
            let place = self.place(error.span().unwrap_or_default());
            let cause = place.lookalike().or(place.stray_backslash()).unwrap_or(error.message());
            place.error(format_args!("invalid TOML: {cause}"))
        })?;
        Ok(Spanned::new(0..0, DeValue::Table(top.into_inner())))
    }
}

/// A piece of a file, which can be blamed long after the file was read.
#[derive(Clone)]
pub struct Place {
    document: Document,
    span: Range<usize>,
}

impl Place {
    /// Names a character here that a web page or a word processor put in place of a plain one.
    fn lookalike(&self) -> Option<&'static str> {
        let text = self.document.text.get(self.span.clone())?;
        text.chars().find_map(|character| match character {
            '\u{a0}' => Some("there is a no-break space here; type a plain one"),
            '‘' | '’' | '“' | '”' => {
                Some("there are curly quotes here; type straight ones")
            }
            _ => None,
        })
    }

    /// Explains a Windows path in double quotes, if this place is within its first escape.
    fn stray_backslash(&self) -> Option<&'static str> {
        let (_, escape) = self.document.text.get(..self.span.start)?.rsplit_once('\\')?;
        escape.chars().all(|it| it.is_ascii_alphanumeric()).then_some(BACKSLASH)
    }

    /// The cause, then the file's name and the line with this piece underlined.
    pub fn error(&self, cause: impl Display) -> Error {
        let snippet = Snippet::source(&*self.document.text)
            .path(self.document.path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(self.span.clone()));
        // A cause may have drawn a line of another file, and only a secondary title keeps its
        // breaks. It keeps other control characters too, which a terminal would act on.
        let is_control = |character: char| character.is_control() && character != '\n';
        let cause = cause.to_string().replace(is_control, "\u{fffd}");
        let title = Level::ERROR.no_name().secondary_title(cause);
        Error(Renderer::plain().render(&[title.element(snippet)]))
    }
}
