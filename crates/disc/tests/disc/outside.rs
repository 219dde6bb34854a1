//! Real voices, music and data, and `bchunk`. Needs `espeak-ng`, `sox` with MP3, `bchunk`, and:
//!
//! - `ROOMTONE_SOUNDS`: a folder of WAV and Ogg files, at any depth, with music among them.
//! - `ROOMTONE_DAMAGE`: a folder that holds a folder of files for each kind of data.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use roomtone_disc::{Frame, Rip, extract, noise};
use roomtone_testkit::speech::{DISC_SECOND, silence, swapped, to_bytes, to_frames};
use tempfile::TempDir;

use crate::conversions::{Interpolation, Kept, MIXES, changed, resampled};
use crate::sheets::{SHEET, image, odd_sheets};
use crate::trial::{Score, piece_of, random_bytes};
use crate::{Folder, assert_same};

const VOICES: [&str; 8] = [
    "en-gb-scotland",
    "en-us+m7",
    "en+klatt2",
    "it+f4",
    "pl+m1",
    "nl+f5",
    "ru+whisperf",
    "sv+robosoft3",
];
const TEXT: &str = "Take back the mana that the serpent stole. Quick! Pick a path past the crypt, \
    cast the spell of fire at its keeper, and she shall show you such secrets as the ashes hide.";

fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn converted(file: &Path, effects: &[&str]) -> Vec<Frame> {
    let format = ["-t", "raw", "-L", "-e", "signed", "-b", "16", "-r", "44100", "-c", "2", "-"];
    to_frames(&output(Command::new("sox").arg("-R").arg(file).args(format).args(effects)))
}

/// Each voice as it is, so loud that it clips, and in a room in stereo.
fn speech() -> Vec<Vec<Frame>> {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("line.wav");
    let spoken = |voice| {
        output(Command::new("espeak-ng").args(["-v", voice, "-w"]).arg(&file).arg(TEXT));
        let room = ["channels", "2", "rate", "44100", "reverb", "40"];
        let pause = silence(2 * DISC_SECOND);
        [&[][..], &["treble", "12", "gain", "4"], &room]
            .map(|effects| [&pause[..], &converted(&file, effects), &pause].concat())
    };
    VOICES.into_iter().flat_map(spoken).collect()
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("set {variable}")).into()
}

fn listed(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        listed(path).iter().flat_map(|it| files_under(it)).collect()
    } else {
        vec![path.into()]
    }
}

#[test]
#[ignore = "needs espeak-ng, sox and real data files"]
fn real_data_is_found_in_spoken_lines() {
    const BURSTS: usize = 3_000;
    let (lines, mut random) = (speech(), Rng::with_seed(3));
    for line in &lines {
        assert_eq!(noise::find(line), []);
    }
    let mut score =
        |data: &dyn Fn(&mut Rng, usize) -> Vec<u8>| Score::of(BURSTS, &lines, &mut random, data);
    let mut scores = vec![("random bytes".to_owned(), score(&random_bytes))];
    for kind in listed(&folder("ROOMTONE_DAMAGE")) {
        let files = Vec::from_iter(files_under(&kind).iter().map(|it| fs::read(it).unwrap()));
        let all = files.concat();
        let name = kind.file_name().unwrap().to_string_lossy().into_owned();

        scores.push((name, score(&|random, length| piece_of(&all, random, length))));
    }
    assert!(scores.len() > 1);
    scores.iter().for_each(|(name, score)| println!("{name}: {score}"));
    assert!(scores.iter().all(|(_, score)| score.is_good()));
}

#[test]
#[ignore = "needs sox and a game's sounds"]
fn real_music_and_effects_have_no_bursts() {
    let (mut flagged, mut frames) = (Vec::new(), 0);
    let files = files_under(&folder("ROOMTONE_SOUNDS"));
    for file in &files {
        let sound = converted(file, &[]);
        frames += sound.len();
        let found = noise::find(&sound);
        flagged.extend(found.first().map(|burst| (file, burst.clone())));
    }
    println!("{} files, {} s", files.len(), frames / DISC_SECOND);
    assert!(frames > 600 * DISC_SECOND);
    assert_eq!(flagged, []);
}

