//! Reads the tokens, the effects' ranges and the names of the functions from the C headers, so that
//! the library cannot disagree with them, and gives the shared library the name that games ask for.

use std::path::Path;
use std::{env, fs};

/// All but `alext-absent.h`, whose names must not be found at run time.
const HEADERS: [&str; 6] = ["al.h", "alc.h", "alext.h", "efx.h", "efx-effects.h", "roomtone.h"];

fn main() {
    println!("cargo::rerun-if-changed=include");
    let read = |name| fs::read_to_string(Path::new("include/AL").join(name)).unwrap();
    let headers = HEADERS.map(read).concat();
    let write = |name, text: String| {
        fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join(name), text).unwrap();
    };
    let tokens = || headers.lines().filter_map(token);
    let constant = |(name, value)| format!("pub const {name}: i32 = {value};\n");
    write("tokens.rs", tokens().map(constant).collect());
    let entries: String = tokens().map(|(name, value)| format!("({name:?}, {value}),")).collect();
    write("token_names.rs", format!("[{entries}]"));
    let entry = |name| format!("({name:?}, {name} as *const ()),");
    let entries: String = headers.lines().filter_map(function).map(entry).collect();
    write("function_names.rs", format!("[{entries}]"));
    write("effect_properties.rs", effect_properties(&read("efx-effects.h")));

    let arguments = match env::var("CARGO_CFG_TARGET_OS").unwrap().as_str() {
        "macos" => "-install_name,@rpath/libopenal.1.dylib",
        // Its own functions are not to be taken from another OpenAL in the process, and its threads
        // may outlive a `dlclose`.
        "linux" | "freebsd" => "-soname,libopenal.so.1,-Bsymbolic-functions,-z,nodelete",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{arguments}");
}

/// The name and value of an integer's `#define`. Names of extensions in mixed case are left out.
fn token(line: &str) -> Option<(&str, i32)> {
    let mut words = line.strip_prefix("#define ")?.split_whitespace();
    let (name, value) = (words.next()?, words.next()?);
    let value = value.strip_prefix("0x").map_or(value.parse(), |hex| i32::from_str_radix(hex, 16));
    value.ok().filter(|_| !name.contains(char::is_lowercase)).map(|value| (name, value))
}

/// The name in a prototype.
fn function(line: &str) -> Option<&str> {
    let (name, _) = line.split_once("_APIENTRY ")?.1.split_once('(')?;
    Some(name).filter(|name| name.starts_with("al"))
}

/// A `Property` for each `AL_EFFECT_DEFAULT_PROPERTY`, with its `_MIN_` and `_MAX_`.
fn effect_properties(header: &str) -> String {
    let definitions =
        || header.lines().filter_map(|it| it.strip_prefix("#define ")?.split_once(' '));
    let number = |name: String| {
        let (_, text) = definitions().find(|it| it.0 == name).unwrap();
        text.trim_matches([' ', '(', ')', 'f']).parse::<f32>().unwrap()
    };
    let entry = |(name, text): (&str, &str)| {
        let (effect, key) = name.strip_prefix("AL_")?.split_once("_DEFAULT_")?;
        let [min, max, default] =
            ["MIN", "MAX", "DEFAULT"].map(|it| number(format!("AL_{effect}_{it}_{key}")));
        let types = match (effect, text.contains('.')) {
            // As in OpenAL Soft.
            ("RING_MODULATOR", true) => "ANY",
            (_, true) => "FLOATS",
            (_, false) => "INTEGERS",
        };
        Some(format!(
            "Property {{ kind: AL_EFFECT_{effect}, key: AL_{effect}_{key}, types: {types}, \
             range: {min:?}..={max:?}, default: {default:?} }},"
        ))
    };
    format!("[{}]", String::from_iter(definitions().filter_map(entry)))
}
