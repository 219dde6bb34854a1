//! Telling a file's format from its first bytes.

use std::fmt;

use crate::input::Bytes;
use crate::{DecodeError, mpeg};

/// Enough for every signature.
const HEAD_BYTES: u64 = 64;

/// How much junk may come before an MP3 that has no tag: as much as ffmpeg allows.
const MAX_JUNK_BYTES: usize = 1 << 16;

/// Where a file's first Ogg packet, which names the codec, begins.
const OGG_PACKET: usize = 28;

/// The offset, signature and name of formats that are known only so that an error can name them.
const FOREIGN: [(usize, &[u8], &str); 13] = [
    (OGG_PACKET, b"OpusHead", "Opus"),
    (OGG_PACKET, b"Speex   ", "Speex"),
    (8, b"XWMA", "xWMA"),
    (4, b"ftyp", "MP4 or M4A"),
    (0, b"riff", "Wave64"),
    (0, b"caff", "CAF"),
    (0, b".snd", "Sun AU"),
    (0, b"Creative Voice", "Creative VOC"),
    (0, b"MThd", "MIDI"),
    (0, b"wvpk", "WavPack"),
    (0, b"FSB5", "an FMOD sound bank"),
    (0, b"\x1a\x45\xdf\xa3", "Matroska or WebM"),
    (0, b"\x30\x26\xb2\x75", "WMA"),
];

/// A kind of file that can be decoded.
pub(crate) enum Container {
    Wav,
    Aiff,
    Compressed(Compressed),
}

/// A kind of file that needs the `codecs` feature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Compressed {
    Ogg,
    Flac,
    Mp3,
}

impl fmt::Display for Compressed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Ogg => "Ogg",
            Self::Flac => "FLAC",
            Self::Mp3 => "MP3",
        })
    }
}

/// The kind of `file`, and its bytes: from after any ID3v2 tags, unless it is an MP3.
pub(crate) fn identify(file: &Bytes) -> Result<(Container, Bytes), DecodeError> {
    let bytes = after_id3v2(file)?;
    let head = bytes.at(0, HEAD_BYTES)?;
    let has = |offset: usize, signature: &[u8]| {
        head.get(offset..offset + signature.len()) == Some(signature)
    };
    let container = if head.is_empty() {
        return Err(DecodeError::Empty);
    } else if [b"RIFF", b"RIFX", b"RF64", b"BW64"].iter().any(|id| has(0, *id))
        && (has(8, b"WAVE") || head.len() < 12)
    {
        Container::Wav
    } else if has(0, b"FORM") && (has(8, b"AIFF") || has(8, b"AIFC")) {
        Container::Aiff
    } else if has(0, b"fLaC") {
        Container::Compressed(Compressed::Flac)
    } else if let Some((.., name)) = FOREIGN.iter().find(|(at, signature, _)| has(*at, signature)) {
        return Err(DecodeError::Unsupported((*name).into()));
    } else if has(0, b"OggS") {
        Container::Compressed(Compressed::Ogg)
    } else if has(0, b"RIFF") {
        // Video, whose sound may well be MP3, but in pieces.
        return Err(DecodeError::Unrecognised);
    } else {
        check_mp3(&bytes, bytes.len() < file.len())?;
        return Ok((Container::Compressed(Compressed::Mp3), file.clone()));
    };
    Ok((container, bytes))
}

/// An MP3 has no signature, and one that was cut from a longer one may begin within a packet.
fn check_mp3(bytes: &Bytes, is_tagged: bool) -> Result<(), DecodeError> {
    let head = bytes.at(0, (MAX_JUNK_BYTES + mpeg::RUN_BYTES) as u64)?;
    let padding = head.iter().take_while(|&&byte| byte == 0).count();
    let mut starts = 0..head.len().min(MAX_JUNK_BYTES);
    let name = match &head[padding..] {
        first if mpeg::Header::read(first).is_some() => return Ok(()),
        // One packet is too little to go by.
        _ if starts.any(|at| {
            head.len() - at > mpeg::MAX_PACKET_BYTES && mpeg::begins_run(&head[at..])
        }) =>
        {
            return Ok(());
        }
        [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, 0..16, ..] => "free-format MP3",
        [0xff, 0xf4 | 0xf5 | 0xfc | 0xfd, ..] => "MP2",
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => "AAC",
        _ if is_tagged => return Ok(()),
        _ => return Err(DecodeError::Unrecognised),
    };
    Err(DecodeError::Unsupported(name.into()))
}

/// Taggers put these before files of any format, and sometimes one before another.
fn after_id3v2(file: &Bytes) -> Result<Bytes, DecodeError> {
    let mut start = 0;
    while let Some(size) = mpeg::id3v2_bytes(&file.at(start, HEAD_BYTES)?) {
        start += size;
        if start >= file.len() {
            return Err(DecodeError::Truncated("no sound follows its ID3 tag".into()));
        }
    }
    Ok(file.part(start..file.len()))
}
