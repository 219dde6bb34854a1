//! The marks that tell a window of data from one of sound.

use super::WINDOW;
use crate::Frame;

type Channel = [i16; WINDOW];

/// Channels that differ by no more than this are one sound, each with its own dither.
const DITHER: u16 = 3;

/// Whether a window holds bytes that were never sound.
pub fn is_data(window: &[Frame; WINDOW]) -> bool {
    let width = window.iter().map(|[left, right]| left.abs_diff(*right)).fold(0, u16::max);
    if width <= DITHER {
        // Data has no reason to repeat every sample, unless it repeats every byte.
        return is_filled(window);
    }
    let [left, right] = &[0, 1].map(|channel| window.map(|frame| frame[channel]));
    let is_marked = |channel: &Channel, other: &Channel| {
        is_bright(channel)
            && (is_random(channel, other) || repeats_bytes(channel) || is_table(channel, other))
    };
    is_marked(left, right) || is_marked(right, left) || is_stuck(window)
}

fn count<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> usize {
    items.into_iter().map(|item| u16::from(test(item))).sum::<u16>().into()
}

/// One byte over and over, as in a run of spaces or a patch of grey.
fn is_filled(window: &[Frame; WINDOW]) -> bool {
    let [low, high] = window[0][0].to_le_bytes();
    low == high && window[0][0].unsigned_abs() > 1 && window.iter().all(|it| *it == window[0])
}

/// Far from silence and yet still or evenly rising, as in a patch of colour or a list of indexes.
fn is_stuck(window: &[Frame; WINDOW]) -> bool {
    let samples = window.as_flattened();
    let bends = (samples.iter().zip(&samples[2..]).zip(&samples[4..])).map(
        |((&first, &second), &third)| third.wrapping_sub(second) != second.wrapping_sub(first),
    );
    let is_apart = |[left, right]: &Frame| (64..u16::MAX - 1).contains(&left.abs_diff(*right));
    count(bends, |bends| bends) <= WINDOW / 8 && count(window, is_apart) >= WINDOW * 3 / 4
}

/// The fourth difference about each sample but the two at each end. It keeps the top octave.
fn roughness(channel: &Channel) -> [i32; WINDOW - 4] {
    std::array::from_fn(|index| {
        let at = |offset: usize| i32::from(channel[index + offset]);
        (at(0) + at(4) - 4 * (at(1) + at(3)) + 6 * at(2)).abs()
    })
}

/// The sum of the steps from sample to sample.
fn travel(channel: &Channel) -> u32 {
    channel.iter().zip(&channel[1..]).map(|(one, next)| u32::from(one.abs_diff(*next))).sum()
}

/// Whether much of the motion is above 9 kHz. Data is as busy there as anywhere. This is true of
/// hisses too, but it spares tones and most music the other tests.
fn is_bright(channel: &Channel) -> bool {
    roughness(channel).iter().sum::<i32>() as u32 > 2 * travel(channel)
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
fn repeats_bytes(channel: &Channel) -> bool {
    const LEAP: i32 = 512;
    const LOUD: i16 = 8_192;
    // Clipping repeats the highest and lowest values.
    let ceiling = channel.iter().copied().fold(LOUD, i16::max);
    let floor = channel.iter().copied().fold(-LOUD, i16::min);
    let mut seen = [0_u8; 256];
    let (mut leaps, mut matches) = (0, 0);
    for (&sample, roughness) in channel[2..].iter().zip(roughness(channel)) {
        let counts = roughness >= LEAP && sample != ceiling && sample != floor;
        let seen = &mut seen[usize::from(sample as u8)];
        matches += u32::from(*seen) * u32::from(counts);
        *seen += u8::from(counts);
        leaps += u32::from(counts);
    }
    let by_chance = leaps * leaps / 512;
    matches > 2 * by_chance + 20
}

/// Small 32-bit numbers: one half of each is empty, and the other is never negative.
fn is_table(channel: &Channel, other: &Channel) -> bool {
    other.iter().all(|&it| it == 0)
        && channel.iter().all(|&it| it >= 0)
        && travel(channel) > 3 * WINDOW as u32 / 2
}
