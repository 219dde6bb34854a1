//! The rooms that were last estimated round sources.

use std::collections::VecDeque;

use glam::Vec3;

use super::estimator::FEWEST_RAYS;
use super::{BOUNCES, Estimator, RoomEstimate, Surroundings};
use crate::AcousticScene;

/// A point has the room of one that is in sight of it and within this many metres.
const NEARBY: f32 = 4.064;
const CAPACITY: usize = 128;

/// Latest first.
#[derive(Default)]
pub struct RoomCache(VecDeque<(Vec3, RoomEstimate)>);

impl RoomCache {
    /// The room at a point in the air. At a new place there is none unless it `may_measure`. Adds
    /// the rays that it casts to `rays`.
    pub fn room_at(
        &mut self,
        scene: &AcousticScene,
        point: Vec3,
        may_measure: bool,
        rays: &mut usize,
    ) -> Option<RoomEstimate> {
        let near = self.0.iter().filter(|it| it.0.distance_squared(point) < NEARBY * NEARBY);
        let cached = near.take(4).inspect(|_| *rays += 1).find(|it| scene.is_clear(it.0, point));
        if cached.is_some() || !may_measure {
            return cached.map(|it| it.1);
        }
        let Surroundings::Air(room) = Estimator::default().estimate(scene, point, 0) else {
            return None;
        };
        *rays += FEWEST_RAYS as usize * (BOUNCES + 1);
        self.0.truncate(CAPACITY - 1);
        self.0.push_front((point, room));
        Some(room)
    }
}
