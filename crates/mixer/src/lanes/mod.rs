//! The vector path: resample, filter and pan, with one channel of one voice in each lane.
//!
//! Recursive filters vectorise for free this way, and the lanes are summed only once for each bus.
//! Lanes know their voices, but not the reverse, so they can be moved to keep the groups full.

mod acoustic;
mod group;
mod path;
mod pool;
mod targets;
mod transpose;

use std::any::Any;

use fearless_simd::{Level, dispatch, f32x4, prelude::*};
use roomtone_dsp::Plane;
use roomtone_dsp::ramp::Signal;
use roomtone_dsp::shelf::Band;
use roomtone_dsp::tone_filter::ToneBands;
use roomtone_dsp::transpose_four;

use crate::channels::{CHANNELS, Planes, bits};
use crate::clip::prefilter::Workspace;
use crate::clip::spline::Prefetch;
use crate::clock::Clock;
use crate::reflections::{Reflections, TapBuffers};
use crate::source::Row;
use crate::voice::{Claim, Voices};
use crate::{BLOCK, Bus, Layout};
use group::{Owner, Role};
use pool::Pool;
pub use transpose::{transpose, untranspose};

/// The most lanes that any vector has.
pub const MAX_LANES: usize = 16;

/// Sums under this (-200 dB) are what filters leave of silence, and become zero.
pub const SILENCE: f32 = 1e-10;

/// The lanes, whatever the SIMD level.
pub trait Lanes: Send {
    fn capacity(&self) -> Capacity;

    /// Whether any lane is mixed on `bus`.
    fn is_on(&self, bus: Bus) -> bool;

    /// Moves into more lanes, and leaves the old ones in their place to be freed.
    fn grow(&mut self, more: &mut MoreLanes);

    /// Gives each channel of a voice a lane, if there is room for them all.
    fn claim(&mut self, claim: Claim) -> bool;

    /// Gets ready for a new block. `has_changes` says whether any voice has changed or gone.
    fn begin_block(&mut self, voices: &Voices, has_changes: bool);

    /// Adds the voices of one bus to `out`, with their taps, and feeds their reverberation.
    fn mix(
        &mut self,
        bus: Bus,
        part: &Part,
        out: &mut Planes,
        reflections: Option<&mut Reflections>,
    );
}

/// The frames that are to be mixed, and the voices as they stand at the first.
pub struct Part<'a> {
    pub voices: &'a Voices,
    pub now: u64,
    /// From 1 to [`BLOCK`].
    pub frames: usize,
}

/// What the lanes have room for.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub lanes: usize,
    /// Those with an index below this.
    pub buses: usize,
    pub has_acoustics: bool,
}

/// The lanes for a SIMD level.
pub fn new(level: Level, capacity: Capacity, layout: Layout, clock: &Clock) -> Box<dyn Lanes> {
    let setup = Setup {
        layout,
        bands: Band::both(clock.rate),
        tone_bands: ToneBands::new(clock.rate),
        ramp_frames: clock.declick as f32,
    };
    dispatch!(level, simd => Box::new(Bank::new(simd, capacity, setup)) as Box<dyn Lanes>)
}

/// The memory for a larger number of lanes, made away from the audio thread.
pub struct MoreLanes(Box<dyn Any + Send>);

impl MoreLanes {
    pub fn new(level: Level, capacity: Capacity) -> Self {
        dispatch!(level, simd => Self(Box::new(Pool::new(simd, capacity))))
    }
}

/// What is the same for every group.
struct Setup {
    layout: Layout,
    bands: [Band; 2],
    tone_bands: ToneBands,
    /// How long a lane takes to follow a new mix.
    ramp_frames: f32,
}

/// Buffers that each group uses in its turn.
struct Scratch<S: Simd> {
    workspace: Workspace,
    /// Each lane's sound, along time.
    rows: [Row; MAX_LANES],
    signal: Signal<S>,
    left: Signal<S>,
    filtered: [Signal<S>; 2],
    /// One for each channel. All zero between buses.
    sums: Box<[Signal<S>]>,
}

struct Bank<S: Simd> {
    simd: S,
    setup: Setup,
    pool: Pool<S>,
    scratch: Box<Scratch<S>>,
}

impl<S: Simd> Bank<S> {
    fn new(simd: S, capacity: Capacity, setup: Setup) -> Self {
        let silence = [S::f32s::splat(simd, 0.0); BLOCK];
        Self {
            simd,
            setup,
            pool: Pool::new(simd, capacity),
            scratch: Box::new(Scratch {
                workspace: Workspace::new(),
                rows: [Row([0.0; _]); _],
                signal: silence,
                left: silence,
                filtered: [silence; 2],
                sums: vec![silence; CHANNELS].into(),
            }),
        }
    }
}

impl<S: Simd> Lanes for Bank<S> {
    fn capacity(&self) -> Capacity {
        self.pool.capacity
    }

