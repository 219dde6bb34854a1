//! Lists of tables, and tables of names.

use std::fmt::{self, Formatter};
use std::ops::Deref;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny};
use serde::de::{MapAccess, SeqAccess, Visitor};
use toml::Spanned;

/// The `[[key]]` tables of one key.
#[derive(Clone, Debug)]
pub struct Tables<T, const MAX: usize>(Vec<Spanned<T>>);

/// A table whose keys are the author's own names, in the file's order.
///
/// Reading stops after `MAX + 1` entries, so whoever gives a `MAX` must refuse more than that.
#[derive(Clone, Debug)]
pub struct Entries<T, const MAX: usize = { usize::MAX }>(Vec<(String, Spanned<T>)>);

macro_rules! list {
    ($name:ident of $item:ty) => {
        impl<T, const MAX: usize> Default for $name<T, MAX> {
            fn default() -> Self {
                Self(Vec::new())
            }
        }

        impl<T, const MAX: usize> Deref for $name<T, MAX> {
            type Target = [$item];

            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for $name<T, MAX> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_any(Self::default())
            }
        }
    };
}

list!(Tables of Spanned<T>);
list!(Entries of (String, Spanned<T>));

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for Tables<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("written [[{key}]], with two brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        if let Some(length) = items.size_hint().filter(|&length| length > MAX) {
            (0..MAX).try_for_each(|_| items.next_element::<IgnoredAny>().map(drop))?;
            items.next_element_seed(Surplus(length, format!("{MAX} [[{{key}}]] tables")))?;
        }
        while let Some(item) = items.next_element()? {
            self.0.push(item);
        }
        Ok(self)
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for Entries<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while self.0.len() <= MAX
            && let Some(entry) = entries.next_entry()?
        {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// Refuses the first table past a limit, so that the mistake points at it.
struct Surplus(usize, String);

impl<'de> DeserializeSeed<'de> for Surplus {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Surplus {
    type Value = ();

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<(), A::Error> {
        Err(Error::invalid_length(self.0, &self.1.as_str()))
    }
}
