//! LÖVE and ffmpeg, each run on this library and on OpenAL Soft, and their recordings compared.

use std::process::Command;

use super::{Stage, installed, sounding};
use crate::loader::{soft_path, soft_prefix};
use crate::rig::*;

/// Runs a command on each library, with a microphone that gives 440 Hz at a half.
fn on_both<T>(words: &[&str], take: impl Fn(&Stage, Vec<f32>) -> T) -> [T; 2] {
    [true, false].map(|is_ours| {
        let stage = Stage::new();
        stage.server.add_microphone("Webcam", 440);
        let mut command =
            Command::new(if is_ours { installed("bin/with-roomtone") } else { "env".into() });
        if !is_ours {
            // It needs a newer C++ library than the system's.
            let preloads = [soft_prefix().join("lib/libstdc++.so.6"), soft_path()];
            command.env("LD_PRELOAD", std::env::join_paths(preloads).unwrap());
            command.env(
                "ALSOFT_CONF",
                concat!(env!("CARGO_MANIFEST_DIR"), "/tests/openal/alsoft.conf"),
            );
        }
        let (_, heard) = stage.run(command.args(words));
        take(&stage, heard)
    })
}

#[test]
#[ignore = "needs OpenAL Soft, PulseAudio, LÖVE and the installed library"]
fn love_plays_each_effect_and_its_microphone_as_loud() {
    const SLOT: usize = SECOND * 4 / 5;
    let names =
        "chorus distortion echo equalizer flanger reverb ringmodulator compressor microphone";
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/openal/outside/love");
    let [ours, theirs] = on_both(&["love", game], |_, heard| {
        let heard = [sounding(&heard), vec![0.0; SLOT]].concat();
        assert_near(
            "the microphone's pitch",
            frequency(&heard[9 * SLOT + SLOT / 4..][..SLOT / 4]),
            440.0,
            2.0,
        );
        Vec::from_iter(heard.chunks(SLOT).skip(1).map(|it| decibels(rms(it))))
    });
    for ((name, ours), theirs) in names.split(' ').zip(ours).zip(theirs) {
        println!("{name}: {ours:.1} dB against {theirs:.1}");
        if name == "compressor" {
            // OpenAL Soft's is silent.
            assert!(ours > -30.0);
        } else {
            assert_near(name, ours, theirs, 3.0);
        }
    }
}

#[test]
#[ignore = "needs OpenAL Soft, PulseAudio, ffmpeg and the installed library"]
fn ffmpeg_records_the_same_from_a_microphone() {
    let words = "ffmpeg -nostdin -f openal -sample_rate 48000 -channels 1 -i  -t 2 -f f32le out";
    let [ours, theirs] = on_both(&Vec::from_iter(words.split(' ')), |stage, _| {
        let bytes = std::fs::read(stage.home.path().join("out")).unwrap();
        let samples = Vec::from_iter(bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)));
        let tone = &samples[samples.len() - SECOND / 2..];
        [frequency(tone), decibels(rms(tone))]
    });
    assert_below(&format!("{ours:?} against {theirs:?}"), furthest(&ours, &theirs), 0.5);
}
