//! As many channels of voices as a vector has lanes, processed side by side.

use fearless_simd::prelude::*;
use roomtone_dsp::ramp::{Ramp, Turn, count_down};

use super::acoustic::{ACOUSTIC_ROWS, AcousticLanes};
use super::path::{LanePath, Sums};
use super::targets::Targets;
use super::transpose::{transpose, transpose_first_four};
use super::{MAX_LANES, Part, Scratch, Setup};
use crate::channels::{DRY_CHANNELS, Planes, bits, dry_channels};
use crate::clip::spline::Prefetch;
use crate::reflections::Reflections;
use crate::source::{Reading, Row, Tail};
use crate::voice::{Lease, Voices};
use crate::{MAX_REVERBS, SENDS, Slot};

/// Room for all the numbers that one lane holds.
const MAX_ROWS: usize = 160;

/// With no shelf to run and up to this many gains for each lane of a vector, it is cheaper to mix
/// each lane along time than to transpose them.
const FEW_CONNECTIONS: usize = 3;

/// The channel of a voice that a lane carries.
#[derive(Clone, Copy)]
pub struct Owner {
    pub slot: Slot,
    pub lease: Lease,
    pub channel: u8,
    pub role: Role,
    /// Whether it is to start at its first mix, and not fade in to it.
    pub is_new: bool,
    /// The revision of the voice's mix that the lane has taken.
    pub mix_revision: u16,
}

/// Which of its voice's paths a lane carries.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Direct,
    /// The aux send of this number.
    Aux(u8),
    /// An aux send that has ended, and is fading out.
    Leaving,
}

/// A lane on its way from one place to another.
pub struct LaneState {
    owner: Option<Owner>,
    tail: Option<Tail>,
    rows: [f32; MAX_ROWS],
    acoustic_rows: [f32; ACOUSTIC_ROWS],
    heard: [u32; 1 + SENDS],
}

/// A lane that is not in use holds zeros throughout.
pub struct Group<S: Simd> {
    /// A lane in use that has no owner is *draining*: its voice has gone, and its gains are falling
    /// to zero while its filters ring out. That starts once its tail is over.
    owners: [Option<Owner>; MAX_LANES],
    tails: [Option<Tail>; MAX_LANES],
    /// The lanes from this one on are not in use.
    pub len: usize,
    /// The voice's gain and fades, applied before the filters.
    level: Ramp<S>,
    level_left: S::f32s,
    /// Frames left of the ramps of the paths.
    left: S::f32s,
    direct: LanePath<S, DRY_CHANNELS>,
    sends: [LanePath<S, MAX_REVERBS>; SENDS],
    pub acoustic: Option<Box<AcousticLanes<S>>>,
    needs_review: bool,
    /// Whether any lane has lost its voice or its send, and is still playing out.
    pub has_orphans: bool,
}

