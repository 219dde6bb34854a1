//! How to play a sound.

use glam::Vec3;
use mint::Vector3;
use roomtone_mixer::{Bus, Filter, Tween};

use super::{ReverbSend, Spatial};
use crate::limits::{self, PITCH};
use crate::{AcousticControls, Anchor, Attenuation, Beat, Cone, Extent, Frame, Offset, Projection};

/// How to play a sound. Start from [`Play::at`], [`Play::relative`] or [`Play::flat`].
///
/// ```
/// use roomtone::{Bus, Decibels, Play, Tween};
///
/// let bleat = Play::at([12.0, 3.0, 0.0]).pitch(1.1);
/// let theme = Play::flat().bus(Bus::Music).looping(true).fade_in(Tween::seconds(2.0));
/// let step = Play::relative([0.0, -1.7, 0.0]).gain(Decibels(-12.0).gain());
/// ```
///
/// Numbers are clamped to their ranges, and one that is NaN or infinite is ignored.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Play {
    pub(crate) spatial: Spatial,
    pub(crate) gain: f32,
    pub(crate) pitch: f32,
    pub(crate) priority: i16,
    pub(crate) looping: bool,
    pub(crate) paused: bool,
    pub(crate) offset: Offset,
    pub(crate) start: Frame,
    pub(crate) fade_in: Option<Tween>,
    /// Whether its position is to be the listener's, when it is played.
    pub(crate) is_left_behind: bool,
    /// Whether its sound's cap applies.
    pub(crate) is_capped: bool,
    /// Whether a paused bus pauses it.
    pub(crate) pauses_with_bus: bool,
    /// Whether the game has given these, in place of the sound's.
    pub(crate) has_bus: bool,
    pub(crate) has_looping: bool,
    /// The beat to start on, and the beats to fade in over.
    pub(crate) on_beat: Option<(Beat, f64)>,
}

impl Default for Play {
    fn default() -> Self {
        Self::flat()
    }
}

impl Play {
    /// With no position, as music or an interface sound: see [`Anchor::None`].
    pub const fn flat() -> Self {
        Self {
            spatial: Spatial::FLAT,
            gain: 1.0,
            pitch: 1.0,
            priority: 0,
            looping: false,
            paused: false,
            offset: Offset::START,
            start: Frame(0),
            fade_in: None,
            is_left_behind: false,
            is_capped: true,
            pauses_with_bus: true,
            has_bus: false,
            has_looping: false,
            on_beat: None,
        }
    }

    /// At a place in the world. A sound of several channels is heard as their average. A position
    /// that is not finite is taken as out of earshot.
    pub fn at(position: impl Into<Vector3<f32>>) -> Self {
        Self::anchored(Anchor::World, position)
    }

    /// At a place that moves and turns with the listener, as the player's own weapon does.
    pub fn relative(position: impl Into<Vector3<f32>>) -> Self {
        Self::anchored(Anchor::Listener, position)
    }

    /// Where the listener is when the sound is played. It stays there, so that a spell trails
    /// behind a player who flies on.
    pub fn left_behind() -> Self {
        Self { is_left_behind: true, ..Self::at([0.0; 3]) }
    }

    fn anchored(anchor: Anchor, position: impl Into<Vector3<f32>>) -> Self {
        let mut play = Self::flat();
        (play.spatial.pose.anchor, play.spatial.pose.position) =
            (anchor, limits::position(position));
        play
    }

    /// The bus: by default its [sound's](crate::SoundSet::bus), or else [`Bus::Effects`]. Music and
    /// speech take nothing from the room, and nor do the buses under them.
    pub const fn bus(mut self, bus: Bus) -> Self {
        (self.spatial.bus, self.has_bus) = (bus, true);
        self
    }

    /// The linear gain, from 0 to 1,000. 1 by default.
    pub fn gain(self, gain: f32) -> Self {
        Self { gain: limits::gain(gain).unwrap_or(self.gain), ..self }
    }

