//! WAV files' loop points.

use std::ops::Range;

use super::wav::{chunk, data, format, riff, words};
use super::*;

pub fn sampler(first: u32, last: u32) -> Vec<u8> {
    let header = words(&[0, 0, 0, 60, 0, 0, 0, 1, 0]);
    chunk(b"smpl", &[header, words(&[0, 0, first, last, 0, 0])].concat())
}

/// Cue points at `frames`, with ids from 1.
pub fn cues(frames: &[u32]) -> Vec<u8> {
    let mut body = vec![frames.len() as u32];
    for (id, &frame) in (1..).zip(frames) {
        body.extend([id, 0, u32::from_le_bytes(*b"data"), 0, 0, frame]);
    }
    chunk(b"cue ", &words(&body))
}

pub fn region(cue: u32, length: u32) -> Vec<u8> {
    let label = chunk(b"labl", b"\x01\0\0\0loop\0");
    let text = chunk(b"ltxt", &words(&[cue, length, u32::from_le_bytes(*b"mark"), 0, 0]));
    chunk(b"LIST", &[b"adtl".to_vec(), label, text].concat())
}

/// The loop in 100 frames, which must be the same with `marks` before and after them.
#[track_caller]
fn loop_of(marks: &[Vec<u8>]) -> Option<Range<u64>> {
    let before = riff(&[format(1, 1, 16), marks.concat(), data()]);
    let after = riff(&[format(1, 1, 16), data(), marks.concat()]);
    assert_eq!(info(&before), info(&after));
    let is_dropped = info(&after).loop_range.is_none();
    for file in [&before, &after] {
        let found = if is_dropped { flawed(file, "loop is ignored") } else { samples(file) };
        assert_eq!(found, sweep(100, 1));
    }
    info(&after).loop_range
}

#[test]
fn a_sampler_loop_includes_its_end() {
    assert_eq!(loop_of(&[sampler(10, 59)]), Some(10..60));
    assert_eq!(loop_of(&[sampler(10, 10)]), Some(10..11));
    assert_eq!(loop_of(&[sampler(0, 99)]), Some(0..100));
}

#[test]
fn a_cue_point_loops_to_the_end() {
    assert_eq!(loop_of(&[cues(&[25, 70])]), Some(25..100));
}

#[test]
fn a_region_gives_its_cue_point_a_length() {
    assert_eq!(loop_of(&[cues(&[25]), region(1, 50)]), Some(25..75));
    assert_eq!(loop_of(&[region(2, 20), cues(&[5, 40])]), Some(40..60));
    assert_eq!(loop_of(&[cues(&[25]), region(1, 0)]), Some(25..100));
    assert_eq!(loop_of(&[cues(&[25]), region(9, 50)]), Some(25..100));
}

#[test]
fn a_sampler_loop_outranks_cue_points() {
    assert_eq!(loop_of(&[sampler(10, 59), cues(&[25])]), Some(10..60));
    let no_loops = chunk(b"smpl", &[0; 60]);
    assert_eq!(loop_of(&[no_loops, cues(&[25])]), Some(25..100));
}

#[test]
fn loops_outside_the_sound_are_mended_or_reported() {
    for last in [0, 100, u32::MAX] {
        assert_eq!(loop_of(&[sampler(10, last)]), Some(10..100));
    }
    assert_eq!(loop_of(&[cues(&[25]), region(1, u32::MAX)]), Some(25..100));
    assert_eq!(loop_of(&[sampler(100, 200)]), None);
    assert_eq!(loop_of(&[sampler(60, 10)]), None);
    assert_eq!(loop_of(&[cues(&[u32::MAX])]), None);
}

#[test]
fn a_loop_is_found_after_an_odd_number_of_bytes_with_or_without_padding() {
    let padded = chunk(b"data", &[128; 51]);
    for data in [padded[..59].to_vec(), padded] {
        let found = info(&riff(&[format(1, 1, 8), data, cues(&[7])]));
        assert_eq!((found.frames, found.loop_range), (51, Some(7..51)));
    }
}
