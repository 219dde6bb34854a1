//! The marks of data in a window. Coarsely quantised sound has some of them too.

use super::WINDOW;
use super::waveform::is_waveform;
use crate::Frame;

pub type Channel = [i16; WINDOW];
/// The magnitude of the fourth difference at each sample, except the two at each end.
type Roughness = [i32; WINDOW - 4];

/// Channels that differ by no more than this are one sound, each with its own dither.
const DITHER: u16 = 3;

/// Whether a window has a mark of data, and not the shape of sound.
pub fn is_suspect(window: &[Frame; WINDOW]) -> bool {
    is_marked(window, false)
}

/// Whether a window has a mark of data although it is plainly sound.
pub fn is_marked_sound(window: &[Frame; WINDOW]) -> bool {
    is_marked(window, true)
}

/// Whether a window has the shape of sound.
pub fn is_sound(window: &[Frame; WINDOW]) -> bool {
    let [left, right] = &deinterleave(window);
    is_waveform(left, right)
}

fn is_marked(window: &[Frame; WINDOW], as_waveform: bool) -> bool {
    let is_grey = is_grey(window);
    if !is_grey && width(window) <= DITHER {
        // Other data has no reason to repeat each sample.
        return false;
    }
    let [left, right] = &deinterleave(window);
    is_waveform(left, right) == as_waveform && (is_grey || has_stereo_mark(window, left, right))
}

fn deinterleave(window: &[Frame; WINDOW]) -> [Channel; 2] {
    let mut channels = [[0; WINDOW]; 2];
    for (index, frame) in window.iter().enumerate() {
        [channels[0][index], channels[1][index]] = *frame;
    }
    channels
}

fn has_stereo_mark(window: &[Frame; WINDOW], left: &Channel, right: &Channel) -> bool {
    if is_eight_bit(left, right) && is_eight_bit(right, left) {
        // Its low bytes say nothing, and it stands still wherever it is quiet.
        return width(window) > 1_024 && is_stuck(left, right);
    } else if is_doubled(window) {
        return is_stuck(left, right);
    }
    let has_mark = |channel: &Channel, other: &Channel| {
        let roughness = &roughness(channel);
        let is_busy_data = || {
            is_random(channel, other)
                || repeats_bytes(channel, roughness)
                || is_table(channel, other)
        };
        let is_patterned = is_bright(channel, roughness) && is_busy_data() || is_picture(channel);
        is_patterned && !is_tone(channel) || is_tinted(channel, other)
    };
    has_mark(left, right) || has_mark(right, left) || is_stuck(left, right) || has_spike(window)
}

/// Whether frames are surely sound: the same in both channels, and more than one byte over again.
pub fn is_plain_mono(frames: &[Frame]) -> bool {
    width(frames) <= 4 * DITHER && !frames.as_flattened().iter().all(has_equal_bytes)
}

/// The most by which the channels differ.
fn width(frames: &[Frame]) -> u16 {
    frames.iter().map(|[left, right]| left.abs_diff(*right)).fold(0, u16::max)
}

pub fn has_equal_bytes(sample: &i16) -> bool {
    *sample == sample.swap_bytes()
}

fn count<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> usize {
    items.into_iter().map(|item| u16::from(test(item))).sum::<u16>().into()
}

/// Samples that are one byte twice, as in a run of spaces or a grey picture.
fn is_grey(window: &[Frame; WINDOW]) -> bool {
    let samples = window.as_flattened();
    let is_shade = |sample: &&i16| has_equal_bytes(sample) & (sample.unsigned_abs() > 1);
    let mut shades = samples.iter().filter(is_shade);
    match count(samples, |sample| is_shade(&sample)) {
        0 => false,
        // Sound may rest on one such value for a while.
        100.. if shades.next().is_some_and(|first| shades.any(|shade| shade != first)) => true,
        _ => samples.iter().all(has_equal_bytes),
    }
}

/// Sound that was widened from 8 bits, and so has empty low bytes. Data may have them too: in
/// UTF-16, which leaps about and is never negative, and where it fills one channel alone.
fn is_eight_bit(channel: &Channel, other: &Channel) -> bool {
    let is_text =
        || channel.iter().all(|&it| it >= 0) && total_variation(channel) > 1_024 * WINDOW as u32;
    let is_alone = || {
        *other == [0; WINDOW]
            && (channel.iter().any(|it| it.unsigned_abs() > 1_024) || !channel.contains(&0))
    };
    channel.iter().all(|&it| it as u8 == 0) && !is_text() && !is_alone()
}

