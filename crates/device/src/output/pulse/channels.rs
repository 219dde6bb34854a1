//! Between layouts and PulseAudio's channel maps, which have a position for each channel.

use roomtone_dsp::{Layout, Speaker};

// Values of `pa_channel_position_t`.
const MONO: u8 = 0;
const FRONT_LEFT: u8 = 1;
const FRONT_RIGHT: u8 = 2;
const FRONT_CENTER: u8 = 3;
const REAR_CENTER: u8 = 4;
const REAR_LEFT: u8 = 5;
const REAR_RIGHT: u8 = 6;
const LFE: u8 = 7;
const SIDE_LEFT: u8 = 10;
const SIDE_RIGHT: u8 = 11;

/// The largest layout for which the sink has every speaker.
///
/// Counting channels would not do: a studio interface has many, and no surround speakers.
pub fn best_layout(sink: &[u8]) -> Layout {
    let fits = |layout: &Layout| stream_map(*layout, sink).iter().all(|it| sink.contains(it));
    let surround = [Layout::Surround71, Layout::Surround51, Layout::Quad].into_iter().find(fits);
    surround.unwrap_or(if sink.len() == 1 { Layout::Mono } else { Layout::Stereo })
}

/// Labels a layout's channels for playing on `sink`.
pub fn stream_map(layout: Layout, sink: &[u8]) -> Vec<u8> {
    // Most 5.1 sinks call their surround pair "rear". Under another name, the server would remix.
    let sides_are_rear = layout == Layout::Surround51 && !sink.contains(&SIDE_LEFT);
    let position = |speaker: &Speaker| match speaker {
        _ if layout == Layout::Mono => MONO,
        Speaker::SideLeft if sides_are_rear => REAR_LEFT,
        Speaker::SideRight if sides_are_rear => REAR_RIGHT,
        Speaker::FrontLeft => FRONT_LEFT,
        Speaker::FrontRight => FRONT_RIGHT,
        Speaker::LowFrequency => LFE,
        Speaker::BackLeft => REAR_LEFT,
        Speaker::BackRight => REAR_RIGHT,
        Speaker::BackCentre => REAR_CENTER,
        Speaker::SideLeft => SIDE_LEFT,
        Speaker::SideRight => SIDE_RIGHT,
        _ => FRONT_CENTER,
    };
    layout.speakers().iter().map(position).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_follows_the_speakers_and_not_their_number() {
        let with_fronts = |rest: &[u8]| best_layout(&[&[FRONT_LEFT, FRONT_RIGHT], rest].concat());
        let rear = [REAR_LEFT, REAR_RIGHT, FRONT_CENTER, LFE];
        let side = [FRONT_CENTER, LFE, SIDE_LEFT, SIDE_RIGHT];
        let auxiliary = [12, 13, 14, 15];
        assert_eq!(best_layout(&[MONO]), Layout::Mono);
        assert_eq!(with_fronts(&[LFE]), Layout::Stereo);
        assert_eq!(with_fronts(&auxiliary), Layout::Stereo);
        assert_eq!(with_fronts(&rear[..3]), Layout::Quad);
        assert_eq!(with_fronts(&rear), Layout::Surround51);
        assert_eq!(with_fronts(&side), Layout::Surround51);
        let both = [&rear[..2], &side].concat();
        assert_eq!(with_fronts(&both), Layout::Surround71);
    }
}
