//! The tables and values of a bank file, as serde types.
//!
//! A file of the game's own can hold them too, as the `roomtone` program's scenes do:
//!
//! ```
//! use roomtone::bank::schema::{Gain, SoundTables};
//! use roomtone::bank::{BankData, document::Document};
//!
//! #[derive(serde::Deserialize)]
//! struct Weapon {
//!     recoil_gain: Gain,
//!     sounds: SoundTables,
//! }
//!
//! let document = Document::new("gun.toml", b"recoil_gain = 0.5\nsounds.shot.patch = 'laser'")?;
//! let mut bank = BankData::default();
//! document.read(|weapon: Weapon| bank.add_tables(&document, &weapon.sounds))?;
//! assert_eq!(bank.sounds()[0].0, "shot");
//! # Ok::<(), roomtone::bank::BankError>(())
//! ```

use roomtone_files::document::{Blame, Entries, FileName, Needs, Number, Result, Setting, Spanned};
use roomtone_files::document::{check, choice, number, whole};
use serde::Deserialize;

pub use super::bus_table::{BusTable, BusTables};
use crate::AcousticControls;
use crate::{Attenuation, Calling, Decibels, DistanceModel, InstanceCap, MAX_VOICES, PcmFormat};
use crate::{SampleFormat, Semitones, SoundData, SoundSet, WhenFull};

pub(super) const MAX_SOUNDS: usize = 4_096;
pub(super) const GAIN_DB: std::ops::RangeInclusive<f32> = -120.0..=60.0;

number! {
    /// A gain in decibels.
    pub GainDb(f32) = f64::from(*GAIN_DB.start())..=f64::from(*GAIN_DB.end());
    /// A linear gain.
    pub Gain(f32) = 0.0..=1_000.0;
    /// A speed.
    pub Pitch(f32) = 0.001..=64.0;
    /// In decibels.
    pub GainSpread(f32) = 0.0..=60.0;
    /// In semitones.
    pub PitchSpread(f32) = 0.0..=48.0;
    /// A multiplier, or a distance in metres.
    pub Factor(f32) = 0.0..=1e6;
    /// From 0 to 1.
    pub Fraction(f32) = 0.0..=1.0;
    /// How far an emitter's calls carry.
    pub CallRange(f32) = 0.0..=1e10;
    CallSeconds(f64) = Calling::SECONDS;
    AirAbsorption(f32) = 0.0..=10.0;
    Wetness(f32) = -120.0..=20.0;
    MaxBoost(f32) = 0.0..=60.0;
    DecayScale(f32) = 0.1..=10.0;
    OcclusionScale(f32) = 0.0..=4.0;
}

whole! {
    /// A voice's priority.
    pub Priority(i16) = i16::MIN..=i16::MAX;
    /// A number of voices.
    pub VoiceCount(usize) = 1..=MAX_VOICES;
    Rate(u32) = 1_000..=192_000;
    Channels(u16) = 1..=8;
}

choice! {
    Model(DistanceModel) = [
        ("none", DistanceModel::None),
        ("inverse", DistanceModel::Inverse),
        ("inverse-clamped", DistanceModel::InverseClamped),
        ("linear", DistanceModel::Linear),
        ("linear-clamped", DistanceModel::LinearClamped),
        ("exponent", DistanceModel::Exponent),
        ("exponent-clamped", DistanceModel::ExponentClamped),
    ];
    Format(SampleFormat) = [
        ("u8", SampleFormat::U8),
        ("i8", SampleFormat::I8),
        ("i16", SampleFormat::I16),
        ("i24", SampleFormat::I24),
        ("i32", SampleFormat::I32),
        ("f32", SampleFormat::F32),
        ("f64", SampleFormat::F64),
        ("mu-law", SampleFormat::MuLaw),
        ("a-law", SampleFormat::ALaw),
    ];
    CapRule(WhenFull) = [("refuse", WhenFull::Refuse), ("steal", WhenFull::Steal)];
}

