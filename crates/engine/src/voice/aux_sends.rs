//! A voice's sends to other buses.

use arrayvec::ArrayVec;
use roomtone_mixer::{AuxMixes, Bus, Filter, MAX_AUX_SENDS};

use crate::{Falloff, limits};

/// An auxiliary send, from one voice into a bus that is not its own. See
/// [`Engine::set_aux_sends`](crate::Engine::set_aux_sends).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AuxSend {
    /// The bus.
    pub to: Bus,
    /// The level and tone of the send.
    pub filter: Filter,
    /// How much of the voice's direction it keeps. At 1 that is all, and at 0 it surrounds the listener,
    /// which is the input that an echo or a reverb is made for.
    pub focus: f32,
    /// How it changes with the voice's distance and cone.
    pub falloff: Falloff,
}

impl AuxSend {
    /// One with a linear gain, which is heard from the voice's direction and fades as the voice does.
    pub const fn new(to: Bus, gain: f32) -> Self {
        Self { to, filter: Filter { gain, ..Filter::OPEN }, focus: 1.0, falloff: Falloff::Direct }
    }

    pub(crate) fn clamped(self) -> Option<Self> {
        let (filter, focus) =
            (limits::filter(self.filter)?, limits::clamped(self.focus, limits::UNIT)?);
        Some(Self { to: self.to, filter, focus, falloff: self.falloff.clamped() })
    }
}

#[derive(Default)]
pub struct AuxSends {
    pub sends: ArrayVec<AuxSend, MAX_AUX_SENDS>,
    /// How they are mixed, where the voice now is.
    pub mixes: AuxMixes,
    /// Whether the mixer lacks that.
    pub is_unsent: bool,
}
