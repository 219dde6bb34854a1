//! The channels that voices are mixed into, and the route of each channel of a voice.
//!
//! First come the dry channels of [`roomtone_dsp::panning`], and then the input of each reverb.

use fearless_simd::prelude::*;
pub use roomtone_dsp::bits;
use roomtone_dsp::panning::STEREO_AHEAD;
pub use roomtone_dsp::panning::{DRY_CHANNELS, dry_channels, pan, toward};
use roomtone_dsp::{Gain, Plane};

use crate::meter::Loudness;
use crate::{BFormat, Layout, MAX_REVERBS, Panning, Speaker};

pub const CHANNELS: usize = DRY_CHANNELS + MAX_REVERBS;

/// Up to one block of every channel. Most are silent at any time, and cost nothing.
#[repr(C, align(64))]
pub struct Planes {
    planes: [Plane; CHANNELS],
    /// A bit for each that holds sound. The others hold junk.
    written: u32,
    /// What was last measured, if it still holds. A bus often reaches the output unchanged, and
    /// passes three meters on the way.
    loudness: Option<Loudness>,
}

impl Planes {
    pub const SILENT: Self = Self { planes: [[0.0; _]; _], written: 0, loudness: None };

    /// A bit for each channel that holds sound.
    #[inline(always)]
    pub fn written(&self) -> u32 {
        self.written
    }

    /// Silences the channels that have no bit in `channels`.
    #[inline(always)]
    pub fn keep(&mut self, channels: u32) {
        if self.written & !channels != 0 {
            (self.written, self.loudness) = (self.written & channels, None);
        }
    }

    /// The first `frames` frames of a channel that holds sound.
    #[inline(always)]
    pub fn channel(&self, channel: usize, frames: usize) -> &[f32] {
        &self.planes[channel][..frames]
    }

    /// Clamps every sample's magnitude to `most`.
    #[inline(always)]
    pub fn clamp(&mut self, most: f32, frames: usize) {
        for channel in bits(self.written) {
            self.open(channel, frames).iter_mut().for_each(|it| *it = it.clamp(-most, most));
        }
    }

    /// The first `frames` frames of a channel, to be added to.
    #[inline(always)]
    pub fn open(&mut self, channel: usize, frames: usize) -> &mut [f32] {
        let plane = &mut self.planes[channel][..frames];
        self.loudness = None;
        if self.written & 1 << channel == 0 {
            self.written |= 1 << channel;
            plane.fill(0.0);
        }
        plane
    }

    /// The same, with the junk that follows them.
    #[inline(always)]
    pub fn open_whole(&mut self, channel: usize, frames: usize) -> &mut Plane {
        self.open(channel, frames);
        &mut self.planes[channel]
    }

    /// The first `count` channels, whole, each with `frames` frames to be added to.
    #[inline(always)]
    pub fn open_first(&mut self, count: usize, frames: usize) -> &mut [Plane] {
        (0..count).for_each(|channel| _ = self.open(channel, frames));
        &mut self.planes[..count]
    }

    /// Adds `samples`, times `gain`, to the start of a channel.
    #[inline(always)]
    pub fn mix(&mut self, channel: usize, samples: &[f32], gain: Gain) {
        if self.written & 1 << channel == 0 {
            (self.written, self.loudness) = (self.written | 1 << channel, None);
            gain.write(samples, &mut self.planes[channel]);
        } else {
            gain.add(samples, self.open(channel, samples.len()));
        }
    }

    /// Adds those channels of `other` that hold sound, and have a bit in `channels`.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, channels: u32, frames: usize) {
        for channel in bits(other.written & channels) {
            self.loudness = None;
            let (sums, samples) =
                (&mut self.planes[channel][..frames], &other.planes[channel][..frames]);
            if self.written & 1 << channel == 0 {
                sums.copy_from_slice(samples);
            } else {
                sums.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
            }
        }
        self.written |= other.written & channels;
    }

    /// Measures the channels that have a bit in `metered`. Until they are changed, that must
    /// pick the same ones.
    #[inline(always)]
    pub fn loudness<S: Simd>(&mut self, simd: S, metered: u32, frames: usize) -> Loudness {
        let channels = bits(self.written & metered).map(|channel| &self.planes[channel][..frames]);
        match self.loudness {
            Some(known) => known,
            None => *self.loudness.insert(Loudness::of(simd, channels)),
        }
    }
}

