//! The game's own reverbs.

use roomtone_mixer::{Command, ReverbParams};

use super::Engine;
use crate::{Reverb, limits};

impl Engine {
    /// Turns all reverb on or off: the room's and the game's own. While it is off, nothing is sent
    /// to them, so their tails ring out and they then cost nothing. Rooms still shape the tone.
    pub fn set_reverb_enabled(&mut self, is_enabled: bool) {
        self.changes.scene |= limits::set(&mut self.reverbs.is_enabled, Some(is_enabled));
    }

    /// Starts a reverb for the game's own [sends](crate::Play::sends). There can be seven at once,
    /// beside the room's; after that this gives `None`. A silent reverb costs nothing.
    pub fn add_reverb(&mut self, params: ReverbParams) -> Option<Reverb> {
        // The level's rooms borrow what the game does not use.
        if self.reverbs.are_all_taken() {
            self.changes.scene |= self.hearing.next_rooms.give_way(&mut self.reverbs);
        }
        let reverb = self.reverbs.claim()?;
        self.set_reverb(reverb, params);
        self.set_reverb_gain(reverb, 1.0);
        Some(reverb)
    }

    /// Gives a reverb back. Its tail rings out.
    pub fn remove_reverb(&mut self, reverb: Reverb) {
        self.changes.scene |= self.reverbs.release(reverb);
    }

    /// Changes one of the game's reverbs, with no click. [`Reverb::ROOM`] follows the room instead.
    pub fn set_reverb(&mut self, reverb: Reverb, params: ReverbParams) {
        if reverb != Reverb::ROOM {
            self.send_reverb(reverb, params.clamped());
        }
    }

    /// A reverb's parameters.
    pub fn reverb(&self, reverb: Reverb) -> Option<ReverbParams> {
        self.reverbs.params(reverb).copied()
    }

    /// Sets the linear gain of a reverb's output, from 0 to 1,000. It is 1 at first.
    pub fn set_reverb_gain(&mut self, reverb: Reverb, gain: f32) {
        if let Some(gain) = limits::gain(gain)
            && self.reverbs.set_gain(reverb, gain)
        {
            self.remote.push(Command::ReverbGain(reverb.index.into(), gain));
        }
    }

    pub(super) fn send_reverb(&mut self, reverb: Reverb, params: ReverbParams) {
        if self.reverbs.set(reverb, params) {
            self.remote.push(Command::Reverb(reverb.index.into(), params));
            self.changes.scene = true;
        }
    }
}
