//! What a game asks of a device.

use std::time::Duration;

use roomtone::{Layout, OutputConfig};

use super::loopback::{Ambisonics, LoopbackFormat};
use crate::environment;
use crate::error::{AlcError, Result};
use crate::source::SENDS;
use crate::tokens::*;

/// The fewest and most sources that a context is allowed.
const SOURCES: (usize, usize) = (256, 1 << 16);

/// A lower rate is a habit from slower machines, and would only lose treble.
const LOWEST_RATE: u32 = 44_100;

#[derive(Clone, Copy)]
pub struct Attributes {
    /// For a loopback device.
    pub format: LoopbackFormat,
    rate: Option<u32>,
    pub hrtf: Option<bool>,
    /// What the output mode asks for.
    layout: Option<Layout>,
    pub limiter: Option<bool>,
    pub sources: usize,
    /// How many of `sources` are reported as stereo. Any of them can play any buffer.
    pub stereo_sources: usize,
    pub sends: usize,
}

impl Default for Attributes {
    fn default() -> Self {
        Self {
            format: LoopbackFormat::default(),
            rate: None,
            hrtf: None,
            layout: None,
            limiter: None,
            sources: SOURCES.0,
            stereo_sources: 1,
            sends: 2,
        }
    }
}

impl Attributes {
    /// These attributes, updated by a list of keys and values. The counts that are not given stay
    /// as they were, and keys that mean nothing here are ignored.
    pub fn with(self, pairs: &[[i32; 2]], is_loopback: bool) -> Result<Self, AlcError> {
        let find = |key| pairs.iter().rfind(|pair| pair[0] == key).map(|pair| pair[1]);
        let count = |key| find(key).map(|count| usize::try_from(count).unwrap_or(0));
        let choice = |key| find(key).filter(|it| [ALC_FALSE, ALC_TRUE].contains(it));
        let format = || {
            let keys = [ALC_FREQUENCY, ALC_FORMAT_CHANNELS_SOFT, ALC_FORMAT_TYPE_SOFT];
            let [rate, channels, sample] = keys.map(find);
            let format = LoopbackFormat::new(rate?, channels?, sample?)?;
            if format.layout != Layout::Ambisonic {
                return Some(format);
            }
            let [layout, scaling, order] =
                [ALC_AMBISONIC_LAYOUT_SOFT, ALC_AMBISONIC_SCALING_SOFT, ALC_AMBISONIC_ORDER_SOFT]
                    .map(find);
            Some(LoopbackFormat {
                ambisonics: Some(Ambisonics::new(layout?, scaling?, order?)?),
                ..format
            })
        };
        let hrtf = choice(ALC_HRTF_SOFT).map(|it| it == ALC_TRUE);
        let (layout, hrtf) = match find(ALC_OUTPUT_MODE_SOFT).unwrap_or(ALC_ANY_SOFT) {
            ALC_STEREO_SOFT => (Some(Layout::Stereo), hrtf),
            ALC_STEREO_BASIC_SOFT | ALC_STEREO_UHJ_SOFT => (Some(Layout::Stereo), Some(false)),
            ALC_STEREO_HRTF_SOFT => (Some(Layout::Stereo), Some(true)),
            ALC_MONO_SOFT => (Some(Layout::Mono), hrtf),
            ALC_QUAD_SOFT => (Some(Layout::Quad), hrtf),
            ALC_SURROUND_5_1_SOFT | ALC_SURROUND_6_1_SOFT => (Some(Layout::Surround51), hrtf),
            ALC_SURROUND_7_1_SOFT => (Some(Layout::Surround71), hrtf),
            _ => (None, hrtf),
        };
        let stereo = count(ALC_STEREO_SOURCES).unwrap_or(self.stereo_sources).min(SOURCES.1 / 2);
        let mono = count(ALC_MONO_SOURCES).unwrap_or(self.sources - self.stereo_sources);
        Ok(Self {
            format: if is_loopback { format().ok_or(AlcError::Value)? } else { self.format },
            rate: count(ALC_FREQUENCY).map(|rate| rate as u32).filter(|&rate| rate >= LOWEST_RATE),
            hrtf,
            layout,
            limiter: choice(ALC_OUTPUT_LIMITER_SOFT).map(|it| it == ALC_TRUE),
            sources: (mono + stereo).clamp(SOURCES.0, SOURCES.1),
            stereo_sources: stereo,
            sends: count(ALC_MAX_AUXILIARY_SENDS).unwrap_or(self.sends).min(SENDS),
        })
    }

    pub fn loopback_output(&self) -> OutputConfig {
        let LoopbackFormat { rate, layout, .. } = self.format;
        let is_binaural = self.hrtf == Some(true) && layout == Layout::Stereo;
        let layout = if is_binaural { Layout::Binaural } else { layout };
        OutputConfig { rate: Some(rate), layout: Some(layout), ..OutputConfig::default() }
    }

    /// The player's variables count where the game has made no choice.
    pub fn output(&self, device: Option<String>) -> OutputConfig {
        let layouts = "mono, stereo, binaural, quad, 5.1 or 7.1";
        let players = environment::read("ROOMTONE_LAYOUT", layouts, |text| {
            Layout::ALL.into_iter().find(|layout| layout.name().eq_ignore_ascii_case(text))
        });
        let layout = match (self.layout, self.hrtf) {
            (None | Some(Layout::Stereo), Some(true)) => Some(Layout::Binaural),
            (Some(Layout::Stereo), None) if players == Some(Layout::Binaural) => players,
            (None, Some(false)) => players.filter(|&layout| layout != Layout::Binaural),
            (games, _) => games.or(players),
        };
        let detect_headphones = self.hrtf.is_none() && players.is_none();
        let latency =
            environment::read("ROOMTONE_LATENCY", "a whole number of milliseconds", |text| {
                text.parse().ok().map(Duration::from_millis)
            });
        let latency = latency.unwrap_or(OutputConfig::default().latency);
        OutputConfig {
            device,
            fall_back: true,
            layout,
            detect_headphones,
            rate: self.rate,
            latency,
        }
    }
}
