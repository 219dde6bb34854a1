//! A bank's buses, and reloading it in place.

use roomtone::bank::Bank;
use roomtone::{Bus, Offline, Play, VoiceState};
use tempfile::TempDir;

use crate::kit::*;

struct Designer {
    folder: TempDir,
    audio: Offline,
    bank: Bank,
}

impl Designer {
    /// `one.wav` holds a level of 1, and `ramp.wav` a second's [`ramp`].
    fn new(text: &str) -> Self {
        let (folder, mut audio) = (TempDir::new().unwrap(), mono());
        for (name, bytes) in [
            ("one.wav", wav(&[1.0; 999])),
            ("ramp.wav", wav(&ramp(SECOND))),
            ("bank.toml", text.into()),
        ] {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let bank = audio.load_bank(folder.path().join("bank.toml")).unwrap();
        Self { folder, audio, bank }
    }

    /// Each text must have another length than the last, as a file's time is coarse.
    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), String> {
        assert!(!self.bank.has_changed());
        std::fs::write(self.folder.path().join(name), bytes).unwrap();
        assert!(self.bank.has_changed());
        self.audio.reload_bank(&mut self.bank).map_err(|it| it.to_string())
    }

    fn play(&mut self, name: &str, play: Play) -> roomtone::Voice {
        self.audio.play(self.bank.sound(name).unwrap(), play)
    }
}

const HUM: &str = "[sounds.hum]\nfile = 'one.wav'\nlooping = true\n";

#[test]
fn a_sounds_bus_looping_and_decibels_hold_unless_a_play_says_otherwise() {
    let mut it = Designer::new(&format!(
        "{HUM}bus = 'Radio'\ngain_db = -6.0206\n[bus.radio]\ngain_db = -20"
    ));
    let hum = it.play("hum", Play::flat());
    assert_near("level", it.audio.level(), 0.05, 1e-4);
    it.audio.stop(hum, INSTANT);
    let once = it.play("hum", Play::flat().bus(Bus::Effects).looping(false));
    assert_near("on the play's bus", it.audio.record(SETTLE)[900], 0.5, 1e-3);
    assert_eq!(it.audio.state(once), VoiceState::Stopped);
}

#[test]
fn a_reload_keeps_handles_and_changes_a_running_loop_with_no_click() {
    let mut it = Designer::new(&format!(
        "{HUM}gain = 0.5\n[sounds.old]\nfile = 'one.wav'\nlooping = true\ngain = 0"
    ));
    let (handle, hum, old) = (
        it.bank.sound("hum"),
        it.play("hum", Play::flat().gain(0.5)),
        it.play("old", Play::flat()),
    );
    let mut out = it.audio.record(SETTLE);
    it.save("bank.toml", format!("{HUM}gain = 0.8\nbus = 'quiet'\n[bus.quiet]\ngain = 0.25"))
        .unwrap();
    out.extend(it.audio.record(SECOND / 4));
    assert_near("level", out[out.len() - 1], 0.1, 1e-4);
    assert_below("step", step(&out[9..]), 0.001);
    assert_eq!(
        (it.bank.sound("hum"), it.audio.state(hum), it.audio.state(old)),
        (handle, VoiceState::Playing, VoiceState::Stopped)
    );
}

#[test]
fn a_loop_goes_on_untouched_unless_its_file_has_changed_and_then_keeps_its_place() {
    let text = "[sounds.track]\nfile = 'ramp.wav'\nlooping = true\n";
    let mut it = Designer::new(text);
    it.play("track", Play::flat());
    it.audio.record(5_000);
    it.save("bank.toml", format!("{text}# a comment")).unwrap();
    assert_below("change", difference(&it.audio.record(5_000), &ramp(10_000)[5_000..]), -90.0);
    it.save("ramp.wav", wav(&Vec::from_iter(ramp(SECOND / 2).iter().map(|it| -it)))).unwrap();
    assert_near(
        "the new file, as far in",
        it.audio.record(5_000)[4_999],
        -15_000.0 / SECOND as f32,
        1e-3,
    );
}

#[test]
fn a_reload_keeps_effects_of_the_same_kind_and_what_the_game_has_set() {
    let text = |rest: &str| format!("{HUM}[bus.effects]\ngain = 0.5\n{rest}");
    let mut it = Designer::new(&text(
        "sends.music = 1\neffects = [{ kind = 'filter', cutoff = 900 }, { kind = 'delay' }]",
    ));
    let [filter, delay] = it.bank.effects("effects")[..] else { panic!() };
    it.audio.set_bus_gain(Bus::Effects, 0.1, INSTANT);
    it.audio.set_parameter(filter, "resonance", 2.0, INSTANT);
    it.save("bank.toml", text("effects = [{ kind = 'filter', cutoff = 300 }, { kind = 'chorus' }]\n[bus.music]\nsends.effects = 1")).unwrap();
    let values = [(filter, "cutoff"), (filter, "resonance"), (delay, "time")]
        .map(|(insert, name)| it.audio.parameter(insert, name));
    assert_eq!(values, [Some(300.0), Some(2.0), None]);
    assert_eq!((it.audio.bus_gain(Bus::Effects), it.audio.effects(Bus::Effects).count()), (0.1, 2));
    assert_eq!(
        [it.audio.bus_send(Bus::Effects, Bus::Music), it.audio.bus_send(Bus::Music, Bus::Effects)],
        [0.0, 1.0]
    );
}

#[test]
fn a_mistake_in_a_reload_shows_its_line_and_changes_nothing() {
    let mut it = Designer::new(HUM);
    it.play("hum", Play::flat());
    let mistakes = [
        ("bus = 'radoi'", "unknown bus `radoi`; there are effects, ambience"),
        ("gain = 1\ngain_db = 0", "`gain_db` needs there to be no `gain`"),
        ("[bus.a]\nparent = 'b'\n[bus.b]\nparent = 'a'", "cycle"),
        ("[bus.master]\nsends.speech = 1", "cycle"),
        ("[bus.music]\nparent = 'speech'", "cannot be moved"),
        ("[bus.a]\neffects = [{ kind = 'wah' }]", "`kind` must be one of filter, eq"),
        (
            "[bus.a]\neffects = [{ kind = 'filter', cutof = 9 }]",
            "unknown key `cutof`; this effect has kind, pass, cutoff, resonance",
        ),
        (
            "[bus.a]\neffects = [{ kind = 'delay', time = 300 }]",
            "`time` must be a number from 0.001 to 2.5",
        ),
        ("[bus.a]\ngain = [[0, 1], [1, 0]]", "only in a scene"),
        ("[bus.a]\neffects = [{ kind = 'convolution', file = 'no.wav' }]", "no.wav"),
    ];
    for (padding, (mistake, cause)) in mistakes.into_iter().enumerate() {
        let error = it
            .save("bank.toml", format!("{HUM}{mistake}{}", "\n".repeat(100 * padding)))
            .unwrap_err();
        assert!(error.contains(cause) && error.contains("bank.toml:"), "{error}");
        assert_eq!((it.audio.buses().count(), it.audio.level().round()), (5, 1.0));
    }
}
