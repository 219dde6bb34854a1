//! One strand of a patch: a tone or noise, a filter, and a level.

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::chunk::{Grid, Line, Points, Samples, WIDTH};
use super::filters::{FilterState, Job};
use super::lfo::{Age, Swing};
use super::oscillator::{Oscillator, Plan};
use super::phase::Bench;
use super::{Curve, Envelope, LayerFilter, Lfo, RATE, Repeat, Tone, Workshop};
use roomtone_dsp::math::random;

/// A level under this (-120 dB) is silence.
const SILENCE: f32 = 1e-6;

/// Gives noise an RMS of a third of its level, so that its peaks are about those of a tone.
const NOISE_GAIN: f32 = 1.154_7;

/// One strand of a patch.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// `None` is white noise.
    pub tone: Option<Tone>,
    /// Acts before the level.
    pub filter: Option<LayerFilter>,
    /// Linear gain.
    pub level: Curve,
    /// Swings the level.
    pub tremolo: Option<Lfo>,
    /// When it sounds.
    pub envelope: Envelope,
    /// Only for a layer that is not sustained.
    pub repeat: Option<Repeat>,
}

impl Layer {
    /// The time from which it is silent or, if it is sustained, from which its sweeps are over.
    pub fn settles_at(&self) -> f32 {
        let envelope = self.envelope.playable();
        let mut last = envelope.span() + self.repeat.map_or(0.0, |repeat| repeat.last_start());
        if envelope.is_sustained() {
            let (tone, filter) = (self.tone.as_ref(), self.filter.as_ref());
            let swings = (self.tremolo.iter())
                .chain(tone.and_then(|tone| tone.vibrato.as_ref()))
                .chain(filter.and_then(|filter| filter.wobble.as_ref()));
            let curves = (swings.flat_map(|lfo| [&lfo.rate, &lfo.depth]))
                .chain(tone.into_iter().flat_map(Tone::curves))
                .chain(filter.map(|filter| &filter.cutoff))
                .chain([&self.level]);
            last = curves.map(Curve::settles_at).fold(last, f32::max);
        }
        envelope.delay + last
    }

    #[inline(always)]
    fn age<S: Simd>(&self, points: &Points<S>) -> f32x8<S> {
        let age = points.time - self.envelope.delay;
        match &self.repeat {
            Some(repeat) => repeat.fold(age),
            None => age,
        }
    }

    /// The envelope times the level.
    #[inline(always)]
    fn loudness<S: Simd>(&self, points: &Points<S>, age: f32x8<S>) -> f32x8<S> {
        let loudness = self.envelope.at(age, points.released) * self.level.at(points, age);
        loudness.simd_lt(SILENCE).select(f32x8::splat(age.simd, 0.0), loudness)
    }
}

/// Where a voice's layer was at the end of the last chunk.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerState {
    /// False while it is silent, when it costs next to nothing and the rest of this is stale.
    is_awake: bool,
    loudness: f32,
    gain: f32,
    oscillator: Oscillator,
    /// Counts frames, from the voice's seed.
    noise: u32,
    tremolo: Swing,
    wobble: Swing,
    pub filter: FilterState,
}

/// A layer's values at the points of a chunk.
struct Values<S: Simd> {
    gain: f32x8<S>,
    tone: Option<Plan<S>>,
    coefficients: [f32x8<S>; 3],
}

/// The chunk that a layer is to make.
pub struct Turn<'a, S: Simd> {
    /// The start of the chunk, at every point.
    pub start: &'a Points<S>,
    pub points: &'a Points<S>,
    /// Whether the voice is heard from this chunk on, and not before.
    pub is_first: bool,
    pub slot: usize,
    pub layer: usize,
}

