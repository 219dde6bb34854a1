//! Tempo clocks, and what is scheduled on them.

use roomtone::{
    Beat, Bus, Easing, EndReason, Engine, Layout, Offline, Play, Tempo, Tween, VoiceState,
};

use crate::callbacks::call_back;
use crate::kit::*;

/// At 120 beats a minute.
const BEAT: usize = SECOND / 2;
const MUSIC: Play = Play::flat().bus(Bus::Music);

fn beat(count: f64) -> Beat {
    Beat { bus: Bus::Music, count }
}

fn with_clock(layout: Layout) -> Offline {
    let mut audio = engine(layout);
    audio.start_clock(Bus::Music, Tempo::bpm(120.0), roomtone::Frame(0));
    audio
}

#[test]
fn a_start_and_a_stop_land_on_their_beats_to_the_frame() {
    let mut audio = with_clock(Layout::Mono);
    let voice = audio.hold(0.5, MUSIC.on_beat(beat(1.5), 0.0));
    audio.stop_on(voice, beat(3.0), 0.0);
    let out = audio.record(4 * BEAT);
    assert_eq!(out.iter().position(|&it| it > 0.25), Some(BEAT * 3 / 2));
    assert!(
        out[3 * BEAT - 256] > 0.499 && out[3 * BEAT] > 0.35 && peak(&out[3 * BEAT + 256..]) == 0.0
    );
    assert!(matches!(audio.endings()[..], [(_, _, EndReason::Stopped)]));
    assert!(
        (audio.beat(Bus::Music).unwrap().count - 4.0).abs() < 1e-9
            && audio.beat(Bus::Effects).is_none()
    );
    assert_eq!(
        [audio.next_beat(Bus::Music, 0.5), audio.next_bar(Bus::Music)],
        [4.5, 8.0].map(|it| Some(beat(it)))
    );
}

#[test]
fn a_scheduled_start_stays_in_time_with_the_track_through_pauses_and_changes_of_speed() {
    let fade = Tween::seconds(0.05);
    let disturbances: [&dyn Fn(&mut Offline); 6] = [
        &|audio| pause(audio, Bus::Music, INSTANT, 10_007),
        &|audio| pause(audio, Bus::Master, fade, 10_007),
        &|audio| pause(audio, Bus::Music, INSTANT, 100),
        // The beat comes during the pause's fade.
        &|audio| pause(audio, Bus::Music, Tween::seconds(1.0), 2 * SECOND),
        &|audio| audio.set_bus_speed(Bus::Master, 0.37, Tween::seconds(0.3)),
        &|audio| audio.set_bus_speed(Bus::Music, 1.5, INSTANT),
    ];
    for disturb in disturbances {
        let mut audio = with_clock(Layout::Mono);
        let track = audio.start(&[0.0; 9 * SECOND], MUSIC);
        let layer = audio.start(&[0.0; 9 * SECOND], MUSIC.on_beat(beat(2.0), 0.0));
        audio.record(12_345);
        disturb(&mut audio);
        audio.record(3 * SECOND);
        let [track, layer] = [track, layer].map(|it| audio.offset(it).unwrap() as f32);
        assert_near("frames between the two", track - layer, 2.0 * BEAT as f32, 2.0);
        assert_near(
            "the clock",
            audio.beat(Bus::Music).unwrap().count as f32 * BEAT as f32,
            track,
            2.0,
        );
    }
}

fn pause(audio: &mut Offline, bus: Bus, fade: Tween, frames: usize) {
    audio.set_bus_paused(bus, true, fade);
    audio.record(frames);
    audio.set_bus_paused(bus, false, INSTANT);
}

