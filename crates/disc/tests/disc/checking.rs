//! Each flaw, and what is no flaw.

use std::fs;

use fastrand::Rng;
use roomtone_disc::{Checked, Frame, Rip, check};
use roomtone_testkit::speech::*;

use crate::{Folder, assert_fails};

fn flaws(copy: &Checked) -> String {
    let flaws = [
        (!copy.bursts().is_empty(), "noise"),
        (copy.track.is_swapped(), "swapped"),
        (copy.is_shifted(), "shifted"),
        (copy.is_cut_short, "cut"),
    ];
    let named = Vec::from_iter(flaws.iter().filter(|it| it.0).map(|it| it.1)).join(" ");
    assert_eq!(copy.is_flawed(), !named.is_empty());
    named
}

fn alone(frames: &[Frame]) -> String {
    flaws(&check(&[Folder::new().rip("rip", &[frames])])[&2].checked[0])
}

#[test]
fn each_flaw_is_named_and_no_other() {
    for seed in 0..6 {
        let (good, speech) = (line(seed, 1.0), babble(seed, 1.0));
        let ends = [(0, 2_000), (good.len() - 900, 900)];
        assert_eq!(alone(&good), "");
        assert_eq!(alone(&with_bursts(&good, &ends)), "noise");
        assert_eq!(alone(&swapped(&good)), "swapped");
        assert_eq!(alone(&swapped(&with_bursts(&good, &ends))), "noise swapped");
        assert_eq!(alone(&good[DISC_SECOND..]), "shifted");
        assert_eq!(alone(&good[..DISC_SECOND]), "cut");
        let padded = |frames| [silence(2_205), speech.clone(), silence(frames)].concat();
        assert_eq!([alone(&padded(1_000)), alone(&padded(2_205))], ["cut", ""]);
    }
}

#[test]
fn silence_length_hiss_and_an_offset_from_zero_are_no_flaws() {
    let mut random = Rng::with_seed(1);
    let good = line(1, 1.0);
    let mut raised = |by: f32, hiss: f32| {
        let sample = |it: i16| (f32::from(it) / 2.0 + by + hiss * gaussian(&mut random)) as i16;
        to_frames(&Vec::from_iter(
            good.as_flattened().iter().copied().map(sample).flat_map(i16::to_le_bytes),
        ))
    };
    let eight_bit = Vec::from_iter(good.iter().map(|frame| frame.map(|it| it / 256 * 256)));
    let brief = [silence(9 * DISC_SECOND), babble(2, 0.2), silence(9 * DISC_SECOND)].concat();
    assert_eq!([alone(&swapped(&eight_bit)), alone(&swapped(&brief))], ["swapped"; 2]);
    for frames in [
        silence(0),
        silence(1),
        silence(90_000),
        raised(0.0, 200.0),
        raised(700.0, 0.0),
        eight_bit,
        brief,
    ] {
        assert_eq!(alone(&frames), "");
    }
}

#[test]
fn a_burst_across_two_pieces_is_one_burst() {
    let folder = Folder::new();
    let tracks = check(&[folder.rip("rip", &[with_bursts(&line(1, 3.0), &[(60_000, 80_000)])])]);
    assert_eq!(tracks[&2].checked[0].bursts(), std::slice::from_ref(&(60_000..140_000)));
}

#[test]
fn an_offset_against_another_rip_is_found_to_the_frame() {
    let good = line(4, 2.0);
    for offset in [1, -6, 588, -11_025, 88_200_i64] {
        let moved = [&silence(offset.max(0) as usize), &good[(-offset).max(0) as usize..]].concat();
        let quieter = Vec::from_iter(moved.iter().map(|frame| frame.map(|it| it / 2)));
        let folder = Folder::new();
        let other = folder.rip("other", &[with_bursts(&quieter, &[(40_000, 9_000)])]);
        let copies = &check(&[folder.rip("good", &[&good]), other])[&2].checked;
        assert_eq!([copies[0].offset, copies[1].offset], [Some(0), Some(offset)]);
        assert_eq!([flaws(&copies[0]), flaws(&copies[1])], ["", "noise shifted"]);
    }
}

#[test]
fn another_recording_has_no_offset() {
    let folder = Folder::new();
    let rips = [folder.rip("english", &[line(1, 1.0)]), folder.rip("german", &[line(2, 1.0)])];
    let other = &check(&rips)[&2].checked[1];
    assert_eq!((other.offset, flaws(other).as_str()), (None, ""));
}

#[test]
fn a_cut_in_a_pause_shows_beside_a_whole_copy() {
    let (folder, first) = (Folder::new(), line(1, 1.0));
    let rips =
        [folder.rip("cut", &[&first]), folder.rip("whole", &[[first, line(2, 1.0)].concat()])];
    let copies = &check(&rips)[&2].checked;
    assert_eq!(
        Vec::from_iter(copies.iter().map(|it| (it.rip, it.is_cut_short))),
        [(1, false), (0, true)]
    );
}

#[test]
fn tracks_are_found_in_any_case_and_one_bad_file_spoils_no_other() {
    let (folder, bytes) = (Folder::new(), to_bytes(&line(1, 0.2)));
    assert_fails(Rip::open(folder.path("")), "no trackNN.cdr");
    for name in ["TRACK02.CDR", "Track7.cdr", "track08.cdr", "track8.cdr", "notes.txt"] {
        folder.write(name, &bytes);
    }
    folder.write("track09.cdr", &bytes[..bytes.len() - 1]);
    fs::create_dir(folder.path("track10.cdr")).unwrap();
    let tracks = check(&[Rip::open(folder.path("")).unwrap()]);
    assert_eq!(Vec::from_iter(tracks.keys().copied()), [2, 7, 8, 9, 10]);
    assert_eq!([flaws(&tracks[&2].checked[0]), flaws(&tracks[&7].checked[0])], ["", ""]);
    assert!(tracks[&8].unreadable[0].1.to_string().contains("is track 8 too"));
    let odd = &tracks[&9].checked[0];
    assert!(odd.is_flawed() && odd.track.stray_bytes().len() == 3);
    assert!(tracks[&10].unreadable[0].1.to_string().contains("not a regular file"));
}

#[test]
fn whoever_names_one_track_is_sent_to_its_folder() {
    let folder = Folder::new();
    let track = folder.write("track02.cdr", to_bytes(&line(1, 0.2)));
    assert_fails(Rip::open(track), "this is one track; name the folder");
}
