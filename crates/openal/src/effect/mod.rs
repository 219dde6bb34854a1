//! EFX's effects, as sets of properties.

mod comb;
mod design;
mod reverb;

use std::ops::RangeInclusive;

use roomtone::ReverbParams;

use crate::error::{Error, Result, require};
use crate::tokens::*;
use crate::values::{ANY, Answer, FLOATS, Given, INTEGERS, NOT_NEGATIVE, Types};
pub use design::Design;

#[derive(Clone, Copy, Default)]
pub struct Effect {
    kind: i32,
    reverb: ReverbParams,
    /// The properties of any other kind, by their keys.
    values: [f32; AL_EQUALIZER_HIGH_CUTOFF as usize + 1],
}

struct Property {
    kind: i32,
    key: i32,
    types: Types,
    range: RangeInclusive<f32>,
    default: f32,
}

fn properties(kind: i32) -> impl Iterator<Item = &'static Property> {
    const fn dedicated(kind: i32) -> Property {
        Property { kind, key: AL_DEDICATED_GAIN, types: FLOATS, range: NOT_NEGATIVE, default: 1.0 }
    }
    const DEDICATED: &[Property] = &[
        dedicated(AL_EFFECT_DEDICATED_DIALOGUE),
        dedicated(AL_EFFECT_DEDICATED_LOW_FREQUENCY_EFFECT),
    ];
    const EFX: &[Property] = &include!(concat!(env!("OUT_DIR"), "/effect_properties.rs"));
    EFX.iter().chain(DEDICATED).filter(move |it| it.kind == kind)
}

impl Effect {
    fn new(kind: i32) -> Result<Self> {
        let mut effect = Self { kind, ..Self::default() };
        properties(kind).for_each(|it| effect.values[it.key as usize] = it.default);
        let is_known =
            effect.is_null() || effect.reverb().is_some() || properties(kind).next().is_some();
        require(is_known, Error::Value).map(|()| effect)
    }

    pub fn is_null(&self) -> bool {
        self.kind == AL_EFFECT_NULL
    }

    pub fn reverb(&self) -> Option<ReverbParams> {
        matches!(self.kind, AL_EFFECT_REVERB | AL_EFFECT_EAXREVERB).then_some(self.reverb)
    }

    pub fn set(&mut self, key: i32, given: Given) -> Result {
        match self.kind {
            _ if key == AL_EFFECT_TYPE => *self = Self::new(given.integer()?)?,
            AL_EFFECT_EAXREVERB => reverb::set(&mut self.reverb, key, given)?,
            AL_EFFECT_REVERB => reverb::set(&mut self.reverb, reverb::eax_key(key)?, given)?,
            _ => {
                let Property { types, range, .. } = self.property(key)?;
                self.values[key as usize] = given.number(types, range.clone())?;
            }
        }
        Ok(())
    }

    pub fn get(&self, key: i32) -> Result<Answer> {
        match self.kind {
            _ if key == AL_EFFECT_TYPE => Ok(Answer::integer(self.kind)),
            AL_EFFECT_EAXREVERB => reverb::get(self.reverb, key),
            AL_EFFECT_REVERB => reverb::get(self.reverb, reverb::eax_key(key)?),
            _ => Ok(Answer::new(self.property(key)?.types, [self.value(key)])),
        }
    }

    fn property(&self, key: i32) -> Result<&'static Property> {
        properties(self.kind).find(|it| it.key == key).ok_or(Error::Enum)
    }

    fn value(&self, key: i32) -> f32 {
        self.values[key as usize]
    }

    fn choice(&self, key: i32) -> i32 {
        self.value(key) as i32
    }
}
