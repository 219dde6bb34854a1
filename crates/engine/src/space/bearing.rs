//! A source as the listener finds it: geometry, before any law turns that into gain.

use glam::Vec3;
use roomtone_mixer::Filter;

use super::{Cone, Ears, Extent};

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
    pub extent: Extent,
}

impl Pose {
    /// Its nearest point to another, which is measured from the same anchor.
    #[inline]
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        if self.extent.is_point() {
            self.position
        } else {
            to + self.extent.nearest(self.position - to)
        }
    }

    /// From the listener, in the game's units. A flat voice is at none.
    pub fn distance(&self, ears: &Ears) -> f32 {
        match self.anchor {
            Anchor::None => 0.0,
            Anchor::World => self.nearest(ears.position).distance(ears.position),
            Anchor::Listener => self.nearest(Vec3::ZERO).length(),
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
    /// Ahead, left and up. It is a unit vector for a point, and shorter for a source that sounds wide.
    pub direction: Vec3,
    /// From the attenuation point, and from the listener.
    pub metres: f32,
    pub path_metres: f32,
    /// Whether it is a point, and is where the listener is.
    pub is_in_the_head: bool,
    /// The speeds of the listener and of the source along the path, outward from the listener, in units a second.
    pub speeds: [f32; 2],
    /// The source's directivity toward the listener.
    pub cone: Filter,
}

impl Bearing {
    /// `None` for a flat voice.
    #[inline]
    pub fn new(pose: &Pose, cone: &Cone, bend: Option<&Bend>, ears: &Ears) -> Option<Self> {
        let (centre, rotation) = match pose.anchor {
            Anchor::None => return None,
            Anchor::World => (pose.position - ears.position, &ears.from_world),
            Anchor::Listener => (pose.position, &ears.from_relative),
        };
        let (offset, is_point) = (pose.extent.nearest(centre), pose.extent.is_point());
        let length = offset.length();
        let path_metres = length * ears.metres_per_unit;
        let point = ears.attenuation_point.filter(|_| pose.anchor == Anchor::World);
        let metres =
            point.map_or(path_metres, |it| pose.nearest(it).distance(it) * ears.metres_per_unit);
        let is_in_the_head = is_point && path_metres < IN_THE_HEAD;
        let (direction, speeds, open) = (Vec3::X, [0.0; 2], Filter::OPEN);
        let mut bearing =
            Self { direction, metres, path_metres, is_in_the_head, speeds, cone: open };
        let wide = (!is_point)
            .then(|| *rotation * pose.extent.mean_direction(centre, ears.metres_per_unit));
        if path_metres < IN_THE_HEAD {
            return Some(Self { direction: wide.unwrap_or(direction), ..bearing });
        }

        // The direction of the path at the listener's end, and at the source's.
        let [mut inner, mut outward] = [offset / length; 2];
        if let Some(&Bend { corners: [first, last], share }) = bend {
            let bent =
                |leg: Vec3| outward.lerp(leg.normalize_or(outward), share).normalize_or(outward);
            (inner, outward) =
                (bent(first - ears.position), bent(pose.nearest(ears.position) - last));
        }
        bearing.direction = *rotation * inner;
        let listener_speed = (ears.from_world * ears.velocity).dot(bearing.direction);
        let carried = if pose.anchor == Anchor::Listener { listener_speed } else { 0.0 };
        bearing.speeds = [listener_speed, pose.velocity.dot(outward) + carried];
        if let Some(wide) = wide {
            // What comes round an edge is as narrow as the edge.
            bearing.direction = wide.lerp(bearing.direction, bend.map_or(0.0, |it| it.share));
        }
        if pose.facing != Vec3::ZERO && *cone != Cone::NONE {
            bearing.cone = cone.filter(-pose.facing.dot(outward));
        }
        Some(bearing)
    }
}
