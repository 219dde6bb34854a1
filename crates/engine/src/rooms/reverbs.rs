//! The mixer's fixed pool of reverbs, and who has each.

use std::collections::VecDeque;

use roomtone_mixer::{Command, MAX_REVERBS, ReverbParams};

use crate::console::Console;
use crate::tracked::Tracked;
use crate::{Reverb, limits};

/// The first is the listener's room's, and the game may take the others.
pub struct Reverbs {
    /// The parameters that the mixer has for each, and the generation of its present handle.
    slots: Tracked<[(ReverbParams, u32); MAX_REVERBS]>,
    /// The gain that the mixer has for each.
    gains: [f32; MAX_REVERBS],
    /// The one freed longest ago goes first, so that a tail has time to ring out.
    free: VecDeque<u8>,
    /// Whether voices send to any of them.
    is_enabled: Tracked<bool>,
}

impl Reverbs {
    pub fn new() -> Self {
        Self {
            slots: Tracked::new([(ReverbParams::default(), 0); _]),
            gains: [1.0; _],
            free: (1..MAX_REVERBS as u8).collect(),
            is_enabled: Tracked::new(true),
        }
    }

    /// Counts the changes that sends depend on.
    pub fn revision(&self) -> u64 {
        self.slots.revision() + self.is_enabled.revision()
    }

    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.is_enabled.set(Some(is_enabled));
    }

    #[inline]
    pub fn is_enabled(&self) -> bool {
        *self.is_enabled
    }

    pub fn claim(&mut self) -> Option<Reverb> {
        let index = self.free.pop_front()?;
        let (_, generation) = &mut self.slots.untracked()[usize::from(index)];
        *generation = generation.wrapping_add(1);
        Some(Reverb { index, generation: *generation })
    }

    pub fn release(&mut self, reverb: Reverb) {
        if reverb != Reverb::ROOM && self.params(reverb).is_some() {
            self.slots[usize::from(reverb.index)].1 = reverb.generation.wrapping_add(1);
            self.free.push_back(reverb.index);
        }
    }

    #[inline]
    pub fn params(&self, reverb: Reverb) -> Option<&ReverbParams> {
        let (params, generation) = &self.slots[usize::from(reverb.index)];
        (*generation == reverb.generation).then_some(params)
    }

    pub fn set(&mut self, reverb: Reverb, params: ReverbParams, console: &mut Console) {
        if self.params(reverb).is_some_and(|old| *old != params) {
            self.slots[usize::from(reverb.index)].0 = params;
            console.push(Command::Reverb(reverb.index.into(), params));
        }
    }

    pub fn room_gain(&self) -> f32 {
        self.gains[0]
    }

    pub fn set_gain(&mut self, reverb: Reverb, gain: f32, console: &mut Console) {
        let index = usize::from(reverb.index);
        if self.params(reverb).is_some() && limits::set(&mut self.gains[index], Some(gain)) {
            console.push(Command::ReverbGain(index, gain));
            if reverb == Reverb::ROOM {
                console.push(Command::ReverberationGain(gain));
            }
        }
    }
}
