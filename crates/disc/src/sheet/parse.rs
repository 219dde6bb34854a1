//! The text of a cue sheet. Only what says where the tracks lie is kept.

/// A track of sound has this many bytes in each sector, and 75 sectors in a second.
const AUDIO_SECTOR_BYTES: u64 = 2_352;

/// Commands that move no track within its file. `PREGAP` and `POSTGAP` are silence that the file
/// does not hold.
const IGNORED: [&str; 10] = [
    "REM",
    "CATALOG",
    "CDTEXTFILE",
    "FLAGS",
    "ISRC",
    "PERFORMER",
    "POSTGAP",
    "PREGAP",
    "SONGWRITER",
    "TITLE",
];

#[derive(Default)]
pub struct Sheet {
    pub files: Vec<File>,
    pub tracks: Vec<Track>,
}

pub struct File {
    pub line: usize,
    pub name: String,
    /// In capitals, such as `BINARY`.
    pub kind: String,
    /// In order. A track's pregap may lie in the file before its own.
    pub indexes: Vec<Index>,
}

pub struct Track {
    pub line: usize,
    pub number: u8,
    pub is_audio: bool,
    pub sector_bytes: u64,
    has_start: bool,
}

pub struct Index {
    pub line: usize,
    /// Its place in [`Sheet::tracks`].
    pub track: usize,
    /// 0 begins the pregap and 1 the track. Later ones mark places within it.
    pub number: u8,
    /// Counted from the start of its file.
    pub sector: u64,
}

/// An error is a line's number and the cause.
pub fn parse(text: &str) -> Result<Sheet, (usize, String)> {
    let mut sheet = Sheet::default();
    // DOS ends a text file with Ctrl-Z, and some writers pad one with zeros.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    for (line, content) in roomtone_files::numbered_lines(text) {
        sheet.add(line, content.trim()).map_err(|cause| (line, cause))?;
    }
    match sheet.tracks.iter().find(|track| !track.has_start) {
        Some(track) => Err((track.line, format!("track {} has no INDEX 01", track.number))),
        None => Ok(sheet),
    }
}

impl Sheet {
    fn add(&mut self, line: usize, content: &str) -> Result<(), String> {
        let (command, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let mut words = rest.split_whitespace();
        let mut word = || words.next().unwrap_or_default();
        match command.to_ascii_uppercase().as_str() {
            "FILE" => self.add_file(line, rest.trim()),
            "TRACK" => self.add_track(line, word(), word()),
            "INDEX" => self.add_index(line, word(), word()),
            other if other.is_empty() || IGNORED.contains(&other) => Ok(()),
            other if other.starts_with(';') || other.starts_with("//") => Ok(()),
            other if other.contains(['\0', '\u{fffd}']) => {
                Err("this is not a cue sheet, or is UTF-16 with no byte-order mark".into())
            }
            _ => Err(format!("{} is not a command of a cue sheet", quoted(command))),
        }
    }

    fn add_file(&mut self, line: usize, rest: &str) -> Result<(), String> {
        const QUOTES: [char; 3] = ['"', '“', '”'];
        let (name, kind) = match rest.strip_prefix(QUOTES) {
            Some(rest) => rest.rsplit_once(QUOTES).ok_or("the file's name has no closing quote")?,
            None => rest.rsplit_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        let kind = kind.split_whitespace().next().unwrap_or("BINARY").to_ascii_uppercase();
        self.files.push(File { line, name: name.trim().into(), kind, indexes: Vec::new() });
        Ok(())
    }

    fn add_track(&mut self, line: usize, number: &str, mode: &str) -> Result<(), String> {
        let number = (number.parse().ok().filter(|number| (1..=99).contains(number)))
            .ok_or_else(|| format!("a track's number is 1 to 99, not {}", quoted(number)))?;
        if let Some(last) = self.tracks.last().filter(|last| last.number >= number) {
            return Err(format!("track {number} cannot follow track {}", last.number));
        }
        let capitals = mode.to_ascii_uppercase();
        let sector_bytes = match capitals.split_once('/') {
            None if capitals == "AUDIO" => Some(AUDIO_SECTOR_BYTES),
            Some(("MODE1" | "MODE2" | "CDI", bytes)) => bytes.parse().ok(),
            _ => None,
        };
        let sector_bytes =
            sector_bytes.filter(|it| (2_048..=2_448).contains(it)).ok_or_else(|| {
                format!("a track is AUDIO, or data such as MODE1/2352, not {}", quoted(mode))
            })?;
        let is_audio = capitals == "AUDIO";
        self.tracks.push(Track { line, number, is_audio, sector_bytes, has_start: false });
        Ok(())
    }

    fn add_index(&mut self, line: usize, number: &str, time: &str) -> Result<(), String> {
        let file = self.files.last_mut().ok_or("there is no FILE before this INDEX")?;
        let track =
            self.tracks.len().checked_sub(1).ok_or("there is no TRACK before this INDEX")?;
        let number = (number.parse().ok())
            .ok_or_else(|| format!("an index has a number, such as 01, not {}", quoted(number)))?;
        let sector = sector(time).ok_or_else(|| {
            let form = "minutes:seconds:frames, with seconds to 59 and frames to 74";
            format!("a time is {form}, not {}", quoted(time))
        })?;
        if file.indexes.last().is_some_and(|last| last.sector > sector) {
            return Err(format!("{time} is earlier than the INDEX before it"));
        }
        let has_start = &mut self.tracks[track].has_start;
        if *has_start && number <= 1 {
            return Err(format!("INDEX {number:02} cannot follow INDEX 01; is a TRACK missing?"));
        }
        *has_start |= number == 1;
        file.indexes.push(Index { line, track, number, sector });
        Ok(())
    }
}

fn sector(time: &str) -> Option<u64> {
    let parts: Option<Vec<u16>> = time.split(':').map(|part| part.parse().ok()).collect();
    let [minutes, seconds @ ..60, frames @ ..75] = parts?[..] else {
        return None;
    };
    Some((u64::from(minutes) * 60 + u64::from(seconds)) * 75 + u64::from(frames))
}

/// A word of the sheet, made short and safe enough for a terminal.
pub fn quoted(word: &str) -> String {
    let shown = word.chars().take(120).map(|it| if it.is_control() { '\u{fffd}' } else { it });
    format!("`{}`", String::from_iter(shown))
}
