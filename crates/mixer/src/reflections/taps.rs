//! The pool of delay lines that voices borrow for their taps, and the mixing of those taps.

use fearless_simd::prelude::*;
use roomtone_dsp::Gain;
use roomtone_dsp::ramp::{Signal, Turn, count_down};
use roomtone_dsp::tone_filter::{ToneBands, ToneFilter};

use super::line::{Head, Line, Tenure, fade_frames, middle_gain};
use super::{Orientation, TapList, rotate};
use crate::channels::{Planes, dry_channels, pan};
use crate::clock::Clock;
use crate::lanes::{MAX_LANES, SILENCE, transpose, untranspose};
use crate::source::Row;
use crate::voice::Voices;
use crate::{Bus, Layout, MAX_TAPPED_VOICES, Slot};

/// The lines beyond [`MAX_TAPPED_VOICES`] are for echoes of voices that have ended.
const LINES: usize = MAX_TAPPED_VOICES + 8;

/// Echoes are cut short so that this many lines are free, or soon will be. A new voice then need not
/// wait for a fade.
const SPARE_LINES: usize = 4;

/// The buffers that taps are mixed in, a vector's worth at a time.
pub struct TapBuffers<'a, S: Simd> {
    pub rows: &'a mut [Row; MAX_LANES],
    pub signal: &'a mut Signal<S>,
    pub left: &'a mut Signal<S>,
}

pub struct Taps {
    lines: Box<[Line]>,
    /// The line that each slot's voice has.
    line_of: Box<[Option<u8>]>,
    /// Voices that have asked for taps and have no line yet. It never grows past its capacity.
    waiting: Vec<(Slot, TapList)>,
    /// A bit for each bus that has a line in use in this block.
    buses: u128,
    rate: u32,
    bands: ToneBands,
}

impl Taps {
    pub fn new(slots: usize, rate: u32) -> Self {
        Self {
            lines: (0..LINES).map(|_| Line::new(rate)).collect(),
            line_of: vec![None; slots].into(),
            waiting: Vec::with_capacity(2 * LINES),
            buses: 0,
            rate,
            bands: ToneBands::new(rate),
        }
    }

    /// Takes over what the voices have asked of `old`, but not the sound in its lines.
    pub fn inherit(&mut self, old: &Self) {
        for line in &old.lines {
            if let Tenure::Lent(slot) = line.tenure {
                self.set(slot, line.wanted);
            }
        }
        old.waiting.iter().for_each(|&(slot, taps)| self.set(slot, taps));
    }

    pub fn set(&mut self, slot: Slot, taps: TapList) {
        if let Some(index) = self.line_of[slot.index()] {
            return self.lines[usize::from(index)].set(taps);
        }
        self.waiting.retain(|&(other, _)| other != slot);
        if taps[0].is_some() && self.waiting.len() < self.waiting.capacity() {
            self.waiting.push((slot, taps));
        }
    }

    /// Lets go of the voice that was in `slot`, whose echoes go on.
    pub fn release(&mut self, slot: Slot) {
        self.waiting.retain(|&(other, _)| other != slot);
        if let Some(index) = self.line_of[slot.index()].take() {
            self.lines[usize::from(index)].ring_out(self.rate);
        }
    }

    /// Has every tap find its direction again.
    pub fn turn(&mut self) {
        for line in self.lines.iter_mut().filter(|line| line.tenure != Tenure::Free) {
            line.heads.iter_mut().flatten().for_each(|head| head.has_turned = true);
        }
    }

