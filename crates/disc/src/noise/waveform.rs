//! Windows that are plainly sound, whatever their low bytes say.

use super::WINDOW;
use super::marks::{Channel, total_variation};

/// Whether the channels swing evenly about zero. Data is mostly one-sided, spiky or full-scale.
pub fn is_waveform(left: &Channel, right: &Channel) -> bool {
    let first = Swing::of(left);
    if !first.is_even && !first.is_faint {
        return false;
    }
    let second = Swing::of(right);
    // A list of small integers swings in one channel alone too, but is never smooth.
    let is_panned = |one: &Swing, other: &Swing| one.is_even && one.is_smooth && other.is_faint;
    first.is_even && second.is_even || is_panned(&first, &second) || is_panned(&second, &first)
}

struct Swing {
    /// It goes well to both sides of zero, and no step is far larger than the rest.
    is_even: bool,
    /// It crosses its range fewer than ten times.
    is_smooth: bool,
    /// It stays within two steps of 8-bit silence.
    is_faint: bool,
}

impl Swing {
    fn of(channel: &Channel) -> Self {
        let highest = i32::from(channel.iter().copied().fold(i16::MIN, i16::max));
        let lowest = i32::from(channel.iter().copied().fold(i16::MAX, i16::min));
        let range = highest - lowest;
        let is_faint = highest.max(-lowest) <= 512;
        if range <= 64 || highest.min(-lowest) <= range / 5 {
            return Self { is_even: false, is_smooth: false, is_faint };
        }
        let steps = channel.iter().zip(&channel[1..]).map(|(one, next)| one.abs_diff(*next));
        let variation = total_variation(channel) as i32;
        let mean_step = variation / WINDOW as i32;
        let is_even =
            mean_step < 6_000 && i32::from(steps.fold(0, u16::max)) <= 6 * mean_step + 1_024;
        Self { is_even, is_smooth: variation < 10 * range, is_faint }
    }
}
