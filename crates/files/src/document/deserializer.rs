//! Gives parsed TOML to serde.
//!
//! `toml`'s own deserializer will not do: it drops a tuple's surplus items, fills a struct from a
//! list, reads keys in alphabetical order, and gives its errors only as text.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Error, IntoDeserializer, Unexpected, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::DeValue;

use super::{Blame, Mistake, Result};
use crate::choose;

pub fn deserialize<T: DeserializeOwned>(top: &Spanned<DeValue>) -> Result<T> {
    T::deserialize(Value(top))
}

#[derive(Clone, Copy)]
struct Value<'a>(&'a Spanned<DeValue<'a>>);

impl<'a> Value<'a> {
    fn visit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let unusable = |visitor: &V| Mistake::invalid_type(Unexpected::Other("value"), visitor);
        match self.0.get_ref() {
            DeValue::String(text) => visitor.visit_borrowed_str(text),
            DeValue::Boolean(boolean) => visitor.visit_bool(*boolean),
            DeValue::Float(float) => match float.as_str().parse() {
                Ok(float) => visitor.visit_f64(float),
                Err(_) => Err(unusable(&visitor)),
            },
            DeValue::Integer(whole) => match i128::from_str_radix(whole.as_str(), whole.radix()) {
                Ok(whole) if i64::try_from(whole).is_ok() => visitor.visit_i64(whole as i64),
                Ok(whole) if u64::try_from(whole).is_ok() => visitor.visit_u64(whole as u64),
                _ => Err(unusable(&visitor)),
            },
            DeValue::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.iter().map(Value)))
            }
            DeValue::Table(table) => {
                let mut entries = Vec::from_iter(table.iter());
                entries.sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, it)| (&**key.get_ref(), Value(it)));
                visitor.visit_map(MapDeserializer::new(entries))
            }
            DeValue::Datetime(_) => Err(unusable(&visitor)),
        }
    }

    /// The names of the variants that would suit it, best first.
    fn shapes(self) -> &'static [&'static str] {
        match self.0.get_ref() {
            DeValue::String(_) => &["Text"],
            DeValue::Table(_) => &["Table"],
            DeValue::Array(items) if items.first().is_some_and(|it| it.get_ref().is_array()) => {
                &["Nested", "List"]
            }
            DeValue::Array(_) => &["List"],
            _ => &[],
        }
    }
}

impl<'a> de::Deserializer<'a> for Value<'a> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.visit(visitor).map_err(|mistake| mistake.or_at(self.0.span()))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value> {
        match self.0.get_ref() {
            DeValue::Array(items) if items.len() == length => self.deserialize_any(visitor),
            _ => Err(self.0.must_be(&visitor as &dyn de::Expected)),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if is_spanned(name) {
            return visitor.visit_map(SpannedDeserializer::new(self, self.0.span()));
        }
        let table = self.0.get_ref().as_table().ok_or_else(|| self.0.must_be("a table"))?;
        let unknown = table.keys().filter(|key| !keys.contains(&&**key.get_ref()));
        if let Some(key) = unknown.min_by_key(|key| key.span().start) {
            let (name, keys) = (key.get_ref().escape_debug(), keys.join(", "));
            return Err(key.error(format_args!("unknown key `{name}`; the keys here are {keys}")));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if name == "by-shape" {
            let shape = self.shapes().iter().find(|shape| variants.contains(shape));
            let tagged = MapDeserializer::new([(*shape.unwrap_or(&variants[0]), self)].into_iter());
            return visitor.visit_enum(MapAccessDeserializer::new(tagged));
        }
        let word = self.0.get_ref().as_str().unwrap_or_default();
        let variant = choose(word, &Vec::from_iter(variants.iter().map(|&it| (it, it))));
        visitor.visit_enum(variant.map_err(|wanted| self.0.must_be(wanted))?.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq map identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Mistake> for Value<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
