//! Casts one voice's rays, and turns what they find into its shadow.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};
use roomtone_level::{Estimate, Estimator, Loss, RoomFinder, Space, Tracer, UNITS_PER_METRE};
use roomtone_zones::Preset;

use super::frames::Frames;
use super::next_rooms::NextRooms;
use super::{Shadow, Trace};
use crate::console::Time;
use crate::rooms::{ListenerRoom, Reverbs};
use crate::space::Ears;
use crate::voice::{Record, Spatial};
use crate::{Attenuation, Filter, Room};

/// No voice is traced again once an update has cast this many rays. New voices may use more, and
/// after that they get only the straight line.
pub const RAYS: usize = 136;
const RAYS_FOR_NEW_VOICES: usize = 1200;

/// All that hearing depends on, apart from the level and the voices.
pub struct Moment<'a> {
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

impl<'a> Moment<'a> {
    /// One at which no time has passed, and nothing has changed.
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

/// A listener in a level.
pub struct Listening {
    pub space: Arc<Space>,
    pub frames: Frames,
    pub tracer: Tracer,
    pub estimator: Estimator,
    pub estimate: Option<Estimate>,
    rooms: RoomFinder,
    /// Where the listener last was, in the game's coordinates.
    pub position: Option<Vec3>,
    /// Counts the changes of the blockers.
    pub layout: u32,
}

impl Listening {
    pub fn new(space: Arc<Space>, transform: Affine3A) -> Self {
        Self {
            frames: Frames::new(transform, space.frame()),
            tracer: Tracer::new(&space),
            estimator: Estimator::default(),
            estimate: None,
            rooms: RoomFinder::default(),
            position: None,
            layout: 0,
            space,
        }
    }

    #[inline]
    fn source(&self, spatial: &Spatial) -> Vec3A {
        self.frames.from_game.transform_point3a(spatial.pose.position.into())
    }

    /// How much a voice needs rays: by how far things have moved since it had some, and by how loud
    /// it would be in sight. Any new voice comes before all the others.
    pub fn claim(&self, voice: &Record, ear: Vec3A, now: Time) -> f32 {
        let loudness = |gain: f32| (voice.audibility(now) / gain.max(0.01)).sqrt().clamp(1e-3, 1e2);
        let Some(trace) = &voice.trace else { return 1e9 * loudness(1.0) };
        let source = self.source(&voice.spatial);
        let moved = ear.distance(trace.ends[0].into()) + source.distance(trace.ends[1].into());
        let outdated = match trace.versions {
            Some([_, layout]) if layout != self.layout => 1.0,
            Some([routes, _])
                if routes != self.tracer.version() && trace.ways.straight != Loss::NONE =>
            {
                0.05
            }
            Some(_) => 0.0,
            None => 1.0,
        };
        let need = (moved / UNITS_PER_METRE + outdated).min(1e3);
        need * loudness(trace.shadow.filter.gain) * if voice.is_real { 1.0 } else { 0.25 }
    }

    /// The ways from a source, when some rays have been `spent` already.
    fn ways(&mut self, spatial: &Spatial, ear: Vec3A, moment: &Moment, spent: usize) -> Trace {
        let (source, goes_round) = (self.source(spatial).into(), spent < RAYS_FOR_NEW_VOICES);
        let ways = self.tracer.trace(&self.space, source, goes_round);
        let mut trace = Trace::new(ways, [ear.into(), source], moment.rooms.occlusion());
        trace.versions = goes_round.then_some([self.tracer.version(), self.layout]);
        trace
    }

    /// A trace that tells only how loud a new voice would be. Adds its rays to those `spent`.
    pub fn draft(
        &mut self,
        spatial: &Spatial,
        ear: Vec3A,
        moment: &Moment,
        spent: &mut usize,
    ) -> Trace {
        let mut trace = self.ways(spatial, ear, moment, *spent);
        *spent += self.tracer.take_rays();
        (trace.shadow.filter, trace.is_draft) =
            (self.blend(&mut trace, spatial, ear, moment).0, true);
        trace
    }

