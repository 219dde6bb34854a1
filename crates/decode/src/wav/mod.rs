//! WAV files, as their writers really leave them: RIFF, big-endian RIFX, and RF64.

mod format;
mod loops;

use crate::chunks::{ByteOrder, Chunks};
use crate::container::Compressed;
use crate::input::{Bytes, u64_at};
use crate::{DecodeError, Decoder, Input, adpcm, compressed, pcm};
use format::Encoding;
use loops::LoopMarks;

pub(crate) fn open(input: &Input, bytes: &Bytes) -> Result<Decoder, DecodeError> {
    let order = if bytes.at(0, 4)? == b"RIFX" { ByteOrder::Big } else { ByteOrder::Little };
    let mut chunks = Chunks::new(bytes, "WAV", order)?;
    let (mut format, mut data, mut frames, mut marks) = (None, None, None, LoopMarks::new(order));
    while let Some(chunk) = chunks.next()? {
        let body = || chunks.read(&chunk);
        match &chunk.id {
            b"fmt " if format.is_none() && chunk.whole => {
                format = Some(format::parse(&body()?, order)?);
            }
            b"data" if data.is_none() => data = Some(chunk),
            b"ds64" => chunks.long_data_size = u64_at(&body()?, 8),
            b"fact" => frames = order.u32_at(&body()?, 0).map(u64::from),
            b"smpl" => marks.read_sampler(&body()?),
            b"cue " => marks.read_cues(&body()?),
            b"LIST" => marks.read_list(&body()?),
            _ => {}
        }
    }
    let (encoding, info) = format.ok_or_else(|| chunks.missing("fmt "))?;
    let data = data.ok_or_else(|| chunks.missing("data"))?;
    let samples = bytes.part(data.body.clone());
    let decoder = match encoding {
        Encoding::Pcm(sample) => pcm::open(samples, sample, order, info),
        Encoding::Adpcm(codec, block) => adpcm::open(samples, (codec, block), info, frames)?,
        Encoding::Mp3 => compressed::open(input, &samples, Compressed::Mp3)?,
    };
    Ok(decoder.cut_off(data.shortfall("WAV"))?.with_loop(Ok(marks.range())))
}