impl<S: Simd> Group<S> {
    pub fn new(simd: S, has_acoustics: bool) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self {
            owners: [None; MAX_LANES],
            tails: [None; MAX_LANES],
            len: 0,
            level: Ramp::zero(simd),
            level_left: zero,
            left: zero,
            direct: LanePath::new(simd),
            sends: [LanePath::new(simd), LanePath::new(simd)],
            acoustic: has_acoustics.then(|| Box::new(AcousticLanes::new(simd))),
            needs_review: false,
            has_orphans: false,
        }
    }

    /// Puts the next lane to use, at `level`.
    pub fn push(&mut self, owner: Owner, level: f32) {
        self.owners[self.len] = Some(owner);
        self.level.target[self.len] = level;
        self.len += 1;
    }

    /// A lane that has finished draining.
    #[inline(always)]
    pub fn spent_lane(&self) -> Option<usize> {
        if !self.needs_review {
            return None;
        }
        (0..self.len).find(|&lane| self.owners[lane].is_none() && self.left[lane] == 0.0)
    }

    /// Takes out the last lane in use.
    pub fn pop(&mut self) -> LaneState {
        self.len -= 1;
        let lane = self.len;
        let heard = [self.direct.heard(), self.sends[0].heard(), self.sends[1].heard()];
        let mut state = LaneState {
            owner: self.owners[lane].take(),
            tail: self.tails[lane].take(),
            rows: [0.0; _],
            acoustic_rows: [0.0; _],
            heard,
        };
        self.swap_rows(lane, &mut state);
        state
    }

    /// Puts `state` in the place of a lane.
    pub fn replace(&mut self, lane: usize, mut state: LaneState) {
        (self.owners[lane], self.tails[lane]) = (state.owner, state.tail);
        self.has_orphans |=
            state.tail.is_some() || state.owner.is_some_and(|it| it.role == Role::Leaving);
        self.swap_rows(lane, &mut state);
        self.direct.admit(state.heard[0]);
        for (send, &heard) in self.sends.iter_mut().zip(&state.heard[1..]) {
            send.admit(heard);
        }
    }

    fn swap_rows(&mut self, lane: usize, state: &mut LaneState) {
        const { assert!(size_of::<Self>() / size_of::<S::f32s>() <= MAX_ROWS + 32) };
        let own = self.level.rows().into_iter().chain([&mut self.level_left, &mut self.left]);
        let paths = self.direct.rows().chain(self.sends.iter_mut().flat_map(LanePath::rows));
        own.chain(paths).enumerate().for_each(|(index, row)| {
            std::mem::swap(&mut row[lane], &mut state.rows[index]);
        });
        if let Some(acoustic) = &mut self.acoustic {
            acoustic.rows().enumerate().for_each(|(index, row)| {
                std::mem::swap(&mut row[lane], &mut state.acoustic_rows[index]);
            });
        }
        self.needs_review = true;
    }

    /// Takes new levels and mixes from the voices, and starts to drain the lanes of those that have
    /// gone.
    #[inline(always)]
    pub fn follow(&mut self, simd: S, voices: &Voices, bus: usize, setup: &Setup) {
        let mut targets = Targets::new(simd);
        self.has_orphans = false;
        for lane in 0..self.len {
            let Some(owner) = &mut self.owners[lane] else {
                continue;
            };
            let Some(voice) = voices.holder(owner.slot, owner.lease) else {
                if self.tails[lane].is_some_and(|tail| !tail.is_over()) {
                    self.has_orphans = true;
                } else {
                    self.owners[lane] = None;
                    targets.lanes |= 1 << lane;
                }
                continue;
            };
            let (level, frames) = voice.level;
            if level != self.level.target[lane] {
                let now = self.level.target[lane] + self.level.lag[lane] * self.level_left[lane];
                self.level.lag[lane] = (now - level) / frames as f32;
                self.level.target[lane] = level;
                self.level_left[lane] = frames as f32;
            }
            if owner.role == Role::Leaving {
                self.has_orphans = true;
                self.needs_review |=
                    self.owners[lane].take_if(|_| self.left[lane] == 0.0).is_some();
            } else if std::mem::replace(&mut owner.mix_revision, voice.mix_revision)
                != voice.mix_revision
            {
                targets.new_lanes |= u64::from(std::mem::take(&mut owner.is_new)) << lane;
                let (speakers, channel) = (voice.format().speakers(), owner.channel.into());
                let Role::Aux(send) = owner.role else {
                    targets.set(lane, setup.layout, &voice.mix, speakers, channel);
                    continue;
                };
                match voices.aux_sends(owner.slot).and_then(|it| it.mix(send, bus)) {
                    Some(aux) => targets.set(
                        lane,
                        setup.layout,
                        &super::targets::aux_mix(aux, setup.layout),
                        speakers,
                        channel,
                    ),
                    None => {
                        (owner.role, self.has_orphans) = (Role::Leaving, true);
                        targets.lanes |= 1 << lane;
                    }
                }
            }
        }
        if targets.lanes != 0 {
            self.turn(simd, &targets, setup);
        }
    }

    #[inline(always)]
    fn turn(&mut self, simd: S, targets: &Targets<S>, setup: &Setup) {
        let zero = S::f32s::splat(simd, 0.0);
        let frames = S::f32s::splat(simd, setup.ramp_frames);
        let is_new = S::mask32s::from_bitmask(simd, targets.new_lanes);
        let turn = Turn {
            lanes: S::mask32s::from_bitmask(simd, targets.lanes),
            left: self.left,
            pace: is_new.select(zero, frames.recip()),
        };
        self.direct.turn_shelves(simd, &turn, setup.bands, targets.shelves[0]);
        let dry = targets.dry_gains(simd, setup.layout);
        for (channel, &gain) in dry[..dry_channels(setup.layout)].iter().enumerate() {
            self.direct.turn_gain(simd, &turn, channel, gain);
        }
        for (send, path) in self.sends.iter_mut().enumerate() {
            path.turn_shelves(simd, &turn, setup.bands, targets.shelves[1 + send]);
            for reverb in bits(path.heard() | targets.reverbs_used[send]) {
                path.turn_gain(simd, &turn, reverb, targets.send_gain(simd, send, reverb));
            }
        }
        if let Some(acoustic) = &mut self.acoustic {
            acoustic.turn(simd, &turn, &setup.tone_bands, targets);
        }
        self.left = turn.lanes.select(is_new.select(zero, frames), self.left);
        self.needs_review = true;
    }

    /// Finds what can be skipped in this block.
    #[inline(always)]
    pub fn review(&mut self, simd: S) {
        if self.needs_review {
            self.needs_review = self.left.simd_gt(0.0).any_true();
            self.needs_review |= self.direct.review(simd, self.left);
            for send in &mut self.sends {
                self.needs_review |= send.review(simd, self.left);
            }
            if let Some(acoustic) = &mut self.acoustic {
                self.needs_review |= acoustic.review(self.left);
            }
        }
    }

    /// For the samples that a lane will read.
    #[inline(always)]
    pub fn prefetch(&self, lane: usize, part: &Part) -> Prefetch {
        self.reading(lane, part).map_or(Prefetch::NOTHING, |(reading, _)| reading.prefetch())
    }

    #[inline(always)]
    fn reading<'a>(&self, lane: usize, part: &Part<'a>) -> Option<(Reading<'a>, u64)> {
        let owner = self.owners[lane]?;
        Some(part.voices.holder(owner.slot, owner.lease)?.reading(owner.channel.into(), part.now))
    }

    /// Adds its sound to `out`, or else to `scratch.sums`. Returns a bit for each of those sums
    /// that it touched. `prefetch` is what will be read after its own voices.
    #[inline(always)]
    pub fn mix(
        &mut self,
        simd: S,
        part: &Part,
        prefetch: Prefetch,
        setup: &Setup,
        scratch: &mut Scratch<S>,
        (out, reflections): (&mut Planes, Option<&mut Reflections>),
    ) -> u32 {
        self.resample(simd, part, prefetch, scratch);
        if let Some(reflections) = reflections
            && self.reflect(simd, part, &scratch.rows, reflections)
        {
            // The bus's fader must not take it for idle, and jump.
            out.open(0, part.frames);
        }
        let [first, second] = &self.sends;
        let paths =
            [self.direct.bare_connections(), first.bare_connections(), second.bare_connections()];
        let connections: Option<u32> = paths.into_iter().sum();
        let is_bare = connections.is_some_and(|it| it as usize <= FEW_CONNECTIONS * S::f32s::LEN);
        let has_tone = self.acoustic.as_ref().is_some_and(|it| it.is_filtering);
        let touched = if is_bare && !has_tone {
            self.mix_along_time(simd, part.frames, setup, &scratch.rows, out);
            0
        } else {
            self.mix_across_lanes(simd, part.frames, setup, scratch)
        };
        for left in [&mut self.left, &mut self.level_left] {
            *left = (*left - part.frames as f32).max(0.0);
        }
        touched
    }

    /// Fills the row of each lane in use, at the lane's level.
    #[inline(always)]
    fn resample(&mut self, simd: S, part: &Part, prefetch: Prefetch, scratch: &mut Scratch<S>) {
        // All are looked up first, so that their waits for memory overlap.
        let mut prefetches = [prefetch; MAX_LANES];
        for lane in 1..self.len {
            prefetches[lane - 1] = self.prefetch(lane, part);
        }
        for (lane, row) in scratch.rows[..self.len].iter_mut().enumerate() {
            let is_fading = self.level_left[lane] > 0.0;
            let gain = if is_fading { 1.0 } else { self.level.target[lane] };
            let (reading, tail) = (self.reading(lane, part), &mut self.tails[lane]);
            if let Some((reading, delay)) = reading {
                let reading = Reading { gain, prefetch: prefetches[lane], ..reading };
                let frames = delay.min(part.frames as u64) as usize..part.frames;
                reading.resample(simd, &mut scratch.workspace, part.now, frames, tail, row);
            } else {
                row.fill_from(0..part.frames, tail, gain);
            }
            if is_fading {
                self.level.lane(lane, self.level_left).apply(&mut row.0[..part.frames]);
            }
        }
    }

    /// Feeds each lane's row to its voice's reflections, and says whether any reverberates.
    #[inline(always)]
    fn reflect(&self, simd: S, part: &Part, rows: &[Row], reflections: &mut Reflections) -> bool {
        let Some(acoustic) = &self.acoustic else { return false };
        let mut reverberates = false;
        for lane in bits((!acoustic.reflected.zeros(self.left)).to_bitmask() as u32) {
            if let Some(Owner { slot, .. }) = self.owners[lane] {
                let (row, gain) =
                    (&rows[lane].0[..part.frames], acoustic.reflected.lane(lane, self.left));
                reverberates |= reflections.feed(simd, slot, row, gain, part.now);
            }
        }
        reverberates
    }

    #[inline(always)]
    fn mix_along_time(
        &mut self,
        simd: S,
        frames: usize,
        setup: &Setup,
        rows: &[Row],
        out: &mut Planes,
    ) {
        let mut last = [S::f32s::splat(simd, 0.0); 2];
        let last = &mut last[..frames.min(2)];
        for (frame, lanes) in (frames - last.len()..).zip(&mut *last) {
            (0..self.len).for_each(|lane| lanes[lane] = rows[lane].0[frame]);
        }
        if let Some(acoustic) = &mut self.acoustic {
            acoustic.tone.skip(simd, &setup.tone_bands, last);
        }
        self.direct.mix_rows(rows, frames, self.left, out, 0);
        self.direct.skip_shelves(simd, setup.bands, last);
        for send in &mut self.sends {
            send.mix_rows(rows, frames, self.left, out, DRY_CHANNELS);
            send.skip_shelves(simd, setup.bands, last);
        }
    }

    #[inline(always)]
    fn mix_across_lanes(
        &mut self,
        simd: S,
        frames: usize,
        setup: &Setup,
        scratch: &mut Scratch<S>,
    ) -> u32 {
        let Scratch { rows, signal, left, filtered, sums, .. } = scratch;
        let width = if self.len <= 4 { 4 } else { S::f32s::LEN };
        rows[self.len..width].iter_mut().for_each(|row| row.0.fill(0.0));
        match width {
            4 => transpose_first_four(simd, rows, frames, signal),
            _ => transpose(simd, rows, frames, signal),
        }
        let (signal, left) = (&mut signal[..frames], &mut left[..frames]);
        let is_ramping = self.left.simd_gt(0.0).any_true();
        if is_ramping {
            count_down(simd, self.left, left);
        }
        let left = is_ramping.then_some(&*left);
        let mut sums = Sums { channels: sums, left, bands: setup.bands, filtered };
        let mut touched = 0;
        for send in &mut self.sends {
            touched |= send.mix(simd, signal, &mut sums, DRY_CHANNELS);
        }
        match &mut self.acoustic {
            Some(acoustic) if acoustic.is_filtering => {
                acoustic.tone.run(&setup.tone_bands, signal, left)
            }
            Some(acoustic) => acoustic.tone.skip(simd, &setup.tone_bands, signal),
            None => {}
        }
        touched | self.direct.mix(simd, signal, &mut sums, 0)
    }
}
