//! Cue sheets, and the tracks that they give.

use std::fs;

use roomtone_disc::{Frame, Rip, extract};
use roomtone_testkit::speech::*;

use crate::{Folder, assert_fails, assert_same};

const SECTOR: usize = 588;

/// Ten sectors of data, a pregap of five, and tracks of 75 and 30 with a pregap of two between.
pub const SHEET: &str = "FILE \"Game Disc.gog\" BINARY
  TRACK 01 MODE1/2352
    INDEX 01 00:00:00
  TRACK 02 AUDIO
    PREGAP 00:02:00
    INDEX 00 00:00:10
    INDEX 01 00:00:15
  TRACK 03 AUDIO
    INDEX 00 00:01:15
    INDEX 01 00:01:17
";

fn tracks() -> [Vec<Frame>; 2] {
    [(1, 75), (2, 30)].map(|(seed, sectors)| babble(seed, 1.0)[..sectors * SECTOR].to_vec())
}

pub fn image() -> Vec<Frame> {
    let [second, third] = tracks();
    let data = with_bursts(&silence(15 * SECTOR), &[(0, 10 * SECTOR)]);
    [data, second, silence(2 * SECTOR), third].concat()
}

#[track_caller]
fn assert_extracts(folder: &Folder, rip: &str) {
    _ = fs::remove_dir_all(folder.path("out"));
    extract(&Rip::open(folder.path(rip)).unwrap(), &folder.path("out")).unwrap();
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 2);
    (2..).zip(tracks()).for_each(|(number, track)| assert_same(&folder.written(number), &track));
}

#[test]
fn a_sheet_gives_the_same_tracks_however_it_was_typed_or_saved() {
    let folder = Folder::new();
    folder.write("Game Disc.gog", to_bytes(&image()));
    let utf16 = ["\u{feff}", SHEET].concat().encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        SHEET.to_owned(),
        SHEET.to_lowercase(),
        SHEET.to_uppercase().replace('\n', "\r\n") + "\u{1a}",
        SHEET.replace('\n', "\r").replace("  ", "\t"),
        SHEET.replace('"', ""),
        SHEET.replace("\"Game", "\"C:\\GOG Games\\Game"),
        SHEET.replace(" 0", "   ").replace("\n", "\n\n"),
        format!("\u{feff}REM \"odd\nCATALOG 1\nTITLE \"é\"\n{SHEET}INDEX 02 00:01:20\nFLAGS DCP"),
    ];
    let latin1 = [b"REM caf\xe9\n", SHEET.as_bytes()].concat();
    for text in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        folder.write("game disc.INS", text);
        assert_extracts(&folder, "game disc.INS");
    }
    folder.write("._game disc.INS", "macOS's metadata, which is no second sheet");
    assert_extracts(&folder, "Game Disc.gog");
    assert_extracts(&folder, "");
}

/// Sheets with oddities that `bchunk` takes, and that leave the tracks where [`SHEET`] has them.
pub fn odd_sheets() -> impl Iterator<Item = String> {
    let changes = [
        ("  TRACK 02", "  ARRANGER \"x\"\n  # remark\n  CD_ROM_XA\n  TRACK 02"),
        ("00:01:17", "00:00:92"),
        ("00:01:17", "0:1:17;start"),
        ("INDEX 01 00:00:15", "INDEX 02 00:00:15"),
        ("INDEX 01 00:00:15", "INDEX 01 00:00:15\nINDEX 01 00:00:15"),
        ("INDEX 00 00:01:15", "INDEX 01 00:01:15"),
        ("INDEX 00 00:00:10\n    INDEX 01", "INDEX 00"),
        ("INDEX 00 00:00:10", "INDEX 00 00:00:00"),
        ("INDEX 01 00:00:00", "INDEX 00 00:00:00"),
        ("    INDEX 01 00:00:00\n", ""),
        ("TRACK 01", "TRACK 00"),
        ("TRACK 01", "TRACK 04"),
        ("MODE1/2352", "MODE2_RAW"),
        ("BINARY", "WAVE"),
        ("BINARY", "BIN"),
        (".gog\"", ".gog"),
        ("Game Disc.gog", "OLD NAME.BIN"),
        ("FILE", "REM"),
    ];
    changes.into_iter().map(|(usual, odd)| SHEET.replace(usual, odd))
}

