//! The player's levels, the test sound, ducking and capture.

use roomtone::{Bus, Config, Ducking, Engine, Layout, Offline, Play, Preferences, Room};

use crate::kit::*;

const MUTED: Preferences = Preferences { muted: true, ..Preferences::UNITY };

/// The level of speech in [`one_on_each_bus`].
const SPEECH: f32 = 0.08;

/// Game sound at full scale, so that the output shows its gain.
fn game_sound() -> Offline {
    let mut audio = mono();
    audio.hold(1.0, Play::flat());
    audio.record(SETTLE);
    audio
}

/// Game sound is on the left, and `speech` on the right. Gives three seconds of the left.
fn under_speech(speech: &[f32], piece: usize, set_up: impl Fn(&mut Engine)) -> Vec<f32> {
    let mut audio = engine(Layout::Stereo);
    set_up(&mut audio);
    audio.hold(1.0, Play::at([-1.0, 0.0, 0.0]));
    audio.start(speech, Play::at(RIGHT).bus(Bus::Speech));
    let out = Vec::from_iter((0..3 * SECOND / piece).flat_map(|_| audio.record(piece)));
    channels(&out, Layout::Stereo).remove(0)
}

/// Two words of 0.4 s, with a pause as long between them.
fn two_words() -> Vec<f32> {
    let word = tone(300.0, 0.1).repeat(4);
    [&word[..], &vec![0.0; word.len()], &word].concat()
}

#[test]
fn the_players_levels_act_on_game_sound_alone() {
    let mut audio = one_on_each_bus();
    assert_eq!(audio.preferences(), Preferences::UNITY);
    assert_near("level with no preferences", audio.level(), 0.31, 1e-4);
    audio.set_preferences(Preferences::default());
    let game = 0.45 * (0.65 * 0.01 + 0.35 * 0.02 + 0.04 + 0.16);
    assert_near("level with the defaults", audio.level(), game + SPEECH, 1e-4);
    audio.set_preferences(MUTED);
    assert_near("level when muted", audio.level(), SPEECH, 1e-4);
}

#[test]
fn the_players_levels_and_the_games_multiply_and_leave_each_other_alone() {
    let mut audio = game_sound();
    let preferences = Preferences { master: 0.5, effects: 0.8, ..Preferences::UNITY };
    audio.set_bus_gain(Bus::Effects, 0.5, INSTANT);
    audio.set_preferences(preferences);
    audio.set_bus_gain(Bus::Master, 0.25, INSTANT);
    assert_near("product", audio.level(), 0.05, 1e-4);
    assert_eq!((audio.preferences(), audio.bus_gain(Bus::Effects)), (preferences, 0.5));

    audio.set_bus_muted(Bus::Master, true);
    audio.set_preferences(MUTED);
    audio.set_bus_muted(Bus::Master, false);
    assert_eq!(audio.level(), 0.0);
    audio.set_bus_muted(Bus::Master, true);
    audio.set_preferences(preferences);
    assert_eq!((audio.level(), audio.is_bus_muted(Bus::Master)), (0.0, true));
    assert!(!audio.is_bus_muted(Bus::Effects));
}

#[test]
fn levels_are_held_to_their_range() {
    let mut audio = mono();
    audio.set_preferences(Preferences::default());
    let [master, ambience, effects] = [7.0, -1.0, f32::NAN];
    audio.set_preferences(Preferences { master, ambience, effects, muted: false });
    let held = Preferences { master: 1.0, ambience: 0.0, ..Preferences::default() };
    assert_eq!(audio.preferences(), held);
}

#[test]
fn a_bus_that_the_player_has_turned_off_gives_up_its_voices() {
    let mut audio = Engine::offline(Config { real_voices: 1, ..config(Layout::Mono) });
    audio.hold(0.9, Play::flat());
    audio.hold(0.1, Play::flat().bus(Bus::Ambience));
    audio.record(SETTLE);
    audio.set_preferences(Preferences { effects: 0.0, ..Preferences::UNITY });
    assert_near("level of the ambience", audio.level(), 0.1, 1e-4);
}

#[test]
fn reverb_tails_are_game_sound() {
    let tail = |control: fn(&mut Engine)| {
        let mut audio = mono();
        audio.set_room(Room::CAVE, INSTANT);
        audio.start(&noise(SECOND / 10), Play::at(AHEAD));
        audio.record(SECOND / 4);
        control(&mut audio);
        rms(&audio.record(SECOND / 2)[SECOND / 4..])
    };
    let whole = tail(|_| ());
    assert!(whole > 0.001);
    assert_near("ducked tail", tail(|it| it.set_ducking(Ducking::On)) / whole, 0.22, 1e-4);
    let by_default = tail(|it| it.set_preferences(Preferences::default()));
    assert_near("tail under the master", by_default / whole, 0.45, 1e-4);
    assert_eq!([tail(|it| it.set_preferences(MUTED)), tail(|it| it.set_capturing(true))], [0.0; 2]);
}

