//! Queues that run dry, start part of the way through, and loop.

use roomtone::{Layout, Offline, Offset, Play, Voice};

use crate::kit::*;

/// Starts a queue of `samples`, cut into buffers of `frames`.
fn start(audio: &mut Offline, samples: &[f32], frames: usize, play: Play) -> Voice {
    let buffers: Vec<_> = samples.chunks(frames).map(clip).collect();
    audio.play_buffers(&buffers, play).unwrap()
}

#[test]
fn a_queue_that_runs_dry_does_not_click() {
    for frames in (4_800..5_280).step_by(60) {
        let mut audio = mono();
        let queue = audio.play_queue(RATE, 1, Play::flat()).unwrap();
        audio.queue(queue, &clip(&sine_at(RATE, 100.0, 0.9, frames))).unwrap();
        let out = audio.record(frames + SETTLE);
        assert_below("step", step(&out), 0.02);
        assert_eq!((out[out.len() - 1], audio.offset(queue)), (0.0, Some(frames as u64)));
    }
}

#[test]
fn a_buffer_that_comes_just_in_time_leaves_no_gap() {
    let (mut audio, samples) = (mono(), sine_at(RATE, 100.0, 0.9, 20 * 300));
    let queue = audio.play_queue(RATE, 1, Play::flat()).unwrap();
    let mut out = Vec::new();
    for buffer in samples.chunks(300) {
        audio.queue(queue, &clip(buffer)).unwrap();
        out.extend(audio.record(300));
    }
    assert_below("difference", difference(&out, &samples), -60.0);
}

#[test]
fn a_looping_queue_equals_the_unrolled_sound() {
    let samples = noise(3_000);
    // The shortest buffers are more than the mixer holds at once.
    for frames in [10, 700, 3_000] {
        let mut audio = mono();
        start(&mut audio, &samples, frames, LOOPING);
        let unrolled = samples.repeat(10);
        assert_below("seam", difference(&audio.record(30_000), &unrolled), -70.0);
    }
}

#[test]
fn a_queue_ends_its_lap_when_its_loop_is_turned_off() {
    let samples = noise(3_000);
    for (frames, played) in [(10, 4_000), (10, 5_990), (700, 100), (700, 6_000), (3_000, 7_000)] {
        let mut audio = mono();
        let queue = start(&mut audio, &samples, frames, LOOPING);
        audio.record(played);
        audio.set_looping(queue, false);
        let out = audio.record(6_000);
        let rest = &samples[played % 3_000..];
        assert_below("difference", difference(&out[..rest.len()], rest), -70.0);
        assert_eq!(peak(&out[rest.len() + SETTLE..]), 0.0);
    }
}

#[test]
fn a_loop_takes_in_new_buffers_and_leaves_out_those_unqueued() {
    let (mut audio, samples) = (mono(), noise(4_000));
    let queue = start(&mut audio, &samples[..3_000], 1_000, Play::flat());
    audio.record(1_500);
    audio.unqueue(queue, 5);
    audio.set_looping(queue, true);
    let mut out = audio.record(2_000);
    audio.queue(queue, &clip(&samples[3_000..])).unwrap();
    out.extend(audio.record(5_500));
    let expected = [&samples[1_500..3_000], &samples[1_000..], &samples[1_000..]].concat();
    assert_below("difference", difference(&out, &expected), -70.0);
}

#[test]
fn a_queue_starts_at_its_offset() {
    let (mut audio, samples) = (mono(), noise(4_000));
    let queue = start(&mut audio, &samples, 1_000, Play::flat().offset(Offset::Frames(1_234)));
    assert_eq!(audio.offset(queue), Some(1_234));
    let out = audio.record(2_000);
    assert_eq!(audio.offset(queue), Some(3_234));
    assert_below("difference", difference(&out[300..], &samples[1_534..3_234]), -70.0);
}

#[test]
fn a_looping_queue_of_a_few_frames_has_no_gap() {
    for (frames, each) in [(1, 1), (2, 1), (7, 3), (30, 10), (100, 1), (700, 700)] {
        for pitch in [1.0, 0.37, 3.7] {
            let (samples, play) = (noise(frames), LOOPING.pitch(pitch));
            let expected = heard(config(Layout::Mono), clip(&samples), play, SECOND);
            let mut audio = mono();
            let queue = start(&mut audio, &samples, each, play);
            assert_below("against a clip", difference(&audio.record(SECOND), &expected), -70.0);
            assert!(audio.offset(queue).unwrap() < frames as u64);
        }
    }
}

#[test]
fn a_short_loop_ends_or_grows_at_the_end_of_the_lap_that_is_playing() {
    let (mut audio, samples) = (mono(), noise(40));
    let queue = start(&mut audio, &samples[..30], 10, LOOPING);
    audio.record(3_012);
    assert_eq!(audio.offset(queue), Some(12));
    audio.queue(queue, &clip(&samples[30..])).unwrap();
    let mut out = audio.record(28 + 4_005);
    audio.set_looping(queue, false);
    out.extend(audio.record(35));
    assert_below("difference", difference(&out, &samples.repeat(102)[12..]), -70.0);
    assert_eq!(peak(&audio.record(SETTLE)[SETTLE / 2..]), 0.0);
    assert_eq!(audio.offset(queue), Some(40));
}
