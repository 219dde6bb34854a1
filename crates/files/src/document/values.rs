//! Single values that check themselves as they are read.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};
use toml::Spanned;

use super::BACKSLASH;
use crate::choose;

/// Unwraps a key: an `Option<Spanned<Gain>>` gives an `Option<f32>`.
pub trait Setting {
    /// What is inside.
    type Value;

    /// The value, without its span or its newtype.
    fn value(&self) -> Self::Value;
}

impl<T: Setting> Setting for Option<T> {
    type Value = Option<T::Value>;

    fn value(&self) -> Self::Value {
        self.as_ref().map(T::value)
    }
}

impl<T: Setting> Setting for Spanned<T> {
    type Value = T::Value;

    fn value(&self) -> T::Value {
        self.get_ref().value()
    }
}

impl Setting for bool {
    type Value = Self;

    fn value(&self) -> Self {
        *self
    }
}

/// Declares a newtype that is read by a serde `Visitor`. The crate must depend on `serde`.
#[macro_export]
macro_rules! setting {
    ($(#[$doc:meta])* $vis:vis $name:ident($type:ty) = $visitor:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        $vis struct $name($type);

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(input: D) -> ::std::result::Result<Self, D::Error> {
                input.deserialize_any($visitor).map(|value| Self(value as $type))
            }
        }

        impl $crate::document::Setting for $name {
            type Value = $type;

            fn value(&self) -> $type {
                self.0
            }
        }
    };
}

/// Declares numbers in ranges: `number!(pub Gain(f32) = 0.0..=1_000.0)`.
#[macro_export]
macro_rules! number {
    ($($(#[$doc:meta])* $vis:vis $name:ident($type:ty) = $range:expr);* $(;)?) => {
        $($crate::setting!($(#[$doc])* $vis $name($type) = $crate::document::Number($range));)*
    };
}

/// Declares whole numbers in ranges: `whole!(Track(u8) = 1..=99)`.
#[macro_export]
macro_rules! whole {
    ($($(#[$doc:meta])* $vis:vis $name:ident($type:ty) = $range:expr);* $(;)?) => {
        $($crate::setting!($(#[$doc])* $vis $name($type) = $crate::document::Whole::<$type>($range));)*
    };
}

/// Declares names for the values of other types: `choice!(Switch(bool) = [("on", true), ...])`.
#[macro_export]
macro_rules! choice {
    ($($(#[$doc:meta])* $vis:vis $name:ident($type:ty) = $choices:expr);* $(;)?) => {
        $($crate::setting!($(#[$doc])* $vis $name($type) = $crate::document::Keyword(&$choices[..]));)*
    };
}

/// Visits a number in a range, with or without a point.
pub struct Number(pub RangeInclusive<f64>);

impl Visitor<'_> for Number {
    type Value = f64;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "a number from {} to {}", self.0.start(), self.0.end())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f64, E> {
        let outside = || E::invalid_value(Unexpected::Float(number), &self);
        self.0.contains(&number).then_some(number).ok_or_else(outside)
    }
}

/// Visits a whole number in a range. `4.0` will do.
pub struct Whole<T>(pub RangeInclusive<T>);

impl<T: TryFrom<i128> + PartialOrd + Display> Visitor<'_> for Whole<T> {
    type Value = T;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "a whole number from {} to {}", self.0.start(), self.0.end())
    }

    fn visit_i64<E: Error>(self, whole: i64) -> Result<T, E> {
        self.visit_i128(whole.into())
    }

    fn visit_u64<E: Error>(self, whole: u64) -> Result<T, E> {
        self.visit_i128(whole.into())
    }

    fn visit_i128<E: Error>(self, whole: i128) -> Result<T, E> {
        let whole = T::try_from(whole).ok().filter(|whole| self.0.contains(whole));
        whole.ok_or_else(|| E::invalid_value(Unexpected::Other("integer"), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        match number.fract() == 0.0 {
            true => self.visit_i128(number as i128),
            false => Err(E::invalid_value(Unexpected::Float(number), &self)),
        }
    }
}

/// Visits one of some named choices, as [`choose`] finds it. `5.1` needs no quotes.
pub struct Keyword<'a, S, T>(pub &'a [(S, T)]);

impl<S: AsRef<str>, T: Copy> Visitor<'_> for Keyword<'_, S, T> {
    type Value = T;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "one of {}", Vec::from_iter(self.0.iter().map(|it| it.0.as_ref())).join(", "))
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<T, E> {
        choose(word, self.0).map_err(|_| E::invalid_value(Unexpected::Str(word), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// The name of a file or folder, for [`Document::find`](super::Document::find).
#[derive(Clone, Debug)]
pub struct FileName(String);

impl FileName {
    /// As it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for FileName {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(FileNameVisitor)
    }
}

struct FileNameVisitor;

impl Visitor<'_> for FileNameVisitor {
    type Value = FileName;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("a file's name, in quotes")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<FileName, E> {
        if name.is_empty() {
            Err(E::invalid_value(Unexpected::Str(name), &"a file's name, not empty"))
        } else if name.contains(char::is_control) {
            // The `\t` of "sounds\tone.wav" is a tab.
            Err(E::custom(BACKSLASH))
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            Err(E::custom("this name is in an old encoding; save the file as UTF-8"))
        } else {
            Ok(FileName(name.to_owned()))
        }
    }
}
