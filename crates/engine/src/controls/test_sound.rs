//! The sound of the button that says "test".

use crate::environment::Environment;
use crate::patch::{Envelope, Layer};
use crate::voices::Voices;
use crate::{InstanceCap, Patch, Play, Sound, SoundData, Voice, WhenFull};

/// The sound is stale until it is first asked for.
#[derive(Default)]
pub struct TestSound(Sound);

impl TestSound {
    pub fn play(&mut self, voices: &mut Voices, environment: &mut Environment) -> Voice {
        if voices.sounds.get(self.0).is_none() {
            self.0 = voices.sounds.add(chime().into());
            voices.sounds.set_cap(self.0, Some(InstanceCap { max: 1, when_full: WhenFull::Steal }));
        }
        let play = Play { pauses_with_bus: false, ..Play::flat().priority(i16::MAX) };
        voices.play(self.0, play, environment).unwrap_or_else(|it| voices.refuse(Some(self.0), it))
    }
}

/// A chime that rises by a fifth, high enough for the smallest speakers.
fn chime() -> SoundData {
    let note = |delay, hertz: f32| {
        Layer::sine(hertz).level(0.5).envelope(Envelope::struck(0.005, 0.7).delay(delay))
    };
    let chime = Patch::new().layer(note(0.0, 660.0)).layer(note(0.2, 990.0));
    SoundData::from_patch(&chime).expect("its numbers are in range")
}
