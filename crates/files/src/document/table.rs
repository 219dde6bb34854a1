//! A table whose keys are all known.

use toml::de::DeTable;

use super::{Error, Result, Value};

/// A table with no unknown key: see [`Value::table`].
pub struct Table<'a> {
    whole: Value<'a>,
    entries: &'a DeTable<'a>,
    keys: &'static [&'static str],
}

impl<'a> Value<'a> {
    /// A table with no keys but `keys`.
    pub fn table(self, keys: &'static [&'static str]) -> Result<Table<'a>> {
        let entries = self.as_table()?;
        let unknown = entries
            .keys()
            .filter(|key| !keys.contains(&key.get_ref().as_ref()))
            .min_by_key(|key| key.span().start);
        if let Some(key) = unknown {
            let (name, keys) = (key.get_ref().escape_debug(), keys.join(", "));
            let cause = format!("unknown key `{name}`; the keys here are {keys}");
            return Err(self.place_of(key.span()).error(cause));
        }
        Ok(Table { whole: self, entries, keys })
    }

    /// The values of a table whose keys are the author's own names, in the file's order.
    pub fn entries(self) -> Result<Vec<Self>> {
        let mut entries: Vec<_> = self.as_table()?.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let values = entries.into_iter();
        Ok(values.map(|(key, it)| self.child(key.get_ref(), it)).collect())
    }

    fn as_table(self) -> Result<&'a DeTable<'a>> {
        let table = self.parsed().as_table();
        table.ok_or_else(|| self.must_be("a table"))
    }
}

impl<'a> Table<'a> {
    /// The key's value, if there is one.
    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        debug_assert!(self.keys.contains(&key), "`{key}` is not declared");
        Some(self.whole.child(key, self.entries.get(key)?))
    }

    /// The key's value, or an error that points at the table.
    pub fn require(&self, key: &'static str) -> Result<Value<'a>> {
        let missing = || self.whole.error(format_args!("`{key}` is missing"));
        self.get(key).ok_or_else(missing)
    }

    /// An error that points at the table.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.whole.error(cause)
    }

    /// What `read` makes of a key's value, if there is one.
    pub fn read<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Replaces `setting` with the key's number, if there is one.
    pub fn set(
        &self,
        setting: &mut f32,
        key: &'static str,
        range: std::ops::RangeInclusive<f64>,
    ) -> Result<()> {
        if let Some(value) = self.get(key) {
            *setting = value.number(range)? as f32;
        }
        Ok(())
    }

    /// Refuses any of `keys`, which would do nothing: each `needs` something that is not there.
    pub fn forbid(&self, keys: &[&'static str], needs: &str) -> Result<()> {
        match keys.iter().find_map(|key| self.get(key)) {
            Some(value) => Err(value.error(format_args!("`{}` needs {needs}", value.name()))),
            None => Ok(()),
        }
    }
}
