//! What is heard in an area.

use std::time::Duration;

use mint::Vector3;
use roomtone_mixer::Tween;
use roomtone_zones::Bounds;

use crate::{Room, Sound, limits};

/// What is heard while the listener is in an [area](crate::Engine::add_area): a bed of sound, a
/// room, or both.
///
/// The area is a box if it is given [one](Self::within). Otherwise the game
/// [says](crate::Engine::set_inside) when the listener is in it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Ambience {
    pub(super) bed: Option<Sound>,
    pub(super) gain: f32,
    pub(super) room: Option<Room>,
    pub(super) bounds: Option<Bounds>,
    pub(super) fade: Tween,
}

impl Ambience {
    const NONE: Self = Self {
        bed: None,
        gain: 1.0,
        room: None,
        bounds: None,
        fade: Tween { duration: Duration::from_secs(1), ..Tween::INSTANT },
    };

    /// A sound that loops on its own [bus](crate::SoundSet::bus), or else on
    /// [`Bus::Ambience`](crate::Bus::Ambience), at one level and with no
    /// panning, however the listener moves and turns.
    ///
    /// Areas with the same sound share one voice, at the highest of their gains, so a coast can be
    /// made of many boxes. A bed is outside its sound's [cap](crate::InstanceCap), and has a
    /// [priority](crate::Play::priority) of 1,000.
    pub const fn bed(sound: Sound) -> Self {
        Self { bed: Some(sound), ..Self::NONE }
    }

    /// A room, and no bed. See [`Self::with_room`].
    pub fn room(room: Room) -> Self {
        Self::NONE.with_room(room)
    }

    /// The room that is heard here, in place of the one from
    /// [`Engine::set_room`](crate::Engine::set_room). It also overrules a level's
    /// simulated reverb, and a zone overrules it in turn. Of several areas, the last added counts.
    pub fn with_room(self, room: Room) -> Self {
        Self { room: room.clamped().or(self.room), ..self }
    }

    /// The box between two opposite corners, in the game's coordinates. An infinite number leaves
    /// that side open.
    pub fn within(self, one: impl Into<Vector3<f32>>, other: impl Into<Vector3<f32>>) -> Self {
        Self { bounds: Some(Bounds::new(one.into().into(), other.into().into())), ..self }
    }

    /// The bed's linear gain, from 0 to 1,000. 1 by default.
    pub fn gain(self, gain: f32) -> Self {
        Self { gain: limits::gain(gain).unwrap_or(self.gain), ..self }
    }

    /// How the bed and the room come and go. A second by default.
    pub fn fade(self, fade: impl Into<Tween>) -> Self {
        Self { fade: fade.into(), ..self }
    }
}
