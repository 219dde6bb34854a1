//! The layers that a patch is made of.

use roomtone_mixer::patch::{Pass, Repeat};

use super::{Envelope, Param, Shape};

/// One layer of a [`Patch`](super::Patch): a tone or noise, through a filter, under an envelope.
///
/// Pitches and cut-offs are in Hz, from 1 to 24,000. No wave aliases: it loses the harmonics that
/// the output cannot carry, and at last fades out.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Layer {
    /// With its pitch. `None` is noise.
    pub(super) wave: Option<(Wave, Param)>,
    pub(super) level: Param,
    pub(super) envelope: Envelope,
    pub(super) repeat: Option<Repeat>,
    pub(super) filter: Option<(Pass, Param, f32)>,
    pub(super) vibrato: Option<Lfo>,
    pub(super) tremolo: Option<Lfo>,
    pub(super) wobble: Option<Lfo>,
    pub(super) fm: Option<(f32, Param)>,
    pub(super) ring: Option<(f32, Param)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Pulse(Param),
    Harmonics(Vec<f32>),
}

impl Layer {
    /// White noise. Its RMS is a third of its level, and stays near that through a low or band
    /// pass of any width.
    pub fn noise() -> Self {
        Self {
            wave: None,
            level: 1.0.into(),
            envelope: Envelope::default(),
            repeat: None,
            filter: None,
            vibrato: None,
            tremolo: None,
            wobble: None,
            fm: None,
            ring: None,
        }
    }

    pub(super) fn tone(wave: Wave, pitch: impl Into<Param>) -> Self {
        Self { wave: Some((wave, pitch.into())), ..Self::noise() }
    }

    /// A pure tone.
    pub fn sine(pitch: impl Into<Param>) -> Self {
        Self::tone(Wave::Sine, pitch)
    }

    /// Odd harmonics that fall by 12 dB an octave.
    pub fn triangle(pitch: impl Into<Param>) -> Self {
        Self::tone(Wave::Triangle, pitch)
    }

    /// Every harmonic, falling by 6 dB an octave.
    pub fn saw(pitch: impl Into<Param>) -> Self {
        Self::tone(Wave::Saw, pitch)
    }

    /// Odd harmonics that fall by 6 dB an octave.
    pub fn square(pitch: impl Into<Param>) -> Self {
        Self::tone(Wave::Square, pitch)
    }

    /// High for `width` of each cycle, from 0.01 to 0.99. It has no offset, so a narrow pulse peaks
    /// at twice its level.
    pub fn pulse(pitch: impl Into<Param>, width: impl Into<Param>) -> Self {
        Self::tone(Wave::Pulse(width.into()), pitch)
    }

    /// Up to 64 harmonics, given by their amplitudes from the fundamental up, each from -1 to 1.
    pub fn harmonics(pitch: impl Into<Param>, amplitudes: impl IntoIterator<Item = f32>) -> Self {
        Self::tone(Wave::Harmonics(amplitudes.into_iter().collect()), pitch)
    }

    /// The linear gain, from 0 to 16. 1 by default.
    pub fn level(self, level: impl Into<Param>) -> Self {
        Self { level: level.into(), ..self }
    }

    /// When it sounds. By default it is [held](Envelope::default).
    pub fn envelope(self, envelope: Envelope) -> Self {
        Self { envelope, ..self }
    }

    /// Plays it `times` times in all, sweeps included, `every` so many seconds. Its envelope must
    /// have died away by then.
    pub fn repeat(self, every: f32, times: u32) -> Self {
        Self { repeat: Some(Repeat { every, times }), ..self }
    }

    /// Keeps what is below `cutoff`. `resonance` is a Q from 0.1 to 100, where 0.7 has no peak. A
    /// layer has one filter.
    pub fn low_pass(self, cutoff: impl Into<Param>, resonance: f32) -> Self {
        Self { filter: Some((Pass::Low, cutoff.into(), resonance)), ..self }
    }

    /// Keeps a band around `centre`, whose width is that over `resonance`.
    pub fn band_pass(self, centre: impl Into<Param>, resonance: f32) -> Self {
        Self { filter: Some((Pass::Band, centre.into(), resonance)), ..self }
    }

    /// Keeps what is above `cutoff`.
    pub fn high_pass(self, cutoff: impl Into<Param>, resonance: f32) -> Self {
        Self { filter: Some((Pass::High, cutoff.into(), resonance)), ..self }
    }

    /// Modulates a tone's pitch, by up to 48 semitones each way.
    pub fn vibrato(self, lfo: Lfo) -> Self {
        Self { vibrato: Some(lfo), ..self }
    }

    /// Modulates the level down from full: at a depth of 1, to silence.
    pub fn tremolo(self, lfo: Lfo) -> Self {
        Self { tremolo: Some(lfo), ..self }
    }

    /// Modulates the filter's cut-off, by up to 48 semitones each way.
    pub fn wobble(self, lfo: Lfo) -> Self {
        Self { wobble: Some(lfo), ..self }
    }

    /// Modulates a sine's phase by `index` radians, up to 50, at `ratio` times its pitch. A whole
    /// ratio gives harmonics, and any other a bell. The index is lowered where it would alias.
    pub fn fm(self, ratio: f32, index: impl Into<Param>) -> Self {
        Self { fm: Some((ratio, index.into())), ..self }
    }

    /// Multiplies a tone by a sine at `ratio` times its pitch. At a `depth` of 1 only the sums and
    /// differences are left, and at 0 only the tone.
    pub fn ring(self, ratio: f32, depth: impl Into<Param>) -> Self {
        Self { ring: Some((ratio, depth.into())), ..self }
    }
}

/// A low-frequency oscillator, for [`Layer::vibrato`], [`Layer::tremolo`] or [`Layer::wobble`]. Its
/// rate is in Hz, from 0.01 to 40.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Lfo {
    pub(super) shape: Shape,
    pub(super) rate: Param,
    pub(super) depth: Param,
}

impl Lfo {
    /// An LFO of any shape.
    pub fn new(shape: Shape, rate: impl Into<Param>, depth: impl Into<Param>) -> Self {
        Self { shape, rate: rate.into(), depth: depth.into() }
    }

    /// A sine LFO.
    pub fn sine(rate: impl Into<Param>, depth: impl Into<Param>) -> Self {
        Self::new(Shape::Sine, rate, depth)
    }
}
