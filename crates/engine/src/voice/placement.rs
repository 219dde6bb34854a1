//! Works out how a voice is heard from where it is.

use glam::Vec3;
use roomtone_mixer::{Bus, ChannelRule, Filter, Mix, ReverbParams, SENDS};

use super::{Anchor, ReverbSend, Spatial};
use crate::acoustics::Reverbs;
use crate::level::Shadow;
use crate::limits::GAIN;
use crate::space::Ears;
use crate::{Attenuation, Cone, Projection, Reverb, Room};

/// Within this many metres a sound is in the head, and plays from straight ahead. A sound that
/// rides on the listener would otherwise flit about with every rounding error.
const IN_THE_HEAD: f32 = 0.01;

/// The gain at 5 kHz of one metre of ordinary air.
const AIR_GAIN_PER_METRE: f32 = 0.994_26;

/// In metres a second. A reverb's decay is turned into distance at this speed whatever the game
/// does to the Doppler shift, as in OpenAL Soft.
const SPEED_OF_SOUND: f32 = 343.3;

/// The natural logarithm of -60 dB, which defines a decay time.
const DECAYED: f32 = -6.907_755;

/// All that a voice's placement depends on, apart from the voice.
pub struct Scene<'a> {
    pub ears: &'a Ears,
    pub attenuation: &'a Attenuation,
    pub room: &'a Room,
    pub reverbs: &'a Reverbs,
}

/// A voice as the listener finds it.
struct Bearing<'a> {
    /// A unit vector of ahead, left and up.
    direction: Vec3,
    metres: f32,
    doppler: f32,
    cone: Filter,
    attenuation: &'a Attenuation,
    /// The gain of the straight way's length.
    distance_gain: f32,
}

impl Scene<'_> {
    /// The mix of a voice on `bus`, and the factor on its pitch: the Doppler shift and its shade.
    #[inline]
    pub fn place(&self, spatial: &Spatial, bus: Bus, shadow: Option<&Shadow>) -> (Mix, f32) {
        let bearing = self.bearing(spatial);
        let is_in_room = spatial.is_in_room(bus);
        let shaded = |filter: Filter| Filter {
            gain: (filter.gain * spatial.shade.gain).min(*GAIN.end()),
            ..filter
        };
        let projection = &spatial.projection;
        let flat = Filter { gain: projection.level(1.0), ..Filter::OPEN };
        let way = bearing.as_ref().map_or(flat, |bearing| bearing.direct(projection));
        let is_placed = |bearing: &&Bearing| {
            projection.channel_rule != ChannelRule::Summed || bearing.metres >= IN_THE_HEAD
        };
        let mut mix = Mix {
            direction: bearing.as_ref().filter(is_placed).map(|bearing| bearing.direction.into()),
            channel_rule: projection.channel_rule,
            direct: shaded(spatial.direct).then(way),
            sends: [Filter::CLOSED; SENDS],
            reverbs: [0; SENDS],
        };
        if is_in_room {
            mix.direct = mix.direct.then(self.room.direct);
        }

        let to_room = is_in_room.then_some(ReverbSend { to: Reverb::ROOM, filter: Filter::OPEN });
        let mut sends = spatial.sends.unwrap_or([to_room, None]);
        if let Some(shadow) = shadow {
            shadow.cast(&mut mix, &mut sends, spatial.sends.is_none(), self.ears);
        }
        for (index, send) in sends.into_iter().enumerate() {
            let Some(ReverbSend { to, filter }) = send else {
                continue;
            };
            let filter = shaded(filter);
            let filter = if to == Reverb::ROOM { filter.then(self.room.send) } else { filter };
            if filter.gain > 0.0
                && self.reverbs.is_enabled
                && let Some(params) = self.reverbs.params(to)
            {
                let way = bearing.as_ref().map_or(flat, |it| it.send(params, projection, index));
                mix.sends[index] = filter.then(way);
                mix.reverbs[index] = to.index;
            }
        }
        (mix, spatial.shade.pitch * bearing.map_or(1.0, |bearing| bearing.doppler))
    }

    #[inline]
    fn bearing<'a>(&'a self, spatial: &'a Spatial) -> Option<Bearing<'a>> {
        let ears = self.ears;
        let (offset, rotation) = match spatial.anchor {
            Anchor::None => return None,
            Anchor::World => (spatial.position - ears.position, &ears.from_world),
            Anchor::Listener => (spatial.position, &ears.from_relative),
        };
        let length = offset.length();
        let metres = length * ears.metres_per_unit;
        let attenuation = spatial.attenuation.as_ref().unwrap_or(self.attenuation);
        let mut bearing = Bearing {
            direction: Vec3::X,
            metres,
            doppler: 1.0,
            cone: Filter::OPEN,
            attenuation,
            distance_gain: attenuation.gain(metres, attenuation.rolloff),
        };
        if metres < IN_THE_HEAD {
            return Some(bearing);
        }

        let outward = offset / length;
        bearing.direction = *rotation * outward;
        let listener_speed = (ears.from_world * ears.velocity).dot(bearing.direction);
        let carried = if spatial.anchor == Anchor::Listener { listener_speed } else { 0.0 };
        let source_speed = spatial.velocity.dot(outward) + carried;
        let scale = ears.metres_per_unit * spatial.projection.doppler;
        bearing.doppler = ears.doppler.shift(listener_speed * scale, source_speed * scale);
        if spatial.facing != Vec3::ZERO && spatial.cone != Cone::NONE {
            bearing.cone = spatial.cone.filter(-spatial.facing.dot(outward));
        }
        Some(bearing)
    }
}

impl Bearing<'_> {
    /// The gain at 5 kHz of the air on the way.
    #[inline]
    fn air(&self, gain_per_metre: f32) -> f32 {
        match self.attenuation.air_absorption {
            0.0 => 1.0,
            factor => gain_per_metre.powf(self.attenuation.travel(self.metres) * factor),
        }
    }

    #[inline]
    fn direct(&self, projection: &Projection) -> Filter {
        let cone_high = if projection.cone_dulls_direct { self.cone.high } else { 1.0 };
        Filter {
            gain: projection.level(self.distance_gain * self.cone.gain),
            high: self.air(AIR_GAIN_PER_METRE) * cone_high,
            low: 1.0,
        }
    }

    /// The way into a reverb. A room is about as loud wherever its source is, so a send falls only
    /// as far as the reverb would decay while the sound travels, and never below the straight way.
    #[inline]
    fn send(&self, reverb: &ReverbParams, projection: &Projection, index: usize) -> Filter {
        let attenuation = self.attenuation;
        let spread = attenuation.gain(self.metres, attenuation.room_rolloff + reverb.room_rolloff);
        let cone_gain = if projection.cone_lowers_sends { self.cone.gain } else { 1.0 };
        let mut gain = projection.level(spread * cone_gain);
        let mut high = if projection.cone_dulls_sends { self.cone.high } else { 1.0 };
        if projection.sends_travel[index] {
            let floor = self.distance_gain.min(1.0);
            if floor < 1.0 {
                let decayed =
                    attenuation.travel(self.metres) / (reverb.decay_time * SPEED_OF_SOUND);
                gain *= floor + (1.0 - floor) * (DECAYED * decayed).exp();
            }
            high *= self.air(reverb.air_absorption_gain_hf);
        }
        Filter { gain, high, low: 1.0 }
    }
}
