//! Voices whose channels do not stand for speakers.

use roomtone::{BFormat, Layout, Listener, Play, SoundData, Soundstage};

use crate::kit::*;

/// The last frame of output, for a voice that holds one frame of its own.
fn frame_of(layout: Layout, listener: Listener, frame: &[f32], play: Play) -> Vec<f32> {
    let mut audio = engine(layout);
    audio.set_listener(listener);
    audio.play_data(
        SoundData::from_samples(RATE, frame.len(), &frame.repeat(600)).unwrap(),
        play.looping(true),
    );
    audio.record(SECOND / 4).split_off((SECOND / 4 - 1) * layout.channels())
}

#[test]
fn an_ambisonic_recording_of_a_point_is_heard_as_that_point_whichever_way_the_listener_faces() {
    // AmbiX of a level of a half that comes from 0.6 ahead and 0.8 to the left.
    let (recording, place) = ([0.5, 0.4, 0.0, 0.3], [-0.8, 0.0, -0.6]);
    let stage = Soundstage::Ambisonic {
        format: BFormat::AmbiX,
        forward: AHEAD,
        up: [0.0, 1.0, 0.0],
        is_relative: false,
    };
    for (layout, forward) in [Layout::Mono, Layout::Quad, Layout::Ambisonic]
        .into_iter()
        .flat_map(|it| [(it, AHEAD), (it, RIGHT)])
    {
        let listener = Listener { forward, ..listener_at([0.0; 3]) };
        let heard = frame_of(layout, listener, &recording, Play::flat().soundstage(stage));
        let expected = frame_of(layout, listener, &[0.5], Play::at(place));
        assert_below(&format!("{layout}"), difference(&heard, &expected), -40.0);
    }
}

#[test]
fn a_pair_of_channels_stands_at_its_angles() {
    let play = Play::flat().soundstage(Soundstage::Pair([-90.0, 90.0]));
    let heard = frame_of(Layout::Stereo, listener_at([0.0; 3]), &[0.5, 0.1], play);
    assert_below("from left and right swapped", difference(&heard, &[0.1, 0.5]), -40.0);
}
