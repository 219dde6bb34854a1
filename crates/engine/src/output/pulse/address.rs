//! Where the sound server's socket is, by the rules of PulseAudio's own client library.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::output::DeviceError;

/// The sockets to try, in order, given a way to read environment variables.
///
/// If `PULSE_SERVER` is set then it alone counts: the user does not want the usual server.
pub fn sockets(variable: impl Fn(&str) -> Option<OsString>) -> Result<Vec<PathBuf>, DeviceError> {
    let variable = |name| variable(name).filter(|value| !value.is_empty());
    let Some(servers) = variable("PULSE_SERVER") else {
        let inside = |name, socket| Some(PathBuf::from(variable(name)?).join(socket));
        let own = inside("PULSE_RUNTIME_PATH", "native")
            .or_else(|| inside("XDG_RUNTIME_DIR", "pulse/native"));
        let system_wide = PathBuf::from("/var/run/pulse/native");
        return Ok(own.into_iter().chain([system_wide]).collect());
    };
    let servers = servers.to_string_lossy();
    let sockets: Vec<_> = servers.split_whitespace().filter_map(socket).collect();
    if sockets.is_empty() {
        return Err(DeviceError::NoServer(format!(
            "PULSE_SERVER is \"{servers}\", but only local sockets, such as unix:/path, are supported"
        )));
    }
    Ok(sockets)
}

/// Reads `unix:PATH` or `/PATH`, either of which may follow a `{machine}`.
fn socket(server: &str) -> Option<PathBuf> {
    let address = match server.strip_prefix('{') {
        Some(rest) => rest.split_once('}')?.1,
        None => server,
    };
    let path = address.strip_prefix("unix:");
    path.or(address.starts_with('/').then_some(address)).map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(variables: &[(&str, &str)]) -> Result<Vec<PathBuf>, DeviceError> {
        sockets(|name| Some(variables.iter().find(|it| it.0 == name)?.1.into()))
    }

    #[test]
    fn pulse_server_replaces_the_usual_sockets() {
        for (value, expected) in [
            ("unix:/a", &["/a"][..]),
            ("/a", &["/a"]),
            ("{0f3c}unix:/a", &["/a"]),
            (" tcp:den:4713  unix:/a /b ", &["/a", "/b"]),
        ] {
            let found = given(&[("PULSE_SERVER", value), ("XDG_RUNTIME_DIR", "/run")]).unwrap();
            assert_eq!(found, expected.iter().map(PathBuf::from).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_network_server_is_refused_by_name() {
        for value in ["tcp:den:4713", "den", "tcp6:[::1]", "{unclosed"] {
            let error = given(&[("PULSE_SERVER", value)]).unwrap_err().to_string();
            assert!(error.contains(&format!("PULSE_SERVER is \"{value}\"")));
        }
    }

    #[test]
    fn the_users_own_server_comes_first() {
        let runtime = ("XDG_RUNTIME_DIR", "/run/user/7");
        let first = |other| given(&[other, runtime]).unwrap().remove(0);
        assert_eq!(first(("PULSE_SERVER", "")), *"/run/user/7/pulse/native");
        assert_eq!(first(("PULSE_RUNTIME_PATH", "/own")), *"/own/native");
    }
}
