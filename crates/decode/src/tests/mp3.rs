//! MP3 files.

use super::wav::words;
use super::*;

/// LAME's delay and the decoder's, which only a LAME header lets a reader remove.
const DELAY: usize = 576 + 529;

#[test]
fn a_lame_header_gives_the_exact_length_and_timing() {
    let file = fixture("stereo.mp3");
    assert_eq!(info(&file).rate, 44_100);
    assert_close(&samples(&file), &sweep(70_001, 2));
}

#[test]
fn with_no_header_every_packet_is_played() {
    let all = samples(&fixture("headerless.mp3"));
    assert_eq!(all.len(), 37 * 576);
    assert_close(&all[DELAY..][..20_001], &sweep(20_001, 1));
}

#[test]
fn seeks_are_exact() {
    assert_seeks_exactly(&fixture("stereo.mp3"));
    assert_seeks_exactly(&fixture("headerless.mp3").repeat(4));
}

#[test]
fn tags_and_padding_change_nothing() {
    let file = fixture("headerless.mp3");
    let fields = words(&[2_000, 32 + 500, 1, 0, 0, 0]);
    let ape = [&file[..500], b"APETAGEX", &fields].concat();
    for (before, after) in [
        ([id3v2_tag(), id3v2_tag()].concat(), id3v1_tag()),
        ([id3v2_tag(), vec![0; 9_000]].concat(), ape.clone()),
        (vec![0; 100], [ape, id3v1_tag()].concat()),
    ] {
        assert_eq!(samples(&[before, file.clone(), after].concat()), samples(&file));
    }
}

#[test]
fn joined_files_play_past_the_first_ones_stated_length() {
    let file = fixture("stereo.mp3");
    let (one, two) = (samples(&file), samples(&file.repeat(2)));
    assert!(two.starts_with(&one) && two.len() > 2 * one.len());
}

#[test]
fn a_file_shorter_than_its_header_states_is_refused() {
    let file = fixture("stereo.mp3");
    assert_refused(&file[..file.len() / 2], "of its 70001 MP3 frames");
    assert_refused(&file[..200], "cut off");
}

#[test]
fn with_no_header_a_last_packet_that_is_cut_is_dropped() {
    let file = fixture("headerless.mp3");
    assert_eq!(samples(&file[..file.len() - 5]), samples(&file)[..36 * 576]);
}