    /// Call this before the voices begin their block, so that it can tell which are new.
    pub fn begin_block(&mut self, paused_buses: &[bool], voices: &mut Voices, clock: &Clock) {
        self.lend_lines(voices, clock);
        self.buses = 0;
        for line in self.lines.iter_mut().filter(|line| line.tenure != Tenure::Free) {
            let mut is_paused = paused_buses[line.bus.index()];
            if let Tenure::Lent(slot) = line.tenure {
                if let Some(voice) = voices.current(slot, clock.now) {
                    is_paused |= voice.is_paused();
                } else {
                    self.line_of[slot.index()] = None;
                    line.ring_out(self.rate);
                }
            }
            line.begin_block(is_paused, clock);
            if line.is_spent()
                && let Tenure::Lent(slot) = std::mem::replace(&mut line.tenure, Tenure::Free)
            {
                self.line_of[slot.index()] = None;
            }
            self.buses |= 1 << line.bus.index();
        }
    }

    fn lend_lines(&mut self, voices: &mut Voices, clock: &Clock) {
        if self.waiting.is_empty() {
            return;
        }
        self.waiting.retain(|&(slot, taps)| {
            let Some(voice) = voices.current(slot, clock.now) else { return false };
            let Some(index) = self.lines.iter().position(|it| it.tenure == Tenure::Free) else {
                return true;
            };
            let fade = if voice.is_sounding(clock.now) { fade_frames(self.rate) } else { 0 };
            self.lines[index].lend(slot, voice.bus, fade);
            self.lines[index].set(taps);
            self.line_of[slot.index()] = Some(index as u8);
            false
        });
        let is_spare = |line: &&Line| line.tenure == Tenure::Free || line.wanted[0].is_none();
        for _ in self.lines.iter().filter(is_spare).count()..SPARE_LINES + self.waiting.len() {
            let echoes = self.lines.iter_mut().filter_map(|line| match line.tenure {
                Tenure::RingingOut(end) if line.wanted[0].is_some() => {
                    Some((end.saturating_sub(line.delay.now()), line))
                }
                _ => None,
            });
            if let Some((_, nearest_its_end)) = echoes.min_by_key(|&(left, _)| left) {
                nearest_its_end.set([None; _]);
            }
        }
    }

    /// Adds `samples` times `gain` to the line of the voice in `slot`, if it has one.
    #[inline(always)]
    pub fn feed(&mut self, slot: Slot, samples: &[f32], gain: Gain) {
        if let Some(index) = self.line_of[slot.index()] {
            gain.add(samples, &mut self.lines[usize::from(index)].input);
        }
    }

    #[inline(always)]
    pub fn is_on(&self, bus: Bus) -> bool {
        self.buses & 1 << bus.index() != 0
    }

    /// Adds the taps on `bus` to `out`, once all its voices have fed their lines.
    #[inline(always)]
    pub fn mix<S: Simd>(
        &mut self,
        simd: S,
        (bus, frames): (Bus, usize),
        (layout, orientation): (Layout, &Orientation),
        buffers: TapBuffers<S>,
        out: &mut Planes,
    ) {
        let (bands, fade) = (&self.bands, fade_frames(self.rate));
        let mut group = TapGroup { heads: [const { None }; _], len: 0, buffers, frames, fade };
        for line in self.lines.iter_mut().filter(|it| it.bus == bus && it.tenure != Tenure::Free) {
            line.take_input(frames);
            if !line.is_running {
                continue;
            }
            line.heads.iter().flatten().for_each(|head| line.delay.prefetch(head.delay, frames));
            for head in line.heads.iter_mut().flatten() {
                let row = &mut group.buffers.rows[group.len].0[..frames];
                line.delay.read(simd, head.delay, row);
                head.level.apply(row);
                head.level.elapse(frames);
                if !line.presence.is_unity() {
                    line.presence.apply(row);
                }
                group.heads[group.len] = Some(head);
                group.len += 1;
                if group.len == S::f32s::LEN {
                    group.mix(simd, bands, layout, orientation, out);
                }
            }
            line.presence.elapse(frames);
        }
        if group.len > 0 {
            group.mix(simd, bands, layout, orientation, out);
        }
    }
}

/// Taps that are filtered side by side, one in each lane.
struct TapGroup<'a, S: Simd> {
    heads: [Option<&'a mut Head>; MAX_LANES],
    len: usize,
    buffers: TapBuffers<'a, S>,
    frames: usize,
    /// The frames that a change of tone or direction takes.
    fade: u32,
}