    /// The speed, from 1/1,024 to 64: 2 is an octave up. 1 by default.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch: limits::clamped(pitch, PITCH).unwrap_or(self.pitch), ..self }
    }

    /// When voices run short, a higher priority is kept before a louder sound. 0 by default.
    pub const fn priority(self, priority: i16) -> Self {
        Self { priority, ..self }
    }

    /// Whether to repeat until stopped: between the sound's loop points, or else the whole of it.
    /// A patch with sustained layers holds instead. By default, as its
    /// [sound](crate::SoundSet::looping) says.
    pub const fn looping(self, looping: bool) -> Self {
        Self { looping, has_looping: true, ..self }
    }

    /// Whether to wait for [`Engine::resume`](crate::Engine::resume).
    pub const fn paused(self, paused: bool) -> Self {
        Self { paused, ..self }
    }

    /// Where in the sound to start.
    pub fn offset(self, offset: impl Into<Offset>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// The exact frame to start on. If the mixer is past it by then, the voice starts at once.
    pub const fn start_at(self, start: Frame) -> Self {
        Self { start, ..self }
    }

    /// Starts on a beat of a bus's [clock](crate::Engine::start_clock), to the frame, and fades in over
    /// so many `beats` at equal power. If the mixer is past the beat by then, it skips what it has
    /// missed, and so is still in time.
    pub const fn on_beat(self, beat: Beat, beats: f64) -> Self {
        Self { on_beat: Some((beat, beats)), ..self }
    }

    /// Its size. It is a point by default.
    pub const fn extent(mut self, extent: Extent) -> Self {
        self.spatial.pose.extent = extent;
        self
    }

    /// What its channels stand for, if not speakers.
    pub fn soundstage(mut self, soundstage: crate::Soundstage) -> Self {
        limits::set(&mut self.spatial.soundstage, soundstage.clamped());
        self
    }

    /// For the [listener](crate::Engine::set_listeners) of some number alone, as a player's own weapon
    /// is. While there is no such listener, it is as if this had not been said.
    pub fn heard_by(mut self, listener: usize) -> Self {
        self.spatial.heard_by = listener.try_into().ok();
        self
    }

    /// Fades in. By default a sound keeps its attack, unless it starts part of the way through.
    pub fn fade_in(self, tween: impl Into<Tween>) -> Self {
        Self { fade_in: Some(tween.into()).filter(|tween| !tween.duration.is_zero()), ..self }
    }

    /// In the game's units a second. It gives the Doppler shift, and does not move the voice.
    pub fn velocity(mut self, velocity: impl Into<Vector3<f32>>) -> Self {
        limits::set(&mut self.spatial.pose.velocity, limits::vector(velocity));
        self
    }

    /// Makes the sound directional, and points it.
    pub fn cone(mut self, cone: Cone, facing: impl Into<Vector3<f32>>) -> Self {
        limits::set(&mut self.spatial.cone, cone.clamped());
        limits::set(
            &mut self.spatial.pose.facing,
            limits::vector(facing).map(Vec3::normalize_or_zero),
        );
        self
    }

    /// How it answers to its distance, cone and motion, in detail.
    pub fn projection(mut self, projection: Projection) -> Self {
        limits::set(&mut self.spatial.projection, projection.clamped());
        self
    }

    /// How it fades with distance, in place of [`Config::attenuation`](crate::Config::attenuation).
    pub fn attenuation(mut self, attenuation: Attenuation) -> Self {
        limits::set(&mut self.spatial.attenuation, attenuation.clamped().map(Some));
        self
    }

    /// The level and tone of the direct path to the listener, as for a wall between them.
    pub fn direct(mut self, filter: Filter) -> Self {
        limits::set(&mut self.spatial.direct, limits::filter(filter));
        self
    }

    /// Exempt from occlusion: heard as if the [level](crate::Engine::set_level) were not in the way, as a marker that must
    /// be found, or thunder that is placed beyond the sky.
    pub fn through_walls(mut self) -> Self {
        self.spatial.ignores_level = true;
        self
    }

    /// How much of the level's acoustics it has, in place of the
    /// [engine's controls](crate::Engine::set_acoustics).
    pub fn acoustics(mut self, controls: AcousticControls) -> Self {
        limits::set(&mut self.spatial.tuning, controls.clamped().map(Some));
        self
    }

    /// Up to two sends, in place of the listener's room and of a level's simulated reverb.
    /// With none, the voice is dry.
    pub fn sends(mut self, sends: &[ReverbSend]) -> Self {
        limits::set(&mut self.spatial.sends, Spatial::clamped_sends(sends).map(Some));
        self
    }
}
