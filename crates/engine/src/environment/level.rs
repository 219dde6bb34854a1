//! Where the level meets the listener's room and each voice.

use glam::Affine3A;

use super::Environment;
use crate::Level;
use crate::level::{Heard, Input, Situation, Tuning};
use crate::voice::Spatial;

/// A voice with no simulated reverb still needs to know how much of it reaches the listener's room,
/// if it sends to another.
const MEASURED_ONLY: f32 = 1e-9;

impl Environment {
    /// Starts afresh in another level, or in none.
    pub fn set_level(&mut self, level: Option<Level>) {
        self.rooms.enter_level(level.as_ref().map(|it| it.zones.clone()).unwrap_or_default());
        self.level.set_level(level, *self.to_level);
    }

    pub fn set_level_transform(&mut self, transform: Affine3A) {
        *self.to_level = transform;
        self.level.set_transform(transform);
    }

    pub fn tuning_of<'a>(&'a self, spatial: &'a Spatial) -> &'a Tuning {
        spatial.tuning.as_ref().unwrap_or(&self.tuning)
    }

    /// The factor on a voice's simulated reflections, as energy. The game's own sends, and a room
    /// that it has chosen, take their place.
    #[inline]
    pub(super) fn wetness_of(&self, spatial: &Spatial) -> f32 {
        let is_wet = spatial.is_in_room() && spatial.sends.is_none() && self.reverbs.is_enabled();
        if is_wet { self.tuning_of(spatial).wetness * self.rooms.simulated() } else { 0.0 }
    }

    /// What the simulator is to be told of a voice, unless the level has no bearing on it.
    #[inline]
    pub fn input(&self, spatial: &Spatial, loudness: f32) -> Option<Input> {
        let frames =
            self.level.frames().filter(|_| spatial.is_in_level() || spatial.is_in_room())?;
        let has_sends = spatial.sends.map_or(spatial.is_in_room(), |sends| sends[0].is_some());
        let is_occludable = spatial.is_in_level();
        let position = if is_occludable { spatial.pose.position } else { self.listener.position };
        Some(Input {
            position: frames.to_scene.transform_point3(position).into(),
            loudness,
            wetness: self.wetness_of(spatial).max(MEASURED_ONLY * f32::from(has_sends)),
            is_occludable,
        })
    }

    /// There is none with no level.
    pub fn situation(&self, spatial: &Spatial) -> Option<Situation> {
        Some(Situation {
            ends: [self.listener.position, spatial.pose.position],
            occlusion: self.tuning_of(spatial).occlusion * self.rooms.occlusion(),
            frames: *self.level.frames()?,
        })
    }

    /// What would be heard of a voice that no update has seen, for weighing it against others.
    pub fn draft(&mut self, spatial: &Spatial) -> Option<Heard> {
        let (input, situation) = (self.input(spatial, 0.0)?, self.situation(spatial)?);
        let source = self.level.draft(input, 0.0, self.listener.position)?;
        let mut heard = Heard::new(source.propagation().clone(), situation);
        heard.is_draft = true;
        Some(heard)
    }
}
