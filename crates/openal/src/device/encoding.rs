//! Turning floats into the types of sample that a game can ask for.

use crate::tokens::*;

/// `None` if the token is not that of a type.
pub fn sample_bytes(sample: i32) -> Option<usize> {
    match sample {
        ALC_BYTE_SOFT | ALC_UNSIGNED_BYTE_SOFT => Some(1),
        ALC_SHORT_SOFT | ALC_UNSIGNED_SHORT_SOFT => Some(2),
        ALC_INT_SOFT | ALC_UNSIGNED_INT_SOFT | ALC_FLOAT_SOFT => Some(4),
        _ => None,
    }
}

pub fn encode(sample: i32, samples: &[f32], out: &mut [u8]) {
    fn each<const N: usize>(samples: &[f32], out: &mut [u8], encode: impl Fn(f32) -> [u8; N]) {
        for (out, &sample) in out.as_chunks_mut().0.iter_mut().zip(samples) {
            *out = encode(sample);
        }
    }
    // `round` would be a call for each sample.
    let rounded = |units: f32| units + 0.5_f32.copysign(units);
    // A cast saturates, and flipping the top bit makes a signed sample unsigned.
    let byte = |sample: f32| rounded(sample * 128.0) as i8;
    let short = |sample: f32| rounded(sample * 32_768.0) as i16;
    let int = |sample: f32| (sample * 2_147_483_648.0) as i32;
    match sample {
        ALC_BYTE_SOFT => each(samples, out, |it| byte(it).to_ne_bytes()),
        ALC_UNSIGNED_BYTE_SOFT => each(samples, out, |it| (byte(it) ^ i8::MIN).to_ne_bytes()),
        ALC_SHORT_SOFT => each(samples, out, |it| short(it).to_ne_bytes()),
        ALC_UNSIGNED_SHORT_SOFT => each(samples, out, |it| (short(it) ^ i16::MIN).to_ne_bytes()),
        ALC_INT_SOFT => each(samples, out, |it| int(it).to_ne_bytes()),
        ALC_UNSIGNED_INT_SOFT => each(samples, out, |it| (int(it) ^ i32::MIN).to_ne_bytes()),
        _ => each(samples, out, f32::to_ne_bytes),
    }
}
