//! A line of narration.

use std::time::Duration;

use roomtone_mixer::{Bus, Tween};

use crate::units::frames_in;
use crate::{Frame, Play};
use roomtone_decode::Excerpt;

/// A line for [`Engine::speak`](crate::Engine::speak): a CD track, or a part of one. A track's
/// number converts into the whole of it.
///
/// ```no_run
/// use std::time::Duration;
/// use roomtone::{Config, Engine, Line};
///
/// let mut audio = Engine::open(Config::default());
/// audio.set_narration("speech");
/// audio.speak(2);
/// // Later, and the first line fades out if it is still sounding:
/// audio.speak(Line::track(3).skip(Duration::from_secs(12)).length(Duration::from_secs(4)));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Line {
    pub(crate) excerpt: Excerpt,
    pub(crate) play: Play,
    pub(crate) interruption: Tween,
}

impl Line {
    /// How long the line before takes to fade out, by default.
    pub const INTERRUPTION: Duration = Duration::from_millis(150);

    /// The whole of a track, by its number on the disc.
    pub fn track(track: u8) -> Self {
        Self {
            excerpt: Excerpt { track, first: 0, frames: Excerpt::LONGEST, mutes_noise: true },
            play: Play::flat().bus(Bus::Speech),
            interruption: Self::INTERRUPTION.into(),
        }
    }

    /// Begins this far into the track.
    pub fn skip(mut self, time: Duration) -> Self {
        self.excerpt.first = disc_frames(time);
        self
    }

    /// Ends after this long, if the track has not ended by then.
    pub fn length(mut self, time: Duration) -> Self {
        self.excerpt.frames = disc_frames(time);
        self
    }

    /// Whether to silence the bursts of digital noise that flawed rips have. True by default.
    pub const fn mute_noise(mut self, mutes_noise: bool) -> Self {
        self.excerpt.mutes_noise = mutes_noise;
        self
    }

    /// As [`Play::gain`].
    pub fn gain(self, gain: f32) -> Self {
        Self { play: self.play.gain(gain), ..self }
    }

    /// As [`Play::start_at`]. The line before goes on until then.
    pub const fn start_at(self, start: Frame) -> Self {
        Self { play: self.play.start_at(start), ..self }
    }

    /// How the line before fades out as this one begins.
    pub fn interrupt(self, fade: impl Into<Tween>) -> Self {
        Self { interruption: fade.into(), ..self }
    }
}

impl From<u8> for Line {
    fn from(track: u8) -> Self {
        Self::track(track)
    }
}

fn disc_frames(time: Duration) -> u64 {
    frames_in(time, roomtone_disc::RATE).min(Excerpt::LONGEST)
}
