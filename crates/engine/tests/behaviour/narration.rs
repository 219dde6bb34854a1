//! Lines of narration, from folders of tracks and from disc images.

use std::fs;
use std::time::{Duration, Instant};

use roomtone::{Bus, Config, DecodeError, EndReason, Engine, Event, Frame, Line, Offline, Refusal};
use roomtone::{DiscError, SoundFault};
use tempfile::TempDir;

use crate::kit::*;

const DISC_SECOND: usize = 44_100;
const MILLISECOND: usize = SECOND / 1_000;

/// A second of each tone, at a quarter of full scale.
fn track(tones: &[f32]) -> Vec<u8> {
    let samples =
        tones.iter().flat_map(|&hertz| sine_at(DISC_SECOND as u32, hertz, 0.25, DISC_SECOND));
    samples.flat_map(|it| [((it * 32_768.0) as i16).to_le_bytes(); 2]).flatten().collect()
}

fn narrated(files: &[(&str, &[u8])]) -> (Offline, TempDir) {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut audio = mono();
    audio.set_narration(folder.path());
    (audio, folder)
}

fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn refusals(audio: &mut Engine) -> Vec<Refusal> {
    let refusal = |event| match event {
        Event::Refused { sound: None, reason } => Some(reason),
        _ => None,
    };
    audio.events().filter_map(refusal).collect()
}

#[test]
fn a_whole_track_plays_on_the_speech_bus_and_ends_on_time() {
    let (mut audio, _folder) = narrated(&[("TRACK02.CDR", &track(&[400.0, 900.0]))]);
    audio.set_bus_gain(Bus::Master, 0.0, INSTANT);
    let voice = audio.speak(2);
    assert_near("the first tone", frequency(&audio.record(SECOND)), 400.0, 2.0);
    assert_eq!(audio.speaking(), Some(voice));
    assert_near("the second tone", frequency(&audio.record(SECOND)), 900.0, 2.0);
    audio.record(SETTLE);
    let [(ended, at, EndReason::Finished)] = audio.endings()[..] else { panic!() };
    assert_eq!((ended, audio.speaking()), (voice, None));
    assert_near("the end", at as f32, 2.0 * SECOND as f32, 2.0);
}

#[test]
fn a_part_of_a_track_in_a_swapped_image_begins_and_ends_with_no_click() {
    let mut image = [vec![7; 2_352 * 75], track(&[400.0, 900.0, 400.0])].concat();
    image.chunks_mut(2).for_each(<[u8]>::reverse);
    let sheet = b"FILE GAME.GOG BINARY\nTRACK 1 MODE1/2352\nINDEX 1 0:0:0\n\
        TRACK 2 AUDIO\nINDEX 1 0:1:0";
    let (mut audio, folder) = narrated(&[("game.gog", &image), ("game.ins", sheet)]);
    audio.set_narration(folder.path().join("game.ins"));
    // Both cuts fall near a crest.
    audio.speak(Line::track(2).skip(milliseconds(1_107)).length(milliseconds(500)));
    let heard = [vec![0.0], audio.record(SECOND)].concat();
    assert_near("the tone", frequency(&heard[..SECOND / 2]), 900.0, 4.0);
    assert_below("the largest step", step(&heard), 1.05 * step(&heard[1_000..2_000]));
    assert_below("what follows", peak(&heard[501 * MILLISECOND..]), 1e-4);
}

#[test]
fn a_new_line_fades_out_the_one_before_when_it_starts() {
    let silence = vec![0; 4 * DISC_SECOND];
    let (mut audio, _folder) =
        narrated(&[("track02.cdr", &track(&[1_000.0; 2])), ("track03.cdr", &silence)]);
    let first = audio.speak(2);
    let second = audio.speak(Line::track(3).start_at(Frame(SECOND as u64 / 2)));
    let heard = audio.record(SECOND);
    let level = |at: usize| peak(&heard[at * MILLISECOND..][..MILLISECOND]) / peak(&heard);
    assert_near("before", level(495), 1.0, 0.01);
    assert_near("halfway", level(575), 0.5, 0.1);
    assert_eq!(level(660), 0.0);
    assert!(matches!(audio.endings()[..], [(voice, _, EndReason::Stopped)] if voice == first));
    assert_eq!(audio.speaking(), Some(second));
}

