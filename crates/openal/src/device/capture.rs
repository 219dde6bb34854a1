//! A capture device. The microphone is open only between a start and a stop.

use std::time::Duration;

use roomtone::{CaptureConfig, DeviceStatus, Microphone, OUTPUT_RATES, SampleFormat};

use super::encoding::encode;
use super::endpoints::{Direction, Endpoint};
use crate::error::{AlcError, Result, require, warn};
use crate::format::{Channels, Encoding, Format};
use crate::tokens::*;

/// What is kept for a game that asks for less, so that a slow frame loses nothing.
const LEAST_CAPACITY: Duration = Duration::from_millis(250);

pub struct Capture {
    pub input: Endpoint,
    config: CaptureConfig,
    format: Format,
    /// The token of the samples' type.
    sample: i32,
    microphone: Option<Microphone>,
    /// What has been taken from a microphone, and not yet by the game.
    held: Vec<f32>,
}

impl Capture {
    pub fn new(name: Option<&str>, rate: i32, token: i32, frames: i32) -> Result<Self, AlcError> {
        require(frames > 0, AlcError::Value)?;
        let format = Format::new(token, rate.max(1), 0).or(Err(AlcError::Enum))?;
        let sample = match format.encoding {
            Encoding::Pcm(SampleFormat::U8) => ALC_UNSIGNED_BYTE_SOFT,
            Encoding::Pcm(SampleFormat::I16) => ALC_SHORT_SOFT,
            Encoding::Pcm(SampleFormat::F32) => ALC_FLOAT_SOFT,
            _ => return Err(AlcError::Enum),
        };
        if !matches!(format.channels, Channels::Usual(1 | 2))
            || !OUTPUT_RATES.contains(&format.rate)
        {
            warn("capture must be mono or stereo, at 8,000 to 192,000 Hz");
            return Err(AlcError::Value);
        }
        let input = Direction::Capture.find(name)?;
        let config = CaptureConfig {
            device: input.id.clone(),
            rate: format.rate,
            is_stereo: format.channels.count() == 2,
            capacity: (Duration::from_secs(frames as u64) / format.rate).max(LEAST_CAPACITY),
        };
        Ok(Self { input, config, format, sample, microphone: None, held: Vec::new() })
    }

    pub fn start(&mut self) {
        self.microphone.get_or_insert_with(|| Microphone::open(self.config.clone()));
    }

    /// What has been recorded can still be read, as far as the capacity goes.
    pub fn stop(&mut self) {
        let capacity = (self.config.capacity.as_secs_f64() * f64::from(self.format.rate)).ceil();
        self.hold(self.available().min(capacity as usize));
        self.microphone = None;
    }

    /// In frames.
    pub fn available(&self) -> usize {
        self.held.len() / self.format.channels.count()
            + self.microphone.as_ref().map_or(0, Microphone::available)
    }

    /// The bytes of so many frames, if they are available.
    pub fn read(&mut self, frames: usize) -> Result<Vec<u8>, AlcError> {
        require(frames <= self.available(), AlcError::Value)?;
        self.hold(frames);
        let mut bytes = vec![0; frames * self.format.block_bytes];
        encode(
            self.sample,
            self.held.drain(..frames * self.format.channels.count()).as_slice(),
            &mut bytes,
        );
        Ok(bytes)
    }

    pub fn is_connected(&self) -> bool {
        !self
            .microphone
            .as_ref()
            .is_some_and(|it| matches!(it.status(), DeviceStatus::Unavailable { .. }))
    }

    /// Takes from the microphone until so many frames are held. They must be available.
    fn hold(&mut self, frames: usize) {
        let start = self.held.len();
        self.held.resize(start.max(frames * self.format.channels.count()), 0.0);
        if let Some(microphone) = &mut self.microphone {
            microphone.read(&mut self.held[start..]);
        }
    }
}
