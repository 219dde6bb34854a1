//! What repair writes.

use std::fs;

use roomtone_disc::noise::FADE;
use roomtone_disc::{Frame, Repaired, Rip, Shift, check, repair};
use roomtone_testkit::speech::*;

use crate::{Folder, assert_fails, assert_same};

impl Folder {
    fn repair(&self, rips: &[Rip], shift: Shift) -> Vec<Repaired> {
        repair(rips, &self.path("out"), shift).unwrap().into_values().map(Result::unwrap).collect()
    }
}

/// What comes of one track, given each rip's copy.
fn merged(copies: &[&[Frame]], shift: Shift) -> (Vec<Frame>, Repaired) {
    let folder = Folder::new();
    let rips = (0..).zip(copies).map(|(index, copy)| folder.rip(&index.to_string(), &[copy]));
    let report = folder.repair(&Vec::from_iter(rips), shift).remove(0);
    (folder.written(2), report)
}

/// Tracks of the same lengths, cut from the same disc, with the sound this many frames later.
fn miscut(tracks: &[Vec<Frame>], frames: isize) -> Vec<Vec<Frame>> {
    let mut disc = tracks.concat();
    let by = frames.rem_euclid(disc.len() as isize) as usize;
    disc.rotate_right(by);
    tracks.iter().map(|track| disc.drain(..track.len()).collect()).collect()
}

/// Four lines, the first after a long wait.
fn disc() -> Vec<Vec<Frame>> {
    let mut tracks = Vec::from_iter((1..5).map(|seed| line(seed, 1.0 + 0.3 * seed as f32)));
    tracks[0].splice(0..0, silence(DISC_SECOND));
    tracks
}

#[test]
fn bursts_are_silenced_with_fades_outside_them_and_all_else_is_kept() {
    let good = line(1, 2.0);
    let bursts = [(0, 500), (30_000, 221), (65_500, 2_000)];
    let (written, report) = merged(&[&with_bursts(&good, &bursts)], Shift::None);
    assert_eq!(
        report.silenced,
        bursts.map(|(start, length)| start as u64..(start + length) as u64)
    );
    assert_eq!(written.len(), good.len());
    for (index, (written, good)) in written.iter().zip(good).enumerate() {
        let distance = |&(start, length): &(usize, usize)| {
            start.saturating_sub(index).max((index + 1).saturating_sub(start + length))
        };
        match bursts.iter().map(distance).min().unwrap() {
            0 => assert_eq!(*written, [0; 2]),
            distance @ ..=FADE => {
                let straight = f32::from(good[0]) * distance as f32 / FADE as f32;
                assert!(
                    (f32::from(written[0]) - straight).abs()
                        <= 1.0 + 0.12 * f32::from(good[0]).abs()
                );
            }
            _ => assert_eq!(*written, good),
        }
    }
}

#[test]
fn every_track_is_written_and_only_its_byte_order_changes() {
    let (folder, good) = (Folder::new(), line(1, 1.0));
    folder.write("rip/TRACK06.CDR", [to_bytes(&good), vec![9]].concat());
    let tracks = [good.clone(), swapped(&good), silence(0), good[DISC_SECOND..].to_vec()];
    let reports = folder.repair(&[folder.rip("rip", &tracks)], Shift::None);
    for (number, expected) in [(2, &good), (3, &good), (4, &tracks[2]), (5, &tracks[3])] {
        assert_same(&folder.written(number), expected);
    }
    assert!(reports[1].was_swapped && reports[3].starts_sounding && reports[4].stray_bytes == 1);
    let [odd, copy] =
        ["rip/TRACK06.CDR", "out/track06.cdr"].map(|it| fs::read(folder.path(it)).unwrap());
    assert!(odd == copy);
}

#[test]
fn a_clean_copy_is_taken_whole() {
    let good = line(2, 1.5);
    let early = [&good[DISC_SECOND..], &silence(DISC_SECOND)].concat();
    let flawed = [with_bursts(&good, &[(30_000, 900)]), good[..60_000].to_vec(), early, silence(9)];
    for flawed in flawed {
        for (copies, rip) in [([&flawed[..], &good], 1), ([&good[..], &flawed], 0)] {
            let (written, report) = merged(&copies, Shift::None);
            assert_same(&written, &good);
            assert_eq!((report.rip, report.patches), (rip, vec![]));
        }
    }
}