#[test]
fn odd_commands_indexes_and_types_give_the_same_tracks() {
    let folder = Folder::new();
    folder.write("Game Disc.gog", to_bytes(&image()));
    // `bchunk` starts a track at its last line, and so would misplace these.
    let reordered = [
        SHEET.replace("00 00:01:15\n    INDEX 01 00:01:17", "01 00:01:17\n INDEX 00 00:01:15"),
        SHEET.replace("01 00:00:15", "01 00:00:15\n INDEX 02 00:09:00"),
    ];
    for sheet in odd_sheets().chain(reordered) {
        println!("{sheet}");
        folder.write("Game Disc.cue", sheet);
        assert_extracts(&folder, "Game Disc.cue");
    }
}

#[test]
fn files_that_were_renamed_with_their_sheet_are_found() {
    for (image_name, sheet) in [("New 1.2.BIN", "new 1.2.cue"), ("new.mdf", "new.mdf.cue")] {
        let folder = Folder::new();
        folder.write(image_name, to_bytes(&image()));
        folder.write("new 1.2.txt", "not the image");
        folder.write(sheet, SHEET);
        assert_extracts(&folder, sheet);
        assert_extracts(&folder, image_name);
    }
    let (folder, mut sheet) = (Folder::new(), String::new());
    for (number, track) in (2..).zip(tracks()) {
        folder.write(&format!("New (Track {number}).bin"), to_bytes(&track));
        sheet +=
            &format!("FILE \"Old (Track {number}).bin\"\nTRACK {number} AUDIO\nINDEX 1 0:0:0\n");
    }
    folder.write("New.cue", sheet);
    assert_extracts(&folder, "New.cue");
    // One image cannot stand in for each of several files.
    fs::rename(folder.path("New (Track 3).bin"), folder.path("New.bin")).unwrap();
    assert_fails(Rip::open(folder.path("New.cue")).unwrap().track(3), "no file `Old (Track 3)");
}

#[test]
fn a_name_with_accents_is_found_in_any_encoding_unless_that_leaves_a_choice() {
    let folder = Folder::new();
    folder.write("mes jeux é/Été Noël.gog", to_bytes(&image()));
    let text = SHEET.replace("Game Disc", "été NOËL");
    let utf16 = ["\u{feff}", &text].concat().encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin1 = text.chars().map(|it| it as u8).collect();
    for sheet in [text.into_bytes(), utf16, latin1] {
        folder.write("mes jeux é/à.cue", sheet);
        assert_extracts(&folder, "mes jeux é/à.cue");
    }
    folder.write("mes jeux é/Été Noél.gog", []);
    let rip = Rip::open(folder.path("mes jeux é/à.cue")).unwrap();
    assert_fails(rip.track(2), "save the sheet as UTF-8");
}

#[test]
fn byte_order_is_put_right_whatever_the_sheet_says() {
    let folder = Folder::new();
    for (frames, kind) in
        [(swapped(&image()), "MOTOROLA"), (swapped(&image()), "BINARY"), (image(), "MOTOROLA")]
    {
        folder.write("Game Disc.gog", to_bytes(&frames));
        folder.write("game.cue", SHEET.replace("BINARY", kind));
        assert_extracts(&folder, "game.cue");
    }
}

#[test]
fn a_track_of_noise_takes_the_byte_order_of_its_image() {
    let folder = Folder::new();
    let frames = with_bursts(&image(), &[(92 * SECTOR, 30 * SECTOR)]);
    folder.write("Game Disc.gog", to_bytes(&swapped(&frames)));
    extract(&Rip::open(folder.write("game.cue", SHEET)).unwrap(), &folder.path("out")).unwrap();
    assert_same(&folder.written(3), &frames[92 * SECTOR..]);
}

#[test]
fn tracks_may_lie_in_several_files_and_after_small_sectors() {
    let (folder, [second, third]) = (Folder::new(), tracks());
    folder.write("one.bin", [vec![1; 3 * 2_048], to_bytes(&second), vec![0; 2_352]].concat());
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(folder.write("Audio/Three.WAV", []), spec).unwrap();
    third.as_flattened().iter().for_each(|&sample| wav.write_sample(sample).unwrap());
    wav.finalize().unwrap();
    // The last track's pregap is at the end of the file before.
    let sheet = "FILE ONE.BIN BINARY\nTRACK 01 MODE1/2048\nINDEX 01 00:00:00\nTRACK 02 AUDIO\n\
        INDEX 01 00:00:03\nTRACK 03 AUDIO\nINDEX 00 00:01:03\nFILE \"audio\\three.wav\" WAVE\n\
        INDEX 01 00:00:00";
    folder.write("game.inst", sheet);
    assert_extracts(&folder, "game.inst");
}

