//! Checks a patch's numbers, and makes the mixer's form of it. Patches from Rust and from files
//! both come this way, so the limits stand once.

use std::ops::RangeInclusive;

use roomtone_mixer::patch as mixer;
use roomtone_mixer::patch::{Curve, Input, MAX_LFO_RATE, Scale, Wavetable};

use super::error::Fault;
use super::layer::Wave;
use super::param::Factor;
use super::{
    Control, Envelope, Layer, Lfo, MAX_CONTROLS, MAX_LAYERS, Param, Patch, PatchError, find_control,
};

type Limits = RangeInclusive<f32>;
type Result<T> = std::result::Result<T, Fault>;

const UNIT: Limits = 0.0..=1.0;
const LEVEL: Limits = 0.0..=16.0;
const FREQUENCY: Limits = 1.0..=24_000.0;
const SEMITONES: Limits = 0.0..=48.0;
const RATIO: Limits = 0.01..=32.0;
/// In seconds. A patch's time is an `f32`, which has steps of 15 µs by then.
const LONGEST: f32 = 240.0;
const TIME: Limits = 0.0..=LONGEST;
/// With [`MAX_FACTORS`], no product on the way to a value overflows.
const LARGEST_FACTOR: f32 = 1e5;
const MAX_FACTORS: usize = 4;
const MAX_POINTS: usize = 32;
const MAX_HARMONICS: usize = 64;
pub const MAX_REPEATS: u32 = 1_000;

impl Patch {
    pub(crate) fn prepare(&self) -> std::result::Result<mixer::Patch, PatchError> {
        Ok(self.check()?)
    }

    pub(super) fn check(&self) -> Result<mixer::Patch> {
        if !(1..=MAX_LAYERS).contains(&self.layers.len()) {
            let cause = format!("a patch has 1 to {MAX_LAYERS} layers, not {}", self.layers.len());
            let layer = (!self.layers.is_empty()).then_some(MAX_LAYERS);
            return Err(Fault { layer, ..Fault::new(&[], cause) });
        }
        if let Some(extra) = self.controls.get(MAX_CONTROLS) {
            let cause = format!("a patch has at most {MAX_CONTROLS} controls");
            return Err(Fault::new(&["controls", &extra.name], cause));
        }
        number(&["level"], self.level, LEVEL)?;
        let length = number(&["length"], self.length, TIME)?;
        let controls = self.controls.iter().map(control).collect::<Result<_>>()?;
        let layers = self.layers.iter().enumerate().map(|(index, layer)| {
            self.check_layer(layer).map_err(|fault| Fault { layer: Some(index), ..fault })
        });
        Ok(mixer::Patch::new(layers.collect::<Result<_>>()?, controls, length))
    }

    fn check_layer(&self, layer: &Layer) -> Result<mixer::Layer> {
        let is_sine = matches!(layer.wave, Some((Wave::Sine, _)));
        let needs = [
            ("vibrato", layer.vibrato.is_some() && layer.wave.is_none(), "a tone, not noise"),
            ("ring", layer.ring.is_some() && layer.wave.is_none(), "a tone, not noise"),
            ("fm", layer.fm.is_some() && !is_sine, "a sine"),
            ("wobble", layer.wobble.is_some() && layer.filter.is_none(), "a filter"),
        ];
        if let Some((key, _, needed)) = needs.iter().find(|need| need.1) {
            return Err(Fault::new(&[key], format!("`{key}` needs {needed}")));
        }

        let filter = layer.filter.as_ref().map(|(pass, cutoff, resonance)| {
            Ok(mixer::LayerFilter {
                pass: *pass,
                cutoff: self.curve(&["filter", "cutoff"], cutoff, FREQUENCY, Scale::Geometric)?,
                resonance: number(&["filter", "resonance"], *resonance, 0.1..=100.0)?,
                wobble: self.lfo("wobble", layer.wobble.as_ref(), SEMITONES)?,
            })
        });
        let mut level = self.curve(&["level"], &layer.level, LEVEL, Scale::Linear)?;
        level.amplify(self.level);
        let checked = mixer::Layer {
            tone: layer
                .wave
                .as_ref()
                .map(|(wave, pitch)| self.tone(layer, wave, pitch))
                .transpose()?,
            filter: filter.transpose()?,
            level,
            tremolo: self.lfo("tremolo", layer.tremolo.as_ref(), UNIT)?,
            envelope: envelope(layer.envelope)?,
            repeat: layer.repeat.map(|it| repeat(it, &layer.envelope)).transpose()?,
        };
        if checked.settles_at() > LONGEST {
            return Err(Fault::new(&[], format!("a layer may take at most {LONGEST} seconds")));
        }
        Ok(checked)
    }

