//! The tables in a bus's `effects`. Each key but `kind` and its options is a parameter of the effect.

use std::path::PathBuf;

use roomtone_files::choose;
use roomtone_files::document::{Blame, Document, Entries, FileName, Result, Spanned};
use serde::Deserialize;

use super::curve::{Breakpoint, Curve, Span};
use crate::effects::*;

pub type EffectTable = Entries<Value>;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "by-shape")]
pub enum Value {
    Number(f64),
    Text(FileName),
    List(Vec<Breakpoint>),
}

/// An effect, with all about it that cannot be tweened.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Filter(Pass),
    Equaliser(BandShape),
    FourBandEqualiser,
    Compressor,
    Distortion,
    Delay,
    Chorus,
    Flanger,
    RingModulator,
    FrequencyShifter,
    PitchShifter,
    AutoWah,
    VocalMorpher([Option<Vowel>; 2]),
    Echo,
    Reverb,
    #[cfg(feature = "convolution")]
    Convolution(ImpulseResponse),
}

impl Kind {
    pub fn make(&self) -> Box<dyn Effect> {
        match self {
            &Self::Filter(pass) => Box::new(ResonantFilter::new(pass, 1_000.0)),
            &Self::Equaliser(shape) => Box::new(Equaliser::new(shape, 1_000.0, 0.0)),
            Self::FourBandEqualiser => Box::new(FourBandEqualiser::default()),
            Self::Compressor => Box::new(Compressor::default()),
            Self::Distortion => Box::new(Distortion::default()),
            Self::Delay => Box::new(Delay::default()),
            Self::Chorus => Box::new(Chorus::default()),
            Self::Flanger => Box::new(Chorus::flanger()),
            Self::RingModulator => Box::new(RingModulator::default()),
            Self::FrequencyShifter => Box::new(FrequencyShifter::default()),
            Self::PitchShifter => Box::new(PitchShifter::default()),
            Self::AutoWah => Box::new(AutoWah::default()),
            &Self::VocalMorpher(vowels) => Box::new(VocalMorpher::new(vowels)),
            Self::Echo => Box::new(Echo::default()),
            Self::Reverb => Box::new(EaxReverb::default()),
            #[cfg(feature = "convolution")]
            Self::Convolution(response) => Box::new(Convolution::new(response.clone())),
        }
    }
}

#[derive(Clone, Debug)]
pub struct EffectPlan {
    pub kind: Kind,
    /// Every parameter, with its default where the table has none.
    pub parameters: Vec<(&'static str, Curve)>,
    pub side_chain: Option<Spanned<String>>,
}

/// The keys of a table, and those that have been asked for.
struct Keys<'a> {
    table: &'a Spanned<EffectTable>,
    known: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    fn get(&mut self, key: &'static str) -> Option<&'a Spanned<Value>> {
        self.known.push(key);
        self.table.get_ref().iter().find(|it| it.0 == key).map(|it| &it.1)
    }

    fn text(&mut self, key: &'static str) -> Result<Option<Spanned<FileName>>> {
        let text = |value: &Spanned<Value>| match value.get_ref() {
            Value::Text(text) => Ok(Spanned::new(value.span(), text.clone())),
            _ => Err(value.must_be("a name, in quotes")),
        };
        self.get(key).map(text).transpose()
    }

    fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let chosen = |it: Spanned<FileName>| {
            choose(it.get_ref().as_str(), choices).map_err(|all| it.must_be(all))
        };
        self.text(key)?.map(chosen).transpose()
    }