    fn is_on(&self, bus: Bus) -> bool {
        !self.pool.is_empty(bus.index())
    }

    fn grow(&mut self, more: &mut MoreLanes) {
        if let Some(larger) = more.0.downcast_mut() {
            self.pool.move_into(larger);
        }
    }

    fn claim(&mut self, Claim { slot, lease, voice, bus, send, level }: Claim) -> bool {
        let channels = voice.format().channels();
        if self.pool.room() < channels {
            return false;
        }
        let (role, is_new) = (send.map_or(Role::Direct, Role::Aux), level.is_some());
        let mix_revision = voice.mix_revision.wrapping_sub(1);
        for channel in 0..channels as u8 {
            let owner = Owner { slot, lease, channel, role, is_new, mix_revision };
            self.pool.claim(bus.index(), owner, level.unwrap_or(voice.level.0));
        }
        true
    }

    fn begin_block(&mut self, voices: &Voices, has_changes: bool) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                for bus in 0..self.pool.capacity.buses {
                    self.pool.compact(bus);
                    self.pool.for_each_group(
                        bus,
                        #[inline(always)]
                        |group, _| {
                            if has_changes || group.has_orphans {
                                group.follow(simd, voices, bus, &self.setup);
                            }
                            group.review(simd);
                        },
                    );
                }
            },
        );
    }

    fn mix(
        &mut self,
        bus: Bus,
        part: &Part,
        out: &mut Planes,
        mut reflections: Option<&mut Reflections>,
    ) {
        let Self { simd, setup, pool, scratch } = self;
        let has_taps = reflections.as_ref().is_some_and(|it| it.has_taps_on(bus));
        if pool.is_empty(bus.index()) && !has_taps {
            return;
        }
        let (simd, part) = (*simd, Part { frames: part.frames.min(BLOCK), ..*part });
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut touched, mut lanes) = (0, 0);
                pool.for_each_group(
                    bus.index(),
                    #[inline(always)]
                    |group, next| {
                        let prefetch = next.map_or(Prefetch::NOTHING, |it| it.prefetch(0, &part));
                        let out = (&mut *out, reflections.as_deref_mut());
                        lanes += group.len;
                        touched |= group.mix(simd, &part, prefetch, setup, scratch, out);
                    },
                );
                for channel in bits(touched) {
                    let plane = out.open_whole(channel, part.frames);
                    match lanes {
                        ..=4 => {
                            sum_first_four(simd, &mut scratch.sums[channel], part.frames, plane)
                        }
                        _ => sum_lanes(simd, &mut scratch.sums[channel], part.frames, plane),
                    }
                }
                if let Some(reflections) = reflections.filter(|_| has_taps) {
                    let Scratch { rows, signal, left, .. } = &mut **scratch;
                    reflections.mix_taps(
                        simd,
                        bus,
                        part.frames,
                        TapBuffers { rows, signal, left },
                        out,
                    );
                }
            },
        );
    }
}

/// Adds the lanes of each frame of `sums` to `out`, and clears them.
#[inline(always)]
fn sum_lanes<S: Simd>(simd: S, sums: &mut Signal<S>, frames: usize, out: &mut Plane) {
    let width = S::f32s::LEN;
    let zero = S::f32s::splat(simd, 0.0);
    let squares = sums.chunks_exact_mut(width).zip(out.chunks_exact_mut(width));
    for (square, out) in squares.take(frames.div_ceil(width)) {
        // Each round adds neighbouring lanes, and packs two vectors of such sums into one.
        for round in 1..=width.ilog2() {
            for index in 0..width >> round {
                let (even, odd) = square[2 * index].deinterleave(square[2 * index + 1]);
                square[index] = even + odd;
            }
        }
        let sum = square[0].abs().simd_lt(SILENCE).select(zero, square[0]);
        (S::f32s::from_slice(simd, out) + sum).store_slice(out);
        square.fill(zero);
    }
}

/// The same, where only the first four lanes are in use.
#[inline(always)]
fn sum_first_four<S: Simd>(simd: S, sums: &mut Signal<S>, frames: usize, out: &mut Plane) {
    let squares = sums.as_chunks_mut::<4>().0.iter_mut().zip(out.as_chunks_mut::<4>().0);
    for (square, out) in squares.take(frames.div_ceil(4)) {
        let frame = |frame: usize| f32x4::from_slice(simd, &square[frame].as_slice()[..4]);
        let [a, b, c, d] = transpose_four([frame(0), frame(1), frame(2), frame(3)]);
        let sum = (a + b) + (c + d);
        (f32x4::from_slice(simd, out)
            + sum.abs().simd_lt(SILENCE).select(f32x4::splat(simd, 0.0), sum))
        .store_slice(out);
        square.fill(S::f32s::splat(simd, 0.0));
    }
}
