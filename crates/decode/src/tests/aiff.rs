//! AIFF and AIFF-C files.

use super::*;

fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_be_bytes(), body, &vec![0; body.len() % 2]].concat()
}

/// Mono at 44.1 kHz, whose samples follow 2 bytes of offset. An empty `codec` makes plain AIFF.
fn aiff(codec: &[u8], bits: u8, samples: &[u8], more: &[u8]) -> Vec<u8> {
    let common = [&[0, 1, 0, 0, 0, 0, 0, bits][..], b"\x40\x0e\xac\x44\0\0\0\0\0\0", codec];
    let sound = chunk(b"SSND", &[b"\0\0\0\x02\0\0\0\0xx", samples].concat());
    let form = if codec.is_empty() { b"AIFF" } else { b"AIFC" };
    chunk(b"FORM", &[form, &chunk(b"COMM", &common.concat())[..], &sound, more].concat())
}

/// 100 frames, with markers 1 and 2 on frames 10 and 60, and a sustain loop from 1 to `end`.
pub fn looped(mode: u8, end: u8) -> Vec<u8> {
    let markers = chunk(b"MARK", b"\0\x02\0\x01\0\0\0\x0a\x02in\0\0\x02\0\0\0\x3c\x03out");
    let instrument = [&[0; 8][..], &[0, mode, 0, 1, 0, end], &[0; 6]].concat();
    aiff(b"", 8, &[1; 100], &[markers, chunk(b"INST", &instrument)].concat())
}

#[test]
fn a_file_from_sox_is_exact() {
    let file = fixture("stereo.aiff");
    assert_eq!((info(&file).rate, samples(&file)), (22_050, sweep(101, 2)));
    assert_seeks_exactly(&file);
}

#[test]
fn each_encoding_has_its_depth_and_byte_order() {
    for (codec, bits, bytes) in [
        (&b""[..], 8, &[0xc0][..]),
        (b"", 12, &[0xc0, 0]),
        (b"NONE", 16, &[0xc0, 0]),
        (b"twos", 32, &[0xc0, 0, 0, 0]),
        (b"sowt", 16, &[0, 0xc0]),
        (b"in24", 24, &[0xc0, 0, 0]),
        (b"23ni", 32, &[0, 0, 0, 0xc0]),
        (b"raw ", 8, &[0x40]),
        (b"FL32", 32, &(-0.5_f32).to_be_bytes()),
        (b"fl64", 64, &(-0.5_f64).to_be_bytes()),
    ] {
        let file = aiff(codec, bits, bytes, &[]);
        assert_eq!((info(&file).rate, samples(&file)), (44_100, vec![-0.5]), "{codec:?}");
    }
    assert_eq!(samples(&aiff(b"ulaw", 16, &[0xfe], &[])), [8.0 / 32_768.0]);
    assert_eq!(samples(&aiff(b"ALAW", 16, &[0x55], &[])), [-8.0 / 32_768.0]);
    assert_refused(&aiff(b"MAC3", 8, &[0], &[]), "`mac3` in AIFF is not supported");
}

#[test]
fn the_sustain_loop_runs_between_its_markers() {
    assert_eq!(info(&looped(1, 2)).loop_range, Some(10..60));
    assert_eq!(info(&looped(0, 2)).loop_range, None);
    assert_eq!(flawed(&looped(1, 3), "loop is ignored: there is no AIFF marker 3").len(), 100);
}

#[test]
fn a_file_cut_off_plays_what_it_has() {
    let file = fixture("stereo.aiff");
    assert_eq!(flawed(&file[..file.len() - 7], "bytes of AIFF samples"), sweep(99, 2));
    assert_refused(&file[..20], "cut off");
}
