//! FLAC files, and the comments that they share with Ogg.

use roomtone_mixer::Speaker::*;
use symphonia::core::checksum::{Crc8Ccitt, Crc16Ansi};
use symphonia::core::io::Monitor;

use super::wav::words;
use super::*;

/// The end of `STREAMINFO`, which comes first. The low 32 bits of its length field are at 22.
const STREAM_INFO_END: usize = 42;

/// `stereo.flac` with `comments` ahead of its own, which are turned into padding.
fn with_comments(comments: &[&str]) -> Vec<u8> {
    let mut file = fixture("stereo.flac");
    let mut at = STREAM_INFO_END;
    while file[at] & 0x7f != 4 {
        at += 4 + usize::from(u16::from_be_bytes([file[at + 2], file[at + 3]]));
    }
    file[at] = file[at] & 0x80 | 1;
    let mut body = words(&[0, comments.len() as u32]);
    for comment in comments {
        body.extend(words(&[comment.len() as u32]));
        body.extend(comment.bytes());
    }
    let header = (4 << 24 | body.len() as u32).to_be_bytes();
    [&file[..STREAM_INFO_END], &header, &body, &file[STREAM_INFO_END..]].concat()
}

fn without_length(mut file: Vec<u8>) -> Vec<u8> {
    file[22..26].fill(0);
    file
}

/// The stereo sweep, uncompressed, in blocks so large that a bisection probes within the last.
fn large_blocks() -> Vec<u8> {
    const BLOCK: usize = 16_384;
    let format = 44_100 << 44 | 1 << 41 | 15 << 36 | (4 * BLOCK as u64);
    let mut file = b"fLaC\x80\0\0\x22\x40\0\x40\0\0\0\0\0\0\0".to_vec();
    file.extend(format.to_be_bytes().into_iter().chain([0; 16]));
    for number in 0..4 {
        let mut block = vec![0xff, 0xf8, 0xe9, 0x18, number as u8];
        let mut checksum = Crc8Ccitt::new(0);
        checksum.process_buf_bytes(&block);
        block.push(checksum.crc());
        for channel in 0..2 {
            let frames = number * BLOCK..(number + 1) * BLOCK;
            block.push(0x02);
            block.extend(frames.flat_map(|frame| sweep_sample(frame, channel).to_be_bytes()));
        }
        let mut checksum = Crc16Ansi::new(0);
        checksum.process_buf_bytes(&block);
        file.extend(block.into_iter().chain(checksum.crc().to_be_bytes()));
    }
    file
}

#[test]
fn samples_are_exact() {
    let file = fixture("stereo.flac");
    assert_eq!(info(&file).rate, 44_100);
    assert_eq!(samples(&file), sweep(5_001, 2));
    assert_eq!(samples(&large_blocks()), sweep(65_536, 2));
}

#[test]
fn seeks_are_exact() {
    assert_seeks_exactly(&fixture("stereo.flac"));
    assert_seeks_exactly(&large_blocks());
}

/// Symphonia's bisection would overflow on this table, and panic or never end.
#[test]
fn a_false_seek_table_does_not_spoil_seeks() {
    let point = |frame: u64, offset: u64| {
        [&frame.to_be_bytes()[..], &offset.to_be_bytes(), &[0x40, 0]].concat()
    };
    let table = [vec![0x83, 0, 0, 36], point(0, 150_000), point(49_152, u64::MAX)];
    let mut file = large_blocks();
    file[4] = 0;
    file.splice(STREAM_INFO_END..STREAM_INFO_END, table.concat());
    assert_seeks_exactly(&file);
}

#[test]
fn the_length_need_not_be_stated() {
    let file = without_length(fixture("stereo.flac"));
    assert_eq!(samples(&file), sweep(5_001, 2));
    assert_seeks_exactly(&file);
}

#[test]
fn a_file_may_have_no_frames() {
    let file = fixture("empty.flac");
    assert_eq!((info(&file).rate, info(&file).speakers.len()), (22_050, 2));
    assert_eq!(samples(&file), [0.0; 0]);
}

#[test]
fn id3_tags_change_nothing() {
    let file = [id3v2_tag(), fixture("stereo.flac"), id3v1_tag()].concat();
    assert_eq!(samples(&file), sweep(5_001, 2));
    assert_seeks_exactly(&file);
}

#[test]
fn comments_give_the_loop() {
    assert_eq!(info(&fixture("stereo.flac")).loop_range, Some(100..4_000));
    for (comments, expected) in [
        (&["LOOPSTART=10", "LOOPLENGTH=20"][..], Some(10..30)),
        (&["loopend=30", "LoopStart=10"], Some(10..30)),
        (&["LOOP_START= 10 ", "LOOP-END=30\r\n"], Some(10..30)),
        (&["LOOPSTART=10", "LOOPEND=99", "LOOPLENGTH=20"], Some(10..30)),
        (&["LOOPSTART=10"], Some(10..5_001)),
        (&["LOOPSTART=10", "LOOPLENGTH=0"], Some(10..5_001)),
        (&["LOOPSTART=10", "LOOPLENGTH=18446744073709551615"], Some(10..5_001)),
        (&["LOOPEND=30"], Some(0..30)),
        (&["LOOPSTART=5001"], None),
        (&["LOOPSTART=30", "LOOPEND=10"], None),
        (&["LOOPSTART=soon", "LOOPEND=30"], None),
        (&["TITLE=LOOPSTART=10"], None),
    ] {
        assert_eq!(info(&with_comments(comments)).loop_range, expected, "{comments:?}");
    }
}

#[test]
fn a_comment_can_name_the_speakers() {
    let file = with_comments(&["WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x0030"]);
    assert_eq!(info(&file).speakers, [BackLeft, BackRight]);
}

#[test]
fn a_file_cut_off_is_refused() {
    for file in [fixture("stereo.flac"), without_length(fixture("stereo.flac"))] {
        for length in [4, 30, 100, file.len() / 2, file.len() - 1] {
            assert_refused(&file[..length], "cut off");
        }
    }
}

#[test]
fn a_damaged_block_is_refused() {
    let mut file = large_blocks();
    file[100_000] ^= 1;
    assert_refused(&file, "corrupt: its FLAC data is damaged near frame 16384");
}

#[test]
fn a_false_length_allocates_nothing() {
    let mut file = fixture("stereo.flac");
    file[21..26].fill(0xff);
    let (mut decoder, mut all) = (open(&file).unwrap(), Vec::new());
    assert!(decoder.read(usize::MAX, &mut all).is_err());
    assert!(all.capacity() < 40_000);
}
