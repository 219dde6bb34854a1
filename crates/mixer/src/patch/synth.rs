//! One voice's playing of a patch.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{f32x8, prelude::*};

use super::chunk::{COUNT, Grid, Points, Samples, WIDTH};
use super::control::Follower;
use super::layer::{LayerState, Turn};
use super::{Filters, MAX_CONTROLS, MAX_LAYERS, Patch, RATE};
use crate::clock::Clock;
use crate::source::fixed;
use crate::voice::Lease;
use crate::{BLOCK, Glide};

/// Buffers that each voice uses in its turn.
pub struct Workshop {
    pub(super) grid: Grid,
    pub filters: Filters,
    pub(super) phases: Samples<u32>,
    pub(super) samples: Samples,
}

impl Workshop {
    pub fn new(clock: &Clock) -> Box<Self> {
        Box::new(Self {
            grid: Grid::new(clock),
            filters: Filters::new(),
            phases: Samples([[0; _]; _]),
            samples: Samples::SILENCE,
        })
    }

    /// Runs the filters that are waiting, which finishes their voices' chunks.
    #[inline(never)]
    pub fn finish<S: Simd, T: ?Sized>(
        &mut self,
        simd: S,
        voices: &mut T,
        synth_in: impl Fn(&mut T, usize) -> Option<&mut Synth>,
    ) {
        let grid = self.grid;
        simd.vectorize(
            #[inline(always)]
            || {
                self.filters.run(
                    simd,
                    grid,
                    #[inline(always)]
                    |job, samples, integrators| {
                        if let Some(synth) = synth_in(voices, job.slot) {
                            synth.layers[job.layer].filter.integrators = integrators;
                            job.gain.add_scaled(
                                simd,
                                grid,
                                samples,
                                &mut synth.chunks[synth.newest],
                            );
                        }
                    },
                );
            },
        );
    }
}

/// Where a voice is in its patch as a chunk starts.
pub struct Cue {
    pub slot: usize,
    /// As a playhead's.
    pub position: u64,
    /// How far the position moves for each output frame.
    pub step: u64,
    /// The frames that it will go round, if any.
    pub lap: Option<Range<u32>>,
}

/// The state of a voice that plays a [`Patch`]. Make it away from the audio thread.
#[derive(Debug)]
pub struct Synth {
    patch: Arc<Patch>,
    layers: Box<[LayerState]>,
    controls: Box<[Follower]>,
    /// The lease on lanes under which it last played. Under another, it has been unheard since.
    lease: Option<Lease>,
    /// The frame of the mixer's clock up to which it is made.
    made_until: u64,
    /// The frames in each chunk, or 0 before the first.
    chunk_frames: usize,
    speed: f32,
    /// The seconds that the playhead leapt, to reach the release.
    skipped: f32,
    newest: usize,
    /// The last two: a block may straddle them.
    chunks: [Samples; 2],
}

impl Synth {
    /// `seed` decides its noise.
    pub fn new(patch: Arc<Patch>, seed: u32) -> Box<Self> {
        let first_seed = u64::from(seed) * MAX_LAYERS as u64;

        Box::new(Self {
            layers: (first_seed..).take(patch.layers.len()).map(LayerState::new).collect(),
            controls: patch.controls.iter().map(Follower::new).collect(),
            patch,
            lease: None,
            made_until: 0,
            chunk_frames: 0,
            speed: 1.0,
            skipped: 0.0,
            newest: 0,
            chunks: [Samples::SILENCE; 2],
        })
    }

    pub(crate) fn patch(&self) -> &Patch {
        &self.patch
    }

    /// The game's value of each control.
    pub(crate) fn controls(&mut self) -> impl Iterator<Item = &mut Glide> {
        self.controls.iter_mut().map(|control| &mut control.goal)
    }

    /// How many frames from `now` on are made already, for a voice under `lease`.
    #[inline(always)]
    pub(crate) fn lead(&self, lease: Option<Lease>, now: u64) -> u64 {
        if self.lease == lease { self.made_until.saturating_sub(now) } else { 0 }
    }

