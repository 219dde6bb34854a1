//! Sets of clips, and the files that name them.

use std::fs;

use roomtone::bank::{Bank, BankData, BankError};
use roomtone::{Attenuation, Calling, Decibels, InstanceCap, Offline, Play, Semitones, Sound};
use roomtone::{SoundSet, VoiceState, WhenFull};

use crate::kit::*;

/// Clips whose levels are 0.1, 0.2 and 0.3.
fn three() -> SoundSet {
    SoundSet::new([0.1, 0.2, 0.3].map(|level| clip(&[level; 200])))
}

/// The level of a short clip.
fn sample(audio: &mut Offline, sound: Sound) -> f32 {
    audio.play(sound, Play::flat());
    audio.record(600)[100]
}

/// Loads a bank from a folder that holds three clips at half of full scale.
fn load(audio: &mut Offline, text: &str) -> Result<Bank, BankError> {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("eight.snd", &[192; 200]);
    write("sixteen é.snd", &0x4000_i16.to_le_bytes().repeat(200));
    write("HEADED.WAV", &wav(&[0.5; 200]));
    write("bank.toml", text.as_bytes());
    audio.load_bank(folder.path().join("bank.toml"))
}

#[test]
fn a_set_plays_each_clip_evenly_and_never_twice_running_though_plays_are_refused() {
    let mut audio = mono();
    let cap = Some(InstanceCap { max: 1, when_full: WhenFull::Refuse });
    let sound = audio.add_sound(SoundSet { cap, ..three() });
    let picks = Vec::from_iter((0..300).map(|_| {
        audio.play(sound, Play::flat());
        (10.0 * sample(&mut audio, sound)).round() as usize
    }));
    assert!(picks.windows(2).all(|it| it[0] != it[1]));
    assert!(picks.windows(3).any(|it| it[0] == it[2]));
    for clip in 1..=3 {
        assert!(picks.iter().filter(|&&pick| pick == clip).count().abs_diff(100) < 20);
    }
}

#[test]
fn gain_and_pitch_stray_over_the_whole_of_their_spreads() {
    let mut audio = mono();
    let (gain_spread, pitch_spread) = (Decibels(3.0), Semitones(2.0));
    let set = SoundSet { gain_spread, pitch_spread, ..clip(&tone(1_000.0, 0.5)).into() };
    let sound = audio.add_sound(set);
    let plays = Vec::from_iter((0..100).map(|_| {
        audio.play(sound, Play::flat());
        let out = &audio.record(SECOND / 8)[100..4_000];
        [decibels(peak(out) / 0.5) / 3.0, 12.0 * (frequency(out) / 1_000.0).log2() / 2.0]
    }));
    for part in [0, 1] {
        let shares = || plays.iter().map(|it| it[part]);
        assert_near("lowest", shares().fold(0.0, f32::min), -0.95, 0.06);
        assert_near("highest", shares().fold(0.0, f32::max), 0.95, 0.06);
    }
}

#[test]
fn playing_one_set_does_not_change_how_another_varies() {
    let picks = |plays_other: bool| {
        let mut audio = mono();
        let (sound, other) = (audio.add_sound(three()), audio.add_sound(three()));
        Vec::from_iter((0..20).map(|_| {
            if plays_other {
                sample(&mut audio, other);
            }
            (10.0 * sample(&mut audio, sound)).round()
        }))
    };
    assert_eq!(picks(true), picks(false));
}

#[test]
fn a_sounds_gain_stays_beneath_the_one_that_the_game_sets() {
    let mut audio = mono();
    let attenuation = Some(Attenuation { min_metres: 10.0, ..Attenuation::default() });
    let sound = audio.add_sound(SoundSet { gain: 0.5, attenuation, ..clip(&[1.0; 500]).into() });
    let voice = audio.play(sound, Play::at([20.0, 0.0, 0.0]).looping(true));
    assert_near("as played", audio.level(), 0.25, 0.001);
    audio.set_gain(voice, 0.5, INSTANT);
    assert_near("turned down", audio.level(), 0.125, 0.001);
    assert_eq!(audio.gain(voice), Some(0.5));
}

