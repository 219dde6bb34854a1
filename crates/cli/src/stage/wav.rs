//! WAV files of 32-bit floats.
//!
//! `hound` would give every layout the first speakers in WAV's list, which is wrong for quad, 5.1
//! and 7.1.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use roomtone::{Layout, Speaker};
use roomtone_files::{InputPath, Output};

use crate::scene::RATE;

const SAMPLE_BYTES: u16 = 4;
const SAMPLE_BITS: u16 = 8 * SAMPLE_BYTES;

/// What the RIFF chunk holds besides samples and the format's extension: `WAVE`, `fmt `, `fact`,
/// and the head of `data`.
const OVERHEAD: u32 = 4 + 26 + 12 + 8;

/// `WAVE_FORMAT_IEEE_FLOAT`, `WAVE_FORMAT_EXTENSIBLE` and `KSDATAFORMAT_SUBTYPE_IEEE_FLOAT`.
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;
const FLOAT_SUBTYPE: &[u8; 16] = b"\x03\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";

/// Extensions that would make a WAV file pass for what it is not.
const OTHER_FORMATS: [&str; 7] = ["aiff", "flac", "m4a", "mp3", "oga", "ogg", "opus"];

pub fn max_frames(layout: Layout) -> u64 {
    let overhead = OVERHEAD + format(layout).1.len() as u32;
    u64::from(u32::MAX - overhead) / (u64::from(SAMPLE_BYTES) * layout.channels() as u64)
}

/// A file of a known length, which appears under its name only once it is committed.
pub struct WavFile {
    writer: BufWriter<Output>,
    samples_left: usize,
}

impl WavFile {
    /// `frames` must be within [`max_frames`].
    pub fn create(path: &Path, layout: Layout, frames: u64) -> io::Result<Self> {
        if OTHER_FORMATS.iter().any(|it| InputPath::new(path).has_extension(it)) {
            return Err(io::Error::other("only WAV is written, so end the name in .wav"));
        }
        let mut writer = BufWriter::with_capacity(1 << 16, Output::create(path)?);
        writer.write_all(&header(layout, frames as u32))?;
        Ok(Self { writer, samples_left: frames as usize * layout.channels() })
    }

    /// Appends as many interleaved samples as there is room for.
    pub fn write(&mut self, samples: &[f32]) -> io::Result<()> {
        let samples = &samples[..samples.len().min(self.samples_left)];
        self.samples_left -= samples.len();
        let mut samples = samples.iter();
        samples.try_for_each(|sample| self.writer.write_all(&sample.to_le_bytes()))
    }

    pub fn is_full(&self) -> bool {
        self.samples_left == 0
    }

    pub fn commit(self) -> io::Result<()> {
        self.writer.into_inner()?.commit()
    }
}

fn header(layout: Layout, frames: u32) -> Vec<u8> {
    let channels = layout.channels() as u16;
    let frame_bytes = channels * SAMPLE_BYTES;
    let data_bytes = frames * u32::from(frame_bytes);
    let (tag, extension) = format(layout);
    let fields: &[&[u8]] = &[
        b"RIFF",
        &(OVERHEAD + extension.len() as u32 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &(18 + extension.len() as u32).to_le_bytes(),
        &tag.to_le_bytes(),
        &channels.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &SAMPLE_BITS.to_le_bytes(),
        &(extension.len() as u16).to_le_bytes(),
        &extension,
        b"fact",
        &4_u32.to_le_bytes(),
        &frames.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    fields.concat()
}

/// The format's tag and extension. More programs read the plain form, and sox warns of the other,
/// so only surround, which must name its speakers, is extensible, and ambisonics, whose mask of
/// zero says that it has none.
fn format(layout: Layout) -> (u16, Vec<u8>) {
    if layout.channels() <= 2 {
        return (FLOAT, Vec::new());
    }
    let mask: u32 = layout.speakers().iter().map(mask_bit).sum();
    (EXTENSIBLE, [&SAMPLE_BITS.to_le_bytes()[..], &mask.to_le_bytes(), FLOAT_SUBTYPE].concat())
}

fn mask_bit(speaker: &Speaker) -> u32 {
    match speaker {
        Speaker::FrontLeft => 0x1,
        Speaker::FrontRight => 0x2,
        Speaker::FrontCentre => 0x4,
        Speaker::LowFrequency => 0x8,
        Speaker::BackLeft => 0x10,
        Speaker::BackRight => 0x20,
        Speaker::BackCentre => 0x100,
        Speaker::SideLeft => 0x200,
        Speaker::SideRight => 0x400,
    }
}
