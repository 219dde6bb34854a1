//! Symphonia's codecs, given one packet at a time.

use std::panic::{self, AssertUnwindSafe};

use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::packet::PacketRef;
use symphonia::default::codecs::{FlacDecoder, MpaDecoder, VorbisDecoder};

use super::flac;
use crate::{DecodeError, SampleFormat};

/// What a codec must know before its first packet.
pub(super) enum Setup {
    /// The identification and setup headers, one after the other.
    Vorbis(Box<[u8]>),
    Flac(flac::StreamInfo),
    Mp3,
}

impl Setup {
    pub fn is_16_bit(&self) -> bool {
        matches!(self, Self::Flac(stream) if stream.bits() <= 16)
    }

    /// How many frames before a frame decoding must begin, for that frame to come out right.
    pub fn pre_roll(&self) -> u64 {
        match self {
            // Each packet overlaps the one before it, and the longest adds this many frames.
            Self::Vorbis(_) => 4096,
            Self::Flac(_) => 0,
            // The bit reservoir reaches 255 bytes back, which at the lowest bit rate is 85 short
            // packets. Two more fill the filter banks.
            Self::Mp3 => (85 + 2) * 576,
        }
    }
}

pub(super) struct Codec(Box<dyn AudioDecoder>);

impl Codec {
    pub fn new(setup: &Setup) -> Result<Self, DecodeError> {
        // The index does the trimming.
        let options = &AudioDecoderOptions::default().gapless(false);
        let codec = &mut AudioCodecParameters::new();
        let made = contain_panic(|| -> Result<Box<dyn AudioDecoder>, Error> {
            Ok(match setup {
                Setup::Vorbis(headers) => {
                    codec.for_codec(CODEC_ID_VORBIS).with_extra_data(headers.clone());
                    Box::new(VorbisDecoder::try_new(codec, options)?)
                }
                Setup::Flac(stream) => {
                    codec.for_codec(CODEC_ID_FLAC).with_extra_data(stream.for_decoder().into());
                    Box::new(FlacDecoder::try_new(codec, options)?)
                }
                Setup::Mp3 => {
                    Box::new(MpaDecoder::try_new(codec.for_codec(CODEC_ID_MP3), options)?)
                }
            })
        });
        made.map(Self).map_err(|error| {
            DecodeError::Corrupt(match error {
                Error::DecodeError(cause) | Error::Unsupported(cause) => cause.into(),
                _ => format!("its codec's header is invalid: {error}"),
            })
        })
    }

    /// Forgets the packets before.
    pub fn reset(&mut self) {
        self.0.reset();
    }

    /// Replaces `out` with the packet's interleaved samples, as `I16` or else `F32`, and returns
    /// how many frames they are.
    pub fn decode(
        &mut self,
        packet: &[u8],
        sample: SampleFormat,
        out: &mut Vec<u8>,
    ) -> Option<usize> {
        let packet = PacketRef::new(0, Default::default(), Default::default(), packet);
        let frames = contain_panic(|| {
            let decoded = self.0.decode_ref(&packet)?;
            match sample {
                SampleFormat::I16 => decoded.copy_bytes_to_vec_interleaved_as::<i16>(out),
                _ => decoded.copy_bytes_to_vec_interleaved_as::<f32>(out),
            }
            Ok(decoded.frames())
        });
        if cfg!(target_endian = "big") {
            out.chunks_exact_mut(sample.bytes()).for_each(<[u8]>::reverse);
        }
        frames.ok()
    }
}

/// Symphonia indexes and asserts by what it reads, so a damaged file can make it panic.
fn contain_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or(Err(Error::DecodeError("the decoder failed on it")))
}
