//! OpenAL Soft's own programs, and C that is built against the installed files.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use super::{Stage, installed, sounding};
use crate::loader::soft_prefix;
use crate::rig::*;

/// Runs one of OpenAL Soft's programs, with a second of 440 Hz at 0.5 in `tone.wav`.
fn run_soft(program: &str, arguments: &[&str]) -> (String, Vec<f32>) {
    let stage = Stage::new();
    stage.run(
        Command::new("sox").args("-n -r 44100 -b 16 tone.wav synth 1 sine 440 vol 0.5".split(' ')),
    );
    let mut command = Command::new(installed("bin/with-roomtone"));
    let outcome = stage.run(command.arg(soft_prefix().join("bin").join(program)).args(arguments));
    assert!(!outcome.0.contains("OpenAL Soft") && !outcome.0.contains("rror"), "{}", outcome.0);
    outcome
}

fn seconds(samples: &[f32]) -> f32 {
    samples.len() as f32 / RATE as f32
}

fn assert_tone(samples: &[f32], hertz: f32) {
    let spectrum = Spectrum::of(&samples[..SECOND / 2]);
    assert_below("what is not the tone", spectrum.outside(hertz - 50.0..hertz + 50.0), -15.0);
}

#[test]
#[ignore = "needs OpenAL Soft, PulseAudio, sox and the installed library"]
fn openal_info_describes_it() {
    let (printed, _) = run_soft("openal-info", &[]);
    for expected in [
        "Speakers",
        "vendor string: Roomtone",
        "AL_ROOMTONE_level",
        "KEMAR",
        "EAX Reverb",
        "Band-pass",
        "Chorus",
        "Dedicated Dialog",
    ] {
        assert!(printed.contains(expected), "{expected}: {printed}");
    }
}

#[test]
#[ignore = "needs OpenAL Soft, PulseAudio, sox and the installed library"]
fn alplay_alstream_and_altonegen_play_their_tones() {
    for (program, arguments, level) in [
        ("alplay", &["tone.wav"][..], 0.5),
        ("alstream", &["tone.wav"], 0.5),
        ("altonegen", &["-t", "1", "-f", "440", "-g", "0.25"], 0.25),
    ] {
        let heard = sounding(&run_soft(program, arguments).1);
        assert_near(program, peak(&heard), 0.5957 * level, 0.02);
        assert_near("its length", seconds(&heard), 1.0, 0.2);
        assert_tone(&heard, 440.0);
    }
}

#[test]
#[ignore = "needs OpenAL Soft, PulseAudio, sox and the installed library"]
fn alreverb_and_almultireverb_are_heard_through_reverbs() {
    for (program, arguments) in
        [("alreverb", &["tone.wav"][..]), ("almultireverb", &["-nodirect", "tone.wav"])]
    {
        let (_, heard) = run_soft(program, arguments);
        assert_tone(&sounding(&heard), 440.0);
        // Both play straight ahead, so only a reverb makes the sides differ.
        let sides = Vec::from_iter(heard.chunks_exact(2).map(|frame| frame[0] - frame[1]));
        assert!(peak(&sides) > 0.01, "{program}");
    }
}

#[test]
#[ignore = "needs OpenAL Soft, PulseAudio, sox and the installed library"]
fn alhrtf_turns_the_hrtf_on() {
    let (printed, heard) = run_soft("alhrtf", &["tone.wav"]);
    assert!(printed.contains("HRTF enabled, using Built-in (MIT KEMAR)"), "{printed}");
    assert_tone(&sounding(&heard), 440.0);
}

fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-ec", script]).env("PKG_CONFIG_PATH", installed("lib/pkgconfig"));
    command.env("CRATE", env!("CARGO_MANIFEST_DIR")).env("LD_LIBRARY_PATH", installed("lib"));
    command
}

#[test]
#[ignore = "needs PulseAudio, a C compiler, pkg-config and the installed library"]
fn the_c_example_builds_with_either_library_and_its_door_is_heard() {
    let stage = Stage::new();
    for libraries in ["--libs openal)", "--static --libs openal | sed s/-lopenal/-l:libopenal.a/)"]
    {
        let (printed, heard) = stage.run(&mut shell(&format!(
            "cc -std=c99 -Wall -Wextra -pedantic -Werror \"$CRATE/examples/doorway.c\" \
             $(pkg-config --cflags {libraries} -lm && ./a.out"
        )));
        assert!(printed.contains("Roomtone plays on Speakers"), "{printed}");
        let heard = sounding(&heard);
        let (closed, open) = (&heard[..SECOND], &heard[heard.len() - SECOND..]);
        assert_below("the closed door against the open", decibels(peak(closed) / peak(open)), -8.0);
    }
}

