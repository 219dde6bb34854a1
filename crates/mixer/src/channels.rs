//! The channels that voices are mixed into, and how a direction or a speaker maps onto them.
//!
//! The *dry* channels are the output's speakers, then a sound field that is decoded once for all
//! voices. After them comes the input of each reverb.
//!
//! The panning laws give the same levels as OpenAL Soft's, so that a mix carries over.

use fearless_simd::prelude::*;
pub use roomtone_dsp::bits;
use roomtone_dsp::{Gain, Plane};

use crate::binaural::{HARMONICS, harmonics};
use crate::meter::Loudness;
use crate::{Layout, MAX_REVERBS, Panning, Speaker};

/// The most dry channels that any layout has.
pub const DRY_CHANNELS: usize = 2 + HARMONICS;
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

/// The gain in each stereo speaker of a sound straight ahead: -1.5 dB in all.
const STEREO_AHEAD: f32 = 0.5957;

/// How many channels the sound field has.
const fn field_channels(layout: Layout) -> usize {
    match layout {
        Layout::Mono | Layout::Stereo | Layout::Ambisonic => 0,
        Layout::Quad => 3,
        Layout::Surround51 | Layout::Surround71 => 5,
        Layout::Binaural => HARMONICS,
    }
}

/// How many channels the speakers and the sound field have together.
pub const fn dry_channels(layout: Layout) -> usize {
    layout.channels() + field_channels(layout)
}

/// The gain in each dry channel of a sound toward `[ahead, left, up]`, which is shorter than 1
/// for a wide one.
#[inline(always)]
pub fn pan<S: Simd>(simd: S, layout: Layout, direction: [S::f32s; 3]) -> [S::f32s; DRY_CHANNELS] {
    let [ahead, left, up] = direction;
    let one = S::f32s::splat(simd, 1.0);
    let mut gains = [S::f32s::splat(simd, 0.0); DRY_CHANNELS];
    match layout {
        Layout::Mono => gains[0] = one,
        Layout::Stereo => {
            let (ahead, left) = widen_front(simd, ahead, left);
            let centre = ahead.mul_add(STEREO_AHEAD - 0.5, 0.5);
            gains[0] = left.mul_add(0.5, centre);
            gains[1] = left.mul_add(-0.5, centre);
        }
        Layout::Ambisonic => gains[..4].copy_from_slice(&[one, left, up, ahead]),
        Layout::Binaural => gains[2..].copy_from_slice(&harmonics(one, direction)),
        Layout::Quad | Layout::Surround51 | Layout::Surround71 => {
            // 1, then the cosine and sine of the azimuth and of twice the azimuth.
            let circular = [one, ahead, left, ahead * ahead - left * left, ahead * left * 2.0];
            gains[layout.channels()..dry_channels(layout)]
                .copy_from_slice(&circular[..field_channels(layout)]);
        }
    }
    gains
}

/// Makes azimuths in front half as large again, up to 90 degrees, so that what is on screen fills
/// the space between two speakers.
#[inline(always)]
fn widen_front<S: Simd>(simd: S, ahead: S::f32s, left: S::f32s) -> (S::f32s, S::f32s) {
    let radius = ahead.mul_add(ahead, left * left).max(1e-12).sqrt();
    let cosine = (ahead / radius).max(0.5);
    let half_cosine = cosine.mul_add(0.5, 0.5).sqrt();
    // With c the cosine of half the azimuth, 3/2 of it has the cosine c (4c^2 - 3), and the sine
    // of the azimuth times (4c^2 - 1) / 2c.
    let wide_ahead = radius * half_cosine * cosine.mul_add(2.0, -1.0);
    let wide_left = left * (cosine + 0.5) / half_cosine;
    let in_front = ahead.simd_gt(S::f32s::splat(simd, 0.0));
    (in_front.select(wide_ahead, ahead), in_front.select(wide_left.clamp(-radius, radius), left))
}

/// The level unit vector `degrees` to the left of ahead.
pub fn toward(degrees: f32) -> [f32; 3] {
    let (left, ahead) = degrees.to_radians().sin_cos();
    [ahead, left, 0.0]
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
    Nowhere,
}

impl Route {
    pub const EAR_GAIN: f32 = STEREO_AHEAD;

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
