//! Which voices are heard when there are too many.

use roomtone::{
    Bus, Config, EndReason, Engine, Event, InstanceCap, Layout, Offline, Play, Refusal,
};
use roomtone::{Sound, Voice, VoiceState, WhenFull};

use crate::kit::*;

fn limited(real_voices: usize, voices: usize) -> Offline {
    Engine::offline(Config { real_voices, voices, ..config(Layout::Mono) })
}

fn capped(max: usize, when_full: WhenFull) -> (Offline, Sound) {
    let mut audio = Engine::offline(Config {
        instance_cap: Some(InstanceCap { max, when_full }),
        ..config(Layout::Mono)
    });
    let sound = audio.add(&[1.0; 2_000]);
    (audio, sound)
}

fn assert_refused(audio: &mut Offline, voice: Voice, why: Refusal) {
    assert_eq!(audio.state(voice), VoiceState::Stopped);
    let events: Vec<_> = audio.events().collect();
    assert!(matches!(events[..], [Event::Refused { reason, .. }] if reason == why));
}

fn assert_stolen(audio: &mut Offline, voice: Voice) {
    assert!(matches!(audio.endings()[..], [(it, _, EndReason::Stolen)] if it == voice));
}

/// 1,000 loops, each at its own pitch: 32 by the origin, and the others in a town 10 km away.
fn crowd(real_voices: usize) -> (Offline, Vec<Voice>) {
    let mut audio = limited(real_voices, 1_000);
    let sound = audio.add(&noise(7_001));
    let start = |index: usize| {
        let east = if index < 32 { 0.0 } else { 1e4 };
        let play = Play::at([east, 0.0, 0.0]).attenuation(roomtone::Attenuation::linear(1.0, 9.0));
        audio.play(sound, play.gain(0.1).pitch(0.5 + index as f32 / 999.0).looping(true))
    };
    let voices = (0..1_000).map(start).collect();
    (audio, voices)
}

#[test]
fn virtual_voices_come_back_where_they_would_have_been() {
    const AWAY: usize = SECOND * 33 / 10;
    let (mut stayer, _) = crowd(32);
    let expected = stayer.record(SETTLE + AWAY + 2 * SETTLE);

    let (mut audio, voices) = crowd(32);
    audio.record(SETTLE);
    audio.set_listener(listener_at([1e4, 0.0, 0.0]));
    audio.record(AWAY);
    assert!(voices[..32].iter().all(|&voice| !audio.is_real(voice)));
    assert_eq!(voices.iter().filter(|&&it| audio.is_real(it)).count(), 32);
    audio.set_listener(listener_at([0.0; 3]));
    audio.record(SETTLE);
    let error = difference(&audio.record(SETTLE), &expected[expected.len() - SETTLE..]);
    assert_below("error on return", error, -120.0);
    for (index, voice) in voices.into_iter().enumerate() {
        let frames = expected.len() as f64 * f64::from(0.5 + index as f32 / 999.0);
        assert_eq!(audio.offset(voice), Some(frames as u64 % 7_001));
    }
}

#[test]
fn virtual_voices_obey_stop() {
    let (mut audio, voices) = crowd(32);
    audio.record(SETTLE);
    for (index, &voice) in voices.iter().enumerate().skip(32) {
        audio.stop(voice, roomtone::Tween::seconds(0.01 * (index % 2) as f32));
    }
    audio.set_listener(listener_at([1e4, 0.0, 0.0]));
    assert_eq!(audio.level(), 0.0);
    assert_eq!((audio.endings().len(), audio.voice_count()), (968, 32));
}

#[test]
fn a_virtual_one_shot_ends_on_time_and_makes_way() {
    let mut audio = limited(1, 8);
    let quiet = audio.hold(0.25, Play::flat());
    audio.start(&[0.5; 3_000], Play::flat());
    audio.start(&[0.5; 2_000], Play::flat().gain(0.1));
    assert_near("loudest", audio.level(), 0.5, 1e-4);
    audio.record(3_000);
    let ends: Vec<_> = audio.endings().iter().map(|ending| ending.1).collect();
    assert_eq!(ends, [2_000, 3_000]);
    assert_near("next loudest", audio.level(), 0.25, 1e-4);
    assert!(audio.is_real(quiet));
}

#[test]
fn speech_is_kept_first_then_priority_then_level() {
    for (real_voices, expected) in [(1, 0.001), (2, 0.011), (3, 0.511), (4, 0.611)] {
        let mut audio = limited(real_voices, 8);
        audio.hold(1.0, Play::at([10.0, 0.0, 0.0]));
        audio.hold(0.5, Play::flat());
        audio.hold(0.01, Play::flat().priority(1));
        audio.hold(0.001, Play::flat().bus(Bus::Speech).priority(-9));
        audio.hold(0.0, Play::flat().priority(9));
        assert_near("level of those kept", audio.level(), expected, 1e-4);
    }
}