#[test]
#[ignore = "needs PulseAudio, a C compiler, pkg-config, CMake and the installed library"]
fn builds_that_ask_for_a_recent_openal_find_it() {
    let stage = Stage::new();
    let project = "cmake_minimum_required(VERSION 3.16)\nproject(door C)\nfind_package(OpenAL 1.19 CONFIG REQUIRED)\n\
        add_executable(door $ENV{CRATE}/examples/doorway.c)\ntarget_link_libraries(door OpenAL::OpenAL m)\n";
    fs::write(stage.home.path().join("CMakeLists.txt"), project).unwrap();
    let script = "pkg-config --atleast-version 1.14 openal; cmake -B build .; cmake --build build
        LD_LIBRARY_PATH= build/door";
    let (printed, _) = stage.run(shell(script).env("CMAKE_PREFIX_PATH", installed("")));
    assert!(printed.contains("Roomtone plays on Speakers"), "{printed}");
}

#[test]
#[ignore = "needs OpenAL Soft, PulseAudio, a C compiler and the installed library"]
fn the_launcher_takes_the_place_of_any_name_or_path_that_a_program_opens() {
    let stage = Stage::new();
    let program = "#include <dlfcn.h>\n#include <stdio.h>\nint main(int count, char **names) {
        const char *(*text)(int) = dlsym(dlopen(names[1], RTLD_NOW), \"alGetString\");
        return puts(text(0xB001)) < 0; }";
    fs::write(stage.home.path().join("load.c"), program).unwrap();
    let script =
        "cc load.c -ldl; unset LD_LIBRARY_PATH; cp \"$SOFT/lib/libopenal.so.1\" libopenal64.so
        for name in libopenal.so libopenal.so.1 \"$SOFT/lib/libopenal.so\" ./libopenal64.so; do
            \"$LAUNCHER\" ./a.out \"$name\"
        done";
    let (printed, _) = stage.run(
        shell(script).env("SOFT", soft_prefix()).env("LAUNCHER", installed("bin/with-roomtone")),
    );
    assert_eq!(printed, "Roomtone\n".repeat(4));
}

#[test]
#[ignore = "needs OpenAL Soft and the installed library"]
fn the_headers_declare_every_name_that_openal_softs_do() {
    let names = |folder: std::path::PathBuf| {
        let files =
            fs::read_dir(folder).unwrap().map(|it| fs::read_to_string(it.unwrap().path()).unwrap());
        let code = String::from_iter(files);
        let code =
            String::from_iter(code.split("/*").map(|it| it.split_once("*/").map_or(it, |it| it.1)));
        let prefixes = ["AL", "al", "LPAL", "PFNAL", "EFX", "LPEFX"];
        let is_public =
            |word: &&str| prefixes.iter().any(|it| word.starts_with(it)) && !word.ends_with("_H");
        // Parameters' names are all in lower case.
        let words = code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(is_public);
        BTreeSet::from_iter(words.filter(|it| it.contains(char::is_uppercase)).map(String::from))
    };
    let [ours, theirs] = [installed("include/AL"), soft_prefix().join("include/AL")].map(names);
    assert!(theirs.len() > 1_400);
    assert_eq!(Vec::from_iter(theirs.difference(&ours)), [""; 0]);
}

/// Compiles a check of each constant of ours against OpenAL Soft's headers, and then each
/// prototype.
#[test]
#[ignore = "needs OpenAL Soft, a C++ compiler and the installed library"]
fn the_headers_agree_with_openal_softs() {
    let read = |name| fs::read_to_string(installed("include/AL").join(name)).unwrap();
    let ours =
        ["al.h", "alc.h", "efx.h", "efx-limits.h", "efx-effects.h", "alext.h", "alext-absent.h"]
            .map(read)
            .concat();
    let mut source = "#define AL_ALEXT_PROTOTYPES\n#include <AL/alext.h>\n".to_owned();
    for line in ours.lines().filter(|line| !line.contains("API") && !line.contains("CPLUSPLUS")) {
        if let ["#define", name, value] = Vec::from_iter(line.split_whitespace())[..] {
            source += &format!("_Static_assert({name} == {value}, \"\");\n");
        }
    }
    let prototypes = ours.split('\n').fold(String::new(), |all, line| match line {
        _ if line.starts_with("AL_API") || line.starts_with("ALC_API") => all + "\n" + line,
        _ if line.starts_with("    ") && !all.ends_with(';') => all + line,
        _ => all,
    });
    assert!(source.lines().count() > 600 && prototypes.lines().count() > 100);
    let stage = Stage::new();
    fs::write(stage.home.path().join("check.c"), source + &prototypes).unwrap();
    let script = "cc -c -I \"$SOFT/include\" check.c
        for header in \"$CRATE\"/include/AL/*.h; do
            cc -fsyntax-only -std=c89 -DAL_ALEXT_PROTOTYPES -Wall -Werror -x c \"$header\"
            c++ -fsyntax-only -DAL_ALEXT_PROTOTYPES -Wall -Werror -x c++ \"$header\"
        done";
    stage.run(shell(script).env("SOFT", soft_prefix()));
}
