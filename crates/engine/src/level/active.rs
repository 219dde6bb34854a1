//! The level that is in use. Turns what the simulator finds for a voice into its occlusion.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};
use roomtone_acoustics::{ListenerState, Simulator, Traced};
use roomtone_zones::Preset;

use super::blockers::MapBlockers;
use super::frames::Frames;
use super::next_rooms::NextRooms;
use super::{Level, Occlusion, VoicePaths, presets};
use crate::console::Time;
use crate::rooms::{ListenerRoom, Reverbs};
use crate::space::Ears;
use crate::voice::{Record, Spatial};
use crate::{Attenuation, Filter, Room};

/// All that occlusion depends on, apart from the level and the voices.
pub struct UpdateContext<'a> {
    pub now: Time,
    /// Since the last update.
    pub seconds: f32,
    pub ears: &'a Ears,
    pub attenuation: &'a Attenuation,
    pub rooms: &'a ListenerRoom,
    /// That of the listener's room.
    pub preset: Option<Preset>,
    /// Whether any of those has changed.
    pub has_changed: bool,
}

impl<'a> UpdateContext<'a> {
    /// One in which no time has passed, and nothing has changed.
    pub fn new(
        now: Time,
        ears: &'a Ears,
        attenuation: &'a Attenuation,
        rooms: &'a ListenerRoom,
    ) -> Self {
        let preset = rooms.preset();
        Self { now, seconds: 0.0, ears, attenuation, rooms, preset, has_changed: false }
    }
}

pub struct ActiveLevel {
    pub simulator: Simulator,
    pub listener: ListenerState,
    pub frames: Frames,
    pub map_blockers: Arc<MapBlockers>,
    /// Where the listener last was, in the game's coordinates.
    pub position: Option<Vec3>,
    /// The preset that was last estimated for the listener in the air.
    pub preset: Option<Preset>,
}

impl ActiveLevel {
    pub fn new(level: &Level, transform: Affine3A) -> Self {
        let simulator = Simulator::new(level.scene.clone());
        Self {
            listener: simulator.listener(),
            simulator,
            frames: Frames::new(transform, &level.scene),
            map_blockers: level.blockers.clone(),
            position: None,
            preset: None,
        }
    }

    /// Paths that tell only how loud a new voice would be.
    pub fn draft(&mut self, spatial: &Spatial, context: &UpdateContext) -> VoicePaths {
        let [listener, source] =
            [context.ears.position, spatial.pose.position].map(|it| self.frames.point(it));
        let propagation = self.simulator.trace_now(&mut self.listener, source.into());
        let mut paths = VoicePaths { is_draft: true, ..VoicePaths::new(propagation) };
        paths.occlusion.filter = self.blend(&mut paths, spatial, listener, context).0;
        paths
    }

    /// Gives a voice the paths that were just traced, and finds its room.
    pub fn adopt(&mut self, voice: &mut Record, traced: Traced, context: &UpdateContext) {
        let mut paths = VoicePaths::new(traced.propagation);
        paths.occlusion = voice.occlusion().copied().unwrap_or(Occlusion::NONE);
        if voice.spatial.is_in_room() && voice.spatial.sends.is_none() {
            let last = voice.paths.as_ref().and_then(|old| old.room);
            paths.room = self.room_of(&traced, context).or(last);
        }
        if paths.propagation.is_complete() && paths.elsewhere(context.preset) > 0.0 {
            paths.narrowness = self.simulator.narrowness(&mut self.listener, &paths.propagation);
        }
        match &mut voice.paths {
            Some(old) => **old = paths,
            None => voice.paths = Some(paths.into()),
        }
    }

    /// A source's room is that of its zone, or else the simulator's estimate.
    fn room_of(&mut self, traced: &Traced, context: &UpdateContext) -> Option<(Preset, Filter)> {
        let source = traced.propagation.source();
        if let Some(zone) = context.rooms.zone_at(self.frames.to_level * source) {
            return Some((zone.preset, Room::from(zone).send));
        }
        let room = self.simulator.room_at(&mut self.listener, source, traced.may_measure_room)?;
        let preset = presets::of_source(room, context.preset);
        Some((preset, Room::from(preset).send))
    }

    /// The filter that some paths now call for, and the turn in the game's axes.
    #[inline]
    fn blend(
        &self,
        paths: &mut VoicePaths,
        spatial: &Spatial,
        listener: Vec3A,
        context: &UpdateContext,
    ) -> (Filter, Vec3) {
        let attenuation = spatial.attenuation.as_ref().unwrap_or(context.attenuation);
        // The game may call a metre what the level does not.
        let stretch = self.frames.scale * context.ears.metres_per_unit;
        let gain_at = |metres: f32| attenuation.gain(metres * stretch, attenuation.rolloff);
        let ends = [listener, self.frames.point(spatial.pose.position)];
        let (filter, turn) = paths.blend(ends, context.rooms.occlusion(), gain_at);
        (filter, (self.frames.turn_to_game * turn).into())
    }

    /// Moves a voice's occlusion some `amount` toward what its paths now call for. Returns whether
    /// that changed it.
    pub fn smooth(
        &self,
        voice: &mut Record,
        listener: Vec3A,
        amount: f32,
        context: &UpdateContext,
        next_rooms: &mut NextRooms,
        reverbs: &mut Reverbs,
    ) -> bool {
        let Some(paths) = &mut voice.paths else { return false };
        let (filter, turn) = self.blend(paths, &voice.spatial, listener, context);
        let elsewhere = paths.elsewhere(context.preset);
        let own_room = paths.room.filter(|_| elsewhere > 0.0);
        let own_room =
            own_room.and_then(|(preset, send)| Some((next_rooms.reverb(preset, reverbs)?, send)));
        let target =
            Occlusion { filter, turn, elsewhere: own_room.map_or(0.0, |_| elsewhere), own_room };
        let has_changed;
        (has_changed, paths.is_settled) = paths.occlusion.approach(target, amount);
        voice.has_moved |= has_changed;
        has_changed
    }

    /// Tells the reverb of a voice's own room which opening the voice is heard through.
    pub fn count_reverb(
        &self,
        voice: &Record,
        context: &UpdateContext,
        next_rooms: &mut NextRooms,
    ) {
        if let Some(VoicePaths { propagation, occlusion, narrowness, .. }) = voice.paths.as_deref()
            && let Some((reverb, _)) = occlusion.own_room
        {
            let opening =
                self.frames.to_game.transform_point3a(propagation.apparent_source().into());
            let offset = opening - Vec3A::from(context.ears.position);
            let is_sounding = voice.paused_from.is_none();
            let gain = voice.gain.at(context.now) * occlusion.filter.gain * occlusion.elsewhere;
            next_rooms.hear(reverb, gain * f32::from(is_sounding), offset, *narrowness);
        }
    }
}