#[test]
fn a_voice_that_cannot_be_heard_makes_way() {
    let silencers: [fn(&mut Offline, Voice); 4] = [
        |audio, voice| audio.pause(voice, roomtone::Tween::seconds(0.02)),
        |audio, voice| audio.set_gain(voice, 0.0, roomtone::Tween::seconds(0.02)),
        |audio, _| audio.set_bus_muted(Bus::Music, true),
        |audio, voice| audio.set_priority(voice, -1),
    ];
    for silence in silencers {
        let mut audio = limited(1, 8);
        let loud = audio.hold(0.9, Play::flat().bus(Bus::Music));
        audio.hold(0.25, Play::flat());
        audio.record(SETTLE);
        silence(&mut audio, loud);
        audio.record(SETTLE);
        assert_near("level of the other", audio.level(), 0.25, 1e-4);
    }
}

#[test]
fn at_the_total_limit_the_least_audible_goes_and_speech_never_does() {
    let mut audio = limited(3, 3);
    let speech = Play::flat().bus(Bus::Speech);
    audio.hold(0.001, speech);
    let [loud, quiet] = [0.5, 0.1].map(|level| audio.hold(level, Play::flat()));
    let faint = audio.hold(0.01, Play::flat());
    assert_refused(&mut audio, faint, Refusal::NoVoice);
    let middling = audio.hold(0.2, Play::flat());
    assert_stolen(&mut audio, quiet);
    for next in [middling, loud] {
        audio.hold(0.001, speech);
        assert_stolen(&mut audio, next);
    }
    let shout = audio.hold(1.0, speech.priority(i16::MAX));
    assert_refused(&mut audio, shout, Refusal::NoVoice);
    assert_near("level of speech", audio.level(), 0.003, 1e-5);
}

#[test]
fn a_cap_that_refuses_admits_more_once_one_ends() {
    let (mut audio, sound) = capped(2, WhenFull::Refuse);
    let quarter = Play::flat().gain(0.25);
    let [_, _, third] = [(); 3].map(|()| audio.play(sound, quarter));
    assert_refused(&mut audio, third, Refusal::InstanceCap);
    assert_near("level at the cap", audio.level(), 0.5, 1e-4);
    audio.record(SETTLE);
    audio.play(sound, quarter);
    assert_near("level afterwards", audio.level(), 0.25, 1e-4);
}

#[test]
fn a_cap_that_steals_takes_the_least_audible_then_the_oldest() {
    let (mut audio, sound) = capped(3, WhenFull::Steal);
    let [oldest, quiet, _] = [0.2, 0.1, 0.2].map(|gain| audio.play(sound, LOOPING.gain(gain)));
    audio.record(SETTLE);
    let faint = audio.play(sound, LOOPING.gain(0.01));
    assert_refused(&mut audio, faint, Refusal::InstanceCap);
    for victim in [quiet, oldest] {
        audio.play(sound, LOOPING.gain(0.3));
        assert_stolen(&mut audio, victim);
    }
    assert_near("level at the cap", audio.level(), 0.8, 1e-4);
}

#[test]
fn by_default_there_are_1_024_real_voices_and_16_384_in_all() {
    let mut audio = Engine::offline(Config::default());
    let sound = audio.add(&noise(1_000));
    let voices: Vec<_> = (0..16_384).map(|_| audio.play(sound, LOOPING)).collect();
    audio.record(128);
    assert_eq!(voices.iter().filter(|&&it| audio.is_real(it)).count(), 1_024);
    let faint = audio.play(sound, LOOPING.gain(0.1));
    assert_refused(&mut audio, faint, Refusal::NoVoice);
}

#[test]
fn a_voice_that_a_planned_start_will_steal_plays_whole_until_then() {
    let (mut audio, sound) = capped(1, WhenFull::Steal);
    let first = audio.play(sound, LOOPING.gain(0.25));
    audio.play(sound, LOOPING.gain(0.5).start_at(roomtone::Frame(1_001)));
    let out = audio.record(2_000);
    assert_below("error before", difference(&out[..480], &[0.25; 480]), -80.0);
    assert_below("error after", difference(&out[1_001..], &[0.5; 999]), -80.0);
    assert_stolen(&mut audio, first);
}

