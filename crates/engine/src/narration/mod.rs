//! Narration from a CD's tracks: one line at a time, on the speech bus.

mod line;

use roomtone_mixer::Bus;

use crate::console::Trim;
use crate::environment::Environment;
use crate::voices::Voices;
use crate::{Load, Refusal, SoundData, Voice, VoiceState};
pub use line::Line;

#[derive(Default)]
pub struct Narrator {
    pub rip: Option<Load>,
    /// The line that was last asked for.
    voice: Voice,
    /// Lines before it, which may be going on until a planned start.
    earlier: Vec<Voice>,
}

impl Narrator {
    pub fn speak(
        &mut self,
        line: &Line,
        voices: &mut Voices,
        environment: &mut Environment,
    ) -> Voice {
        self.earlier.push(self.voice);
        self.earlier.retain(|&voice| voices.state(voice) != VoiceState::Stopped);
        for &voice in &self.earlier {
            voices.stop_at(voice, line.play.start, line.interruption);
        }
        let console = &voices.console;
        let is_off =
            console.bus_gain(Bus::Speech) == 0.0 || console.trim(Bus::Speech, Trim::Ini) == 0.0;
        let started = match self.rip.clone() {
            _ if is_off => Err(Refusal::SpeechOff),
            None => Err(Refusal::NoNarration),
            Some(rip) => {
                voices.play_data(SoundData::unopened(rip, line.excerpt), &line.play, environment)
            }
        };
        self.voice = started.unwrap_or_else(|reason| voices.refuse(None, reason));
        self.voice
    }

    pub fn speaking(&self, voices: &Voices) -> Option<Voice> {
        let state = voices.state(self.voice);
        matches!(state, VoiceState::Playing | VoiceState::Paused).then_some(self.voice)
    }
}
