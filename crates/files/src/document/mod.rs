//! TOML files, read so that every error can point at its line.

mod table;
mod value;

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

pub use table::Table;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
pub use value::Value;

const MAX_BYTES: u64 = 8 << 20;

const BACKSLASH: &str = "in double quotes, `\\` begins an escape; write `/`, or use single quotes";

/// A mistake in a document. It prints as the cause, then the file's name and the line to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// What reading a document, or a part of one, gives.
pub type Result<T, E = Error> = std::result::Result<T, E>;

struct Document {
    path: PathBuf,
    text: String,
}

/// Parses a file of at most 8 MiB, and gives `interpret` its top table.
pub fn read<T>(path: &Path, interpret: impl FnOnce(Value) -> Result<T>) -> Result<T> {
    let bytes = crate::read(path, MAX_BYTES).map_err(|error| Error(error.to_string()))?;
    parse(path, &bytes, interpret)
}

/// Does as [`read`] does, for a file in memory. Errors and relative paths go by `path`.
pub fn parse<T>(
    path: &Path,
    bytes: &[u8],
    interpret: impl FnOnce(Value) -> Result<T>,
) -> Result<T> {
    let document =
        Rc::new(Document { path: path.to_owned(), text: crate::text(bytes).into_owned() });
    if document.text.contains('\0') {
        let cause = "this is not a TOML file, or is UTF-16 with no byte-order mark";
        return Err(Error(format!("{}: {cause}", path.display())));
    }
    let top = DeTable::parse(&document.text).map_err(|error| {
        let place = Place::new(&document, error.span().unwrap_or_default());
        let cause = place.lookalike().or(place.stray_backslash()).unwrap_or(error.message());
        place.error(format_args!("invalid TOML: {cause}"))
    })?;
    let top = Spanned::new(0..0, DeValue::Table(top.into_inner()));
    interpret(Value::new(&document, "the file", &top))
}

/// A piece of a file, which can be blamed long after the file was read.
#[derive(Clone)]
pub struct Place {
    document: Rc<Document>,
    span: Range<usize>,
}

impl Place {
    fn new(document: &Rc<Document>, span: Range<usize>) -> Self {
        let document = Rc::clone(document);
        Self { document, span }
    }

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
        let snippet = Snippet::source(&self.document.text)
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
