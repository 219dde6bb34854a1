//! The tags that say how to play a sound: Vorbis comments, and ID3v2's `TXXX` frames.

use std::ops::Range;

use crate::input::u32_at;
use crate::mpeg::synchsafe;

/// How much of a file's tags is read. Only a picture makes them longer.
pub(super) const MAX_TAG_BYTES: usize = 1 << 24;

/// No longer tag is of use.
const MAX_TEXT_BYTES: usize = 256;

/// The names of each loop point, without their separators, best first.
const START_KEYS: [&str; 5] = ["LOOPSTART", "LOOPBEGIN", "LOOPPOINT", "XIPHCUELOOPSTART", "LOOP"];
const LENGTH_KEYS: [&str; 2] = ["LOOPLENGTH", "LOOPLEN"];
const END_KEYS: [&str; 2] = ["LOOPEND", "XIPHCUELOOPEND"];

/// Keys, in capitals and with no separators, and their values.
#[derive(Default)]
pub(super) struct Tags(Vec<(String, String)>);

impl Tags {
    /// Reads the vendor's name and the comments, as far as they make sense.
    pub fn read_comments(&mut self, mut bytes: &[u8]) {
        let mut next = |skipped: usize| {
            let size = u32_at(bytes, skipped)? as usize;
            let text;
            (text, bytes) = bytes[skipped + 4..].split_at_checked(size)?;
            Some(text)
        };
        // The count of comments comes before the first.
        let mut comment = next(0).and_then(|_vendor| next(4));
        while let Some(text) = comment {
            if text.len() <= MAX_TEXT_BYTES {
                self.add(&String::from_utf8_lossy(text));
            }
            comment = next(0);
        }
    }

    /// Reads an ID3v2.3 or 2.4 tag, which is where converters put a Vorbis comment.
    pub fn read_id3v2(&mut self, tag: &[u8]) {
        let mut rest = tag.get(10..).unwrap_or(&[]);
        while let Some((&[a, b, c, d, ref size @ .., _, _], after)) = rest.split_first_chunk::<10>()
        {
            let size = if tag[3] == 4 { synchsafe(size) } else { u32::from_be_bytes(*size).into() };
            let Some((body, after)) = after.split_at_checked(size as usize) else { return };
            if let (b"TXXX", [encoding, text @ ..], ..=MAX_TEXT_BYTES) =
                (&[a, b, c, d], body, body.len())
            {
                // The keys and values that matter are ASCII, in one byte or two.
                let width = if matches!(encoding, 1 | 2) { 2 } else { 1 };
                let units =
                    text.chunks_exact(width).map(|it| it.iter().fold(0, |all, it| all | it));
                let text: String = units.filter(u8::is_ascii).map(char::from).collect();
                self.add(text.replacen('\0', "=", 1).trim_end_matches('\0'));
            }
            rest = after;
        }
    }

    fn add(&mut self, text: &str) {
        let Some((key, value)) = text.split_once('=') else { return };
        let key = key.replace(['_', '-', ' ', '.'], "").to_ascii_uppercase();
        match value.split_once('=') {
            // Some taggers can only write a comment, so the tag is put in that.
            Some((inner, value)) if key == "COMMENT" && !value.contains('=') => {
                self.add(&format!("{inner}={value}"));
            }
            // `LOOP` is a flag as often as it is a frame.
            _ if key == "LOOP" && (value == "1" || !value.starts_with(char::is_numeric)) => {}
            _ if value.trim().is_empty() => {}
            _ => self.0.push((key, value.trim().into())),
        }
    }

    fn find(&self, keys: &[&str]) -> Option<&(String, String)> {
        keys.iter().find_map(|wanted| self.0.iter().find(|(key, _)| key == wanted))
    }

    /// The loop that is asked for, in a sound of so many `frames`. `LOOPEND` is exclusive.
    pub fn loop_range(&self, rate: u32, frames: u64) -> Result<Option<Range<u64>>, String> {
        let point = |keys| {
            let read = |(key, value): &(String, String)| {
                let unread = || format!("{key} is {value:?}, which is neither frames nor a time");
                loop_point(value, rate, frames).ok_or_else(unread)
            };
            self.find(keys).map(read).transpose()
        };
        // Tools write 0 or -1 where no length or end was set.
        let limit = |keys| match self.find(keys) {
            Some((_, value)) if value == "-1" => Ok(None),
            _ => point(keys).map(|frames| frames.filter(|&frames| frames > 0)),
        };
        let (start, length) = (point(&START_KEYS)?, limit(&LENGTH_KEYS)?);
        let end = match length {
            Some(length) => Some(length.saturating_add(start.unwrap_or(0))),
            None => limit(&END_KEYS)?,
        };
        Ok(start.or(end).map(|_| start.unwrap_or(0)..end.unwrap_or(u64::MAX)))
    }

    /// The WAV channel mask that a FLAC encoder kept, or 0.
    pub fn channel_mask(&self) -> u32 {
        let hex =
            |text: &str| u32::from_str_radix(text.to_lowercase().strip_prefix("0x")?, 16).ok();
        self.find(&["WAVEFORMATEXTENSIBLECHANNELMASK"]).and_then(|it| hex(&it.1)).unwrap_or(0)
    }
}

/// A whole number counts frames. `1.5`, `1.5s`, `1500ms`, `0:01.5` and `0:00:01.5` are times.
fn loop_point(text: &str, rate: u32, frames: u64) -> Option<u64> {
    if let Ok(frame) = text.parse() {
        return Some(frame);
    }
    let (time, unit) = match text.strip_suffix("ms") {
        Some(time) => (time, 0.001),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let mut seconds = 0.0;
    for (place, field) in time.trim().split(':').enumerate() {
        let is_number = place < 3 && field.bytes().all(|it| it.is_ascii_digit() || it == b'.');
        seconds = 60.0 * seconds + field.parse::<f64>().ok().filter(|_| is_number)?;
    }
    let frame = (seconds * unit * f64::from(rate)).round() as u64;
    // A script may print a count of frames as `44100.0`, which as a time is far past the end.
    let is_count = frame / 2 > frames && text.parse::<f64>().is_ok_and(|it| it.fract() == 0.0);
    Some(if is_count { seconds as u64 } else { frame })
}
