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

pub struct Bearing {
    /// A unit vector of ahead, left and up.
    pub direction: Vec3,
    pub metres: f32,
    /// The speeds of the listener and of the source along that direction, in units a second.
    pub speeds: [f32; 2],
    /// The source's directivity toward the listener.
    pub cone: Filter,
}

impl Bearing {
    /// `None` for a flat voice.
    #[inline]
    pub fn new(pose: &Pose, cone: &Cone, ears: &Ears) -> Option<Self> {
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

        let outward = offset / length;
        bearing.direction = *rotation * outward;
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