#[derive(Deserialize)]
pub(super) struct BankFile {
    pub raw: Option<RawTable>,
    pub sounds: Option<SoundTables>,
    #[serde(default)]
    pub bus: BusTables,
}

/// The `[sounds.NAME]` tables, for [`BankData::add_tables`](super::BankData::add_tables).
pub type SoundTables = Entries<SoundTable, MAX_SOUNDS>;

/// One `[sounds.NAME]` table.
#[derive(Clone, Debug, Deserialize)]
pub struct SoundTable {
    pub(super) file: Option<Spanned<Names>>,
    pub(super) patch: Option<Spanned<Names>>,
    pub(super) controls: Option<Spanned<Entries<Fraction>>>,
    pub(super) raw: Option<Spanned<RawTable>>,
    pub(super) stream: Option<Spanned<bool>>,
    pub(super) loop_frames: Option<Spanned<LoopFrames>>,
    pub(super) bus: Option<Spanned<String>>,
    looping: Option<bool>,
    gain: Option<Gain>,
    gain_db: Option<Spanned<GainDb>>,
    gain_spread: Option<GainSpread>,
    pitch: Option<Pitch>,
    pitch_spread: Option<PitchSpread>,
    priority: Option<Priority>,
    attenuation: Option<Spanned<AttenuationTable>>,
    acoustics: Option<AcousticsTable>,
    max_instances: Option<VoiceCount>,
    when_full: Option<Spanned<CapRule>>,
    every: Option<Every>,
    range: Option<CallRange>,
}

impl SoundTable {
    /// Where its `file` stands, to blame if a stream fails.
    pub fn file_span(&self) -> Option<std::ops::Range<usize>> {
        self.file.as_ref().map(Spanned::span)
    }

    /// The set of `clips`. Its `attenuation` and `acoustics` are read as changes to those given.
    pub(super) fn set(
        &self,
        clips: Vec<SoundData>,
        base: Attenuation,
        acoustics: AcousticControls,
    ) -> Result<SoundSet> {
        self.when_full.needs(self.max_instances.is_some(), "`max_instances`")?;
        let when_full = self.when_full.value().unwrap_or_default();
        Ok(SoundSet {
            gain: gain(self.gain, &self.gain_db)?,
            looping: self.looping.unwrap_or(false),
            pitch: self.pitch.value().unwrap_or(1.0),
            gain_spread: Decibels(self.gain_spread.value().unwrap_or(0.0)),
            pitch_spread: Semitones(self.pitch_spread.value().unwrap_or(0.0)),
            priority: self.priority.value().unwrap_or(0),
            attenuation: attenuation(&self.attenuation, base)?,
            acoustics: self.acoustics.map(|table| table.over(acoustics)),
            cap: self.max_instances.value().map(|max| InstanceCap { max, when_full }),
            calling: calling(&self.every, self.range, Calling::default())?,
            ..SoundSet::new(clips)
        })
    }
}

/// The linear gain that the keys `gain` and `gain_db` give, which is 1 with neither.
///
/// # Errors
///
/// If there are both.
pub fn gain(linear: Option<Gain>, decibels: &Option<Spanned<GainDb>>) -> Result<f32> {
    decibels.needs(linear.is_none(), "there to be no `gain`")?;
    Ok(linear.value().or(decibels.value().map(|it| Decibels(it).gain())).unwrap_or(1.0))
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "by-shape")]
pub(super) enum Names {
    Text(Spanned<FileName>),
    List(Vec<Spanned<FileName>>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "[start, end]")]
pub(super) struct LoopFrames(pub Spanned<f64>, pub Spanned<f64>);

#[derive(Clone, Debug, Deserialize)]
pub(super) struct RawTable {
    format: Format,
    rate: Rate,
    channels: Option<Channels>,
}

impl Setting for RawTable {
    type Value = PcmFormat;

    fn value(&self) -> PcmFormat {
        let channels = self.channels.value().unwrap_or(1);
        PcmFormat { sample: self.format.0, rate: self.rate.0, channels }
    }
}

