//! One path from a group's voices into the mix: two shelves, then a gain into each channel.

use fearless_simd::prelude::*;
use roomtone_dsp::ramp::{Ramp, Signal, Turn};
use roomtone_dsp::shelf::{Band, Shelf};

use crate::BLOCK;
use crate::channels::{Planes, bits};
use crate::source::Row;

/// Gains under this (-180 dB) are zero, which keeps their products clear of denormals.
pub const MIN_GAIN: f32 = 1e-9;

pub struct LanePath<S: Simd, const CHANNELS: usize> {
    /// Treble, then bass.
    shelves: [Shelf<S>; 2],
    gains: [Ramp<S>; CHANNELS],
    /// A bit for each channel in which some lane may be heard. The gains of the others are zero.
    heard: u32,
    /// Whether each shelf does anything.
    filters: [bool; 2],
    /// How many gains, over all lanes and channels, are not zero.
    connections: u32,
}

/// Each channel's sum over the groups so far, still spread across the lanes.
pub struct Sums<'a, S: Simd> {
    pub channels: &'a mut [Signal<S>],
    /// Frames left of the ramps at each frame, while any lane is ramping.
    pub left: Option<&'a [S::f32s]>,
    pub bands: [Band; 2],
    pub filtered: &'a mut [Signal<S>; 2],
}

