//! The tables of a patch file. Their numbers are left to [`super::check`].

use roomtone_files::document::{Blame, Entries, Needs, Result, Setting, Spanned, Tables};
use roomtone_files::document::{choice, whole};
use roomtone_mixer::patch::{Pass, Repeat};
use serde::Deserialize;

use super::layer::Wave;
use super::{Control, Envelope, Layer, Lfo, MAX_LAYERS, Param, Patch, Shape};

/// In a number's table, the key that is not a control's name.
const VALUE: &str = "value";

/// A Butterworth response: the flattest low or high pass.
const DEFAULT_Q: f32 = std::f32::consts::FRAC_1_SQRT_2;

whole!(Times(u32) = 1..=super::check::MAX_REPEATS);

choice! {
    PassName(Pass) = [("low", Pass::Low), ("band", Pass::Band), ("high", Pass::High)];
    ShapeName(Shape) = [
        ("sine", Shape::Sine),
        ("square", Shape::Square),
        ("strike", Shape::Strike),
        ("random", Shape::Random),
    ];
}

#[derive(Deserialize)]
pub struct PatchFile {
    level: Option<f32>,
    length: Option<f32>,
    #[serde(default)]
    controls: Entries<ControlValue>,
    layer: Tables<LayerTable, MAX_LAYERS>,
}

#[derive(Deserialize)]
#[serde(rename = "by-shape")]
enum ControlValue {
    Number(f32),
    Table(ControlTable),
}

#[derive(Deserialize)]
struct ControlTable {
    initial: Option<f32>,
    smoothing: Option<f32>,
}

