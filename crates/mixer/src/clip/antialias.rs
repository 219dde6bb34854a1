//! Anti-aliasing: the prefilter that follows the pitch.
//!
//! Only what would alias to below 18 kHz has to go. At 48 kHz that leaves a wide transition band,
//! from 18 to 30 kHz as heard, so the filters are short. There is a bank of them, so closely spaced
//! that going from one to the next makes no click. Below the narrowest, the sound is first
//! decimated by two, as often as it takes.
//!
//! Frequencies are in cycles a frame of the clip.

use std::sync::LazyLock;

use fearless_simd::Simd;

use super::Scale;
use super::fir::{self, Fir, Kaiser};
use super::prefilter::{Prefilter, USUAL_STOPBAND, Workspace};

/// Nothing may alias to below this, in Hz.
const PROTECTED_HERTZ: f32 = 18_000.0;

/// The lowest stopband edge in the bank.
pub const NARROWEST: f32 = 0.125;

/// The spline's images are over 60 dB down with no oversampling if the stopband starts under the
/// first of these, and with oversampling by two if it starts under the second.
const OVERSAMPLING_LIMITS: [f32; 2] = [0.21, 0.46];

/// From one filter to the next, no frequency's gain moves by more than 0.03.
const FILTERS_PER_OCTAVE: f32 = 128.0;

/// Enough for 40 frames of the clip in each frame of output at 48 kHz.
pub const MAX_HALVINGS: u32 = 3;

/// The taps on each side of the half-band filter's centre.
const HALF_BAND_LEAD: usize = 10;

static BANK: LazyLock<Bank> = LazyLock::new(Bank::new);

struct Bank {
    /// From [`USUAL_STOPBAND`] down to [`NARROWEST`].
    filters: Box<[Prefilter]>,
    /// The widest of them again, oversampling by four, for sound that may have loud treble.
    for_bright: Box<[Prefilter]>,
    /// Flat to [`NARROWEST`], and shut to all that decimating would fold to below that.
    half_band: Fir,
}

impl Bank {
    fn new() -> Self {
        let stopband = |index: usize| USUAL_STOPBAND * (index as f32 / -FILTERS_PER_OCTAVE).exp2();
        let [once, twice] = OVERSAMPLING_LIMITS;
        let filters = (0..=index_for(NARROWEST)).map(stopband);
        let filters = filters.map(|it| Prefilter::for_stopband(it, u32::from(it > once)));
        let for_bright = (0..index_for(twice)).map(|it| Prefilter::for_stopband(stopband(it), 2));
        let half_width = Kaiser::FLAT.half_width_for(0.5 - 2.0 * f64::from(NARROWEST));
        let lead = HALF_BAND_LEAD as i32;
        let taps =
            Vec::from_iter((-lead..=lead).map(|at| Kaiser::FLAT.low_pass(0.25, half_width, at)));
        Self {
            filters: filters.collect(),
            for_bright: for_bright.collect(),
            half_band: Fir::new(&fir::quantise(&taps, 32_767.0).0),
        }
    }
}

fn index_for(stopband: f32) -> usize {
    ((USUAL_STOPBAND / stopband).log2() * FILTERS_PER_OCTAVE).ceil() as usize
}

/// Designs the filters, so that the audio thread never has to.
pub fn prepare() {
    LazyLock::force(&BANK);
}

/// The lowest frequency that must be removed from a clip that is read `step` frames at a time, for
/// an output of `rate`. Under 44.1 kHz, the same share of the band is protected as there.
#[inline(always)]
pub fn stopband_for(step: f32, rate: u32) -> f32 {
    /// From here, the spline's images of the highest treble alias too, so it needs the bank.
    const IMAGES_ALIAS: f32 = 1.025;
    let stopband = (1.0 - PROTECTED_HERTZ / rate.max(44_100) as f32) / step;
    if step > IMAGES_ALIAS { stopband.min(USUAL_STOPBAND.next_down()) } else { stopband }
}

/// The transition band of the filter whose stopband starts at `stopband`.
pub fn transition_width(stopband: f64) -> f64 {
    (0.4 * stopband).min(0.16)
}

/// All that lies between a clip's original samples and the spline, at one pitch.
#[derive(Clone, Copy)]
pub struct FilterChain {
    /// How many times the sound is decimated by two.
    pub halvings: u32,
    prefilter: &'static Prefilter,
}

impl FilterChain {
    /// One that removes all above `stopband`. That is the clip's `own` prefilter, if it will do.
    /// The clip `is_bright` unless its highest treble has been measured as faint.
    #[inline(always)]
    pub fn new(own: &'static Prefilter, mut stopband: f32, is_bright: bool) -> Self {
        if stopband >= own.stopband {
            return Self { halvings: 0, prefilter: own };
        }
        let mut halvings = 0;
        while stopband < NARROWEST && halvings < MAX_HALVINGS {
            (stopband, halvings) = (2.0 * stopband, halvings + 1);
        }
        let Bank { filters, for_bright, .. } = &*BANK;
        let index = index_for(stopband).min(filters.len() - 1);
        let prefilter = for_bright.get(index).filter(|_| is_bright).unwrap_or(&filters[index]);
        Self { halvings, prefilter }
    }

    /// A distance in frames of the clip, as one in samples of the result.
    #[inline(always)]
    pub fn resampled(self, distance: u64) -> u64 {
        (distance << self.prefilter.shift) >> self.halvings
    }

    /// As [`Prefilter::lead`], in frames of the clip.
    #[inline(always)]
    pub fn lead(self) -> usize {
        ((self.prefilter.lead + HALF_BAND_LEAD) << self.halvings) - HALF_BAND_LEAD
    }

    /// Sound read within this many frames of a join depends on both sides of it.
    #[inline(always)]
    pub fn reach(self) -> u32 {
        (self.support(0) - self.lead()) as u32
    }

    /// How many frames of the clip bear on `frames` decimated frames.
    #[inline(always)]
    pub fn support(self, frames: usize) -> usize {
        before_halving(self.prefilter.support(frames), self.halvings)
    }

    /// Filters the workspace's input, which is at `scale`, into `frames` decimated frames. Gives
    /// them as [`Prefilter::apply`] does, and the amplitude of one unit of them.
    #[inline(always)]
    pub fn apply<S: Simd>(
        self,
        simd: S,
        space: &mut Workspace,
        frames: usize,
        mut scale: Scale,
    ) -> (&[i16], f32) {
        for later in (0..self.halvings).rev() {
            let half_band = &BANK.half_band;
            let count = before_halving(self.prefilter.support(frames), later);
            half_band.decimate(simd, &mut space.input, count);
            let loss = 32_768.0 / half_band.sum;
            (scale.peak, scale.original) =
                ((scale.peak + scale.original) * loss, scale.original * loss);
        }
        let unit = self.prefilter.safe_unit(scale);
        (self.prefilter.apply(simd, space, frames, scale.original / unit), unit)
    }
}

/// How many samples it takes to leave `count` after `halvings`.
#[inline(always)]
pub const fn before_halving(count: usize, halvings: u32) -> usize {
    ((count + 2 * HALF_BAND_LEAD) << halvings) - 2 * HALF_BAND_LEAD
}
