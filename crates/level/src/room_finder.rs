use std::collections::VecDeque;

use glam::Vec3;
use roomtone_zones::{Acoustics, Preset};

use crate::estimate::FEWEST_RAYS;
use crate::{BOUNCES, Estimator, Space};

/// Tells which rooms sources are in, and remembers the last few that it measured.
#[derive(Clone, Debug, Default)]
pub struct RoomFinder {
    measured: VecDeque<Room>,
    rays: usize,
}

/// What was found at a point. They are all searched for each source, so it is kept small.
#[derive(Clone, Copy, Debug)]
struct Room {
    position: Vec3,
    preset: Preset,
    /// For each preset, whether it is near enough for a listener's to stand.
    will_do: [bool; Acoustics::PRESETS],
}

impl RoomFinder {
    /// A point has the room of one that is in sight of it and within this distance.
    const NEARBY: f32 = 160.0;
    const REMEMBERED: usize = 128;
    /// So few rays are unsure, so the listener's preset stands unless it is this likely to be
    /// wrong.
    const SURELY: f32 = 0.7;

    /// The preset at a point, which is the listener's if that will do. There is none in a liquid,
    /// outside the level, or at a new place unless it `may_measure`.
    pub fn preset(
        &mut self,
        space: &Space,
        point: Vec3,
        listeners: Option<Preset>,
        may_measure: bool,
    ) -> Option<Preset> {
        let is_near = |it: &&Room| it.position.distance_squared(point) < Self::NEARBY.powi(2);
        let mut near = self.measured.iter().filter(is_near).take(4).inspect(|_| self.rays += 1);
        let room = match near.find(|it| space.is_clear(it.position, point)) {
            Some(&room) => room,
            None if may_measure && !space.is_liquid(point) => {
                let mut estimator = Estimator::default();
                let preset = estimator.listen(space, point, 0)?.preset;
                let will_do = estimator.risks().map(|risk| risk < Self::SURELY);
                self.rays += FEWEST_RAYS as usize * (BOUNCES + 1);
                self.measured.truncate(Self::REMEMBERED - 1);
                self.measured.push_front(Room { position: point, preset, will_do });
                self.measured[0]
            }
            None => return None,
        };
        let will_do = |&preset: &Preset| room.will_do.get(preset as usize) == Some(&true);
        Some(listeners.filter(will_do).unwrap_or(room.preset))
    }

    /// How many rays have been cast since this was last asked.
    pub fn take_rays(&mut self) -> usize {
        std::mem::take(&mut self.rays)
    }
}
