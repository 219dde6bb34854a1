//! `narration`, and the `[[speech]]` tables.

use std::collections::BTreeMap;

use roomtone::bank::schema::Gain;
use roomtone::{Bus, Line};
use roomtone_disc::Rip;
use roomtone_files::document::{Document, Setting, Spanned, whole};
use serde::Deserialize;

use super::{SceneFile, Seconds, time_or_zero};
use crate::scene::{Scene, Speech, duration, time};

whole!(TrackNumber(u8) = 1..=99);

#[derive(Deserialize)]
pub struct SpeechTable {
    at: Option<Seconds>,
    track: TrackNumber,
    from: Option<Seconds>,
    length: Option<Seconds>,
    gain: Option<Gain>,
    mute_noise: Option<bool>,
}

impl Scene {
    pub(super) fn read_speech(&mut self, document: &Document, file: &SceneFile) {
        if let Some(rip) = &file.narration {
            self.ini.speech_folder = Some(document.find(rip));
        }
        self.speech = file.speech.iter().map(|table| speech(document, table)).collect();
        let is_off =
            self.ini.speech_volume == Some(0) || self.bus_gains.contains(&(Bus::Speech, 0.0));
        if !is_off && !self.speech.is_empty() {
            self.find_tracks();
        }
    }

    /// The engine learns that a track is missing only after its start, too late for the log.
    fn find_tracks(&mut self) {
        let unnamed = "the scene has no `narration`, and no `config` with a `speech_folder`";
        let path = self.ini.speech_folder.as_ref().ok_or(unnamed.to_owned());
        let rip = path.and_then(|path| Rip::open(path).map_err(|error| error.to_string()));
        self.inputs.extend(rip.iter().flat_map(Rip::files).cloned());
        let mut is_missing = BTreeMap::new();
        for speech in &mut self.speech {
            let find = |&number: &u8| {
                let rip = rip.as_ref().map_err(String::clone);
                let track = rip.and_then(|rip| rip.track(number).map_err(|it| it.to_string()));
                let warn =
                    |cause| self.warnings.push(format!("track {number} is not spoken: {cause}"));
                track.map_err(warn).is_err()
            };
            speech.is_missing = *is_missing.entry(speech.track).or_insert_with_key(find);
        }
    }
}

fn speech(document: &Document, table: &Spanned<SpeechTable>) -> Speech {
    let (place, table) = (document.place(table.span()), table.get_ref());
    let mut line = Line::track(table.track.0)
        .gain(table.gain.value().unwrap_or(1.0))
        .skip(duration(time_or_zero(&table.from)))
        .mute_noise(table.mute_noise.unwrap_or(true));
    if let Some(length) = table.length.value() {
        line = line.length(duration(time(length)));
    }
    Speech { at: time_or_zero(&table.at), track: table.track.0, line, is_missing: false, place }
}
