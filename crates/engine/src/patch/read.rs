//! Patches in TOML. This reads their shape, and leaves their numbers to [`super::check`].

use roomtone_files::document::{Result, Table, Value};
use roomtone_mixer::patch::Pass;

use super::layer::Wave;
use super::{Control, Envelope, Layer, Lfo, Param, Patch, Shape};

/// In a number's table, the key that is not a control's name.
const VALUE: &str = "value";

/// The Q at which a low or high pass is flattest.
const FLAT: f32 = std::f32::consts::FRAC_1_SQRT_2;

pub fn patch(top: Value) -> Result<Patch> {
    let table = top.table(&["level", "length", "controls", "layer"])?;
    let mut patch = Patch::new();
    set(&table, [("level", &mut patch.level), ("length", &mut patch.length)])?;
    let controls = table.read("controls", Value::entries)?.unwrap_or_default();
    patch.controls = controls.into_iter().map(control).collect::<Result<_>>()?;
    let layers = table.require("layer")?;
    let items = layers.items().ok_or_else(|| layers.must_be("written as [[layer]]"))?;
    patch.layers = items.map(layer).collect::<Result<_>>()?;
    patch.check().map_err(|fault| fault.blame(top))?;
    Ok(patch)
}

fn control(value: Value) -> Result<Control> {
    let mut control = Control::new(value.name());
    if value.name() == VALUE {
        return Err(value.error(format_args!("a control cannot be called `{VALUE}`")));
    } else if !value.is_table() {
        return Ok(control.initial(value.float()?));
    }
    let table = value.table(&["initial", "smoothing"])?;
    set(&table, [("initial", &mut control.initial), ("smoothing", &mut control.smoothing)])?;
    Ok(control)
}

fn layer(value: Value) -> Result<Layer> {
    let table = value.table(&[
        "wave",
        "pitch",
        "width",
        "harmonics",
        "level",
        "envelope",
        "repeat",
        "filter",
        "vibrato",
        "tremolo",
        "wobble",
        "fm",
        "ring",
    ])?;
    let mut layer = source(&table)?;
    layer.level = table.read("level", param)?.unwrap_or(layer.level);
    layer.envelope = table.read("envelope", envelope)?.unwrap_or(layer.envelope);
    layer.filter = table.read("filter", filter)?;
    layer.vibrato = table.read("vibrato", lfo)?;
    layer.tremolo = table.read("tremolo", lfo)?;
    layer.wobble = table.read("wobble", lfo)?;
    layer.fm = table.read("fm", |value| modulator(value, &["ratio", "index"]))?;
    layer.ring = table.read("ring", |value| modulator(value, &["ratio", "depth"]))?;
    if let Some(repeat) = table.read("repeat", |value| value.table(&["every", "times"]))? {
        let times = repeat.require("times")?.whole(1..=super::check::MAX_REPEATS)?;
        layer = layer.repeat(repeat.require("every")?.float()?, times);
    }
    Ok(layer)
}

fn source(table: &Table) -> Result<Layer> {
    const NAMES: [&str; 7] = ["sine", "triangle", "saw", "square", "pulse", "harmonics", "noise"];
    let name = table.require("wave")?.choice(&NAMES.map(|name| (name, name)))?;
    for (key, owner) in [("width", "pulse"), ("harmonics", "harmonics")] {
        if name != owner {
            table.forbid(&[key], &format!("`wave = \"{owner}\"`"))?;
        }
    }
    let wave = match name {
        "sine" => Wave::Sine,
        "triangle" => Wave::Triangle,
        "saw" => Wave::Saw,
        "square" => Wave::Square,
        "pulse" => Wave::Pulse(param(table.require("width")?)?),
        "harmonics" => Wave::Harmonics(numbers(table.require("harmonics")?)?),
        _ => {
            table.forbid(&["pitch"], "a tone; give noise a `filter`")?;
            return Ok(Layer::noise());
        }
    };
    Ok(Layer::tone(wave, param(table.require("pitch")?)?))
}

fn envelope(value: Value) -> Result<Envelope> {
    let table = value.table(&["delay", "attack", "hold", "decay", "sustain", "release"])?;
    let mut envelope = Envelope::default();
    if table.get("decay").is_some() {
        envelope.sustain = 0.0;
    }
    let Envelope { delay, attack, hold, decay, sustain, release } = &mut envelope;
    set(&table, [("delay", delay), ("attack", attack), ("hold", hold), ("decay", decay)])?;
    set(&table, [("sustain", sustain), ("release", release)])?;
    if envelope.sustain == 0.0 {
        table.forbid(&["release"], "a `sustain` above 0")?;
    }
    Ok(envelope)
}

fn filter(value: Value) -> Result<(Pass, Param, f32)> {
    let table = value.table(&["pass", "cutoff", "resonance"])?;
    let passes = [("low", Pass::Low), ("band", Pass::Band), ("high", Pass::High)];
    Ok((
        table.require("pass")?.choice(&passes)?,
        param(table.require("cutoff")?)?,
        table.read("resonance", Value::float)?.unwrap_or(FLAT),
    ))
}

fn lfo(value: Value) -> Result<Lfo> {
    let table = value.table(&["rate", "depth", "shape"])?;
    let shapes = [
        ("sine", Shape::Sine),
        ("square", Shape::Square),
        ("strike", Shape::Strike),
        ("random", Shape::Random),
    ];
    let shape = table.read("shape", |value| value.choice(&shapes))?.unwrap_or_default();
    Ok(Lfo::new(shape, param(table.require("rate")?)?, param(table.require("depth")?)?))
}

fn modulator(value: Value, keys: &'static [&'static str; 2]) -> Result<(f32, Param)> {
    let table = value.table(keys)?;
    Ok((table.require(keys[0])?.float()?, param(table.require(keys[1])?)?))
}

/// A number, a sweep, or a table of things to multiply.
fn param(value: Value) -> Result<Param> {
    if !value.is_table() {
        return number_or_sweep(value);
    }
    let factors = value.entries()?.into_iter().map(|entry| match entry.name() {
        VALUE => number_or_sweep(entry),
        name => Ok(Param::control(name, numbers(entry)?)),
    });
    let product = factors.reduce(|product, factor| Ok(product? * factor?));
    product.unwrap_or_else(|| Err(value.must_be("given a `value`, or a control to follow")))
}

fn number_or_sweep(value: Value) -> Result<Param> {
    let Some(items) = value.items() else {
        return Ok(value.float()?.into());
    };
    let points = items.map(|item| {
        let [seconds, value] = item.tuple("[seconds, value]")?;
        Ok((seconds.float()?, value.float()?))
    });
    Ok(Param::sweep(points.collect::<Result<Vec<_>>>()?))
}

fn numbers(value: Value) -> Result<Vec<f32>> {
    value.items().ok_or_else(|| value.must_be("a list of numbers"))?.map(Value::float).collect()
}

/// Replaces each setting whose key is there.
fn set<const N: usize>(table: &Table, settings: [(&'static str, &mut f32); N]) -> Result<()> {
    for (key, setting) in settings {
        *setting = table.read(key, Value::float)?.unwrap_or(*setting);
    }
    Ok(())
}
