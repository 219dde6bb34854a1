//! WAV files' samples, channels and structure.

use roomtone_mixer::Speaker::*;

use super::*;

pub fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let padding = vec![0; body.len() % 2];
    [id, &words(&[body.len() as u32])[..], body, &padding].concat()
}

pub fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    let body = chunks.concat();
    [b"RIFF", &words(&[4 + body.len() as u32])[..], b"WAVE", &body].concat()
}

fn format_fields(tag: u32, channels: u32, bits: u32) -> Vec<u8> {
    let frame = channels * bits.div_ceil(8);
    words(&[tag | channels << 16, 22_050, 22_050 * frame, frame | bits << 16])
}

pub fn format(tag: u32, channels: u32, bits: u32) -> Vec<u8> {
    chunk(b"fmt ", &format_fields(tag, channels, bits))
}

pub fn extensible(tag: u32, channels: u32, bits: u32, mask: u32) -> Vec<u8> {
    let more = words(&[22 | bits << 16, mask, tag, 0x0010_0000, 0xaa00_0080, 0x719b_3800]);
    chunk(b"fmt ", &[format_fields(0xfffe, channels, bits), more].concat())
}

/// 100 frames of the sweep, in 16-bit mono.
pub fn data() -> Vec<u8> {
    let bytes = (0..100).flat_map(|frame| sweep_sample(frame, 0).to_le_bytes());
    chunk(b"data", &bytes.collect::<Vec<_>>())
}

fn plain() -> Vec<u8> {
    riff(&[format(1, 1, 16), data()])
}

pub fn patched(mut file: Vec<u8>, offset: usize, word: u32) -> Vec<u8> {
    file[offset..][..4].copy_from_slice(&word.to_le_bytes());
    file
}

fn with_sizes(riff_size: u32, data_size: u32) -> Vec<u8> {
    patched(patched(plain(), 4, riff_size), 40, data_size)
}

#[track_caller]
fn assert_decodes(tag: u32, bits: u32, bytes: &[u8], expected: &[f32]) {
    for format in [format(tag, 1, bits), extensible(tag, 1, bits, 4)] {
        assert_eq!(samples(&riff(&[format, chunk(b"data", bytes)])), expected);
    }
}

#[test]
fn integers_have_full_scale_at_one() {
    let step = |bits: i32| 2_f32.powi(1 - bits);
    assert_decodes(1, 8, &[0, 128, 255], &[-1.0, 0.0, 1.0 - step(8)]);
    assert_decodes(1, 12, &[0, 0x80, 0x10, 0], &[-1.0, step(12)]);
    assert_decodes(1, 16, &[0, 0x80, 0xff, 0x7f], &[-1.0, 1.0 - step(16)]);
    assert_decodes(1, 24, &[0, 0, 0x80, 0xff, 0xff, 0xff], &[-1.0, -step(24)]);
    assert_decodes(1, 32, &words(&[1 << 31, 1 << 30, 1]), &[-1.0, 0.5, step(32)]);
}

#[test]
fn floats_keep_their_values() {
    let (values, expected) = ([0.25, -1.5], [0.25, -1.5]);
    let singles = values.map(|value: f64| (value as f32).to_le_bytes());
    assert_decodes(3, 32, singles.as_flattened(), &expected);
    assert_decodes(3, 64, values.map(f64::to_le_bytes).as_flattened(), &expected);
}

#[test]
fn companded_codes_expand_as_in_g711() {
    let scaled = |values: [f32; 5]| values.map(|value| value / 32_768.0);
    let mu_law = scaled([-32_124.0, 32_124.0, 0.0, 8.0, -1_884.0]);
    assert_decodes(7, 8, &[0x00, 0x80, 0xff, 0xfe, 0x40], &mu_law);
    let a_law = scaled([-32_256.0, 32_256.0, -8.0, 8.0, -5_504.0]);
    assert_decodes(6, 8, &[0x2a, 0xaa, 0x55, 0xd5, 0x00], &a_law);
}

#[test]
fn an_extensible_file_from_sox_is_exact() {
    let file = fixture("extensible.wav");
    assert_eq!(info(&file).rate, 48_000);
    assert_eq!(samples(&file), sweep(101, 3));
    assert_seeks_exactly(&file);
}

#[test]
fn the_channel_mask_names_the_speakers() {
    let speakers = |count, mask| info(&riff(&[extensible(1, count, 16, mask), data()])).speakers;
    let front = [FrontLeft, FrontRight, FrontCentre, LowFrequency];
    assert_eq!(speakers(6, 0x3f), [&front[..], &[BackLeft, BackRight]].concat());
    assert_eq!(speakers(6, 0x60f), [&front[..], &[SideLeft, SideRight]].concat());
    assert_eq!(speakers(3, 0x103), [FrontLeft, FrontRight, BackCentre]);
    assert_eq!(speakers(2, 0x3f), [FrontLeft, FrontRight]);
    assert_eq!(speakers(1, 1), [FrontCentre]);
    for too_few in [0, 3, 1 << 31] {
        assert_eq!(speakers(4, too_few), [FrontLeft, FrontRight, BackLeft, BackRight]);
    }
}

#[test]
fn a_wrong_riff_size_changes_nothing() {
    for size in [0, 36, 200, 244, 100_000, u32::MAX] {
        assert_eq!(samples(&with_sizes(size, 200)), sweep(100, 1), "{size}");
    }
}

