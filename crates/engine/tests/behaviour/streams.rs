//! Sounds that are decoded as they play, and sound that the game queues.

use std::ops::Range;
use std::time::Duration;

use roomtone::{
    Config, EndReason, Engine, Layout, Load, Offline, Offset, Play, SoundData, Voice, VoiceState,
};

use crate::kit::*;

#[test]
fn a_stream_that_is_paused_and_sought_equals_the_clip() {
    let samples = noise(2 * SECOND);
    let [held, decoded] = [clip, streamed].map(|load| {
        let mut audio = mono();
        let sound = audio.add_sound(load(&samples).with_loop(Some(9_000..90_000)));
        let voice = audio.play(sound, LOOPING.pitch(1.37).offset(Offset::Frames(70_000)));
        let mut offsets = Vec::new();
        let out = audio.run(120, |audio, tick| {
            match tick {
                30 => audio.seek(voice, Offset::START, INSTANT),
                50 => audio.pause(voice, INSTANT),
                55 => audio.seek(voice, Offset::Frames(88_000), INSTANT),
                60 => audio.resume(voice, INSTANT),
                _ => {}
            }
            offsets.push(audio.offset(voice).unwrap());
        });
        (out, offsets)
    });
    assert_eq!(held.1, decoded.1);
    // A stream cannot read back past where it started, which shows for a few frames of the fade in.
    assert_below("stream against clip", difference(&held.0, &decoded.0), -60.0);
}

#[test]
fn a_stalled_game_causes_no_gap() {
    let (mut audio, mut renderer) = Engine::with_renderer(config(Layout::Mono));
    let samples = noise(5 * SECOND);
    let sound = audio.add_sound(streamed(&samples));
    audio.play(sound, Play::flat());
    audio.update();
    let mut out = vec![0.0; samples.len()];
    // Twice as fast as a device would ask.
    for part in out.chunks_mut(SECOND / 20) {
        std::thread::sleep(Duration::from_millis(25));
        renderer.render(part);
    }
    assert_below("error in a stall", difference(&out, &samples), -80.0);
}

#[test]
fn a_decoder_error_ends_the_stream_with_one_event() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, wav(&noise(3 * SECOND))).unwrap();
    let mut audio = mono();
    let sound = audio.load(Load::file(&file).streamed(true)).unwrap();
    let voice = audio.play(sound, LOOPING);
    audio.record(SETTLE);
    file.as_file().set_len(8 * SECOND as u64).unwrap();
    let out = audio.record(3 * SECOND);
    assert!(rms(&out[SECOND..][..SETTLE]) > 0.2);
    assert_eq!((peak(&out[2 * SECOND..]), audio.state(voice)), (0.0, VoiceState::Stopped));
    let [(_, _, EndReason::Failed(error))] = &audio.endings()[..] else {
        panic!("there was not one failure");
    };
    assert_eq!(error.name(), file.path().to_str().unwrap());
}

/// The frames played, and the buffers processed and pending.
fn progress(audio: &Offline, queue: Voice) -> (u64, u64, usize) {
    let status = audio.queue_status(queue).unwrap();
    (audio.offset(queue).unwrap(), status.processed, status.pending)
}

#[test]
fn a_queue_counts_the_very_frames_and_buffers_that_were_played() {
    let mut audio = Engine::offline(roomtone::Config::default());
    let queue = audio.play_queue(RATE, 1, Play::flat()).unwrap();
    for _ in 0..3 {
        audio.queue(queue, &clip(&noise(441))).unwrap();
    }
    assert_eq!(progress(&audio, queue), (0, 0, 3));
    for (frames, expected) in
        [(440, (440, 0, 3)), (1, (441, 1, 2)), (441, (882, 2, 1)), (9_000, (1_323, 3, 0))]
    {
        audio.record(frames);
        assert_eq!(progress(&audio, queue), expected);
    }
    audio.queue(queue, &clip(&noise(100))).unwrap();
    audio.record(60);
    assert_eq!(audio.queue_status(queue).unwrap().frames_left, 40);
    audio.close_queue(queue);
    let end = audio.now().0 + 40;
    audio.record(SETTLE);
    assert!(matches!(audio.endings()[..], [(_, at, EndReason::Finished)] if at == end));
}

#[test]
fn queued_buffers_join_with_no_seam() {
    let samples = noise(2 * 22_050);
    let stereo = |samples: &[f32]| SoundData::from_samples(22_050, 2, samples).unwrap();
    let whole = heard(config(Layout::Stereo), stereo(&samples), Play::flat(), SECOND - 100);
    for frames in [50, 441, 10_000] {
        let mut audio = engine(Layout::Stereo);
        let queue = audio.play_queue(22_050, 2, Play::flat()).unwrap();
        for buffer in samples.chunks(2 * frames) {
            audio.queue(queue, &stereo(buffer)).unwrap();
        }
        assert_below("seam of a queue", difference(&audio.record(SECOND - 100), &whole), -80.0);
    }
}

