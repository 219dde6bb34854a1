//! The reverb's signal path, one chunk at a time.
//!
//! ```text
//! input - shelves -+- early reflections ------------------- early
//!                  +- level match -+- FDN --+- modulation - late
//!                                  +- echo -+
//! ```

use fearless_simd::{Simd, f32x4};

use super::chunk::{Chunk, Pace, SILENCE, SampleGlide, is_silent};
use super::dimensions::Dimensions;
use super::echo::{Echo, EchoLoop};
use super::fdn::FeedbackDelayNetwork;
use super::filter_bank::FilterBank;
use super::loudness::{early_level, input_tone, match_late_level};
use super::modulation::Modulation;
use super::reflections::EarlyReflections;
use super::{LINES, ReverbParams};

// The filters outside the FDN share one bank, as four lanes cost no more than one.
const LANES: usize = 4;
const INPUT: usize = 0;
const LATE_FEED: usize = 1;
const ECHO_LOOP: usize = 2;

/// The buffers come first, where they are aligned for vectors.
#[repr(C, align(64))]
pub struct SignalPath {
    pub early: [Chunk; LINES],
    pub late: [Chunk; LINES],
    lanes: [Chunk; LANES],
    filters: FilterBank<LANES>,
    reflections: EarlyReflections,
    fdn: FeedbackDelayNetwork,
    echo: Echo,
    modulation: Modulation,
    /// It comes before the loops, so a new decay time leaves the level of a decaying tail alone.
    late_feed: SampleGlide,
    early_gain: SampleGlide,
    late_gain: SampleGlide,
    rate: f32,
}

impl SignalPath {
    pub fn new(rate: f32) -> Self {
        let largest = Dimensions::largest(rate);
        Self {
            rate,
            filters: FilterBank::new(),
            lanes: [SILENCE; LANES],
            reflections: EarlyReflections::new(largest.early_start, largest.size),
            fdn: FeedbackDelayNetwork::new(&largest),
            echo: Echo::new(&largest),
            modulation: Modulation::new(rate),
            late_feed: SampleGlide::new(),
            early_gain: SampleGlide::new(),
            late_gain: SampleGlide::new(),
            early: [SILENCE; LINES],
            late: [SILENCE; LINES],
        }
    }

    /// `params` must be within their ranges.
    pub fn aim(&mut self, params: &ReverbParams, pace: Pace) {
        let (rate, diffusion) = (self.rate, params.diffusion);
        let dimensions = Dimensions::new(params, rate);
        let absorption = FeedbackDelayNetwork::absorption(params, &dimensions, rate);
        let echo = EchoLoop::new(params, &dimensions, rate);
        self.reflections.aim(dimensions.early_start, dimensions.size, diffusion, pace);
        self.fdn.aim(&dimensions, &absorption, diffusion, pace);
        self.echo.aim(&dimensions, &echo, diffusion, pace);
        self.modulation.aim(params, rate, pace);

        let late_power =
            |warped| FeedbackDelayNetwork::power_at(&absorption, warped) + echo.power_at(warped);
        let (late_feed, late_tone) = match_late_level(params, rate, late_power);
        let mut tones = [input_tone(params, rate); LANES];
        tones[LATE_FEED] = late_tone;
        tones[ECHO_LOOP] = echo.absorption;
        self.filters.aim(&tones, pace);

        self.late_feed.aim(late_feed, pace);
        self.early_gain.aim(params.gain * params.reflections_gain * early_level(params), pace);
        self.late_gain.aim(params.gain * params.late_gain, pace);
    }

    /// Fills `early` and `late`. Returns whether any sound was found on the way, whatever the
    /// gains.
    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, input: &Chunk) -> bool {
        let lanes = &mut self.lanes;
        lanes[LATE_FEED] = lanes[INPUT];
        lanes[INPUT] = *input;
        lanes[ECHO_LOOP] = self.echo.recall();
        self.filters.process::<S, f32x4<S>>(simd, lanes);
        self.late_feed.amplify(&mut lanes[LATE_FEED..=LATE_FEED]);

        self.reflections.process(simd, &lanes[INPUT], &mut self.early);
        self.fdn.process(simd, &lanes[LATE_FEED], &mut self.late);
        self.echo.process(simd, &lanes[LATE_FEED], &lanes[ECHO_LOOP], &mut self.late);
        self.modulation.process(simd, &mut self.late);

        let sounding = !(is_silent(lanes) && is_silent(&self.late));
        self.early_gain.amplify(&mut self.early);
        self.late_gain.amplify(&mut self.late);
        sounding
    }
}
