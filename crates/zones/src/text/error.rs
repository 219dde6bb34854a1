//! Mistakes in the text, and how they are shown.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::limits::TOO_LARGE;

/// A mistake as the parser finds it, at a range of bytes in the source.
pub struct Mistake {
    pub span: Range<usize>,
    pub message: String,
    pub hint: Option<&'static str>,
}

impl Mistake {
    pub fn new(span: Range<usize>, message: impl fmt::Display) -> Self {
        Self { span, message: message.to_string(), hint: None }
    }

    /// Adds a hint, unless there is one already.
    pub fn or_hint(mut self, hint: Option<&'static str>) -> Self {
        self.hint = self.hint.or(hint);
        self
    }
}

/// The first mistake in some `.audiozones` text, or in a material map.
///
/// It prints as one line, which gives the line number and the cause. [`draw`](Self::draw) also
/// shows the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct CompileError {
    message: String,
    hint: Option<&'static str>,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    text: String,
    /// The part of `text` that is at fault.
    span: Range<usize>,
}

impl CompileError {
    pub(super) fn new(mistake: Mistake, source: &[u8]) -> Self {
        Self {
            message: mistake.message,
            hint: mistake.hint,
            place: Some(Box::new(Place::new(source, mistake.span))),
        }
    }

    pub(super) fn too_large() -> Self {
        Self { message: TOO_LARGE.into(), hint: None, place: None }
    }

    /// The line at fault, from 1. Only a file that is too large has none.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The cause, the file's name, and the line with the mistake underlined, in plain text.
    /// There is no `error:` in front: that is for the program that prints it.
    pub fn draw(&self, path: &Path) -> String {
        let Some(place) = &self.place else {
            return format!("{}: {self}", path.display());
        };
        let snippet = Snippet::source(&place.text)
            .path(path.to_string_lossy())
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(place.span.clone()));
        let report = Level::ERROR
            .no_name()
            .primary_title(&self.message)
            .element(snippet)
            .elements(self.hint.map(|hint| Level::HELP.message(hint)));
        Renderer::plain().render(&[report])
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.hint.map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl Place {
    /// The line on which the span begins. A line ends with LF, CR LF or a lone CR.
    fn new(source: &[u8], span: Range<usize>) -> Self {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let (before, after) = source.split_at(span.start);
        let breaks = before.iter().filter(|byte| is_break(byte)).count();
        let pairs = before.windows(2).filter(|pair| pair == b"\r\n").count();

        let head = before.rsplit(is_break).next().unwrap_or_default();
        let rest = after.split(is_break).next().unwrap_or_default();
        let (blamed, tail) = rest.split_at(span.len().min(rest.len()));
        // The renderer makes ASCII's control characters harmless to a terminal, but not Latin-1's.
        let is_control = |character| ('\u{80}'..='\u{9f}').contains(&character);
        let printable = |bytes| String::from_utf8_lossy(bytes).replace(is_control, "\u{fffd}");
        let [head, blamed, tail] = [head, blamed, tail].map(printable);
        Self {
            line: 1 + breaks - pairs,
            span: head.len()..head.len() + blamed.len(),
            text: [head, blamed, tail].concat(),
        }
    }
}
