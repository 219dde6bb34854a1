//! Where a voice is, and what lies between it and the listener.

use glam::Vec3;
use roomtone_mixer::{Bus, Filter, SENDS};

use crate::level::Tuning;
use crate::space::{Channels, Pose};
use crate::{Anchor, Attenuation, Cone, Extent, Projection, Reverb, Soundstage, limits};

/// An auxiliary send, from a voice into a reverb.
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
pub struct Variation {
    pub gain: f32,
    pub pitch: f32,
}

/// What a voice's bus makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// It is in the room.
    World,
    Music,
    /// It is kept real before all else.
    Speech,
}

impl From<Bus> for Family {
    /// Takes the nearest bus on its route that is built in.
    fn from(bus: Bus) -> Self {
        match bus {
            Bus::Music => Self::Music,
            Bus::Speech => Self::Speech,
            _ => Self::World,
        }
    }
}

/// All that a voice's placement depends on, apart from the environment. Every number is within its
/// limits.
#[derive(Clone, Copy, Debug)]
pub struct Spatial {
    pub pose: Pose,
    pub bus: Bus,
    pub family: Family,
    /// The one listener who hears it.
    pub heard_by: Option<u8>,
    pub channels: Channels,
    pub soundstage: Soundstage,
    pub cone: Cone,
    pub projection: Projection,
    /// For these two, `None` takes the engine's.
    pub attenuation: Option<Attenuation>,
    pub tuning: Option<Tuning>,
    pub direct: Filter,
    /// `None` leaves the sends to the room.
    pub sends: Option<[Option<ReverbSend>; SENDS]>,
    pub has_aux_sends: bool,
    pub variation: Variation,
    /// Whether it is exempt from the level's occlusion.
    pub ignores_level: bool,
}

impl Spatial {
    pub const FLAT: Self = Self {
        pose: Pose {
            anchor: Anchor::None,
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            facing: Vec3::ZERO,
            extent: Extent::POINT,
        },
        bus: Bus::Effects,
        family: Family::World,
        heard_by: None,
        channels: Channels::MONO,
        soundstage: Soundstage::Speakers,
        cone: Cone::NONE,
        projection: Projection::PLAIN,
        attenuation: None,
        tuning: None,
        direct: Filter::OPEN,
        sends: None,
        has_aux_sends: false,
        variation: Variation { gain: 1.0, pitch: 1.0 },
        ignores_level: false,
    };

    /// Whether a level's walls can come between it and the listener.
    pub fn is_in_level(&self) -> bool {
        self.pose.anchor == Anchor::World && !self.ignores_level && self.projection.is_surrounded
    }

    /// Whether rooms colour it and give it their reverb.
    pub fn is_in_room(&self) -> bool {
        self.pose.anchor != Anchor::None
            && self.projection.is_surrounded
            && self.family == Family::World
    }

    /// One of its paths' filters, with its sound's variation.
    #[inline]
    pub fn varied(&self, filter: Filter) -> Filter {
        Filter { gain: (filter.gain * self.variation.gain).min(*limits::GAIN.end()), ..filter }
    }

    /// The first [`SENDS`] of `sends`, unless one of them is not finite.
    pub fn clamped_sends(sends: &[ReverbSend]) -> Option<[Option<ReverbSend>; SENDS]> {
        let mut clamped = [None; SENDS];
        for (clamped, send) in clamped.iter_mut().zip(sends) {
            *clamped = Some(send.clamped()?);
        }
        Some(clamped)
    }
}
