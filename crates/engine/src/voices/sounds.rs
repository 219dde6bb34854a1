//! The sounds that are loaded, and what all the voices of each share.

use std::collections::BTreeMap;

use fastrand::Rng;
use slotmap::{DefaultKey, SlotMap};

use super::instances::Instances;
use crate::console::Automation;
use crate::sound::Picker;
use crate::voice::Record;
use crate::{InstanceCap, Sound, SoundSet};

pub(super) struct Loaded {
    pub set: SoundSet,
    pub picker: Picker,
    /// Whether the engine's default cap applies, in place of the set's.
    has_default_cap: bool,
    pub instances: Instances,
    /// Those that the game has moved for the whole sound, by their names.
    pub controls: BTreeMap<Box<str>, Automation>,
}

pub struct Sounds {
    pub(super) loaded: SlotMap<DefaultKey, Loaded>,
    /// The cap of each sound that has not been given its own.
    pub default_cap: Option<InstanceCap>,
    /// Seeds each sound in turn.
    seeds: Rng,
}

impl Sounds {
    pub fn new(default_cap: Option<InstanceCap>, seeds: Rng) -> Self {
        Self { loaded: SlotMap::new(), default_cap, seeds }
    }

    pub fn len(&self) -> usize {
        self.loaded.len()
    }

    pub fn add(&mut self, set: SoundSet) -> Sound {
        Sound(self.loaded.insert(Loaded {
            picker: Picker::new(self.seeds.fork()),
            has_default_cap: set.cap.is_none(),
            instances: Instances::default(),
            controls: BTreeMap::new(),
            set: set.clamped(),
        }))
    }

    /// Gives the old set, if the sound is loaded.
    pub fn replace(&mut self, sound: Sound, set: SoundSet) -> Option<SoundSet> {
        let loaded = self.loaded.get_mut(sound.0)?;
        loaded.has_default_cap = set.cap.is_none();
        Some(std::mem::replace(&mut loaded.set, set.clamped()))
    }

    pub fn get(&self, sound: Sound) -> Option<&SoundSet> {
        Some(&self.loaded.get(sound.0)?.set)
    }

    pub fn get_mut(&mut self, sound: Sound) -> Option<&mut SoundSet> {
        Some(&mut self.loaded.get_mut(sound.0)?.set)
    }

    pub fn set_cap(&mut self, sound: Sound, cap: Option<InstanceCap>) {
        if let Some(loaded) = self.loaded.get_mut(sound.0) {
            (loaded.set.cap, loaded.has_default_cap) = (cap, false);
        }
    }

    /// The cap in force.
    pub(super) fn cap(&self, sound: Sound) -> Option<InstanceCap> {
        let loaded = self.loaded.get(sound.0)?;
        if loaded.has_default_cap { self.default_cap } else { loaded.set.cap }
    }

    /// Takes a voice out of its sound's ranking.
    #[cold]
    pub(super) fn unrank(&mut self, record: &mut Record) {
        let loaded = record.sound().and_then(|sound| self.loaded.get_mut(sound.0));
        if let Some((index, loaded)) = record.ranked_as.take().zip(loaded) {
            loaded.instances.unrank(index);
        }
    }
}
