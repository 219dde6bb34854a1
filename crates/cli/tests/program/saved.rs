//! A game's files, as people on other systems save and name them.

use std::fs;

use super::*;

const SCENE: &str = "seconds = 1 # Café
bank = 'Données du jeu/sons.toml'
config = 'Données du jeu/config.ini'
reverb = 'stone-room'
play = [{ sound = 'tone', position = [2, 1, 0] }, { sound = 'packed' }, { sound = 'bleep' }]
ambience = [{ sound = 'tone' }]
speech = [{ track = 2 }]
";
const BANK: &str = "[sounds]
tone.file = 'Forêt/été 1.wav'
packed = { file = 'Forêt/pâk 0.pk3:sons/écho.wav', pitch = 2 }
bleep.patch = 'Forêt/bip é.toml'
";
const PATCH: &str = "[[layer]]\nwave = 'saw'\npitch = 300\nlevel = 0.1\n";
const INI: &str = "[sound]\nopenal_environment_volume = 40\nspeech_folder = Forêt/Récit\n";

/// Renders a scene whose files have the names that `name` gives, and the text that `save` gives.
fn render(name: fn(&str) -> String, save: impl Fn(&str) -> Vec<u8>) -> Vec<f32> {
    let folder = Folder::new();
    let data = |file: &str| name(&format!("Données du jeu/{file}"));
    fs::create_dir_all(folder.path(&data("Forêt/Récit"))).unwrap();
    for (file, text) in [("sons.toml", BANK), ("Forêt/bip é.toml", PATCH), ("config.ini", INI)] {
        folder.write(&data(file), save(text));
    }
    let wav = fs::read(folder.path("tone.wav")).unwrap();
    let archive = roomtone_files::pack([(name("sons/écho.wav"), &wav)]).unwrap();
    folder.write(&data("Forêt/pâk 0.pk3"), archive);
    folder.write(&data("Forêt/été 1.wav"), wav);
    let speech = tone(200.0, SECOND).into_iter().map(|sample| (8_000.0 * sample) as i16);
    let speech = speech.flat_map(|sample| [sample.to_le_bytes(); 2]).flatten();
    folder.write(&data("Forêt/Récit/track02.cdr"), Vec::from_iter(speech));

    let rendered = folder.render(save(SCENE));
    assert_eq!(rendered.events.iter().filter(|event| event.contains("start")).count(), 5);
    rendered.samples
}

fn plain(text: &str) -> Vec<u8> {
    text.into()
}

/// As macOS stores names.
fn decomposed(text: &str) -> String {
    text.replace('é', "e\u{301}").replace('ê', "e\u{302}").replace('â', "a\u{302}")
}

#[test]
fn byte_order_marks_and_line_ends_change_nothing() {
    let expected = render(str::to_owned, plain);
    let notepad = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert!(render(str::to_owned, |text| notepad(text).into()) == expected);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| notepad(text).encode_utf16().flat_map(order).collect();
        assert!(render(str::to_owned, wide) == expected);
    }
}

#[test]
fn a_name_that_finds_its_file_on_windows_or_macos_finds_it_anywhere() {
    let expected = render(str::to_owned, plain);
    assert!(render(str::to_owned, |text| text.replace('/', "\\").into()) == expected);
    assert!(render(str::to_uppercase, plain) == expected);
    assert!(render(decomposed, plain) == expected);
    assert!(render(str::to_owned, |text| decomposed(text).into()) == expected);
}

#[test]
fn a_name_that_matches_exactly_wins() {
    let folder = Folder::new();
    folder.add_sound("Tone.wav", 48_000, &tone(500.0, SECOND));
    folder.add_sound("tone.wav", 48_000, &tone(1_000.0, SECOND));
    let heard = folder.render(scene("output = 'mono'", "", &[""])).samples;
    assert_near("the pitch", frequency(part(&heard, 0.1, 0.9)), 1_000.0, 1.0);
}

#[test]
fn an_old_encoding_in_a_name_is_an_error_that_gives_the_fix() {
    let folder = Folder::new();
    let run = folder.attempt(b"seconds = 0.1\nsounds.a.file = 'caf\xe9.wav'");
    assert_says(&stderr(&run.code(1)), "save the file as UTF-8");
}
