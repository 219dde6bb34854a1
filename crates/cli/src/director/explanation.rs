//! What `--explain` prints: each voice's level, and what took it there.

use std::fmt::Write;

use roomtone::{Engine, Silence, Sound};

use super::voices::Voices;
use crate::console::counted;
use crate::scene::{Scene, Time, seconds};

/// `name` gives a sound's.
pub fn explain<'a>(
    scene: &Scene,
    engine: &Engine,
    voices: &Voices,
    now: Time,
    name: impl Fn(Option<Sound>) -> &'a str,
) -> String {
    let bus = |bus| engine.buses().find(|it| it.0 == bus).map_or("", |it| it.1).escape_debug();
    let mut reports = Vec::from_iter(engine.voices().filter_map(|it| engine.inspect(it)));
    reports.sort_by_key(|it| voices.get(it.voice).map(|sounding| sounding.start.order));
    let mut text = format!(
        "At {:.3} s: {}; {}\n",
        seconds(now.min(scene.length)),
        counted(reports.len(), "voice"),
        engine.audio_load()
    );
    for report in reports {
        let blamed = match report.silence {
            Some(Silence::Bus(it) | Silence::BusPaused(it)) if it != report.bus => {
                format!(", under {}", bus(it))
            }
            _ => String::new(),
        };
        _ = writeln!(
            text,
            "  {} on {}{blamed}: {report}",
            name(report.sound).escape_debug(),
            bus(report.bus)
        );
    }
    for lost in engine.lost_voices() {
        let ago = (engine.now() - lost.at) as f64 / f64::from(engine.rate());
        _ = writeln!(
            text,
            "  {}, {ago:.2} s ago, was {}",
            name(lost.sound).escape_debug(),
            lost.loss
        );
    }
    text
}
