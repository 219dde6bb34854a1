//! Voices that play what the game queues: video, voice chat, an emulator's output.

use roomtone_mixer::{Format, Source};

use super::Engine;
use crate::sound::Content;
use crate::voice::{Playing, Queue};
use crate::{Play, QueueStatus, SoundData, SoundError, SoundFault, Voice};

impl Engine {
    /// Starts a voice that plays the buffers given to [`Self::queue`], end to end with no seam.
    ///
    /// When it runs dry it cuts off, with no fade, and waits until there is more or the queue is
    /// [closed](Self::close_queue). It is placed and controlled like any voice, but does not loop
    /// or seek.
    ///
    /// ```
    /// # use roomtone::{Config, Engine, Play, SoundData};
    /// # let mut audio = Engine::offline(Config::default());
    /// # let decode_more = || vec![0.0; 1_600];
    /// let radio = audio.play_queue(16_000, 1, Play::at([3.0, 0.0, 0.0]))?;
    /// // Each frame, keep a quarter of a second in hand:
    /// while audio.queue_status(radio).is_some_and(|queue| queue.frames_left < 4_000) {
    ///     audio.queue(radio, &SoundData::from_samples(16_000, 1, &decode_more())?)?;
    /// }
    /// # Ok::<(), roomtone::SoundError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 8 channels, at 1,000 to 192,000 Hz.
    pub fn play_queue(
        &mut self,
        rate: u32,
        channels: usize,
        play: Play,
    ) -> Result<Voice, SoundError> {
        let format =
            Format::usual(rate, channels).map_err(|fault| SoundError::new("queue", fault))?;
        let started = self.make_room(None, &play).and_then(|_| {
            let (queue, feed) = Queue::new(format);
            self.start(Playing::Queue(queue), Source::Feed(feed), &format, 0, &play, false)
        });
        Ok(started.unwrap_or_else(|reason| self.refuse(None, reason)))
    }

    /// Adds a buffer to a queue. Nothing is copied, and the same buffer may be queued many times.
    /// If the voice is not an open queue, this does nothing.
    ///
    /// # Errors
    ///
    /// If the buffer is streamed, or its rate or channels are not the queue's.
    pub fn queue(&mut self, voice: Voice, buffer: &SoundData) -> Result<(), SoundError> {
        let played = self.offset(voice).unwrap_or(0);
        let Some(queue) = self.queue_mut(voice) else {
            return Ok(());
        };
        match &buffer.content {
            Content::Clip(clip) if clip.format() == queue.format() => {
                queue.push(clip.clone(), played)
            }
            _ => return Err(SoundError::new("queue", SoundFault::NotForQueue)),
        }
        self.top_up(voice);
        Ok(())
    }

    /// Says that a queue will get no more, so that its voice ends when it has played the rest.
    pub fn close_queue(&mut self, voice: Voice) {
        if let Some(queue) = self.queue_mut(voice) {
            queue.close();
            self.top_up(voice);
        }
    }

    /// How far a queue has got, if the voice is one.
    pub fn queue_status(&self, voice: Voice) -> Option<QueueStatus> {
        let record = self.voices.get(voice.0)?;
        let Playing::Queue(queue) = &record.playing else {
            return None;
        };
        Some(queue.status(self.remote.position(record.slot)))
    }

    pub(super) fn top_up_queues(&mut self) {
        for voice in std::mem::take(&mut self.backed_up) {
            self.top_up(voice);
        }
    }

    fn top_up(&mut self, voice: Voice) {
        if self.queue_mut(voice).is_some_and(Queue::top_up) && !self.backed_up.contains(&voice) {
            self.backed_up.push(voice);
        }
    }

    fn queue_mut(&mut self, voice: Voice) -> Option<&mut Queue> {
        match &mut self.voices.get_mut(voice.0)?.playing {
            Playing::Queue(queue) => Some(queue),
            Playing::Sound { .. } => None,
        }
    }
}