#[test]
fn a_mistake_is_named_with_its_line_and_nothing_is_written() {
    let folder = Folder::new();
    folder.write("Game Disc.gog", to_bytes(&image()));
    folder.write("a.mp3", [0xff; 9]);
    folder.write("a.bin", "OggS");
    for (right, wrong, cause) in [
        ("00:01:17", "09:00:00", ":10: track 3 begins at byte 95256000, past the end of"),
        ("00:01:17", "00:01", ":10: a time is minutes:seconds:frames"),
        ("00:01:17", "00:00:14", ":10: track 3 begins before the track above it"),
        ("INDEX 0", "REM 0", ":4: track 2 has no INDEX"),
        ("TRACK 03", "TRACK 02", ":8: track 2 is on line 4 too"),
        ("TRACK 03", "TRACK 300", ":8: a track has a number"),
        ("TRACK 03", "TRAK 03", ":9: INDEX 00 cannot follow INDEX 01; is a TRACK missing?"),
        ("TRACK 03 AUDIO", "", ":9: INDEX 00 cannot follow INDEX 01"),
        ("03 AUDIO", "03 CDG", ":8: a track is AUDIO, or data"),
        ("AUDIO", "MODE2/2352", "no audio track"),
        ("Game Disc", "Other", ":1: there is no file `Other.gog`"),
        ("Game Disc.gog\" BINARY", "a.mp3\" MP3", ":1: `a.mp3` is of type `MP3`"),
        ("Game Disc.gog\" BINARY", "a.bin\" WAVE", ":1: `a.bin` is not a PCM WAV file"),
        ("FILE", "REM", ":1: the sheet names no FILE"),
    ] {
        let sheet = folder.write("game.cue", SHEET.replace(right, wrong));
        assert_fails(Rip::open(sheet).and_then(|rip| extract(&rip, &folder.path("out"))), cause);
        assert!(!folder.path("out").exists());
    }
    assert_fails(Rip::open(folder.path("Game Disc.gog")), "not a cue sheet");
    assert_fails(Rip::open(folder.write("large.bin", vec![0; 2 << 20])), "not a cue sheet");
}

#[test]
fn an_image_that_is_cut_off_still_gives_its_early_tracks() {
    let folder = Folder::new();
    folder.write("Game Disc.gog", to_bytes(&image()[..91 * SECTOR]));
    let rip = Rip::open(folder.write("game.cue", SHEET)).unwrap();
    assert_eq!(rip.track(2).unwrap().frames(), 75 * SECTOR as u64);
    assert_fails(rip.track(3), "past the end");
    assert_fails(rip.track(1), "has no audio track 1");
}

#[test]
fn a_track_is_not_written_over_the_file_that_it_comes_from() {
    let folder = Folder::new();
    let file = folder.write("track02.cdr", to_bytes(&image()));
    let sheet = folder.write("game.cue", SHEET.replace("Game Disc.gog", "track02.cdr"));
    assert_fails(extract(&Rip::open(sheet).unwrap(), &folder.path("")), "one of the inputs");
    assert_same(&to_frames(&fs::read(file).unwrap()), &image());
}

#[test]
fn any_mutation_of_a_sheet_gives_tracks_or_an_error() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(5));
    folder.write("Game Disc.gog", to_bytes(&image()));
    let mut read = 0;
    for _ in 0..500 {
        let mut text = SHEET.as_bytes().to_vec();
        let place = random.usize(..text.len());
        text[place] = random.choice(*b"0129: \n\"/\xff").unwrap();
        fs::write(folder.path("game.cue"), text).unwrap();
        let Ok(rip) = Rip::open(folder.path("game.cue")) else { continue };
        for track in rip.numbers().flat_map(|number| rip.track(number)) {
            track.read(0, &mut silence(track.frames() as usize)).unwrap();
            read += 1;
        }
    }
    assert!(read > 100);
}
