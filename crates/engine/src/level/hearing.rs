//! Shares each update's rays among the voices.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use roomtone_level::{Door, Estimate, Fixtures, Space};

use super::blockers::Blockers;
use super::frames::Frames;
use super::listening::{Listening, Moment, RAYS};
use super::next_rooms::NextRooms;
use crate::acoustics::Reverbs;
use crate::voice::Record;

/// No more than this many voices can be served in an update, even if all are in sight.
const SHORTLIST: usize = 48;
/// The rays that the listener's room is estimated from, each with its bounces.
const ROOM_RAYS_A_SECOND: f32 = 400.0;
const MOST_ROOM_RAYS: usize = 12;
/// Seconds for a shadow to go 63% of the way to what was found. It hides a change of route, and is
/// over before the ear has noticed a lag.
const EASING: f32 = 0.04;

#[derive(Default)]
pub struct Hearing {
    level: Option<Listening>,
    pub blockers: Blockers,
    pub next_rooms: NextRooms,
    /// The frame of the last update.
    pub last_frame: u64,
    /// Each voice's claim on rays, and its index. Kept for its memory.
    claims: Vec<(f32, u32)>,
}

impl Hearing {
    pub fn set_level(&mut self, space: Option<Arc<Space>>, transform: Affine3A) {
        self.blockers.reset(space.as_deref().map_or(&Fixtures::default(), Space::fixtures));
        self.level = space.map(|space| Listening::new(space, transform));
    }

    pub fn set_transform(&mut self, transform: Affine3A) {
        if let Some(level) = &mut self.level {
            level.frames = Frames::new(transform, level.space.frame());
        }
    }

    pub fn frames(&self) -> Option<Frames> {
        self.level.as_ref().map(|level| level.frames)
    }

    pub fn doors(&self) -> &[Door] {
        self.level.as_ref().map_or(&[], |level| &level.space.fixtures().doors)
    }

    pub fn has_changes(&self) -> bool {
        self.level.is_some() && self.blockers.has_changed()
    }

    /// Moves the listener to a point in the game's coordinates.
    pub fn listen_from(&mut self, position: Vec3) {
        let Some(level) = &mut self.level else { return };
        if let Some(obstacles) = self.blockers.take_change() {
            level.tracer.set_obstacles(obstacles);
            level.layout = level.layout.wrapping_add(1);
        }
        level.tracer.listen_from(&level.space, level.frames.from_game.transform_point3(position));
    }

    /// The listener's room, by rays. One who is inside a wall keeps the last.
    pub fn estimate(&mut self, seconds: f32) -> Option<Estimate> {
        let level = self.level.as_mut()?;
        if let Some(ear) = level.tracer.ear() {
            let rays = ((seconds * ROOM_RAYS_A_SECOND).ceil() as usize).min(MOST_ROOM_RAYS);
            level.estimate = level.estimator.listen(&level.space, ear, rays);
        }
        level.estimate
    }

    /// Brings the voices' shadows up to date, and says whether any has changed.
    pub fn shade(&mut self, voices: &mut [Record], moment: &Moment, reverbs: &mut Reverbs) -> bool {
        let Some(level) = &mut self.level else { return false };
        let ear = level.frames.from_game.transform_point3(moment.ears.position);
        let mut has_changed = false;
        self.claims.clear();
        for (voice, index) in voices.iter_mut().zip(0..) {
            if voice.spatial.is_in_level() {
                let claim = level.claim(voice, ear, moment.now);
                self.claims.extend((claim > 0.0).then_some((claim, index)));
            } else if voice.trace.take().is_some() {
                (voice.has_moved, has_changed) = (true, true);
            }
        }
        let is_new = |&(_, index): &(f32, u32)| voices[index as usize].trace.is_none();
        let listed = SHORTLIST.max(self.claims.iter().filter(|it| is_new(it)).count());
        let by_claim = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if self.claims.len() > listed {
            self.claims.select_nth_unstable_by(listed, by_claim);
            self.claims.truncate(listed);
        }
        self.claims.sort_unstable_by(by_claim);

        let (easing, mut rays) = (1.0 - (-moment.seconds / EASING).exp(), 0);
        for &(_, index) in &self.claims {
            let voice = &mut voices[index as usize];
            let is_new = voice.trace.is_none();
            if !is_new && rays >= RAYS {
                break;
            }
            rays += level.trace(voice, ear, moment, rays);
            if is_new {
                has_changed |= level.ease(voice, ear, 1.0, moment, &mut self.next_rooms, reverbs);
            }
        }
        for voice in voices {
            let Some(trace) = &voice.trace else { continue };
            if !trace.is_settled || voice.has_moved || moment.has_changed {
                has_changed |=
                    level.ease(voice, ear, easing, moment, &mut self.next_rooms, reverbs);
            }
            level.count_reverb(voice, moment, &mut self.next_rooms);
        }
        has_changed
    }
}
