//! What to ask of WASAPI and of Core Audio, as pure functions of what cpal reports of a device.

use std::ops::RangeInclusive;

use roomtone_dsp::{Layout, OUTPUT_RATES};

use super::channels::best_layout;
use super::format::Format;
use crate::Device;

/// A device plays one period while the next is filled.
const PERIODS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Wasapi,
    CoreAudio,
}

/// A configuration that a device supports.
pub struct Offer {
    pub channels: usize,
    pub rates: RangeInclusive<u32>,
}

/// In frames.
#[derive(Debug, PartialEq, Eq)]
pub struct Buffering {
    /// What to give cpal as the buffer's size.
    pub request: Option<u32>,
    /// What is then held between the mixer and the device.
    pub held: u32,
}

impl System {
    /// The layout of a device with so many outputs. Windows has as many as the player has said that
    /// there are speakers. Core Audio counts every jack of an audio interface, and cpal names none.
    pub fn layout(self, channels: usize) -> Layout {
        best_layout(if self == Self::CoreAudio { channels.min(2) } else { channels })
    }

    /// The format that is nearest to `wanted`, and the number of the first offer that has it. With no
    /// number, it is to be played in the device's default configuration, which is not among the offers
    /// of a device that has several streams.
    pub fn negotiate(
        self,
        device: &Device,
        offers: &[Offer],
        wanted: Format,
    ) -> Option<(Format, Option<usize>)> {
        // For any other rate than the device's, cpal would set Core Audio's clock for every program.
        let first = if self == Self::CoreAudio { device.rate } else { wanted.rate };
        let rates = [first, device.rate, 48_000].into_iter().filter(|it| OUTPUT_RATES.contains(it));
        let mut formats = [wanted.layout, device.layout]
            .into_iter()
            .flat_map(|layout| rates.clone().map(move |rate| Format { rate, layout }));
        formats.find_map(|format| {
            let channels = format.layout.channels().max(device.channels);
            let offer = offers
                .iter()
                .position(|it| it.channels == channels && it.rates.contains(&format.rate));
            let is_default = (channels, format.rate) == (device.channels, device.rate);
            (offer.is_some() || is_default).then_some((format, offer))
        })
    }

    /// How to hold `latency` frames, given the sizes that the device reports.
    pub fn buffering(self, latency: u32, sizes: Option<RangeInclusive<u32>>) -> Buffering {
        match (self, sizes) {
            // It reports its period as both the least and the most, and takes the whole buffer's size.
            (Self::Wasapi, sizes) => {
                let held = latency.max(sizes.map_or(0, |it| it.start() * PERIODS));
                Buffering { request: Some(held), held }
            }
            (Self::CoreAudio, Some(sizes)) => {
                let period = (latency / PERIODS).min(*sizes.end()).max(*sizes.start());
                Buffering { request: Some(period), held: period * PERIODS }
            }
            (Self::CoreAudio, None) => Buffering { request: None, held: latency },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::System::*;
    use super::*;
    use crate::output::tests::mock::device;

    const STEREO_44: Format = Format { rate: 44_100, layout: Layout::Stereo };
    const STEREO_48: Format = Format { rate: 48_000, layout: Layout::Stereo };
    const ANY_RATE: [Offer; 1] = [Offer { channels: 2, rates: 8_000..=384_000 }];

    #[test]
    fn only_wasapi_is_asked_for_another_rate_than_the_devices() {
        let speakers = device("Speakers", 48_000, Layout::Stereo);
        assert_eq!(Wasapi.negotiate(&speakers, &ANY_RATE, STEREO_44), Some((STEREO_44, Some(0))));
        assert_eq!(
            CoreAudio.negotiate(&speakers, &ANY_RATE, STEREO_44),
            Some((STEREO_48, Some(0)))
        );
    }

    #[test]
    fn a_device_that_is_too_fast_for_the_mixer_is_slowed_if_it_can_be() {
        let dac = device("DAC", 384_000, Layout::Stereo);
        assert_eq!(CoreAudio.negotiate(&dac, &ANY_RATE, STEREO_44), Some((STEREO_48, Some(0))));
        assert_eq!(CoreAudio.negotiate(&dac, &[], STEREO_44), None);
    }

    #[test]
    fn a_device_with_several_streams_plays_in_its_default_configuration() {
        let aggregate = Device { channels: 10, ..device("Aggregate", 48_000, Layout::Stereo) };
        assert_eq!(CoreAudio.negotiate(&aggregate, &ANY_RATE, STEREO_44), Some((STEREO_48, None)));
    }

    #[test]
    fn an_audio_interface_is_stereo_unless_the_game_asks_for_more() {
        assert_eq!(
            [1, 4, 8].map(|it| CoreAudio.layout(it)),
            [Layout::Mono, Layout::Stereo, Layout::Stereo]
        );
        assert_eq!(Wasapi.layout(8), Layout::Surround71);
        let surround = Format { layout: Layout::Surround51, ..STEREO_48 };
        for (channels, expected) in [(8, surround), (4, STEREO_48)] {
            let interface = Device { channels, ..device("Interface", 48_000, Layout::Stereo) };
            assert_eq!(CoreAudio.negotiate(&interface, &[], surround), Some((expected, None)));
        }
    }

    #[test]
    fn wasapi_is_given_the_whole_latency_and_core_audio_one_period() {
        let holding = |request, held| Buffering { request: Some(request), held };
        assert_eq!(Wasapi.buffering(4_800, Some(480..=480)), holding(4_800, 4_800));
        assert_eq!(Wasapi.buffering(240, Some(480..=480)), holding(960, 960));
        assert_eq!(CoreAudio.buffering(1_200, Some(15..=4_096)), holding(600, 1_200));
        assert_eq!(CoreAudio.buffering(24_000, Some(15..=4_096)), holding(4_096, 8_192));
    }
}
