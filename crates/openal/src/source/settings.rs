//! The properties of a source that only say how it sounds.

use std::f32::consts::FRAC_PI_6;
use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use roomtone::{
    AcousticControls, Anchor, Attenuation, AuxSend, BFormat, ChannelRule, Cone, Engine, Extent,
    Falloff, Projection, ReverbSend, Soundstage, Tween, Voice,
};

use crate::error::{Error, Result};
use crate::format::Channels;
use crate::listener::{AT_REST, Laws, Model};
use crate::names::Names;
use crate::slot::{Destination, Slot};
use crate::tokens::*;
use crate::values::{ANY, Answer, FLOATS, Given, INTEGERS, NOT_NEGATIVE, Type, UNIT};

/// How many sends a source can have.
pub const SENDS: usize = roomtone::MAX_AUX_SENDS;

/// How many of them can go to the engine's own reverbs.
pub const REVERB_SENDS: usize = Projection::PLAIN.sends_travel.len();

/// Where a stereo buffer's channels stand at first, in radians to the left.
const STEREO_ANGLES: [f32; 2] = [FRAC_PI_6, -FRAC_PI_6];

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
    /// It turns only B-format.
    orientation: [f32; 6],
    stereo_angles: [f32; 2],
    radius: f32,
    pub pitch: f32,
    is_relative: bool,
    spatialize: i32,
    direct_channels: i32,
    resampler: i32,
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
    /// From 0 to this.
    Choice(&'a mut i32, i32),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            velocity: [0.0; 3],
            direction: [0.0; 3],
            orientation: AT_REST,
            stereo_angles: STEREO_ANGLES,
            radius: 0.0,
            pitch: 1.0,
            is_relative: false,
            spatialize: AL_AUTO_SOFT,
            direct_channels: AL_FALSE,
            resampler: 0,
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
            AL_STEREO_ANGLES => {
                self.stereo_angles = given.vector(&[Type::Float, Type::Double, Type::Long])?
            }
            _ => match self.field(key)? {
                Field::Number(number, range) => *number = given.number(ANY, range)?,
                Field::Vector(vector) => *vector = given.vector(ANY)?,
                Field::Flag(flag) => *flag = given.flag()?,
                Field::Choice(choice, last) => {
                    *choice = given.number(INTEGERS, 0.0..=last as f32)? as i32
                }
            },
        }
        Ok(())
    }

    pub fn get(&mut self, key: i32) -> Result<Answer> {
        Ok(match key {
            AL_ORIENTATION => Answer::new(ANY, self.orientation),
            AL_DISTANCE_MODEL => Answer::integer(self.model.0),
            AL_STEREO_ANGLES => Answer::new(FLOATS, self.stereo_angles),
            _ => match self.field(key)? {
                Field::Number(number, _) => Answer::new(ANY, [*number]),
                Field::Vector(vector) => Answer::new(ANY, *vector),
                Field::Flag(flag) => Answer::integer(*flag),
                Field::Choice(choice, _) => Answer::integer(*choice),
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
            AL_SOURCE_RADIUS => Number(&mut self.radius, NOT_NEGATIVE),
            AL_SOURCE_SPATIALIZE_SOFT => Choice(&mut self.spatialize, AL_AUTO_SOFT),
            AL_DIRECT_CHANNELS_SOFT => Choice(&mut self.direct_channels, AL_REMIX_UNMATCHED_SOFT),
            AL_SOURCE_RESAMPLER_SOFT => Choice(&mut self.resampler, 0),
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
    pub fn apply(
        &self,
        voice: Voice,
        channels: Channels,
        is_generated: bool,
        setting: &Setting,
        engine: &mut Engine,
    ) {
        let (is_mono, is_ambisonic) =
            (channels == Channels::Usual(1), matches!(channels, Channels::BFormat(_)));
        let is_direct = self.direct_channels != AL_FALSE && !is_mono && !is_ambisonic;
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
            true if self.direct_channels == AL_REMIX_UNMATCHED_SOFT => ChannelRule::Usual,
            true => ChannelRule::MatchedOnly,
            false => ChannelRule::Summed,
        };
        let is_surrounded = is_mono && anchor == Anchor::World;
        let sends_travel = self.apply_sends(voice, slots, engine);
        let projection =
            Projection { channel_rule, is_surrounded, sends_travel, ..self.projection };
        let [x, y, z, up @ ..] = self.orientation;
        let soundstage = match channels {
            Channels::BFormat(_) => Soundstage::Ambisonic {
                format: BFormat::FuMa,
                forward: [x, y, z],
                up,
                is_relative: self.is_relative,
            },
            Channels::Usual(2) if !is_direct && self.stereo_angles != STEREO_ANGLES => {
                Soundstage::Pair(self.stereo_angles.map(f32::to_degrees))
            }
            // A generator's two channels are taken for the front pair.
            Channels::Rear if is_generated => Soundstage::Pair([150.0, -150.0]),
            _ => Soundstage::Speakers,
        };
        self.apply_motion(voice, engine);
        engine.set_anchor(voice, anchor);
        engine.set_facing(voice, self.direction);
        engine.set_cone(voice, self.cone);
        engine.set_attenuation(voice, Some(attenuation));
        engine.set_projection(voice, projection);
        engine.set_extent(voice, Extent::sphere(self.radius));
        engine.set_soundstage(voice, soundstage);
        engine.set_voice_acoustics(voice, self.acoustics);
        engine.set_direct(voice, self.direct);
        engine.set_pitch(voice, self.pitch, Tween::INSTANT);
    }

    /// Says which of the sends to the engine's reverbs follow the distance.
    fn apply_sends(
        &self,
        voice: Voice,
        slots: &Names<Slot>,
        engine: &mut Engine,
    ) -> [bool; REVERB_SENDS] {
        let (mut sends, mut aux_sends) =
            (ArrayVec::<_, REVERB_SENDS>::new(), ArrayVec::<_, SENDS>::new());
        let (mut sends_travel, mut has_reverb) = (Projection::PLAIN.sends_travel, false);
        let may_travel = self.projection.cone_lowers_sends;
        for (slot, filter) in self.sends {
            match slots.get(slot).ok().and_then(|it| it.destination) {
                Some(Destination::Reverb(to, is_automatic)) if !sends.is_full() => {
                    (sends_travel[sends.len()], has_reverb) = (is_automatic && may_travel, true);
                    sends.push(ReverbSend { to, filter });
                }
                Some(Destination::ReverbBus(to, params, is_automatic)) => {
                    let falloff = Falloff::of_reverb(&params, is_automatic && may_travel);
                    aux_sends.push(AuxSend { to, filter, focus: 0.0, falloff });
                    has_reverb = true;
                }
                Some(Destination::Bus(to, focus)) => {
                    aux_sends.push(AuxSend {
                        to,
                        filter,
                        focus,
                        falloff: Falloff::Diffuse { room_rolloff: 0.0 },
                    });
                }
                _ => {}
            }
        }
        // A source with no reverb of the game's has the level's.
        engine.set_sends(voice, has_reverb.then_some(&sends));
        engine.set_aux_sends(voice, &aux_sends);
        sends_travel
    }
}
