//! The formats of buffers and of capture.

use roomtone::{Adpcm, SampleFormat, Speaker};

use crate::error::{Error, Result, require};
use crate::tokens::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channels {
    /// So many, in WAV's order.
    Usual(usize),
    Rear,
    /// So many of Furse-Malham's W, X, Y and Z.
    BFormat(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Pcm(SampleFormat),
    Adpcm(Adpcm),
}

const ENCODINGS: [Encoding; 8] = [
    Encoding::Pcm(SampleFormat::U8),
    Encoding::Pcm(SampleFormat::I16),
    Encoding::Pcm(SampleFormat::F32),
    Encoding::Pcm(SampleFormat::MuLaw),
    Encoding::Pcm(SampleFormat::ALaw),
    Encoding::Pcm(SampleFormat::F64),
    Encoding::Adpcm(Adpcm::Ima),
    Encoding::Adpcm(Adpcm::Microsoft),
];

/// Each set of channels, and its token for as many of [`ENCODINGS`] as it has.
#[rustfmt::skip]
const FORMATS: [(Channels, &[i32]); 9] = [
    (Channels::Usual(1), &[
        AL_FORMAT_MONO8, AL_FORMAT_MONO16, AL_FORMAT_MONO_FLOAT32, AL_FORMAT_MONO_MULAW,
        AL_FORMAT_MONO_ALAW_EXT, AL_FORMAT_MONO_DOUBLE_EXT, AL_FORMAT_MONO_IMA4, AL_FORMAT_MONO_MSADPCM_SOFT,
    ]),
    (Channels::Usual(2), &[
        AL_FORMAT_STEREO8, AL_FORMAT_STEREO16, AL_FORMAT_STEREO_FLOAT32, AL_FORMAT_STEREO_MULAW,
        AL_FORMAT_STEREO_ALAW_EXT, AL_FORMAT_STEREO_DOUBLE_EXT, AL_FORMAT_STEREO_IMA4,
        AL_FORMAT_STEREO_MSADPCM_SOFT,
    ]),
    (Channels::Rear, &[AL_FORMAT_REAR8, AL_FORMAT_REAR16, AL_FORMAT_REAR32, AL_FORMAT_REAR_MULAW]),
    (Channels::Usual(4), &[AL_FORMAT_QUAD8, AL_FORMAT_QUAD16, AL_FORMAT_QUAD32, AL_FORMAT_QUAD_MULAW]),
    (Channels::Usual(6), &[AL_FORMAT_51CHN8, AL_FORMAT_51CHN16, AL_FORMAT_51CHN32, AL_FORMAT_51CHN_MULAW]),
    (Channels::Usual(7), &[AL_FORMAT_61CHN8, AL_FORMAT_61CHN16, AL_FORMAT_61CHN32, AL_FORMAT_61CHN_MULAW]),
    (Channels::Usual(8), &[AL_FORMAT_71CHN8, AL_FORMAT_71CHN16, AL_FORMAT_71CHN32, AL_FORMAT_71CHN_MULAW]),
    (Channels::BFormat(3), &[
        AL_FORMAT_BFORMAT2D_8, AL_FORMAT_BFORMAT2D_16, AL_FORMAT_BFORMAT2D_FLOAT32, AL_FORMAT_BFORMAT2D_MULAW,
    ]),
    (Channels::BFormat(4), &[
        AL_FORMAT_BFORMAT3D_8, AL_FORMAT_BFORMAT3D_16, AL_FORMAT_BFORMAT3D_FLOAT32, AL_FORMAT_BFORMAT3D_MULAW,
    ]),
];

/// The most frames in a block, as in WAV.
const LONGEST_BLOCK: u32 = u16::MAX as u32;

#[derive(Clone, Copy)]
pub struct Format {
    pub channels: Channels,
    pub encoding: Encoding,
    pub rate: u32,
    /// Data comes in whole blocks. One of PCM is a frame.
    pub block_frames: u32,
    pub block_bytes: usize,
}

impl Channels {
    pub fn speakers(self) -> &'static [Speaker] {
        match self {
            Self::Usual(count) | Self::BFormat(count) => Speaker::usual(count).unwrap_or_default(),
            Self::Rear => &[Speaker::BackLeft, Speaker::BackRight],
        }
    }

    pub fn count(self) -> usize {
        self.speakers().len()
    }
}

impl Format {
    /// That of a buffer that has not been given data.
    pub const EMPTY: Self = Self {
        channels: Channels::Usual(1),
        encoding: Encoding::Pcm(SampleFormat::I16),
        rate: 0,
        block_frames: 1,
        block_bytes: 2,
    };

    /// `alignment` is the frames in a block of ADPCM, or 0 for the usual number.
    pub fn new(token: i32, rate: i32, alignment: u32) -> Result<Self> {
        require(rate > 0, Error::Value)?;
        let token = match token {
            AL_FORMAT_QUAD8_LOKI => AL_FORMAT_QUAD8,
            AL_FORMAT_QUAD16_LOKI => AL_FORMAT_QUAD16,
            _ => token,
        };
        let find = |&(channels, tokens): &(Channels, &[i32])| {
            Some((channels, ENCODINGS[tokens.iter().position(|&own| own == token)?]))
        };
        let (channels, encoding) = FORMATS.iter().find_map(find).ok_or(Error::Enum)?;
        let (block_frames, bytes) = match (encoding, alignment) {
            (Encoding::Pcm(sample), _) => (1, sample.bytes() as u32),
            (Encoding::Adpcm(Adpcm::Ima), 0) => (65, 36),
            (Encoding::Adpcm(Adpcm::Ima), ..=LONGEST_BLOCK) if alignment % 8 == 1 => {
                (alignment, 4 + alignment / 2)
            }
            (Encoding::Adpcm(Adpcm::Microsoft), 0) => (64, 38),
            (Encoding::Adpcm(Adpcm::Microsoft), ..=LONGEST_BLOCK)
                if alignment.is_multiple_of(2) =>
            {
                (alignment, 6 + alignment / 2)
            }
            _ => return Err(Error::Value),
        };
        Ok(Self {
            channels,
            encoding,
            rate: rate as u32,
            block_frames,
            block_bytes: bytes as usize * channels.count(),
        })
    }

    /// Whether the two can share a queue.
    pub fn matches(self, other: Self) -> bool {
        (self.channels, self.encoding, self.rate) == (other.channels, other.encoding, other.rate)
    }

    pub fn bits(self) -> u32 {
        match self.encoding {
            Encoding::Pcm(sample) => 8 * sample.bytes() as u32,
            Encoding::Adpcm(_) => 4,
        }
    }

    /// A count of frames in the unit of an offset's or a length's key. Bytes are those of whole blocks.
    pub fn measure(self, key: i32, frames: f64) -> f64 {
        match key {
            AL_SEC_OFFSET | AL_SEC_LENGTH_SOFT => frames / f64::from(self.rate.max(1)),
            AL_BYTE_OFFSET | AL_BYTE_LENGTH_SOFT | AL_SIZE => {
                (frames / f64::from(self.block_frames)).floor() * self.block_bytes as f64
            }
            _ => frames,
        }
    }

    /// The frames that an offset comes to.
    pub fn frames_at(self, key: i32, offset: f64) -> f64 {
        match key {
            AL_SEC_OFFSET => offset * f64::from(self.rate),
            AL_BYTE_OFFSET => {
                (offset / self.block_bytes as f64).floor() * f64::from(self.block_frames)
            }
            _ => offset,
        }
    }
}
