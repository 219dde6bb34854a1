//! Cue sheets: from their text to the bytes of each track.

mod parse;

use std::fs;
use std::io::{BufReader, Seek};
use std::path::{Path, PathBuf};

use parse::{Sheet, quoted};
use roomtone_files::ReadError;

use crate::rip::Contents;
use crate::track::Span;
use crate::{Error, FRAME_BYTES, RATE, names};

const MAX_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Layout {
    pub contents: Contents,
    pub data_tracks: Vec<u8>,
    pub files: Vec<PathBuf>,
}

pub fn read(path: &Path) -> Result<Layout, Error> {
    let bytes = roomtone_files::read(path, MAX_BYTES).map_err(|error| match error {
        ReadError::Io { cause, .. } => Error::reading(path)(cause),
        ReadError::TooLarge { .. } => Error::unusable(
            path,
            "over 1 MiB, so not a cue sheet; name the image's .cue, .ins or .inst file",
        ),
    })?;
    let blame = |(line, cause)| Error::Sheet { path: path.to_owned(), line, cause };
    let sheet = parse::parse(&roomtone_files::text(&bytes)).map_err(blame)?;
    if !sheet.tracks.iter().any(|track| track.is_audio) {
        return Err(Error::unusable(path, "the sheet lists no audio track"));
    }

    let mut layout = Layout::default();
    layout.data_tracks.extend(sheet.tracks.iter().filter(|it| !it.is_audio).map(|it| it.number));
    for file in sheet.files.iter().filter(|file| !file.indexes.is_empty()) {
        let found = find(path, &file.name);
        let whole = found.clone().and_then(|path| samples(&path, file));
        layout.files.extend(found);
        for (number, start, end) in borders(&sheet, file) {
            let whole = whole.clone().map_err(|cause| (file.line, cause));
            let span = whole.and_then(|whole| cut(whole, start, end));
            layout.contents.insert(number, span.map_err(blame));
        }
    }
    Ok(layout)
}

/// Rippers save a sheet in the system's code page, and do not say which. The accents in a name are
/// then unknown, so it means the one file whose name differs from it in nothing else.
fn find(sheet: &Path, name: &str) -> Result<PathBuf, String> {
    let missing = format!("there is no file {} beside the sheet", quoted(name));
    if !name.contains('\u{fffd}') {
        return names::find(sheet, name).ok_or(missing);
    }
    let outline = |name: &str| {
        let bare = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
        let mut bytes = Vec::from_iter(bare.bytes().map(|byte| byte.min(0x80)));
        bytes.dedup_by(|a, b| (*a, *b) == (0x80, 0x80));
        bytes
    };
    let mut files = names::list(names::folder_of(sheet)).unwrap_or_default();
    files.retain(|path| outline(&path.to_string_lossy()) == outline(name) && path.is_file());
    let [file] = <[_; 1]>::try_from(files).or(Err(missing + "; save the sheet as UTF-8"))?;
    Ok(file)
}

/// Where an `INDEX` points.
#[derive(Clone, Copy)]
struct Border {
    line: usize,
    track: u8,
    byte: u64,
}

/// Each audio track that starts in `file`: from its `INDEX 01`, to the next track's pregap or
/// start.
fn borders(sheet: &Sheet, file: &parse::File) -> Vec<(u8, Border, Option<Border>)> {
    let mut tracks: Vec<(u8, Border, Option<Border>)> = Vec::new();
    let (mut byte, mut sector, mut sector_bytes) = (0, 0, None);
    for index in &file.indexes {
        let track = &sheet.tracks[index.track];
        // Sectors of data may be smaller than those of sound, even within one file.
        byte += (index.sector - sector) * sector_bytes.unwrap_or(track.sector_bytes);
        (sector, sector_bytes) = (index.sector, Some(track.sector_bytes));
        let border = Border { line: index.line, track: track.number, byte };
        if let Some((_, _, end)) = tracks.last_mut().filter(|last| last.0 != track.number) {
            end.get_or_insert(border);
        }
        if index.number == 1 && track.is_audio {
            tracks.push((track.number, border, None));
        }
    }
    tracks
}

fn cut(whole: Span, start: Border, end: Option<Border>) -> Result<Span, (usize, String)> {
    let length = whole.bytes.end - whole.bytes.start;
    let beyond = (start.byte >= length).then_some(start).or(end.filter(|end| end.byte > length));
    if let Some(Border { line, track, byte }) = beyond {
        let file = whole.file.display();
        let cause = format!(
            "track {track} begins at byte {byte}, past the end of {file}, which has {length} \
             bytes; the image is cut off, or is not this sheet's"
        );
        return Err((line, cause));
    }
    let first = whole.bytes.start;
    Ok(Span { bytes: first + start.byte..first + end.map_or(length, |end| end.byte), ..whole })
}

/// All that the sheet's times count through: the file, less any header.
fn samples(path: &Path, file: &parse::File) -> Result<Span, String> {
    let unreadable = |cause| Error::reading(path)(cause).to_string();
    let length = path.metadata().map_err(unreadable)?.len();
    let span = |bytes, is_big_endian| Ok(Span { file: path.into(), bytes, is_big_endian });
    let unusable = |what: &str| {
        let advice = "convert it to 16-bit stereo WAV at 44,100 Hz";
        Err(format!("{} is {what}; {advice}", quoted(&file.name)))
    };
    match file.kind.as_str() {
        "BINARY" => span(0..length, false),
        "MOTOROLA" => span(0..length, true),
        "WAVE" | "WAV" => {
            let opened = BufReader::new(fs::File::open(path).map_err(unreadable)?);
            let Ok(reader) = hound::WavReader::new(opened) else {
                return unusable("not a PCM WAV file");
            };
            let spec = reader.spec();
            if (spec.channels, spec.sample_rate, spec.bits_per_sample) != (2, RATE, 16) {
                return unusable("not in a CD's format");
            }
            let bytes = u64::from(reader.duration()) * FRAME_BYTES;
            let start = reader.into_inner().stream_position().map_err(unreadable)?;
            span(start..length.min(start + bytes), false)
        }
        kind => unusable(&format!("of type {}, not BINARY, MOTOROLA or WAVE", quoted(kind))),
    }
}
