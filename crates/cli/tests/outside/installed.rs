//! What `.ci/install` and `.ci/windows` build outside the checkout, each named by a variable that they set.

use std::process::Command;

use roomtone_testkit::measure::{assert_below, difference, peak};

use super::*;

fn program(folder: &Folder, variable: &str, arguments: &[&str]) -> Command {
    folder.command(&std::env::var(variable).expect(variable), arguments)
}

#[test]
#[ignore = "needs ROOMTONE_PROGRAM"]
fn the_program_gives_the_demo_that_the_checkout_does() {
    let folder = Folder::new();
    program(&folder, "ROOMTONE_PROGRAM", &["demo"]).assert().success();
    folder.roomtone(&["demo", "-o", "own.wav"]).assert().success();
    let [installed, own] = ["roomtone-demo.wav", "own.wav"].map(|name| folder.samples(name));
    assert!(peak(&own) > 0.1);
    assert_below("the difference", difference(&installed, &own), -80.0);
}

#[test]
#[ignore = "needs PulseAudio and ROOMTONE_GAME"]
fn a_new_game_plays_on_the_sound_server() {
    let folder = Folder::new();
    let server = Server::start_in(&folder.path(""));
    assert_plays_the_tone(&folder, &server, &mut program(&folder, "ROOMTONE_GAME", &[]));
}

#[test]
#[ignore = "needs PulseAudio, ALSA's plug-in for it, and ROOMTONE_GAME"]
fn with_no_server_in_reach_a_game_plays_through_alsa() {
    let folder = Folder::new();
    let server = Server::start_in(&folder.path(""));
    // Only the plug-in knows where the server is.
    let socket = server.socket();
    folder.write("alsa.conf", format!("pcm.default {{ type pulse server {socket:?} }}"));
    let mut game = program(&folder, "ROOMTONE_GAME", &[]);
    game.env("PULSE_SERVER", folder.path("no-server"));
    assert_plays_the_tone(&folder, &server, game.env("ALSA_CONFIG_PATH", folder.path("alsa.conf")));
}

/// The game plays `tone.wav` once, from a metre to the listener's right.
fn assert_plays_the_tone(folder: &Folder, server: &Server, game: &mut Command) {
    folder.add_sound("tone.wav", 48_000, &tone(1_000.0, 3 * SECOND));
    let recording = server.record("desk");
    game.assert().success();
    let [left, right] = stereo(&recording.samples());
    // The median tenth of a second, since a busy machine may leave a gap in a few.
    let is_sounding = |&start: &usize| peak(&right[start..][..SECOND / 10]) > 0.01;
    let starts = (0..right.len() - SECOND / 10).step_by(SECOND / 10);
    let starts = Vec::from_iter(starts.filter(is_sounding));
    assert!(starts.len() >= 25, "only {} tenths of a second sound", starts.len());
    let median = |channel: &[f32], measure: fn(&[f32]) -> f32| {
        let mut all =
            Vec::from_iter(starts.iter().map(|&it| measure(&channel[it..][..SECOND / 10])));
        all.sort_by(f32::total_cmp);
        all[all.len() / 2]
    };
    assert_near("the pitch", median(&right, frequency), 1_000.0, 0.5);
    assert_near("the right's level", median(&right, level), 0.0, 0.5);
    assert_below("the left's level", median(&left, level), -20.0);
}

#[test]
#[ignore = "needs PulseAudio, Wine and a ROOMTONE_PROGRAM for Windows"]
fn under_wine_the_demo_plays_with_no_gap() {
    let program = std::env::var("ROOMTONE_PROGRAM").unwrap();
    assert_demo_has_no_gap(|folder| folder.command("wine", &[&program, "demo"]));
}