    fn tone(&self, layer: &Layer, wave: &Wave, pitch: &Param) -> Result<mixer::Tone> {
        let modulator = |key, amount_key, limits, given: &Option<(f32, Param)>| {
            let checked = given.as_ref().map(|(ratio, amount)| {
                Ok(mixer::Modulator {
                    ratio: number(&[key, "ratio"], *ratio, RATIO)?,
                    amount: self.curve(&[key, amount_key], amount, limits, Scale::Linear)?,
                })
            });
            checked.transpose()
        };
        let wave = match wave {
            Wave::Sine => mixer::Wave::Sine(modulator("fm", "index", 0.0..=50.0, &layer.fm)?),
            Wave::Triangle => mixer::Wave::Table(Wavetable::triangle()),
            Wave::Saw => mixer::Wave::Table(Wavetable::saw()),
            Wave::Square => mixer::Wave::Table(Wavetable::square()),
            Wave::Pulse(width) => mixer::Wave::Difference(
                Wavetable::saw(),
                self.curve(&["width"], width, 0.01..=0.99, Scale::Linear)?,
            ),
            Wave::Harmonics(amplitudes) => {
                let are_usable = amplitudes.iter().all(|it| (-1.0..=1.0).contains(it));
                if !are_usable || !(1..=MAX_HARMONICS).contains(&amplitudes.len()) {
                    let wanted = format_args!("1 to {MAX_HARMONICS} numbers, each from -1 to 1");
                    return Err(Fault::must_be(&["harmonics"], wanted));
                }
                let table = Wavetable::of_harmonics(amplitudes);
                mixer::Wave::Table(table.map_err(|it| Fault::new(&["harmonics"], it.to_string()))?)
            }
        };
        Ok(mixer::Tone {
            wave,
            pitch: self.curve(&["pitch"], pitch, FREQUENCY, Scale::Geometric)?,
            vibrato: self.lfo("vibrato", layer.vibrato.as_ref(), SEMITONES)?,
            ring: modulator("ring", "depth", UNIT, &layer.ring)?,
        })
    }

    fn lfo(&self, key: &str, lfo: Option<&Lfo>, depths: Limits) -> Result<Option<mixer::Lfo>> {
        let Some(Lfo { shape, rate, depth }) = lfo else {
            return Ok(None);
        };
        Ok(Some(mixer::Lfo {
            shape: *shape,
            rate: self.curve(&[key, "rate"], rate, 0.01..=MAX_LFO_RATE, Scale::Geometric)?,
            depth: self.curve(&[key, "depth"], depth, depths, Scale::Linear)?,
        }))
    }