    /// Casts a voice's rays, when an update has `spent` some already. Says how many it took.
    pub fn trace(
        &mut self,
        voice: &mut Record,
        ear: Vec3A,
        moment: &Moment,
        spent: usize,
    ) -> usize {
        let mut trace = self.ways(&voice.spatial, ear, moment, spent);
        trace.shadow = voice.shadow().copied().unwrap_or(Shadow::NONE);
        if voice.spatial.is_in_room() && voice.spatial.sends.is_none() {
            let may_measure =
                spent < if voice.trace.is_some() { RAYS / 8 } else { RAYS_FOR_NEW_VOICES };
            let last = voice.trace.as_ref().and_then(|old| old.room);
            trace.room = self.room_of(trace.ways.source, moment, may_measure).or(last);
        }
        if trace.versions.is_some() && trace.elsewhere(moment.preset) > 0.0 {
            trace.narrowness = self.tracer.narrowness(&self.space, &trace.ways);
        }
        match &mut voice.trace {
            Some(old) => **old = trace,
            None => voice.trace = Some(trace.into()),
        }
        self.tracer.take_rays() + self.rooms.take_rays()
    }

    fn room_of(
        &mut self,
        source: Vec3,
        moment: &Moment,
        may_measure: bool,
    ) -> Option<(Preset, Filter)> {
        if let Some(zone) = moment.rooms.zone_at(self.frames.to_level * source) {
            return Some((zone.preset, Room::from(zone).send));
        }
        let preset = self.rooms.preset(&self.space, source, moment.preset, may_measure)?;
        Some((preset, Room::from(preset).send))
    }

    /// The filter that a trace now calls for, and the turn in the game's axes.
    #[inline]
    fn blend(
        &self,
        trace: &mut Trace,
        spatial: &Spatial,
        ear: Vec3A,
        moment: &Moment,
    ) -> (Filter, Vec3) {
        let attenuation = spatial.attenuation.as_ref().unwrap_or(moment.attenuation);
        // The game may call a metre what the level does not.
        let stretch = self.frames.scale * UNITS_PER_METRE * moment.ears.metres_per_unit;
        let gain_at = |metres: f32| attenuation.gain(metres * stretch, attenuation.rolloff);
        let ends = [ear, self.source(spatial)];
        let (filter, turn) = trace.blend(ends, moment.rooms.occlusion(), gain_at);
        (filter, (self.frames.turn_to_game * turn).into())
    }

    /// Moves a voice's shadow some `amount` of the way to what its trace now calls for.
    pub fn ease(
        &self,
        voice: &mut Record,
        ear: Vec3A,
        amount: f32,
        moment: &Moment,
        next_rooms: &mut NextRooms,
        reverbs: &mut Reverbs,
    ) -> bool {
        let Some(trace) = &mut voice.trace else { return false };
        let (filter, turn) = self.blend(trace, &voice.spatial, ear, moment);
        let elsewhere = trace.elsewhere(moment.preset);
        let own_room = trace.room.filter(|_| elsewhere > 0.0);
        let own_room =
            own_room.and_then(|(preset, send)| Some((next_rooms.reverb(preset, reverbs)?, send)));
        let target =
            Shadow { filter, turn, elsewhere: own_room.map_or(0.0, |_| elsewhere), own_room };
        let has_changed;
        (has_changed, trace.is_settled) = trace.shadow.approach(target, amount);
        voice.has_moved |= has_changed;
        has_changed
    }

    pub fn count_reverb(&self, voice: &Record, moment: &Moment, next_rooms: &mut NextRooms) {
        if let Some(trace) = &voice.trace
            && let Some((reverb, _)) = trace.shadow.own_room
        {
            let opening = trace.ways.detour.as_ref().map_or(trace.ways.source, |it| it.first);
            let opening = self.frames.to_game.transform_point3a(opening.into());
            let offset = opening - Vec3A::from(moment.ears.position);
            let is_sounding = voice.paused_from.is_none();
            let gain =
                voice.gain.at(moment.now) * trace.shadow.filter.gain * trace.shadow.elsewhere;
            next_rooms.hear(reverb, gain * f32::from(is_sounding), offset, trace.narrowness);
        }
    }
}
