//! The filters that make a sound fit for the spline.
//!
//! The spline needs the sound to be oversampled: to lie in the lower half of the band. Ordinary
//! clips are oversampled by two. Clips at studio rates are so already, once what lies above hearing
//! is taken out, and so is sound that is [filtered for a high pitch](super::antialias).

use std::sync::LazyLock;

use fearless_simd::prelude::*;

use super::antialias::{MAX_HALVINGS, before_halving, transition_width};
use super::fir::{self, Fir, Kaiser, MAX_TILE, UNROLL};
use super::spline::NEIGHBOUR_WEIGHT;
use super::{ROUNDER, Scale};

/// The most taps that any prefilter has.
pub const MAX_TAPS: usize = 108;

/// Where the stopband of an ordinary clip's prefilter starts, in cycles a frame.
pub const USUAL_STOPBAND: f32 = 0.58;

/// Samples computed beyond those asked for, for the spline's taps: one before, and two after.
const MARGIN: usize = 3;

/// The inverse of the spline's droop is a two-sided exponential. Each filter is this many samples
/// longer on each side than its sinc, to leave it room to die away.
const DROOP_ROOM: i32 = 3;

// The last number of each is what its taps add up to, as integers: near the most that cannot
// overflow, and one at which their rounding does little harm.

/// Flat to 0.42 of the clip's rate, and 75 dB down from 0.58.
static DOUBLING: LazyLock<Prefilter> =
    LazyLock::new(|| Prefilter::fixed(1, 32, 0.25, USUAL_STOPBAND, 19_810.0));
/// At 96 kHz: flat to 18 kHz, and 75 dB down from 29.
static HALF_BAND: LazyLock<Prefilter> =
    LazyLock::new(|| Prefilter::fixed(0, 56, 0.245, 0.302, 28_510.0));
/// At 192 kHz: flat to 18 kHz, and 75 dB down from 29.
static QUARTER_BAND: LazyLock<Prefilter> =
    LazyLock::new(|| Prefilter::fixed(0, 96, 0.122, 0.151, 33_140.0));

/// A polyphase low-pass filter, with the inverse of the spline's droop folded in.
#[derive(Debug)]
pub struct Prefilter {
    /// Each frame becomes `1 << shift` prefiltered samples.
    pub shift: u32,
    /// How many frames of input come before the first frame asked for: half of the taps.
    pub lead: usize,
    /// The lowest frequency that it removes, in cycles a frame.
    pub stopband: f32,
    /// One for each sample of a frame, starting with the one before the frame's own. Oversampling by
    /// two may do with that one alone: each sample on a frame is then whatever takes the spline
    /// through that frame's original.
    phases: Box<[Fir]>,
    /// The most that an output can be, over the peak of the input.
    overshoot: f32,
}

/// Room to filter up to [`Self::FRAMES`] frames, counted after any decimation.
#[repr(align(64))]
pub struct Workspace {
    /// Starts [`Prefilter::lead`] frames before the first that is wanted.
    pub input: [i16; before_halving(Self::FRAMES + MAX_TAPS + 2 * MAX_TILE, MAX_HALVINGS)],
    output: [i16; 4 * (Self::FRAMES + MAX_TILE)],
}

impl Workspace {
    pub const FRAMES: usize = 12 * MAX_TILE - MARGIN;

    pub fn new() -> Self {
        Self { input: [0; _], output: [0; _] }
    }
}

