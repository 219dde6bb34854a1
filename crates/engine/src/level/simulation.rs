//! Hands the simulator the listener, the blockers and the voices.

use glam::{Affine3A, Vec3};
use roomtone_acoustics::SoundSource;

use super::active::{ActiveLevel, UpdateContext};
use super::blockers::Blockers;
use super::frames::Frames;
use super::next_rooms::NextRooms;
use super::{Door, Estimate, Level, VoicePaths, presets};
use crate::console::Time;
use crate::rooms::Reverbs;
use crate::voice::{Record, Spatial};

/// The rays that the listener's room is estimated from, each with its reflections.
const ROOM_RAYS_A_SECOND: f32 = 400.0;
const MOST_ROOM_RAYS: usize = 12;
/// The time constant of occlusion's smoothing, in seconds. It hides a change of route, and is over
/// before the ear has noticed a lag.
const SMOOTHING: f32 = 0.04;

#[derive(Default)]
pub struct Simulation {
    level: Option<ActiveLevel>,
    pub blockers: Blockers,
    pub next_rooms: NextRooms,
}

impl Simulation {
    pub fn set_level(&mut self, level: Option<&Level>, transform: Affine3A) {
        self.blockers.reset(level.map_or(&[], |level| &level.blockers.bodies));
        self.level = level.map(|level| ActiveLevel::new(level, transform));
    }

    pub fn set_transform(&mut self, transform: Affine3A) {
        if let Some(level) = &mut self.level {
            (level.frames, level.position) =
                (Frames::new(transform, level.simulator.scene()), None);
        }
    }

    pub fn frames(&self) -> Option<Frames> {
        self.level.as_ref().map(|level| level.frames)
    }

    pub fn doors(&self) -> &[Door] {
        self.level.as_ref().map_or(&[], |level| &level.map_blockers.doors)
    }

    pub fn has_changes(&self) -> bool {
        self.level.is_some() && self.blockers.has_changed()
    }

    /// Moves the listener to a point in the game's coordinates.
    pub fn listen_from(&mut self, position: Vec3) {
        let Some(level) = &mut self.level else { return };
        if let Some(obstacles) = self.blockers.take_change() {
            level.simulator.set_obstacles(obstacles);
        }
        level.position = Some(position);
        level.simulator.move_listener(&mut level.listener, level.frames.point(position).into());
    }

    /// The listener's room, by rays, some `seconds` after the last time.
    pub fn estimate(&mut self, seconds: f32) -> Option<Estimate> {
        let level = self.level.as_mut()?;
        let rays = ((seconds * ROOM_RAYS_A_SECOND).ceil() as usize).min(MOST_ROOM_RAYS);
        let surroundings = level.simulator.surroundings(&mut level.listener, rays);
        presets::of_listener(surroundings, &mut level.preset)
    }

    /// A [draft](VoicePaths::is_draft) for a voice that no update has seen, if the level can
    /// occlude it.
    pub fn draft(&mut self, spatial: &Spatial, context: &UpdateContext) -> Option<VoicePaths> {
        let position = self.level.as_ref().filter(|_| spatial.is_in_level())?.position;
        if position != Some(context.ears.position) || self.blockers.has_changed() {
            self.listen_from(context.ears.position);
        }
        Some(self.level.as_mut()?.draft(spatial, context))
    }

    /// Brings the voices' occlusion up to date, and returns whether any has changed.
    pub fn update(
        &mut self,
        voices: &mut [Record],
        context: &UpdateContext,
        reverbs: &mut Reverbs,
    ) -> bool {
        let Self { level: Some(level), next_rooms, .. } = self else { return false };
        let mut has_changed = false;
        let sources = voices.iter_mut().enumerate().filter_map(|(id, voice)| {
            let is_in_level = voice.spatial.is_in_level();
            if voice.paths.take_if(|paths| paths.is_draft || !is_in_level).is_some() {
                (voice.has_moved, has_changed) = (true, true);
            }
            let voice = &*voice;
            is_in_level.then(|| SoundSource {
                id,
                position: level.frames.point(voice.spatial.pose.position),
                importance: importance(voice, context.now),
                last: voice.paths.as_ref().map(|paths| &paths.propagation),
            })
        });
        level.simulator.schedule(&mut level.listener, sources);

        let listener = level.frames.point(context.ears.position);
        while let Some(traced) = level.simulator.trace_next(&mut level.listener) {
            let voice = &mut voices[traced.id];
            let is_new = voice.paths.is_none();
            level.adopt(voice, traced, context);
            if is_new {
                has_changed |= level.smooth(voice, listener, 1.0, context, next_rooms, reverbs);
            }
        }
        let amount = 1.0 - (-context.seconds / SMOOTHING).exp();
        for voice in voices {
            let Some(paths) = &voice.paths else { continue };
            if !paths.is_settled || voice.has_moved || context.has_changed {
                has_changed |= level.smooth(voice, listener, amount, context, next_rooms, reverbs);
            }
            level.count_reverb(voice, context, next_rooms);
        }
        has_changed
    }
}

/// A voice's claim on rays: by how loud it would be with no occlusion, and less if it is virtual.
#[inline]
fn importance(voice: &Record, now: Time) -> f32 {
    let loudness = |gain: f32| (voice.audibility(now) / gain.max(0.01)).sqrt().clamp(1e-3, 1e2);
    match voice.occlusion() {
        Some(occlusion) => loudness(occlusion.filter.gain) * if voice.is_real { 1.0 } else { 0.25 },
        None => loudness(1.0),
    }
}
