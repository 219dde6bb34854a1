//! Ogg files.

use roomtone_mixer::Layout;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::*;

/// In `stereo.ogg`. Two pages of headers come first.
const LENGTH: usize = 70_001;
const FIRST_SOUND_PAGE: usize = 2;

pub fn pages(file: &[u8]) -> Vec<Vec<u8>> {
    let starts = (0..file.len()).filter(|&at| file[at..].starts_with(b"OggS"));
    let bounds: Vec<_> = starts.chain([file.len()]).collect();
    bounds.windows(2).map(|at| file[at[0]..at[1]].to_vec()).collect()
}

/// Joins pages, with their sequence numbers and checksums made right.
pub fn join(mut pages: Vec<Vec<u8>>) -> Vec<u8> {
    for (number, page) in (0_u32..).zip(&mut pages) {
        page[18..22].copy_from_slice(&number.to_le_bytes());
        page[22..26].fill(0);
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
    }
    pages.concat()
}

fn granule(page: &[u8]) -> i64 {
    i64::from_le_bytes(page[6..14].try_into().unwrap())
}

fn delay(pages: &mut [Vec<u8>], frames: i64) {
    for page in pages {
        let later = granule(page) + frames;
        page[6..14].copy_from_slice(&later.to_le_bytes());
    }
}

fn stereo_pages() -> Vec<Vec<u8>> {
    pages(&fixture("stereo.ogg"))
}

/// `stereo.ogg` with its second page of sound repeated, until it is long enough to be bisected.
fn long_pages() -> Vec<Vec<u8>> {
    let mut pages = stereo_pages();
    let at = FIRST_SOUND_PAGE + 1;
    let frames = granule(&pages[at]) - granule(&pages[at - 1]);
    for _ in 0..40 {
        pages.insert(at, pages[at].clone());
        delay(&mut pages[at + 1..], frames);
    }
    pages
}

#[test]
fn vorbis_has_its_exact_length_and_timing() {
    let file = fixture("stereo.ogg");
    assert_eq!(info(&file).rate, 44_100);
    assert_close(&samples(&file), &sweep(LENGTH, 2));
    assert_eq!(samples(&fixture("short.ogg")).len(), 100);
    assert_eq!(samples(&fixture("empty.ogg")), [0.0; 0]);
}

#[test]
fn flac_in_ogg_is_exact() {
    assert_eq!(samples(&fixture("flac.oga")), sweep(3_001, 1));
}

#[test]
fn seeks_are_exact() {
    for name in ["stereo.ogg", "short.ogg", "empty.ogg", "flac.oga"] {
        assert_seeks_exactly(&fixture(name));
    }
    assert_seeks_exactly(&join(long_pages()));
}

#[test]
fn the_end_of_stream_flag_may_be_missing() {
    let mut pages = stereo_pages();
    pages.last_mut().unwrap()[5] &= !4;
    let file = join(pages);
    assert_eq!(samples(&file), samples(&fixture("stereo.ogg")));
    assert_seeks_exactly(&file);
}

#[test]
fn a_stream_may_start_late_or_early() {
    let whole = samples(&fixture("stereo.ogg"));
    for (frames, dropped) in [(1_000_000, 0), (-100, 100)] {
        let mut pages = stereo_pages();
        delay(&mut pages[FIRST_SOUND_PAGE..], frames);
        let file = join(pages);
        assert_eq!(samples(&file), whole[2 * dropped..]);
        assert_seeks_exactly(&file);
    }
}

#[test]
fn a_misplaced_granule_position_loses_no_frames() {
    for frames in [-448, 448] {
        let mut pages = stereo_pages();
        delay(&mut pages[FIRST_SOUND_PAGE + 1..][..1], frames);
        assert_eq!(samples(&join(pages)), samples(&fixture("stereo.ogg")));
    }
}

#[test]
fn surround_channels_come_in_wav_order() {
    let file = fixture("surround.ogg");
    assert_eq!(info(&file).speakers, Layout::Surround51.speakers());
    let (found, expected) = (samples(&file), sweep(3_001, 6));
    // The encoder filters the sweep out of the subwoofer's channel.
    for channel in [0, 1, 2, 4, 5] {
        let only = |all: &[f32]| all[channel..].iter().step_by(6).copied().collect::<Vec<_>>();
        assert_close(&only(&found), &only(&expected));
    }
}

#[test]
fn comments_give_the_loop() {
    assert_eq!(info(&fixture("stereo.ogg")).loop_range, Some(1_000..21_000));
    assert_eq!(info(&fixture("short.ogg")).loop_range, None);
}

#[test]
fn tags_and_junk_round_the_pages_change_nothing() {
    let file = fixture("short.ogg");
    for after in [id3v1_tag(), vec![0; 300]] {
        assert_eq!(samples(&[id3v2_tag(), file.clone(), after].concat()), samples(&file));
    }
}

#[test]
fn a_file_cut_within_a_page_is_refused() {
    let file = fixture("stereo.ogg");
    for length in [10, 100, 5_000, file.len() / 2, file.len() - 1] {
        assert_refused(&file[..length], "cut off: it ends within an Ogg page");
    }
}

#[test]
fn damage_to_any_page_is_refused() {
    for index in 0..stereo_pages().len() {
        let mut pages = stereo_pages();
        *pages[index].last_mut().unwrap() ^= 1;
        assert_refused(&pages.concat(), "the file is corrupt");
    }
}

#[test]
fn after_an_error_nothing_is_read_until_a_seek() {
    let mut pages = long_pages();
    pages.remove(FIRST_SOUND_PAGE + 2);
    let mut decoder = open(&join(pages)).unwrap();
    let start = read(&mut decoder, 500).unwrap();
    let error = read(&mut decoder, 200_000).unwrap_err().to_string();
    assert!(error.contains("Ogg data is damaged near frame"), "{error}");
    assert_eq!(read(&mut decoder, 500).unwrap(), [0.0; 0]);
    decoder.seek(0).unwrap();
    assert_eq!(read(&mut decoder, 500).unwrap(), start);
}

#[test]
fn chained_streams_are_refused_by_name() {
    for serial in [1, 2] {
        let mut second = pages(&fixture("short.ogg"));
        second.iter_mut().for_each(|page| page[14] = serial);
        assert_refused(&[fixture("stereo.ogg"), join(second)].concat(), "chained");
    }
}

/// The byte is in a codebook's dimensions, on which symphonia panics.
#[test]
fn a_codebook_that_cannot_be_is_refused() {
    let mut file = fixture("empty.ogg");
    file[572] = 254;
    assert_refused(&join(pages(&file)), "corrupt");
}
