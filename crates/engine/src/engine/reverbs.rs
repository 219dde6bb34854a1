//! The game's own reverbs.

use roomtone_mixer::ReverbParams;

use super::Engine;
use crate::{Reverb, limits};

impl Engine {
    /// Turns all reverb on or off: the room's, a level's and the game's own. While it is off, nothing is sent
    /// to them, so their tails ring out and they then cost nothing. Rooms still shape the tone.
    pub fn set_reverb_enabled(&mut self, is_enabled: bool) {
        self.environment.reverbs.set_enabled(is_enabled);
    }

    /// Starts a reverb for the game's own [sends](crate::Play::sends). There can be seven at once,
    /// beside the room's; after that this gives `None`. A silent reverb costs nothing.
    pub fn add_reverb(&mut self, params: ReverbParams) -> Option<Reverb> {
        let reverb = self.environment.reverbs.claim()?;
        self.set_reverb(reverb, params);
        self.set_reverb_gain(reverb, 1.0);
        Some(reverb)
    }

    /// Gives a reverb back. Its tail rings out.
    pub fn remove_reverb(&mut self, reverb: Reverb) {
        self.environment.reverbs.release(reverb);
    }

    /// Changes one of the game's reverbs, with no click. [`Reverb::ROOM`] follows the room instead.
    pub fn set_reverb(&mut self, reverb: Reverb, params: ReverbParams) {
        if reverb != Reverb::ROOM {
            self.environment.reverbs.set(reverb, params.clamped(), &mut self.voices.console);
        }
    }

    /// A reverb's parameters.
    pub fn reverb(&self, reverb: Reverb) -> Option<ReverbParams> {
        self.environment.reverbs.params(reverb).copied()
    }

    /// Sets the linear gain of a reverb's output, from 0 to 1,000. It is 1 at first. That of
    /// [`Reverb::ROOM`] acts on a level's simulated reverb too.
    pub fn set_reverb_gain(&mut self, reverb: Reverb, gain: f32) {
        if let Some(gain) = limits::gain(gain) {
            self.environment.set_reverb_gain(reverb, gain, &mut self.voices.console);
        }
    }
}
