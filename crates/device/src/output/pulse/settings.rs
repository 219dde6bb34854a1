//! The player's settings for PulseAudio's clients, by libpulse's rules: the environment first, and
//! then `client.conf`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::properties::{self, Properties};
use super::socket::Address;
use crate::DeviceError;

const COOKIE_LENGTH: usize = 256;

/// The process's environment variables, but for the empty ones.
pub type Environment = HashMap<String, String>;

pub struct Settings {
    /// To be tried in order.
    pub servers: Result<Vec<Address>, DeviceError>,
    /// The sink that stands in for the server's default: a name or an index.
    pub sink: Option<String>,
    /// The same for its default source.
    pub source: Option<String>,
    /// Overrides the game's latency.
    pub latency: Option<Duration>,
    pub properties: Properties,
    cookie_files: Vec<PathBuf>,
}

impl Settings {
    pub fn of_this_process() -> Self {
        let variables = std::env::vars_os().filter(|(_, value)| !value.is_empty());
        let text = |it: std::ffi::OsString| it.to_string_lossy().into_owned();
        let environment = variables.map(|(name, value)| (text(name), text(value))).collect();
        Self::new(&environment, Path::new("/etc"))
    }

    /// `etc` is the folder of the system's configuration.
    pub fn new(environment: &Environment, etc: &Path) -> Self {
        let path = |name: &str| environment.get(name).map(PathBuf::from);
        let in_home = |name| Some(path("HOME")?.join(name));
        let xdg = path("XDG_CONFIG_HOME").or(in_home(".config")).map(|it| it.join("pulse"));
        let folders = Vec::from_iter([in_home(".pulse"), xdg.clone()].into_iter().flatten());

        let usual = folders.iter().cloned().chain([etc.join("pulse")]);
        let mut usual = usual.map(|folder| folder.join("client.conf"));
        let file = path("PULSE_CLIENTCONFIG")
            .or_else(|| usual.find(|it| it.exists() || it.with_extension("conf.d").exists()));
        let directives = file.map(|file| read_directives(&file)).unwrap_or_default();
        let setting = |variable: &str, key: &str| {
            environment.get(variable).or(directives.get(key)).filter(|it| !it.is_empty())
        };

        let usual_servers = || {
            // With no login session, the server links to its socket's folder from the user's own.
            let machine = fs::read_to_string(etc.join("machine-id")).unwrap_or_default();
            let link = format!("{}-runtime", machine.trim());
            let own = path("PULSE_RUNTIME_PATH")
                .or_else(|| Some(path("XDG_RUNTIME_DIR")?.join("pulse")))
                .or_else(|| folders.iter().map(|it| it.join(&link)).find(|it| it.exists()));
            let folders = own.into_iter().chain([PathBuf::from("/var/run/pulse")]);
            Ok(folders.map(|folder| Address::Unix(folder.join("native"))).collect())
        };
        let in_config = |name: &str| Some(xdg.as_ref()?.join(name));
        let named_cookie = setting("PULSE_COOKIE", "cookie-file");
        let cookie_files = [
            named_cookie.map(|name| in_config(name).unwrap_or_else(|| name.into())),
            in_config("cookie"),
            in_home(".config/pulse/cookie"),
            in_home(".pulse-cookie"),
        ];
        let milliseconds = environment.get("PULSE_LATENCY_MSEC").and_then(|it| it.parse().ok());
        Self {
            servers: setting("PULSE_SERVER", "default-server")
                .map_or_else(usual_servers, |it| parse_servers(it)),
            sink: setting("PULSE_SINK", "default-sink")
                .filter(|it| *it != "@DEFAULT_SINK@")
                .cloned(),
            source: setting("PULSE_SOURCE", "default-source")
                .filter(|it| *it != "@DEFAULT_SOURCE@")
                .cloned(),
            latency: milliseconds.filter(|&it| it > 0).map(Duration::from_millis),
            properties: properties::of_client(environment),
            cookie_files: cookie_files.into_iter().flatten().collect(),
        }
    }

    /// Read at each connection, since a server writes its cookie when it first starts.
    pub fn cookie(&self) -> Vec<u8> {
        let cookie = self.cookie_files.iter().find_map(|path| fs::read(path).ok());
        let mut cookie = cookie.unwrap_or_default();
        // Servers that need no cookie still refuse one of the wrong length.
        cookie.resize(COOKIE_LENGTH, 0);
        cookie
    }
}

