//! The answers to "why is it silent?"

use super::Engine;
use crate::{AudioLoad, LostVoice, Voice, VoiceReport};

impl Engine {
    /// Every voice, real and virtual, in no order.
    pub fn voices(&self) -> impl Iterator<Item = Voice> {
        self.voices.handles()
    }

    /// A voice's level, and what took it there. If the voice is gone, see [`Self::lost_voices`], and
    /// if the whole game is silent, [`Self::sound_status`].
    ///
    /// ```
    /// # use roomtone::{Bus, Config, Engine, Play, Silence, SoundData};
    /// # let mut audio = Engine::offline(Config::default());
    /// # let goat = audio.add_sound(SoundData::from_samples(48_000, 1, &[0.5; 480])?);
    /// let bleat = audio.play(goat, Play::at([0.0, 0.0, -10.0]));
    /// audio.set_bus_muted(Bus::Effects, true);
    ///
    /// let report = audio.inspect(bleat).unwrap();
    /// assert_eq!(report.silence, Some(Silence::Bus(Bus::Effects)));
    /// assert_eq!(report.distance.0.round(), -20.0);
    /// println!("{report}");
    /// # Ok::<(), roomtone::SoundError>(())
    /// ```
    pub fn inspect(&self, voice: Voice) -> Option<VoiceReport> {
        let record = self.voices.get(voice)?;
        Some(crate::inspection::weigh(voice, record, &self.voices.console, &self.environment))
    }

    /// The last 256 plays that were refused or stolen, oldest first.
    pub fn lost_voices(&self) -> impl Iterator<Item = LostVoice> {
        self.voices.lost.iter().copied()
    }

    /// The audio thread's load, and its dropouts. An engine with no device is timed from the first call.
    pub fn audio_load(&self) -> AudioLoad {
        let effect_faults = self.voices.console.readings().effect_faults();
        #[cfg(feature = "devices")]
        if let Some(output) = &self.output {
            return AudioLoad { effect_faults, dropouts: output.dropouts(), ..self.load.read() };
        }
        AudioLoad { effect_faults, ..self.load.read() }
    }
}
