//! MP3 files.

use super::wav::{chunk, format, riff, words};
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
fn joined_files_each_keep_their_exact_length() {
    let file = fixture("stereo.mp3");
    let joined = [file.clone(), id3v1_tag(), id3v2_tag(), file.clone()].concat();
    assert!(samples(&joined) == samples(&file).repeat(2));
    assert_seeks_exactly(&joined);
}

#[test]
fn a_file_may_change_its_channels_and_its_rate() {
    let (mono, stereo) = (fixture("headerless.mp3"), fixture("stereo.mp3"));
    let joined = [&mono[..], &stereo, &mono].concat();
    assert_eq!((info(&joined).rate, info(&joined).speakers.len()), (44_100, 2));
    let (all, mono, stereo) = (samples(&joined), samples(&mono), samples(&stereo));
    // At twice the rate, every other frame is one of the original's.
    let (first, rest) = all.split_at(4 * mono.len());
    for channel in 0..2 {
        assert_close(&Vec::from_iter(first[channel..].iter().copied().step_by(4)), &mono);
    }
    assert!(rest.starts_with(&stereo) && rest.ends_with(first));
    assert_seeks_exactly(&joined);
}

#[test]
fn a_file_may_begin_within_a_packet() {
    let file = fixture("headerless.mp3");
    let whole = samples(&file);
    for cut in [1, 3, 500, 1_234] {
        let found = samples(&file[cut..]);
        assert!(found.len() >= 27 * 576 && whole.ends_with(&found[8 * 576..]), "{cut}");
    }
}

#[test]
fn bytes_that_are_missing_or_overwritten_are_reported_and_the_rest_plays() {
    let file = fixture("headerless.mp3");
    let whole = samples(&file);
    for between in [&[][..], &[0; 400]] {
        let found = flawed(&[&file[..2_000], between, &file[2_400..]].concat(), "damaged near");
        assert!(whole.starts_with(&found[..5_000]) && found.len() >= 33 * 576);
        assert!(whole.ends_with(&found[found.len() - 9_000..]));
    }
}

#[test]
fn a_file_shorter_than_its_header_states_plays_what_it_has() {
    let file = fixture("stereo.mp3");
    let found = flawed(&file[..file.len() / 2], "of its 62 MP3 packets");
    assert!(samples(&file).starts_with(&found) && found.len() > 40_000);
    assert_refused(&file[..200], "cut off");
}

#[test]
fn a_wav_file_may_hold_mp3() {
    let mp3 = fixture("headerless.mp3");
    assert!(samples(&riff(&[format(0x55, 1, 0), chunk(b"data", &mp3)])) == samples(&mp3));
}

#[test]
fn id3_text_gives_the_loop() {
    let frame = |body: &[u8]| [b"TXXX\0\0\0", &[body.len() as u8, 0, 0][..], body].concat();
    let wide = "\u{feff}LoopEnd\0\u{feff}0.5".encode_utf16().flat_map(u16::to_le_bytes);
    let frames = [frame(b"\0LOOPSTART\x00100\0"), frame(&[vec![1], wide.collect()].concat())];
    let frames = frames.concat();
    let file =
        [b"ID3\x03\0\0\0\0\0", &[frames.len() as u8][..], &frames, &fixture("headerless.mp3")];
    assert_eq!(info(&file.concat()).loop_range, Some(100..11_025));
}

#[test]
fn with_no_header_a_last_packet_that_is_cut_is_dropped() {
    let file = fixture("headerless.mp3");
    assert_eq!(samples(&file[..file.len() - 5]), samples(&file)[..36 * 576]);
}