#[test]
fn a_line_may_say_how_the_one_before_fades() {
    let (mut audio, _folder) =
        narrated(&[("track02.cdr", &track(&[1_000.0; 2])), ("track03.cdr", &[])]);
    audio.speak(2);
    let full = peak(&audio.record(SECOND / 4));
    audio.speak(Line::track(3).interrupt(milliseconds(800)));
    let halfway = &audio.record(SECOND)[400 * MILLISECOND..][..MILLISECOND];
    assert_near("halfway", peak(halfway) / full, 0.5, 0.1);
}

#[test]
fn a_line_that_comes_before_a_planned_one_replaces_that_too() {
    let tone = track(&[1_000.0; 2]);
    let (mut audio, _folder) = narrated(&[("track02.cdr", &tone), ("track03.cdr", &[])]);
    audio.speak(2);
    audio.speak(Line::track(2).start_at(Frame(SECOND as u64)));
    audio.record(SETTLE);
    audio.speak(3);
    assert_eq!(peak(&audio.record(2 * SECOND)[SECOND / 4..]), 0.0);
}

#[test]
fn a_missing_track_or_folder_is_an_event() {
    let (mut audio, folder) = narrated(&[("track02.cdr", &track(&[400.0]))]);
    let failure = |audio: &mut Offline| {
        audio.speak(9);
        assert_eq!(peak(&audio.record(SETTLE)), 0.0);
        let [(_, _, EndReason::Failed(error))] = &audio.endings()[..] else { panic!() };
        let SoundFault::Decode(DecodeError::Disc(error)) = error.fault() else { panic!() };
        error.clone()
    };
    assert!(matches!(failure(&mut audio), DiscError::NoTrack { track: 9, .. }));
    drop(folder);
    assert!(matches!(failure(&mut audio), DiscError::Read { .. }));

    let mut audio = mono();
    audio.speak(2);
    assert_eq!(refusals(&mut audio), [Refusal::NoNarration]);
}

#[test]
fn with_speech_off_no_track_is_looked_for() {
    let (mut audio, _folder) = narrated(&[]);
    audio.set_bus_gain(Bus::Speech, 0.0, INSTANT);
    audio.speak(2);
    assert_eq!((refusals(&mut audio), audio.voice_count()), (vec![Refusal::SpeechOff], 0));
    audio.record(SETTLE);
    assert!(audio.endings().is_empty());
}

#[test]
fn bursts_are_muted_unless_the_line_says_otherwise() {
    let mut bytes = track(&[400.0; 2]);
    // The second lies across two of the pieces that are searched.
    for start in [0, 65_400] {
        let random = noise(1_600).into_iter().map(|it| (it * 256.0 + 128.0) as u8);
        bytes.splice(4 * start..4 * start + 1_600, random);
    }
    let (mut audio, _folder) = narrated(&[("track02.cdr", &bytes)]);
    audio.speak(2);
    let muted = audio.record(2 * SECOND);
    assert_below("the largest step", step(&muted), 1.1 * step(&muted[5_000..6_000]));
    audio.speak(Line::track(2).mute_noise(false));
    assert!(step(&audio.record(2 * SECOND)) > 0.5);
}

#[test]
fn a_line_is_read_by_the_worker_and_can_be_sought() {
    let (_, folder) = narrated(&[("track02.cdr", &track(&[400.0, 900.0]))]);
    let (mut audio, mut renderer) = Engine::with_renderer(Config::default());
    audio.set_narration(folder.path());
    let voice = audio.speak(2);
    audio.seek(voice, milliseconds(1_200), INSTANT);
    audio.update();
    let (mut stereo, begun) = ([0.0; 2 * 2_400], Instant::now());
    while peak(&stereo) < 0.1 {
        assert!(begun.elapsed() < Duration::from_secs(30), "the line never began");
        std::thread::sleep(milliseconds(5));
        renderer.render(&mut stereo);
    }
    renderer.render(&mut stereo);
    let left = Vec::from_iter(stereo.into_iter().step_by(2));
    assert_near("the tone", frequency(&left), 900.0, 25.0);
}