/// The first seconds of `file`, through a random choice of reverb, mix, rate, codec and resampler.
fn degraded(file: &Path, scratch: &Folder, random: &mut Rng) -> (Vec<Frame>, String) {
    const CODECS: [&str; 8] = [
        "-b 16 coded.wav",
        "-b 8 coded.wav",
        "-D -b 8 coded.wav",
        "-e u-law coded.wav",
        "-e a-law coded.wav",
        "-e ima-adpcm coded.wav",
        "-e ms-adpcm coded.wav",
        "coded.mp3",
    ];
    const MIXES_BEFORE: [&str; 5] =
        ["gain -n -2", "gain -n -20", "gain -n 8", "gain -n -2 remix 1 0", "gain -n remix 1 2v0.5"];
    let room =
        random.choice(["", "pad 0 0.5 gain -6 reverb 30", "pad 0 0.5 gain -6 reverb 70"]).unwrap();
    let rate =
        random.choice([8_000, 11_025, 22_050, 22_050, 32_000, 44_100, 44_100, 48_000]).unwrap();
    let (codec, before) = (random.choice(CODECS).unwrap(), random.choice(MIXES_BEFORE).unwrap());
    let sox = |input: &Path, words: &str| {
        let mut command = Command::new("sox");
        command.current_dir(scratch.path("")).arg("-R").arg(input).args(words.split_whitespace());
        to_frames(&output(&mut command))
    };
    let encode = format!("{codec} trim 0 4 channels 2 {room} rate {rate} {before}");
    sox(file, &encode);
    let coded = Path::new(codec.rsplit(' ').next().unwrap());
    let resampler = random
        .choice([None, Some(Interpolation::Linear), Some(Interpolation::SampleAndHold)])
        .unwrap();
    let sound = match resampler {
        Some(it) => resampled(&sox(coded, "-L -t s16 -"), rate, it),
        None => sox(coded, "-L -t s16 - rate 44100"),
    };
    let after = if random.bool() { MIXES[0] } else { random.choice(MIXES).unwrap() };
    (changed(&sound, after, random), format!("{encode}, {resampler:?}, {}", after.0))
}

#[test]
#[ignore = "needs sox and a game's sounds"]
fn real_sounds_survive_any_conversion() {
    let (scratch, mut random, mut kept) = (Folder::new(), Rng::with_seed(4), Kept::default());
    for file in files_under(&std::path::absolute(folder("ROOMTONE_SOUNDS")).unwrap()) {
        let (sound, steps) = degraded(&file, &scratch, &mut random);
        kept.add(&[silence(4_096), sound, silence(4_096)].concat(), (file, steps));
    }
    let Kept { clips, flagged, harmed, .. } = kept;
    println!(
        "{clips} clips, {flagged} flagged, {harmed} harmed, {:.4}% kept",
        100.0 * kept.share()
    );
    assert!(clips > 500 && kept.share() > 0.999);
}

#[test]
#[ignore = "needs bchunk"]
fn extraction_gives_what_bchunk_gives() {
    let usual = [(image(), &[][..]), (swapped(&image()), &["-s"])].map(|it| (it, SHEET.into()));
    let odd = odd_sheets().map(|sheet| ((image(), &[][..]), sheet));
    for ((frames, options), text) in usual.into_iter().chain(odd) {
        let folder = Folder::new();
        let (image, sheet) =
            (folder.write("Game Disc.gog", to_bytes(&frames)), folder.write("Game Disc.cue", text));
        output(
            Command::new("bchunk").args(options).arg(image).arg(&sheet).arg(folder.path("track")),
        );
        extract(&Rip::open(sheet).unwrap(), &folder.path("out")).unwrap();
        for number in [2, 3] {
            let theirs = fs::read(folder.path(&format!("track{number:02}.cdr"))).unwrap();
            assert_same(&folder.written(number), &to_frames(&theirs));
        }
    }
}
