//! The keys that say what a sound's clips are.

use std::path::{Path, PathBuf};

use roomtone_files::document::{Result, Table, Value};

use super::keys;
use crate::{Load, Patch, PcmFormat, SampleFormat, SoundData};

const MAX_CLIPS: usize = 256;

/// Over all the clips that are not streamed: about 2 GB.
const MAX_SAMPLES_IN_MEMORY: u64 = 1 << 29;

/// A bank's own `raw` passes these by. It goes by the name, as bare samples can look like anything.
const EXTENSIONS_WITH_HEADERS: [&str; 6] = ["wav", "wave", "ogg", "oga", "flac", "mp3"];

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

/// Loads clips, and keeps count of what they take.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub files: Vec<PathBuf>,
    samples_in_memory: u64,
}

impl Loader {
    /// The clips of a sound's table. `bank_raw` is the format of files that have no other.
    pub fn clips(&mut self, table: &Table, bank_raw: Option<PcmFormat>) -> Result<Vec<SoundData>> {
        if let Some(patches) = table.get("patch") {
            return self.patches(patches, table);
        }
        let files =
            table.get("file").ok_or_else(|| table.error("`file` is missing, and so is `patch`"))?;
        table.forbid(&["controls"], "a `patch`")?;
        let mut clips = Vec::new();
        for file in one_or_more(files)? {
            let clip = self.file(file, table, bank_raw)?;
            self.count(&clip, file)?;
            clips.push(looped(clip, table)?);
        }
        Ok(clips)
    }

    fn patches(&mut self, names: Value, table: &Table) -> Result<Vec<SoundData>> {
        if let Some(file) = table.get("file") {
            return Err(file.error("a sound has a `file` or a `patch`, not both"));
        }
        table.forbid(&["raw", "stream", "loop_frames"], "a `file`")?;
        let patches = one_or_more(names)?.into_iter().map(|name| self.patch(name));
        let mut patches = patches.collect::<Result<Vec<_>>>()?;
        for value in table.read("controls", Value::entries)?.unwrap_or_default() {
            keys::control(value, patches.iter().flat_map(Patch::control_names))?;
            let initial = value.number(0.0..=1.0)? as f32;
            patches.iter_mut().for_each(|patch| patch.set_initial(value.name(), initial));
        }
        patches
            .iter()
            .map(|it| SoundData::from_patch(it).map_err(|error| names.error(error)))
            .collect()
    }

    fn patch(&mut self, name: Value) -> Result<Patch> {
        let patch = if Patch::is_name(name.text()?) {
            Patch::built_in(name.text()?)
        } else {
            self.files.push(name.path()?);
            Patch::load(name.path()?)
        };
        patch.map_err(|error| name.error(error))
    }

    fn file(
        &mut self,
        file: Value,
        table: &Table,
        bank_raw: Option<PcmFormat>,
    ) -> Result<SoundData> {
        let path = file.path()?;
        let mut load = Load::file(&path);
        let own_raw = table.read("raw", raw_format)?;
        if let Some(format) = own_raw.or(bank_raw.filter(|_| !has_header(&path))) {
            load = load.raw(format);
        }
        if let Some(is_streamed) = table.read("stream", Value::boolean)? {
            load = load.streamed(is_streamed);
        }
        self.files.push(path);
        SoundData::load(load).map_err(|error| file.error(error))
    }

    fn count(&mut self, clip: &SoundData, source: Value) -> Result<()> {
        let info = clip.info();
        if !info.is_streamed {
            self.samples_in_memory += info.frames * info.channels as u64;
        }
        if self.samples_in_memory > MAX_SAMPLES_IN_MEMORY {
            return Err(source.error(format_args!(
                "past the limit of {MAX_SAMPLES_IN_MEMORY} samples in memory; \
                 give long sounds `stream = true`"
            )));
        }
        Ok(())
    }
}

/// The value itself, or the items of a list.
fn one_or_more(value: Value) -> Result<Vec<Value>> {
    let items = value.items().map_or_else(|| vec![value], Vec::from_iter);
    if (1..=MAX_CLIPS).contains(&items.len()) {
        Ok(items)
    } else {
        Err(value.must_be(format_args!("one name, or a list of 1 to {MAX_CLIPS}")))
    }
}

fn has_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS_WITH_HEADERS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn looped(clip: SoundData, table: &Table) -> Result<SoundData> {
    let Some(frames) = table.get("loop_frames") else {
        return Ok(clip);
    };
    let [start, end] = frames.tuple("[start, end]")?;
    let length = clip.info().frames;
    let start = start.whole(0..=length.saturating_sub(1))?;
    Ok(clip.with_loop(Some(start..end.whole(start + 1..=length)?)))
}

pub fn raw_format(value: Value) -> Result<PcmFormat> {
    let table = value.table(&["format", "rate", "channels"])?;
    Ok(PcmFormat {
        sample: table.require("format")?.choice(&SAMPLE_FORMATS)?,
        rate: table.require("rate")?.whole(1_000..=192_000)?,
        channels: table.read("channels", |it| it.whole(1..=8))?.unwrap_or(1),
    })
}
