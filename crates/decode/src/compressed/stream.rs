//! Decoding packets into exactly the frames that were asked for.

use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::default::codecs::{FlacDecoder, MpaDecoder, VorbisDecoder};

use super::packets::{Packets, corrupt, ended_early};
use super::{Timeline, contain_panic};
use crate::{DecodeError, Frames, SampleFormat};

pub(super) struct Stream {
    packets: Packets,
    decoder: Box<dyn AudioDecoder>,
    timeline: Timeline,
    channels: usize,
    /// `I16` where that loses nothing, or else `F32`.
    pub sample: SampleFormat,
    /// The time of the next frame to be read.
    position: i64,
    /// The last packet's samples, interleaved.
    block: Vec<u8>,
    /// The time at which `block` ends; none until a packet is decoded after a rewind.
    block_end: Option<i64>,
}

impl Stream {
    pub fn new(mut packets: Packets, timeline: Timeline) -> Result<Self, DecodeError> {
        packets.rewind_to(0)?;
        let is_short = packets.codec.codec == CODEC_ID_FLAC
            && packets.codec.bits_per_sample.is_some_and(|bits| bits <= 16);
        Ok(Self {
            decoder: open_decoder(&packets.codec)?,
            channels: packets.channels(),
            sample: if is_short { SampleFormat::I16 } else { SampleFormat::F32 },
            position: timeline.sound.start,
            block: Vec::new(),
            block_end: None,
            packets,
            timeline,
        })
    }

    fn frame_bytes(&self) -> usize {
        self.channels * self.sample.bytes()
    }

    fn copy(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        let (start, end) = (self.position, self.time_after(self.position, frames as u64));
        while self.position < end {
            match self.block_end {
                Some(block_end) if block_end > self.position => {
                    let bytes_to = |time: i64| (time - self.position) as usize * self.frame_bytes();
                    let unread = &self.block[self.block.len() - bytes_to(block_end)..];
                    let stop = end.min(block_end);
                    out.extend_from_slice(&unread[..bytes_to(stop)]);
                    self.position = stop;
                }
                _ => self.decode_packet()?,
            }
        }
        if start < end && end == self.timeline.sound.end {
            // Only reading on shows a chained Ogg stream that has the same serial number.
            self.packets.last()?;
        }
        Ok((end - start) as usize)
    }

    /// Moves `block` on by a packet. It never starts later than `position`.
    fn decode_packet(&mut self) -> Result<(), DecodeError> {
        let Some((packet, times)) = self.packets.next()? else {
            return self.fill_to_end();
        };
        if self.block_end.is_none() && times.end <= self.position - self.timeline.lead_in {
            return Ok(());
        }
        let decoded = self.decoder.decode(&packet).map_err(corrupt)?;
        let frames = decoded.frames() as i64;
        // Frames are counted from the first packet on, since some encoders' timestamps wander.
        let start = self.block_end.unwrap_or(times.end - frames);
        let is_in_place = times.end.abs_diff(start + frames) <= self.timeline.tolerance;
        if !is_in_place || start > self.position || decoded.num_planes() != self.channels {
            return Err(DecodeError::Corrupt(format!(
                "its {} data is damaged near frame {}",
                self.packets.format,
                self.position - self.timeline.sound.start
            )));
        }
        match self.sample {
            SampleFormat::I16 => decoded.copy_bytes_to_vec_interleaved_as::<i16>(&mut self.block),
            _ => decoded.copy_bytes_to_vec_interleaved_as::<f32>(&mut self.block),
        }
        if cfg!(target_endian = "big") {
            self.block.chunks_exact_mut(self.sample.bytes()).for_each(<[u8]>::reverse);
        }
        self.block_end = Some(start + frames);
        Ok(())
    }

    /// The packets have run out. Silence makes up a shortfall that is within the tolerance.
    fn fill_to_end(&mut self) -> Result<(), DecodeError> {
        let sound = &self.timeline.sound;
        let missing = sound.end.abs_diff(self.position);
        if missing > self.timeline.tolerance {
            let (format, length) = (self.packets.format, sound.end - sound.start);
            let detail = format!("the last {missing} of its {length} {format} frames are missing");
            return Err(ended_early(format, detail));
        }
        self.block = vec![0; missing as usize * self.frame_bytes()];
        self.block_end = Some(sound.end);
        Ok(())
    }

    fn go_to(&mut self, time: i64) -> Result<(), DecodeError> {
        if time != self.position && time < self.timeline.sound.end {
            let start = time - self.timeline.lead_in;
            self.packets.rewind_to(start.min(self.timeline.seek_limit))?;
            self.decoder.reset();
            self.block_end = None;
        }
        self.position = time;
        Ok(())
    }

    /// `frames` later than `time`, or the end of the sound if that is sooner.
    fn time_after(&self, time: i64, frames: u64) -> i64 {
        time.saturating_add_unsigned(frames).min(self.timeline.sound.end)
    }

    /// A failure leaves the stream at its end, which only a rewind leaves.
    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        contain_panic(self.packets.format, || work(self))
            .inspect_err(|_| self.position = self.timeline.sound.end)
    }
}

impl Frames for Stream {
    fn read(&mut self, frames: usize, out: &mut Vec<u8>) -> Result<usize, DecodeError> {
        self.attempt(|stream| stream.copy(frames, out))
    }

    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        let time = self.time_after(self.timeline.sound.start, frame);
        self.attempt(|stream| stream.go_to(time))
    }
}

fn open_decoder(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, DecodeError> {
    fn boxed(
        decoder: Result<impl AudioDecoder + 'static, Error>,
    ) -> Result<Box<dyn AudioDecoder>, DecodeError> {
        Ok(Box::new(decoder.map_err(corrupt)?))
    }
    // The timeline does the trimming.
    let options = AudioDecoderOptions::default().gapless(false);
    match codec.codec {
        CODEC_ID_VORBIS => boxed(VorbisDecoder::try_new(codec, &options)),
        CODEC_ID_FLAC => boxed(FlacDecoder::try_new(codec, &options)),
        CODEC_ID_MP3 => boxed(MpaDecoder::try_new(codec, &options)),
        _ => Err(DecodeError::Unrecognised),
    }
}
