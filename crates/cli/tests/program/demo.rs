//! The demo, and what each command does with no device.

use super::*;

#[test]
fn the_demo_circles_then_goes_through_its_rooms_and_is_quiet_at_both_ends() {
    let folder = Folder::new();
    let run = folder.roomtone(&["demo", "-o", "tour.wav"]).assert().success();
    for shown in ["circles", "open air", "hallway", "great hall", "Under water", "tour.wav"] {
        assert_says(&stdout(&run), shown);
    }
    let samples = folder.samples("tour.wav");
    let [left, right] = stereo(&samples);
    assert_eq!(left.len(), 21 * SECOND);
    assert!(samples.iter().all(|sample| sample.abs() < 0.8));
    assert!(level(&left[..48]) < -80.0 && level(&left[left.len() - 48..]) < -80.0);

    let balance = |from, to| level(part(&left, from, to)) - level(part(&right, from, to));
    assert!(balance(1.2, 1.8) > 15.0 && balance(3.4, 4.0) < -15.0);
    // What is left of each room's second clap, just before the next step.
    let [open, hallway, hall] =
        [6.55, 9.85, 12.6].map(|at| level(part(&left, at + 0.2, at + 0.28)));
    assert!(open + 10.0 < hallway && hallway + 3.0 < hall, "{open}, {hallway}, {hall}");
    let brightness = |at| {
        let bell = part(&left, at, at + 0.1);
        level(&Vec::from_iter(bell.windows(2).map(|it| it[1] - it[0]))) - level(bell)
    };
    assert!(brightness(17.2) + 3.0 < brightness(14.1));
}

#[test]
fn the_demo_takes_a_layout() {
    let folder = Folder::new();
    let demo = |options: &[&str]| {
        folder.roomtone(&["demo", "-o", "out.wav"]).args(options).assert().success();
        folder.samples("out.wav")
    };
    assert!(demo(&["--headphones"]) == demo(&["--layout", "Binaural"]));
    assert_eq!(demo(&["--layout", "quad"]).len(), 4 * 21 * SECOND);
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
        assert_eq!(folder.samples("roomtone-demo.wav").len(), 2 * 21 * SECOND);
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