/// Sound that was brought up from 11 or 22 kHz by repeating its frames, and so repeats its bytes.
fn is_doubled(window: &[Frame; WINDOW]) -> bool {
    [0, 1].into_iter().any(|first| window[first..].chunks_exact(2).all(|pair| pair[0] == pair[1]))
}

/// The channels are apart, yet repeat or rise evenly, as in flat colour or a list of indexes.
fn is_stuck(left: &Channel, right: &Channel) -> bool {
    /// Pixels of one to four bytes all come round in this many frames.
    const LAG: usize = 6;
    let (mut even, mut still) = (0_u16, 0_u16);
    for index in 0..WINDOW - 2 * LAG {
        let steps = |channel: &Channel| {
            [0, LAG].map(|lag| channel[index + lag + LAG].wrapping_sub(channel[index + lag]))
        };
        let is_clipped = |channel: &Channel| {
            (channel[index].unsigned_abs() >= i16::MAX as u16)
                & (channel[index] == channel[index + 1])
        };
        let ([first, second], [third, fourth]) = (steps(left), steps(right));
        let is_even =
            (first == second) & (third == fourth) & !is_clipped(left) & !is_clipped(right);
        let apart = left[index].abs_diff(right[index]);
        even += u16::from(is_even & (apart >= 64));
        // The crest of a quiet bass note is still too, so these must be further apart.
        still += u16::from(is_even & (first | third == 0) & (apart >= 200));
    }
    usize::from(even) > WINDOW * 5 / 8 || usize::from(still) > WINDOW / 4
}

/// Far from zero, only one low byte moves, as where one colour fades in or out.
fn is_tinted(channel: &Channel, other: &Channel) -> bool {
    let is_far = |sample: i16| (512..32_000).contains(&sample.unsigned_abs());
    is_far(channel[0])
        && is_far(other[0])
        && channel.iter().all(|&it| it == channel[0])
        && other.iter().all(|it| it >> 8 == other[0] >> 8)
}

/// A pure tone, in which each sample follows from the two before. It may repeat its values.
fn is_tone(channel: &Channel) -> bool {
    let (mut inner, mut outer, mut shared, mut motion) = (0.0, 0.0, 0.0, 0.0);
    for run in channel.windows(3) {
        let (middle, beside) = (f64::from(run[1]), f64::from(run[0]) + f64::from(run[2]));
        inner += middle * middle;
        outer += beside * beside;
        shared += middle * beside;
        motion += (beside - 2.0 * middle).powi(2);
    }
    // The least-squares residual of x[n-1] + x[n+1] = k x[n], which any sinusoid satisfies.
    let is_pure = outer - shared * shared / inner < 0.02 * motion;
    // Pixels of three bytes make a tone too, at a third of the rate.
    is_pure && (shared / inner + 1.0).abs() > 0.02
}

/// Something loud and lopsided, with digital silence close on both sides: a few bytes among zeros.
fn has_spike(window: &[Frame; WINDOW]) -> bool {
    const BLANK: [Frame; 4] = [[0; 2]; 4];
    let blanks = window.as_chunks::<4>().0;
    let first = blanks.iter().position(|it| *it == BLANK);
    let between = first.and_then(|first| Some(first..blanks.iter().rposition(|it| *it == BLANK)?));
    between.is_some_and(|between| width(blanks[between].as_flattened()) >= 256)
}

/// In a smooth picture each byte moves a little from the same byte of the pixel before. So the
/// samples bend by about a multiple of 256, which sound does only by chance.
fn is_picture(channel: &Channel) -> bool {
    // Pixels of four bytes come round in one frame, and those of three bytes in three.
    [1, 3].into_iter().any(|lag| {
        let (mut round, mut other) = (0_u16, 0_u16);
        for ((&first, &second), &third) in
            channel.iter().zip(&channel[lag..]).zip(&channel[2 * lag..])
        {
            let bend = third.wrapping_sub(second).wrapping_sub(second.wrapping_sub(first));
            let is_round = bend.wrapping_add(24) & 0xff <= 48;
            round += u16::from(is_round & (bend.unsigned_abs() > 128));
            other += u16::from(!is_round);
        }
        round >= other + 8
    })
}

