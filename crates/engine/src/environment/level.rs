//! Where the level meets each listener's room and each voice.

use glam::{Affine3A, Mat3A};

use super::Environment;
use crate::Level;
use crate::level::{Heard, Hearings, Input, Situation, Tuning};
use crate::voice::Spatial;

/// A voice with no simulated reverb still needs to know how much of it reaches the listener's room,
/// if it sends to another.
const MEASURED_ONLY: f32 = 1e-9;

impl Environment {
    /// Starts afresh in another level, or in none.
    pub fn set_level(&mut self, level: Option<Level>) {
        let zones = level.as_ref().map(|it| it.zones.clone()).unwrap_or_default();
        self.all_rooms().for_each(|rooms| rooms.enter_level(zones.clone()));
        self.level.set_level(level, *self.to_level);
    }

    pub fn set_level_transform(&mut self, transform: Affine3A) {
        *self.to_level = transform;
        self.level.set_transform(transform);
    }

    pub fn tuning_of<'a>(&'a self, spatial: &'a Spatial) -> &'a Tuning {
        spatial.tuning.as_ref().unwrap_or(&self.tuning)
    }

    /// The factor on a voice's simulated reflections for a listener, as energy. The game's own sends,
    /// and a room that it has chosen, take their place.
    #[inline]
    pub(super) fn wetness_of(&self, who: usize, spatial: &Spatial) -> f32 {
        let is_wet = spatial.is_in_room() && spatial.sends.is_none() && self.reverbs.is_enabled();
        if is_wet {
            self.tuning_of(spatial).wetness * self.listeners[who].rooms.simulated()
        } else {
            0.0
        }
    }

    /// What a listener's simulator is to be told of a voice, unless it has no bearing on it.
    #[inline]
    pub fn input(&self, who: usize, spatial: &Spatial, loudness: f32) -> Option<Input> {
        let is_heard = self.audience(spatial).contains(&who)
            && (spatial.is_in_level() || spatial.is_in_room());
        let (frames, ears) = (self.level.frames().filter(|_| is_heard)?, &self.listeners[who].ears);
        let has_sends = spatial.has_aux_sends
            || spatial.sends.map_or(spatial.is_in_room(), |sends| sends[0].is_some());
        let is_occludable = spatial.is_in_level();
        let position =
            if is_occludable { spatial.pose.nearest(ears.position) } else { ears.position };
        Some(Input {
            position: frames.to_scene.transform_point3(position).into(),
            loudness,
            wetness: self.wetness_of(who, spatial).max(MEASURED_ONLY * f32::from(has_sends)),
            is_occludable,
        })
    }

    /// There is none with no level.
    pub fn situation(&self, who: usize, spatial: &Spatial) -> Option<Situation> {
        let listener = &self.listeners[who];
        Some(Situation {
            ends: [listener.ears.position, spatial.pose.nearest(listener.ears.position)],
            occlusion: self.tuning_of(spatial).occlusion * listener.rooms.occlusion(),
            frames: *self.level.frames()?,
        })
    }

    /// What would be heard of a voice that no update has seen, for weighing it against others.
    pub fn draft(&mut self, spatial: &Spatial) -> Hearings {
        std::array::from_fn(|who| {
            let (input, situation) =
                (self.input(who, spatial, 0.0)?, self.situation(who, spatial)?);
            let source = self.level.draft(who, input, 0.0, situation.ends[0])?;
            let mut heard = Box::new(Heard::new(source.propagation().clone(), situation));
            heard.is_draft = true;
            Some(heard)
        })
    }

    /// Turns a direction in the world so that the first listener, for whom the mixer turns all
    /// reflections, finds it where another does.
    pub fn turn_to_first(&self, who: usize) -> Mat3A {
        let [first, own] = [0, who].map(|it| self.listeners[it].ears.from_world);
        if who == 0 { Mat3A::IDENTITY } else { (first.transpose() * own).into() }
    }
}