#[test]
fn a_voice_that_a_planned_start_will_steal_can_still_be_stopped() {
    for (mut audio, max) in [(limited(8, 8), 1), (limited(1, 1), 8)] {
        let (sound, when_full) = (audio.add(&[1.0; 1_000]), WhenFull::Steal);
        audio.set_instance_cap(sound, Some(InstanceCap { max, when_full }));
        audio.play(sound, LOOPING);
        audio.record(SETTLE);
        audio.play(sound, LOOPING.start_at(roomtone::Frame(1_000_000)));
        audio.stop_all(roomtone::Tween::seconds(0.01));
        assert_eq!(audio.level(), 0.0);
    }
}

#[test]
fn when_every_real_voice_is_replaced_at_once_all_the_new_ones_start_whole() {
    let mut audio = limited(1_024, 4_096);
    let [_, out] = [0.0, 1.0 / 1_024.0].map(|level| {
        let sound = audio.add(&[level; 2_000]);
        audio.stop_all(INSTANT);
        for _ in 0..1_024 {
            audio.play(sound, LOOPING);
        }
        audio.record(2 * SETTLE)
    });
    assert_near("first frame of a crowd", out[0], 1.0, 0.001);
}

#[test]
fn a_cap_steals_by_where_voices_are_now_and_not_at_the_last_update() {
    let (mut audio, sound) = capped(2, WhenFull::Steal);
    let at = |metres| Play::at([metres, 0.0, 0.0]).looping(true);
    let [near, _] = [1.0, 2.0].map(|metres| audio.play(sound, at(metres)));
    audio.record(SETTLE);
    audio.set_position(near, [9.0, 0.0, 0.0]);
    audio.play(sound, at(1.0));
    assert_stolen(&mut audio, near);
}

#[test]
fn a_resampled_voice_that_ends_as_the_next_starts_leaves_room_under_the_cap() {
    for (start, is_admitted) in [(4_800, true), (4_797, false)] {
        let mut audio = mono();
        let data = roomtone::SoundData::from_samples(44_100, 1, &[0.5; 4_410]);
        let (sound, when_full) = (audio.add_sound(data.unwrap()), WhenFull::Refuse);
        audio.set_instance_cap(sound, Some(InstanceCap { max: 1, when_full }));
        audio.play(sound, Play::flat());
        audio.record(4_001);
        let next = audio.play(sound, Play::flat().start_at(roomtone::Frame(start)));
        assert_eq!(audio.gain(next).is_some(), is_admitted);
        audio.record(1_000);
        assert_eq!(audio.endings()[0].1, 4_800);
    }
}

#[test]
fn a_cap_steals_as_a_search_of_every_voice_would_whatever_changes_between_plays() {
    struct Known {
        voice: Voice,
        metres: u8,
        ends: u64,
    }
    const MAX: usize = 12;
    let (mut audio, sound) = capped(MAX, WhenFull::Steal);
    let (mut random, mut known) = (fastrand::Rng::with_seed(1), Vec::<Known>::new());
    let (mut stolen, mut refused) = (0, 0);
    for _ in 0..4_000 {
        let (metres, now) = (random.u8(1..40), audio.now().0);
        known.retain(|it| audio.state(it.voice) == VoiceState::Playing);
        let index = random.usize(..known.len().max(1));
        match (random.u8(..20), known.get_mut(index)) {
            (0, _) => _ = audio.record(random.usize(..900)),
            (1, Some(it)) => audio.stop(it.voice, INSTANT),
            (2, Some(it)) => {
                audio.set_looping(it.voice, true);
                it.ends = u64::MAX;
            }
            (3..10, Some(it)) => {
                audio.set_position(it.voice, [metres.into(), 0.0, 0.0]);
                it.metres = metres;
            }
            _ => {
                // A start within 256 frames may wait for the fade of the voice that it replaces.
                let start = now + random.u64(256..3_000);
                let sounding = Vec::from_iter(known.iter().filter(|it| it.ends > start));
                let furthest = sounding.iter().rev().max_by_key(|it| it.metres);
                let rival = furthest.filter(|_| sounding.len() >= MAX);
                let is_refused = rival.is_some_and(|it| metres > 2 * it.metres);
                let expected = rival.filter(|_| !is_refused).map(|it| it.voice);

                audio.events().for_each(drop);
                let play = Play::at([metres.into(), 0.0, 0.0]).start_at(roomtone::Frame(start));
                let voice = audio.play(sound, play);
                let victim = audio.events().find_map(|event| match event {
                    Event::GivingWay { voice, .. } => Some(voice),
                    _ => None,
                });
                assert_eq!((victim, audio.gain(voice).is_none()), (expected, is_refused));
                (stolen, refused) =
                    (stolen + victim.iter().count(), refused + u32::from(is_refused));
                known.push(Known { voice, metres, ends: start + 2_000 });
            }
        }
    }
    assert!(stolen > 100 && refused > 10, "{stolen} stolen, {refused} refused");
}
