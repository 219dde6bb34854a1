//! Setters and getters, of each object in each type and shape.

use std::fmt::Debug;

use openal::tokens::*;

use crate::dice::Dice;
use crate::library::{al, trace};

/// The most values that a property has.
const MOST: usize = 6;

#[rustfmt::skip]
const SOURCE_KEYS: &[i32] = &[
    AL_PITCH, AL_GAIN, AL_MIN_GAIN, AL_MAX_GAIN, AL_POSITION, AL_VELOCITY, AL_DIRECTION,
    AL_SOURCE_RELATIVE, AL_LOOPING, AL_BUFFER, AL_SEC_OFFSET, AL_SAMPLE_OFFSET, AL_BYTE_OFFSET,
    AL_REFERENCE_DISTANCE, AL_MAX_DISTANCE, AL_ROLLOFF_FACTOR, AL_CONE_INNER_ANGLE,
    AL_CONE_OUTER_ANGLE, AL_CONE_OUTER_GAIN, AL_DIRECT_FILTER, AL_AUXILIARY_SEND_FILTER,
    AL_AIR_ABSORPTION_FACTOR, AL_ROOM_ROLLOFF_FACTOR, AL_DISTANCE_MODEL, AL_DIRECT_CHANNELS_SOFT,
    AL_SOURCE_SPATIALIZE_SOFT,
];

pub fn act(dice: &mut Dice) {
    let object = dice.pick(&[
        "Source",
        "Source",
        "Source",
        "Listener",
        "Buffer",
        "Filter",
        "Effect",
        "AuxiliaryEffectSlot",
    ]);
    let key = match object {
        "Source" => dice.token_of(SOURCE_KEYS),
        "Listener" => {
            dice.token_of(&[AL_GAIN, AL_POSITION, AL_VELOCITY, AL_ORIENTATION, AL_METERS_PER_UNIT])
        }
        "Buffer" => dice.token_of(&[AL_LOOP_POINTS_SOFT]),
        "Filter" => dice.token_of(&[AL_FILTER_TYPE, 1, 2, 3]),
        "Effect" => dice.token_of(&Vec::from_iter((1..24).chain([AL_EFFECT_TYPE]))),
        _ => dice.token_of(&[1, 2, 3]),
    };
    let property = Property { object, name: dice.name(), key };
    match dice.byte() % 8 {
        0 if object == "Source" => property.act(dice, "d", "SOFT", |dice| dice.double()),
        1 if object == "Source" => property.act(dice, "i64", "SOFT", |dice| dice.long()),
        ..5 => property.act(dice, "f", "", |dice| dice.float()),
        _ => property.act(dice, "i", "", |dice| dice.int()),
    }
}

struct Property {
    object: &'static str,
    name: u32,
    key: i32,
}

/// Calls one of the functions of a property. The listener's take no name.
macro_rules! on {
    ($property:expr, $function:expr $(, $argument:expr)*) => {
        match $property.object {
            "Listener" => al!($function, $property.key $(, $argument)*),
            _ => al!($function, $property.name, $property.key $(, $argument)*),
        }
    };
}

impl Property {
    /// A call that fails must change nothing, and no getter may write past the longest property.
    fn act<T: Copy + Debug + PartialEq + From<i8>>(
        &self,
        dice: &mut Dice,
        letter: &str,
        suffix: &str,
        draw: fn(&mut Dice) -> T,
    ) {
        let function =
            |verb, three, array| format!("al{verb}{}{three}{letter}{array}{suffix}", self.object);
        let read = || {
            let mut values = [T::from(77); MOST + 1];
            on!(self, function("Get", "", "v"), values.as_mut_ptr());
            assert_eq!(values[MOST], T::from(77));
            values
        };
        let before = read();
        al!("alGetError" => i32);
        let has_three = ["Source", "Listener", "Buffer"].contains(&self.object);
        let [x, y, z] = &mut [[T::from(0)]; 3];
        match dice.byte() % 16 {
            0 => on!(self, function("Get", "", ""), dice.pointer(x)),
            1 if has_three => {
                let [x, y, z] = [x, y, z].map(|place| dice.pointer(place));
                on!(self, function("Get", "3", ""), x, y, z);
            }
            2..4 if has_three => {
                on!(self, function("", "3", ""), draw(dice), draw(dice), draw(dice));
            }
            1..9 => {
                let mut values = [(); MOST].map(|()| draw(dice));
                trace(format_args!("values = {values:?}"));
                on!(self, function("", "", "v"), dice.pointer(&mut values));
            }
            _ => on!(self, function("", "", ""), draw(dice)),
        }
        if al!("alGetError" => i32) != AL_NO_ERROR {
            assert_eq!(read(), before);
        }
    }
}
