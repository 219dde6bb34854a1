//! Narration from a CD's tracks.

use std::path::Path;

use super::Engine;
use crate::{Line, Load, Voice};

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
    /// [refused](crate::Refusal::SpeechOff), and nothing is opened.
    pub fn speak(&mut self, line: impl Into<Line>) -> Voice {
        self.narrator.speak(&line.into(), &mut self.voices, &mut self.environment)
    }

    /// The voice of the line that is being spoken, unless that has ended or is fading out.
    pub fn speaking(&self) -> Option<Voice> {
        self.narrator.speaking(&self.voices)
    }
}
