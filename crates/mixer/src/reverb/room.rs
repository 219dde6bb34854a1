//! The reverb's signal path, one chunk at a time.
//!
//! ```text
//! input - tone -+- reflections ------------------------- early
//!               +- level match -+- network -+- vibrato -- late
//!                               +- echo ----+
//! ```

use fearless_simd::{Simd, f32x4};

use super::chunk::{Chunk, Pace, Ramp, SILENCE, is_silent};
use super::echo::{Echo, EchoLoop};
use super::filter_bank::FilterBank;
use super::layout::Layout;
use super::loudness::{early_level, input_tone, match_late_level};
use super::network::Network;
use super::reflections::Reflections;
use super::vibrato::Vibrato;
use super::{LINES, ReverbParams};

// The filters outside the network share one bank, as four lanes cost no more than one.
const LANES: usize = 4;
const INPUT: usize = 0;
const LATE_FEED: usize = 1;
const ECHO_LOOP: usize = 2;

/// The buffers come first, where they are aligned for vectors.
#[repr(C, align(64))]
pub struct Room {
    pub early: [Chunk; LINES],
    pub late: [Chunk; LINES],
    lanes: [Chunk; LANES],
    filters: FilterBank<LANES>,
    reflections: Reflections,
    network: Network,
    echo: Echo,
    vibrato: Vibrato,
    /// It comes before the loops, so a new decay time leaves the level of a ringing tail alone.
    late_feed: Ramp,
    early_gain: Ramp,
    late_gain: Ramp,
    rate: f32,
}

impl Room {
    pub fn new(rate: f32) -> Self {
        let largest = Layout::largest(rate);
        Self {
            rate,
            filters: FilterBank::new(),
            lanes: [SILENCE; LANES],
            reflections: Reflections::new(largest.early_start, largest.size),
            network: Network::new(&largest),
            echo: Echo::new(&largest),
            vibrato: Vibrato::new(rate),
            late_feed: Ramp::new(),
            early_gain: Ramp::new(),
            late_gain: Ramp::new(),
            early: [SILENCE; LINES],
            late: [SILENCE; LINES],
        }
    }

    /// `params` must be within their ranges.
    pub fn aim(&mut self, params: &ReverbParams, pace: Pace) {
        let (rate, diffusion) = (self.rate, params.diffusion);
        let layout = Layout::new(params, rate);
        let absorption = Network::absorption(params, &layout, rate);
        let echo = EchoLoop::new(params, &layout, rate);
        self.reflections.aim(layout.early_start, layout.size, diffusion, pace);
        self.network.aim(&layout, &absorption, diffusion, pace);
        self.echo.aim(&layout, &echo, diffusion, pace);
        self.vibrato.aim(params, rate, pace);

        let late_power = |warped| Network::power_at(&absorption, warped) + echo.power_at(warped);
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
        self.network.process(simd, &lanes[LATE_FEED], &mut self.late);
        self.echo.process(simd, &lanes[LATE_FEED], &lanes[ECHO_LOOP], &mut self.late);
        self.vibrato.process(simd, &mut self.late);

        let sounding = !(is_silent(lanes) && is_silent(&self.late));
        self.early_gain.amplify(&mut self.early);
        self.late_gain.amplify(&mut self.late);
        sounding
    }
}
