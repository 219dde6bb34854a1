//! EFX's filters.

use crate::error::{Error, Result, require};
use crate::tokens::*;
use crate::values::{Answer, FLOATS, Given, UNIT};

#[derive(Clone, Copy, Default)]
pub struct Filter {
    kind: i32,
    pub gains: roomtone::Filter,
}

impl Filter {
    pub fn set(&mut self, key: i32, given: Given) -> Result {
        if key == AL_FILTER_TYPE {
            let kind = given.integer()?;
            require((AL_FILTER_NULL..=AL_FILTER_BANDPASS).contains(&kind), Error::Value)?;
            *self = Self { kind, ..Self::default() };
        } else {
            let gain = self.gain(key)?;
            *gain = given.number(FLOATS, UNIT)?;
        }
        Ok(())
    }

    pub fn get(mut self, key: i32) -> Result<Answer> {
        Ok(match key {
            AL_FILTER_TYPE => Answer::integer(self.kind),
            _ => Answer::new(FLOATS, [*self.gain(key)?]),
        })
    }

    fn gain(&mut self, key: i32) -> Result<&mut f32> {
        match (self.kind, key) {
            (AL_FILTER_LOWPASS, AL_LOWPASS_GAIN)
            | (AL_FILTER_HIGHPASS, AL_HIGHPASS_GAIN)
            | (AL_FILTER_BANDPASS, AL_BANDPASS_GAIN) => Ok(&mut self.gains.gain),
            (AL_FILTER_LOWPASS, AL_LOWPASS_GAINHF) | (AL_FILTER_BANDPASS, AL_BANDPASS_GAINHF) => {
                Ok(&mut self.gains.high)
            }
            (AL_FILTER_HIGHPASS, AL_HIGHPASS_GAINLF) | (AL_FILTER_BANDPASS, AL_BANDPASS_GAINLF) => {
                Ok(&mut self.gains.low)
            }
            _ => Err(Error::Enum),
        }
    }
}
