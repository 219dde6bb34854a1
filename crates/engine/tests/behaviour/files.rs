//! From a file to the output. The decoders' own tests cover the many ways to write each format.

use roomtone::{DecodeWarning, Event, Load, Offline, PcmFormat, Play, SampleFormat, SoundData};

use crate::kit::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../decode/tests/fixtures/sounds");

fn fixture(name: &str) -> Load {
    Load::file(format!("{FIXTURES}/{name}"))
}

/// The frame on which a sound ends, and what is heard of it in two seconds.
fn played(load: Load, play: Play) -> (Option<u64>, Vec<f32>) {
    let mut audio = engine(roomtone::Layout::Stereo);
    let sound = audio.load(load).unwrap();
    audio.play(sound, play);
    let out = audio.record(2 * SECOND);
    (audio.endings().first().map(|ending| ending.1), out)
}

#[test]
fn every_format_plays_for_its_exact_length_and_the_same_when_streamed() {
    let files = [
        ("extensible.wav", 101, 48_000),
        #[cfg(feature = "codecs")]
        ("stereo.ogg", 70_001, 44_100),
        #[cfg(feature = "codecs")]
        ("stereo.flac", 5_001, 44_100),
        #[cfg(feature = "codecs")]
        ("stereo.mp3", 70_001, 44_100),
    ];
    for (name, frames, rate) in files {
        for is_looping in [false, true] {
            let [(end, held), (streamed_end, streamed)] = [false, true]
                .map(|it| played(fixture(name).streamed(it), Play::flat().looping(is_looping)));
            let expected = (!is_looping).then(|| u64::div_ceil(frames * 48_000, rate));
            assert_eq!((end, streamed_end), (expected, expected), "{name}");
            assert!(peak(&held) > 0.4);
            assert_below("streamed file", difference(&held, &streamed), -80.0);
        }
    }
}

#[test]
fn a_sound_in_an_archive_plays_as_its_file_does_and_streams_without_the_archive() {
    let folder = tempfile::tempdir().unwrap();
    let archive = folder.path().join("pak0.pk3");
    let wav = &format!("{FIXTURES}/extensible.wav");
    let packed = roomtone_files::pack([("Sound/Hum.WAV", std::fs::read(wav).unwrap())]).unwrap();
    for is_streamed in [false, true] {
        std::fs::write(&archive, &packed).unwrap();
        let mut audio = engine(roomtone::Layout::Stereo);
        let entry = Load::file(folder.path().join(r"pak0.pk3:sound\hum.wav"));
        let sound = audio.load(entry.streamed(is_streamed)).unwrap();
        let error = audio.load(folder.path().join("pak0.pk3:hum.wav")).unwrap_err().to_string();
        assert!(error.ends_with("pak0.pk3:hum.wav: the archive has no such file"), "{error}");
        std::fs::remove_file(&archive).unwrap();

        let play = Play::flat().looping(true);
        audio.play(sound, play);
        assert!(audio.record(2 * SECOND) == played(Load::file(wav).streamed(is_streamed), play).1);
    }
}

#[cfg(feature = "codecs")]
#[test]
fn a_files_loop_points_are_played() {
    let mut audio = mono();
    let sound = audio.load(fixture("stereo.ogg")).unwrap();
    assert_eq!(audio.sound_info(sound).unwrap().loop_range, Some(1_000..21_000));
    let voice = audio.play(sound, LOOPING);
    audio.record(SECOND + 1);
    assert_eq!(audio.offset(voice), Some(4_100));
}

#[test]
fn raw_samples_play_from_memory() {
    let format = PcmFormat { sample: SampleFormat::U8, channels: 1, rate: RATE };
    let bytes = [128, 192, 0, 64];
    let loaded = SoundData::load(Load::bytes("raw", bytes).raw(format));
    for data in [loaded, SoundData::from_pcm(format, &bytes)] {
        let out = heard(config(roomtone::Layout::Mono), data.unwrap(), Play::flat(), 5);
        assert_below("raw samples", difference(&out, &[0.0, 0.5, -1.0, -0.5, 0.0]), -80.0);
    }
}

#[test]
fn floats_that_are_not_finite_play_as_silence() {
    let values = [0.25, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -0.5].repeat(SECOND / 6);
    let expected = [0.25, 0.0, 0.0, 0.0, 0.0, -0.5].repeat(SECOND / 6);
    let singles = wav(&Vec::from_iter(values.iter().map(|&value| value as f32)));
    let doubles = Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));
    let format = PcmFormat { sample: SampleFormat::F64, channels: 1, rate: RATE };
    for load in [Load::bytes("singles", singles), Load::bytes("doubles", doubles).raw(format)] {
        for is_streamed in [false, true] {
            let data = SoundData::load(load.clone().streamed(is_streamed)).unwrap();
            let out = heard(config(roomtone::Layout::Mono), data, Play::flat(), SECOND);
            assert_below("floats", difference(&out, &expected), -80.0);
        }
    }
}