impl<S: Simd> TapGroup<'_, S> {
    /// Filters and pans the taps' rows into `out`, and empties the group.
    #[inline(never)]
    fn mix(
        &mut self,
        simd: S,
        bands: &ToneBands,
        layout: Layout,
        orientation: &Orientation,
        out: &mut Planes,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                self.filter(simd, bands);
                self.turn(simd, layout, orientation);
                for (head, row) in self.heads.iter_mut().zip(&*self.buffers.rows) {
                    let Some(head) = head.take() else { break };
                    head.is_new = false;
                    for (channel, gain) in head.pan[..dry_channels(layout)].iter_mut().enumerate() {
                        out.mix(channel, &row.0[..self.frames], *gain);
                        gain.elapse(self.frames);
                    }
                }
                self.len = 0;
            },
        );
    }

    #[inline(always)]
    fn filter(&mut self, simd: S, bands: &ToneBands) {
        let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
        let (mut filter, mut left) = (ToneFilter::new(simd), zero);
        let (mut retuned, mut lengths, mut gains) = (0, zero, [one; 2]);
        for (lane, head) in self.heads.iter_mut().flatten().enumerate() {
            filter.rows().enumerate().for_each(|(index, row)| row[lane] = head.tone[index]);
            left[lane] = head.tone_left;
            if std::mem::take(&mut head.is_retuned) {
                retuned |= 1 << lane;
                lengths[lane] = if head.is_new { 0.0 } else { self.fade as f32 };
                let middle = middle_gain(&head.tap).max(f32::MIN_POSITIVE);
                gains[0][lane] = head.tap.gains[0] / middle;
                gains[1][lane] = head.tap.gains[2] / middle;
            }
        }
        if retuned != 0 {
            let lanes = S::mask32s::from_bitmask(simd, retuned);
            let pace = lengths.simd_gt(0.0).select(lengths.recip(), zero);
            filter.turn(simd, &Turn { lanes, left, pace }, bands, gains);
            left = lanes.select(lengths, left);
        }

        let (TapBuffers { rows, signal, left: countdown }, frames) =
            (&mut self.buffers, self.frames);
        rows[self.len..S::f32s::LEN].iter_mut().for_each(|row| row.0.fill(0.0));
        transpose(simd, rows, frames, signal);
        let is_ramping = left.simd_gt(0.0).any_true();
        if is_ramping {
            count_down(simd, left, &mut countdown[..frames]);
        }
        filter.run(bands, &mut signal[..frames], is_ramping.then_some(&countdown[..frames]));
        for sample in &mut signal[..frames] {
            *sample = sample.abs().simd_lt(SILENCE).select(zero, *sample);
        }
        untranspose(simd, signal, frames, rows);

        for (lane, head) in self.heads.iter_mut().flatten().enumerate() {
            filter.rows().enumerate().for_each(|(index, row)| head.tone[index] = row[lane]);
            head.tone_left = (left[lane] - frames as f32).max(0.0);
        }
    }

    #[inline(always)]
    fn turn(&mut self, simd: S, layout: Layout, orientation: &Orientation) {
        if !self.heads.iter().flatten().any(|head| head.has_turned) {
            return;
        }
        let mut directions = [S::f32s::splat(simd, 0.0); 3];
        for (lane, head) in self.heads.iter().flatten().enumerate() {
            for (axis, value) in directions.iter_mut().zip(rotate(orientation, head.tap.direction))
            {
                axis[lane] = value;
            }
        }
        let targets = pan(simd, layout, directions);
        for (lane, head) in self.heads.iter_mut().flatten().enumerate() {
            head.has_turned = false;
            for (gain, target) in head.pan.iter_mut().zip(&targets[..dry_channels(layout)]) {
                gain.aim(target[lane], if head.is_new { 0 } else { self.fade });
            }
        }
    }
}
