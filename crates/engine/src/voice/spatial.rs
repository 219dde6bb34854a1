//! Where a voice is, and what lies between it and the listener.

use glam::Vec3;
use roomtone_mixer::{Bus, Filter, SENDS};

use crate::{Attenuation, Cone, Projection, Reverb, limits};

/// What a voice's position is measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// Nothing: the voice is *flat*, as music and interface sounds are. Each channel goes to its
    /// own speaker, with no distance, HRTF or room.
    #[default]
    None,
    /// The world's origin.
    World,
    /// The listener, which it then moves and turns with. See [`Axes`](crate::Axes) for which way is
    /// ahead.
    Listener,
}

/// A way from a voice into a reverb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReverbSend {
    /// The reverb.
    pub to: Reverb,
    /// The level and tone of the send.
    pub filter: Filter,
}

impl ReverbSend {
    pub(crate) fn clamped(self) -> Option<Self> {
        Some(Self { to: self.to, filter: limits::filter(self.filter)? })
    }
}

/// The factors that a voice's sound puts on it, beneath the gain and pitch that the game sets.
#[derive(Clone, Copy, Debug)]
pub struct Shade {
    pub gain: f32,
    pub pitch: f32,
}

/// Every number here is within its limits.
#[derive(Clone, Copy, Debug)]
pub struct Spatial {
    pub anchor: Anchor,
    pub position: Vec3,
    pub velocity: Vec3,
    /// A unit vector, or zero for a sound that faces no way.
    pub facing: Vec3,
    pub cone: Cone,
    pub projection: Projection,
    /// `None` takes the engine's.
    pub attenuation: Option<Attenuation>,
    pub direct: Filter,
    /// `None` leaves the sends to the room.
    pub sends: Option<[Option<ReverbSend>; SENDS]>,
    pub shade: Shade,
    /// Whether the level is not in its way.
    pub ignores_level: bool,
}

impl Spatial {
    pub const FLAT: Self = Self {
        anchor: Anchor::None,
        position: Vec3::ZERO,
        velocity: Vec3::ZERO,
        facing: Vec3::ZERO,
        cone: Cone::NONE,
        projection: Projection::PLAIN,
        attenuation: None,
        direct: Filter::OPEN,
        sends: None,
        shade: Shade { gain: 1.0, pitch: 1.0 },
        ignores_level: false,
    };

    /// Whether a level's walls can come between it and the listener.
    pub fn is_in_level(&self) -> bool {
        self.anchor == Anchor::World && !self.ignores_level && self.projection.is_surrounded
    }

    /// Whether rooms colour it and give it their reverb, on some bus.
    pub fn is_in_room(&self, bus: Bus) -> bool {
        self.anchor != Anchor::None
            && self.projection.is_surrounded
            && !matches!(bus, Bus::Music | Bus::Speech)
    }

    /// The first [`SENDS`] of `sends`, unless one of them is not finite.
    pub fn clamped_sends(sends: &[ReverbSend]) -> Option<[Option<ReverbSend>; SENDS]> {
        let mut held = [None; SENDS];
        for (held, send) in held.iter_mut().zip(sends) {
            *held = Some(send.clamped()?);
        }
        Some(held)
    }
}