#[test]
fn each_damaged_stretch_comes_from_a_rip_that_is_clean_there() {
    let good = line(3, 2.0);
    let mut first = with_bursts(&good, &[(30_000, 3_000), (64_000, 4_000)]);
    // A long run of zeros is not noise, but is damage all the same.
    first[68_000..72_000].fill([0; 2]);
    let second = swapped(&with_bursts(&good, &[(31_000, 500), (90_000, 900)])[667..]);
    let third = [silence(30), with_bursts(&good, &[(66_000, 500)])].concat();
    let (written, report) = merged(&[&first, &second, &third], Shift::None);
    assert_same(&written, &good);
    assert_eq!(Vec::from_iter(report.patches.iter().map(|it| it.rip)), [1, 2, 1, 1]);
    assert_eq!(report.silenced, []);

    let (written, report) = merged(&[&first, &second], Shift::None);
    let [gap] = &report.silenced[..] else { panic!("{report:?}") };
    assert!(gap.start.abs_diff(31_000) < 100 && gap.end.abs_diff(31_500) < 100);
    assert_same(&written[31_700..], &good[31_700..]);
}

#[test]
fn a_lost_end_comes_from_a_rip_that_has_lost_its_start() {
    let good = line(4, 2.0);
    let (written, report) = merged(&[&good[DISC_SECOND..], &good[..80_000]], Shift::None);
    assert_same(&written, &good);
    assert!(!report.is_cut_short && !report.starts_sounding);
}

#[test]
fn another_recording_is_never_patched_in() {
    let flawed = with_bursts(&line(1, 1.0), &[(30_000, 900)]);
    let (_, report) = merged(&[&flawed, &line(2, 1.0)], Shift::Automatic);
    assert_eq!(
        (report.rip, report.patches, report.silenced.len(), report.unlike),
        (0, vec![], 1, vec![1])
    );
}

#[test]
fn a_clean_rips_timing_is_taken_only_when_shifting_is_allowed() {
    let good = line(5, 1.0);
    let late = [silence(5_000), good.clone()].concat();
    let flawed = with_bursts(&late, &[(40_000, 900)]);
    assert_same(&merged(&[&flawed, &good], Shift::None).0, &late);
    assert_same(&merged(&[&flawed, &good], Shift::Automatic).0, &good);
}

#[test]
fn a_given_shift_moves_speech_back_across_the_borders() {
    let (folder, tracks) = (Folder::new(), disc());
    let rips = [folder.rip("early", &miscut(&tracks, -40_000))];
    let reports = folder.repair(&rips, Shift::Frames(40_000));
    assert!(reports.iter().all(|it| it.shift == 40_000 && !it.starts_sounding && !it.is_cut_short));
    (2..).zip(&tracks).for_each(|(number, track)| assert_same(&folder.written(number), track));
    assert_fails(
        repair(&rips, &folder.path("refused"), Shift::Frames(-40_000)),
        "off the start of track 2",
    );
    assert!(!folder.path("refused").exists());
}

#[test]
fn an_automatic_shift_puts_the_borders_into_pauses_and_leaves_a_good_rip_alone() {
    let tracks = disc();
    for error in [-40_000, 0] {
        let folder = Folder::new();
        let reports =
            folder.repair(&[folder.rip("rip", &miscut(&tracks, error))], Shift::Automatic);
        assert!(reports.iter().all(|it| it.shift.abs_diff(-error as i64) < 600), "{reports:?}");
        let written = check(&[Rip::open(folder.path("out")).unwrap()]);
        assert!(written.values().all(|copies| !copies.checked[0].is_flawed()));
    }
}

#[test]
fn a_rip_that_was_right_all_along_wins_over_an_estimate() {
    let (folder, tracks) = (Folder::new(), disc());
    folder.repair(
        &[folder.rip("early", &miscut(&tracks, -40_000)), folder.rip("good", &tracks)],
        Shift::Automatic,
    );
    (2..).zip(&tracks).for_each(|(number, track)| assert_same(&folder.written(number), track));
}

#[test]
fn no_input_is_written_over() {
    let folder = Folder::new();
    let input = folder.write("rip/TRACK02.CDR", to_bytes(&line(1, 0.2)));
    let rips = [Rip::open(folder.path("rip")).unwrap()];
    fs::create_dir(folder.path("linked")).unwrap();
    fs::hard_link(input, folder.path("linked/track02.cdr")).unwrap();
    for out in ["rip", "linked/../rip/.", "new/../rip", "linked"] {
        assert_fails(repair(&rips, &folder.path(out), Shift::None), "one of the inputs");
    }
    assert_eq!(fs::read_dir(folder.path("rip")).unwrap().count(), 1);
}