/// Where one channel of a voice goes.
#[derive(Clone, Copy)]
pub enum Route {
    /// Panned toward a unit vector.
    Toward([f32; 3]),
    /// Untouched, to the output channel of this number.
    Speaker(usize),
    /// Untouched, to both ears.
    Ears,
    /// Into a first-order sound field, with these gains: omnidirectional, ahead, left and up.
    Field([f32; 4]),
    Nowhere,
}

impl Route {
    pub const EAR_GAIN: f32 = STEREO_AHEAD;

    /// The route of a channel that stands so many `degrees` to the left, from -180 to 180.
    pub fn at_azimuth(layout: Layout, degrees: f32) -> Self {
        // Stereo speakers stand at 30 degrees, and `pan` reaches them at 60.
        let doubled = (2.0 * degrees.abs()).min(degrees.abs().max(60.0)).copysign(degrees);
        Self::Toward(toward(if layout == Layout::Stereo { doubled } else { degrees }))
    }

    /// The route of one channel of a recorded sound field, which faces `ahead`.
    pub fn of_field(format: BFormat, [ahead, up]: [[f32; 3]; 2], channel: usize) -> Self {
        let left = [0, 1, 2].map(|axis| {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            up[next] * ahead[last] - up[last] * ahead[next]
        });
        let (omni, axes) = match format {
            BFormat::AmbiX => (1.0, [left, up, ahead]),
            BFormat::FuMa => (std::f32::consts::SQRT_2, [ahead, left, up]),
        };
        match channel {
            0 => Self::Field([omni, 0.0, 0.0, 0.0]),
            _ => axes
                .get(channel - 1)
                .map_or(Self::Nowhere, |&[x, y, z]| Self::Field([0.0, x, y, z])),
        }
    }

    /// The route of one channel of a sound that has no direction: its own speaker if the layout has
    /// it, and otherwise toward where that speaker would stand.
    pub fn flat(layout: Layout, speakers: &[Speaker], channel: usize, panning: Panning) -> Self {
        use Speaker::*;
        let speaker = speakers[channel];
        let find = |wanted| layout.speakers().iter().position(|&speaker| speaker == wanted);
        if panning == Panning::MatchingSpeakers
            && !matches!(layout, Layout::Mono | Layout::Ambisonic)
        {
            return find(speaker).map_or(Self::Nowhere, Self::Speaker);
        }
        let has_both_pairs = speakers.contains(&SideLeft) && speakers.contains(&BackLeft);
        let is_wide = has_both_pairs || speakers.contains(&BackCentre) || speakers[0] == BackLeft;
        let (side, back) = if is_wide { (90.0, 150.0) } else { (110.0, 135.0) };
        // One pair of surround channels goes by either name.
        let (degrees, other_name) = match speaker {
            _ if speakers.len() == 1 && layout != Layout::Binaural => {
                return Self::Toward(toward(0.0));
            }
            FrontCentre if layout == Layout::Binaural => return Self::Ears,
            LowFrequency => return find(speaker).map_or(Self::Nowhere, Self::Speaker),
            FrontCentre => (0.0, None),
            FrontLeft => (30.0, None),
            FrontRight => (-30.0, None),
            SideLeft => (side, Some(BackLeft)),
            SideRight => (-side, Some(BackRight)),
            BackLeft => (back, Some(SideLeft)),
            BackRight => (-back, Some(SideRight)),
            BackCentre => (180.0, None),
        };
        let is_panned = panning == Panning::VirtualSpeakers && find(LowFrequency).is_some();
        find(speaker)
            .or_else(|| find(other_name.filter(|_| !has_both_pairs)?))
            .filter(|_| !is_panned)
            .map_or(Self::Toward(toward(degrees)), Self::Speaker)
    }
}