impl Prefilter {
    pub fn for_rate(rate: u32) -> &'static Self {
        match rate {
            ..80_000 => &DOUBLING,
            80_000..160_000 => &HALF_BAND,
            160_000.. => &QUARTER_BAND,
        }
    }

    /// `cutoff` is in cycles a prefiltered sample, and the taps add up to about `sum`.
    fn fixed(shift: u32, length: i32, cutoff: f64, stopband: f32, sum: f64) -> Self {
        let half_width = f64::from((length << shift) / 2 - DROOP_ROOM);
        let taps = design(Kaiser::SHORT, shift, length / 2, cutoff, half_width).swap_remove(0);
        let scale = sum / taps.iter().sum::<f64>();
        let taps = Vec::from_iter(taps.iter().map(|tap| (tap * scale).round() as i16));
        Self::new(shift, length / 2, stopband, [Fir::new(&taps)].into())
    }

    /// The anti-aliasing filter that removes all above `stopband`, in cycles a frame, and
    /// oversamples by `1 << shift`: up to four.
    pub fn for_stopband(stopband: f32, shift: u32) -> Self {
        let (factor, width) = (f64::from(1 << shift), transition_width(stopband.into()));
        let cutoff = (f64::from(stopband) - width / 2.0) / factor;
        // The widest filters must match the usual one. In the rest, ripple would reach the bass.
        let window = if stopband > 0.4 { Kaiser::SHORT } else { Kaiser::FLAT };
        let half_width = window.half_width_for(width / factor);
        // The last of four phases lies half a frame late.
        let room = f64::from(DROOP_ROOM + 4 * i32::from(shift == 2));
        let lead = ((half_width + room) / factor - 1e-6).ceil() as i32;
        let phases = design(window, shift, lead, cutoff, half_width);
        let quantised = phases.iter().map(|taps| Fir::new(&fir::quantise(taps, 65_535.0).0));
        Self::new(shift, lead, stopband, quantised.collect())
    }

    fn new(shift: u32, lead: i32, stopband: f32, phases: Box<[Fir]>) -> Self {
        assert!(2 * lead as usize <= MAX_TAPS);
        let overshoot = phases.iter().map(|it| it.magnitude / it.sum).fold(0.0, f32::max);
        Self { shift, lead: lead as usize, stopband, phases, overshoot }
    }

    /// Whether the spline, read on a frame, gives back that frame's original sample.
    pub fn is_reversible(&self) -> bool {
        self.shift > 0 && self.phases.len() == 1
    }

    /// Sound read within this many frames of a join depends on both sides of it.
    pub fn reach(&self) -> u32 {
        (self.lead + MARGIN) as u32
    }

    /// How much input bears on `frames` frames.
    pub fn support(&self, frames: usize) -> usize {
        frames + MARGIN + 2 * self.lead
    }

    /// How many prefiltered samples the spline needs to play `frames` frames.
    pub fn output_len(&self, frames: usize) -> usize {
        (frames << self.shift) + MARGIN
    }

    /// The amplitude of one unit of output that no input of this scale can overflow, even if its
    /// samples have been rounded afresh.
    pub fn safe_unit(&self, input: Scale) -> f32 {
        (1.001 * input.peak + input.original) * self.overshoot / f32::from(i16::MAX)
    }

    /// Filters `frames` frames of the workspace's input, and multiplies them by `gain`. In the
    /// result, the spline's taps for a position of `n` samples and a fraction are `n..n + 4`.
    ///
    /// Past its [support](Self::support), the input may hold anything. So may the result, past
    /// its [length](Self::output_len): that slack lets the spline skip its bounds checks.
    #[inline(always)]
    pub fn apply<'a, S: Simd>(
        &self,
        simd: S,
        space: &'a mut Workspace,
        frames: usize,
        gain: f32,
    ) -> &'a [i16] {
        let Workspace { input, output } = space;
        let (width, tile) = (S::i16s::LEN, UNROLL * S::i16s::LEN);
        // A sample on a frame may need the one after it, so this goes from the end to the start.
        let mut later = S::f32s::splat(simd, 0.0);
        for start in (0..(frames + MARGIN).div_ceil(tile)).rev().map(|index| index * tile) {
            let input = &input[start..];
            let output = &mut output[start << self.shift..][..tile << self.shift];
            match &*self.phases {
                [only] if self.shift == 0 => {
                    let (sums, gain) = (only.convolve(simd, input), gain / only.sum);
                    for (index, [even, odd]) in sums.into_iter().enumerate() {
                        let pairs =
                            pack::<S>(even.mul_add(gain, ROUNDER), odd.mul_add(gain, ROUNDER));
                        store::<S>(pairs, &mut output[index * width..]);
                    }
                }
                [between] => {
                    let pairs = self.through_frames(simd, between, input, gain, &mut later);
                    for (index, [even, odd]) in pairs.into_iter().enumerate() {
                        store_interleaved::<S>(even, odd, &mut output[2 * index * width..]);
                    }
                }
                [first, second] => {
                    let pairs = two_phases(simd, [first, second], input, gain);
                    for (index, [even, odd]) in pairs.into_iter().enumerate() {
                        store_interleaved::<S>(even, odd, &mut output[2 * index * width..]);
                    }
                }
                [first, second, third, fourth] => {
                    let early = two_phases(simd, [first, second], input, gain);
                    let late = two_phases(simd, [third, fourth], input, gain);
                    for (index, output) in output.chunks_exact_mut(4 * width).enumerate() {
                        let early = early[index][0].interleave(early[index][1]);
                        let late = late[index][0].interleave(late[index][1]);
                        store_interleaved::<S>(early.0, late.0, output);
                        store_interleaved::<S>(early.1, late.1, &mut output[2 * width..]);
                    }
                }
                _ => {}
            }
        }
        output
    }

    /// A tile of a [reversible](Self::is_reversible) filter. `later` is the first sums of the tile
    /// after, and becomes this one's.
    #[inline(always)]
    fn through_frames<S: Simd>(
        &self,
        simd: S,
        phase: &Fir,
        input: &[i16],
        gain: f32,
        later: &mut S::f32s,
    ) -> Pairs<S> {
        let (width, sums) = (S::i16s::LEN, phase.convolve(simd, input));
        let between = gain / phase.sum;
        let on_frame = gain / (1.0 - 2.0 * NEIGHBOUR_WEIGHT);
        let neighbours = -NEIGHBOUR_WEIGHT * on_frame / phase.sum;
        let originals = &input[self.lead..][..UNROLL * width];
        let mut pairs = [[S::u32s::splat(simd, 0); 2]; UNROLL];
        for index in 0..UNROLL {
            let [even, odd] = sums[index];
            let next_even = if index + 1 < UNROLL { sums[index + 1][0] } else { *later };
            let originals: S::i32s =
                S::i16s::from_slice(simd, &originals[index * width..][..width]).bitcast();
            let own_even = ((originals << 16) >> 16)
                .to_float::<S::f32s>()
                .mul_add(on_frame, (even + odd) * neighbours);
            let sides = odd + even.slide::<1>(next_even);
            let own_odd =
                (originals >> 16).to_float::<S::f32s>().mul_add(on_frame, sides * neighbours);
            pairs[index] = [
                pack::<S>(even.mul_add(between, ROUNDER), own_even + ROUNDER),
                pack::<S>(odd.mul_add(between, ROUNDER), own_odd + ROUNDER),
            ];
        }
        *later = sums[0][0];
        pairs
    }
}