#[test]
fn a_queue_refuses_what_it_cannot_play() {
    let mut audio = mono();
    assert!(audio.play_queue(0, 1, Play::flat()).is_err());
    assert!(audio.play_queue(RATE, 9, Play::flat()).is_err());
    let queue = audio.play_queue(RATE, 1, Play::flat()).unwrap();
    let other_rate = SoundData::from_samples(8_000, 1, &[0.5]).unwrap();
    assert!(audio.queue(queue, &other_rate).is_err());
    assert!(audio.queue(queue, &streamed(&[0.5])).is_err());
}

/// An engine with one real voice, which a silent rival of a higher priority takes on `ticks`.
/// Gives the output, the offset after each tick, and the frame on which the voice ended.
fn with_rival(
    data: SoundData,
    play: Play,
    ticks: &[Range<usize>],
) -> (Vec<f32>, Vec<Option<u64>>, Option<u64>) {
    let mut audio = Engine::offline(Config { real_voices: 1, ..config(Layout::Mono) });
    let rival = audio.start(&[0.0; 100], LOOPING.priority(-1));
    let sound = audio.add_sound(data);
    let voice = audio.play(sound, play);
    let mut offsets = Vec::new();
    let out = audio.run(6 * SECOND / TICK, |audio, tick| {
        audio.set_priority(rival, if ticks.iter().any(|it| it.contains(&tick)) { 1 } else { -1 });
        offsets.push(audio.offset(voice));
    });
    (out, offsets, audio.endings().first().map(|ending| ending.1))
}

#[test]
fn a_virtual_stream_keeps_time_and_comes_back_as_a_clip_does() {
    let samples = noise(4 * SECOND + 77);
    let second = SECOND / TICK;
    let absences = [
        vec![0..2 * second, 3 * second..4 * second + 9],
        vec![5..9, 20..second, second + 2..9 * second],
        vec![0..3, second..4 * second + second / 2],
    ];
    for (play, lap) in [
        (Play::flat().pitch(0.83), None),
        (LOOPING.pitch(1.37).offset(Offset::Frames(70_000)), Some(9_000..90_000)),
        (LOOPING, Some(30_000..30_700)),
    ] {
        for ticks in &absences {
            let [kept, decoded] = [clip, streamed]
                .map(|load| with_rival(load(&samples).with_loop(lap.clone()), play, ticks));
            assert_eq!((kept.1, kept.2), (decoded.1, decoded.2));
            assert!(peak(&kept.0) > 0.2 && kept.2.is_some() == lap.is_none());
            assert_below("stream against clip", difference(&kept.0, &decoded.0), -60.0);
        }
    }
}

#[test]
fn a_virtual_stream_does_not_touch_its_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, wav(&noise(3 * SECOND))).unwrap();
    let mut audio = Engine::offline(Config { real_voices: 1, ..config(Layout::Mono) });
    let sound = audio.load(Load::file(&file).streamed(true)).unwrap();
    drop(file);
    audio.start(&[0.0; 100], LOOPING.priority(1));
    audio.play(sound, Play::flat());
    audio.record(4 * SECOND);
    let end = 3 * SECOND as u64;
    assert!(matches!(audio.endings()[..], [(_, at, EndReason::Finished)] if at == end));
}

#[cfg(target_os = "linux")]
#[test]
fn only_real_streams_hold_their_file_open() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&file, wav(&noise(3 * SECOND))).unwrap();
    let handles = || {
        let targets = std::fs::read_dir("/proc/self/fd").unwrap().flatten();
        targets.filter(|it| it.path().read_link().is_ok_and(|target| target == *file)).count()
    };
    let mut audio = Engine::offline(Config { real_voices: 4, ..config(Layout::Mono) });
    let sound = audio.load(Load::file(&file).streamed(true)).unwrap();
    let voices = Vec::from_iter((0..100).map(|_| audio.play(sound, LOOPING)));
    for (priority, chosen) in (1..).zip(voices.chunks(4).take(5)) {
        chosen.iter().for_each(|&voice| audio.set_priority(voice, priority));
        audio.record(SECOND / 2);
        assert_eq!(handles(), 4);
    }
}

#[test]
fn a_stream_with_a_worker_fades_back_in_where_it_would_have_been() {
    let config = Config { real_voices: 1, ..config(Layout::Mono) };
    let (mut audio, mut renderer) = Engine::with_renderer(config);
    let samples = Vec::from_iter((0..20 * SECOND).map(|frame| 0.5 + frame as f32 * 4e-7));
    let [rival, sound] = [clip(&[0.0; 100]), streamed(&samples)].map(|it| audio.add_sound(it));
    let rival = audio.play(rival, LOOPING.priority(1));
    let voice = audio.play(sound, Play::flat());
    let mut out = vec![0.0_f32];
    while out[out.len().saturating_sub(SETTLE)] == 0.0 {
        if audio.offset(voice).unwrap() > 2 * SECOND as u64 {
            audio.stop(rival, INSTANT);
        }
        audio.update();
        std::thread::sleep(Duration::from_millis(2));
        let start = out.len();
        out.resize(start + 256, 0.0);
        renderer.render(&mut out[start..]);
    }
    assert!(out.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.01));
    let expected = samples[audio.offset(voice).unwrap() as usize];
    assert!((out[out.len() - 1] - expected).abs() < 2e-4);
}
