//! What the game is told of a voice.

use std::fmt;

use crate::{Bus, Decibels, Frame, Refusal, Sound, Voice};

/// A voice's level, and what took it there. It displays as a line or a few, for a log or an overlay.
///
/// Each gain is at 1 kHz, and they add up to `level`. None includes the loudness of the sound itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoiceReport {
    /// The voice.
    pub voice: Voice,
    /// What it plays, if that is a [`Sound`].
    pub sound: Option<Sound>,
    /// Its bus.
    pub bus: Bus,
    /// The number of the listener that it is mixed for.
    pub listener: usize,
    /// Why it cannot be heard, if it cannot.
    pub silence: Option<Silence>,
    /// The whole gain of its direct sound.
    pub level: Decibels,
    /// Its own gain, with its sound's, its direct filter's and any fade on a clock.
    pub gain: Decibels,
    /// What the distance model takes.
    pub distance: Decibels,
    /// What its cone takes.
    pub cone: Decibels,
    /// What the level's walls and the listener's room take.
    pub occlusion: Decibels,
    /// The gains, mutes, player's levels, ducking and filters of its bus and of those above it.
    pub buses: Decibels,
    /// The whole gain of its reflections and its sends, at about the level that they are heard at.
    pub reverb: Decibels,
    /// How far off it is, for the distance model.
    pub metres: f32,
    /// Its propagation paths, if a level has any bearing on it.
    pub paths: Vec<PathReport>,
}

/// One path by which a voice reaches the listener.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathReport {
    /// How it gets there.
    pub kind: PathKind,
    /// Its gain, where the free field is 0 dB, at 250 Hz, 1 kHz and 4 kHz.
    pub gains: [Decibels; 3],
    /// Where it is heard from, in the game's coordinates: the source, its last edge, or its image.
    pub from: [f32; 3],
    /// How much longer it is than the straight line, in metres.
    pub path_difference: f32,
}

/// How sound travels a [path](PathReport).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathKind {
    /// Along the straight line, with nothing in it.
    Direct,
    /// Along the straight line, through a wall or a door.
    Transmitted,
    /// Round an edge.
    Diffracted,
    /// Off a wall, as an early reflection or an echo.
    Reflected,
}

/// Why a voice cannot be heard. Past the first five, it is under -60 dB with its reverb, and this is
/// what takes the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Silence {
    /// The game has paused it.
    Paused,
    /// This bus is paused.
    BusPaused(Bus),
    /// Its frame or its beat has not come, or its sound is still on its way.
    Waiting,
    /// Every real voice is taken by something that matters more.
    Virtual,
    /// It is a queue that has run dry.
    Starved,
    /// Its own gain.
    Gain,
    /// Its distance.
    Distance,
    /// Its cone.
    Cone,
    /// The level's walls.
    Occlusion,
    /// This bus's gain, mute, player's level, ducking or filters.
    Bus(Bus),
}

/// A sound that was asked for, and lost its voice or never had one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostVoice {
    /// What it was, if that is a [`Sound`].
    pub sound: Option<Sound>,
    /// When.
    pub at: Frame,
    /// Why.
    pub loss: Loss,
}

/// How a voice was [lost](LostVoice).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// It never started.
    Refused(Refusal),
    /// It made way for another of its sound, at that sound's cap.
    StolenAtCap,
    /// It made way for another, as every voice was in use.
    Stolen,
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Refused(Refusal::Unloaded) => "refused: the sound is not loaded",
            Self::Refused(Refusal::InstanceCap) => "refused: the sound is at its cap",
            Self::Refused(Refusal::NoVoice) => "refused: every voice is in use",
            Self::Refused(Refusal::NoBus) => "refused: its bus has been removed",
            Self::Refused(Refusal::SpeechOff) => "refused: speech is turned off",
            Self::Refused(Refusal::NoNarration) => "refused: there is no narration",
            Self::StolenAtCap => "stolen: the sound is at its cap",
            Self::Stolen => "stolen: every voice is in use",
        })
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Paused => "it is paused",
            Self::BusPaused(_) => "its bus is paused",
            Self::Waiting => "it is waiting to start",
            Self::Virtual => "it is virtual",
            Self::Starved => "its queue is empty",
            Self::Gain => "its gain is too low",
            Self::Distance => "it is too far away",
            Self::Cone => "its cone faces away",
            Self::Occlusion => "it is occluded",
            Self::Bus(_) => "its bus is turned down",
        })
    }
}

impl fmt::Display for VoiceReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero makes -0.0 plain.
        let tenths = |it: Decibels| (it.0 * 10.0).round() / 10.0 + 0.0;
        let [level, gain, distance, cone, occlusion, buses, reverb] = [
            self.level,
            self.gain,
            self.distance,
            self.cone,
            self.occlusion,
            self.buses,
            self.reverb,
        ]
        .map(tenths);
        self.silence.map_or(Ok(()), |why| write!(formatter, "silent, as {why}; "))?;
        write!(
            formatter,
            "{level:.1} dB = gain {gain:.1}, distance {distance:.1} ({:.1} m), ",
            self.metres
        )?;
        write!(
            formatter,
            "cone {cone:.1}, occlusion {occlusion:.1}, buses {buses:.1}; reverb {reverb:.1} dB"
        )?;
        self.paths.iter().try_for_each(
            |PathReport { kind, gains, from: [x, y, z], path_difference }| {
                let (kind, [low, middle, high]) =
                    (format!("{kind:?}").to_lowercase(), gains.map(tenths));
                write!(formatter, "\n    {kind}: {low:.1}, {middle:.1}, {high:.1} dB, ")?;
                write!(formatter, "from {x:.1} {y:.1} {z:.1}, {path_difference:.1} m longer")
            },
        )
    }
}
