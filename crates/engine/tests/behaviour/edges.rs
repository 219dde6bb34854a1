//! Sounds that start or end away from zero.

use roomtone::{Engine, Layout, Play, VoiceState};

use crate::kit::*;

const RATES: [u32; 7] = [8_000, 11_025, 22_050, 44_100, 48_000, 96_000, 192_000];

/// A loud 100 Hz tone, cut off after `cycles`.
fn cut_tone(rate: u32, cycles: f32) -> Vec<f32> {
    sine_at(rate, 100.0, 0.9, (cycles * rate as f32 / 100.0) as usize)
}

#[test]
fn a_sound_that_ends_away_from_zero_does_not_click() {
    let mut worst = 0.0_f32;
    for form in Form::ALL {
        let mut audio = engine(Layout::Stereo);
        for rate in RATES {
            for cycles in [2.01, 2.03, 2.1, 2.25, 2.4, 2.49, 2.75] {
                // Only the right channel breaks off.
                let right = cut_tone(rate, cycles);
                let samples = Vec::from_iter(right.iter().flat_map(|&it| [0.0, it]));
                form.play(&mut audio, (rate, 2), &samples, Play::flat());
                let out = channels(&audio.record(2_400), Layout::Stereo);
                assert!(peak(&out[0]) == 0.0 && peak(&out[1]) > 0.89);
                assert_eq!(peak(&out[1][1_700..]), 0.0);
                worst = worst.max(step(&out[1]));
            }
        }
    }
    assert_below("step at an end", worst, 0.02);
}

#[test]
fn a_loop_that_is_released_ends_with_no_click() {
    for form in [Form::Clip, Form::Buffer, Form::Stream] {
        for rate in [22_050, RATE] {
            let mut audio = mono();
            let voice = form.play(&mut audio, (rate, 1), &vec![0.9; 1_000], LOOPING);
            audio.record(5_000);
            audio.set_looping(voice, false);
            let out = audio.record(4_000);
            assert_eq!(out[3_999], 0.0);
            assert_below("step after a loop", step(&out), 0.02);
        }
    }
}

#[test]
fn a_voice_ends_on_its_last_frame_and_its_tail_follows() {
    let mut audio = mono();
    let voice = audio.start(&[0.5; 1_000], Play::flat());
    audio.record(1_000);
    assert_eq!((audio.state(voice), audio.endings()[0].1), (VoiceState::Stopped, 1_000));
    assert!(audio.record(1)[0] > 0.49);
}

#[test]
fn impulses_and_noise_gain_no_tail() {
    for samples in [vec![1.0], vec![0.0, 0.0, 1.0], noise(1_000)] {
        let out = heard(config(Layout::Mono), clip(&samples), Play::flat(), 2_000);
        assert_eq!(peak(&out[samples.len()..]), 0.0);
    }
}

#[test]
fn a_sound_that_starts_away_from_zero_rises_as_fast_as_its_rate_allows() {
    for form in Form::ALL {
        for (rate, pitch) in
            [(8_000, 1.0), (11_025, 1.0), (22_050, 1.0), (44_100, 1.0), (RATE, 0.3)]
        {
            let mut audio = mono();
            let mut out = audio.record(1);
            form.play(&mut audio, (rate, 1), &[0.5; 2_000], Play::flat().pitch(pitch));
            out.extend(audio.record(SETTLE));
            let speed = pitch * rate as f32 / RATE as f32;
            assert_near("share of the edge in a frame", step(&out) / 0.5 / speed, 1.0, 0.2);
            assert!(out[(1.0 / speed).ceil() as usize] > 0.49, "{form:?} is late at {rate}");
        }
    }
}

#[test]
fn a_queue_that_ran_dry_starts_again_as_it_began() {
    let mut audio = mono();
    let queue = audio.play_queue(11_025, 1, Play::flat()).unwrap();
    let [first, second] = [(); 2].map(|()| {
        audio.record(SETTLE);
        audio.queue_samples(queue, &[0.5; 200]).unwrap();
        audio.record(2_000)
    });
    assert_below("step", step(&[&[0.0], &second[..]].concat()), 0.35 * 0.5);
    assert_below("difference", difference(&first, &second), -80.0);
}

#[test]
fn a_click_on_the_first_frame_keeps_its_peak_and_what_follows_is_on_time() {
    let mut samples = vec![0.0; 1_000];
    (samples[0], samples[200]) = (0.9, 0.9);
    let mut audio = mono();
    Form::Clip.play(&mut audio, (12_000, 1), &samples, Play::flat());
    let out = audio.record(SETTLE);
    assert_near("the attack's peak", decibels(peak(&out[..5]) / 0.9), 0.0, 0.1);
    assert_near("the second click", out[800], 0.9, 0.001);
}

#[test]
fn edges_do_not_depend_on_the_callbacks() {
    let samples = Vec::from_iter(noise(900).iter().map(|sample| 0.5 + sample / 100.0));
    for form in Form::ALL {
        for (rate, pitch) in [(22_050, 1.0), (RATE, 1.0), (RATE, 1.7), (RATE, 9.1)] {
            let [whole, divided] = [2_520, 1].map(|callback| {
                let mut audio = Engine::offline(config(Layout::Mono));
                form.play(&mut audio, (rate, 1), &samples, Play::flat().pitch(pitch));
                Vec::from_iter((0..2_520 / callback).flat_map(|_| audio.record(callback)))
            });
            assert_below("with other callbacks", difference(&whole, &divided), -120.0);
        }
    }
}
