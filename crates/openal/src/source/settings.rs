//! The properties of a source that only say how it sounds.

use std::ops::RangeInclusive;

use roomtone::{
    AcousticControls, Anchor, Attenuation, ChannelRule, Cone, Engine, Projection, ReverbSend,
    Tween, Voice,
};

use crate::error::{Error, Result};
use crate::listener::{AT_REST, Laws, Model};
use crate::names::Names;
use crate::slot::Slot;
use crate::tokens::*;
use crate::values::{ANY, Answer, Given, INTEGERS, NOT_NEGATIVE, UNIT};

/// How many sends a source can have.
pub const SENDS: usize = Projection::PLAIN.sends_travel.len();

/// What the sound of a source depends on, beside the source.
pub struct Setting<'a> {
    pub laws: &'a Laws,
    pub slots: &'a Names<Slot>,
    pub metres_per_unit: f32,
}

pub struct Settings {
    position: [f32; 3],
    velocity: [f32; 3],
    direction: [f32; 3],
    /// It turns only ambisonic sound, which buffers cannot hold, so it is just read back.
    orientation: [f32; 6],
    pitch: f32,
    is_relative: bool,
    spatialize: i32,
    has_direct_channels: bool,
    model: Model,
    /// With its distances in the game's units.
    attenuation: Attenuation,
    cone: Cone,
    projection: Projection,
    pub acoustics: Option<AcousticControls>,
    pub direct: roomtone::Filter,
    /// The name of each send's slot, or 0, and its filter.
    pub sends: [(u32, roomtone::Filter); SENDS],
}

enum Field<'a> {
    Number(&'a mut f32, RangeInclusive<f32>),
    Vector(&'a mut [f32; 3]),
    Flag(&'a mut bool),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            velocity: [0.0; 3],
            direction: [0.0; 3],
            orientation: AT_REST,
            pitch: 1.0,
            is_relative: false,
            spatialize: AL_AUTO_SOFT,
            has_direct_channels: false,
            model: Model::DEFAULT,
            // It is the projection that bounds the gain.
            attenuation: Attenuation { max_gain: f32::MAX, ..Attenuation::default() },
            cone: Cone { outer_gain: 0.0, ..Cone::NONE },
            projection: Projection { max_gain: 1.0, ..Projection::PLAIN },
            acoustics: None,
            direct: Default::default(),
            sends: Default::default(),
        }
    }
}

impl Settings {
    pub fn set(&mut self, key: i32, given: Given) -> Result {
        match key {
            AL_ORIENTATION => self.orientation = given.vector(ANY)?,
            AL_DISTANCE_MODEL => self.model = Model::new(given.integer()?)?,
            AL_SOURCE_SPATIALIZE_SOFT => {
                self.spatialize = given.number(INTEGERS, 0.0..=AL_AUTO_SOFT as f32)? as i32;
            }
            _ => match self.field(key)? {
                Field::Number(number, range) => *number = given.number(ANY, range)?,
                Field::Vector(vector) => *vector = given.vector(ANY)?,
                Field::Flag(flag) => *flag = given.flag()?,
            },
        }
        Ok(())
    }

    pub fn get(&mut self, key: i32) -> Result<Answer> {
        Ok(match key {
            AL_ORIENTATION => Answer::new(ANY, self.orientation),
            AL_DISTANCE_MODEL => Answer::integer(self.model.0),
            AL_SOURCE_SPATIALIZE_SOFT => Answer::integer(self.spatialize),
            _ => match self.field(key)? {
                Field::Number(number, _) => Answer::new(ANY, [*number]),
                Field::Vector(vector) => Answer::new(ANY, *vector),
                Field::Flag(flag) => Answer::integer(*flag),
            },
        })
    }