/// An `attenuation` table: see [`attenuation`].
#[derive(Clone, Debug, Deserialize)]
pub struct AttenuationTable {
    model: Option<Model>,
    min_metres: Option<Factor>,
    max_metres: Option<Factor>,
    rolloff: Option<Factor>,
    room_rolloff: Option<Factor>,
    max_gain: Option<Gain>,
    air_absorption: Option<AirAbsorption>,
}

/// `base` with the changes that an `attenuation` key makes, if there is one.
///
/// # Errors
///
/// If `max_metres` would be less than `min_metres`.
pub fn attenuation(
    key: &Option<Spanned<AttenuationTable>>,
    base: Attenuation,
) -> Result<Option<Attenuation>> {
    let Some(key) = key else { return Ok(None) };
    let table = key.get_ref();
    let law = Attenuation {
        model: table.model.value().unwrap_or(base.model),
        min_metres: table.min_metres.value().unwrap_or(base.min_metres),
        max_metres: table.max_metres.value().unwrap_or(base.max_metres),
        rolloff: table.rolloff.value().unwrap_or(base.rolloff),
        room_rolloff: table.room_rolloff.value().unwrap_or(base.room_rolloff),
        max_gain: table.max_gain.value().unwrap_or(base.max_gain),
        air_absorption: table.air_absorption.value().unwrap_or(base.air_absorption),
    };
    match law.max_metres < law.min_metres {
        true => Err(key.error("`max_metres` is less than `min_metres`")),
        false => Ok(Some(law)),
    }
}

/// An `acoustics` table, whose keys are the fields of [`AcousticControls`].
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct AcousticsTable {
    wetness: Option<Wetness>,
    max_boost: Option<MaxBoost>,
    decay: Option<DecayScale>,
    occlusion: Option<OcclusionScale>,
    travel_time: Option<bool>,
}

impl AcousticsTable {
    /// `base` with the changes that it makes.
    pub fn over(self, base: AcousticControls) -> AcousticControls {
        AcousticControls {
            wetness: self.wetness.value().map_or(base.wetness, Decibels),
            max_boost: self.max_boost.value().map_or(base.max_boost, Decibels),
            decay: self.decay.value().unwrap_or(base.decay),
            occlusion: self.occlusion.value().unwrap_or(base.occlusion),
            travel_time: self.travel_time.unwrap_or(base.travel_time),
        }
    }
}

/// The seconds between an emitter's calls: a number, or `[least, most]`. See [`calling`].
#[derive(Clone, Debug, Deserialize)]
pub struct Every(Interval);

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "by-shape")]
enum Interval {
    Number(CallSeconds),
    List(LeastAndMost),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a number of seconds, or [least, most]")]
struct LeastAndMost(CallSeconds, Spanned<f64>);

/// `base` with the changes that the keys `every` and `range` make.
///
/// # Errors
///
/// If the most seconds between calls are fewer than the least, or too many.
pub fn calling(every: &Option<Every>, range: Option<CallRange>, base: Calling) -> Result<Calling> {
    let every = match every {
        None => base.every,
        Some(Every(Interval::Number(seconds))) => [seconds.0 as f32; 2],
        Some(Every(Interval::List(LeastAndMost(least, most)))) => {
            [least.0 as f32, check(most, Number(least.0..=*Calling::SECONDS.end()))? as f32]
        }
    };
    Ok(Calling { every, range: range.value().unwrap_or(base.range) })
}

/// Checks that each key of a `controls` table is among the `names` of a sound's controls.
///
/// # Errors
///
/// At the first that is not. The message lists the names.
pub fn check_controls<'a, T>(
    table: &Entries<T>,
    names: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let names = Vec::from_iter(names);
    table.iter().try_for_each(|(name, value)| {
        let index = crate::patch::find_control(name, names.iter().copied());
        index.map(drop).map_err(|cause| value.error(cause))
    })
}
