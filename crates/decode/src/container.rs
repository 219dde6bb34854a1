//! Telling a file's format from its first bytes.

use std::fmt;

use super::DecodeError;
use super::input::Bytes;

/// Enough for every signature, and for the padding that taggers leave before an MP3.
const HEAD_BYTES: u64 = 4096;

/// Where a file's first Ogg packet, which names the codec, begins.
const OGG_PACKET: usize = 28;

/// The offset, signature and name of formats that are known only so that an error can name them.
const FOREIGN: [(usize, &[u8], &str); 18] = [
    (OGG_PACKET, b"OpusHead", "Opus"),
    (OGG_PACKET, b"Speex   ", "Speex"),
    (OGG_PACKET, b"\x80theora", "Theora video"),
    (8, b"AIFF", "AIFF"),
    (8, b"AIFC", "AIFF-C"),
    (8, b"XWMA", "xWMA"),
    (4, b"ftyp", "MP4 or M4A"),
    (0, b"RIFX", "big-endian WAV"),
    (0, b"RF64", "RF64"),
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
pub(super) enum Container {
    Wav,
    Compressed(Format),
}

/// A kind of file that needs the `codecs` feature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Ogg,
    Flac,
    Mp3,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Ogg => "Ogg",
            Self::Flac => "FLAC",
            Self::Mp3 => "MP3",
        })
    }
}

/// The kind of `file`, and its bytes from after any ID3v2 tags.
pub(super) fn identify(file: &Bytes) -> Result<(Container, Bytes), DecodeError> {
    let bytes = after_id3v2(file)?;
    let head = bytes.at(0, HEAD_BYTES)?;
    let has = |offset: usize, signature: &[u8]| {
        head.get(offset..offset + signature.len()) == Some(signature)
    };
    let unsupported = |name: &str| Err(DecodeError::Unsupported(name.into()));
    let container = if head.is_empty() {
        return Err(DecodeError::Empty);
    } else if has(0, b"RIFF") && (has(8, b"WAVE") || head.len() < 12) {
        Container::Wav
    } else if has(0, b"fLaC") {
        Container::Compressed(Format::Flac)
    } else if let Some((.., name)) = FOREIGN.iter().find(|(at, signature, _)| has(*at, signature)) {
        return unsupported(name);
    } else if has(0, b"OggS") {
        Container::Compressed(Format::Ogg)
    } else {
        // An MPEG frame begins with eleven set bits, two for the version and two for the layer.
        let padding = head.iter().take_while(|&&byte| byte == 0).count();
        match head[padding..] {
            [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, rates, ..] => {
                if rates >> 4 == 0 {
                    return unsupported("free-format MP3");
                }
            }
            [0xff, 0xf4 | 0xf5 | 0xfc | 0xfd, ..] => return unsupported("MP2"),
            [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => return unsupported("AAC"),
            // A tagged MP3 that was cut from a longer one may begin within a frame.
            _ if bytes.len() < file.len() => {}
            _ => return Err(DecodeError::Unrecognised),
        }
        Container::Compressed(Format::Mp3)
    };
    Ok((container, bytes))
}

/// Taggers put these before files of any format, and sometimes one before another.
fn after_id3v2(file: &Bytes) -> Result<Bytes, DecodeError> {
    const HEADER_BYTES: u64 = 10;
    const HAS_FOOTER: u8 = 0x10;
    let mut start = 0;
    while let [b'I', b'D', b'3', 2..=4, _, flags, size @ ..] = &file.at(start, HEADER_BYTES)?[..] {
        let size = size.iter().fold(0, |size, &byte| size << 7 | u64::from(byte));
        let footer = if flags & HAS_FOOTER == 0 { 0 } else { HEADER_BYTES };
        start += HEADER_BYTES + size + footer;
        if start >= file.len() {
            return Err(DecodeError::Truncated("no sound follows its ID3 tag".into()));
        }
    }
    Ok(file.part(start..file.len()))
}
