//! The demo, and what each command does with no device.

use std::sync::LazyLock;

use roomtone_testkit::measure::{Spectrum, peak};

use super::*;

const LENGTH: usize = 32 * SECOND;

/// The captions, and the two channels.
static TOUR: LazyLock<(String, [Vec<f32>; 2])> = LazyLock::new(|| {
    let folder = Folder::new();
    let run = folder.roomtone(&["demo", "-o", "tour.wav"]).assert().success();
    (stdout(&run), stereo(&folder.samples("tour.wav")))
});

/// The time of the caption that has some words.
#[track_caller]
fn caption(words: &str) -> f32 {
    let line = TOUR.0.lines().find(|line| line.contains(words)).expect(words);
    line.split_whitespace().next().unwrap().parse().unwrap()
}

/// How some seconds of the tour sound, in decibels.
#[derive(Debug)]
struct Heard {
    level: f32,
    /// The share that is above 3 kHz.
    treble: f32,
    /// The left channel, against the right.
    leftness: f32,
}

fn heard(from: f32, seconds: f32) -> Heard {
    let [left, right] = TOUR.1.each_ref().map(|channel| part(channel, from, from + seconds));
    let energy = |band| Spectrum::of(left).within(&band) + Spectrum::of(right).within(&band);
    Heard {
        level: level(&[left, right].concat()),
        treble: 10.0 * (energy(3e3..2e4) / energy(300.0..2e4)).log10() as f32,
        leftness: level(left) - level(right),
    }
}

#[test]
fn the_demo_is_well_levelled_and_is_quiet_at_both_ends() {
    assert_says(&TOUR.0, "Wrote tour.wav");
    for channel in &TOUR.1 {
        assert_eq!(channel.len(), LENGTH);
        assert!((0.3..0.8).contains(&peak(channel)), "{}", peak(channel));
        assert!(level(&channel[..48]) < -80.0 && level(&channel[LENGTH - 48..]) < -80.0);
    }
    for words in ["circles", "open air", "small room", "sight", "corner", "wall:", "hall:", "water"]
    {
        let heard = heard(caption(words), 2.0);
        assert!((-38.0..-10.0).contains(&heard.level), "{words}: {heard:?}");
    }
}

#[test]
fn the_shaker_goes_ahead_left_behind_and_right() {
    let [ahead, left, behind, right] =
        [0.3, 1.4, 2.5, 3.6].map(|at| heard(caption("circles") + at, 0.2).leftness);
    assert!(left > 15.0 && right < -15.0, "{left}, {right}");
    assert!(ahead.abs() < 6.0 && behind.abs() < 6.0, "{ahead}, {behind}");
}

#[test]
fn claps_stop_dead_in_the_small_room_and_ring_in_the_hall() {
    // What is left of each room's second clap, just before the next step.
    let [small, hall] = [("small room", 1.85), ("great hall", 1.25)]
        .map(|(words, clap)| heard(caption(words) + clap + 0.2, 0.08).level);
    assert!(small + 10.0 < hall, "{small}, {hall}");
}

#[test]
fn a_clap_in_the_open_has_an_echo_from_the_left() {
    // By way of the facade, it travels 76 m further.
    let clap = caption("open air") + 1.0;
    let [before, echo] = [0.2, 0.225].map(|delay| heard(clap + delay, 0.02));
    assert!(echo.level > before.level + 3.0 && echo.leftness > 6.0, "{before:?}, {echo:?}");
}

#[test]
fn the_tune_is_quieter_round_the_corner_and_comes_from_the_doorway_until_the_door_shuts() {
    // Each is one whole bar, with the box at rest.
    let [sight, corner, wall] =
        [caption("plain sight"), caption("door shuts") - 2.0, caption("through the wall")]
            .map(|from| heard(from, 2.0));
    let all = format!("{sight:?}\n{corner:?}\n{wall:?}");
    assert!(corner.level < sight.level - 6.0 && wall.treble < sight.treble - 6.0, "{all}");
    assert!(wall.level < corner.level - 4.0 && wall.level < sight.level - 10.0, "{all}");
    assert!(sight.leftness.abs().max(corner.leftness.abs()) < 3.0 && wall.leftness > 4.0, "{all}");
}

#[test]
fn the_bell_is_muffled_under_water() {
    let [above, below] = [caption("great hall") + 2.8, caption("Under water") + 1.6];
    let [above, below] = [above, below].map(|at| heard(at, 0.1));
    assert!(below.treble < above.treble - 10.0, "{above:?}, {below:?}");
}

#[test]
fn the_demo_takes_a_layout() {
    let folder = Folder::new();
    let demo = |options: &[&str]| {
        folder.roomtone(&["demo", "-o", "out.wav"]).args(options).assert().success();
        folder.samples("out.wav")
    };
    assert!(demo(&["--headphones"]) == demo(&["--layout", "Binaural"]));
    assert_eq!(demo(&["--layout", "quad"]).len(), 4 * LENGTH);
}

/// Elsewhere, the environment cannot hide the system's devices.
#[cfg(target_os = "linux")]
mod with_no_device {
    use super::*;

    #[test]
    fn the_demo_says_so_and_writes_a_file() {
        let folder = Folder::new();
        let run = folder.roomtone(&["demo"]).assert().success();
        assert_says(&stderr(&run), "No sound device");
        assert_eq!(folder.samples("roomtone-demo.wav").len(), 2 * LENGTH);
    }

    #[test]
    fn what_needs_one_fails_and_says_why() {
        let folder = Folder::new();
        folder.write("scene.toml", scene("", "", &[""]));
        for arguments in
            [&["play", "scene.toml", "--events"][..], &["demo", "--device", "desk"], &["devices"]]
        {
            let run = folder.roomtone(arguments).assert().code(1).stdout("");
            assert_says(&stderr(&run), "no PulseAudio or PipeWire server");
        }
    }
}
