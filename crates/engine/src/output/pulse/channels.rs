//! Between layouts and PulseAudio's channel maps.

use pulseaudio::protocol::{ChannelMap, ChannelPosition};
use roomtone_mixer::{Layout, Speaker};

/// The largest layout for which the sink has every speaker.
///
/// Counting channels would not do: a studio interface has many, and no surround speakers.
pub fn best_layout(sink: &ChannelMap) -> Layout {
    let fits = |layout: &Layout| stream_map(*layout, sink).into_iter().all(|it| has(sink, it));
    [Layout::Surround71, Layout::Surround51, Layout::Quad].into_iter().find(fits).unwrap_or(
        match sink.num_channels() {
            1 => Layout::Mono,
            _ => Layout::Stereo,
        },
    )
}

/// Labels a layout's channels for playing on `sink`.
pub fn stream_map(layout: Layout, sink: &ChannelMap) -> ChannelMap {
    use ChannelPosition::*;
    // Most 5.1 sinks call their surround pair "rear". Under another name, the server would remix.
    let sides_are_rear = layout == Layout::Surround51 && !has(sink, SideLeft);
    ChannelMap::new(layout.speakers().iter().map(|speaker| match speaker {
        _ if layout == Layout::Mono => Mono,
        Speaker::SideLeft if sides_are_rear => RearLeft,
        Speaker::SideRight if sides_are_rear => RearRight,
        Speaker::FrontLeft => FrontLeft,
        Speaker::FrontRight => FrontRight,
        Speaker::FrontCentre => FrontCenter,
        Speaker::LowFrequency => Lfe,
        Speaker::BackLeft => RearLeft,
        Speaker::BackRight => RearRight,
        Speaker::BackCentre => RearCenter,
        Speaker::SideLeft => SideLeft,
        Speaker::SideRight => SideRight,
    }))
}

fn has(map: &ChannelMap, position: ChannelPosition) -> bool {
    map.into_iter().any(|it| it == position)
}

#[cfg(test)]
mod tests {
    use super::ChannelPosition::*;
    use super::*;

    #[test]
    fn the_layout_follows_the_speakers_and_not_their_number() {
        let with_fronts = |rest: &[ChannelPosition]| {
            best_layout(&ChannelMap::new([&[FrontLeft, FrontRight], rest].concat()))
        };
        let rear = [RearLeft, RearRight, FrontCenter, Lfe];
        let side = [FrontCenter, Lfe, SideLeft, SideRight];
        assert_eq!(best_layout(&ChannelMap::mono()), Layout::Mono);
        assert_eq!(with_fronts(&[Lfe]), Layout::Stereo);
        assert_eq!(with_fronts(&[Aux0, Aux1, Aux2, Aux3]), Layout::Stereo);
        assert_eq!(with_fronts(&rear[..3]), Layout::Quad);
        assert_eq!(with_fronts(&rear), Layout::Surround51);
        assert_eq!(with_fronts(&side), Layout::Surround51);
        let both = [&rear[..2], &side].concat();
        assert_eq!(with_fronts(&both), Layout::Surround71);
    }
}