#[test]
fn a_set_with_no_clips_is_refused() {
    let mut audio = mono();
    let sound = audio.add_sound(SoundSet::new([]));
    let voice = audio.play(sound, Play::flat());
    assert_eq!((audio.state(voice), audio.sound_info(sound)), (VoiceState::Stopped, None));
}

#[test]
fn a_bank_loads_raw_samples_of_8_and_16_bits_beside_files_with_headers() {
    let mut audio = mono();
    let text = "raw = { format = 'u8', rate = 48000 }
        [sounds]
        eight = { file = 'eight.snd', gain = 0.5 }
        sixteen = { file = 'sixteen é.snd', raw = { format = 'i16', rate = 48000 } }
        both = { file = ['HEADED.WAV', 'eight.snd'] }";
    let bank = load(&mut audio, text).unwrap();
    assert_eq!(Vec::from_iter(bank.sounds().map(|it| it.0)), ["both", "eight", "sixteen"]);
    for (name, level) in [("eight", 0.25), ("sixteen", 0.5), ("both", 0.5), ("both", 0.5)] {
        assert_near(name, sample(&mut audio, bank.sound(name).unwrap()), level, 0.001);
    }
    assert_eq!(bank.sound("nine").unwrap_err().to_string(), "the bank has no sound named `nine`");
}

#[test]
fn a_bank_gives_every_setting_of_a_set_and_reaches_into_archives() {
    let folder = tempfile::tempdir().unwrap();
    let archive = roomtone_files::pack([("sound/goat.wav", wav(&[0.5; 200]))]).unwrap();
    fs::write(folder.path().join("pak0.pk3"), archive).unwrap();
    let text = "[sounds.goat]\nfile = 'pak0.pk3:sound/goat.wav'\ngain = 0.5\npitch = 2
        gain_spread = 3\npitch_spread = 1\npriority = 7\nattenuation.min_metres = 4
        max_instances = 2\nwhen_full = 'steal'\nevery = [5, 9]\nrange = 60";
    fs::write(folder.path().join("bank.toml"), text).unwrap();
    let mut data = BankData::new(Attenuation::linear(1.0, 90.0));
    data.read_file(folder.path().join("bank.toml")).unwrap();
    let set = &data.sounds()[0].1;
    assert_eq!([set.gain, set.pitch, set.gain_spread.0, set.pitch_spread.0], [0.5, 2.0, 3.0, 1.0]);
    assert_eq!((set.priority, set.attenuation), (7, Some(Attenuation::linear(4.0, 90.0))));
    assert_eq!(set.cap, Some(InstanceCap { max: 2, when_full: WhenFull::Steal }));
    assert_eq!(set.calling, Calling { every: [5.0, 9.0], range: 60.0 });
    assert_eq!(set.clips[0].info().frames, 200);
}

#[test]
fn a_mistake_in_a_bank_shows_its_line_and_its_cause() {
    for (line, cause) in [
        ("file = ['HEADED.WAV', 'gone.wav']", "gone.wav: "),
        ("file = []", "a list of 1 to 256"),
        ("file = 'eight.snd'", "eight.snd: "),
        ("volume = 1", "unknown key `volume`"),
        ("every = [9, 5]", "a number from 9 to 86400"),
        ("every = [1, 2, 3]", "[least, most]"),
        ("range = -1", "`range` must be a number"),
    ] {
        let file = if line.starts_with("file") { "" } else { "file = 'HEADED.WAV'" };
        let error = load(&mut mono(), &format!("[sounds.a]\n{file}\n{line}")).unwrap_err();
        let message = error.to_string();
        assert!(message.contains(cause) && message.contains("bank.toml:3:"), "{message}");
    }
}
