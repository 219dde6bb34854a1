//! Change detection, so that nobody has to remember a dirty flag.

use std::ops::{Deref, DerefMut};

/// A value that counts its changes. Any mutable borrow is taken for one.
///
/// Whoever depends on the value keeps the [revision](Self::revision) that it last saw. Revisions
/// only grow, so the sum of several serves as the revision of them all.
#[derive(Default)]
pub struct Tracked<T> {
    value: T,
    revision: u64,
}

impl<T> Tracked<T> {
    pub fn new(value: T) -> Self {
        Self { value, revision: 0 }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Counts a change that is yet to show in the value.
    pub fn touch(&mut self) {
        self.revision += 1;
    }

    /// Stores `value`, unless there is none or it is the same. Says whether it did.
    pub fn set(&mut self, value: Option<T>) -> bool
    where
        T: PartialEq,
    {
        let has_changed = crate::limits::set(&mut self.value, value);
        self.revision += u64::from(has_changed);
        has_changed
    }

    /// The value, for work that is no news to those who depend on it.
    pub fn untracked(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.revision += 1;
        &mut self.value
    }
}