/// A high-pass filter that leaves little but the top octave.
pub fn fourth_difference(run: [i16; 5]) -> i32 {
    let [a, b, c, d, e] = run.map(i32::from);
    a + e - 4 * (b + d) + 6 * c
}

fn roughness(channel: &Channel) -> Roughness {
    let mut sizes = [0; _];
    for (size, &run) in sizes.iter_mut().zip(channel.array_windows()) {
        *size = fourth_difference(run).abs();
    }
    sizes
}

/// The sum of the steps from sample to sample.
pub fn total_variation(channel: &Channel) -> u32 {
    channel.iter().zip(&channel[1..]).map(|(one, next)| u32::from(one.abs_diff(*next))).sum()
}

/// Whether much of the motion is above 9 kHz. Data is as busy there as anywhere. This is true of
/// hisses too, but it spares tones and most music the other tests.
fn is_bright(channel: &Channel, roughness: &Roughness) -> bool {
    roughness.iter().sum::<i32>() as u32 > 2 * total_variation(channel)
}

/// Spread evenly over the whole range, with no regard to the sample before or the other channel, as
/// compressed data is. A hiss that was as loud would crowd about zero, or be clipped.
fn is_random(channel: &Channel, other: &Channel) -> bool {
    let beyond = |level: u16| count(channel, |sample| sample.unsigned_abs() > level);
    // Each mean would be 21,845.
    let is_wide = |others: &[i16], sign: i32| {
        let sums = channel.iter().zip(others).map(|(&a, &b)| i32::from(a) + sign * i32::from(b));
        sums.map(i32::abs).sum::<i32>() > 15_500 * WINDOW as i32
    };
    beyond(16_384) > WINDOW / 3
        && beyond(29_000) > 2
        && beyond(32_760) < 3
        && is_wide(&channel[1..], 1)
        && is_wide(&channel[1..], -1)
        && is_wide(other, -1)
}

/// Where sound leaps by hundreds, the low byte of a sample is as good as random. Text, code, tables
/// and pictures use some bytes far more than others.
fn repeats_bytes(channel: &Channel, roughness: &Roughness) -> bool {
    const LEAP: i32 = 512;
    const LOUD: i16 = 8_192;
    // Clipping repeats the highest and lowest values.
    let ceiling = channel.iter().copied().fold(LOUD, i16::max);
    let floor = channel.iter().copied().fold(-LOUD, i16::min);
    // Only the tally cannot be vectorised, so it has a loop to itself.
    let (mut counts, mut used_bits, mut upper_half) = ([0_u8; WINDOW - 4], 0, 0);
    for ((counts, &sample), &roughness) in counts.iter_mut().zip(&channel[2..]).zip(roughness) {
        *counts = u8::from((roughness >= LEAP) & (sample != ceiling) & (sample != floor));
        let byte = sample as u8 & counts.wrapping_neg();
        used_bits |= byte;
        upper_half += byte >> 7;
    }
    let mut seen = [0_u8; 256];
    for (&sample, &counts) in channel[2..].iter().zip(&counts) {
        seen[usize::from(sample as u8)] += counts;
    }
    let leaps = u32::from(counts.iter().sum::<u8>());
    let squares: u16 = seen.iter().map(|&times| u16::from(times) * u16::from(times)).sum();
    let matches = (u32::from(squares) - leaps) / 2;
    // Sound that was doubled in level, or has only 12 bits, has fewer bytes to choose from.
    let unused_bits = if used_bits == 0 { 0 } else { used_bits.trailing_zeros().min(4) };
    let by_chance = ((leaps * leaps) << unused_bits) / 512;
    // A grainy picture uses many bytes, but mostly dark or mostly light ones: 6.6 deviations.
    let is_lopsided = (2 * u32::from(upper_half)).abs_diff(leaps).pow(2) > 44 * leaps;
    matches > 2 * by_chance + 20 || is_lopsided
}

/// Small 32-bit numbers: one half of each is empty, and the other is never negative.
fn is_table(channel: &Channel, other: &Channel) -> bool {
    other.iter().all(|&it| it == 0)
        && channel.iter().all(|&it| it >= 0)
        && total_variation(channel) > 3 * WINDOW as u32 / 2
}
