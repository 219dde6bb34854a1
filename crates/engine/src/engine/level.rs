//! The level, its doors, and the game's own blockers.

use glam::{Affine3A, Mat4};
use mint::{RowMatrix3x4, Vector3};

use super::Engine;
use crate::limits::{self, UNIT};
use crate::{Blocker, Door, Estimate, Level, Slab};

impl Engine {
    /// Hears a level, in place of the last and of all its blockers.
    ///
    /// From then on, walls muffle each voice that has a place in the world. An occluded one is
    /// heard from the edge that it diffracts round, and reverberates in its own room. Where there is no zone, the
    /// listener's room is estimated from rays.
    ///
    /// The level's zones come and go with it. If it has none, any that the game gave are kept.
    pub fn set_level(&mut self, level: Level) {
        self.environment.set_level(Some(level));
        self.voices.leave_level();
    }

    /// Goes on with no level.
    pub fn clear_level(&mut self) {
        self.environment.set_level(None);
        self.voices.leave_level();
    }

    /// Whether there is a level.
    pub fn has_level(&self) -> bool {
        self.environment.level.frames().is_some()
    }

    /// For a game whose positions are not in its levels' coordinates: says how to turn them into
    /// those, for levels and zones alike. Each row gives a coordinate from x, y, z and 1.
    ///
    /// It may turn, mirror, move and scale, alike along each axis. One that cannot be undone is
    /// ignored. Set it before adding blockers.
    pub fn set_level_transform(&mut self, transform: impl Into<RowMatrix3x4<f32>>) {
        let [x, y, z]: [[f32; 4]; 3] = transform.into().into();
        let transform =
            Affine3A::from_mat4(Mat4::from_cols_array_2d(&[x, y, z, [0.0; 4]]).transpose());
        if transform.is_finite() && transform.matrix3.determinant().is_normal() {
            self.environment.set_level_transform(transform);
        }
    }

    /// What rays say of the listener's room, if there is a level and no zone contains the listener.
    /// It overrules an [area's room](crate::Ambience::with_room) and [`Self::set_room`].
    pub fn estimated_room(&self) -> Option<Estimate> {
        self.environment.rooms.estimate()
    }

    /// The [doors](Level::doors) of the level that is in use.
    pub fn doors(&self) -> &[Door] {
        self.environment.level.doors()
    }

    /// The handle that opens and moves the door with some [model](Door::model), or a
    /// [conditional wall](Level::conditional_walls). It is stale if the map has neither.
    pub fn door(&self, model: usize) -> Blocker {
        self.environment.level.blockers.door(model)
    }

    /// Puts something of the game's own in sound's way. It is closed at first. With no level, the
    /// handle is stale.
    pub fn add_blocker(&mut self, slab: Slab) -> Blocker {
        let frames = self.environment.level.frames();
        frames.map(|frames| self.environment.level.blockers.add(slab, &frames)).unwrap_or_default()
    }

    /// Takes a blocker or a door away.
    pub fn remove_blocker(&mut self, blocker: Blocker) {
        self.environment.level.blockers.remove(blocker);
    }

    /// Opens a door or a blocker where it stands, whether it slides or swings: 0 is closed, and 1
    /// is wide open. Between the two, that share of the sound's energy gets by.
    ///
    /// A door that [starts open](Door::starts_open) is first put back in its doorway, unless the
    /// game has moved it.
    pub fn set_openness(&mut self, blocker: Blocker, openness: f32) {
        if let Some(openness) = limits::clamped(openness, UNIT) {
            self.environment.level.blockers.set_openness(blocker, openness);
        }
    }

    /// How far a door or a blocker is open.
    pub fn openness(&self, blocker: Blocker) -> Option<f32> {
        self.environment.level.blockers.openness(blocker)
    }

    /// Puts a blocker at some offset from where it was added, or a door at some offset from where
    /// it is [closed](Door::bounds).
    ///
    /// A door that [starts open](Door::starts_open) or is [conditional](Door::is_conditional) is
    /// solid from then on, unless the game has set its openness.
    pub fn move_blocker(&mut self, blocker: Blocker, offset: impl Into<Vector3<f32>>) {
        let level = &mut self.environment.level;
        if let Some((frames, offset)) = level.frames().zip(limits::vector(offset)) {
            level.blockers.set_offset(blocker, frames.vector(offset));
        }
    }

    /// As [`Self::move_blocker`], but takes the origin of the door's entity in a Quake III game.
    /// That is the door's offset plus any `origin` key that the map gives it.
    pub fn set_door_origin(&mut self, door: Blocker, origin: impl Into<Vector3<f32>>) {
        let level = &mut self.environment.level;
        if let Some((frames, origin)) = level.frames().zip(limits::vector(origin)) {
            level.blockers.set_origin(door, frames.vector(origin));
        }
    }
}
