//! Where the level meets the voices and the rooms.

use glam::Affine3A;

use super::Environment;
use crate::console::{Console, Time};
use crate::level::{UpdateContext, VoicePaths};
use crate::voice::{Record, Spatial};
use crate::{Level, Reverb};

impl Environment {
    /// Starts afresh in another level, or in none.
    pub fn set_level(&mut self, level: Option<Level>) {
        self.level.set_level(level.as_ref(), *self.to_level);
        self.rooms.enter_level(level.map(|it| it.zone_status().clone()).unwrap_or_default());
    }

    pub fn set_level_transform(&mut self, transform: Affine3A) {
        *self.to_level = transform;
        self.level.set_transform(transform);
    }

    /// What the level would do to the loudness of a voice that no update has seen.
    pub fn draft(&mut self, spatial: &Spatial, now: Time) -> Option<VoicePaths> {
        self.level.frames()?;
        self.level.draft(
            spatial,
            &UpdateContext::new(now, &self.listener, &self.attenuation, &self.rooms),
        )
    }

    /// Brings the voices' occlusion up to date, some `seconds` after the last time, and says
    /// whether any has changed. `has_changed` says that the environment has.
    pub fn propagate(
        &mut self,
        voices: &mut [Record],
        seconds: f32,
        has_changed: bool,
        console: &mut Console,
    ) -> bool {
        let Self { listener, attenuation, rooms, reverbs, level, .. } = self;
        let now = console.clock().now;
        let context = UpdateContext {
            seconds,
            has_changed,
            ..UpdateContext::new(now, listener, attenuation, rooms)
        };
        let has_changed = level.update(voices, &context, reverbs);
        for (reverb, params) in level.next_rooms.settle(seconds, listener, reverbs) {
            reverbs.set(reverb, params, console);
            reverbs.set_gain(reverb, reverbs.gain(Reverb::ROOM), console);
        }
        has_changed
    }
}
