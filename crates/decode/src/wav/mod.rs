//! WAV files, as their writers really leave them.

mod chunks;
mod format;
mod loops;

use super::input::Bytes;
use super::{DecodeError, Decoder, pcm};
use chunks::Chunks;
use loops::LoopMarks;

/// How much of a chunk is read, other than `data`. It holds thousands of cue points.
const MAX_CHUNK_BYTES: u64 = 64 * 1024;

pub(super) fn open(bytes: &Bytes) -> Result<Decoder, DecodeError> {
    let mut chunks = Chunks::new(bytes)?;
    let (mut format, mut data, mut marks) = (None, None, LoopMarks::default());
    while let Some(chunk) = chunks.next()? {
        let body = || chunks.read(&chunk, MAX_CHUNK_BYTES);
        match &chunk.id {
            b"fmt " if format.is_none() && chunk.whole => format = Some(format::parse(&body()?)?),
            b"data" if data.is_none() => data = Some(chunk),
            b"smpl" => marks.read_sampler(&body()?),
            b"cue " => marks.read_cues(&body()?),
            b"LIST" => marks.read_list(&body()?),
            _ => {}
        }
    }
    let (sample, info) = format.ok_or_else(|| chunks.missing("fmt "))?;
    let data = data.ok_or_else(|| chunks.missing("data"))?;
    if !data.whole {
        return Err(DecodeError::Truncated(format!(
            "it holds {} of its {} bytes of WAV samples",
            data.body.end - data.body.start,
            data.size
        )));
    }
    Ok(pcm::open(bytes.part(data.body), sample, info, marks.range()))
}
