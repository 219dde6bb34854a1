//! The `[sounds.NAME]` tables.

use roomtone::{InstanceCap, Load, MAX_VOICES, PcmFormat, SampleFormat, SoundData, WhenFull};
use roomtone_files::document::{Result, Table, Value};

use super::unsupported;
use crate::scene::{Scene, Sound};

const MAX_SOUNDS: usize = 4_096;

/// Over all the sounds that are not streamed: about 2 GB.
const MAX_SAMPLES_IN_MEMORY: u64 = 1 << 29;

const KEYS: &[&str] = &["file", "raw", "stream", "loop_frames", "max_instances", "when_full"];

const SAMPLE_FORMATS: [(&str, SampleFormat); 9] = [
    ("u8", SampleFormat::U8),
    ("i8", SampleFormat::I8),
    ("i16", SampleFormat::I16),
    ("i24", SampleFormat::I24),
    ("i32", SampleFormat::I32),
    ("f32", SampleFormat::F32),
    ("f64", SampleFormat::F64),
    ("mu-law", SampleFormat::MuLaw),
    ("a-law", SampleFormat::ALaw),
];

impl Scene {
    pub(super) fn read_sounds(&mut self, sounds: Value) -> Result<()> {
        let entries = sounds.entries()?;
        if let Some(extra) = entries.get(MAX_SOUNDS) {
            return Err(extra.error(format_args!("past the limit of {MAX_SOUNDS} sounds")));
        }
        let mut in_memory = 0;
        for entry in entries {
            let sound = self.read_sound(entry)?;
            let info = sound.data.info();
            if !info.is_streamed {
                in_memory += info.frames * info.channels as u64;
            }
            if in_memory > MAX_SAMPLES_IN_MEMORY {
                return Err(entry.error(format_args!(
                    "past the limit of {MAX_SAMPLES_IN_MEMORY} samples in memory; \
                     give long sounds `stream = true`"
                )));
            }
            self.sounds.push(sound);
        }
        Ok(())
    }

    fn read_sound(&mut self, entry: Value) -> Result<Sound> {
        unsupported(entry, &["patch"])?;
        let table = entry.table(KEYS)?;
        let cap = cap(&table)?;
        let file = table.require("file")?;
        let mut load = Load::file(self.input(file)?);
        if let Some(format) = table.read("raw", raw_format)? {
            load = load.raw(format);
        }
        if let Some(is_streamed) = table.read("stream", Value::boolean)? {
            load = load.streamed(is_streamed);
        }
        let mut data = SoundData::load(load).map_err(|error| file.error(error))?;
        if let Some(frames) = table.get("loop_frames") {
            let [start, end] = frames.tuple("[start, end]")?;
            let length = data.info().frames;
            let start = start.whole(0..=length.saturating_sub(1))?;
            data = data.with_loop(Some(start..end.whole(start + 1..=length)?));
        }
        Ok(Sound { name: entry.name().to_owned(), data, cap, place: Some(file.place()) })
    }
}

fn cap(table: &Table) -> Result<Option<InstanceCap>> {
    let Some(max) = table.read("max_instances", |it| it.whole(1..=MAX_VOICES))? else {
        table.forbid(&["when_full"], "`max_instances`")?;
        return Ok(None);
    };
    let choices = [("refuse", WhenFull::Refuse), ("steal", WhenFull::Steal)];
    let when_full = table.read("when_full", |it| it.choice(&choices))?;
    let when_full = when_full.unwrap_or(WhenFull::Refuse);
    Ok(Some(InstanceCap { max, when_full }))
}

fn raw_format(value: Value) -> Result<PcmFormat> {
    let table = value.table(&["format", "rate", "channels"])?;
    Ok(PcmFormat {
        sample: table.require("format")?.choice(&SAMPLE_FORMATS)?,
        rate: table.require("rate")?.whole(1_000..=192_000)?,
        channels: table.read("channels", |it| it.whole(1..=8))?.unwrap_or(1),
    })
}
