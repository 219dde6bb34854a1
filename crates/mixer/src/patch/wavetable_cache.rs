//! Shares wavetables among patches, and bounds their memory.
//!
//! A few hundred bytes of harmonics make over 100 kB of tables. Unshared and unbounded, a small bank
//! could take all the memory that there is.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use super::Wavetable;

/// The most memory that a program's wavetables may take.
const MAX_BYTES: usize = 512 << 20;

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(|| Mutex::new(Cache::new(MAX_BYTES)));

/// There is no room for another [`Wavetable`] until some are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the wavetables for the `harmonics` of all loaded patches are at their limit of {} MiB", MAX_BYTES >> 20)]
pub struct WavetablesFull;

impl Wavetable {
    /// The sum of sines whose amplitudes are `harmonics`, from the fundamental up. Equal lists share
    /// one table.
    pub fn of_harmonics(harmonics: &[f32]) -> Result<Arc<Self>, WavetablesFull> {
        CACHE.lock().unwrap_or_else(PoisonError::into_inner).get(harmonics)
    }
}

struct Cache {
    /// Each table and its size, by the bits of its harmonics. It may have been dropped.
    tables: HashMap<Box<[u32]>, (Weak<Wavetable>, usize)>,
    /// The sum of those sizes.
    bytes: usize,
    max_bytes: usize,
}

impl Cache {
    fn new(max_bytes: usize) -> Self {
        Self { tables: HashMap::new(), bytes: 0, max_bytes }
    }

    fn get(&mut self, harmonics: &[f32]) -> Result<Arc<Wavetable>, WavetablesFull> {
        let key: Box<[u32]> = harmonics.iter().map(|it| it.to_bits()).collect();
        if let Some(table) = self.tables.get(&key).and_then(|(table, _)| table.upgrade()) {
            return Ok(table);
        }
        if self.bytes >= self.max_bytes || self.tables.len() == self.tables.capacity() {
            self.tables.retain(|_, (table, _)| table.strong_count() > 0);
            self.bytes = self.tables.values().map(|(_, bytes)| bytes).sum();
        }
        if self.bytes >= self.max_bytes {
            return Err(WavetablesFull);
        }
        let table = Wavetable::new(harmonics);
        if self.tables.insert(key, (Arc::downgrade(&table), table.bytes())).is_none() {
            self.bytes += table.bytes();
        }
        Ok(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_harmonics_share_a_table() {
        let [first, same, other] =
            [[1.0, 0.5], [1.0, 0.5], [1.0, 0.25]].map(|it| Wavetable::of_harmonics(&it).unwrap());
        assert!(Arc::ptr_eq(&first, &same) && !Arc::ptr_eq(&first, &other));
    }

    #[test]
    fn a_full_cache_refuses_new_tables_until_one_is_dropped() {
        let mut cache = Cache::new(3 * Wavetable::new(&[1.0]).bytes());
        let mut tables = Vec::from([0.1, 0.2, 0.3].map(|level| cache.get(&[level]).unwrap()));
        assert_eq!(cache.get(&[0.4]).err(), Some(WavetablesFull));
        assert!(cache.get(&[0.3]).is_ok());
        tables.pop();
        assert!(cache.get(&[0.4]).is_ok());
    }
}
