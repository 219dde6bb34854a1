//! A port's `config.ini`.

use std::path::Path;

use roomtone::{Bus, InstanceCap, Play, Preferences, Room, SoundIni, VoiceState, WhenFull};
use roomtone::{Event, Refusal};

use crate::kit::*;

const TYPICAL: &str = "\
; Written by hand.
[main]
openal_efx = nonsense
a line with no sign, and a [bracket
[Sound] ; // all about sound
hqsound = maybe
OpenAL_EFX = Yes ; // reverb = 0
openal_same_chunk_concurrency=3;three
\topenal_environment_volume : 64 // half
#openal_environment_volume = 1
openal_speech_volume = \"127 ; full\" # of 127
speech_folder = CD Files\\Voix #1 ; // either slash
[graphics]
openal_speech_volume = 0
";

fn parse(lines: &str) -> SoundIni {
    SoundIni::parse("game/config.ini", format!("[sound]\n{lines}").as_bytes())
}

#[test]
fn the_sound_section_is_read_however_the_file_was_saved() {
    let utf16 =
        Vec::from_iter(format!("\u{feff}{TYPICAL}").encode_utf16().flat_map(u16::to_le_bytes));
    let latin1 = [b"; r\xe9glages\n", TYPICAL.as_bytes()].concat();
    let [dos, mac] = ["\r\n", "\r"].map(|end| TYPICAL.replace('\n', end).into_bytes());
    for bytes in [TYPICAL.into(), utf16, latin1, dos, mac] {
        let ini = SoundIni::parse("game/config.ini", &bytes);
        assert_eq!((ini.reverb, ini.max_instances, ini.problems), (Some(true), Some(3), vec![]));
        assert_eq!((ini.ambience_volume, ini.speech_volume), (Some(64), Some(127)));
        assert_eq!(ini.speech_folder.unwrap(), Path::new("game/CD Files/Voix #1"));
    }
}

#[test]
fn a_file_that_sets_nothing_says_so() {
    for (text, message) in [
        ("{\n \"sound\": { \"speechFolder\": \"speech\" }\n}", "c:1: this sets nothing"),
        ("", "c:1: this sets nothing"),
        ("[sound]\nhqsound = true\n; openal_efx = 1", "c:1: this sets nothing"),
        ("[audio]\n OpenAL_EFX = 1", "c:2: `openal_efx` is not under [sound]"),
        ("[sound]\nopenal_efx = 2", "c:2: `openal_efx` must be"),
    ] {
        let problems = SoundIni::parse("c", text.as_bytes()).problems;
        assert!(
            problems.len() == 1 && problems[0].to_string().starts_with(message),
            "{problems:?}"
        );
    }
}

#[test]
fn a_switch_has_four_spellings() {
    for (on, off) in [("true", "FALSE"), ("YES", "no"), ("On", "oFF"), ("1", "0")] {
        let read = |word| parse(&format!("openal_efx = {word}")).reverb;
        assert_eq!([read(on), read(off)], [Some(true), Some(false)]);
    }
}

#[test]
fn a_bad_value_names_its_line_and_leaves_the_other_keys_alone() {
    for (line, cause) in [
        (
            "openal_efx = 2",
            "`openal_efx` must be true or false, yes or no, on or off, or 1 or 0, not `2`",
        ),
        ("openal_efx true", "has no `=`"),
        ("openal_same_chunk_concurrency = 0", "from 1 to 1048576, not `0`"),
        ("openal_speech_volume = 128", "from 0 to 127, not `128`"),
        ("openal_speech_volume = -1", "not `-1`"),
        ("openal_speech_volume = 0.5", "not `0.5`"),
        ("openal_speech_volume = ; // none", "not empty"),
        ("speech_folder =", "a folder's name"),
        ("speech_folder = r\u{fffd}cit", "saved as UTF-8"),
    ] {
        let mut ini = parse(&format!("\r\n{line}\r\nopenal_environment_volume = 5"));
        let message = ini.problems.pop().unwrap().to_string();
        assert!(message.starts_with("game/config.ini:3: ") && message.contains(cause), "{message}");
        assert_eq!(ini, parse("openal_environment_volume = 5"));
    }
}

#[test]
fn volumes_multiply_the_games_gains_and_the_players_levels() {
    for (bus, key, player) in [
        (Bus::Ambience, "openal_environment_volume", 0.5),
        (Bus::Speech, "openal_speech_volume", 1.0),
    ] {
        let mut audio = mono();
        audio.hold(1.0, Play::flat().bus(bus));
        audio.apply_ini(&parse(&format!("{key} = 32")));
        audio.set_preferences(Preferences { ambience: 0.5, ..Preferences::UNITY });
        audio.set_bus_gain(bus, 0.8, INSTANT);
        audio.apply_ini(&parse(""));
        assert_near(key, audio.level(), 32.0 / 127.0 * player * 0.8, 0.001);
    }
}

#[test]
fn the_cap_reaches_sounds_loaded_before_and_after_but_not_one_with_its_own() {
    let mut audio = mono();
    let (before, own) = (audio.add(&[0.1; 500]), audio.add(&[0.1; 500]));
    audio.set_instance_cap(own, Some(InstanceCap { max: 4, when_full: WhenFull::Refuse }));
    audio.play(before, LOOPING);
    audio.apply_ini(&parse("openal_same_chunk_concurrency = 2"));
    let after = audio.add(&[0.1; 500]);
    let mut admitted = |sound| {
        let voices = [(); 6].map(|()| audio.play(sound, LOOPING));
        voices.iter().filter(|&&voice| audio.state(voice) == VoiceState::Playing).count()
    };
    assert_eq!([before, after, own].map(&mut admitted), [1, 2, 4]);
}

#[test]
fn reverb_is_turned_off_and_on() {
    let mut audio = mono();
    audio.set_room(Room::CAVE, INSTANT);
    for (word, rings) in [("off", false), ("on", true)] {
        audio.apply_ini(&parse(&format!("openal_efx = {word}")));
        audio.start(&impulse(), Play::at(AHEAD));
        let out = audio.record(SECOND / 2);
        assert!(peak(&out) > 0.9);
        assert_eq!(peak(&out[SETTLE..]) > 0.0, rings);
    }
}

#[test]
fn speech_comes_from_its_folder_in_any_case_unless_its_volume_is_zero() {
    let folder = tempfile::tempdir().unwrap();
    let (path, speech) = (folder.path().join("config.ini"), folder.path().join("cd/Speech"));
    std::fs::create_dir_all(&speech).unwrap();
    let frames = sine_at(44_100, 440.0, 16_384.0, 44_100).into_iter().map(|it| [it as i16; 2]);
    let track = Vec::from_iter(frames.flatten().flat_map(i16::to_le_bytes));
    std::fs::write(speech.join("track02.cdr"), track).unwrap();
    for volume in [64_u8, 0] {
        let text =
            format!("[sound]\nspeech_folder = CD\\SPEECH\\\nopenal_speech_volume = {volume}");
        std::fs::write(&path, text).unwrap();
        let mut audio = engine(roomtone::Layout::Stereo);
        audio.apply_ini(&SoundIni::load(&path).unwrap());
        audio.speak(2);
        let level = peak(&audio.record(SECOND / 2)[SECOND / 2..]);
        assert_near("speech", level, 0.5 * f32::from(volume) / 127.0, 0.002);
        let is_off = |event| matches!(event, Event::Refused { reason: Refusal::SpeechOff, .. });
        assert_eq!(audio.events().any(is_off), volume == 0);
    }
}
