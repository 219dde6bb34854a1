//! ADPCM, in WAV and AIFF-C.

use super::wav::{chunk, patched, riff, words};
use super::*;

/// Each is 1,201 frames of the sweep. The WAV files' `fact` chunks say so.
const FILES: [(&str, usize); 4] =
    [("ima-1.wav", 1), ("ima-2.wav", 2), ("ms-1.wav", 1), ("ms-2.wav", 2)];

#[test]
fn samples_are_those_that_libsndfile_gives() {
    for (name, channels) in FILES.into_iter().chain([("ima4.aifc", 2)]) {
        let (file, mut expected) = (fixture(name), Vec::new());
        SampleFormat::I16.decode(&fixture(&format!("{name}.raw")), &mut expected);
        let frames = if name == "ima4.aifc" { 1_216 } else { 1_201 };
        assert!(samples(&file) == expected[..frames * channels], "{name}");
        assert_seeks_exactly(&file);
    }
}

#[test]
fn a_stated_length_counts_only_if_it_ends_in_the_last_block() {
    let file = fixture("ima-1.wav");
    let at = file.windows(4).position(|id| id == b"fact").unwrap() + 8;
    let lengths = [0, 600, 1_300, 9_000].map(|it| info(&patched(file.clone(), at, it)).frames);
    assert_eq!(lengths, [1_515, 1_515, 1_300, 1_515]);
}

#[test]
fn a_block_that_is_cut_short_plays_as_far_as_it_goes() {
    for (name, channels) in FILES {
        let file = fixture(name);
        let (whole, found) = (samples(&file), flawed(&file[..200], "cut off"));
        assert!(whole.starts_with(&found) && found.len() > 90 * channels, "{name}");
    }
}

#[test]
fn a_block_too_small_for_its_header_is_refused() {
    let format = chunk(b"fmt ", &words(&[2 | 2 << 16, 8_000, 0, 13 | 4 << 16]));
    assert_refused(&riff(&[format, chunk(b"data", &[0; 99])]), "ADPCM blocks have 13 bytes");
}

#[test]
fn any_block_decodes_to_as_many_frames_as_it_is_said_to_hold() {
    for codec in [Adpcm::Ima, Adpcm::AppleIma, Adpcm::Microsoft] {
        for (channels, size, byte) in (1..4).flat_map(|it| (0..120).map(move |n| (it, n, n * 37))) {
            let mut out = Vec::new();
            codec.decode_block(&vec![byte as u8; size], channels, &mut out);
            assert_eq!(out.len(), channels * codec.frames_in(size, channels));
        }
    }
}
