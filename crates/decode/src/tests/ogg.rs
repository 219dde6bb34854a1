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

/// `stereo.ogg` with its second page of sound repeated forty times.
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
fn granule_positions_that_wander_change_nothing() {
    let whole = samples(&join(long_pages()));
    for page in [FIRST_SOUND_PAGE, FIRST_SOUND_PAGE + 1, 20] {
        for frames in [-2_458, -448, 448, 1 << 40] {
            let mut pages = long_pages();
            delay(&mut pages[page..][..1], frames);
            assert!(samples(&join(pages)) == whole, "page {page} by {frames}");
        }
    }
    let mut pages = long_pages();
    for (page, frames) in pages[4..40].iter_mut().zip([9_000, -3_000, 70].iter().cycle()) {
        delay(std::slice::from_mut(page), *frames);
    }
    assert!(samples(&join(pages.clone())) == whole);
    assert_seeks_exactly(&join(pages));
}

#[test]
fn a_wrong_granule_position_near_the_end_drops_no_more_than_a_packet() {
    let whole = samples(&join(long_pages()));
    for (from_end, frames, most_lost) in [(2, 5_000, 0), (2, -5_000, 0), (1, -9_000, 1_024)] {
        let mut pages = long_pages();
        let page = pages.len() - from_end;
        delay(&mut pages[page..][..1], frames);
        assert!(samples(&join(pages)).starts_with(&whole[..whole.len() - 2 * most_lost]));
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
fn a_file_cut_within_a_page_plays_its_whole_pages() {
    let (file, pages) = (fixture("stereo.ogg"), stereo_pages());
    for length in [10, 100, 5_000] {
        assert_refused(&file[..length], "cut off: it ends within an Ogg page");
    }
    let found = flawed(&file[..file.len() - 1], "cut off: it ends within an Ogg page");
    assert!(found == samples(&file)[..2 * granule(&pages[pages.len() - 2]) as usize]);
}

#[test]
fn a_damaged_header_is_refused() {
    for index in 0..FIRST_SOUND_PAGE {
        let mut pages = stereo_pages();
        *pages[index].last_mut().unwrap() ^= 1;
        assert_refused(&pages.concat(), "the file is corrupt");
    }
}

#[test]
fn a_page_that_is_damaged_or_missing_is_reported_and_the_rest_plays() {
    let file = join(long_pages());
    let (whole, pages) = (samples(&file), pages(&file));
    let (before, after) = (granule(&pages[9]) as usize, granule(&pages[10]) as usize);
    for left in [&[][..], &pages[10][..100], &[&pages[10][..99], &[7], &pages[10][100..]].concat()]
    {
        let file = [&pages[..10].concat(), left, &pages[11..].concat()].concat();
        let found = flawed(&file, &format!("damaged near frame {before},"));
        assert!(found.starts_with(&whole[..2 * before]));
        assert!(found.ends_with(&whole[2 * (after + 4_096)..]));
        assert_seeks_exactly(&file);
    }
}

#[test]
fn a_recording_of_a_broadcast_skips_pages_after_its_headers() {
    let file = join(long_pages());
    let (whole, mut pages) = (samples(&file), pages(&file));
    pages.drain(FIRST_SOUND_PAGE..10);
    let found = samples(&pages.concat());
    assert!(whole.ends_with(&found) && found.len() > whole.len() / 2);
}

fn with_serial(name: &str, serial: u8) -> Vec<Vec<u8>> {
    let mut all = pages(&fixture(name));
    all.iter_mut().for_each(|page| page[14] = serial);
    pages(&join(all))
}

#[test]
fn chained_streams_play_one_after_another() {
    let first = fixture("stereo.ogg");
    for serial in [1, 2] {
        let file = [first.clone(), with_serial("stereo.ogg", serial).concat()].concat();
        assert!(samples(&file) == samples(&first).repeat(2));
        assert_eq!(info(&file).loop_range, Some(1_000..21_000));
        assert_seeks_exactly(&file);
    }
}

#[test]
fn a_chain_has_the_highest_rate_and_the_most_channels_of_its_links() {
    let file = ["stereo.ogg", "flac.oga", "empty.ogg", "surround.ogg"].map(fixture).concat();
    let Info { rate, speakers, frames, loop_range, .. } = info(&file);
    assert_eq!((rate, speakers.len(), loop_range), (48_000, 6, Some(1_089..22_858)));
    assert_eq!(frames, 76_192 + 6_533 + 3_001);
    let all = samples(&file);
    assert!(all.ends_with(&samples(&fixture("surround.ogg"))));
    assert_seeks_exactly(&file);
    // The mono link is in the centre alone. Its sweep is a formula, so it is known between frames.
    let mono = all[6 * 76_192..].as_chunks::<6>().0[100..6_400].to_vec();
    assert!(mono.iter().all(|frame| frame[..2] == [0.0; 2] && frame[3..] == [0.0; 3]));
    let expected = (100..6_400).map(|frame| {
        let time = f64::from(frame) * 22_050.0 / 48_000.0;
        let phase = (time * 600.0 + time * time / 64.0) % 65_536.0 / 32_768.0 - 1.0;
        (2.0 * phase * (1.0 - phase.abs())) as f32
    });
    assert_close(&Vec::from_iter(mono.iter().map(|it| it[2])), &Vec::from_iter(expected));
}

#[test]
fn of_multiplexed_streams_the_first_that_is_sound_plays() {
    let (mut video, sound) = (with_serial("short.ogg", 2), stereo_pages());
    video[0][28..35].copy_from_slice(b"\x80theora");
    let (video, other) = (pages(&join(video)), with_serial("surround.ogg", 3));
    let mixed = (0..sound.len()).flat_map(|at| [&video, &sound, &other].map(|it| it.get(at)));
    let file = Vec::from_iter(mixed.flatten().flatten().copied());
    assert!(samples(&file) == samples(&sound.concat()));
    assert_refused(&video.concat(), "no Vorbis or FLAC stream");
    assert!(flawed(&[sound.concat(), video.concat()].concat(), "damaged") == samples(&file));
}

/// The byte is in a codebook's dimensions, on which symphonia panics.
#[test]
fn a_codebook_that_cannot_be_is_refused() {
    let mut file = fixture("empty.ogg");
    file[572] = 254;
    assert_refused(&join(pages(&file)), "corrupt");
}
