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

const BLOCK: usize = 16_384;
/// A block's header, its channels with a byte of header each, and its checksum.
const BLOCK_BYTES: usize = 6 + 2 * (1 + 2 * BLOCK) + 2;

/// The stereo sweep, uncompressed, in four blocks.
fn large_blocks() -> Vec<u8> {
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
        (&["LOOPSTART=10", "LOOPEND=-1"], Some(10..5_001)),
        (&["LOOP_BEGIN=10", "LOOP_LEN=20"], Some(10..30)),
        (&["LOOP=10"], Some(10..5_001)),
        (&["COMMENT=LOOPPOINT=10"], Some(10..5_001)),
        (&["LOOP_START=0:00.01", "LOOP_END=00:00:00.100"], Some(441..4_410)),
        (&["LOOPSTART=0.01", "LOOPLENGTH=20ms"], Some(441..1_323)),
        (&["LOOPSTART=.01s", "LOOPEND=1:00"], Some(441..5_001)),
        (&["LOOPSTART=100.0", "LOOPEND=4000.0"], Some(100..4_000)),
        (&["LOOP=true", "LOOPSTART="], None),
        (&["TITLE=LOOPSTART=10"], None),
    ] {
        let Info { loop_range, warnings, .. } = info(&with_comments(comments));
        assert_eq!((loop_range, warnings), (expected, vec![]), "{comments:?}");
    }
}

#[test]
fn a_loop_that_cannot_be_read_or_played_is_reported() {
    for (comments, words) in [
        (&["LOOPSTART=5001"][..], "it starts on frame 5001, but the sound has 5001"),
        (&["LOOPSTART=30", "LOOPEND=10"], "it starts on frame 30, but ends on frame 10"),
        (&["LOOPSTART=soon", "LOOPEND=30"], "LOOPSTART is \"soon\""),
        (&["LOOPSTART=10", "LOOPLENGTH=1e3"], "LOOPLENGTH is \"1e3\""),
        (&["LOOPEND=1:2:3:4"], "neither frames nor a time"),
    ] {
        let file = with_comments(comments);
        assert_eq!((flawed(&file, words), info(&file).loop_range), (sweep(5_001, 2), None));
    }
}

#[test]
fn a_comment_can_name_the_speakers() {
    let file = with_comments(&["WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x0030"]);
    assert_eq!(info(&file).speakers, [BackLeft, BackRight]);
}

#[test]
fn a_file_cut_off_plays_its_whole_blocks() {
    for file in [fixture("stereo.flac"), without_length(fixture("stereo.flac"))] {
        for length in [4, 30, 100] {
            assert_refused(&file[..length], "cut off");
        }
        assert_eq!(flawed(&file[..file.len() - 1], "cut off"), sweep(4 * 1_152, 2));
    }
    let file = &large_blocks()[..STREAM_INFO_END + BLOCK_BYTES];
    assert_eq!(flawed(file, "it holds 16384 of its 65536 FLAC frames"), sweep(BLOCK, 2));
}

#[test]
fn a_damaged_block_is_silence() {
    let (mut file, mut expected) = (large_blocks(), sweep(4 * BLOCK, 2));
    file[100_000] ^= 1;
    expected[2 * BLOCK..4 * BLOCK].fill(0.0);
    assert!(flawed(&file, "damaged near frame 16384") == expected);
}

#[test]
fn blocks_that_have_lost_bytes_are_passed_over() {
    let (mut file, mut expected) = (large_blocks(), sweep(4 * BLOCK, 2));
    file.drain(60_000..70_000);
    expected.drain(..4 * BLOCK);
    assert!(flawed(&file, "damaged near frame 0") == expected);
    // The last block has no successor to vouch for its header.
    let (mut file, mut expected) = (large_blocks(), sweep(4 * BLOCK, 2));
    file.drain(130_000..140_000);
    expected.drain(2 * BLOCK..6 * BLOCK);
    assert!(flawed(&file, "damaged near frame 16384") == expected);
}

#[test]
fn a_file_that_was_cut_or_joined_without_recoding_plays_whole() {
    let (file, whole) = (large_blocks(), sweep(4 * BLOCK, 2));
    let (metadata, blocks) = file.split_at(STREAM_INFO_END);
    let excerpt = [metadata, &blocks[2 * BLOCK_BYTES..]].concat();
    assert!(samples(&excerpt) == whole[4 * BLOCK..]);
    assert!(samples(&[&file, blocks].concat()) == whole.repeat(2));
    let joined = [fixture("stereo.flac"), id3v1_tag(), id3v2_tag(), file].concat();
    assert!(samples(&joined) == [sweep(5_001, 2), whole].concat());
    assert_seeks_exactly(&joined);
}

#[test]
fn an_impossible_depth_is_refused_at_once() {
    let mut file = fixture("stereo.flac");
    file[21] &= 0x0f;
    assert!(matches!(open(&file), Err(DecodeError::Corrupt(_))));
}

#[test]
fn a_false_length_is_not_believed() {
    let mut file = fixture("stereo.flac");
    file[22..26].fill(0xff);
    assert_eq!(flawed(&file, "it holds 5001 of its 4294967295"), sweep(5_001, 2));
    file[22..25].fill(0);
    assert_eq!(samples(&file), sweep(5_001, 2));
}
