//! The vector path: resample, filter and pan, with one channel of one voice in each lane.
//!
//! Recursive filters vectorise for free this way, and the lanes are summed only once for each bus.
//! Lanes know their voices, but not the reverse, so they can be moved to keep the groups full.

mod group;
mod path;
mod ramp;

mod shelf;
mod targets;
mod transpose;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::channels::{CHANNELS, Plane, bits};
use crate::clock::Clock;
use crate::source::{Row, Window};
use crate::voice::{Lease, Voice, Voices};
use crate::{BLOCK, Bus, Layout, Slot};
use group::{Group, Owner};
use ramp::Signal;

use shelf::Band;

/// The most lanes that any vector has.
const MAX_LANES: usize = 16;

/// Sums under this (-200 dB) are what filters leave of silence, and become zero.
const SILENCE: f32 = 1e-10;

/// The lanes, whatever the width of the processor's vectors.
pub trait Lanes: Send {
    /// Gives each channel of `voice` a lane, starting at `level`, if there is room for them all.
    fn claim(&mut self, slot: Slot, lease: Lease, voice: &Voice, level: f32) -> bool;

    /// Gets ready for a new block. `changed` is the voices, if any has changed or gone.
    fn begin_block(&mut self, changed: Option<&Voices>);

    /// Mixes `frames` frames of one bus, from frame `now`. Returns a bit for each channel of `out`
    /// that it wrote; the others are silent.
    fn mix(
        &mut self,
        bus: Bus,
        voices: &Voices,
        now: u64,
        frames: usize,
        out: &mut [Plane; CHANNELS],
    ) -> u32;
}

/// At least `lanes` lanes, for the vectors of `level`.
pub fn new(level: Level, lanes: usize, layout: Layout, clock: &Clock) -> Box<dyn Lanes> {
    let setup = Setup {
        layout,
        bands: Band::both(clock.rate),
        ramp_frames: clock.declick as f32,
    };
    dispatch!(level, simd => Box::new(Bank::new(simd, lanes, setup)) as Box<dyn Lanes>)
}

/// What is the same for every group.
struct Setup {
    layout: Layout,

    bands: [Band; 2],
    /// How long a lane takes to follow a new mix.
    ramp_frames: f32,
}

/// Buffers that each group uses in its turn.
struct Scratch<S: Simd> {
    window: Window,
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
    groups: Box<[Group<S>]>,
    /// The groups of each bus. All but the last are full.
    buses: [Vec<usize>; Bus::ALL.len()],
    spare: Vec<usize>,
    /// Lanes that may yet be claimed.
    room: usize,
    scratch: Box<Scratch<S>>,
}

impl<S: Simd> Bank<S> {
    fn new(simd: S, lanes: usize, setup: Setup) -> Self {
        let groups = lanes.div_ceil(S::f32s::LEN) + Bus::ALL.len();
        let silence = [S::f32s::splat(simd, 0.0); BLOCK];
        Self {
            simd,
            setup,
            groups: (0..groups).map(|_| Group::new(simd)).collect(),
            buses: std::array::from_fn(|_| Vec::with_capacity(groups)),
            spare: (0..groups).rev().collect(),
            room: lanes,
            scratch: Box::new(Scratch {
                window: Window::new(),
                rows: [Row([0.0; _]); _],
                signal: silence,
                left: silence,
                filtered: [silence; 2],
                sums: vec![silence; CHANNELS].into(),
            }),
        }
    }

    /// Frees the lanes that have drained, and fills each gap with the bus's last lane.
    #[inline(always)]
    fn compact(&mut self, bus: usize) {
        let members = &mut self.buses[bus];
        let mut index = 0;
        while let (Some(&group), Some(&last)) = (members.get(index), members.last()) {
            let Some(lane) = self.groups[group].spent_lane() else {
                index += 1;
                continue;
            };
            let moved = self.groups[last].pop();
            if lane < self.groups[group].len {
                self.groups[group].replace(lane, moved);
            }
            if self.groups[last].len == 0 {
                self.spare.extend(members.pop());
            }
            self.room += 1;
        }
    }
}

impl<S: Simd> Lanes for Bank<S> {
    fn claim(&mut self, slot: Slot, lease: Lease, voice: &Voice, level: f32) -> bool {
        let channels = voice.format().channels();
        let Some(room) = self.room.checked_sub(channels) else {
            return false;
        };
        self.room = room;
        let members = &mut self.buses[voice.bus as usize];
        for channel in 0..channels as u8 {
            if members
                .last()
                .is_none_or(|&last| self.groups[last].len == S::f32s::LEN)
            {
                members.extend(self.spare.pop());
            }
            if let Some(&last) = members.last() {
                self.groups[last].push(
                    Owner {
                        slot,
                        lease,
                        channel,
                        mix_revision: None,
                    },
                    level,
                );
            }
        }
        true
    }

    fn begin_block(&mut self, changed: Option<&Voices>) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                for bus in 0..self.buses.len() {
                    self.compact(bus);
                    for &group in &self.buses[bus] {
                        if let Some(voices) = changed {
                            self.groups[group].follow(simd, voices, &self.setup);
                        }
                        self.groups[group].review(simd);
                    }
                }
            },
        );
    }

    fn mix(
        &mut self,
        bus: Bus,
        voices: &Voices,
        now: u64,
        frames: usize,
        out: &mut [Plane; CHANNELS],
    ) -> u32 {
        let Self {
            simd,
            setup,
            groups,
            buses,
            scratch,
            ..
        } = self;
        let (simd, frames) = (*simd, frames.min(BLOCK));
        simd.vectorize(
            #[inline(always)]
            || {
                let mut touched = 0;
                for &group in &buses[bus as usize] {
                    touched |= groups[group].mix(simd, voices, now, frames, setup, scratch);
                }
                for channel in bits(touched) {
                    sum_lanes(simd, &mut scratch.sums[channel], frames, &mut out[channel]);
                }
                touched
            },
        )
    }
}

/// Adds up the lanes of each frame of `sums` into `out`, and clears them.
#[inline(always)]
fn sum_lanes<S: Simd>(simd: S, sums: &mut Signal<S>, frames: usize, out: &mut Plane) {
    let width = S::f32s::LEN;
    let zero = S::f32s::splat(simd, 0.0);
    let squares = sums
        .chunks_exact_mut(width)
        .zip(out.chunks_exact_mut(width));
    for (square, out) in squares.take(frames.div_ceil(width)) {
        // Each round adds neighbouring lanes, and packs two vectors of such sums into one.
        for round in 1..=width.ilog2() {
            for index in 0..width >> round {
                let (even, odd) = square[2 * index].deinterleave(square[2 * index + 1]);
                square[index] = even + odd;
            }
        }
        square[0]
            .abs()
            .simd_lt(SILENCE)
            .select(zero, square[0])
            .store_slice(out);
        square.fill(zero);
    }
}
