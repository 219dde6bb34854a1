//! How a direction maps onto the *dry* channels: the output's speakers, then a sound field that is
//! decoded once for all that is mixed into it.
//!
//! The panning laws give the same levels as OpenAL Soft's, so that a mix carries over.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::Layout;
use crate::harmonics::{HARMONICS, harmonics};

/// The most dry channels that any layout has.
pub const DRY_CHANNELS: usize = 2 + HARMONICS;

/// The gain in each stereo speaker of a sound straight ahead: -1.5 dB in all.
pub const STEREO_AHEAD: f32 = 0.5957;

/// How many channels the sound field has.
const fn field_channels(layout: Layout) -> usize {
    match layout {
        Layout::Mono | Layout::Stereo | Layout::Ambisonic => 0,
        Layout::Quad => 3,
        Layout::Surround51 | Layout::Surround71 => 5,
        Layout::Binaural => HARMONICS,
    }
}

/// How many channels the speakers and the sound field have together.
pub const fn dry_channels(layout: Layout) -> usize {
    layout.channels() + field_channels(layout)
}

/// The gain in each dry channel of a sound toward `[ahead, left, up]`, which is shorter than 1
/// for a wide one.
#[inline(always)]
pub fn pan<S: Simd>(simd: S, layout: Layout, direction: [S::f32s; 3]) -> [S::f32s; DRY_CHANNELS] {
    let [ahead, left, up] = direction;
    let one = S::f32s::splat(simd, 1.0);
    let mut gains = [S::f32s::splat(simd, 0.0); DRY_CHANNELS];
    match layout {
        Layout::Mono => gains[0] = one,
        Layout::Stereo => {
            let (ahead, left) = widen_front(simd, ahead, left);
            let centre = ahead.mul_add(STEREO_AHEAD - 0.5, 0.5);
            gains[0] = left.mul_add(0.5, centre);
            gains[1] = left.mul_add(-0.5, centre);
        }
        Layout::Ambisonic => gains[..4].copy_from_slice(&[one, left, up, ahead]),
        Layout::Binaural => gains[2..].copy_from_slice(&harmonics(one, direction)),
        Layout::Quad | Layout::Surround51 | Layout::Surround71 => {
            // 1, then the cosine and sine of the azimuth and of twice the azimuth.
            let circular = [one, ahead, left, ahead * ahead - left * left, ahead * left * 2.0];
            gains[layout.channels()..dry_channels(layout)]
                .copy_from_slice(&circular[..field_channels(layout)]);
        }
    }
    gains
}

/// Makes azimuths in front half as large again, up to 90 degrees, so that what is on screen fills
/// the space between two speakers.
#[inline(always)]
fn widen_front<S: Simd>(simd: S, ahead: S::f32s, left: S::f32s) -> (S::f32s, S::f32s) {
    let radius = ahead.mul_add(ahead, left * left).max(1e-12).sqrt();
    let cosine = (ahead / radius).max(0.5);
    let half_cosine = cosine.mul_add(0.5, 0.5).sqrt();
    // With c the cosine of half the azimuth, 3/2 of it has the cosine c (4c^2 - 3), and the sine
    // of the azimuth times (4c^2 - 1) / 2c.
    let wide_ahead = radius * half_cosine * cosine.mul_add(2.0, -1.0);
    let wide_left = left * (cosine + 0.5) / half_cosine;
    let in_front = ahead.simd_gt(S::f32s::splat(simd, 0.0));
    (in_front.select(wide_ahead, ahead), in_front.select(wide_left.clamp(-radius, radius), left))
}

/// As [`pan`], for one direction.
pub fn pan_one(level: Level, layout: Layout, direction: [f32; 3]) -> [f32; DRY_CHANNELS] {
    dispatch!(level, simd => {
        pan(simd, layout, direction.map(|axis| SimdBase::splat(simd, axis))).map(|gain| gain[0])
    })
}

/// Adds to `gains` those of a first-order sound field, which has SN3D weights and the axes of [`pan`].
/// Unlike that, this is linear, and so each channel of a recording can be panned alone.
#[inline(always)]
pub fn add_first_order<S: Simd>(
    layout: Layout,
    [omni, ahead, left, up]: [S::f32s; 4],
    gains: &mut [S::f32s; DRY_CHANNELS],
) {
    const N3D: f32 = 1.732_050_8;
    let centre = ahead.mul_add(STEREO_AHEAD - 0.5, omni * 0.5);
    let (first, added): (_, &[_]) = match layout {
        Layout::Mono => (0, &[omni]),
        Layout::Stereo => (0, &[left.mul_add(0.5, centre), left.mul_add(-0.5, centre)]),
        Layout::Ambisonic => (0, &[omni, left, up, ahead]),
        Layout::Binaural => (2, &[omni, left * N3D, up * N3D, ahead * N3D]),
        _ => (layout.channels(), &[omni, ahead, left]),
    };
    gains[first..].iter_mut().zip(added).for_each(|(gain, &added)| *gain += added);
}

/// The level unit vector `degrees` to the left of ahead.
pub fn toward(degrees: f32) -> [f32; 3] {
    let (left, ahead) = degrees.to_radians().sin_cos();
    [ahead, left, 0.0]
}
