//! Speakers, and the sets of them that an output or a clip can have.

use std::fmt;
use std::ops::RangeInclusive;

/// The sample rates that the output may have, in Hz.
pub const OUTPUT_RATES: RangeInclusive<u32> = 8_000..=192_000;

/// Where a channel of a clip, or of the output, is meant to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Speaker {
    /// Also the left ear of headphones.
    FrontLeft,
    /// Also the right ear of headphones.
    FrontRight,
    /// Also the one channel of mono.
    FrontCentre,
    /// The subwoofer.
    LowFrequency,
    /// Behind, on the left.
    BackLeft,
    /// Behind, on the right.
    BackRight,
    /// Straight behind.
    BackCentre,
    /// On the left.
    SideLeft,
    /// On the right.
    SideRight,
}

use Speaker::*;

impl Speaker {
    /// The speakers that 1 to 8 unnamed channels usually stand for, in WAV's order.
    pub const fn usual(channels: usize) -> Option<&'static [Speaker]> {
        Some(match channels {
            1 => Layout::Mono.speakers(),
            2 => Layout::Stereo.speakers(),
            3 => &[FrontLeft, FrontRight, FrontCentre],
            4 => Layout::Quad.speakers(),
            5 => &[FrontLeft, FrontRight, FrontCentre, SideLeft, SideRight],
            6 => Layout::Surround51.speakers(),
            7 => {
                &[FrontLeft, FrontRight, FrontCentre, LowFrequency, BackCentre, SideLeft, SideRight]
            }
            8 => Layout::Surround71.speakers(),
            _ => return None,
        })
    }
}

/// What the output is mixed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    /// One speaker.
    Mono,
    /// Two speakers. Safe on headphones too.
    #[default]
    Stereo,
    /// Headphones, through a head-related transfer function (HRTF).
    Binaural,
    /// Four speakers, one in each corner.
    Quad,
    /// 5.1 surround.
    Surround51,
    /// 7.1 surround.
    Surround71,
    /// First-order ambisonics, for offline renders and for a game's own decoder.
    ///
    /// The format is AmbiX: the channels are W, Y, Z and X, with SN3D weights. X is ahead, Y left
    /// and Z up, and W is an omnidirectional microphone with a gain of 1.
    #[doc(alias = "AmbiX", alias = "B-format")]
    Ambisonic,
}

impl Layout {
    /// Every layout of speakers or headphones, fewest channels first: all but [`Self::Ambisonic`].
    pub const ALL: [Layout; 6] =
        [Self::Mono, Self::Stereo, Self::Binaural, Self::Quad, Self::Surround51, Self::Surround71];

    /// The speaker of each channel in an interleaved frame. The order is WAV's.
    /// [`Self::Ambisonic`] has none.
    #[inline]
    pub const fn speakers(self) -> &'static [Speaker] {
        match self {
            Self::Ambisonic => &[],
            Self::Mono => &[FrontCentre],
            Self::Stereo | Self::Binaural => &[FrontLeft, FrontRight],
            Self::Quad => &[FrontLeft, FrontRight, BackLeft, BackRight],
            Self::Surround51 => {
                &[FrontLeft, FrontRight, FrontCentre, LowFrequency, SideLeft, SideRight]
            }
            Self::Surround71 => &[
                FrontLeft,
                FrontRight,
                FrontCentre,
                LowFrequency,
                BackLeft,
                BackRight,
                SideLeft,
                SideRight,
            ],
        }
    }

    /// Samples in one interleaved frame.
    #[inline]
    pub const fn channels(self) -> usize {
        match self {
            Self::Ambisonic => 4,
            _ => self.speakers().len(),
        }
    }

    /// `mono`, `stereo`, `binaural`, `quad`, `5.1`, `7.1` or `ambisonic`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mono => "mono",
            Self::Stereo => "stereo",
            Self::Binaural => "binaural",
            Self::Quad => "quad",
            Self::Surround51 => "5.1",
            Self::Surround71 => "7.1",
            Self::Ambisonic => "ambisonic",
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