#[derive(Deserialize)]
struct LayerTable {
    wave: WaveName,
    pitch: Option<Spanned<ParamValue>>,
    width: Option<Spanned<ParamValue>>,
    harmonics: Option<Spanned<Vec<f32>>>,
    level: Option<Spanned<ParamValue>>,
    envelope: Option<EnvelopeTable>,
    repeat: Option<RepeatTable>,
    filter: Option<FilterTable>,
    vibrato: Option<LfoTable>,
    tremolo: Option<LfoTable>,
    wobble: Option<LfoTable>,
    fm: Option<FmTable>,
    ring: Option<RingTable>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum WaveName {
    Sine,
    Triangle,
    Saw,
    Square,
    Pulse,
    Harmonics,
    Noise,
}

#[derive(Deserialize)]
struct EnvelopeTable {
    delay: Option<f32>,
    attack: Option<f32>,
    hold: Option<f32>,
    decay: Option<f32>,
    sustain: Option<f32>,
    release: Option<Spanned<f32>>,
}

#[derive(Deserialize)]
struct RepeatTable {
    every: f32,
    times: Times,
}

#[derive(Deserialize)]
struct FilterTable {
    pass: PassName,
    cutoff: Spanned<ParamValue>,
    resonance: Option<f32>,
}

#[derive(Deserialize)]
struct LfoTable {
    rate: Spanned<ParamValue>,
    depth: Spanned<ParamValue>,
    shape: Option<ShapeName>,
}

#[derive(Deserialize)]
struct FmTable {
    ratio: f32,
    index: Spanned<ParamValue>,
}

#[derive(Deserialize)]
struct RingTable {
    ratio: f32,
    depth: Spanned<ParamValue>,
}

/// A number, a sweep, or a table of factors to multiply.
#[derive(Deserialize)]
#[serde(rename = "by-shape")]
enum ParamValue {
    Number(f32),
    List(Vec<Point>),
    Table(Entries<Factor>),
}

/// Under [`VALUE`], a number or a sweep. Under a control's name, a list of numbers.
#[derive(Deserialize)]
#[serde(rename = "by-shape")]
enum Factor {
    Number(f32),
    Nested(Vec<Point>),
    List(Vec<Spanned<f32>>),
}

#[derive(Deserialize)]
#[serde(expecting = "[seconds, value]")]
struct Point(f32, f32);

impl PatchFile {
    pub fn patch(&self) -> Result<Patch> {
        let default = Patch::new();
        Ok(Patch {
            level: self.level.unwrap_or(default.level),
            length: self.length.unwrap_or(default.length),
            controls: self.controls.iter().map(control).collect::<Result<_>>()?,
            layers: self.layer.iter().map(layer).collect::<Result<_>>()?,
        })
    }
}

fn control((name, value): &(String, Spanned<ControlValue>)) -> Result<Control> {
    let default = Control::new(name);
    match value.get_ref() {
        _ if name == VALUE => {
            Err(value.error(format_args!("a control cannot be called `{VALUE}`")))
        }
        ControlValue::Number(initial) => Ok(default.initial(*initial)),
        ControlValue::Table(table) => Ok(Control {
            initial: table.initial.unwrap_or(default.initial),
            smoothing: table.smoothing.unwrap_or(default.smoothing),
            ..default
        }),
    }
}

fn layer(layer: &Spanned<LayerTable>) -> Result<Layer> {
    let table = layer.get_ref();
    let filter =
        |it: &FilterTable| Ok((it.pass.0, param(&it.cutoff)?, it.resonance.unwrap_or(DEFAULT_Q)));
    Ok(Layer {
        wave: tone(layer)?,
        level: table.level.as_ref().map_or(Ok(1.0.into()), param)?,
        envelope: table.envelope.as_ref().map_or(Ok(Envelope::default()), envelope)?,
        repeat: table.repeat.as_ref().map(|it| Repeat { every: it.every, times: it.times.0 }),
        filter: table.filter.as_ref().map(filter).transpose()?,
        vibrato: table.vibrato.as_ref().map(lfo).transpose()?,
        tremolo: table.tremolo.as_ref().map(lfo).transpose()?,
        wobble: table.wobble.as_ref().map(lfo).transpose()?,
        fm: table.fm.as_ref().map(|it| Ok((it.ratio, param(&it.index)?))).transpose()?,
        ring: table.ring.as_ref().map(|it| Ok((it.ratio, param(&it.depth)?))).transpose()?,
    })
}

/// The wave and its pitch, or `None` for noise.
fn tone(layer: &Spanned<LayerTable>) -> Result<Option<(Wave, Param)>> {
    let LayerTable { wave, pitch, width, harmonics, .. } = layer.get_ref();
    width.needs(*wave == WaveName::Pulse, "`wave = \"pulse\"`")?;
    harmonics.needs(*wave == WaveName::Harmonics, "`wave = \"harmonics\"`")?;
    pitch.needs(*wave != WaveName::Noise, "a tone; give noise a `filter`")?;
    let missing = |key| layer.error(format_args!("`{key}` is missing"));
    let wave = match wave {
        WaveName::Sine => Wave::Sine,
        WaveName::Triangle => Wave::Triangle,
        WaveName::Saw => Wave::Saw,
        WaveName::Square => Wave::Square,
        WaveName::Pulse => Wave::Pulse(param(width.as_ref().ok_or_else(|| missing("width"))?)?),
        WaveName::Harmonics => {
            Wave::Harmonics(harmonics.clone().ok_or_else(|| missing("harmonics"))?.into_inner())
        }
        WaveName::Noise => return Ok(None),
    };
    Ok(Some((wave, param(pitch.as_ref().ok_or_else(|| missing("pitch"))?)?)))
}

fn envelope(table: &EnvelopeTable) -> Result<Envelope> {
    let default = Envelope::default();
    let sustain = table.sustain.or(table.decay.and(Some(0.0))).unwrap_or(default.sustain);
    table.release.needs(sustain != 0.0, "a `sustain` above 0")?;
    Ok(Envelope {
        delay: table.delay.unwrap_or(default.delay),
        attack: table.attack.unwrap_or(default.attack),
        hold: table.hold.unwrap_or(default.hold),
        decay: table.decay.unwrap_or(default.decay),
        sustain,
        release: table.release.clone().map_or(default.release, Spanned::into_inner),
    })
}

fn lfo(table: &LfoTable) -> Result<Lfo> {
    Ok(Lfo::new(table.shape.value().unwrap_or_default(), param(&table.rate)?, param(&table.depth)?))
}

fn param(value: &Spanned<ParamValue>) -> Result<Param> {
    let sweep = |points: &[Point]| Param::sweep(points.iter().map(|point| (point.0, point.1)));
    let factors = match value.get_ref() {
        ParamValue::Number(number) => return Ok((*number).into()),
        ParamValue::List(points) => return Ok(sweep(points)),
        ParamValue::Table(factors) => factors.iter(),
    };
    let factors = factors.map(|(name, factor)| match (name.as_str(), factor.get_ref()) {
        (VALUE, Factor::Number(number)) => Ok((*number).into()),
        (VALUE, Factor::Nested(points)) => Ok(sweep(points)),
        (VALUE, Factor::List(items)) => {
            items.first().map_or(Ok(sweep(&[])), |item| Err(item.must_be("[seconds, value]")))
        }
        (name, Factor::List(values)) => {
            Ok(Param::control(name, values.iter().map(|it| *it.get_ref())))
        }
        _ => Err(factor.must_be("a list of numbers")),
    });
    let product = factors.reduce(|product, factor| Ok(product? * factor?));
    product.unwrap_or_else(|| Err(value.must_be("given a `value`, or a control to follow")))
}
