//! The `[sound]` section of a port's `config.ini`.
//!
//! The rest of the file is the game's, and may hold anything. Libraries for the format refuse a
//! whole file for one odd line, and do not say which line a value came from, so none is used.

use std::fmt;
use std::path::{Path, PathBuf};

use roomtone_files::{InputPath, ReadError};

use crate::MAX_VOICES;

const MAX_BYTES: u64 = 1 << 20;

const KEYS: [&str; 5] = [
    "openal_efx",
    "openal_same_chunk_concurrency",
    "openal_environment_volume",
    "openal_speech_volume",
    "speech_folder",
];

/// What a `config.ini` says of sound. [`Engine::apply_ini`](crate::Engine::apply_ini) puts it in
/// force. A key that is absent or bad is `None`. `docs/config-ini.md` describes the format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundIni {
    /// `openal_efx`: whether there is reverb.
    pub reverb: Option<bool>,
    /// `openal_same_chunk_concurrency`: the default cap on the voices of one sound.
    pub max_instances: Option<usize>,
    /// `openal_environment_volume`: the level of ambience, from 0 to [`Self::FULL_VOLUME`].
    pub ambience_volume: Option<u8>,
    /// `openal_speech_volume`: the level of speech, from 0 to [`Self::FULL_VOLUME`].
    pub speech_volume: Option<u8>,
    /// `speech_folder`, found from the file's own folder with either slash, in any letter case.
    pub speech_folder: Option<PathBuf>,
    /// One for each bad value, or one for a file that has none of these keys. Show them to the
    /// player.
    pub problems: Vec<IniProblem>,
}

/// A bad value, or a file that sets nothing. It displays as the file, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IniProblem {
    /// The file.
    pub path: PathBuf,
    /// Counted from 1.
    pub line: usize,
    /// Names the key and what it should be, or else the keys that were looked for.
    pub cause: String,
}

impl fmt::Display for IniProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.path.display(), self.line, self.cause)
    }
}

impl SoundIni {
    /// The volume that leaves a level as it is. Levels are in proportion to volumes.
    pub const FULL_VOLUME: u8 = 127;

    /// Reads a file. What is in it never causes an error: see [`Self::problems`].
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is larger than 1 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Ok(Self::parse(&path, &roomtone_files::read(path.as_ref(), MAX_BYTES)?))
    }

    /// Reads a file that is in memory. Messages and the speech folder go by `path`.
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Self {
        let (path, text) = (path.as_ref(), roomtone_files::text(bytes));
        let (mut ini, mut is_in_sound) = (Self::default(), false);
        for (line, text) in roomtone_files::numbered_lines(&text) {
            let text = text.trim();
            if let Some(header) = text.strip_prefix('[') {
                let name = before(header, &["]", ";"]);
                is_in_sound = name.eq_ignore_ascii_case("sound");
            } else if is_in_sound && let Err(cause) = ini.read_line(text, path) {
                ini.problems.push(IniProblem { path: path.to_owned(), line, cause });
            }
        }
        if ini == Self::default() {
            ini.problems.push(nothing_set(path, &text));
        }
        ini
    }

    fn read_line(&mut self, text: &str, path: &Path) -> Result<(), String> {
        let ends_key = |it: char| it.is_whitespace() || "=:;".contains(it);
        let (key, rest) = text.split_at(text.find(ends_key).unwrap_or(text.len()));
        let assigned = rest.trim_start().strip_prefix(['=', ':']);
        let value = bare(assigned.unwrap_or_default());
        // A folder's name may hold these, but after a number they can only begin a comment.
        let word = before(value, &["#", "//", ";"]);

        let key = key.to_ascii_lowercase();
        let outcome = match key.as_str() {
            "openal_efx" => store(&mut self.reverb, switch(word)),
            "openal_same_chunk_concurrency" => store(&mut self.max_instances, count(word)),
            "openal_environment_volume" => store(&mut self.ambience_volume, volume(word)),
            "openal_speech_volume" => store(&mut self.speech_volume, volume(word)),
            "speech_folder" => store(&mut self.speech_folder, folder(value, path)),
            _ => Ok(()),
        };
        outcome.map_err(|wanted| {
            let shown = String::from_iter(value.chars().take(40).filter(|it| !it.is_control()));
            let fault = match (assigned, value) {
                (None, _) => "has no `=`".to_owned(),
                (_, "") => format!("must be {wanted}, not empty"),
                _ => format!("must be {wanted}, not `{shown}`"),
            };
            format!("`{key}` {fault}; it keeps its default")
        })
    }
}

/// Explains a file that has none of our keys under `[sound]`. It may be another file altogether.
fn nothing_set(path: &Path, text: &str) -> IniProblem {
    let stray = roomtone_files::numbered_lines(text).find_map(|(line, text)| {
        let key = before(text, &["=", ":"]).to_ascii_lowercase();
        KEYS.contains(&key.as_str()).then_some((line, key))
    });
    let (line, cause) = match stray {
        Some((line, key)) => (line, format!("`{key}` is not under [sound], so it sets nothing")),
        None => {
            let keys = KEYS.join(", ");
            (1, format!("this sets nothing: it has no INI section [sound] with any of {keys}"))
        }
    };
    IniProblem { path: path.to_owned(), line, cause }
}

/// Of two lines for one key, the later counts, even if it is bad.
fn store<T>(setting: &mut Option<T>, value: Result<T, String>) -> Result<(), String> {
    *setting = None;
    value.map(|value| *setting = Some(value))
}

/// What comes before the first of `marks`, trimmed.
fn before<'a>(text: &'a str, marks: &[&str]) -> &'a str {
    let end = marks.iter().filter_map(|mark| text.find(mark)).min();
    text[..end.unwrap_or(text.len())].trim()
}

/// A value, without its quotes or its comment.
fn bare(text: &str) -> &str {
    let text = text.trim();
    let mut quotes = [('"', '"'), ('\'', '\''), ('“', '”')].into_iter();
    let quoted = quotes.find_map(|(open, close)| text.strip_prefix(open)?.split_once(close));
    quoted.map_or_else(|| before(text, &[";", " //", "\t//"]), |(inside, _)| inside)
}

fn switch(word: &str) -> Result<bool, String> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err("true or false, yes or no, on or off, or 1 or 0".to_owned()),
    }
}

fn count(word: &str) -> Result<usize, String> {
    let count = word.parse().ok().filter(|count| (1..=MAX_VOICES).contains(count));
    count.ok_or_else(|| format!("a whole number from 1 to {MAX_VOICES}"))
}

fn volume(word: &str) -> Result<u8, String> {
    let volume = word.parse().ok().filter(|&volume| volume <= SoundIni::FULL_VOLUME);
    volume.ok_or_else(|| format!("a whole number from 0 to {}", SoundIni::FULL_VOLUME))
}

fn folder(name: &str, ini: &Path) -> Result<PathBuf, String> {
    if name.is_empty() {
        Err("a folder's name".to_owned())
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        Err("saved as UTF-8".to_owned())
    } else {
        Ok(InputPath::named_in(ini, name).into())
    }
}
