//! Mistakes, in the words of a file's author rather than Rust's.

use std::fmt::Display;
use std::ops::Range;

use serde::de::{self, Expected, Unexpected, Visitor};
use toml::Spanned;
use toml::de::DeValue;

use super::Result;

/// What is wrong with a piece of a file. [`Document::read`](super::Document::read) adds its key
/// and its line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Mistake {
    span: Option<Range<usize>>,
    cause: Cause,
}

/// In all but `Other`, `{key}` stands for the key of the value to blame.
#[derive(Clone, Debug, thiserror::Error)]
enum Cause {
    #[error("`{{key}}` must be {0}")]
    MustBe(String),
    #[error("`{{key}}` needs {0}")]
    Needs(String),
    #[error("past the limit of {0}")]
    Limit(String),
    #[error("{0}")]
    Other(String),
}

impl Mistake {
    /// A mistake in these bytes of the text.
    pub fn new(span: Range<usize>, cause: impl Display) -> Self {
        Self { span: Some(span), cause: Cause::Other(cause.to_string()) }
    }

    /// Blames `span`, unless a part of it has been blamed.
    pub(super) fn or_at(self, span: Range<usize>) -> Self {
        Self { span: self.span.or(Some(span)), ..self }
    }

    /// Its span and its message, in the file whose top table is `top`.
    pub(super) fn explain(self, top: &Spanned<DeValue>) -> (Range<usize>, String) {
        let span = self.span.unwrap_or_default();
        let (key, is_item) = key_at(&span, top, ("", false)).unwrap_or_default();
        let part = match self.cause {
            Cause::Other(cause) => return (span, cause),
            Cause::MustBe(_) if is_item => "this part of ",
            _ => "",
        };
        let cause = self.cause.to_string().replace("{key}", &key.escape_debug().to_string());
        (span, format!("{part}{cause}"))
    }
}

/// The key of the outermost value that has `span`, and whether that is an item of the key's list.
fn key_at<'a>(
    span: &Range<usize>,
    value: &'a Spanned<DeValue>,
    own: (&'a str, bool),
) -> Option<(&'a str, bool)> {
    match value.get_ref() {
        _ if value.span() == *span => Some(own),
        DeValue::Array(items) => items.iter().find_map(|item| key_at(span, item, (own.0, true))),
        DeValue::Table(table) => {
            table.iter().find_map(|(key, value)| key_at(span, value, (key.get_ref(), false)))
        }
        _ => None,
    }
}

impl de::Error for Mistake {
    fn custom<T: Display>(cause: T) -> Self {
        Self { span: None, cause: Cause::Other(cause.to_string()) }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let wanted = match expected.as_str() {
            "f32" | "f64" => "a number",
            "a boolean" => "true or false",
            "a string" => "text in quotes",
            "a sequence" => "a list",
            wanted => wanted,
        };
        let is_bare = ["a number", "a whole", "true or"].iter().any(|it| wanted.starts_with(it));
        let is_quoted = matches!(found, Unexpected::Str(_));
        let hint = if is_bare && is_quoted { ", with no quotes" } else { "" };
        Self { span: None, cause: Cause::MustBe(format!("{wanted}{hint}")) }
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    /// Only a list's limit comes here, as a tuple's length is checked before it is visited.
    fn invalid_length(_: usize, limit: &dyn Expected) -> Self {
        Self { span: None, cause: Cause::Limit(limit.to_string()) }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("`{key}` is missing"))
    }
}

/// Makes mistakes that point at a value.
pub trait Blame {
    /// A mistake with any cause.
    fn error(&self, cause: impl Display) -> Mistake;

    /// The value is not what is `wanted`, such as "later than `at`".
    fn must_be(&self, wanted: impl Display) -> Mistake;
}

impl<T> Blame for Spanned<T> {
    fn error(&self, cause: impl Display) -> Mistake {
        Mistake::new(self.span(), cause)
    }

    fn must_be(&self, wanted: impl Display) -> Mistake {
        Mistake { span: Some(self.span()), cause: Cause::MustBe(wanted.to_string()) }
    }
}

/// Checks a number whose range depends on other keys, by a [`Number`](super::Number) or a
/// [`Whole`](super::Whole).
pub fn check<'de, V: Visitor<'de>>(number: &Spanned<f64>, range: V) -> Result<V::Value> {
    range.visit_f64(*number.get_ref()).map_err(|mistake: Mistake| mistake.or_at(number.span()))
}

/// Refuses a key that would do nothing.
pub trait Needs {
    /// If the key is given and its need is not met, says that it needs `what`.
    fn needs(&self, is_met: bool, what: &str) -> Result<()>;
}

impl<T> Needs for Option<Spanned<T>> {
    fn needs(&self, is_met: bool, what: &str) -> Result<()> {
        match self {
            Some(value) if !is_met => {
                Err(Mistake { span: Some(value.span()), cause: Cause::Needs(what.to_owned()) })
            }
            _ => Ok(()),
        }
    }
}
