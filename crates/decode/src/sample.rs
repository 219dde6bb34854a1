//! The ways that uncompressed samples are stored.

use roomtone_mixer::{Clip, ClipError, Format};

/// How one uncompressed sample is stored. All are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SampleFormat {
    /// 8 bits, unsigned: silence is 128.
    U8,
    /// 8 bits, signed.
    I8,
    /// 16 bits, signed.
    I16,
    /// 24 bits, signed, packed in three bytes.
    I24,
    /// 32 bits, signed.
    I32,
    /// 32-bit floating point: full scale is ±1. NaN and infinity become silence.
    F32,
    /// 64-bit floating point, otherwise as [`F32`](Self::F32).
    F64,
    /// G.711 µ-law, in one byte.
    MuLaw,
    /// G.711 A-law, in one byte.
    ALaw,
}

/// What must be known to play interleaved samples that have no header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PcmFormat {
    /// How each sample is stored.
    pub sample: SampleFormat,
    /// Samples in a frame, 1 to 8, in WAV's order.
    pub channels: u16,
    /// Frames a second, 1,000 to 192,000.
    pub rate: u32,
}

impl SampleFormat {
    /// The size of one sample.
    pub const fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 | Self::MuLaw | Self::ALaw => 1,
            Self::I16 => 2,
            Self::I24 => 3,
            Self::I32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// Appends each whole sample of `bytes` as a float, with full scale at ±1.
    pub fn decode(self, bytes: &[u8], out: &mut Vec<f32>) {
        self.read(bytes, out);
    }

    fn read<S: Sink>(self, bytes: &[u8], sink: S) -> S::Output {
        match self {
            Self::U8 => sink.shorts(bytes, |[byte]| (i16::from(byte) - 128) << 8),
            Self::I8 => sink.shorts(bytes, |[byte]| i16::from(byte as i8) << 8),
            Self::I16 => sink.shorts(bytes, i16::from_le_bytes),
            Self::I24 => sink.floats(bytes, |[low, middle, high]| {
                from_i32(i32::from_le_bytes([0, low, middle, high]))
            }),
            Self::I32 => sink.floats(bytes, |bytes| from_i32(i32::from_le_bytes(bytes))),
            Self::F32 => sink.floats(bytes, f32::from_le_bytes),
            Self::F64 => sink.floats(bytes, |bytes| f64::from_le_bytes(bytes) as f32),
            Self::MuLaw => sink.shorts(bytes, |[code]| expand_mu_law(code)),
            Self::ALaw => sink.shorts(bytes, |[code]| expand_a_law(code)),
        }
    }
}

/// Makes a clip of each whole sample of `bytes`.
pub fn to_clip(sample: SampleFormat, format: Format, bytes: &[u8]) -> Result<Clip, ClipError> {
    sample.read(bytes, format)
}

/// Takes samples of `N` bytes, with the function that reads one. So each format has a loop of its
/// own, which vectorises.
trait Sink {
    type Output;

    fn shorts<const N: usize>(
        self,
        bytes: &[u8],
        value: impl Fn([u8; N]) -> i16 + Copy,
    ) -> Self::Output;

    fn floats<const N: usize>(
        self,
        bytes: &[u8],
        value: impl Fn([u8; N]) -> f32 + Copy,
    ) -> Self::Output;
}

impl Sink for &mut Vec<f32> {
    type Output = ();

    fn shorts<const N: usize>(self, bytes: &[u8], value: impl Fn([u8; N]) -> i16) {
        self.extend(bytes.as_chunks().0.iter().map(|&it| f32::from(value(it)) / 32_768.0));
    }

    fn floats<const N: usize>(self, bytes: &[u8], value: impl Fn([u8; N]) -> f32) {
        self.extend(bytes.as_chunks().0.iter().map(|&it| value(it)));
    }
}

impl Sink for Format {
    type Output = Result<Clip, ClipError>;

    fn shorts<const N: usize>(
        self,
        bytes: &[u8],
        value: impl Fn([u8; N]) -> i16 + Copy,
    ) -> Self::Output {
        Clip::from_i16_with(self, bytes.as_chunks().0, value)
    }

    fn floats<const N: usize>(
        self,
        bytes: &[u8],
        value: impl Fn([u8; N]) -> f32 + Copy,
    ) -> Self::Output {
        Clip::from_floats_with(self, bytes.as_chunks().0, value)
    }
}

fn from_i32(sample: i32) -> f32 {
    sample as f32 / 2_147_483_648.0
}

/// The sign, 3-bit exponent and 4-bit mantissa of a G.711 code.
fn g711_fields(code: u8) -> (bool, u8, i16) {
    (code & 0x80 != 0, code >> 4 & 7, i16::from(code & 0xf))
}

fn expand_mu_law(code: u8) -> i16 {
    const BIAS: i16 = 132;
    let (negative, exponent, mantissa) = g711_fields(!code);
    let size = ((mantissa * 8 + BIAS) << exponent) - BIAS;
    if negative { -size } else { size }
}

fn expand_a_law(code: u8) -> i16 {
    let (positive, exponent, mantissa) = g711_fields(code ^ 0x55);
    let size = match exponent {
        0 => mantissa * 16 + 8,
        _ => (mantissa * 16 + 264) << (exponent - 1),
    };
    if positive { size } else { -size }
}