impl<S: Simd, const CHANNELS: usize> LanePath<S, CHANNELS> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            shelves: [Shelf::new(simd); 2],
            gains: [Ramp::zero(simd); CHANNELS],
            heard: 0,
            filters: [false; 2],
            connections: 0,
        }
    }

    #[inline(always)]
    pub fn turn_shelves(&mut self, simd: S, turn: &Turn<S>, bands: [Band; 2], gains: [S::f32s; 2]) {
        for index in 0..2 {
            self.shelves[index].turn(simd, turn, bands[index], gains[index]);
        }
    }

    #[inline(always)]
    pub fn turn_gain(&mut self, simd: S, turn: &Turn<S>, channel: usize, gain: S::f32s) {
        let is_heard = gain.abs().simd_gt(MIN_GAIN);
        self.heard |= u32::from(is_heard.any_true()) << channel;
        if self.heard & 1 << channel != 0 {
            self.gains[channel].turn(turn, is_heard.select(gain, S::f32s::splat(simd, 0.0)));
        }
    }

    /// Allows for a lane that has come from `other`.
    pub fn admit(&mut self, other: u32) {
        self.heard |= other;
    }

    pub fn heard(&self) -> u32 {
        self.heard
    }

    /// Finds what can be skipped in this block. Returns whether that may change with no new target.
    #[inline(always)]
    pub fn review(&mut self, simd: S, left: S::f32s) -> bool {
        self.connections = 0;
        for channel in bits(self.heard) {
            let zeros = self.gains[channel].zeros(left);
            self.connections += (!zeros).to_bitmask().count_ones();
            if zeros.all_true() {
                self.gains[channel] = Ramp::zero(simd);
                self.heard &= !(1 << channel);
            }
        }
        let mut is_dying_away = false;
        for (shelf, filters) in self.shelves.iter().zip(&mut self.filters) {
            let is_cutting = shelf.is_cutting(left);
            *filters = self.heard != 0 && (is_cutting || shelf.is_ringing());
            is_dying_away |= *filters && !is_cutting;
        }
        is_dying_away
    }

    /// How many gains [`Self::mix_rows`] would apply, or `None` if a shelf is needed.
    #[inline(always)]
    pub fn bare_connections(&self) -> Option<u32> {
        (self.filters == [false; 2]).then_some(self.connections)
    }

    /// Adds `frames` frames of each lane's row into the planes from `first` on, with no shelf.
    #[inline(always)]
    pub fn mix_rows(
        &self,
        rows: &[Row],
        frames: usize,
        left: S::f32s,
        out: &mut Planes,
        first: usize,
    ) {
        for channel in bits(self.heard) {
            let gains = &self.gains[channel];
            for lane in bits((!gains.zeros(left)).to_bitmask() as u32) {
                out.mix(first + channel, &rows[lane].0[..frames], gains.lane(lane, left));
            }
        }
    }

    /// Keeps the shelves up with the end of `signal`, while they do nothing.
    #[inline(always)]
    pub fn skip_shelves(&mut self, simd: S, bands: [Band; 2], signal: &[S::f32s]) {
        if self.heard != 0 {
            self.shelves[0].skip(simd, bands[0], signal);
            self.shelves[1].skip(simd, bands[1], signal);
        }
    }

    /// Adds `signal` into the channels from `first` on, and returns a bit for each that it touched.
    #[inline(always)]
    pub fn mix(&mut self, simd: S, signal: &[S::f32s], sums: &mut Sums<S>, first: usize) -> u32 {
        if self.heard == 0 {
            return 0;
        }
        let Sums { channels, left, bands, filtered: [between, filtered] } = sums;
        let (channels, frames) = (&mut channels[first..], signal.len());
        let [treble, bass] = &mut self.shelves;
        let (shelf, band, signal) = match self.filters {
            [false, false] => {
                self.skip_shelves(simd, *bands, signal);
                self.spread(self.heard, signal, *left, channels);
                return self.heard << first;
            }
            [true, false] => (treble, bands[0], signal),
            [false, true] => {
                treble.skip(simd, bands[0], signal);
                (bass, bands[1], signal)
            }
            [true, true] => {
                let between = &mut between[..frames];
                treble.run(
                    bands[0],
                    signal,
                    *left,
                    #[inline(always)]
                    |frame, sample| between[frame] = sample,
                );
                (bass, bands[1], &*between)
            }
        };

        // The last shelf feeds one or two channels as it goes, and saves its output only for more.
        let mut heard = bits(self.heard);
        match [heard.next(), heard.next(), heard.next()] {
            [Some(one), None, _] => filter_into(
                shelf,
                band,
                signal,
                *left,
                [(self.gains[one], &mut channels[one])],
                None,
            ),
            [Some(one), Some(other), more] => {
                let (low, high) = channels.split_at_mut(other);
                let outputs = [(self.gains[one], &mut low[one]), (self.gains[other], &mut high[0])];
                if more.is_none() {
                    filter_into(shelf, band, signal, *left, outputs, None);
                } else {
                    filter_into(shelf, band, signal, *left, outputs, Some(filtered));
                    self.spread(
                        self.heard & !(1 << one | 1 << other),
                        &filtered[..frames],
                        *left,
                        channels,
                    );
                }
            }
            [None, ..] => {}
        }
        if !self.filters[1] {
            let recent = self.shelves[0].last_outputs(bands[0]);
            self.shelves[1].skip(simd, bands[1], &recent);
        }
        self.heard << first
    }

    /// Adds `signal` into each of `channels` that has a bit in `which`.
    #[inline(always)]
    fn spread(
        &self,
        which: u32,
        signal: &[S::f32s],
        left: Option<&[S::f32s]>,
        channels: &mut [Signal<S>],
    ) {
        for channel in bits(which) {
            let gain = self.gains[channel];
            let frames = channels[channel].iter_mut().zip(signal);
            if let Some(left) = left {
                for ((sum, sample), &left) in frames.zip(left) {
                    *sum = sample.mul_add(gain.at(left), *sum);
                }
            } else {
                for (sum, sample) in frames {
                    *sum = sample.mul_add(gain.target, *sum);
                }
            }
        }
    }

    pub fn rows(&mut self) -> impl Iterator<Item = &mut S::f32s> {
        let shelves = self.shelves.iter_mut().flat_map(Shelf::rows);
        shelves.chain(self.gains.iter_mut().flat_map(Ramp::rows))
    }
}

/// Runs `shelf` over `signal` into `filtered`, if given, and into each of `outputs` by its gain.
#[inline(always)]
fn filter_into<S: Simd, const N: usize>(
    shelf: &mut Shelf<S>,
    band: Band,
    signal: &[S::f32s],
    left: Option<&[S::f32s]>,
    mut outputs: [(Ramp<S>, &mut Signal<S>); N],
    mut filtered: Option<&mut Signal<S>>,
) {
    let signal = &signal[..signal.len().min(BLOCK)];

    if let Some(left) = left {
        let left = &left[..signal.len()];
        shelf.run(
            band,
            signal,
            Some(left),
            #[inline(always)]
            |frame, sample| {
                if let Some(filtered) = &mut filtered {
                    filtered[frame] = sample;
                }
                for (gain, sums) in &mut outputs {
                    sums[frame] = sample.mul_add(gain.at(left[frame]), sums[frame]);
                }
            },
        );
    } else {
        shelf.run(
            band,
            signal,
            None,
            #[inline(always)]
            |frame, sample| {
                if let Some(filtered) = &mut filtered {
                    filtered[frame] = sample;
                }
                for (gain, sums) in &mut outputs {
                    sums[frame] = sample.mul_add(gain.target, sums[frame]);
                }
            },
        );
    }
}
