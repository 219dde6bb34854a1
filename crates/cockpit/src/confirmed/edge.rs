//! Changes from one snapshot to the next.

use std::cmp::Ordering;

/// Remembers a value, to tell when it changes. The first value does not count as a change.
#[derive(Clone, Debug)]
pub struct Edge<T>(Option<T>);

impl<T> Default for Edge<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone + PartialEq> Edge<T> {
    /// Takes the next value, and gives the one before if that was different.
    pub fn change(&mut self, value: &T) -> Option<T> {
        if self.0.as_ref() == Some(value) { None } else { self.0.replace(value.clone()) }
    }

    /// Takes the next value, and compares it with the one before. `true` is greater than `false`.
    pub fn trend(&mut self, value: &T) -> Ordering
    where
        T: PartialOrd,
    {
        self.change(value).and_then(|old| value.partial_cmp(&old)).unwrap_or(Ordering::Equal)
    }
}
