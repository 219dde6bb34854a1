//! The `fmt ` chunk: `WAVEFORMATEX` or `WAVEFORMATEXTENSIBLE`.

use crate::chunks::ByteOrder;
use crate::{Adpcm, DecodeError, Info, SampleFormat};

const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;

/// What follows the format tag in the GUID of an extensible file's codec.
const GUID_TAIL: &[u8] = b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
/// The same for ambisonic B-format, whose channels are not speakers.
const B_FORMAT_GUID_TAIL: &[u8] = b"\0\0\x21\x07\xd3\x11\x86\x44\xc8\xc1\xca\0\0\0";

pub(super) enum Encoding {
    Pcm(SampleFormat),
    /// With the size of a block.
    Adpcm(Adpcm, usize),
    Mp3,
}

struct Fields {
    tag: u16,
    channels: u16,
    rate: u32,
    frame_bytes: u16,
    bits: u16,
}

impl Fields {
    fn read(body: &[u8], order: ByteOrder) -> Option<Self> {
        Some(Self {
            tag: order.u16_at(body, 0)?,
            channels: order.u16_at(body, 2)?,
            rate: order.u32_at(body, 4)?,
            frame_bytes: order.u16_at(body, 12)?,
            bits: order.u16_at(body, 14)?,
        })
    }

    fn encoding(&self) -> Result<Encoding, DecodeError> {
        Ok(match (self.tag, self.bits) {
            (MS_ADPCM, _) => Encoding::Adpcm(Adpcm::Microsoft, self.frame_bytes.into()),
            (IMA_ADPCM, 4) => Encoding::Adpcm(Adpcm::Ima, self.frame_bytes.into()),
            (MP3, _) => Encoding::Mp3,
            _ => Encoding::Pcm(self.sample_format()?),
        })
    }

    /// Depths such as 12 and 20 bits fill whole bytes from the top, so they read as 16 and 24.
    ///
    /// The stated size of a frame is often wrong, and is otherwise ignored.
    fn sample_format(&self) -> Result<SampleFormat, DecodeError> {
        let is_padded = u32::from(self.frame_bytes) == 4 * u32::from(self.channels);
        let name = match (self.tag, self.bits.div_ceil(8)) {
            // Writers disagree on which byte is the padding, and on whether these are integers.
            (PCM, 3) if is_padded => "24-bit WAV padded to 32 bits".into(),
            (PCM, 1) => return Ok(SampleFormat::U8),
            (PCM, 2) => return Ok(SampleFormat::I16),
            (PCM, 3) => return Ok(SampleFormat::I24),
            (PCM, 4) => return Ok(SampleFormat::I32),
            (FLOAT, 4) => return Ok(SampleFormat::F32),
            (FLOAT, 8) => return Ok(SampleFormat::F64),
            (A_LAW, _) => return Ok(SampleFormat::ALaw),
            (MU_LAW, _) => return Ok(SampleFormat::MuLaw),
            (PCM, _) => format!("{}-bit integer WAV", self.bits),
            (FLOAT, _) => format!("{}-bit floating-point WAV", self.bits),
            (IMA_ADPCM, _) => format!("{}-bit IMA ADPCM", self.bits),
            (tag, _) => match codec_name(tag) {
                Some(codec) => format!("{codec} in WAV"),
                None => format!("WAV codec {tag:#06x}"),
            },
        };
        Err(DecodeError::Unsupported(name))
    }
}

pub(super) fn parse(body: &[u8], order: ByteOrder) -> Result<(Encoding, Info), DecodeError> {
    let short = || DecodeError::Corrupt(format!("its `fmt ` chunk has only {} bytes", body.len()));
    let unsupported = |name: &str| Err(DecodeError::Unsupported(name.into()));
    let mut fields = Fields::read(body, order).ok_or_else(short)?;
    let mut mask = 0;
    if fields.tag == EXTENSIBLE {
        mask = order.u32_at(body, 20).ok_or_else(short)?;
        fields.tag = order.u16_at(body, 24).ok_or_else(short)?;
        match body.get(26..40).ok_or_else(short)? {
            GUID_TAIL => {}
            // RIFX writers differ on which of the GUID's fields to swap.
            _ if order == ByteOrder::Big => {}
            B_FORMAT_GUID_TAIL => return unsupported("ambisonic B-format WAV"),
            _ => return unsupported("extensible WAV with an unknown codec GUID"),
        }
    }
    let info = Info::new(fields.rate, fields.channels.into())?;
    Ok((fields.encoding()?, info.with_channel_mask(mask)))
}

fn codec_name(tag: u16) -> Option<&'static str> {
    Some(match tag {
        0x0031 => "GSM 6.10",
        0x0050 => "MP2",
        0x0069 => "Xbox ADPCM",
        0x0160..=0x0163 => "WMA",
        0x0165 | 0x0166 => "XMA",
        0x2000 => "AC-3",
        0x674f..=0x6751 | 0x676f..=0x6771 => "Vorbis",
        _ => return None,
    })
}
