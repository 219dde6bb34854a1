//! AIFF and AIFF-C files.

use std::ops::Range;

use crate::chunks::{ByteOrder, Chunks};
use crate::input::Bytes;
use crate::{Adpcm, DecodeError, Decoder, Info, SampleFormat, adpcm, pcm};

pub(crate) fn open(bytes: &Bytes) -> Result<Decoder, DecodeError> {
    let is_aifc = bytes.at(8, 4)? == b"AIFC";
    let mut chunks = Chunks::new(bytes, "AIFF", ByteOrder::Big)?;
    let (mut common, mut sound, mut markers, mut instrument) = (None, None, Vec::new(), Vec::new());
    while let Some(chunk) = chunks.next()? {
        match &chunk.id {
            b"COMM" if common.is_none() && chunk.whole => common = Some(chunks.read(&chunk)?),
            b"SSND" if sound.is_none() => sound = Some(chunk),
            b"MARK" => markers = chunks.read(&chunk)?,
            b"INST" => instrument = chunks.read(&chunk)?,
            _ => {}
        }
    }
    let common = common.ok_or_else(|| chunks.missing("COMM"))?;
    let common = Common::read(&common, is_aifc).ok_or_else(|| {
        DecodeError::Corrupt(format!("its `COMM` chunk has only {} bytes", common.len()))
    })?;
    let info = Info::new(common.rate, common.channels.into())?;
    let Some(sound) = sound else {
        // Only an empty sound may do without the chunk.
        let empty = pcm::open(bytes.part(0..0), SampleFormat::I16, ByteOrder::Big, info);
        return (common.frames == 0).then_some(empty).ok_or_else(|| chunks.missing("SSND"));
    };
    // The samples follow an offset to them and a block size.
    let offset = u32_at(&bytes.at(sound.body.start, 4)?, 0).unwrap_or(0);
    let samples = bytes.part(sound.body.start + 8 + u64::from(offset)..sound.body.end);
    let decoder = if &common.codec == b"ima4" {
        let block_bytes = Adpcm::APPLE_BYTES * info.speakers.len();
        adpcm::open(samples, (Adpcm::AppleIma, block_bytes), info, None)?
    } else {
        let (sample, order) = common.sample_format()?;
        // Some writers count the byte that pads an odd chunk in its size.
        let stated = u64::from(common.frames) * (sample.bytes() * info.speakers.len()) as u64;
        let is_padded = stated % 2 == 1 && samples.len() == stated + 1;
        pcm::open(samples.part(0..samples.len() - u64::from(is_padded)), sample, order, info)
    };
    decoder.cut_off(sound.shortfall("AIFF")).map(|it| it.with_loop(sustain(&instrument, &markers)))
}

/// The `COMM` chunk.
struct Common {
    channels: u16,
    frames: u32,
    bits: u16,
    rate: u32,
    /// AIFF-C's compression type, in lower case.
    codec: [u8; 4],
}

impl Common {
    fn read(body: &[u8], is_aifc: bool) -> Option<Self> {
        // An 80-bit float, of whose mantissa the top half is enough.
        let exponent = i32::from(u16_at(body, 8)?) - 16_383;
        let rate = f64::from(u32_at(body, 10)?) * 2_f64.powi(exponent - 31);
        let codec = body.get(18..).and_then(<[u8]>::first_chunk).filter(|_| is_aifc);
        Some(Self {
            channels: u16_at(body, 0)?,
            frames: u32_at(body, 2)?,
            bits: u16_at(body, 6)?,
            rate: rate.round() as u32,
            codec: codec.unwrap_or(b"none").map(|byte| byte.to_ascii_lowercase()),
        })
    }

    fn sample_format(&self) -> Result<(SampleFormat, ByteOrder), DecodeError> {
        let sample = match (&self.codec, self.bits.div_ceil(8)) {
            (b"none" | b"twos" | b"sowt", 1) => SampleFormat::I8,
            (b"none" | b"twos" | b"sowt", 2) => SampleFormat::I16,
            (b"none" | b"twos" | b"sowt", 3) | (b"in24" | b"42ni" | b"42n1", _) => {
                SampleFormat::I24
            }
            (b"none" | b"twos" | b"sowt", 4) | (b"in32" | b"23ni", _) => SampleFormat::I32,
            (b"raw ", _) => SampleFormat::U8,
            (b"fl32", _) => SampleFormat::F32,
            (b"fl64", _) => SampleFormat::F64,
            (b"ulaw", _) => SampleFormat::MuLaw,
            (b"alaw", _) => SampleFormat::ALaw,
            (codec, _) => {
                let name = format!("{}-bit `{}` in AIFF", self.bits, codec.escape_ascii());
                return Err(DecodeError::Unsupported(name));
            }
        };
        // A name that is spelt backwards marks little-endian samples.
        let is_little = [b"sowt", b"42ni", b"42n1", b"23ni"].contains(&&self.codec);
        Ok((sample, if is_little { ByteOrder::Little } else { ByteOrder::Big }))
    }
}

/// The instrument's sustain loop, which runs between two markers.
fn sustain(instrument: &[u8], markers: &[u8]) -> Result<Option<Range<u64>>, String> {
    let [Some(1..), Some(start), Some(end)] = [8, 10, 12].map(|at| u16_at(instrument, at)) else {
        return Ok(None);
    };
    let frame = |id| marker(markers, id).ok_or_else(|| format!("there is no AIFF marker {id}"));
    Ok(Some(frame(start)?..frame(end)?))
}

fn marker(markers: &[u8], id: u16) -> Option<u64> {
    let mut rest = markers.get(2..)?;
    while u16_at(rest, 0)? != id {
        // An id, a frame and a counted name, padded to an even size.
        rest = rest.get((7 + usize::from(*rest.get(6)?)).next_multiple_of(2)..)?;
    }
    u32_at(rest, 2).map(u64::from)
}

fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    ByteOrder::Big.u16_at(bytes, offset)
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    ByteOrder::Big.u32_at(bytes, offset)
}