#[test]
fn a_crossfade_is_equal_power_and_a_pause_in_it_ends_neither_track() {
    let mut audio = with_clock(Layout::Stereo);
    let side = |x: f32| Play::at([x, 0.0, 0.0]).bus(Bus::Music).looping(true);
    let sound = audio.add(&[1.0; 1_000]);
    let old = audio.play(sound, side(-1.0));
    audio.crossfade(old, sound, side(1.0), beat(1.0), 2.0);
    let mut out = audio.record(2 * BEAT);
    pause(&mut audio, Bus::Music, INSTANT, SECOND);
    assert_eq!(audio.state(old), VoiceState::Playing);
    out.extend(audio.record(2 * BEAT).split_off(2 * SETTLE));
    for frame in out.chunks(2).skip(SETTLE).step_by(97) {
        assert!((frame[0].hypot(frame[1]) - 1.0).abs() < 0.002, "{frame:?}");
    }
    assert_near("the old track, in the middle", out[4 * BEAT - 2], 0.5_f32.sqrt(), 0.002);
    assert_eq!((out[out.len() - 2], audio.state(old)), (0.0, VoiceState::Stopped));
}

#[test]
fn tweens_can_be_equal_power_too() {
    let (mut audio, fade) = (engine(Layout::Stereo), Tween::seconds(0.5).eased(Easing::EqualPower));
    let old = audio.hold(1.0, Play::at([-1.0, 0.0, 0.0]));
    audio.level();
    audio.stop(old, fade);
    audio.hold(1.0, Play::at(RIGHT).fade_in(fade));
    assert!(audio.record(SECOND).chunks(2).all(|it| (it[0].hypot(it[1]) - 1.0).abs() < 0.002));
}

#[test]
fn a_layer_fades_on_its_beats_through_a_new_tempo_a_seek_and_a_restart_of_the_clock() {
    let mut audio = with_clock(Layout::Mono);
    let voice = audio.hold(0.5, MUSIC);
    audio.fade_on(voice, beat(4.0), 0.0, 0.5);
    audio.fade_on(voice, beat(1.0), 1.0, 0.0);
    assert_eq!(audio.record(2 * BEAT + SETTLE).pop(), Some(0.0));
    audio.seek(voice, roomtone::Offset::Frames(9), INSTANT);
    audio.start_clock(Bus::Music, Tempo::bpm(60.0), roomtone::Frame(0));
    let rise = audio.record(3 * SECOND).iter().position(|&it| it > 0.249).unwrap();
    assert_near(
        "frames until the second fade",
        rise as f32,
        (2 * (2 * BEAT - SETTLE)) as f32,
        256.0,
    );
}

#[test]
fn a_start_that_is_late_for_its_beat_skips_ahead_and_one_with_no_clock_starts_at_once() {
    let mut audio = with_clock(Layout::Mono);
    audio.record(BEAT + 300);
    let late = audio.start(&[0.5; SECOND], MUSIC.on_beat(beat(1.0), 0.0));
    assert!(step(&[vec![0.0], audio.record(1_000)].concat()) < 0.01);
    let unclocked =
        audio.start(&[0.0; SECOND], MUSIC.on_beat(Beat { bus: Bus::Effects, count: 9.0 }, 4.0));
    audio.record(1_000);
    assert_eq!([late, unclocked].map(|it| audio.offset(it)), [Some(2_300), Some(1_000)]);
}

#[test]
fn scheduling_depends_on_no_size_of_callback_and_touches_no_heap() {
    let render = |size| {
        let (mut audio, mut renderer) = Engine::with_renderer(config(Layout::Mono));
        audio.start_clock(Bus::Music, Tempo::bpm(1_777.0), audio.now() + 500);
        let sound = audio.add_sound(clip(&noise(3_000)));
        let mut voice = audio.play(sound, MUSIC.looping(true));
        let stage = |_| {
            voice = audio.crossfade(
                voice,
                sound,
                MUSIC.looping(true),
                audio.next_beat(Bus::Music, 1.0).unwrap(),
                0.7,
            );
            audio.update();
            call_back(&mut renderer, 5_000, size)
        };
        Vec::from_iter((0..4).flat_map(stage))
    };
    assert_below("change", difference(&render(37), &render(5_000)), -120.0);
}
