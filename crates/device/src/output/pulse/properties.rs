//! What the server is told about the program. Volume controls list it by these, remember its
//! volume, and find its window and process.

use std::collections::BTreeMap;
use std::fs;

use super::settings::Environment;

pub type Properties = BTreeMap<String, String>;

/// The properties that libpulse gives a client, with those that the player adds by variables.
pub fn of_client(environment: &Environment) -> Properties {
    let variable = |name: &str| environment.get(name).cloned();
    let file = |path| fs::read_to_string(path).ok().map(|text| text.trim().to_owned());
    let program = std::env::current_exe().ok();
    let binary = program.and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let usual = [
        ("application.name", binary.clone().or(Some("Roomtone".into()))),
        ("application.process.binary", binary),
        ("application.process.id", Some(std::process::id().to_string())),
        ("application.process.user", variable("USER").or(variable("LOGNAME"))),
        ("application.process.host", file("/proc/sys/kernel/hostname")),
        ("application.process.machine_id", file("/etc/machine-id")),
        ("application.process.session_id", variable("XDG_SESSION_ID")),
        ("window.x11.display", variable("DISPLAY")),
        ("media.name", Some("Game sound".into())),
    ];
    let usual = usual.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    let mut properties: Properties = usual.collect();
    for list in ["PULSE_PROP", "PULSE_PROP_OVERRIDE"] {
        properties.extend(parse(&variable(list).unwrap_or_default()));
        for (name, value) in environment {
            let key = name.strip_prefix(list).and_then(|rest| rest.strip_prefix('_'));
            if let Some(key) = key.filter(|key| !key.starts_with("OVERRIDE")) {
                properties.insert(key.to_owned(), value.clone());
            }
        }
    }
    // The server drops a client that sends any other key.
    properties.retain(|key, _| !key.is_empty() && key.is_ascii());
    properties
}

/// Reads `key=value` pairs that are separated by spaces. A value may be in either kind of quotes.
fn parse(mut list: &str) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    while let Some((key, rest)) = list.split_once('=') {
        let rest = rest.trim_start();
        let quote = rest.chars().next().filter(|it| ['"', '\''].contains(it));
        let is_end = |it: char| quote.map_or(it.is_whitespace(), |quote| it == quote);
        let mut characters = rest[quote.map_or(0, char::len_utf8)..].chars();
        let mut value = String::new();
        while let Some(character) = characters.next().filter(|&it| !is_end(it)) {
            value.extend(if character == '\\' { characters.next() } else { Some(character) });
        }
        pairs.push((key.trim().to_owned(), value));
        list = characters.as_str();
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_add_properties_and_replace_the_usual_ones() {
        let variables = [
            ("PULSE_PROP", r#"media.role=game  a = 'b c' d="e\"f" é=1 g=h"#),
            ("PULSE_PROP_application.name", "Quake III"),
            ("PULSE_PROP_OVERRIDE_g", "i"),
        ];
        let properties = of_client(&variables.map(|it| (it.0.into(), it.1.into())).into());
        let values = ["media.role", "a", "d", "g", "application.name"].map(|key| &properties[key]);
        assert_eq!(values, ["game", "b c", "e\"f", "i", "Quake III"]);
        assert!(!properties.contains_key("é") && !properties.contains_key("OVERRIDE_g"));
    }
}
