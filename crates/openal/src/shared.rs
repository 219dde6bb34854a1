//! What the contexts of a device have in common.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::buffer::Buffer;
use crate::effect::Effect;
use crate::filter::Filter;
use crate::names::Names;
use crate::pace::Pace;

#[derive(Default)]
pub struct Shared {
    pub buffers: Names<Arc<Buffer>>,
    pub filters: Names<Filter>,
    pub effects: Names<Effect>,
    /// How many sources each context may have.
    pub sources: usize,
    /// How many sends each source may have.
    pub sends: usize,
    pub pace: Pace,
}

/// Ignores poisoning, so that a panic in one call does not fail every later one.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