/// A list of servers alone counts: whoever wrote it does not want the usual one.
fn parse_servers(list: &str) -> Result<Vec<Address>, DeviceError> {
    let servers: Vec<_> = list.split_whitespace().filter_map(Address::parse).collect();
    if servers.is_empty() {
        let forms = "such as unix:/path or tcp:host:4713";
        return Err(DeviceError::NoServer(format!("\"{list}\" is not an address, {forms}")));
    }
    Ok(servers)
}

/// The `key = value` lines of a file, and then of the files in its `.d` folder. The last one wins.
fn read_directives(file: &Path) -> HashMap<String, String> {
    let entries = fs::read_dir(file.with_added_extension("d")).into_iter().flatten().flatten();
    let mut drop_ins: Vec<_> = entries.map(|entry| entry.path()).collect();
    drop_ins.retain(|path| path.extension().is_some_and(|it| it == "conf"));
    drop_ins.sort();
    let mut directives = HashMap::new();
    for bytes in [file.to_owned()].into_iter().chain(drop_ins).flat_map(fs::read) {
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.trim_start_matches('\u{feff}').lines();
        let pairs = lines.filter_map(|line| line.split(['#', ';']).next()?.split_once('='));
        directives.extend(pairs.map(|(key, value)| (key.trim().into(), value.trim().into())));
    }
    directives
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With these variables, and these files in a folder that is both the home and `/etc`.
    fn given(variables: &[(&str, &str)], files: &[(&str, &str)]) -> (Settings, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let home = [("HOME", folder.path().to_str().unwrap())];
        let environment = variables.iter().chain(&home).map(|it| (it.0.into(), it.1.into()));
        (Settings::new(&environment.collect(), folder.path()), folder)
    }

    fn servers(variables: &[(&str, &str)], files: &[(&str, &str)]) -> Vec<String> {
        given(variables, files).0.servers.unwrap().iter().map(Address::to_string).collect()
    }

    #[test]
    fn a_list_of_servers_replaces_the_usual_sockets() {
        let runtime = ("XDG_RUNTIME_DIR", "/run");
        let conf = [("pulse/client.conf", "default-server = /c")];
        let listed = servers(&[("PULSE_SERVER", " tcp:den  unix:/a /b "), runtime], &conf);
        assert_eq!(listed, ["den:4713", "/a", "/b"]);
        assert_eq!(servers(&[runtime], &conf), ["/c"]);
        let error = given(&[("PULSE_SERVER", "{unclosed")], &[]).0.servers.unwrap_err();
        assert!(error.to_string().contains("\"{unclosed\" is not an address"));
    }

    #[test]
    fn the_users_own_server_comes_first() {
        let runtime = ("XDG_RUNTIME_DIR", "/run/user/7");
        assert_eq!(servers(&[runtime], &[])[0], "/run/user/7/pulse/native");
        assert_eq!(servers(&[runtime, ("PULSE_RUNTIME_PATH", "/own")], &[])[0], "/own/native");
        let no_session = [("machine-id", "0f3c\n"), (".config/pulse/0f3c-runtime/pid", "")];
        assert!(servers(&[], &no_session)[0].ends_with("/.config/pulse/0f3c-runtime/native"));
    }

    #[test]
    fn the_variable_beats_drop_ins_which_beat_the_users_file_and_the_systems() {
        let files = [
            ("pulse/client.conf", "\u{feff}default-sink = system"),
            (".config/pulse/client.conf", "; default-sink = no\r\n default-sink=user # mine\r\n"),
            (".config/pulse/client.conf.d/1.conf", "default-sink = first"),
            (".config/pulse/client.conf.d/2.conf", "default-sink = second"),
            (".config/pulse/client.conf.d/3.conf.old", "default-sink = old"),
        ];
        let sinks = [1, 2, 3, 5].map(|count| given(&[], &files[..count]).0.sink.unwrap());
        assert_eq!(sinks, ["system", "user", "first", "second"]);
        assert_eq!(given(&[("PULSE_SINK", "7")], &files).0.sink.unwrap(), "7");
    }

    #[test]
    fn the_cookie_is_the_one_named_or_else_the_usual_one() {
        let files =
            [(".pulse-cookie", "a"), (".config/pulse/cookie", "b"), (".config/pulse/c", "c")];
        let first_byte = |variables, count| {
            let (settings, _folder) = given(variables, &files[..count]);
            settings.cookie()[0]
        };
        assert_eq!([0, 1, 3].map(|count| first_byte(&[], count)), *b"\0ab");
        assert_eq!(first_byte(&[("PULSE_COOKIE", "c")], 3), b'c');
    }
}
