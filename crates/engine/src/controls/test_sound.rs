//! The sound of the button that says "test".

use crate::patch::{Envelope, Layer};
use crate::{Patch, SoundData};

/// A chime that rises by a fifth, high enough for the smallest speakers.
pub fn test_sound() -> SoundData {
    let note = |delay, hertz: f32| {
        Layer::sine(hertz).level(0.5).envelope(Envelope::struck(0.005, 0.7).delay(delay))
    };
    let chime = Patch::new().layer(note(0.0, 660.0)).layer(note(0.2, 990.0));
    SoundData::from_patch(&chime).expect("its numbers are in range")
}