    fn kind(&mut self, document: &Document, files: &mut Vec<PathBuf>) -> Result<Kind> {
        const KINDS: &[(&str, Option<&Kind>)] = &[
            ("filter", Some(&Kind::Filter(Pass::Low))),
            ("eq", Some(&Kind::Equaliser(BandShape::Bell))),
            ("four-band-eq", Some(&Kind::FourBandEqualiser)),
            ("compressor", Some(&Kind::Compressor)),
            ("distortion", Some(&Kind::Distortion)),
            ("delay", Some(&Kind::Delay)),
            ("chorus", Some(&Kind::Chorus)),
            ("flanger", Some(&Kind::Flanger)),
            ("ring-modulator", Some(&Kind::RingModulator)),
            ("frequency-shifter", Some(&Kind::FrequencyShifter)),
            ("pitch-shifter", Some(&Kind::PitchShifter)),
            ("auto-wah", Some(&Kind::AutoWah)),
            ("vocal-morpher", Some(&Kind::VocalMorpher([None; 2]))),
            ("echo", Some(&Kind::Echo)),
            ("reverb", Some(&Kind::Reverb)),
            ("convolution", None),
        ];
        let passes = [
            ("low", Pass::Low),
            ("high", Pass::High),
            ("band", Pass::Band),
            ("notch", Pass::Notch),
        ];
        let shapes = [
            ("bell", BandShape::Bell),
            ("low-shelf", BandShape::LowShelf),
            ("high-shelf", BandShape::HighShelf),
        ];
        let vowels =
            [("a", Vowel::A), ("e", Vowel::E), ("i", Vowel::I), ("o", Vowel::O), ("u", Vowel::U)];
        Ok(
            match self
                .choice("kind", KINDS)?
                .ok_or_else(|| self.table.error("`kind` is missing"))?
            {
                Some(Kind::Filter(_)) => {
                    Kind::Filter(self.choice("pass", &passes)?.unwrap_or_default())
                }
                Some(Kind::Equaliser(_)) => {
                    Kind::Equaliser(self.choice("shape", &shapes)?.unwrap_or_default())
                }
                Some(Kind::VocalMorpher(_)) => Kind::VocalMorpher([
                    self.choice("first", &vowels)?.or(Some(Vowel::A)),
                    self.choice("second", &vowels)?.or(Some(Vowel::I)),
                ]),
                Some(kind) => kind.clone(),
                None => self.convolution(document, files)?,
            },
        )
    }

    #[cfg(feature = "convolution")]
    fn convolution(&mut self, document: &Document, files: &mut Vec<PathBuf>) -> Result<Kind> {
        let name = self.text("file")?.ok_or_else(|| self.table.error("`file` is missing"))?;
        let response =
            load_impulse_response(document.find(&name)).map_err(|error| name.error(error))?;
        files.push(document.find(&name));
        let is_as_recorded = self.choice("level", &[("normalised", false), ("recorded", true)])?;
        Ok(Kind::Convolution(if is_as_recorded == Some(true) {
            response.unnormalised()
        } else {
            response
        }))
    }

    #[cfg(not(feature = "convolution"))]
    fn convolution(&mut self, _: &Document, _: &mut Vec<PathBuf>) -> Result<Kind> {
        Err(self.table.error("this build lacks the `convolution` feature"))
    }
}

impl EffectPlan {
    /// Adds to `files` any that it reads.
    pub fn read(
        table: &Spanned<EffectTable>,
        span: Span,
        document: &Document,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self> {
        let mut keys = Keys { table, known: Vec::new() };
        let kind = keys.kind(document, files)?;
        let side_chain = if kind == Kind::Compressor { keys.text("side_chain")? } else { None };
        let side_chain =
            side_chain.map(|it| Spanned::new(it.span(), it.get_ref().as_str().to_owned()));
        let mut parameters = Vec::new();
        for Parameter { name, range, initial, .. } in kind.make().parameters() {
            let curve = match keys.get(name).map(|it| (it, it.get_ref())) {
                None => Curve::steady(initial),
                Some((key, Value::List(points))) => Curve::of_points(key, points, range, span)?,
                Some((key, &Value::Number(number))) => Curve::of_number(key, number, range)?,
                Some((key, Value::Text(_))) => Curve::of_number(key, f64::NAN, range)?,
            };
            parameters.push((name, curve));
        }
        match table.get_ref().iter().find(|it| !keys.known.contains(&&*it.0)) {
            Some((key, value)) => {
                let (key, known) = (key.escape_debug(), keys.known.join(", "));
                Err(value.error(format_args!("unknown key `{key}`; this effect has {known}")))
            }
            None => Ok(Self { kind, parameters, side_chain }),
        }
    }
}
