//! Events that many snapshots list, and that must sound once.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Remembers events by their ids, in bounded memory.
///
/// When it has too many, it evicts the earliest, and from then on treats any event that is no later
/// as already seen. So a flood can cost a late event its sound, but never plays one again.
#[derive(Clone, Debug)]
pub struct Once {
    capacity: usize,
    /// Each event's time, by a 64-bit hash of its id, so that a long id takes no more room.
    known: HashMap<u64, f64>,
    /// The time of the latest event that was forgotten.
    horizon: f64,
}

impl Once {
    /// Once it has twice `capacity` events, it keeps only the latest `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, known: HashMap::new(), horizon: f64::NEG_INFINITY }
    }

    /// Takes in an event and its time, and says whether it is new.
    pub fn is_new(&mut self, id: impl Hash, time: f64) -> bool {
        let is_new = self.learn(id, time);
        self.trim();
        is_new
    }

    /// Takes in all of one snapshot's events, and gives those that are new, however many they
    /// are. `identify` gives an event's id and time.
    pub fn sift<Event, Id: Hash>(
        &mut self,
        events: impl IntoIterator<Item = Event>,
        identify: impl Fn(&Event) -> (Id, f64),
    ) -> Vec<Event> {
        let new = Vec::from_iter(events.into_iter().filter(|event| {
            let (id, time) = identify(event);
            self.learn(id, time)
        }));
        self.trim();
        new
    }

    fn learn(&mut self, id: impl Hash, time: f64) -> bool {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(id);
        time > self.horizon && self.known.insert(hash, time).is_none()
    }

    fn trim(&mut self) {
        let most = self.capacity.saturating_mul(2);
        if self.known.len() > most {
            let mut times = Vec::from_iter(self.known.values().copied());
            self.horizon = *times.select_nth_unstable_by(self.capacity, |a, b| b.total_cmp(a)).1;
            self.known.retain(|_, time| *time > self.horizon);
            self.known.shrink_to(most);
        }
    }
}
