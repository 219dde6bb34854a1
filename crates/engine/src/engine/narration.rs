//! Narration from a CD's tracks.

use std::path::Path;

use roomtone_mixer::Bus;

use super::Engine;
use crate::{Line, Load, Refusal, SoundData, Voice, VoiceState};

#[derive(Default)]
pub(super) struct Narrator {
    rip: Option<Load>,
    /// The line that was last asked for.
    voice: Voice,
    /// Lines before it, which may be going on until a planned start.
    earlier: Vec<Voice>,
}

impl Engine {
    /// Says where the narration is: a folder of `trackNN.cdr`, or a disc image's cue sheet. Nothing
    /// is opened until a line is [spoken](Self::speak).
    pub fn set_narration(&mut self, rip: impl AsRef<Path>) {
        self.narrator.rip = Some(Load::file(rip));
    }

    /// Streams a [`Line`] on the speech bus, and fades out the one before. The voice can be paused,
    /// sought and stopped as any other.
    ///
    /// The track is found and read on another thread. If it is missing or unreadable, the voice
    /// ends at once with [`EndReason::Failed`](crate::EndReason::Failed). While the speech bus's
    /// gain or its volume in [`config.ini`](Self::apply_ini) is 0, speech is off: the line is
    /// [refused](Refusal::SpeechOff), and nothing is opened.
    pub fn speak(&mut self, line: impl Into<Line>) -> Voice {
        let line = line.into();
        let mut earlier = std::mem::take(&mut self.narrator.earlier);
        earlier.push(self.narrator.voice);
        earlier.retain(|&voice| self.state(voice) != VoiceState::Stopped);
        for &voice in &earlier {
            self.stop_at(voice, line.play.start, line.interruption);
        }
        self.narrator.earlier = earlier;
        self.narrator.voice = self.try_speak(&line).unwrap_or_else(|it| self.refuse(None, it));
        self.narrator.voice
    }

    /// The voice of the line that is being spoken, unless that has ended or is fading out.
    pub fn speaking(&self) -> Option<Voice> {
        let state = self.state(self.narrator.voice);
        matches!(state, VoiceState::Playing | VoiceState::Paused).then_some(self.narrator.voice)
    }

    fn try_speak(&mut self, line: &Line) -> Result<Voice, Refusal> {
        if self.bus_gain(Bus::Speech) == 0.0 || self.buses[Bus::Speech as usize].ini_level == 0.0 {
            return Err(Refusal::SpeechOff);
        }
        let rip = self.narrator.rip.clone().ok_or(Refusal::NoNarration)?;
        self.make_room(None, &line.play)?;
        self.start_data(None, SoundData::unopened(rip, line.excerpt), &line.play, false)
    }
}