    /// Notes that the playhead has leapt, while envelopes and sweeps go on from where they were.
    pub(crate) fn skip(&mut self, from: u64, to: u64) {
        self.skipped += seconds(to) - seconds(from);
    }

    /// Makes the chunk that starts on `frame`, but for what it leaves with the workshop's filters.
    #[inline(always)]
    pub(crate) fn render<S: Simd>(
        &mut self,
        simd: S,
        lease: Lease,
        frame: u64,
        cue: &Cue,
        workshop: &mut Workshop,
    ) {
        let grid = workshop.grid;
        let is_first = self.lease.replace(lease) != Some(lease);
        let speed = seconds(cue.step) * grid.rate;
        if is_first {
            self.speed = speed;
            for control in &mut self.controls {
                control.arrive(frame);
            }
        }
        (self.chunk_frames, self.made_until) = (grid.frames(), frame + grid.frames() as u64);

        let zero = f32x8::splat(simd, 0.0);
        let shares = (f32x8::load_array(simd, COUNT) + 1.0) * (WIDTH as f32).recip();
        let mut start = self.points(cue, zero, zero, speed);
        let mut points =
            self.points(cue, shares, shares * (grid.frames() as f32 * grid.period), speed);
        for (index, control) in self.controls.iter_mut().enumerate().take(MAX_CONTROLS) {
            start.controls[index] = f32x8::splat(simd, control.value());
            points.controls[index] =
                control.follow(frame.midpoint(self.made_until), points.elapsed);
        }
        self.speed = speed;

        self.newest ^= 1;
        let sum = &mut self.chunks[self.newest];
        *sum = Samples::SILENCE;
        for (index, (state, layer)) in self.layers.iter_mut().zip(&self.patch.layers).enumerate() {
            let turn =
                Turn { start: &start, points: &points, is_first, slot: cue.slot, layer: index };
            state.render(simd, layer, turn, workshop, sum);
        }
    }

    /// The points that are `shares` of the chunk, or `elapsed` seconds, in. They have no controls.
    #[inline(always)]
    fn points<S: Simd>(
        &self,
        cue: &Cue,
        shares: f32x8<S>,
        elapsed: f32x8<S>,
        speed: f32,
    ) -> Points<S> {
        let mut time = elapsed.mul_add(speed, seconds(cue.position));
        if let Some(lap) = &cue.lap {
            let [start, end, length] =
                [lap.start, lap.end, lap.end - lap.start].map(|frame| seconds(fixed(frame)));
            let round = ((time - start) / length).fract().mul_add(length, start).min(end);
            time = time.simd_lt(end).select(time, round);
        }
        let release = self.patch.release.map_or(f32::MAX, |frame| seconds(fixed(frame)));
        Points {
            elapsed,
            time: time - self.skipped,
            released: time.max(release) - release,
            speed: shares.mul_add(speed - self.speed, self.speed),
            controls: [f32x8::splat(time.simd, 0.0); _],
        }
    }

    /// Writes the sound from frame `now` of the mixer's clock, times `gain`. It must be made.
    #[inline(always)]
    pub(crate) fn read(&self, now: u64, gain: f32, out: &mut [f32]) {
        let frames = self.chunk_frames.min(BLOCK);
        let lead = (self.made_until.saturating_sub(now) as usize).min(2 * frames);
        let [newer, older] =
            [0, 1].map(|age| &self.chunks[self.newest ^ age].0.as_flattened()[..frames]);
        let older = &older[frames - lead.saturating_sub(frames)..];
        let newer = &newer[frames.saturating_sub(lead)..];
        let (early, late) = out.split_at_mut(older.len().min(out.len()));
        for (out, samples) in [(early, older), (late, newer)] {
            for (out, sample) in out.iter_mut().zip(samples) {
                *out = sample * gain;
            }
        }
    }
}

/// A playhead's position, or a distance, in seconds of the patch.
#[inline(always)]
fn seconds(position: u64) -> f32 {
    (position as i64 as f64 * (fixed(RATE) as f64).recip()) as f32
}
