//! Files, memory, raw samples, and content that is not ours.

use std::fs::{self, File};

use super::*;

const RAW: PcmFormat = PcmFormat { sample: SampleFormat::I16, channels: 3, rate: 8_000 };

/// The sweep, as [`RAW`].
fn raw_sweep() -> Vec<u8> {
    (0..60_000).flat_map(|index| sweep_sample(index / 3, index % 3).to_le_bytes()).collect()
}

#[test]
fn raw_samples_are_read_in_whole_frames_and_appended() {
    let input = Input::memory([raw_sweep(), vec![1; 5]].concat());
    let mut decoder = Decoder::open_raw(&input, RAW).unwrap();
    assert_eq!(decoder.info().frames, 20_000);
    let mut all = Vec::new();
    let counts = [0, 7, 19_000, 5_000, 1].map(|frames| decoder.read(frames, &mut all).unwrap());
    assert_eq!(counts, [0, 7, 19_000, 993, 0]);
    assert_eq!(all, raw_sweep());
}

#[test]
fn signed_bytes_have_silence_at_zero() {
    let mut values = Vec::new();
    SampleFormat::I8.decode(&[0x80, 0, 0x40], &mut values);
    assert_eq!(values, [-1.0, 0.0, 0.5]);
}

#[test]
fn a_raw_format_must_be_within_the_limits() {
    let refusal = |format| Decoder::open_raw(&Input::memory([]), format).err();
    assert!(matches!(refusal(PcmFormat { channels: 0, ..RAW }), Some(DecodeError::Channels(0))));
    assert!(matches!(refusal(PcmFormat { rate: 0, ..RAW }), Some(DecodeError::Rate(0))));
}

#[test]
fn decoders_of_one_file_keep_their_own_places_whatever_it_is_called() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("really a wav.ogg");
    fs::write(&path, fixture("extensible.wav")).unwrap();
    let input = Input::file(path);
    let [mut first, mut second] = [(); 2].map(|()| Decoder::open(&input).unwrap());
    second.seek(50);
    assert_eq!(read(&mut first, 50).unwrap(), sweep(50, 3));
    let elsewhere = std::thread::spawn(move || read(&mut second, 99).unwrap());
    assert_eq!(elsewhere.join().unwrap(), sweep(101, 3)[150..]);
}

#[test]
fn a_file_that_shrinks_while_open_gives_one_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, raw_sweep()).unwrap();
    let mut decoder = Decoder::open_raw(&Input::file(file.path()), RAW).unwrap();
    File::create(&file).unwrap();
    assert!(matches!(read(&mut decoder, 10), Err(DecodeError::Truncated(_))));
    assert_eq!(read(&mut decoder, 10).unwrap(), [0.0; 0]);
}

#[test]
#[cfg(feature = "codecs")]
fn a_file_that_is_replaced_is_scanned_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let input = Input::file(file.path());
    for (name, frames) in [("stereo.ogg", 70_001), ("short.ogg", 100)] {
        fs::write(&file, fixture(name)).unwrap();
        for _ in 0..2 {
            let mut decoder = Decoder::open(&input).unwrap();
            assert_eq!(decoder.info().frames, frames);
            assert!(read(&mut decoder, usize::MAX).unwrap() == samples(&fixture(name)));
        }
    }
}

#[test]
fn a_folder_or_a_missing_file_is_an_io_error() {
    for path in [FIXTURES.to_owned(), format!("{FIXTURES}/missing.wav")] {
        let result = Decoder::open(&Input::file(path));
        assert!(matches!(result, Err(DecodeError::Io(_))));
    }
}

#[test]
fn other_formats_are_named() {
    let ogg = |packet: &[u8]| [b"OggS", &[0; 24][..], packet].concat();
    assert_refused(&ogg(b"OpusHead\x01"), "Opus is not supported");
    assert_refused(&ogg(b"Speex   1.2"), "Speex is not supported");
    assert_refused(b"caff\0\x01\0\0", "CAF is not supported");
    assert_refused(b"\0\0\0\x20ftypM4A ", "M4A is not supported");
    assert_refused(b"\xff\xfb\0\0", "free-format MP3 is not supported");
    assert_refused(b"\xff\xfd\x90\0", "MP2 is not supported");
    assert_refused(&[id3v2_tag(), b"\xff\xf1\x50\x80".to_vec()].concat(), "AAC is not");
}

#[test]
fn what_is_not_sound_is_refused() {
    assert_refused(b"", "the file is empty");
    assert_refused(&id3v2_tag(), "no sound follows its ID3 tag");
    for file in [&b"<html>"[..], b"\xff\xfeh\0i\0", b"RIFF\x04\0\0\0AVI ", &[0; 9_000]] {
        assert_refused(file, "not a WAV, AIFF, Ogg Vorbis, FLAC or MP3 file");
    }
}

#[test]
#[cfg(not(feature = "codecs"))]
fn a_missing_feature_is_named() {
    assert_refused(&fixture("stereo.flac"), "FLAC, in a build without the `codecs` feature");
}
