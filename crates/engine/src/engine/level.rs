//! The level, its doors, and the game's own blockers.

use std::path::Path;

use glam::{Affine3A, Mat4, Vec3};
use mint::{RowMatrix3x4, Vector3};
use roomtone_level::{Estimate, LevelError};

use super::Engine;
use crate::level::{Moment, Shadow};
use crate::limits::{self, UNIT, set};
use crate::voice::Spatial;
use crate::{Blocker, Door, Level, Reverb, Slab, Sound, ZoneStatus};

impl Engine {
    /// [Loads](Level::load) a Quake III map with its sidecar, and [uses](Self::set_level) it. After
    /// an error, the last level is still in use.
    ///
    /// ```no_run
    /// use roomtone::{Config, Engine};
    ///
    /// let mut audio = Engine::open(Config::quake());
    /// audio.load_level("baseoa/pak1-maps.pk3:oa_dm1")?;
    /// # Ok::<(), roomtone::LevelError>(())
    /// ```
    pub fn load_level(&mut self, path: impl AsRef<Path>) -> Result<(), LevelError> {
        Level::load(path).map(|level| self.set_level(level))
    }

    /// Hears a level, in place of the last and of all its blockers.
    ///
    /// From then on, walls muffle each voice that has a place in the world. A hidden one is heard
    /// from the opening that it comes by, and rings in its own room. Where there is no zone, the
    /// listener's room is estimated from rays.
    ///
    /// The level's zones come and go with it. If it has none, any that the game gave are kept.
    pub fn set_level(&mut self, level: Level) {
        let has_own_zones = level.zones.zones().is_some();
        let zones = (has_own_zones || !self.surroundings.has_games_zones()).then_some(level.zones);
        self.hearing.set_level(Some(level.space), self.surroundings.transform);
        self.begin_level(zones);
    }

    /// Goes on with no level.
    pub fn clear_level(&mut self) {
        self.hearing.set_level(None, Affine3A::IDENTITY);
        self.begin_level((!self.surroundings.has_games_zones()).then_some(ZoneStatus::None));
    }

    fn begin_level(&mut self, zones: Option<ZoneStatus>) {
        self.surroundings.set_level(zones);
        self.voices.values_mut().for_each(|voice| voice.trace = None);
        self.changes.scene = true;
    }

    /// Whether there is a level.
    pub fn has_level(&self) -> bool {
        self.hearing.frames().is_some()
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
            self.surroundings.transform = transform;
            self.hearing.set_transform(transform);
            self.changes.scene = true;
        }
    }

    /// What rays say of the listener's room, if there is a level and no zone holds the listener.
    pub fn estimated_room(&self) -> Option<Estimate> {
        self.surroundings.estimate()
    }

    /// The [doors](Level::doors) of the level that is in use.
    pub fn doors(&self) -> &[Door] {
        self.hearing.doors()
    }

    /// The handle that opens and moves the door with some [model](Door::model). It is stale if the
    /// map has no such door.
    pub fn door(&self, model: usize) -> Blocker {
        self.hearing.blockers.door(model)
    }

    /// Puts something of the game's own in sound's way. It is closed at first. With no level, the
    /// handle is stale.
    pub fn add_blocker(&mut self, slab: Slab) -> Blocker {
        let frames = self.hearing.frames();
        frames.map(|frames| self.hearing.blockers.add(slab, &frames)).unwrap_or_default()
    }

    /// Takes a blocker or a door away.
    pub fn remove_blocker(&mut self, blocker: Blocker) {
        self.hearing.blockers.remove(blocker);
    }

    /// Opens a door or a blocker where it stands, whether it slides or swings: 0 is closed, and 1
    /// is wide open. Between the two, that share of the sound's energy gets by.
    pub fn set_openness(&mut self, blocker: Blocker, openness: f32) {
        self.hearing
            .blockers
            .edit(blocker, |it| set(&mut it.openness, limits::clamped(openness, UNIT)));
    }

    /// How far a door or a blocker is open.
    pub fn openness(&self, blocker: Blocker) -> Option<f32> {
        Some(self.hearing.blockers.get(blocker)?.openness)
    }

    /// Puts a door or a blocker at some offset from where it began.
    pub fn move_blocker(&mut self, blocker: Blocker, offset: impl Into<Vector3<f32>>) {
        let both = self.hearing.frames().zip(limits::vector(offset));
        let offset: Option<Vec3> = both.map(|(frames, it)| frames.from_game.transform_vector3(it));
        self.hearing.blockers.edit(blocker, |it| set(&mut it.offset, offset));
    }

    /// What the level would do to the loudness of a new voice of some sound, for it to be weighed
    /// against others. Those of that sound which no update has seen are shaded likewise.
    pub(super) fn foresee(&mut self, sound: Option<Sound>, spatial: &Spatial) -> Option<Shadow> {
        self.hearing.frames()?;
        let moment =
            Moment::new(self.remote.now(), &self.ears, &self.attenuation, &self.surroundings);
        let rivals = sound.and_then(|it| self.sounds.get(it.0)).map_or(&[][..], |it| &it.instances);
        for voice in rivals {
            if let Some(rival) = self.voices.get_mut(voice.0).filter(|it| it.trace.is_none()) {
                rival.trace = self.hearing.draft(&rival.spatial, &moment).map(Box::new);
                rival.has_moved = true;
            }
        }
        // A door that has moved may have been taken note of, and an offline render must still
        // update.
        self.changes.voices = true;
        Some(self.hearing.draft(spatial, &moment)?.shadow)
    }

    /// Gives the voices their shadows, some `seconds` after the last time.
    pub(super) fn hear_level(&mut self, seconds: f32) {
        let moment = Moment {
            seconds,
            has_changed: self.changes.scene,
            ..Moment::new(self.remote.now(), &self.ears, &self.attenuation, &self.surroundings)
        };
        let voices = self.voices.values_as_mut_slice();
        self.changes.voices |= self.hearing.shade(voices, &moment, &mut self.reverbs);
        for (reverb, params) in
            self.hearing.next_rooms.settle(seconds, &self.ears, &mut self.reverbs)
        {
            self.send_reverb(reverb, params);
            self.set_reverb_gain(reverb, self.reverbs.gain(Reverb::ROOM));
        }
    }
}
