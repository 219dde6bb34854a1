//! The reverb's signal path, one chunk at a time.
//!
//! ```text
//! input - tone -+- reflections ------------------------ early
//!               +- level match - network -+- vibrato -- late
//!               +- level match - echo ----+
//! ```

use fearless_simd::Simd;

use super::chunk::{Chunk, Pace, Ramp, SILENCE, add, is_silent};
use super::decay::Decay;
use super::echo::Echo;
use super::layout::Layout;
use super::loudness::{LateLevel, early_power, input_tone};
use super::network::Network;
use super::reflections::Reflections;
use super::shelves::{LANES, ShelfBank, Tone};
use super::vibrato::Vibrato;
use super::{LINES, ReverbParams};

// The filters outside the network share one bank, as four lanes cost no more than one.
const INPUT: usize = 0;
const NETWORK_FEED: usize = 1;
const ECHO_FEED: usize = 2;
const ECHO_LOOP: usize = 3;

pub struct Room {
    rate: f32,
    filters: ShelfBank,
    lanes: [Chunk; LANES],
    reflections: Reflections,
    network: Network,
    echo: Echo,
    vibrato: Vibrato,
    /// These come before the loops, so a new decay time leaves the level of a ringing tail alone.
    network_feed: Ramp,
    echo_feed: Ramp,
    early_gain: Ramp,
    late_gain: Ramp,
    pub early: [Chunk; LINES],
    pub late: [Chunk; LINES],
}

impl Room {
    pub fn new(rate: f32) -> Self {
        let largest = Layout::largest(rate);
        Self {
            rate,
            filters: ShelfBank::new(),
            lanes: [SILENCE; LANES],
            reflections: Reflections::new(largest.early_start, largest.size),
            network: Network::new(&largest),
            echo: Echo::new(&largest),
            vibrato: Vibrato::new(rate),
            network_feed: Ramp::new(),
            echo_feed: Ramp::new(),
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
        let size_in_seconds = layout.size / rate;
        let decay = Decay::new(params, size_in_seconds, rate);
        let absorption = Network::absorption(&decay, size_in_seconds);
        self.reflections
            .aim(layout.early_start, layout.size, diffusion, pace);
        self.network.aim(&layout, &absorption, diffusion, pace);
        self.echo.aim(&layout, diffusion, pace);
        self.vibrato.aim(params, rate, pace);

        let mut tones = [Tone::FLAT; LANES];
        tones[INPUT] = input_tone(params, rate);
        tones[ECHO_LOOP] = Echo::absorption(params, rate);
        let level = LateLevel::new(params, rate);
        let network_feed = level.feed_for(&absorption);
        let echo_feed = level.feed_for(&[tones[ECHO_LOOP]]);
        tones[NETWORK_FEED] = network_feed.tone;
        tones[ECHO_FEED] = echo_feed.tone;
        self.filters.aim(&tones, pace);

        let echo_share = Echo::share(params);
        let network_gain = network_feed.gain * Network::OUTPUT_GAIN * (1.0 - echo_share).sqrt();
        let early_gain = params.gain * params.reflections_gain * early_power(params).sqrt();
        self.network_feed.aim(network_gain, pace);
        self.echo_feed.aim(echo_feed.gain * echo_share.sqrt(), pace);
        self.early_gain.aim(early_gain, pace);
        self.late_gain.aim(params.gain * params.late_gain, pace);
    }

    /// Fills `early` and `late`. Returns whether any sound was found on the way, whatever the gains.
    #[inline(always)]
    pub fn process<S: Simd>(&mut self, simd: S, input: &Chunk) -> bool {
        let lanes = &mut self.lanes;
        lanes[NETWORK_FEED] = lanes[INPUT];
        lanes[ECHO_FEED] = lanes[INPUT];
        lanes[INPUT] = *input;
        self.network_feed
            .amplify(&mut lanes[NETWORK_FEED..=NETWORK_FEED]);
        self.echo_feed.amplify(&mut lanes[ECHO_FEED..=ECHO_FEED]);
        self.echo.recall(&mut lanes[ECHO_LOOP]);
        self.filters.process(simd, lanes);

        let mut echoes = lanes[ECHO_LOOP];
        add(&mut echoes, &lanes[ECHO_FEED]);
        self.reflections
            .process(simd, &lanes[INPUT], &mut self.early);
        self.network
            .process(simd, &lanes[NETWORK_FEED], &mut self.late);
        self.echo.process(simd, &echoes, &mut self.late);
        self.vibrato.process(simd, &mut self.late);

        let sounding = !(is_silent(&self.late) && is_silent(lanes));
        self.early_gain.amplify(&mut self.early);
        self.late_gain.amplify(&mut self.late);
        sounding
    }
}
