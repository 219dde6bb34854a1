//! A source as the listener finds it: geometry, before any law turns that into gain.

use glam::Vec3;
use roomtone_mixer::Filter;

use super::{Cone, Ears};

/// Within this many metres a sound is in the head, and plays from straight ahead. A sound that
/// rides on the listener would otherwise flit about with every rounding error.
const IN_THE_HEAD: f32 = 0.01;

/// What a voice's position is measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

/// Where a source is, how it moves and which way it faces, in the game's coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub anchor: Anchor,
    pub position: Vec3,
    pub velocity: Vec3,
    /// A unit vector, or zero for an omnidirectional source.
    pub facing: Vec3,
}

impl Pose {
    /// From the listener, in the game's units. A flat voice is at none.
    pub fn distance(&self, ears: &Ears) -> f32 {
        match self.anchor {
            Anchor::None => 0.0,
            Anchor::World => self.position.distance(ears.position),
            Anchor::Listener => self.position.length(),
        }
    }
}

/// How a path leaves the straight line, where it is diffracted.
#[derive(Clone, Copy, PartialEq)]
pub struct Bend {
    /// The corner nearest to the listener, and that nearest to the source, in the game's coordinates.
    pub corners: [Vec3; 2],
    /// How much of the sound goes by them, from 0 to 1.
    pub share: f32,
}

impl Bend {
    pub const NONE: Self = Self { corners: [Vec3::ZERO; 2], share: 0.0 };
}

pub struct Bearing {
    /// A unit vector of ahead, left and up.
    pub direction: Vec3,
    pub metres: f32,
    /// The speeds of the listener and of the source along the path, outward from the listener, in units a second.
    pub speeds: [f32; 2],
    /// The source's directivity toward the listener.
    pub cone: Filter,
}

impl Bearing {
    /// `None` for a flat voice.
    #[inline]
    pub fn new(pose: &Pose, cone: &Cone, bend: Option<&Bend>, ears: &Ears) -> Option<Self> {
        let (offset, rotation) = match pose.anchor {
            Anchor::None => return None,
            Anchor::World => (pose.position - ears.position, &ears.from_world),
            Anchor::Listener => (pose.position, &ears.from_relative),
        };
        let length = offset.length();
        let metres = length * ears.metres_per_unit;
        let mut bearing = Self { direction: Vec3::X, metres, speeds: [0.0; 2], cone: Filter::OPEN };
        if bearing.is_in_the_head() {
            return Some(bearing);
        }

        // The direction of the path at the listener's end, and at the source's.
        let [mut inner, mut outward] = [offset / length; 2];
        if let Some(&Bend { corners: [first, last], share }) = bend {
            let bent =
                |leg: Vec3| outward.lerp(leg.normalize_or(outward), share).normalize_or(outward);
            (inner, outward) = (bent(first - ears.position), bent(pose.position - last));
        }
        bearing.direction = *rotation * inner;
        let listener_speed = (ears.from_world * ears.velocity).dot(bearing.direction);
        let carried = if pose.anchor == Anchor::Listener { listener_speed } else { 0.0 };
        bearing.speeds = [listener_speed, pose.velocity.dot(outward) + carried];
        if pose.facing != Vec3::ZERO && *cone != Cone::NONE {
            bearing.cone = cone.filter(-pose.facing.dot(outward));
        }
        Some(bearing)
    }

    #[inline]
    pub fn is_in_the_head(&self) -> bool {
        self.metres < IN_THE_HEAD
    }
}
