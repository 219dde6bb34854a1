//! The level, its doors and pieces, and the controls of its acoustics.

use glam::{Affine3A, Mat4};
use mint::{RowMatrix3x4, Vector3};

use super::Engine;
use crate::limits::{self, UNIT, set};
use crate::{AcousticControls, Blocker, Door, Estimate, Level, Slab, Voice};

impl Engine {
    /// Hears a level, in place of the last and of all its blockers.
    ///
    /// From then on, each voice that has a place in the world is simulated: what walls hide and
    /// transmit, diffraction round corners, early reflections, and late reverb. That needs no bake,
    /// and runs on a thread of its own. A hand-written zone, an area's room and a voice's own sends
    /// each [overrule](Self::set_room) the simulated reverb.
    ///
    /// The level's zones come and go with it. If it has none, any that the game gave are kept.
    pub fn set_level(&mut self, level: Level) {
        self.voices.console.remote().enable_acoustics();
        self.environment.set_level(Some(level));
        self.voices.keep_listeners(0);
    }

    /// Goes on with no level.
    pub fn clear_level(&mut self) {
        self.environment.set_level(None);
        self.voices.keep_listeners(0);
    }

    /// Sets how much of the level's acoustics is heard, for voices that have no controls of their
    /// [own](crate::Play::acoustics) or their [sound's](crate::SoundSet::acoustics).
    pub fn set_acoustics(&mut self, controls: AcousticControls) {
        if let Some(tuning) = controls.clamped() {
            self.environment.tuning.set(Some(tuning));
            self.environment.controls = controls;
        }
    }

    /// The controls that were last [set](Self::set_acoustics).
    pub fn acoustics(&self) -> AcousticControls {
        self.environment.controls
    }

    /// Gives one voice controls of its own. With `None`, it takes the engine's.
    pub fn set_voice_acoustics(&mut self, voice: Voice, controls: Option<AcousticControls>) {
        let clamped = controls.map_or(Some(None), |own| own.clamped().map(Some));
        self.voices.edit(voice, |spatial| set(&mut spatial.tuning, clamped));
    }

    /// Trades the simulation's cost for its accuracy. It multiplies the rays that are traced each
    /// second, and makes voices' updates a little more or less frequent. From 1/8 to 8, and 1 at first.
    pub fn set_acoustic_quality(&mut self, quality: f32) {
        set(&mut self.environment.level.quality, limits::clamped(quality, 0.125..=8.0));
    }

    /// Whether there is a level.
    pub fn has_level(&self) -> bool {
        self.environment.level.level().is_some()
    }

    /// For a game whose positions are not in its levels' coordinates: says how to turn them into
    /// those, for levels and zones alike. Each row gives a coordinate from x, y, z and 1.
    ///
    /// It may turn, mirror, move and scale, alike along each axis. One that cannot be undone is
    /// ignored. Set it before adding blockers.
    pub fn set_level_transform(&mut self, transform: impl Into<RowMatrix3x4<f32>>) {
        if let Some(transform) = invertible(transform) {
            self.environment.set_level_transform(transform);
        }
    }

    /// What rays say of the listener's room, if there is a level and no zone contains the listener.
    ///
    /// The simulation does not go by it. Its preset is only what the game's own sends to
    /// [`Reverb::ROOM`](crate::Reverb::ROOM) are heard in, and what is heard under water.
    pub fn estimated_room(&self) -> Option<Estimate> {
        self.environment.rooms().estimate()
    }

    /// The [doors](Level::doors) of the level that is in use.
    pub fn doors(&self) -> &[Door] {
        self.environment.level.level().map_or(&[], Level::doors)
    }

    /// The handle that opens and moves the door with some [model](Door::model), or a
    /// [conditional wall](Level::conditional_walls). It is stale if the map has neither.
    pub fn door(&self, model: usize) -> Blocker {
        self.environment.level.pieces.door(model)
    }

    /// Puts something of the game's own in sound's way. It is closed at first. With no level, the
    /// handle is stale.
    pub fn add_blocker(&mut self, slab: Slab) -> Blocker {
        let level = &mut self.environment.level;
        let Some((piece, to_scene)) = level
            .level()
            .zip(level.frames())
            .map(|(it, frames)| (slab.piece(it.materials()), frames.to_scene))
        else {
            return Blocker::default();
        };
        level.pieces.add(vec![piece], to_scene)
    }

