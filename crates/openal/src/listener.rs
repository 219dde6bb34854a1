//! The listener, and the distance model and Doppler settings that a context has for all its
//! sources.

use roomtone::{Bus, DistanceModel, Doppler, Engine, Tween};

use crate::error::{Error, Result};
use crate::tokens::*;
use crate::values::{ANY, Answer, Given, NOT_NEGATIVE, POSITIVE, within};

/// The "at" vector, then the "up" vector.
pub const AT_REST: [f32; 6] = [0.0, 0.0, -1.0, 0.0, 1.0, 0.0];

pub struct Listener {
    gain: f32,
    position: [f32; 3],
    velocity: [f32; 3],
    orientation: [f32; 6],
    /// `None` until the game sets it.
    metres_per_unit: Option<f32>,
}

impl Default for Listener {
    fn default() -> Self {
        let (position, velocity) = Default::default();
        Self { gain: 1.0, position, velocity, orientation: AT_REST, metres_per_unit: None }
    }
}

impl Listener {
    pub fn set(&mut self, key: i32, given: Given) -> Result {
        match key {
            AL_GAIN => self.gain = given.number(ANY, NOT_NEGATIVE)?,
            AL_POSITION => self.position = given.vector(ANY)?,
            AL_VELOCITY => self.velocity = given.vector(ANY)?,
            AL_ORIENTATION => self.orientation = given.vector(ANY)?,
            AL_METERS_PER_UNIT => self.metres_per_unit = Some(given.number(ANY, POSITIVE)?),
            _ => return Err(Error::Enum),
        }
        Ok(())
    }

    pub fn get(&self, key: i32) -> Result<Answer> {
        Ok(match key {
            AL_GAIN => Answer::new(ANY, [self.gain]),
            AL_POSITION => Answer::new(ANY, self.position),
            AL_VELOCITY => Answer::new(ANY, self.velocity),
            AL_ORIENTATION => Answer::new(ANY, self.orientation),
            AL_METERS_PER_UNIT => Answer::new(ANY, [self.metres_per_unit.unwrap_or(1.0)]),
            _ => return Err(Error::Enum),
        })
    }

    /// The scale that the engine works at: the game's, or else its level's. It is clamped to the
    /// engine's range here, since lengths are converted with it.
    pub fn metres_per_unit(&self, levels: Option<f32>) -> f32 {
        self.metres_per_unit.or(levels).unwrap_or(1.0).clamp(1e-6, 1e6)
    }

    pub fn apply(&self, laws: &Laws, metres_per_unit: f32, engine: &mut Engine) {
        let Self { position, velocity, orientation: [x, y, z, up @ ..], .. } = *self;
        engine.set_listener(roomtone::Listener { position, velocity, forward: [x, y, z], up });
        engine.set_bus_gain(Bus::Master, self.gain, Tween::INSTANT);
        engine.set_units_per_metre(metres_per_unit.recip());
        let speed_of_sound = laws.speed_of_sound * laws.doppler_velocity * metres_per_unit;
        let factor = if speed_of_sound > 0.0 { laws.doppler_factor } else { 0.0 };
        engine.set_doppler(Doppler { speed_of_sound, factor });
    }
}

/// A distance model, with the token that named it.
#[derive(Clone, Copy)]
pub struct Model(pub i32, pub DistanceModel);

impl Model {
    pub const DEFAULT: Self = Self(AL_INVERSE_DISTANCE_CLAMPED, DistanceModel::InverseClamped);

    pub fn new(token: i32) -> Result<Self> {
        let law = match token {
            AL_NONE => DistanceModel::None,
            AL_INVERSE_DISTANCE => DistanceModel::Inverse,
            AL_INVERSE_DISTANCE_CLAMPED => DistanceModel::InverseClamped,
            AL_LINEAR_DISTANCE => DistanceModel::Linear,
            AL_LINEAR_DISTANCE_CLAMPED => DistanceModel::LinearClamped,
            AL_EXPONENT_DISTANCE => DistanceModel::Exponent,
            AL_EXPONENT_DISTANCE_CLAMPED => DistanceModel::ExponentClamped,
            _ => return Err(Error::Value),
        };
        Ok(Self(token, law))
    }
}

pub struct Laws {
    pub model: Model,
    pub sources_have_models: bool,
    doppler_factor: f32,
    /// OpenAL 1.0's setting, which multiplies the speed of sound.
    doppler_velocity: f32,
    /// In the game's units a second.
    speed_of_sound: f32,
}

impl Default for Laws {
    fn default() -> Self {
        Self {
            model: Model::DEFAULT,
            sources_have_models: false,
            doppler_factor: 1.0,
            doppler_velocity: 1.0,
            speed_of_sound: 343.3,
        }
    }
}

impl Laws {
    pub fn set(&mut self, key: i32, value: f32) -> Result {
        match key {
            AL_DOPPLER_FACTOR => self.doppler_factor = within(value, NOT_NEGATIVE)?,
            AL_DOPPLER_VELOCITY => self.doppler_velocity = within(value, NOT_NEGATIVE)?,
            AL_SPEED_OF_SOUND => self.speed_of_sound = within(value, POSITIVE)?,
            _ => return Err(Error::Enum),
        }
        Ok(())
    }

    pub fn get(&self, key: i32) -> Result<f64> {
        Ok(match key {
            AL_DISTANCE_MODEL => self.model.0.into(),
            AL_DOPPLER_FACTOR => self.doppler_factor.into(),
            AL_DOPPLER_VELOCITY => self.doppler_velocity.into(),
            AL_SPEED_OF_SOUND => self.speed_of_sound.into(),
            _ => return Err(Error::Enum),
        })
    }
}
