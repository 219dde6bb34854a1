//! The parameters that describe a room.

use std::ops::RangeInclusive;

/// How a room sounds, in the terms of OpenAL's EAX reverb. The default is EFX's.
///
/// Gains are linear amplitudes. A value outside its range acts as the nearest one inside.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct ReverbParams {
    /// Modal density, 0 to 1. Lower values sound smaller and more coloured.
    pub density: f32,
    /// Echo density, 0 to 1. Lower values sound grainier.
    pub diffusion: f32,
    /// Gain of the whole reverb, 0 to 1.
    pub gain: f32,
    /// Further gain at `hf_reference`, 0 to 1. Far above it, the gain is the square of this.
    pub gain_hf: f32,
    /// Further gain at `lf_reference`, 0 to 1. Far below it, the gain is the square of this.
    pub gain_lf: f32,
    /// The RT60: seconds in which middle frequencies fall by 60 dB, 0.1 to 20.
    #[doc(alias = "RT60")]
    pub decay_time: f32,
    /// Decay time at `hf_reference` as a multiple of `decay_time`, 0.1 to 2.
    pub decay_hf_ratio: f32,
    /// Decay time at `lf_reference` as a multiple of `decay_time`, 0.1 to 2.
    pub decay_lf_ratio: f32,
    /// Gain of the early reflections, 0 to 3.16.
    pub reflections_gain: f32,
    /// Seconds from the direct sound to the first reflection, 0 to 0.3.
    pub reflections_delay: f32,
    /// Where the reflections come from, as right, up and ahead of the listener's head, whatever the
    /// game's axes. So +Z is ahead, as in EAX and OpenAL Soft, though OpenAL's listener faces −Z.
    /// The length runs from 0 (all round) to 1 (one direction).
    pub reflections_pan: [f32; 3],
    /// Gain of the late reverb, 0 to 10.
    pub late_gain: f32,
    /// Seconds from the first reflection to the late reverb, 0 to 0.1.
    pub late_delay: f32,
    /// Where the late reverb comes from, in the manner of `reflections_pan`.
    pub late_pan: [f32; 3],
    /// Seconds between the repeats of an echo in the late reverb, 0.075 to 0.25.
    pub echo_time: f32,
    /// How far that echo stands out, 0 to 1.
    pub echo_depth: f32,
    /// Seconds in one cycle of a vibrato on the late reverb, 0.04 to 4.
    pub modulation_time: f32,
    /// Depth of that vibrato, 0 to 1.
    pub modulation_depth: f32,
    /// Gain at `hf_reference` for each metre of air, 0.892 to 1.
    pub air_absorption_gain_hf: f32,
    /// The frequency that the `hf` parameters describe, 1,000 to 20,000 Hz.
    pub hf_reference: f32,
    /// The frequency that the `lf` parameters describe, 20 to 1,000 Hz.
    pub lf_reference: f32,
    /// Rolloff factor for the fall of a source's reverb with distance, 0 to 10.
    pub room_rolloff: f32,
    /// Whether high frequencies must die at least as fast as the air absorbs them.
    pub decay_hf_limit: bool,
}

impl Default for ReverbParams {
    fn default() -> Self {
        Self::EFX_DEFAULT
    }
}

/// The scale on which equal steps of a parameter sound equal.
#[derive(Clone, Copy)]
enum Scale {
    Linear,
    /// For times, ratios and frequencies, which are never zero.
    Logarithmic,
    /// For gains. It is close to loudness and, unlike decibels, reaches silence.
    SquareRoot,
}

impl Scale {
    fn between(self, from: f32, to: f32, amount: f32) -> f32 {
        let linear = |from: f32, to: f32| from + (to - from) * amount;
        match self {
            _ if from == to => from,
            Self::Linear => linear(from, to),
            Self::Logarithmic => from * (to / from).powf(amount),
            Self::SquareRoot => linear(from.sqrt(), to.sqrt()).powi(2),
        }
    }
}

