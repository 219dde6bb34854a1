//! Cue sheets: from their text to the bytes of each track.

mod find;
mod parse;

use std::fs;
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use parse::{Index, Mode, Sheet, Track, quoted};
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
    if sheet.tracks.is_empty() {
        return Err(Error::unusable(path, "there is no TRACK in it, so it is not a cue sheet"));
    } else if sheet.tracks.iter().all(|track| track.mode == Mode::Data) {
        return Err(Error::unusable(path, "the sheet lists no audio track"));
    }

    let mut layout = Layout::default();
    let data = sheet.tracks.iter().filter(|track| track.mode == Mode::Data);
    layout.data_tracks.extend(data.map(|track| track.number));
    for (place, file) in sheet.files.iter().enumerate() {
        let extents = extents(&sheet, place);
        if extents.is_empty() {
            continue;
        }
        let found = find::find(path, &file.name, &sheet.files);
        let whole = found.clone().and_then(|path| samples(&path, file));
        layout.files.extend(found);
        for Extent { track, start, end } in extents {
            let span = match &track.mode {
                Mode::Data => continue,
                Mode::Audio => (whole.clone().map_err(|cause| (file.line, cause)))
                    .and_then(|whole| cut(whole, start, end)),
                Mode::Unknown(mode) => Err((
                    track.line,
                    format!("a track is AUDIO, or data such as MODE1/2352, not {}", quoted(mode)),
                )),
            };
            layout.contents.insert(track.number, span.map_err(blame));
        }
    }
    Ok(layout)
}

/// Where an `INDEX` points.
#[derive(Clone, Copy)]
struct Border {
    line: usize,
    track: u8,
    sector: u64,
    byte: u64,
}

/// A track, from its start to the next one's pregap or start, or else to the end of its file.
struct Extent<'a> {
    track: &'a Track,
    start: Border,
    end: Option<Border>,
}

/// The tracks that start in one of the sheet's files.
fn extents(sheet: &Sheet, file: usize) -> Vec<Extent<'_>> {
    let mut extents: Vec<Extent> = Vec::new();
    for track in &sheet.tracks {
        // Sectors of data may be smaller than those of sound, even within one file.
        let previous = extents.last().map(|it| (it.start.sector, it.start.byte, it.track));
        let (from, base, before) = previous.unwrap_or((0, 0, track));
        let border =
            |Index { line, sector, .. }, byte| Border { line, track: track.number, sector, byte };
        // Some sheets give each pregap as 00:00:00, which says nothing.
        let pregap = track.pregap.filter(|it| it.file == file && it.sector > from);
        let start = track.start().filter(|it| it.file == file);
        let Some(first) = pregap.or(start) else { continue };
        let offset = |sector: u64| base + (sector - from) * before.sector_bytes;
        if let Some(last) = extents.last_mut() {
            last.end.get_or_insert(border(first, offset(first.sector)));
        }
        extents.extend(start.map(|start| {
            let own = start.sector.saturating_sub(first.sector);
            let byte = offset(start.sector - own) + own * track.sector_bytes;
            Extent { track, start: border(start, byte), end: None }
        }));
    }
    extents
}

fn cut(whole: Span, start: Border, end: Option<Border>) -> Result<Span, (usize, String)> {
    let length = whole.bytes.end - whole.bytes.start;
    let beyond = (start.byte >= length).then_some(start).or(end.filter(|end| end.byte > length));
    if let Some(Border { line, track, byte, .. }) = beyond {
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
        if names::is_image(path) && !has_header(path) {
            // A raw image with the wrong type.
            return span(0..length, false);
        }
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

/// Whether a file begins as WAV, AIFF, Ogg, FLAC or tagged MP3 does.
fn has_header(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && matches!(&start, b"RIFF" | b"FORM" | b"OggS" | b"fLaC" | [b'I', b'D', b'3', _])
}
