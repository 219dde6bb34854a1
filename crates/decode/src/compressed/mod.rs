//! Ogg Vorbis, FLAC and MP3.
//!
//! A file is scanned once for an [`Index`] of its packets, and symphonia's codecs decode those.
//! Symphonia's own demuxers are not used: they trust timestamps and stated lengths, which real
//! files get wrong, and they pass over damage in silence. Counting packets gives the exact length
//! and exact seeks, however the file was cut or joined.

mod chain;
mod codec;
mod flac;
mod index;
mod link;
mod mp3;
mod ogg;
mod resample;
mod tags;
mod window;

use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use crate::container::Compressed;
use crate::input::Bytes;
use crate::{DecodeError, Decoder, Input};
use chain::Chain;
use index::{Index, Scan};
use window::Window;

/// An input's index, with the length and time of writing that its file then had.
#[derive(Default)]
pub(crate) struct IndexCache(OnceLock<(u64, Option<SystemTime>, Arc<Index>)>);

pub(crate) fn open(
    input: &Input,
    bytes: &Bytes,
    format: Compressed,
) -> Result<Decoder, DecodeError> {
    let bytes =
        &if format == Compressed::Mp3 { mp3::before_ape_tag(bytes)? } else { bytes.clone() };
    let cache = &input.index.0;
    let (index, codec) = match cache.get() {
        Some((length, modified, index))
            if (*length, *modified) == (bytes.len(), bytes.modified) =>
        {
            (Arc::clone(index), None)
        }
        _ => {
            let (window, mut scan) = (&mut Window::new(bytes.clone()), Scan::default());
            match format {
                Compressed::Ogg => ogg::scan(window, &mut scan)?,
                Compressed::Flac => flac::scan(window, &mut scan)?,
                Compressed::Mp3 => mp3::scan(window, &mut scan)?,
            }
            let codec = scan.codec.take();
            let index = Arc::new(scan.finish(format)?);
            _ = cache.set((bytes.len(), bytes.modified, Arc::clone(&index)));
            (index, codec)
        }
    };
    let (info, sample) = (index.info.clone(), index.sample);
    Ok(Decoder { info, sample, frames: Box::new(Chain::new(index, bytes.clone(), codec)) })
}
