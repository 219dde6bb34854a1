//! What lets an engine be `Sync` though its ring buffers are not.

use std::sync::{Mutex, PoisonError};

/// A value that is `Sync` because only `&mut` reaches it. The mutex is never locked.
pub struct Exclusive<T>(Mutex<T>);

impl<T> Exclusive<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    #[inline]
    pub fn get(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}
