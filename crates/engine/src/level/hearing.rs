//! Shares each update's rays among the voices.

use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use roomtone_level::{Door, Estimate, Fixtures, Space};

use super::Trace;
use super::blockers::Blockers;
use super::frames::Frames;
use super::listening::{Listening, Moment, RAYS};
use super::next_rooms::NextRooms;
use crate::rooms::Reverbs;
use crate::voice::{Record, Spatial};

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
    /// The bits of each voice's claim on rays, which sort as it does, over those of its index,
    /// inverted. Kept for its memory.
    claims: BinaryHeap<u64>,
    /// Since the last update.
    rays_for_drafts: usize,
}

impl Hearing {
    pub fn set_level(&mut self, space: Option<Arc<Space>>, transform: Affine3A) {
        self.blockers.reset(space.as_deref().map_or(&Fixtures::default(), Space::fixtures));
        self.level = space.map(|space| Listening::new(space, transform));
    }

    pub fn set_transform(&mut self, transform: Affine3A) {
        if let Some(level) = &mut self.level {
            (level.frames, level.position) = (Frames::new(transform, level.space.frame()), None);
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
        level.position = Some(position);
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

    /// A [draft](Trace::is_draft) for a voice that no update has seen, if the level can hide it.
    pub fn draft(&mut self, spatial: &Spatial, moment: &Moment) -> Option<Trace> {
        let position = self.level.as_ref().filter(|_| spatial.is_in_level())?.position;
        if position != Some(moment.ears.position) || self.blockers.has_changed() {
            self.listen_from(moment.ears.position);
        }
        let level = self.level.as_mut()?;
        let ear = level.frames.from_game.transform_point3a(moment.ears.position.into());
        Some(level.draft(spatial, ear, moment, &mut self.rays_for_drafts))
    }

    /// Brings the voices' shadows up to date, and says whether any has changed.
    pub fn shade(&mut self, voices: &mut [Record], moment: &Moment, reverbs: &mut Reverbs) -> bool {
        let Some(level) = &mut self.level else { return false };
        let ear = level.frames.from_game.transform_point3a(moment.ears.position.into());
        let mut has_changed = false;
        let mut claims = std::mem::take(&mut self.claims).into_vec();
        claims.clear();
        self.rays_for_drafts = 0;
        for (voice, index) in voices.iter_mut().zip(0_u32..) {
            let is_in_level = voice.spatial.is_in_level();
            if voice.trace.take_if(|trace| trace.is_draft || !is_in_level).is_some() {
                (voice.has_moved, has_changed) = (true, true);
            }
            let claim = if is_in_level { level.claim(voice, ear, moment.now) } else { 0.0 };
            if claim > 0.0 {
                claims.push(u64::from(claim.to_bits()) << 32 | u64::from(!index));
            }
        }
        self.claims = claims.into();

        let (easing, mut rays) = (1.0 - (-moment.seconds / EASING).exp(), 0);
        while let Some(claim) = self.claims.pop() {
            let index = !(claim as u32);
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
