//! The sound and the parameters that an effect is given in one call.

use fearless_simd::{Level, f32x4, f32x8, prelude::*};

use crate::panning::{dry_channels, pan_one, toward};
use crate::{BLOCK, Gain, Layout, Plane, Speaker, bits, transpose_four};

/// The most channels that an effect is prepared for.
pub const MAX_CHANNELS: usize = 28;

/// Up to [`BLOCK`] frames of a bus. An effect needs only the methods; the fields are for its host.
///
/// Parameters move in straight lines, each of which lasts a *period* of about 5 ms. A block lies
/// within one period.
pub struct Block<'a> {
    /// The SIMD level to run at.
    pub level: Level,
    /// The output's speakers, which are its first channels.
    pub layout: Layout,
    /// Frames a second.
    pub rate: u32,
    /// The number of its first frame, on a clock that runs on while the effect is not called.
    pub now: u64,
    /// How many frames it has.
    pub frames: usize,
    /// One for each channel. Only the first `frames` frames of the `active` ones hold sound.
    pub planes: &'a mut [Plane; MAX_CHANNELS],
    /// A bit for each channel that has had sound since the effect was last at rest.
    pub active: u32,
    /// A bit for each that a meter would read: the speakers, and the field's omnidirectional channel.
    pub metered: u32,
    /// A bit for each that is a send to a reverb.
    pub sends: u32,
    /// The magnitude of the side-chain's loudest channel at each frame, if there is a side-chain.
    pub key: Option<&'a Plane>,
    /// Each parameter's value at the start of the period, and at its end.
    pub parameters: [&'a [f32]; 2],
    /// The frames in the period.
    pub period: usize,
    /// Those of them that came before this block.
    pub elapsed: usize,
}