    /// Every value that `param` can take, at any time and with any controls, must be in `limits`.
    fn curve(&self, keys: &[&str], param: &Param, limits: Limits, scale: Scale) -> Result<Curve> {
        if param.factors.len() > MAX_FACTORS {
            let wanted = format_args!("made of at most {MAX_FACTORS} sweeps and controls");
            return Err(Fault::must_be(keys, wanted));
        }
        let mut curve = Curve::new(param.constant, scale);
        let mut extremes = [param.constant; 2];
        for factor in &param.factors {
            curve.multiply(self.input(keys, factor)?, &factor.points);
            let values = factor.points.iter().map(|point| point.1);
            if !values.clone().all(|value| (0.0..=LARGEST_FACTOR).contains(&value)) {
                return Err(outside(keys, &limits));
            }
            extremes[0] *= values.clone().fold(f32::MAX, f32::min);
            extremes[1] *= values.fold(0.0, f32::max);
        }
        // A product that is on a limit may have been rounded past it.
        let lenient = limits.start() * (1.0 - 1e-6)..=limits.end() * (1.0 + 1e-6);
        let is_within = extremes.iter().all(|extreme| lenient.contains(extreme));
        if is_within && param.constant <= LARGEST_FACTOR {
            Ok(curve)
        } else {
            Err(outside(keys, &limits))
        }
    }

    fn input(&self, keys: &[&str], Factor { control, points }: &Factor) -> Result<Input> {
        let Some(name) = control else {
            let times = points.iter().map(|point| point.0);
            let is_timely = times.clone().all(|time| TIME.contains(&time)) && times.is_sorted();
            if is_timely && (1..=MAX_POINTS).contains(&points.len()) {
                return Ok(Input::Time);
            }
            let wanted = format_args!(
                "swept through 1 to {MAX_POINTS} points, in order of time from 0 to {LONGEST} seconds"
            );
            return Err(Fault::must_be(keys, wanted));
        };
        let keys = [keys, &[name]].concat();
        let index =
            find_control(name, self.control_names()).map_err(|cause| Fault::new(&keys, cause))?;
        if !(2..=MAX_POINTS).contains(&points.len()) {
            return Err(Fault::must_be(&keys, format_args!("2 to {MAX_POINTS} numbers")));
        }
        Ok(Input::Control(index))
    }
}

fn control(Control { name, initial, smoothing }: &Control) -> Result<mixer::Control> {
    Ok(mixer::Control {
        name: name.clone(),
        initial: number(&["controls", name, "initial"], *initial, UNIT)?,
        smoothing: number(&["controls", name, "smoothing"], *smoothing, 0.01..=60.0)?,
    })
}

fn envelope(envelope: Envelope) -> Result<Envelope> {
    let Envelope { delay, attack, hold, decay, sustain, release } = envelope;
    let keys = ["delay", "attack", "hold", "decay", "release"];
    for (key, time) in keys.into_iter().zip([delay, attack, hold, decay, release]) {
        number(&["envelope", key], time, TIME)?;
    }
    number(&["envelope", "sustain"], sustain, UNIT)?;
    Ok(envelope)
}

fn repeat(repeat: mixer::Repeat, envelope: &Envelope) -> Result<mixer::Repeat> {
    number(&["repeat", "every"], repeat.every, 0.002..=LONGEST)?;
    if !(1..=MAX_REPEATS).contains(&repeat.times) {
        return Err(Fault::must_be(&["repeat", "times"], format_args!("from 1 to {MAX_REPEATS}")));
    } else if envelope.is_sustained() {
        let cause = "`repeat` needs an envelope with a decay and no sustain";
        return Err(Fault::new(&["repeat"], cause.into()));
    } else if repeat.every < envelope.span() * (1.0 - 1e-6) {
        let wanted = "no shorter than the envelope's attack, hold and decay together";
        return Err(Fault::must_be(&["repeat", "every"], wanted));
    }
    Ok(repeat)
}

fn number(keys: &[&str], value: f32, limits: Limits) -> Result<f32> {
    if limits.contains(&value) { Ok(value) } else { Err(outside(keys, &limits)) }
}

fn outside(keys: &[&str], limits: &Limits) -> Fault {
    Fault::must_be(keys, format_args!("from {} to {}", limits.start(), limits.end()))
}