#[test]
fn the_test_sound_takes_the_real_path_and_the_status_explains_a_silence() {
    let test = |preferences, is_capturing| {
        let mut audio = mono();
        audio.set_preferences(preferences);
        audio.set_capturing(is_capturing);
        audio.play_test_sound();
        (peak(&audio.record(SECOND)), audio.sound_status().to_string())
    };
    let (whole, status) = test(Preferences::UNITY, false);
    assert!((0.3..0.9).contains(&whole) && !status.starts_with("no sound"));
    let usual = Preferences::default();
    assert_near("test sound by default", test(usual, false).0 / whole, 0.45 * 0.65, 1e-4);
    for (preferences, is_capturing, words) in [
        (MUTED, false, "no sound: game sound is muted"),
        (Preferences { master: 0.0, ..usual }, false, "no sound: the master level is at zero"),
        (
            Preferences { effects: 0.0, ..usual },
            false,
            "no sound effects: the effects level is at zero",
        ),
        (usual, true, "no sound: game sound is muted while the microphone is on"),
    ] {
        assert_eq!(test(preferences, is_capturing), (0.0, words.to_owned()));
    }
}

#[test]
fn the_test_sound_plays_in_a_paused_game_and_does_not_pile_up() {
    let loudest = |presses| {
        let mut audio = game_sound();
        audio.set_bus_paused(Bus::Master, true, INSTANT);
        audio.record(SETTLE);
        for _ in 0..presses {
            audio.play_test_sound();
        }
        peak(&audio.record(SECOND))
    };
    assert!(loudest(1) > 0.3);
    assert_near("five presses against one", loudest(5) / loudest(1), 1.0, 0.05);
}

#[test]
fn ducking_falls_smoothly_to_22_percent_and_comes_back() {
    let mut audio = game_sound();
    for (ducking, gain) in [(Ducking::On, 0.22), (Ducking::Off, 1.0)] {
        let out = audio.run(30, |audio, _| audio.set_ducking(ducking));
        assert_below("step", step(&out), 0.0003);
        assert_near("gain", out[out.len() - 1], gain, 1e-4);
        assert_eq!((audio.ducking(), audio.preferences()), (ducking, Preferences::UNITY));
    }
}

#[test]
fn neither_ducking_nor_capture_touches_speech() {
    let mut audio = one_on_each_bus();
    audio.set_ducking(Ducking::On);
    audio.record(SECOND / 4);
    assert_near("level when ducked", audio.level(), 0.22 * 0.23 + SPEECH, 1e-4);
    audio.set_capturing(true);
    assert_near("level in a capture", audio.level(), SPEECH, 1e-4);
}

#[test]
fn following_speech_holds_through_a_pause_whatever_the_callbacks() {
    let follow = |audio: &mut Engine| audio.set_ducking(Ducking::FollowSpeech);
    let out = under_speech(&two_words(), SECOND, follow);
    for &gain in &out[SECOND / 8..17 * SECOND / 10] {
        assert!((gain - 0.22).abs() < 0.001, "{gain}");
    }
    assert_near("gain afterwards", out[23 * SECOND / 10], 1.0, 0.001);
    assert_eq!(under_speech(&two_words(), 75, follow), out);
}

#[test]
fn speech_ducks_nothing_by_default_nor_when_it_cannot_be_heard() {
    let follow = |audio: &mut Engine| audio.set_ducking(Ducking::FollowSpeech);
    for out in [
        under_speech(&two_words(), SECOND, |_| ()),
        under_speech(&tone(300.0, 0.001), SECOND, follow),
        under_speech(&two_words(), SECOND, |audio| {
            follow(audio);
            audio.set_bus_muted(Bus::Speech, true);
        }),
    ] {
        assert!(out[SETTLE..].iter().all(|&gain| gain > 0.999));
    }
}

#[test]
fn the_end_of_a_capture_gives_back_what_the_player_has_by_then() {
    let half = Preferences { master: 0.5, ..Preferences::UNITY };
    for (before, meanwhile, after) in
        [(half, half, 0.5), (MUTED, MUTED, 0.0), (half, MUTED, 0.0), (MUTED, half, 0.5)]
    {
        let mut audio = game_sound();
        audio.set_preferences(before);
        audio.set_capturing(true);
        assert_eq!((audio.level(), audio.preferences()), (0.0, before));
        audio.set_preferences(meanwhile);
        assert_eq!((peak(&audio.record(SETTLE)), audio.is_capturing()), (0.0, true));
        audio.set_capturing(false);
        let out = audio.record(SETTLE);
        assert_below("step", step(&out), 0.005);
        assert_near("level after a capture", out[SETTLE - 1], after, 1e-4);
    }
}