impl Block<'_> {
    /// The number and the samples of each channel that has sound.
    #[inline(always)]
    pub fn channels(&mut self) -> impl Iterator<Item = (usize, &mut [f32])> {
        let (active, frames) = (self.active, self.frames.min(BLOCK));
        let planes = self.planes.iter_mut().enumerate().take(32 - active.leading_zeros() as usize);
        planes.filter(move |it| active & 1 << it.0 != 0).map(move |it| (it.0, &mut it.1[..frames]))
    }

    /// The samples of one channel, which then counts as having sound.
    #[inline(always)]
    pub fn open(&mut self, channel: usize) -> &mut [f32] {
        let samples = &mut self.planes[channel][..self.frames];
        if self.active & 1 << channel == 0 {
            self.active |= 1 << channel;
            samples.fill(0.0);
        }
        samples
    }

    /// What an omnidirectional microphone would hear of it: exactly, but for stereo's 1.5 dB between
    /// ahead and the side.
    #[inline(always)]
    pub fn omni(&self) -> Plane {
        let channels = if self.layout == Layout::Ambisonic { 1 } else { self.metered };
        let mut sum = [0.0; BLOCK];
        for channel in bits(self.active & channels) {
            Gain::steady(1.0).add(&self.planes[channel][..self.frames], &mut sum);
        }
        sum
    }

    /// The same, for an effect that replaces its input: every channel is left silent.
    #[inline(always)]
    pub fn take_omni(&mut self) -> Plane {
        let omni = self.omni();
        self.channels().for_each(|(_, samples)| samples.fill(0.0));
        omni
    }

    /// Adds `samples` times a gain to one channel.
    #[inline(always)]
    pub fn add(&mut self, channel: usize, samples: &[f32], gain: Gain) {
        if gain.at(0) != 0.0 || gain.at(self.frames) != 0.0 {
            gain.add(samples, self.open(channel));
        }
    }

    /// Adds `samples` as a voice would be heard, from the azimuth that `degrees` makes of the parameters.
    /// That is to the left of ahead.
    #[inline(always)]
    pub fn add_from(&mut self, samples: &[f32], degrees: impl Fn(&[f32]) -> f32) {
        let gains =
            self.ramps_of(|values| pan_one(self.level, self.layout, toward(degrees(values))));
        for (channel, &gain) in gains[..dry_channels(self.layout)].iter().enumerate() {
            self.add(channel, samples, gain);
        }
    }

    /// For an effect that differs between left and right, the share of the right in each channel, in
    /// groups of four. A speaker on one side has `crosstalk` of the other.
    pub(super) fn right_shares(&self, crosstalk: f32) -> [[f32; 4]; MAX_CHANNELS / 4] {
        use Speaker::*;
        let mut shares = [[0.5; 4]; _];
        for (share, speaker) in shares.as_flattened_mut().iter_mut().zip(self.layout.speakers()) {
            match speaker {
                FrontLeft | SideLeft | BackLeft => *share = crosstalk,
                FrontRight | SideRight | BackRight => *share = 1.0 - crosstalk,
                FrontCentre | BackCentre | LowFrequency => {}
            }
        }
        shares
    }

    /// The value of a parameter, which steps once in each period. Take a gain from [`Self::ramp`].
    #[inline(always)]
    pub fn parameter(&self, number: usize) -> f32 {
        self.parameters[1].get(number).copied().unwrap_or(0.0)
    }

    /// A parameter as it moves from frame to frame.
    #[inline(always)]
    pub fn ramp(&self, number: usize) -> Gain {
        self.ramp_of(|values| values.get(number).copied().unwrap_or(0.0))
    }

    /// The same for a function of the parameters, which is worked out at the ends of the period.
    #[inline(always)]
    pub fn ramp_of(&self, function: impl Fn(&[f32]) -> f32) -> Gain {
        let [ramp] = self.ramps_of(|values| [function(values)]);
        ramp
    }

    #[inline(always)]
    pub(super) fn ramps_of<const N: usize>(
        &self,
        function: impl Fn(&[f32]) -> [f32; N],
    ) -> [Gain; N] {
        let to = function(self.parameters[1]);
        let from = if self.is_steady() { to } else { function(self.parameters[0]) };
        self.ramps_between(from, to)
    }

    /// From some values at the start of the period, to others at its end.
    #[inline(always)]
    pub(super) fn ramps_between<const N: usize>(&self, from: [f32; N], to: [f32; N]) -> [Gain; N] {
        let (pace, left) = ((self.period as f32).recip(), (self.period - self.elapsed) as f32);
        std::array::from_fn(|it| Gain::moving(to[it], (from[it] - to[it]) * pace, left))
    }

    /// Whether no parameter is moving.
    #[inline(always)]
    pub(super) fn is_steady(&self) -> bool {
        self.parameters[0] == self.parameters[1]
    }

    /// The magnitude at each frame of the loudest of the channels that have a bit in `which`.
    #[inline(always)]
    pub(super) fn magnitudes(&self, which: u32) -> Plane {
        magnitudes(bits(self.active & which).map(|channel| &self.planes[channel][..self.frames]))
    }

    /// Multiplies every channel by a gain for each frame.
    #[inline(always)]
    pub(super) fn multiply(&mut self, gains: &Plane) {
        for (_, samples) in self.channels() {
            samples.iter_mut().zip(gains).for_each(|(sample, gain)| *sample *= gain);
        }
    }

    /// Gives `process` each group of four channels that has sound, with a channel in each lane, so
    /// that a recursive filter vectorises.
    #[inline(always)]
    pub(super) fn in_lanes<S: Simd>(
        &mut self,
        simd: S,
        mut process: impl FnMut(usize, &mut [f32x4<S>]),
    ) {
        let (frames, mut lanes) = (self.frames.min(BLOCK), [f32x4::splat(simd, 0.0); BLOCK]);
        for (group, planes) in self.planes.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let active = self.active >> (4 * group) & 0b1111;
            if active == 0 {
                continue;
            }
            bits(!active & 0b1111).for_each(|channel| planes[channel].fill(0.0));
            let squares = lanes.as_chunks_mut::<4>().0.iter_mut().take(frames.div_ceil(4));
            for (index, square) in squares.enumerate() {
                let row =
                    |channel: usize| f32x4::from_slice(simd, &planes[channel][4 * index..][..4]);
                *square = transpose_four([row(0), row(1), row(2), row(3)]);
            }
            process(group, &mut lanes[..frames]);
            for (index, square) in
                lanes.as_chunks::<4>().0.iter().take(frames.div_ceil(4)).enumerate()
            {
                for (plane, row) in planes.iter_mut().zip(transpose_four(*square)) {
                    row.store_slice(&mut plane[4 * index..][..4]);
                }
            }
        }
    }
}

/// The greatest magnitude among `channels` at each frame.
#[inline(always)]
pub fn magnitudes<'a>(channels: impl Iterator<Item = &'a [f32]>) -> Plane {
    let mut peaks = [0.0; BLOCK];
    for samples in channels {
        for (peak, sample) in peaks.iter_mut().zip(samples) {
            *peak = if sample.abs() > *peak { sample.abs() } else { *peak };
        }
    }
    peaks
}

/// Applies `function` to at least the first `frames` frames of `plane`.
#[inline(always)]
pub fn map<S: Simd>(
    simd: S,
    plane: &mut Plane,
    frames: usize,
    function: impl Fn(f32x8<S>) -> f32x8<S>,
) {
    for eight in plane.as_chunks_mut::<8>().0.iter_mut().take(frames.div_ceil(8)) {
        function(f32x8::from_slice(simd, eight)).store_slice(eight);
    }
}
