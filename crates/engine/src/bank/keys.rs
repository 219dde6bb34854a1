//! Keys that banks share with the `roomtone` program's scenes. A game has no need of them.

use std::ops::RangeInclusive;

use roomtone_files::document::{Result, Table, Value};

use crate::{Attenuation, Calling, DistanceModel};

/// The range of a linear gain.
pub const GAIN: RangeInclusive<f64> = 0.0..=1_000.0;
/// The range of a speed.
pub const PITCH: RangeInclusive<f64> = 0.001..=64.0;
/// The range of `gain_spread`, in decibels.
pub const GAIN_SPREAD: RangeInclusive<f64> = 0.0..=60.0;
/// The range of `pitch_spread`, in semitones.
pub const PITCH_SPREAD: RangeInclusive<f64> = 0.0..=48.0;
/// The range of a multiplier, or of a distance in metres.
pub const FACTOR: RangeInclusive<f64> = 0.0..=1e6;

const MODELS: [(&str, DistanceModel); 7] = [
    ("none", DistanceModel::None),
    ("inverse", DistanceModel::Inverse),
    ("inverse-clamped", DistanceModel::InverseClamped),
    ("linear", DistanceModel::Linear),
    ("linear-clamped", DistanceModel::LinearClamped),
    ("exponent", DistanceModel::Exponent),
    ("exponent-clamped", DistanceModel::ExponentClamped),
];

/// A voice's priority.
pub fn priority(value: Value) -> Result<i16> {
    value.whole(i16::MIN..=i16::MAX)
}

/// Checks that the key of `value` is one of the `names` of a sound's controls.
pub fn control<'a>(value: Value, names: impl Iterator<Item = &'a str>) -> Result<()> {
    crate::patch::find_control(value.name(), names).map(drop).map_err(|cause| value.error(cause))
}

/// `calling`, with the changes that the table's `every` and `range` make.
pub fn calling(table: &Table, mut calling: Calling) -> Result<Calling> {
    if let Some(every) = table.get("every") {
        let [least, most] = match every.items() {
            Some(_) => every.tuple("a number of seconds, or [least, most]")?,
            None => [every; 2],
        };
        let least = least.number(Calling::SECONDS)?;
        calling.every = [least as f32, most.number(least..=*Calling::SECONDS.end())? as f32];
    }
    table.set(&mut calling.range, "range", 0.0..=1e10)?;
    Ok(calling)
}

/// `law`, with the changes that `value` makes.
pub fn attenuation(value: Value, mut law: Attenuation) -> Result<Attenuation> {
    let table = value.table(&[
        "model",
        "min_metres",
        "max_metres",
        "rolloff",
        "room_rolloff",
        "max_gain",
        "air_absorption",
    ])?;
    law.model = table.read("model", |it| it.choice(&MODELS))?.unwrap_or(law.model);
    table.set(&mut law.min_metres, "min_metres", FACTOR)?;
    table.set(&mut law.max_metres, "max_metres", FACTOR)?;
    table.set(&mut law.rolloff, "rolloff", FACTOR)?;
    table.set(&mut law.room_rolloff, "room_rolloff", FACTOR)?;
    table.set(&mut law.max_gain, "max_gain", GAIN)?;
    table.set(&mut law.air_absorption, "air_absorption", 0.0..=10.0)?;
    if law.max_metres < law.min_metres {
        return Err(value.error("`max_metres` is less than `min_metres`"));
    }
    Ok(law)
}
