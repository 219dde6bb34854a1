//! The properties of the EAX reverb, and of the standard reverb, which has a subset of them.

use roomtone::ReverbParams;

use crate::error::{Error, Result, require};
use crate::tokens::*;
use crate::values::{Answer, FLOATS, Given};

enum Field<'a> {
    Number(&'a mut f32),
    Pan(&'a mut [f32; 3]),
    Flag(&'a mut bool),
}

pub fn set(params: &mut ReverbParams, key: i32, given: Given) -> Result {
    let mut changed = *params;
    match field(&mut changed, key)? {
        Field::Number(number) => [*number] = given.vector(FLOATS)?,
        Field::Pan(pan) => *pan = given.vector(FLOATS)?,
        Field::Flag(flag) => *flag = given.flag()?,
    }
    // The engine's ranges are EFX's, except that a pan may be given at any length.
    let ReverbParams { reflections_pan, late_pan, .. } = changed;
    let held = ReverbParams { reflections_pan, late_pan, ..changed.clamped() };
    require(held == changed, Error::Value).map(|()| *params = changed)
}

pub fn get(mut params: ReverbParams, key: i32) -> Result<Answer> {
    Ok(match field(&mut params, key)? {
        Field::Number(number) => Answer::new(FLOATS, [*number]),
        Field::Pan(pan) => Answer::new(FLOATS, *pan),
        Field::Flag(flag) => Answer::integer(*flag),
    })
}

fn field(params: &mut ReverbParams, key: i32) -> Result<Field<'_>> {
    Ok(Field::Number(match key {
        AL_EAXREVERB_DENSITY => &mut params.density,
        AL_EAXREVERB_DIFFUSION => &mut params.diffusion,
        AL_EAXREVERB_GAIN => &mut params.gain,
        AL_EAXREVERB_GAINHF => &mut params.gain_hf,
        AL_EAXREVERB_GAINLF => &mut params.gain_lf,
        AL_EAXREVERB_DECAY_TIME => &mut params.decay_time,
        AL_EAXREVERB_DECAY_HFRATIO => &mut params.decay_hf_ratio,
        AL_EAXREVERB_DECAY_LFRATIO => &mut params.decay_lf_ratio,
        AL_EAXREVERB_REFLECTIONS_GAIN => &mut params.reflections_gain,
        AL_EAXREVERB_REFLECTIONS_DELAY => &mut params.reflections_delay,
        AL_EAXREVERB_LATE_REVERB_GAIN => &mut params.late_gain,
        AL_EAXREVERB_LATE_REVERB_DELAY => &mut params.late_delay,
        AL_EAXREVERB_ECHO_TIME => &mut params.echo_time,
        AL_EAXREVERB_ECHO_DEPTH => &mut params.echo_depth,
        AL_EAXREVERB_MODULATION_TIME => &mut params.modulation_time,
        AL_EAXREVERB_MODULATION_DEPTH => &mut params.modulation_depth,
        AL_EAXREVERB_AIR_ABSORPTION_GAINHF => &mut params.air_absorption_gain_hf,
        AL_EAXREVERB_HFREFERENCE => &mut params.hf_reference,
        AL_EAXREVERB_LFREFERENCE => &mut params.lf_reference,
        AL_EAXREVERB_ROOM_ROLLOFF_FACTOR => &mut params.room_rolloff,
        AL_EAXREVERB_REFLECTIONS_PAN => return Ok(Field::Pan(&mut params.reflections_pan)),
        AL_EAXREVERB_LATE_REVERB_PAN => return Ok(Field::Pan(&mut params.late_pan)),
        AL_EAXREVERB_DECAY_HFLIMIT => return Ok(Field::Flag(&mut params.decay_hf_limit)),
        _ => return Err(Error::Enum),
    }))
}

/// The EAX reverb's key for a property of the standard reverb.
pub fn eax_key(key: i32) -> Result<i32> {
    Ok(match key {
        AL_REVERB_DENSITY => AL_EAXREVERB_DENSITY,
        AL_REVERB_DIFFUSION => AL_EAXREVERB_DIFFUSION,
        AL_REVERB_GAIN => AL_EAXREVERB_GAIN,
        AL_REVERB_GAINHF => AL_EAXREVERB_GAINHF,
        AL_REVERB_DECAY_TIME => AL_EAXREVERB_DECAY_TIME,
        AL_REVERB_DECAY_HFRATIO => AL_EAXREVERB_DECAY_HFRATIO,
        AL_REVERB_REFLECTIONS_GAIN => AL_EAXREVERB_REFLECTIONS_GAIN,
        AL_REVERB_REFLECTIONS_DELAY => AL_EAXREVERB_REFLECTIONS_DELAY,
        AL_REVERB_LATE_REVERB_GAIN => AL_EAXREVERB_LATE_REVERB_GAIN,
        AL_REVERB_LATE_REVERB_DELAY => AL_EAXREVERB_LATE_REVERB_DELAY,
        AL_REVERB_AIR_ABSORPTION_GAINHF => AL_EAXREVERB_AIR_ABSORPTION_GAINHF,
        AL_REVERB_ROOM_ROLLOFF_FACTOR => AL_EAXREVERB_ROOM_ROLLOFF_FACTOR,
        AL_REVERB_DECAY_HFLIMIT => AL_EAXREVERB_DECAY_HFLIMIT,
        _ => return Err(Error::Enum),
    })
}
