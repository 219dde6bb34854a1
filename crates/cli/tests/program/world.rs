//! Emitters, ambience, sets of clips, banks and `config.ini`.

use super::*;

const EMITTER: &str = "[[emitter]]\nsound = 'tone'";
const BED: &str = "[[ambience]]\nsound = 'tone'";

/// Ten seconds in mono, with the keys given at the top, and then all that follows `tone`'s file.
fn long(top: &str, rest: &str) -> String {
    format!("seconds = 10\noutput = 'mono'\n{top}\n{TONE}\n{rest}")
}

impl Rendered {
    fn times(&self, kind: &str) -> Vec<f32> {
        let events = self.events.iter().filter(|event| event.contains(kind));
        events.map(|event| event.split(' ').next().unwrap().parse().unwrap()).collect()
    }
}

#[test]
fn an_emitter_calls_while_in_range_and_each_call_starts_and_ends_as_heard() {
    let path = "path = [[0, 21, 0, 0], [4, 1, 0, 0], [7, 1, 0, 0], [7, 99, 0, 0]]";
    let scene = long("", &format!("{EMITTER}\n{path}\nevery = [1.2, 1.4]\nrange = 11"));
    let out = Folder::new().render(&scene);
    let (starts, ends) = (out.times("start"), out.times("end"));
    assert!((3..=5).contains(&starts.len()) && ends.len() == starts.len());
    assert!((2.0..3.4).contains(&starts[0]) && starts[starts.len() - 1] < 7.0);
    assert!(starts.windows(2).all(|it| (1.2..1.4).contains(&(it[1] - it[0]))));
    assert_eq!(onset(&out.samples), Some((starts[0] * SECOND as f32).round() as usize));
    let still = starts.iter().position(|&start| start > 4.0).unwrap();
    assert_near("the length", ends[still] - starts[still], 1.0, 0.0001);
    assert_near("the level", level(part(&out.samples, starts[still], ends[still])), 0.0, 0.1);

    assert_eq!(Folder::new().render(&scene).samples, out.samples);
    assert_ne!(Folder::new().render(format!("seed = 2\n{scene}")).events, out.events);
}

#[test]
fn calls_and_plays_share_a_cap_in_order_of_time() {
    let herd = format!("{EMITTER}\nposition = [1, 0, 0]\nevery = [0.5, 2]\n").repeat(30);
    let plays = (0..100).map(|tenth| format!("[[play]]\nsound = 'tone'\nat = {tenth}e-1\n"));
    let plays = String::from_iter(plays);
    for (when_full, refuses) in [("refuse", true), ("steal", false)] {
        let cap = format!("max_instances = 3\nwhen_full = '{when_full}'");
        let out = Folder::new().render(long("", &format!("{cap}\n{herd}{plays}")));
        assert!(out.times("").is_sorted());
        assert_eq!(out.times("refused").len() > 100, refuses);
        let mut sounding = 0;
        for event in &out.events {
            sounding += i32::from(event.contains("start")) - i32::from(event.contains("end"));
            assert!(sounding <= 3 && (sounding == 3 || !event.contains("refused")), "{event}");
        }
    }
}

#[test]
fn a_bed_starts_on_entering_and_ends_when_it_has_faded() {
    let listener = "[listener]\npath = [[0, -20, 0, 0], [10, 80, 0, 0]]";
    let out =
        Folder::new().render(long(listener, &format!("{BED}\nbounds = [0, -5, -5, 39.5, 5, 5]")));
    assert_eq!(out.events.len(), 2);
    assert_near("the time", out.times("start")[0], 2.0, 0.006);
    assert_near("the time", out.times("end")[0], 7.5, 0.025);
    assert_near("the level", level(part(&out.samples, 3.1, 6.4)), 0.0, 0.01);
    assert_eq!(onset(part(&out.samples, 7.5, 10.0)), None);
}

#[test]
fn a_bed_with_no_bounds_is_there_from_first_to_last() {
    let out = Folder::new().render(long("", &format!("{BED}\ngain = 0.1")));
    assert_eq!(out.events, ["0.0 start tone"]);
    assert_near("the level", level(part(&out.samples, 0.06, 10.0)), -20.0, 0.01);
}

#[test]
fn an_area_sets_the_reverb_unless_the_config_turns_it_off() {
    let folder = Folder::new();
    let tail = |efx: &str, bounds: &str| {
        folder.write("config.ini", format!("[sound]\nopenal_efx = {efx}"));
        let area = format!("[[ambience]]\nreverb = 'cave'\nbounds = [{bounds}]");
        let rest = format!("{area}\n[[play]]\nsound = 'tone'\nat = 1\nposition = 'listener'");
        level(part(&folder.render(long("config = 'config.ini'", &rest)).samples, 2.1, 2.5))
    };
    assert!(tail("on", "1, 1, 1, -1, -1, -1") > -40.0);
    assert!(tail("on", "1, 1, 1, 2, 2, 2").max(tail("off", "1, 1, 1, -1, -1, -1")) < -140.0);
}

#[test]
fn a_config_sets_the_cap_and_the_ambience_and_warns_of_a_bad_value() {
    let folder = Folder::new();
    let keys = "openal_same_chunk_concurrency = 1\nopenal_environment_volume = 64\nopenal_efx = 7";
    folder.write("config.ini", format!("[sound]\n{keys}"));
    let rest = format!("{BED}\n{}", "[[play]]\nsound = 'tone'\n".repeat(2));
    let run = folder.attempt(long("config = 'config.ini'\nbuses.ambience = 0.5", &rest)).success();
    assert_says(&stderr(&run), "warning: config.ini:4: `openal_efx` must be");
    assert_eq!(stdout(&run).matches("refused").count(), 1);
    assert_near("the level", level(part(&folder.samples("out.wav"), 2.0, 9.0)), -11.97, 0.02);
}

#[test]
fn a_bank_names_sets_whose_clips_take_turns_and_is_never_overwritten() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("data")).unwrap();
    folder.add_sound("data/high.wav", 48_000, &tone(2_000.0, SECOND));
    let bank = "[sounds.goat]\nfile = ['../tone.wav', 'high.wav']\nevery = 2\ngain = 0.1";
    folder.write("data/bank.toml", bank);
    let top = "bank = 'data/bank.toml'";
    let out = folder.render(long(top, "[[emitter]]\nsound = 'goat'\nposition = [1, 0, 0]"));
    let calls = out.times("start goat").into_iter().map(|at| part(&out.samples, at, at + 1.0));
    let calls = Vec::from_iter(calls.take(4));
    for pair in calls.windows(2) {
        assert_near("the pitch", frequency(pair[0]) + frequency(pair[1]), 3_000.0, 3.0);
        assert_near("the level", level(pair[0]), -20.0, 0.1);
    }
    assert_eq!(calls.len(), 4);
    for input in ["data/bank.toml", "data/high.wav"] {
        let run = folder.roomtone(&["render", "scene.toml", "-o", input]).assert().code(1);
        assert_says(&stderr(&run), "one of the inputs");
    }
    let run = folder.attempt(long(top, "[sounds.goat]\nfile = 'tone.wav'")).code(1);
    assert_says(&stderr(&run), "a bank already has a sound named `goat`");
}
