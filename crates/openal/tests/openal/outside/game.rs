//! A bot match in Debian's unmodified OpenArena, which is kept off the network.

use std::fs;
use std::process::Command;

use super::{Stage, installed, sounding};
use crate::rig::*;

const MATCH: &str = "map oa_dm1\nwait 20\n\
    addbot Sarge 5; addbot Grism 5; addbot Major 5; addbot Kyonshi 5\n\
    wait 60\nteam follow1\nwait 1100\nquit\n";

const SETTINGS: [[&str; 2]; 17] = [
    ["net_enabled", "0"],
    ["dedicated", "0"],
    ["cl_motd", "0"],
    ["sv_master1", "\"\""],
    ["sv_master2", "\"\""],
    ["sv_master3", "\"\""],
    ["sv_master4", "\"\""],
    ["sv_master5", "\"\""],
    ["sv_pure", "0"],
    ["s_useOpenAL", "1"],
    ["s_alCapture", "0"],
    ["s_muteWhenUnfocused", "0"],
    ["cl_renderer", "opengl1"],
    ["r_mode", "0"],
    ["r_fullscreen", "0"],
    ["r_norefresh", "1"],
    ["com_maxfps", "30"],
];

/// Plays the match and checks its sound. Gives what the game printed.
fn play(level: &str) -> String {
    let stage = Stage::new();
    let folder = stage.home.path().join(".openarena/baseoa");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("run.cfg"), MATCH).unwrap();
    let mut command = Command::new("xvfb-run");
    command.args(["-a", "timeout", "90", "env"]);
    command.arg(format!("LD_PRELOAD={}", installed("lib/libopenal.so.1").display()));
    command.arg("/usr/games/openarena");
    command.args(SETTINGS.iter().flat_map(|[name, value]| ["+set", name, value]));
    command.args(["+exec", "run.cfg"]).env("SDL_AUDIODRIVER", "dummy").env("ROOMTONE_LEVEL", level);
    let (printed, stereo) = stage.run(&mut command);

    let says = |words: [&str; 2]| printed.lines().any(|line| line.split_whitespace().eq(words));
    assert!(says(["Vendor:", "Roomtone"]) && says(["Renderer:", "Roomtone"]), "{printed}");
    assert!(printed.contains("Kyonshi") && !printed.contains("panicked"), "{printed}");
    for error in
        ["Invalid Name", "Invalid Enum", "Invalid Value", "Invalid Operation", "Out of Memory"]
    {
        assert!(!printed.contains(error), "{printed}");
    }

    let left = sounding(&stereo);
    let windows = left.chunks(SECOND / 2);
    let busy = windows.clone().filter(|it| decibels(rms(it)) > -50.0).count() as f32
        / windows.len() as f32;
    let lean = |part: &[f32]| {
        let side = |first| rms(&Vec::from_iter(part[first..].iter().step_by(2).copied())) + 1e-4;
        decibels(side(0) / side(1))
    };
    let leans = Vec::from_iter(stereo.chunks_exact(SECOND / 5).map(lean));
    let (seconds, peak) = (left.len() / SECOND, peak(&stereo));
    println!("{seconds} s, {:.0}% of it above -50 dB, with a peak of {peak}", 100.0 * busy);
    assert!(seconds >= 15 && busy > 0.6 && (0.1..=1.0).contains(&peak));
    assert!(stereo.iter().all(|sample| sample.is_finite()));
    assert_near("the level, in dB", decibels(rms(&left)), -18.0, 12.0);
    assert!(leans.iter().any(|&it| it > 3.0) && leans.iter().any(|&it| it < -3.0), "no panning");
    printed
}

#[test]
#[ignore = "needs OpenArena, Xvfb, PulseAudio and the installed library"]
fn openarena_plays_a_match() {
    assert!(!play("").contains("roomtone: "));
}

#[test]
#[ignore = "needs OpenArena, Xvfb, PulseAudio and the installed library"]
fn openarena_plays_a_match_and_hears_its_map() {
    let printed = play("/usr/share/games/openarena/baseoa/pak1-maps.pk3:oa_dm1");
    assert!(printed.contains("roomtone: ROOMTONE_LEVEL gives walls"), "{printed}");
}