    /// Adds a piece to the level as it plays: a chunk of a world that streams in, a lift or a
    /// drawbridge. With no level, or a transform that cannot be undone, the handle is stale.
    ///
    /// `transform` takes the piece's own coordinates to the game's, as for
    /// [`Self::set_level_transform`]. So the piece's [`Units`](crate::Units) and zones do not count.
    /// No geometry is copied, and one [`Level`] may be added any number of times. The handle
    /// [moves](Self::place_piece), [opens](Self::set_openness) and [removes](Self::remove_blocker) it.
    ///
    /// ```
    /// # use roomtone::{Config, Engine, Level, Units, Up};
    /// # let mut audio = Engine::offline(Config::default());
    /// # let [empty, tower] = [0; 2].map(|_| Level::from_mesh(&[], &[], Units::metres(Up::Y)).unwrap());
    /// audio.set_level(empty);
    /// let east = audio.add_piece(&tower, [[1.0, 0.0, 0.0, 500.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]]);
    /// // When it streams out:
    /// audio.remove_blocker(east);
    /// ```
    pub fn add_piece(&mut self, piece: &Level, transform: impl Into<RowMatrix3x4<f32>>) -> Blocker {
        let level = &mut self.environment.level;
        let to_scene =
            level.frames().zip(invertible(transform)).map(|(frames, it)| frames.to_scene * it);
        to_scene.map(|it| level.pieces.add(piece.parts(), it)).unwrap_or_default()
    }

    /// Gives a [piece](Self::add_piece) another transform. For a [`Slab`], that takes it from where
    /// it was added, so that a door can swing.
    pub fn place_piece(&mut self, piece: Blocker, transform: impl Into<RowMatrix3x4<f32>>) {
        let level = &mut self.environment.level;
        if let Some((frames, transform)) = level.frames().copied().zip(invertible(transform)) {
            level.pieces.set_home(piece, frames.to_scene * transform);
        }
    }

    /// Takes a blocker, a door or a piece away.
    pub fn remove_blocker(&mut self, blocker: Blocker) {
        self.environment.level.pieces.remove(blocker);
    }

    /// Opens a door or a blocker where it stands, whether it slides or swings: 0 is closed, and 1
    /// is wide open. Between the two, that share of the sound's energy gets by.
    ///
    /// A door that [starts open](Door::starts_open) is first put back in its doorway, unless the
    /// game has moved it.
    pub fn set_openness(&mut self, blocker: Blocker, openness: f32) {
        if let Some(openness) = limits::clamped(openness, UNIT) {
            self.environment.level.pieces.set_openness(blocker, openness);
        }
    }

    /// How far a door or a blocker is open.
    pub fn openness(&self, blocker: Blocker) -> Option<f32> {
        self.environment.level.pieces.openness(blocker)
    }

    /// Puts a blocker at some offset from where it was added, or a door at some offset from where
    /// it is [closed](Door::bounds).
    ///
    /// A door that [starts open](Door::starts_open) or is [conditional](Door::is_conditional) is
    /// solid from then on, unless the game has set its openness.
    pub fn move_blocker(&mut self, blocker: Blocker, offset: impl Into<Vector3<f32>>) {
        let level = &mut self.environment.level;
        if let Some((frames, offset)) = level.frames().copied().zip(limits::vector(offset)) {
            level.pieces.set_offset(blocker, frames.to_scene.transform_vector3(offset));
        }
    }

    /// As [`Self::move_blocker`], but takes the origin of the door's entity in a Quake III game.
    /// That is the door's offset plus any `origin` key that the map gives it.
    pub fn set_door_origin(&mut self, door: Blocker, origin: impl Into<Vector3<f32>>) {
        let level = &mut self.environment.level;
        if let Some((frames, origin)) = level.frames().copied().zip(limits::vector(origin)) {
            level.pieces.set_origin(door, frames.to_scene.transform_vector3(origin));
        }
    }
}

/// There is none for a transform that cannot be undone.
fn invertible(rows: impl Into<RowMatrix3x4<f32>>) -> Option<Affine3A> {
    let [x, y, z]: [[f32; 4]; 3] = rows.into().into();
    let transform = Affine3A::from_mat4(Mat4::from_cols_array_2d(&[x, y, z, [0.0; 4]]).transpose());
    (transform.is_finite() && transform.matrix3.determinant().is_normal()).then_some(transform)
}
