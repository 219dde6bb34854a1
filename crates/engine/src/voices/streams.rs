//! Voices that play streams, which decode only while their voices are real.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use roomtone_mixer::Feed;

use super::Records;
use crate::sound::{Stream, StreamState, Streamed, Streamer};
use crate::voice::Playing;
use crate::{SoundWarning, Voice};

pub struct Streams {
    streamer: Streamer,
    /// The voices that stream, and any that have ended since the last review.
    pub voices: Vec<Voice>,
    warnings: (Sender<SoundWarning>, Receiver<SoundWarning>),
}

impl Streams {
    pub fn new(streamer: Streamer) -> Self {
        Self { streamer, voices: Vec::new(), warnings: mpsc::channel() }
    }

    /// Starts a stream. Unless its voice is sure to be real, it waits for [`Self::review`].
    pub fn start(
        &mut self,
        sound: Arc<Streamed>,
        first: u64,
        lap: Option<Range<u64>>,
        is_sure: bool,
    ) -> (Box<Feed>, Arc<StreamState>) {
        let (stream, feed) = Stream::new(sound, first, lap, self.warnings.0.clone());
        let state = stream.state();
        if is_sure {
            state.set_real(true);
        }
        self.streamer.add(stream);
        (feed, state)
    }

    /// Tells each stream whether its voice is real.
    pub fn review(&mut self, records: &Records) {
        let mut has_changes = false;
        self.voices.retain(|voice| {
            let Some(record) = records.get(voice.0) else { return false };
            if let Playing::Sound { stream: Some(stream), .. } = &record.playing {
                has_changes |= stream.set_real(record.is_real);
            }
            true
        });
        if has_changes {
            self.streamer.wake();
        }
    }

    /// Fills the streams, if they have no worker to do it.
    pub fn fill(&mut self) {
        self.streamer.fill();
    }

    /// The damage that streams have met since the last call.
    pub fn warnings(&self) -> impl Iterator<Item = SoundWarning> {
        self.warnings.1.try_iter()
    }
}
