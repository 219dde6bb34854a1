//! `narration`, and the `[[speech]]` tables.

use std::collections::BTreeMap;

use roomtone::bank::keys;
use roomtone::{Bus, Line};
use roomtone_disc::Rip;
use roomtone_files::document::{Result, Table, Value};

use super::{read_time, tables};
use crate::scene::{Scene, Speech, duration};

const MAX_LINES: usize = 10_000;

const KEYS: &[&str] = &["at", "track", "from", "length", "gain", "mute_noise"];

impl Scene {
    pub(super) fn read_speech(&mut self, top: &Table) -> Result<()> {
        if let Some(rip) = top.read("narration", Value::path)? {
            self.ini.speech_folder = Some(rip);
        }
        for entry in tables(top, "speech", MAX_LINES)? {
            self.speech.push(speech(entry)?);
        }
        let is_off =
            self.ini.speech_volume == Some(0) || self.bus_gains.contains(&(Bus::Speech, 0.0));
        if !is_off && !self.speech.is_empty() {
            self.find_tracks();
        }
        Ok(())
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

fn speech(entry: Value) -> Result<Speech> {
    let table = entry.table(KEYS)?;
    let track = table.require("track")?.whole(1..=99)?;
    let mut gain = 1.0;
    table.set(&mut gain, "gain", keys::GAIN)?;
    let mut line = Line::track(track)
        .gain(gain)
        .skip(duration(table.read("from", read_time)?.unwrap_or(0)))
        .mute_noise(table.read("mute_noise", Value::boolean)?.unwrap_or(true));
    if let Some(length) = table.read("length", read_time)? {
        line = line.length(duration(length));
    }
    let at = table.read("at", read_time)?.unwrap_or(0);
    Ok(Speech { at, track, line, is_missing: false, place: entry.place() })
}