#[test]
fn a_whole_file_with_a_wrong_data_size_plays_to_its_end() {
    for (writer, riff_size, data_size) in [
        ("pipe", u32::MAX, u32::MAX),
        ("sox to a pipe", 0x7fff_f024, 0x7fff_f000),
        ("arecord to a pipe", 0x8000_0024, 0x8000_0000),
        ("never closed", 36, 0),
        ("never closed, all zero", 0, 0),
        ("file's size in both", 244, 244),
        ("RIFF size in both", 236, 236),
        ("only the RIFF size is right", 236, 400),
    ] {
        assert_eq!(samples(&with_sizes(riff_size, data_size)), sweep(100, 1), "{writer}");
    }
}

#[test]
fn a_file_cut_off_plays_the_frames_that_it_has() {
    let file = plain();
    for length in 4..46 {
        assert_refused(&file[..length], "cut off");
    }
    for length in 46..file.len() {
        let words = format!("cut off: it holds {} of its 200 bytes", length - 44);
        assert_eq!(flawed(&file[..length], &words), sweep((length - 44) / 2, 1));
    }
}

#[test]
fn rf64_gives_the_size_of_its_samples_in_a_chunk_of_its_own() {
    for id in [b"RF64", b"BW64"] {
        let sizes = chunk(b"ds64", &words(&[0, 0, 200, 0, 100, 0, 0]));
        let data = patched(data(), 4, u32::MAX);
        let file = riff(&[sizes, format(1, 1, 16), data, wav_loops::sampler(10, 59)]);
        let file = [id, &patched(file, 4, u32::MAX)[4..]].concat();
        assert_eq!((samples(&file), info(&file).loop_range), (sweep(100, 1), Some(10..60)));
        assert_eq!(flawed(&file[..180], "100 of its 200 bytes"), sweep(50, 1));
    }
}

#[test]
fn rifx_is_big_endian() {
    let file = b"RIFX\0\0\0\x28WAVEfmt \0\0\0\x10\0\x01\0\x01\0\0\x1f\x40\0\0\x3e\x80\0\x02\0\x10\
        data\0\0\0\x04\x40\0\xe0\0";
    assert_eq!((info(file).rate, samples(file)), (8_000, vec![0.5, -0.25]));
}

#[test]
fn what_follows_the_samples_may_be_cut_off_or_junk() {
    let file = riff(&[format(1, 1, 16), data(), chunk(b"LIST", &[7; 40])]);
    for length in plain().len()..file.len() {
        assert_eq!(samples(&file[..length]), sweep(100, 1));
    }
    assert_eq!(samples(&[plain(), vec![0xff; 99]].concat()), sweep(100, 1));
}

#[test]
fn odd_chunks_may_have_any_padding_or_none() {
    let odd = &chunk(b"note", b"abc")[..11];
    for padding in [&b"\0"[..], b" ", b"\xff", b""] {
        let odd = [odd, padding].concat();
        let file = riff(&[odd.clone(), odd.clone(), format(1, 1, 16), odd, data()]);
        assert_eq!(samples(&file), sweep(100, 1), "{padding:?}");
    }
}

#[test]
fn chunks_may_be_empty_or_out_of_order() {
    let (empty, bare) = (chunk(b"LIST", b""), chunk(b"LIST", b"INFO"));
    let file = riff(&[empty, data(), bare, chunk(b"cue ", b""), format(1, 1, 16)]);
    assert_eq!(samples(&file), sweep(100, 1));
    assert_eq!(info(&file).loop_range, None);
}

#[test]
fn a_file_may_have_no_frames() {
    for after in [Vec::new(), chunk(b"LIST", b"INFO"), chunk(b"id3 ", &[1; 20])] {
        assert_eq!(samples(&riff(&[format(1, 1, 16), chunk(b"data", b""), after])), [0.0; 0]);
    }
}

#[test]
fn a_wrong_frame_size_and_a_part_frame_are_ignored() {
    assert_eq!(samples(&patched(plain(), 32, 1 | 16 << 16)), sweep(100, 1));
    assert_eq!(samples(&with_sizes(236, 199)), sweep(99, 1));
}

#[test]
fn an_id3_tag_may_come_first() {
    assert_eq!(samples(&[id3v2_tag(), plain()].concat()), sweep(100, 1));
}

#[test]
fn an_unsupported_codec_is_named() {
    for (format, name) in [
        (format(0x11, 1, 3), "3-bit IMA ADPCM"),
        (extensible(0x50, 2, 0, 3), "MP2 in WAV"),
        (format(0x1234, 1, 16), "codec 0x1234"),
        (format(1, 1, 0), "0-bit integer"),
        (format(3, 1, 16), "16-bit floating-point"),
        (patched(format(1, 1, 24), 20, 4 | 24 << 16), "padded to 32 bits"),
        (patched(extensible(1, 1, 16, 0), 44, 0), "unknown codec GUID"),
    ] {
        assert_refused(&riff(&[format, data()]), name);
    }
}

#[test]
fn a_broken_header_is_refused_with_its_cause() {
    assert_refused(&riff(&[data()]), "corrupt: it has no WAV `fmt ` chunk");
    assert_refused(&riff(&[format(1, 1, 16)]), "corrupt: it has no WAV `data` chunk");
    assert_refused(&riff(&[chunk(b"fmt ", &[1; 6]), data()]), "only 6 bytes");
    assert_refused(&riff(&[format(1, 0, 16), data()]), "has 0 channels");
    assert_refused(&riff(&[format(1, 9, 16), data()]), "has 9 channels");
    assert_refused(&patched(plain(), 24, 999), "999 Hz, but must be 1000 to 192000");
    assert_refused(&patched(plain(), 24, 192_001), "192001 Hz");
}
