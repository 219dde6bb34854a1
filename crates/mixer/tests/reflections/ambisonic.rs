//! The ambisonic layout.

use std::sync::Arc;

use roomtone_mixer::*;

use crate::measure::*;
use crate::rig::*;

fn rig() -> Rig {
    Rig::without_acoustics(config(Layout::Ambisonic, RATE))
}

#[test]
fn a_point_is_encoded_as_ambix() {
    let mut rig = rig();
    let panning = Panning::Point { direction: [0.48, 0.6, -0.64], channel_gain: 1.0 };
    rig.play(click(RATE), Mix { panning, ..OPEN });
    for (channel, gain) in rig.render(0.05).iter().zip([1.0, 0.6, -0.64, 0.48]) {
        assert!((channel[CLICK_AT] - gain).abs() < 1e-3);
    }
}

#[test]
fn a_flat_sound_comes_from_where_its_speakers_would_stand() {
    for panning in [Panning::Speakers, Panning::MatchingSpeakers, Panning::VirtualSpeakers] {
        let left_only: Vec<_> = (0..2_000).map(|index| f32::from(index == 1_000)).collect();
        let clip =
            Arc::new(Clip::from_floats(Format::usual(RATE, 2).unwrap(), &left_only).unwrap());
        let mut rig = rig();
        rig.play(VoiceSource::Clip { clip, repeat: 0..0, looping: false }, Mix { panning, ..OPEN });
        assert!(distance(direction(&rig.render(0.05), RATE), [0.866, 0.5, 0.0]) < 0.01);
    }
}

#[test]
fn an_eax_reverb_is_diffuse_and_as_wet_as_in_stereo() {
    let response = |layout, mix| {
        Rig::without_acoustics(config(layout, RATE)).response(mix, Reverberation::NONE, 1.0)
    };
    let wet = Mix { sends: [Filter::OPEN, Filter::CLOSED], ..HIDDEN };
    let power = |layout, mix| response(layout, mix).iter().map(|it| energy(it)).sum::<f32>();
    let [ambisonic, stereo] =
        [Layout::Ambisonic, Layout::Stereo].map(|it| decibels(power(it, wet) / power(it, OPEN)));
    assert!((ambisonic - stereo).abs() < 1.0, "{ambisonic} and {stereo}");
    assert!(distance(direction(&response(Layout::Ambisonic, wet), RATE), [0.0; 3]) < 0.15);
}
