//! Loads the clips that a sound's table names.

use std::path::{Path, PathBuf};
use std::slice;

use roomtone_files::document::{Blame, Document, FileName, Needs, Result, Setting, Spanned};
use roomtone_files::document::{Whole, check};

use super::schema::{LoopFrames, Names, SoundTable, check_controls};
use crate::{Load, Patch, PcmFormat, SoundData};

const MAX_CLIPS: usize = 256;

/// Over all the clips that are not streamed: about 2 GB.
const MAX_SAMPLES_IN_MEMORY: u64 = 1 << 29;

/// A bank's own `raw` does not apply to these. The extension decides, as bare samples can look like
/// any header.
const EXTENSIONS_WITH_HEADERS: [&str; 6] = ["wav", "wave", "ogg", "oga", "flac", "mp3"];

/// Loads clips, and keeps count of what they take.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pub files: Vec<PathBuf>,
    samples_in_memory: u64,
}

impl Loader {
    /// The clips of a sound's table. `bank_raw` is the format of files that have no other.
    pub fn clips(
        &mut self,
        document: &Document,
        sound: &Spanned<SoundTable>,
        bank_raw: Option<PcmFormat>,
    ) -> Result<Vec<SoundData>> {
        let table = sound.get_ref();
        let files = match (&table.file, &table.patch) {
            (Some(files), None) => files,
            (None, Some(patches)) => return self.patches(document, patches, table),
            (None, None) => return Err(sound.error("`file` is missing, and so is `patch`")),
            (Some(file), _) => {
                return Err(file.error("a sound has a `file` or a `patch`, not both"));
            }
        };
        table.controls.needs(false, "a `patch`")?;
        let clips = one_or_more(files)?.iter().map(|file| {
            let clip = self.file(document.find(file), table, bank_raw);
            looped(clip.map_err(|cause| file.error(cause))?, table)
        });
        clips.collect()
    }

    fn patches(
        &mut self,
        document: &Document,
        names: &Spanned<Names>,
        table: &SoundTable,
    ) -> Result<Vec<SoundData>> {
        table.raw.needs(false, "a `file`")?;
        table.stream.needs(false, "a `file`")?;
        table.loop_frames.needs(false, "a `file`")?;
        let patches = one_or_more(names)?.iter().map(|name| self.patch(document, name));
        let mut patches = patches.collect::<Result<Vec<_>>>()?;
        if let Some(controls) = &table.controls {
            check_controls(controls.get_ref(), patches.iter().flat_map(Patch::control_names))?;
            for (name, initial) in controls.get_ref().iter() {
                patches.iter_mut().for_each(|patch| patch.set_initial(name, initial.value()));
            }
        }
        let clips = patches.iter().map(SoundData::from_patch);
        clips.map(|clip| clip.map_err(|error| names.error(error))).collect()
    }

    fn patch(&mut self, document: &Document, name: &Spanned<FileName>) -> Result<Patch> {
        let patch = if Patch::is_name(name.get_ref().as_str()) {
            Patch::built_in(name.get_ref().as_str())
        } else {
            self.files.push(document.find(name));
            Patch::load(document.find(name))
        };
        patch.map_err(|error| name.error(error))
    }

    fn file(
        &mut self,
        path: PathBuf,
        table: &SoundTable,
        bank_raw: Option<PcmFormat>,
    ) -> Result<SoundData, String> {
        let mut load = Load::file(&path);
        if let Some(format) = table.raw.value().or(bank_raw.filter(|_| !has_header(&path))) {
            load = load.raw(format);
        }
        if let Some(is_streamed) = table.stream.value() {
            load = load.streamed(is_streamed);
        }
        self.files.push(path);
        let clip = SoundData::load(load).map_err(|error| error.to_string())?;
        let info = clip.info();
        if !info.is_streamed {
            self.samples_in_memory += info.frames * info.channels as u64;
        }
        if self.samples_in_memory > MAX_SAMPLES_IN_MEMORY {
            return Err(format!(
                "past the limit of {MAX_SAMPLES_IN_MEMORY} samples in memory; \
                 give long sounds `stream = true`"
            ));
        }
        Ok(clip)
    }
}

fn one_or_more(names: &Spanned<Names>) -> Result<&[Spanned<FileName>]> {
    match names.get_ref() {
        Names::Text(name) => Ok(slice::from_ref(name)),
        Names::List(list) if (1..=MAX_CLIPS).contains(&list.len()) => Ok(list),
        _ => Err(names.must_be(format_args!("one name, or a list of 1 to {MAX_CLIPS}"))),
    }
}

fn has_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS_WITH_HEADERS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn looped(clip: SoundData, table: &SoundTable) -> Result<SoundData> {
    let Some(LoopFrames(start, end)) = table.loop_frames.as_ref().map(Spanned::get_ref) else {
        return Ok(clip);
    };
    let length = clip.info().frames;
    let start = check(start, Whole(0..=length.saturating_sub(1)))?;
    Ok(clip.with_loop(Some(start..check(end, Whole(start + 1..=length))?)))
}
