//! A loop sounds as one long clip would.

use std::ops::Range;

use roomtone::{Layout, Play, VoiceState};

use crate::kit::*;

const PITCHES: [f32; 3] = [1.0, 0.37, 3.7];

/// `samples` up to the end of `lap`, and then round it, for `frames` frames.
fn unrolled(samples: &[f32], lap: Range<usize>, frames: usize) -> Vec<f32> {
    let laps = samples[lap.clone()].iter().cycle();
    let all = samples[..lap.start].iter().chain(laps);
    all.copied().take(frames).collect()
}

fn assert_seamless(what: &str, samples: &[f32], lap: Range<usize>, frames: usize) {
    let points = Some(lap.start as u64..lap.end as u64);
    let long = clip(&unrolled(samples, lap, 4 * frames));
    for config in for_each_vector_width(Layout::Mono) {
        for pitch in PITCHES {
            let play = Play::flat().pitch(pitch);
            let expected = heard(config.clone(), long.clone(), play, frames);
            for (how, data) in [("held", clip(samples)), ("streamed", streamed(samples))] {
                let data = data.with_loop(points.clone());
                let out = heard(config.clone(), data, play.looping(true), frames);
                let what = format!("seam of {what}, {how}");
                assert_below(&what, difference(&out, &expected), -80.0);
            }
        }
    }
}

#[test]
fn a_looped_cycle_equals_the_unrolled_clip() {
    assert_seamless("a cycle", &tone(480.0, 0.9)[..100], 0..100, 12_000);
}

#[test]
fn loop_points_in_bright_sound_leave_no_seam() {
    let samples: Vec<_> = noise(30_000).iter().map(|sample| sample / 2.0).collect();
    assert_seamless("short noise", &samples[..1_000], 300..701, 5_000);
    assert_seamless("long noise", &samples, 1_234..20_001, SECOND);
}

#[test]
fn loops_of_one_and_two_frames_render() {
    assert_seamless("one frame", &[0.5], 0..1, 2_000);
    assert_seamless("two frames", &[0.5, 0.25], 0..2, 2_000);
}

#[test]
fn a_loop_of_no_frames_is_silent_and_ends() {
    for data in [clip(&[]), streamed(&[])] {
        let mut audio = mono();
        let sound = audio.add_sound(data);
        let voice = audio.play(sound, LOOPING);
        assert_eq!(peak(&audio.record(SETTLE)), 0.0);
        assert_eq!(audio.state(voice), VoiceState::Stopped);
    }
}

#[test]
fn a_voice_that_stops_looping_plays_on_to_the_end() {
    let samples = sine_at(RATE, 130.0, 0.5, 3_000);
    let mut expected = unrolled(&samples, 1_000..2_000, 5_000);
    expected.extend(&samples[2_000..]);
    expected.extend(tail(samples[2_999]));
    expected.resize(7_000, 0.0);
    for data in [clip(&samples), streamed(&samples)] {
        let mut audio = mono();
        let sound = audio.add_sound(data);
        audio.set_loop(sound, Some(1_000..2_000));
        let voice = audio.play(sound, LOOPING);
        let mut out = audio.record(4_400);
        assert_eq!(audio.offset(voice), Some(1_400));
        audio.set_looping(voice, false);
        assert!(!audio.is_looping(voice));
        out.extend(audio.record(2_600));
        assert_below("leaving a loop", difference(&out, &expected), -60.0);
        assert_eq!(audio.state(voice), VoiceState::Stopped);
    }
}