impl LayerState {
    pub fn new(seed: u64) -> Self {
        // Far apart, so that no two streams of chance run into each other for hours.
        let stream =
            |index: u64| ((4 * seed + index).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        let mut state = Self { noise: stream(0), ..Self::default() };
        state.tremolo.cycles = stream(1);
        state.wobble.cycles = stream(2);
        state.oscillator.vibrato.cycles = stream(3);
        state
    }

    /// Adds the layer's next chunk to `sum`, or leaves it with the workshop's filters.
    #[inline(always)]
    pub fn render<S: Simd>(
        &mut self,
        simd: S,
        layer: &Layer,
        turn: Turn<S>,
        workshop: &mut Workshop,
        sum: &mut Samples,
    ) {
        let (points, grid) = (turn.points, workshop.grid);
        if turn.is_first {
            self.is_awake = false;
            self.loudness = layer.loudness(turn.start, layer.age(turn.start))[0];
        }
        let seconds = layer.age(points);
        let loudness = layer.loudness(points, seconds);
        if self.loudness == 0.0 && loudness.simd_eq(0.0).all_true() {
            self.is_awake = false;
            return;
        }
        if !self.is_awake {
            self.wake(layer, grid, turn.start);
        }
        let before = f32x8::load_array(simd, Line::through(&mut self.loudness, loudness).from);
        let rests = before.simd_eq(0.0).to_bitmask();

        let fresh_below = if layer.envelope.is_sustained() {
            f32x8::splat(simd, f32::MIN)
        } else {
            points.elapsed * points.speed
        };
        let values = self.values(layer, grid, points, Age { seconds, fresh_below }, loudness);
        let gain = Line::through(&mut self.gain, values.gain);
        let Workshop { filters, phases, samples, .. } = workshop;
        let out = match &layer.filter {
            Some(filter) => {
                let job = Job { slot: turn.slot, layer: turn.layer, gain };
                filters.add(job, filter, &mut self.filter, values.coefficients)
            }
            None => samples,
        };
        if let (Some(tone), Some(plan)) = (&layer.tone, &values.tone) {
            let onsets = if rests == 0 { [0; _] } else { onsets(grid, seconds / points.speed) };
            self.oscillator.render(simd, tone, plan, Bench { grid, rests, onsets, phases, out });
        } else {
            self.hiss(simd, &mut out.0[..grid.vectors()]);
        }
        if layer.filter.is_none() {
            gain.add_scaled(simd, grid, out, sum);
        }
    }

    /// Takes up the values that the layer has at `start`.
    #[inline(always)]
    fn wake<S: Simd>(&mut self, layer: &Layer, grid: Grid, start: &Points<S>) {
        let simd = start.time.simd;
        let age = Age { seconds: layer.age(start), fresh_below: f32x8::splat(simd, f32::MAX) };
        let values = self.values(layer, grid, start, age, f32x8::splat(simd, self.loudness));
        (self.is_awake, self.gain) = (true, values.gain[0]);
        let coefficients = values.coefficients.map(|points| points[0]);
        self.filter = FilterState { coefficients, integrators: [0.0; 2] };
        if let (Some(tone), Some(plan)) = (&layer.tone, &values.tone) {
            self.oscillator.start(tone, grid, plan);
        }
    }

    #[inline(always)]
    fn values<S: Simd>(
        &mut self,
        layer: &Layer,
        grid: Grid,
        points: &Points<S>,
        age: Age<S>,
        loudness: f32x8<S>,
    ) -> Values<S> {
        let mut values = Values { gain: loudness, tone: None, coefficients: [loudness; 3] };
        if let Some(tremolo) = &layer.tremolo {
            values.gain *= tremolo.gain(&mut self.tremolo, points, age);
        }
        if let Some(tone) = &layer.tone {
            let plan = self.oscillator.plan(tone, grid, points, age);
            values.gain *= plan.gain;
            values.tone = Some(plan);
        } else {
            // A faster output spreads the noise more widely, so each hertz needs as much as ever.
            values.gain *= NOISE_GAIN * (grid.rate / RATE as f32).sqrt();
        }
        if let Some(filter) = &layer.filter {
            let mut cutoff = filter.cutoff.at(points, age.seconds) * points.speed;
            if let Some(wobble) = &filter.wobble {
                cutoff *= wobble.ratio(&mut self.wobble, points, age);
            }
            let cutoff = cutoff.max(1.0);
            values.coefficients = filter.coefficients(cutoff, grid);
            if layer.tone.is_none() {
                values.gain *= filter.noise_gain(cutoff);
            }
        }
        values
    }

    #[inline(always)]
    fn hiss<S: Simd>(&mut self, simd: S, out: &mut [[f32; WIDTH]]) {
        let mut counts = u32x8::from_fn(simd, |lane| lane as u32) + self.noise;
        for out in out {
            *out = random(counts).into();
            counts += WIDTH as u32;
        }
        self.noise = counts[0];
    }
}

/// The frame of each segment on which a layer began, if it is `age` seconds of output old at the
/// end.
#[inline(always)]
fn onsets<S: Simd>(grid: Grid, age: f32x8<S>) -> [u32; WIDTH] {
    let frames = grid.segment_frames() as f32;
    age.mul_add(-grid.rate, frames + 0.5).max(0.0).min(frames).to_int::<u32x8<S>>().into()
}
