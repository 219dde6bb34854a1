//! The sample formats that sound cards take.

/// All are little-endian. The values are those of `snd_pcm_format_t`.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Float = 14,
    Signed32 = 10,
    /// In the low three of four bytes.
    Signed24 = 6,
    /// In three bytes, as many USB interfaces want.
    Packed24 = 32,
    Signed16 = 2,
}

impl Encoding {
    pub const BEST_FIRST: [Self; 5] =
        [Self::Float, Self::Signed32, Self::Signed24, Self::Packed24, Self::Signed16];

    /// The size of a sample.
    pub fn bytes(self) -> usize {
        match self {
            Self::Float | Self::Signed32 | Self::Signed24 => 4,
            Self::Packed24 => 3,
            Self::Signed16 => 2,
        }
    }

    /// Writes one sample, clipped to full scale, into `out`, which is [`Self::bytes`] long.
    #[inline]
    pub fn encode(self, sample: f32, out: &mut [u8]) {
        let quantize = |bits: u32| {
            let full_scale = f64::from(1_u32 << (bits - 1));
            let rounded = (f64::from(sample) * full_scale).round();
            (rounded.clamp(-full_scale, full_scale - 1.0) as i32).to_le_bytes()
        };
        let bytes = match self {
            Self::Float => sample.clamp(-1.0, 1.0).to_le_bytes(),
            Self::Signed32 => quantize(32),
            Self::Signed24 | Self::Packed24 => quantize(24),
            Self::Signed16 => quantize(16),
        };
        out.copy_from_slice(&bytes[..out.len()]);
    }

    /// Reads one sample from [`Self::bytes`] bytes.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> f32 {
        let (mut word, bytes) =
            ([0; 4], if matches!(self, Self::Signed24) { &bytes[..3] } else { bytes });
        word[4 - bytes.len()..].copy_from_slice(bytes);
        match self {
            Self::Float => f32::from_le_bytes(word),
            _ => i32::from_le_bytes(word) as f32 / (1_u32 << 31) as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding::{self, *};

    fn encoded(encoding: Encoding, sample: f32) -> Vec<u8> {
        let mut bytes = vec![0; encoding.bytes()];
        encoding.encode(sample, &mut bytes);
        bytes
    }

    #[test]
    fn a_sample_is_read_as_it_was_written() {
        for (encoding, sample) in
            Encoding::BEST_FIRST.into_iter().flat_map(|it| [(it, -0.375), (it, 0.5)])
        {
            assert_eq!(encoding.decode(&encoded(encoding, sample)), sample);
        }
    }

    #[test]
    fn samples_are_little_endian_and_clip_rather_than_wrap() {
        assert_eq!(encoded(Float, -2.0), (-1.0_f32).to_le_bytes());
        assert_eq!(encoded(Signed32, 0.5), [0, 0, 0, 0x40]);
        assert_eq!(encoded(Signed24, 1.0), [0xff, 0xff, 0x7f, 0]);
        assert_eq!(encoded(Signed24, -0.5), [0, 0, 0xc0, 0xff]);
        assert_eq!(encoded(Packed24, -3.0), [0, 0, 0x80]);
        assert_eq!(encoded(Signed16, 1.5), [0xff, 0x7f]);
    }
}