    fn field(&mut self, key: i32) -> Result<Field<'_>> {
        use Field::*;
        let Self { attenuation, cone, projection, .. } = self;
        Ok(match key {
            AL_POSITION => Vector(&mut self.position),
            AL_VELOCITY => Vector(&mut self.velocity),
            AL_DIRECTION => Vector(&mut self.direction),
            AL_PITCH => Number(&mut self.pitch, NOT_NEGATIVE),
            AL_GAIN => Number(&mut projection.gain, NOT_NEGATIVE),
            AL_MIN_GAIN => Number(&mut projection.min_gain, NOT_NEGATIVE),
            AL_MAX_GAIN => Number(&mut projection.max_gain, NOT_NEGATIVE),
            AL_DOPPLER_FACTOR => Number(&mut projection.doppler, UNIT),
            AL_REFERENCE_DISTANCE => Number(&mut attenuation.min_metres, NOT_NEGATIVE),
            AL_MAX_DISTANCE => Number(&mut attenuation.max_metres, NOT_NEGATIVE),
            AL_ROLLOFF_FACTOR => Number(&mut attenuation.rolloff, NOT_NEGATIVE),
            AL_ROOM_ROLLOFF_FACTOR => Number(&mut attenuation.room_rolloff, UNIT),
            AL_AIR_ABSORPTION_FACTOR => Number(&mut attenuation.air_absorption, 0.0..=10.0),
            AL_CONE_INNER_ANGLE => Number(&mut cone.inner_degrees, 0.0..=360.0),
            AL_CONE_OUTER_ANGLE => Number(&mut cone.outer_degrees, 0.0..=360.0),
            AL_CONE_OUTER_GAIN => Number(&mut cone.outer_gain, UNIT),
            AL_CONE_OUTER_GAINHF => Number(&mut cone.outer_high, UNIT),
            AL_SOURCE_RELATIVE => Flag(&mut self.is_relative),
            AL_DIRECT_CHANNELS_SOFT => Flag(&mut self.has_direct_channels),
            AL_DIRECT_FILTER_GAINHF_AUTO => Flag(&mut projection.cone_dulls_direct),
            AL_AUXILIARY_SEND_FILTER_GAIN_AUTO => Flag(&mut projection.cone_lowers_sends),
            AL_AUXILIARY_SEND_FILTER_GAINHF_AUTO => Flag(&mut projection.cone_dulls_sends),
            _ => return Err(Error::Enum),
        })
    }

    /// Gives a voice the properties that change on every frame.
    #[inline]
    pub fn apply_motion(&self, voice: Voice, engine: &mut Engine) {
        engine.set_position(voice, self.position);
        engine.set_velocity(voice, self.velocity);
    }

    /// Gives a voice all the properties.
    pub fn apply(&self, voice: Voice, is_mono: bool, setting: &Setting, engine: &mut Engine) {
        let is_direct = self.has_direct_channels && !is_mono;
        let is_placed = self.spatialize == AL_TRUE || self.spatialize == AL_AUTO_SOFT && is_mono;
        let anchor = match self.is_relative {
            _ if is_direct || !is_placed => Anchor::None,
            true => Anchor::Listener,
            false => Anchor::World,
        };
        let Setting { laws, slots, metres_per_unit } = *setting;
        let attenuation = Attenuation {
            model: if laws.sources_have_models { self.model.1 } else { laws.model.1 },
            min_metres: self.attenuation.min_metres * metres_per_unit,
            max_metres: self.attenuation.max_metres * metres_per_unit,
            ..self.attenuation
        };
        let channel_rule = match is_direct {
            _ if is_mono => ChannelRule::Usual,
            true => ChannelRule::MatchedOnly,
            false => ChannelRule::Summed,
        };
        let is_surrounded = is_mono && anchor == Anchor::World;
        let mut projection = Projection { channel_rule, is_surrounded, ..self.projection };
        let mut sends = arrayvec::ArrayVec::<_, SENDS>::new();
        for (slot, filter) in self.sends {
            if let Some((to, is_automatic)) = slots.get(slot).ok().and_then(Slot::destination) {
                projection.sends_travel[sends.len()] = is_automatic && projection.cone_lowers_sends;
                sends.push(ReverbSend { to, filter });
            }
        }
        self.apply_motion(voice, engine);
        engine.set_anchor(voice, anchor);
        engine.set_facing(voice, self.direction);
        engine.set_cone(voice, self.cone);
        engine.set_attenuation(voice, Some(attenuation));
        engine.set_projection(voice, projection);
        engine.set_voice_acoustics(voice, self.acoustics);
        engine.set_direct(voice, self.direct);
        engine.set_sends(voice, Some(&sends[..]).filter(|sends| !sends.is_empty()));
        engine.set_pitch(voice, self.pitch, Tween::INSTANT);
    }
}
