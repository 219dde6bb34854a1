//! Simulated reflections: each voice's own reverberation, and the taps of the loudest.

mod values;

pub use values::{MAX_TAP_DELAY, MAX_TAPPED_VOICES, MAX_TAPS, Reverberation, Tap, Tone};

use crate::Slot;

/// What a batch brings for the reflections. It is applied after the commands and placements.
#[derive(Default)]
pub struct Updates {
    pub reverberations: Vec<(Slot, Reverberation)>,
    pub taps: Vec<(Slot, [Option<Tap>; MAX_TAPS])>,
}

impl Updates {
    pub fn is_empty(&self) -> bool {
        self.reverberations.is_empty() && self.taps.is_empty()
    }
}