#[test]
fn a_mutated_file_is_refused_or_plays_as_finite_sound() {
    let mut random = fastrand::Rng::with_seed(1);
    let compressed = ["stereo.flac", "headerless.mp3"].into_iter();
    let names = compressed.filter(|_| cfg!(feature = "codecs")).chain(["extensible.wav"]);
    let files = names.map(|name| std::fs::read(format!("{FIXTURES}/{name}")).unwrap());
    let mut audio = mono();
    for file in files.chain([wav(&noise(100))]) {
        for _ in 0..100 {
            let mut file = file.clone();
            (0..3).for_each(|_| file[random.usize(..400)] = random.u8(..));
            let Ok(data) = SoundData::load(Load::bytes("mutated", file)) else { continue };
            audio.stop_all(INSTANT);
            audio.play_data(data, Play::flat());
            assert!(audio.record(512).iter().all(|sample| sample.is_finite()));
        }
    }
}

#[test]
fn a_stream_of_16_bits_at_the_outputs_rate_comes_out_bit_for_bit() {
    let samples = Vec::from_iter(noise(SECOND).iter().map(|it| (it * 40_000.0) as i16));
    let bytes = Vec::from_iter(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    let format = PcmFormat { sample: SampleFormat::I16, channels: 1, rate: RATE };
    let data = SoundData::load(Load::bytes("noise", bytes).raw(format).streamed(true)).unwrap();
    let out = heard(config(roomtone::Layout::Mono), data, Play::flat(), SECOND);
    assert!(out.into_iter().eq(samples.into_iter().map(|it| f32::from(it) / 32_768.0)));
}

#[test]
fn a_long_file_is_streamed_unless_the_game_says_otherwise() {
    let format = PcmFormat { sample: SampleFormat::U8, channels: 1, rate: RATE };
    let long = Load::bytes("long", vec![128; Load::STREAMED_ABOVE + 1]).raw(format);
    let is_streamed = |load| SoundData::load(load).unwrap().info().is_streamed;
    assert!(is_streamed(long.clone()) && !is_streamed(long.streamed(false)));
}

#[test]
fn an_error_names_the_file() {
    for name in ["missing.wav", "make.py"] {
        let error = mono().load(fixture(name)).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

/// The warnings among the events, in words.
fn warnings(audio: &mut Offline) -> Vec<String> {
    let warning = |event| if let Event::Warning(it) = event { Some(it.to_string()) } else { None };
    audio.events().filter_map(warning).collect()
}

#[test]
fn a_file_that_is_cut_off_plays_what_it_has_and_the_game_is_told() {
    let samples = noise(2 * SECOND);
    let file = wav(&samples);
    for is_streamed in [false, true] {
        let mut audio = mono();
        let load = Load::bytes("cut.wav", &file[..file.len() - 4 * SECOND]).streamed(is_streamed);
        let sound = audio.load(load).unwrap();
        let info = audio.sound_info(sound).unwrap();
        assert!(matches!(info.warnings[0].flaw(), DecodeWarning::Truncated(_)));
        audio.play(sound, Play::flat());
        assert_below("what is left", difference(&audio.record(SECOND), &samples[..SECOND]), -80.0);
        let [warning] = &warnings(&mut audio)[..] else { panic!("there was not one warning") };
        assert!(warning.starts_with("cut.wav: the file is cut off"), "{warning}");
    }
}

#[cfg(feature = "codecs")]
#[test]
fn damage_that_only_decoding_finds_is_told_once_and_the_rest_plays() {
    let whole = std::fs::read(format!("{FIXTURES}/stereo.flac")).unwrap();
    let mut file = whole.repeat(10);
    file[8 * whole.len() + whole.len() / 2] ^= 1;
    for is_streamed in [false, true] {
        let mut audio = mono();
        let data = SoundData::load(Load::bytes("hurt", &file[..]).streamed(is_streamed)).unwrap();
        let sound = audio.add_sound(data.with_loop(None));
        assert_eq!(audio.sound_info(sound).unwrap().warnings.is_empty(), is_streamed);
        let voices = [(); 2].map(|()| audio.play(sound, LOOPING));
        assert!(peak(&audio.record(3 * SECOND)[3 * SECOND - 500..]) > 0.1);
        assert_eq!(voices.map(|it| audio.state(it)), [roomtone::VoiceState::Playing; 2]);
        let [warning] = &warnings(&mut audio)[..] else { panic!("there was not one warning") };
        assert!(warning.starts_with("hurt: the file is damaged near frame 4"), "{warning}");
    }
}
