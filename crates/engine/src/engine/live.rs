//! Voices that the audio thread pulls: the game's own generators, and live sound.

use std::time::Duration;

use roomtone_mixer::{Format, Generated, Generator, JitterBuffer, LiveInput};

use super::Engine;
use crate::{Play, SoundError, Voice};

impl Engine {
    /// Starts a voice that plays what a [`Generator`] makes, at its own rate and channels.
    ///
    /// It is placed and controlled like any voice, but does not loop or seek. It is not called while
    /// the voice is paused or virtual, and it is dropped on this thread.
    ///
    /// ```
    /// # use roomtone::{Config, Engine, Play};
    /// # let mut audio = Engine::offline(Config::default());
    /// let mut phase = 0.0_f32;
    /// let hum = move |out: &mut [f32]| {
    ///     for sample in out {
    ///         phase = (phase + 110.0 / 48_000.0).fract();
    ///         *sample = 0.2 * (phase * std::f32::consts::TAU).sin();
    ///     }
    /// };
    /// audio.play_generator(48_000, 1, hum, Play::at([3.0, 0.0, 0.0]))?;
    /// # Ok::<(), roomtone::SoundError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 8 channels, at 1,000 to 192,000 Hz.
    pub fn play_generator(
        &mut self,
        rate: u32,
        channels: usize,
        generator: impl Generator,
        play: Play,
    ) -> Result<Voice, SoundError> {
        let generated = Generated::new(Box::new(generator), format(rate, channels)?);
        let started = self.voices.play_generated(generated, &play, &mut self.environment);
        Ok(started.unwrap_or_else(|reason| self.voices.refuse(None, reason)))
    }

    /// Starts a voice for sound that arrives in real time, such as voice chat, through a jitter buffer.
    ///
    /// The buffer keeps `margin` of sound in hand for a packet that is late: 40 ms suits most networks.
    /// It follows a sender whose clock is up to 1% off, and within a second of a stall it skips the
    /// lag that the stall has left. For sound that must all be heard, use a [queue](Self::play_queue).
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use roomtone::{Config, Engine, Play};
    /// # let mut audio = Engine::offline(Config::default());
    /// # let packet = [0.0; 320];
    /// let margin = Duration::from_millis(40);
    /// let (voice, mut input) = audio.play_live(16_000, 1, margin, Play::at([3.0, 0.0, 0.0]))?;
    /// // On the network's thread:
    /// input.push(&packet);
    /// # Ok::<(), roomtone::SoundError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::play_generator`].
    pub fn play_live(
        &mut self,
        rate: u32,
        channels: usize,
        margin: Duration,
        play: Play,
    ) -> Result<(Voice, LiveInput), SoundError> {
        let (input, buffer) = JitterBuffer::new(format(rate, channels)?, margin);
        Ok((self.play_generator(rate, channels, buffer, play)?, input))
    }
}

fn format(rate: u32, channels: usize) -> Result<Format, SoundError> {
    Format::usual(rate, channels).map_err(|fault| SoundError::new("generator", fault))
}