/// Two 16-bit samples for each frame of a tile: each vector's even frames, and its odd ones.
type Pairs<S> = [[<S as Simd>::u32s; 2]; UNROLL];

#[inline(always)]
fn two_phases<S: Simd>(simd: S, [first, second]: [&Fir; 2], input: &[i16], gain: f32) -> Pairs<S> {
    let (first, first_gain) = (first.convolve(simd, input), gain / first.sum);
    let (second, second_gain) = (second.convolve(simd, input), gain / second.sum);
    let mut pairs = [[S::u32s::splat(simd, 0); 2]; UNROLL];
    for (index, pair) in pairs.as_flattened_mut().iter_mut().enumerate() {
        *pair = pack::<S>(
            first.as_flattened()[index].mul_add(first_gain, ROUNDER),
            second.as_flattened()[index].mul_add(second_gain, ROUNDER),
        );
    }
    pairs
}

/// The taps of each phase of a windowed sinc, with the spline's droop undone. Each has
/// `2 * lead`. `cutoff` and `half_width` count prefiltered samples.
fn design(window: Kaiser, shift: u32, lead: i32, cutoff: f64, half_width: f64) -> Vec<Vec<f64>> {
    let (factor, centre) = (1 << shift, ((lead + 1) << shift) + 16);
    let side =
        Vec::from_iter((0..=centre).map(|offset| window.low_pass(cutoff, half_width, offset)));
    let mut response = Vec::from_iter(side.iter().rev().chain(&side[1..]).copied());
    // The droop's inverse is one pole, run forward and then backward.
    let weight = f64::from(NEIGHBOUR_WEIGHT);
    let pole = ((1.0 - 4.0 * weight).sqrt() - 1.0 + 2.0 * weight) / (2.0 * weight);
    for _ in 0..2 {
        (1..response.len()).for_each(|index| response[index] += pole * response[index - 1]);
        response.reverse();
    }
    let taps = |phase: i32| {
        (1 - lead..=lead).map(|tap| response[(centre + phase - factor * tap) as usize]).collect()
    };
    (factor - 1..2 * factor - 1).map(taps).collect()
}

/// Two 16-bit samples in each lane, from floats that have had [`ROUNDER`] added.
#[inline(always)]
fn pack<S: Simd>(first: S::f32s, second: S::f32s) -> S::u32s {
    (first.to_bits() & 0xFFFF) | (second.to_bits() << 16)
}

#[inline(always)]
fn store<S: Simd>(pairs: S::u32s, out: &mut [i16]) {
    pairs.bitcast::<S::i16s>().store_slice(&mut out[..S::i16s::LEN]);
}

#[inline(always)]
fn store_interleaved<S: Simd>(even: S::u32s, odd: S::u32s, out: &mut [i16]) {
    let (low, high) = even.interleave(odd);
    store::<S>(low, out);
    store::<S>(high, &mut out[S::i16s::LEN..]);
}
