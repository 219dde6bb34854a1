//! Whatever is done to a file, it gives an error, or frames of the stated length.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::wav::{data, extensible, riff};
use super::wav_loops::{cues, region, sampler};
use super::*;

/// A few bytes to overwrite, often with the values that sizes and counts go wrong at.
fn edits() -> impl Strategy<Value = Vec<(Index, u8)>> {
    let byte = prop_oneof![Just(0), Just(0xff), any::<u8>()];
    vec((any::<Index>(), byte), 1..6)
}

fn apply(edits: &[(Index, u8)], bytes: &mut [u8]) {
    for (index, byte) in edits {
        *index.get_mut(bytes) = *byte;
    }
}

fn exercise(file: &[u8], frame: u64) {
    _ = decode(file);
    let Ok(mut decoder) = open(file) else { return };
    let Info { frames, loop_range, .. } = decoder.info().clone();
    assert!(loop_range.is_none_or(|range| !range.is_empty() && range.end <= frames));
    for frame in [frame, u64::MAX, 0] {
        decoder.seek(frame);
        _ = read(&mut decoder, 100);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mutated_wav_file_is_safe(edits in edits(), cut in 0..40_usize, frame in 0..60_u64) {
        let marks = [sampler(1, 9), cues(&[2, 3]), region(1, 5)].concat();
        let mut file = riff(&[extensible(3, 2, 32, 3), data(), marks]);
        apply(&edits, &mut file);
        exercise(&file[..file.len() - cut * cut / 4], frame);
    }

    #[test]
    fn a_mutated_aiff_or_adpcm_file_is_safe(
        name in prop::sample::select(&["", "stereo.aiff", "ima4.aifc", "ima-2.wav", "ms-2.wav"]),
        edits in edits(),
        frame in 0..1_300_u64,
    ) {
        let mut file = if name.is_empty() { aiff::looped(1, 2) } else { fixture(name) };
        apply(&edits, &mut file[..200]);
        exercise(&file, frame);
    }

    #[test]
    #[cfg(feature = "codecs")]
    fn a_mutated_flac_or_mp3_file_is_safe(
        name in prop::sample::select(&["stereo.flac", "headerless.mp3", "stereo.mp3"]),
        edits in edits(),
        reach in prop_oneof![Just(400), Just(usize::MAX)],
        frame in 0..80_000_u64,
    ) {
        let mut file = fixture(name);
        let reach = reach.min(file.len());
        apply(&edits, &mut file[..reach]);
        exercise(&file, frame);
    }

    /// The checksums are made right again, or the damage would never reach the codec.
    #[test]
    #[cfg(feature = "codecs")]
    fn a_mutated_ogg_file_is_safe(
        name in prop::sample::select(&["short.ogg", "surround.ogg", "stereo.ogg", "flac.oga"]),
        page: Index,
        edits in edits(),
        reach in prop_oneof![Just(27), Just(usize::MAX)],
        frame in 0..80_000_u64,
    ) {
        let mut pages = ogg::pages(&fixture(name));
        let page = page.get_mut(&mut pages);
        let reach = reach.min(page.len());
        apply(&edits, &mut page[..reach]);
        exercise(&ogg::join(pages), frame);
    }
}
