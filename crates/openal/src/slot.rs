//! EFX's effect slots, each of which is one of the engine's reverbs.

use roomtone::{Engine, Reverb, ReverbParams};

use crate::effect::Effect;
use crate::error::{Error, Result};
use crate::names::Names;
use crate::tokens::*;
use crate::values::{Answer, FLOATS, Given, UNIT};

pub struct Slot {
    reverb: Reverb,
    /// The name of the effect that `params` were copied from, which may have gone since.
    effect: u32,
    params: Option<ReverbParams>,
    gain: f32,
    is_automatic: bool,
}

impl Slot {
    /// `None` if the engine has no reverb left.
    pub fn claim(engine: &mut Engine) -> Option<Self> {
        let reverb = engine.add_reverb(ReverbParams::default())?;
        Some(Self { reverb, effect: 0, params: None, gain: 1.0, is_automatic: true })
    }

    pub fn release(self, engine: &mut Engine) {
        engine.set_reverb_gain(self.reverb, 0.0);
        engine.remove_reverb(self.reverb);
    }

    /// Where a send to it goes, if anywhere, and whether that follows the source's distance.
    pub fn destination(&self) -> Option<(Reverb, bool)> {
        self.params.map(|_| (self.reverb, self.is_automatic))
    }

    pub fn set(&mut self, key: i32, given: Given, effects: &Names<Effect>) -> Result {
        match key {
            AL_EFFECTSLOT_EFFECT => {
                let [name] = given.names()?;
                self.params = effects.optional(name)?.and_then(Effect::reverb);
                self.effect = name;
            }
            AL_EFFECTSLOT_GAIN => self.gain = given.number(FLOATS, UNIT)?,
            AL_EFFECTSLOT_AUXILIARY_SEND_AUTO => self.is_automatic = given.flag()?,
            _ => return Err(Error::Enum),
        }
        Ok(())
    }

    pub fn get(&self, key: i32) -> Result<Answer> {
        Ok(match key {
            AL_EFFECTSLOT_EFFECT => Answer::integer(self.effect),
            AL_EFFECTSLOT_GAIN => Answer::new(FLOATS, [self.gain]),
            AL_EFFECTSLOT_AUXILIARY_SEND_AUTO => Answer::integer(self.is_automatic),
            _ => return Err(Error::Enum),
        })
    }

    pub fn apply(&self, engine: &mut Engine) {
        if let Some(params) = self.params {
            engine.set_reverb(self.reverb, params);
        }
        engine.set_reverb_gain(self.reverb, self.params.map_or(0.0, |_| self.gain));
    }
}
