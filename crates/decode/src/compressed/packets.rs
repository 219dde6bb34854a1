//! A compressed file's packets, in order, from symphonia's readers.

use std::io::ErrorKind;
use std::ops::Range;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::Tag;
use symphonia::core::packet::Packet;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader};

use super::contain_panic;
use super::source::Source;
use crate::DecodeError;
use crate::container::Format;
use crate::input::Bytes;

/// Timestamps are held within ± this, far past any real length, so that sums of them cannot
/// overflow.
pub(super) const MAX_TIME: i64 = 1 << 60;

pub(super) struct Packets {
    pub format: Format,
    pub track: Track,
    pub codec: AudioCodecParameters,
    bytes: Bytes,
    reader: Box<dyn FormatReader>,
    /// The time at which the last packet ended.
    end: i64,
}

impl Packets {
    pub fn open(bytes: &Bytes, format: Format) -> Result<Self, DecodeError> {
        let reader =
            open_reader(bytes.clone(), format).map_err(|error| translate(error, format))?;
        let [track] = reader.tracks() else {
            return Err(several_streams());
        };
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        Ok(Self {
            format,
            track: track.clone(),
            codec: codec.ok_or(DecodeError::Unrecognised)?.clone(),
            end: -i64::from(track.delay.unwrap_or(0)),
            bytes: bytes.clone(),
            reader,
        })
    }

    pub fn rate(&self) -> u32 {
        self.codec.sample_rate.unwrap_or(0)
    }

    pub fn channels(&self) -> usize {
        self.codec.channels.as_ref().map_or(0, |set| set.count())
    }

    pub fn tags(&mut self) -> Vec<Tag> {
        let metadata = self.reader.metadata();
        metadata.current().map_or(Vec::new(), |it| it.media.tags.clone())
    }

    /// The next packet, and the times of the frames that it decodes to.
    ///
    /// The end of the bytes is the end of the packets: the caller judges whether it came too soon.
    pub fn next(&mut self) -> Result<Option<(Packet, Range<i64>)>, DecodeError> {
        loop {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) => packet,
                Err(error) if !is_end(&error) => return Err(translate(error, self.format)),
                _ => return Ok(None),
            };
            let (start, frames) = match self.format {
                Format::Ogg | Format::Flac => (packet.pts.get(), packet.block_dur().get() as i64),
                // A tag between joined files can look like a packet of another layer. Symphonia's
                // timestamps count those, and its `block_dur` counts trimmed frames twice.
                Format::Mp3 if !is_layer_3(&packet) => continue,
                Format::Mp3 => (self.end, self.mp3_packet_frames()),
            };
            let start = start.clamp(-MAX_TIME, MAX_TIME);
            self.end = start + frames;
            return Ok(Some((packet, start..self.end)));
        }
    }

    /// The rates below MPEG-1's have packets half as long.
    pub fn mp3_packet_frames(&self) -> i64 {
        if self.rate() >= 32_000 { 1152 } else { 576 }
    }

    /// Reads on to the last packet, and returns it as [`next`](Self::next) would.
    pub fn last(&mut self) -> Result<Option<(Packet, Range<i64>)>, DecodeError> {
        let mut last = None;
        while let Some(next) = self.next()? {
            last = Some(next);
        }
        Ok(last)
    }

    /// Goes to a packet that starts at or before `time`, or else to the first packet.
    pub fn rewind_to(&mut self, time: i64) -> Result<(), DecodeError> {
        // A reader that has been used cannot be trusted to seek: FLAC's remembers its last frame,
        // and then passes over all earlier ones.
        *self = Self::open(&self.bytes, self.format)?;
        if time > 0 {
            let (ts, track_id) = (time.into(), self.track.id);
            let to = SeekTo::Timestamp { ts, track_id };
            let landed = contain_panic(self.format, || {
                self.reader.seek(SeekMode::Accurate, to).map_err(corrupt)
            });
            // FLAC's bisection fails if it probes within the last frame.
            if !landed.is_ok_and(|landed| landed.actual_ts <= ts) {
                return self.rewind_to(0);
            }
        }
        Ok(())
    }
}

fn open_reader(bytes: Bytes, format: Format) -> Result<Box<dyn FormatReader>, Error> {
    let source = Box::new(Source::new(bytes, format)?);
    let stream = MediaSourceStream::new(source, Default::default());
    Ok(match format {
        Format::Ogg => Box::new(OggReader::try_new(stream, Default::default())?),
        Format::Flac => Box::new(FlacReader::try_new(stream, Default::default())?),
        Format::Mp3 => Box::new(MpaReader::try_new(stream, Default::default())?),
    })
}

fn is_layer_3(packet: &Packet) -> bool {
    matches!(*packet.data, [_, byte, ..] if byte >> 1 & 3 == 1)
}

fn is_end(error: &Error) -> bool {
    matches!(error, Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

fn translate(error: Error, format: Format) -> DecodeError {
    match error {
        _ if is_end(&error) => ended_early(format, format!("it holds no whole {format} packet")),
        Error::IoError(error) => error.into(),
        Error::ResetRequired => several_streams(),
        _ => corrupt(error),
    }
}

/// For any error of a decoder. It is given whole packets, so even its I/O errors mean bad data.
pub(super) fn corrupt(error: Error) -> DecodeError {
    DecodeError::Corrupt(match error {
        Error::DecodeError(cause) | Error::Unsupported(cause) => cause.into(),
        _ => error.to_string(),
    })
}

/// For packets that run out too soon.
pub(super) fn ended_early(format: Format, detail: String) -> DecodeError {
    match format {
        // Its last page was found whole, so what is missing is further in.
        Format::Ogg => DecodeError::Corrupt(detail),
        _ => DecodeError::Truncated(detail),
    }
}

pub(super) fn several_streams() -> DecodeError {
    DecodeError::Unsupported("Ogg with chained or multiplexed streams".into())
}
