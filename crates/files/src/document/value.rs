//! One value, read as what it has to be.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::rc::Rc;

use toml::Spanned;
use toml::de::DeValue;

use super::{BACKSLASH, Document, Error, Place, Result};
use crate::{InputPath, choose};

/// A value of a document, with its key and its place.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Rc<Document>,
    name: &'a str,
    is_in_array: bool,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub(super) fn new(
        document: &'a Rc<Document>,
        name: &'a str,
        value: &'a Spanned<DeValue<'a>>,
    ) -> Self {
        Self { document, name, is_in_array: false, value }
    }

    pub(super) fn child(self, name: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self::new(self.document, name, value)
    }

    pub(super) fn parsed(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub(super) fn place_of(self, span: Range<usize>) -> Place {
        Place::new(self.document, span)
    }

    /// Its key, or that of the array that it is in.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Where it stands in the file.
    pub fn place(self) -> Place {
        self.place_of(self.value.span())
    }

    /// An error that points at it.
    pub fn error(self, cause: impl Display) -> Error {
        self.place().error(cause)
    }

    /// The error for a value that is not what is `wanted`, such as "a table".
    pub fn must_be(self, wanted: impl Display) -> Error {
        let part = if self.is_in_array { "this part of " } else { "" };
        let name = self.name.escape_debug();
        self.error(format_args!("{part}`{name}` must be {wanted}"))
    }

    /// The error for what should be a number or a boolean, and may be one but for its quotes.
    fn must_be_bare(self, wanted: impl Display) -> Error {
        let hint = if self.is_text() { ", with no quotes" } else { "" };
        self.must_be(format_args!("{wanted}{hint}"))
    }

    /// The value under `key`, if this is a table that has one.
    pub fn peek(self, key: &'a str) -> Option<Self> {
        Some(self.child(key, self.parsed().get(key)?))
    }

    /// `true` or `false`.
    pub fn boolean(self) -> Result<bool> {
        let boolean = self.parsed().as_bool();
        boolean.ok_or_else(|| self.must_be_bare("true or false"))
    }

    /// Whether it is a string.
    pub fn is_text(self) -> bool {
        self.parsed().is_str()
    }

    /// Whether it is a table.
    pub fn is_table(self) -> bool {
        self.parsed().is_table()
    }

    /// A string.
    pub fn text(self) -> Result<&'a str> {
        let text = self.parsed().as_str();
        text.ok_or_else(|| self.must_be("text in quotes"))
    }

    /// A file or folder, found as [`InputPath::named_in`] finds it.
    pub fn path(self) -> Result<PathBuf> {
        match self.text()? {
            "" => Err(self.must_be("a file's name, not empty")),
            // The `\t` of "sounds\tone.wav" is a tab.
            name if name.contains(char::is_control) => Err(self.error(BACKSLASH)),
            name if name.contains(char::REPLACEMENT_CHARACTER) => {
                Err(self.error("this name is in an old encoding; save the file as UTF-8"))
            }
            name => Ok(InputPath::named_in(&self.document.path, name).into()),
        }
    }

    fn as_number(self) -> Option<f64> {
        match self.parsed() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => Some(self.as_integer()? as f64),
        }
    }

    fn as_integer(self) -> Option<i128> {
        let integer = self.parsed().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    /// A number, with or without a point.
    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = self.as_number().filter(|number| range.contains(number));
        let (low, high) = range.into_inner();
        number.ok_or_else(|| self.must_be_bare(format_args!("a number from {low} to {high}")))
    }

    /// Any number, for a reader that checks its range later. It may be infinite, or NaN.
    pub fn float(self) -> Result<f32> {
        Ok(self.as_number().ok_or_else(|| self.must_be_bare("a number"))? as f32)
    }

    /// A whole number. `4.0` will do.
    pub fn whole<T: TryFrom<i128> + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let pointed = || Some(self.as_number().filter(|it| it.fract() == 0.0)? as i128);
        let whole = self.as_integer().or_else(pointed);
        let whole = whole.and_then(|it| T::try_from(it).ok().filter(|it| range.contains(it)));
        let (low, high) = range.into_inner();
        whole.ok_or_else(|| self.must_be_bare(format_args!("a whole number from {low} to {high}")))
    }

    /// The choice that the value names, as [`choose`] finds it. `5.1` needs no quotes.
    pub fn choice<T: Copy>(self, choices: &[(impl AsRef<str>, T)]) -> Result<T> {
        let word = match self.parsed() {
            DeValue::Float(float) => float.as_str(),
            other => other.as_str().unwrap_or_default(),
        };
        choose(word, choices).map_err(|wanted| self.must_be(wanted))
    }

    /// The items of an array.
    pub fn items(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        let items = self.parsed().as_array()?.iter();
        Some(items.map(move |value| Self { value, is_in_array: true, ..self }))
    }

    /// The items of an array of exactly `N`, whose `shape` is shown if it is not.
    pub fn tuple<const N: usize>(self, shape: &str) -> Result<[Self; N]> {
        let items = self.items().map(Vec::from_iter).unwrap_or_default();
        items.try_into().map_err(|_| self.must_be(shape))
    }
}