/// Gives each number's range and scale once.
macro_rules! numbers {
    ($($field:ident: $least:literal ..= $most:literal, $scale:ident;)*) => {
        impl ReverbParams {
            fn clamp_numbers(&mut self) {
                $(self.$field = if self.$field.is_finite() {
                    self.$field.clamp($least, $most)
                } else {
                    Self::EFX_DEFAULT.$field
                };)*
            }

            /// Each number, with its name and its range.
            pub(crate) fn numbers(&mut self) -> impl Iterator<Item = (&'static str, RangeInclusive<f32>, &mut f32)> {
                let ([a, b, c], [d, e, f]) = (&mut self.reflections_pan, &mut self.late_pan);
                let pans = [("reflections_right", a), ("reflections_up", b), ("reflections_ahead", c), ("late_right", d), ("late_up", e), ("late_ahead", f)];
                [$((stringify!($field), $least..=$most, &mut self.$field)),*]
                    .into_iter()
                    .chain(pans.map(|(name, axis)| (name, -1.0..=1.0, axis)))
            }

            fn blend_numbers(&mut self, to: &Self, amount: f32) {
                $(self.$field = Scale::$scale.between(self.$field, to.$field, amount);)*
            }
        }
    };
}

numbers! {
    density: 0.0..=1.0, Linear;
    diffusion: 0.0..=1.0, Linear;
    gain: 0.0..=1.0, SquareRoot;
    gain_hf: 0.0..=1.0, SquareRoot;
    gain_lf: 0.0..=1.0, SquareRoot;
    decay_time: 0.1..=20.0, Logarithmic;
    decay_hf_ratio: 0.1..=2.0, Logarithmic;
    decay_lf_ratio: 0.1..=2.0, Logarithmic;
    reflections_gain: 0.0..=3.16, SquareRoot;
    reflections_delay: 0.0..=0.3, Linear;
    late_gain: 0.0..=10.0, SquareRoot;
    late_delay: 0.0..=0.1, Linear;
    echo_time: 0.075..=0.25, Logarithmic;
    echo_depth: 0.0..=1.0, Linear;
    modulation_time: 0.04..=4.0, Logarithmic;
    modulation_depth: 0.0..=1.0, Linear;
    air_absorption_gain_hf: 0.892..=1.0, Linear;
    hf_reference: 1000.0..=20000.0, Logarithmic;
    lf_reference: 20.0..=1000.0, Logarithmic;
    room_rolloff: 0.0..=10.0, Linear;
}

impl ReverbParams {
    /// Brings every field into its range. One that is not finite takes its default.
    #[must_use]
    pub fn clamped(mut self) -> Self {
        self.clamp_numbers();
        self.reflections_pan = clamp_pan(self.reflections_pan);
        self.late_pan = clamp_pan(self.late_pan);
        self
    }

    /// The room that lies `amount` of the way to `other`, in steps that sound even.
    ///
    /// An `amount` of 0 or less (or NaN) gives exactly `self`, and 1 or more exactly `other`.
    /// `decay_hf_limit` changes half way.
    #[must_use]
    pub fn blend(&self, other: &Self, amount: f32) -> Self {
        if amount.is_nan() || amount <= 0.0 {
            return *self;
        }
        if amount >= 1.0 {
            return *other;
        }
        let (mut blend, to) = (self.clamped(), other.clamped());
        let pan = |from: [f32; 3], to: [f32; 3]| {
            std::array::from_fn(|axis| Scale::Linear.between(from[axis], to[axis], amount))
        };
        blend.blend_numbers(&to, amount);
        blend.reflections_pan = pan(blend.reflections_pan, to.reflections_pan);
        blend.late_pan = pan(blend.late_pan, to.late_pan);
        if amount >= 0.5 {
            blend.decay_hf_limit = to.decay_hf_limit;
        }
        blend
    }
}

fn clamp_pan(pan: [f32; 3]) -> [f32; 3] {
    let squares = pan.map(|axis| f64::from(axis).powi(2));
    let length = squares.iter().sum::<f64>().sqrt();
    if !length.is_finite() {
        [0.0; 3]
    } else if length > 1.000_001 {
        // The margin leaves alone a unit vector that rounding has lengthened.
        pan.map(|axis| (f64::from(axis) / length) as f32)
    } else {
        pan
    }
}
