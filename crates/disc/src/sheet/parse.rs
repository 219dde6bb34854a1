//! The text of a cue sheet. Only what says where the tracks lie is kept.

/// An audio track has this many bytes in each sector.
const AUDIO_SECTOR_BYTES: u64 = 2_352;
/// The same, with CD+G's subcode after each sector.
const CDG_SECTOR_BYTES: u64 = 2_448;
const SECTORS_PER_SECOND: u64 = 75;
/// The Red Book's shortest track, in sectors.
const SHORTEST_TRACK: u64 = 4 * SECTORS_PER_SECOND;

#[derive(Default)]
pub struct Sheet {
    pub files: Vec<File>,
    pub tracks: Vec<Track>,
}

pub struct File {
    pub line: usize,
    /// Empty if the sheet has no `FILE`.
    pub name: String,
    /// In capitals, such as `BINARY`.
    pub kind: String,
}

pub struct Track {
    pub line: usize,
    pub number: u8,
    pub mode: Mode,
    pub sector_bytes: u64,
    /// `INDEX 00`. It may lie in the file before the track's own.
    pub pregap: Option<Index>,
    /// `INDEX 01`, or failing that the first of the later indexes.
    start: Option<Index>,
}

#[derive(PartialEq)]
pub enum Mode {
    Audio,
    Data,
    Unknown(String),
}

#[derive(Clone, Copy)]
pub struct Index {
    pub line: usize,
    number: u32,
    /// Its place in [`Sheet::files`].
    pub file: usize,
    /// Counted from the start of its file.
    pub sector: u64,
}

impl Track {
    /// Where its sound begins. Only a data track may have no index at all.
    pub fn start(&self) -> Option<Index> {
        self.start.or(self.pregap)
    }
}

/// An error is a line's number and the cause.
pub fn parse(text: &str) -> Result<Sheet, (usize, String)> {
    let mut sheet = Sheet::default();
    // DOS ends a text file with Ctrl-Z, and some writers pad one with zeros.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    for (line, content) in roomtone_files::numbered_lines(text) {
        sheet.add(line, content.trim()).map_err(|cause| (line, cause))?;
    }
    let mut previous: Option<Index> = None;
    for track @ Track { number, .. } in &sheet.tracks {
        let Some(start) = track.start() else {
            match track.mode {
                Mode::Data => continue,
                _ => return Err((track.line, format!("track {number} has no INDEX"))),
            }
        };
        if previous
            .replace(start)
            .is_some_and(|it| it.file == start.file && it.sector > start.sector)
        {
            return Err((start.line, format!("track {number} begins before the track above it")));
        }
    }
    Ok(sheet)
}

impl Sheet {
    fn add(&mut self, line: usize, content: &str) -> Result<(), String> {
        let (command, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let mut words = rest.split_whitespace();
        let mut word = || words.next().unwrap_or_default();
        match command.to_ascii_uppercase().as_str() {
            "FILE" => self.add_file(line, rest.trim()),
            "TRACK" => self.add_track(line, word(), word())?,
            "INDEX" => self.add_index(line, word(), word())?,
            other if other.contains('\0') && self.tracks.is_empty() => {
                return Err("this is not a cue sheet, or is UTF-16 with no byte-order mark".into());
            }
            // No other command moves a track within its file, and rippers add their own.
            _ => {}
        }
        Ok(())
    }

    fn add_file(&mut self, line: usize, rest: &str) {
        const QUOTES: [char; 3] = ['"', '“', '”'];
        let rest = rest.strip_prefix(QUOTES).unwrap_or(rest);
        let bare = || rest.rsplit_once(char::is_whitespace).filter(|(_, kind)| !kind.contains('.'));
        let (name, kind) = rest.rsplit_once(QUOTES).or_else(bare).unwrap_or((rest, ""));
        let kind = kind.split_whitespace().next().unwrap_or("BINARY").to_ascii_uppercase();
        self.files.push(File { line, name: name.trim().into(), kind });
    }

    fn add_track(&mut self, line: usize, number: &str, mode: &str) -> Result<(), String> {
        let number = (number.parse().ok())
            .ok_or_else(|| format!("a track has a number, such as 02, not {}", quoted(number)))?;
        if let Some(other) = self.tracks.iter().find(|other| other.number == number) {
            return Err(format!("track {number} is on line {} too", other.line));
        }
        let capitals = mode.to_ascii_uppercase();
        let (name, bytes) = capitals.split_once('/').unwrap_or((&capitals, ""));
        let usual = if name == "CDG" { CDG_SECTOR_BYTES } else { AUDIO_SECTOR_BYTES };
        let stated = bytes.parse().ok().filter(|it| (2_048..=CDG_SECTOR_BYTES).contains(it));
        let sector_bytes = stated.unwrap_or(usual);
        let mode = match name {
            "AUDIO" if sector_bytes == AUDIO_SECTOR_BYTES => Mode::Audio,
            _ if name.starts_with("MODE") || matches!(name, "CDI" | "DATA") => Mode::Data,
            _ => Mode::Unknown(mode.into()),
        };
        self.tracks.push(Track { line, number, mode, sector_bytes, pregap: None, start: None });
        Ok(())
    }

    fn add_index(&mut self, line: usize, number: &str, time: &str) -> Result<(), String> {
        if self.files.is_empty() {
            self.add_file(1, "");
        }
        let track = self.tracks.last_mut().ok_or("there is no TRACK before this INDEX")?;
        let number = (number.parse().ok())
            .ok_or_else(|| format!("an index has a number, such as 01, not {}", quoted(number)))?;
        let sector = sector(time)
            .ok_or_else(|| format!("a time is minutes:seconds:frames, not {}", quoted(time)))?;
        let index = Index { line, number, file: self.files.len() - 1, sector };
        match track.start {
            None if number == 0 => _ = track.pregap.get_or_insert(index),
            None => track.start = Some(index),
            // A later index only marks a place within the track.
            Some(_) if number > 1 => {}
            Some(start) if start.number > 1 && number == 1 => track.start = Some(index),
            // The same line twice, or the pregap's line after the start's.
            Some(start) if start.file == index.file && sector <= start.sector => {
                track.pregap.get_or_insert(index);
            }
            // Too close to be another track, so the first was the pregap, wrongly numbered.
            Some(start)
                if track.pregap.is_none()
                    && start.file == index.file
                    && sector < start.sector + SHORTEST_TRACK =>
            {
                (track.pregap, track.start) = (Some(start), Some(index));
            }
            Some(_) => {
                return Err(format!(
                    "INDEX {number:02} cannot follow INDEX 01; is a TRACK missing?"
                ));
            }
        }
        Ok(())
    }
}

/// Seconds past 59 and frames past 74 carry over. A remark may follow with no space before it.
fn sector(time: &str) -> Option<u64> {
    let time = time.split([';', '/', '#']).next()?;
    let parts: Option<Vec<u32>> = time.split(':').map(|part| part.parse().ok()).collect();
    let [minutes, seconds, frames] = <[_; 3]>::try_from(parts?).ok()?.map(u64::from);
    Some((minutes * 60 + seconds) * SECTORS_PER_SECOND + frames)
}

/// A word of the sheet, made short and safe enough for a terminal.
pub fn quoted(word: &str) -> String {
    let shown = word.chars().take(120).map(|it| if it.is_control() { '\u{fffd}' } else { it });
    format!("`{}`", String::from_iter(shown))
}
