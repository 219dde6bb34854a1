//! Voices that play what the game queues: video, voice chat, an emulator's output.

use std::sync::Arc;

use roomtone_mixer::{Clip, Format};

use super::Engine;
use crate::sound::Content;
use crate::voice::{Playing, Queue};
use crate::{Play, QueueStatus, SoundData, SoundError, SoundFault, Voice};

impl Engine {
    /// Starts a voice that plays what is given to [`Self::queue_samples`] and [`Self::queue`], end
    /// to end with no seam.
    ///
    /// When it runs dry its last frame dies away within 5 ms, and it waits until there is more or the
    /// queue is [closed](Self::close_queue). It is placed and controlled like any voice, but does
    /// not loop or seek.
    ///
    /// ```
    /// # use roomtone::{Config, Engine, Play};
    /// # let mut audio = Engine::offline(Config::default());
    /// # let decode_more = || vec![0.0; 1_600];
    /// let radio = audio.play_queue(16_000, 1, Play::at([3.0, 0.0, 0.0]))?;
    /// // Each frame, keep a quarter of a second in hand:
    /// while audio.queue_status(radio).is_some_and(|queue| queue.frames_left < 4_000) {
    ///     audio.queue_samples(radio, &decode_more())?;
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
        Ok(self.start_queue(format, Vec::new(), 0, &play))
    }

    /// Starts a queue that holds `buffers`, and keeps each until it is [taken out](Self::unqueue),
    /// as OpenAL's queues do. So it can start at an [offset](Play::offset), and can
    /// [loop](Self::set_looping) over all that it holds.
    ///
    /// # Errors
    ///
    /// If there are no buffers, or one is streamed or lacks the first's rate and channels.
    pub fn play_buffers<'a>(
        &mut self,
        buffers: impl IntoIterator<Item = &'a SoundData>,
        play: Play,
    ) -> Result<Voice, SoundError> {
        let mut buffers = buffers.into_iter().peekable();
        let format = *buffers.peek().ok_or_else(not_for_queue)?.format();
        let clips: Vec<_> = buffers.map(|it| clip_of(it, &format)).collect::<Result<_, _>>()?;
        let frames = clips.iter().map(|clip| u64::from(clip.frames())).sum();
        let first = play.offset.frames(format.rate()).min(frames);
        Ok(self.start_queue(format, clips, first, &play))
    }

    fn start_queue(
        &mut self,
        format: Format,
        clips: Vec<Arc<Clip>>,
        first: u64,
        play: &Play,
    ) -> Voice {
        let started = self.voices.play_queue(format, clips, first, play, &mut self.environment);
        started.unwrap_or_else(|reason| self.voices.refuse(None, reason))
    }

    /// Adds interleaved samples to a queue, in its rate and channels, where full scale is 1. If the
    /// voice is not an open queue, this does nothing.
    ///
    /// # Errors
    ///
    /// Unless they are a whole number of frames.
    pub fn queue_samples(&mut self, voice: Voice, samples: &[f32]) -> Result<(), SoundError> {
        let Some(format) = self.voices.edit_queue(voice, |queue| *queue.format()) else {
            return Ok(());
        };
        self.queue(voice, &SoundData::from_clip(Clip::from_floats(format, samples))?)
    }

    /// Adds a buffer to a queue. Nothing is copied, and the same buffer may be queued many times.
    /// If the voice is not an open queue, this does nothing.
    ///
    /// # Errors
    ///
    /// If the buffer is streamed, or its rate or channels are not the queue's.
    pub fn queue(&mut self, voice: Voice, buffer: &SoundData) -> Result<(), SoundError> {
        let played = self.offset(voice).unwrap_or(0);
        let pushed = self.voices.edit_queue(voice, |queue| {
            clip_of(buffer, queue.format()).map(|clip| queue.push(clip, played))
        });
        pushed.unwrap_or(Ok(()))
    }

    /// Takes up to `count` played buffers off the front of a queue. Its [offset](Self::offset)
    /// still counts their frames.
    pub fn unqueue(&mut self, voice: Voice, count: usize) {
        let played = self.offset(voice).unwrap_or(0);
        self.voices.edit_queue(voice, |queue| queue.forget(count.min(queue.processed(played))));
    }

    /// Says that a queue will get no more, so that its voice ends when it has played the rest.
    pub fn close_queue(&mut self, voice: Voice) {
        self.voices.edit_queue(voice, Queue::close);
    }

    /// How far a queue has got, if the voice is one.
    pub fn queue_status(&self, voice: Voice) -> Option<QueueStatus> {
        let record = self.voices.get(voice)?;
        let Playing::Queue(queue) = &record.playing else {
            return None;
        };
        Some(queue.status(self.voices.console.readings().position(record.slot)))
    }
}

fn clip_of(buffer: &SoundData, format: &Format) -> Result<Arc<Clip>, SoundError> {
    match &buffer.content {
        Content::Clip(clip) if clip.format() == format => Ok(clip.clone()),
        _ => Err(not_for_queue()),
    }
}

fn not_for_queue() -> SoundError {
    SoundError::new("queue", SoundFault::NotForQueue)
}
