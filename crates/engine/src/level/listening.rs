//! Casts one voice's rays, and turns what they find into its shadow.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use roomtone_level::{Estimate, Estimator, Loss, RoomFinder, Space, Tracer, UNITS_PER_METRE};
use roomtone_zones::Preset;

use super::frames::Frames;
use super::next_rooms::NextRooms;
use super::{Shadow, Trace};
use crate::acoustics::{Reverbs, Surroundings};
use crate::space::Ears;
use crate::voice::Record;
use crate::{Attenuation, Filter, Room};

/// No voice is traced again once an update has cast this many rays. New voices may use more, and
/// after that they get only the straight line.
pub const RAYS: usize = 140;
const RAYS_FOR_NEW_VOICES: usize = 1200;

/// All that hearing depends on, apart from the level and the voices.
pub struct Moment<'a> {
    pub now: u64,
    /// Since the last update.
    pub seconds: f32,
    pub ears: &'a Ears,
    pub attenuation: &'a Attenuation,
    pub surroundings: &'a Surroundings,
    /// Whether any of those has changed.
    pub has_changed: bool,
}

/// A listener in a level.
pub struct Listening {
    pub space: Arc<Space>,
    pub frames: Frames,
    pub tracer: Tracer,
    pub estimator: Estimator,
    pub estimate: Option<Estimate>,
    rooms: RoomFinder,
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
            layout: 0,
            space,
        }
    }

    fn source(&self, voice: &Record) -> Vec3 {
        self.frames.from_game.transform_point3(voice.spatial.position)
    }

    /// How much a voice needs rays: by how far things have moved since it had some, and by how loud
    /// it would be in sight. Any new voice comes before all the others.
    pub fn claim(&self, voice: &Record, ear: Vec3, now: u64) -> f32 {
        let loudness = |gain: f32| (voice.audibility(now) / gain.max(0.01)).sqrt().clamp(1e-3, 1e2);
        let Some(trace) = &voice.trace else { return 1e9 * loudness(1.0) };
        let moved = ear.distance(trace.ends[0]) + self.source(voice).distance(trace.ends[1]);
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

    /// Casts a voice's rays, when an update has `spent` some already. Says how many it took.
    pub fn trace(&mut self, voice: &mut Record, ear: Vec3, moment: &Moment, spent: usize) -> usize {
        let (source, goes_round) = (self.source(voice), spent < RAYS_FOR_NEW_VOICES);
        let ways = self.tracer.trace(&self.space, source, goes_round);
        let mut trace = Trace {
            ways,
            ends: [ear, source],
            versions: goes_round.then_some([self.tracer.version(), self.layout]),
            room: None,
            narrowness: 0.0,
            shadow: voice.trace.as_ref().map_or(Shadow::NONE, |old| old.shadow),
            is_settled: false,
        };
        if voice.spatial.is_in_room(voice.bus) && voice.spatial.sends.is_none() {
            let may_measure =
                spent < if voice.trace.is_some() { RAYS / 8 } else { RAYS_FOR_NEW_VOICES };
            let last = voice.trace.as_ref().and_then(|old| old.room);
            trace.room = self.room_of(ways.source, moment.surroundings, may_measure).or(last);
        }
        if goes_round && elsewhere(&trace, moment.surroundings.preset()) > 0.0 {
            trace.narrowness = self.tracer.narrowness(&self.space, &ways);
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
        surroundings: &Surroundings,
        may_measure: bool,
    ) -> Option<(Preset, Filter)> {
        if let Some(zone) = surroundings.zone_at(self.frames.to_level * source) {
            return Some((zone.preset, Room::from(zone).send));
        }
        let preset = self.rooms.preset(&self.space, source, surroundings.preset(), may_measure)?;
        Some((preset, Room::from(preset).send))
    }

    /// Moves a voice's shadow some `amount` of the way to what its trace now calls for.
    pub fn ease(
        &self,
        voice: &mut Record,
        ear: Vec3,
        amount: f32,
        moment: &Moment,
        next_rooms: &mut NextRooms,
        reverbs: &mut Reverbs,
    ) -> bool {
        let ends = [ear, self.source(voice)];
        let Some(trace) = &mut voice.trace else { return false };
        let attenuation = voice.spatial.attenuation.as_ref().unwrap_or(moment.attenuation);
        // The game may call a metre what the level does not.
        let stretch = self.frames.to_game.matrix3.x_axis.length()
            * UNITS_PER_METRE
            * moment.ears.metres_per_unit;
        let gain_at = |metres: f32| attenuation.gain(metres * stretch, attenuation.rolloff);
        let (filter, turn) = trace.blend(ends, moment.surroundings.occlusion(), gain_at);
        let turn = self.frames.to_game.transform_vector3(turn).normalize_or_zero() * turn.length();
        let elsewhere = elsewhere(trace, moment.surroundings.preset());
        let own_room = trace.room.filter(|_| elsewhere > 0.0);
        let own_room =
            own_room.and_then(|(preset, send)| Some((next_rooms.reverb(preset, reverbs)?, send)));
        let target =
            Shadow { filter, turn, elsewhere: own_room.map_or(0.0, |_| elsewhere), own_room };
        let has_changed = trace.shadow.approach(target, amount);
        trace.is_settled = trace.shadow == target;
        voice.has_moved |= has_changed;
        has_changed
    }

    pub fn count_reverb(&self, voice: &Record, moment: &Moment, next_rooms: &mut NextRooms) {
        if let Some(trace) = &voice.trace
            && let Some((reverb, _)) = trace.shadow.own_room
        {
            let opening = trace.ways.detour.map_or(trace.ways.source, |detour| detour.first);
            let offset = self.frames.to_game.transform_point3(opening) - moment.ears.position;
            let is_sounding = voice.held_from.is_none();
            let gain =
                voice.gain.at(moment.now) * trace.shadow.filter.gain * trace.shadow.elsewhere;
            next_rooms.hear(reverb, gain * f32::from(is_sounding), offset, trace.narrowness);
        }
    }
}

/// How far a source rings in a room of its own, for a listener in a room of some preset.
fn elsewhere(trace: &Trace, here: Option<Preset>) -> f32 {
    match trace.room {
        // What rings under water does not get out, and what gets in is lost in the water's sound.
        _ if trace.ways.surface != Loss::NONE || here == Some(Preset::Underwater) => 0.0,
        Some((there, _)) if Some(there) != here => 1.0,
        Some(_) => trace.hiddenness(),
        None => 0.0,
    }
}
